"""Rows for work that once grew out of all proportion: with classes, slices, names or shuffled ids."""

import random
from collections.abc import Callable, Iterable
from pathlib import Path

import agree
from machine import ASSAY
from measure import Job, Run, in_turn
from row import Result, Setup, megabytes, seconds, times

RIGHT = 0.7  # the share of right predictions


def scaled(setup: Setup, full: int) -> int:
    return max(100, round(full * setup.scale))


def write(path: Path, header: str, lines: Iterable[str]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.write(header)
        file.writelines(line + "\n" for line in lines)
    return path


def guesses(setup: Setup, classes: int, model: int) -> Path:
    truths, chance = random.Random(0), random.Random(model)
    rows = (truths.randrange(classes) for _ in range(scaled(setup, 200_000)))
    lines = (f"{t},{t if chance.random() < RIGHT else chance.randrange(classes)}" for t in rows)
    return write(setup.folder / f"model{model}.csv", "truth,pred\n", lines)


def job(*words: str | Path) -> Job:
    return Job([[ASSAY, *words]])


def result(work: str, run: Run, beside: str, limit: str, holds: bool) -> Result:
    cells = {"Work": work, "Time": seconds(run.seconds), "Memory": megabytes(run.peak)}
    return Result(cells | {"Beside plain `eval`": beside, "Limit": limit}, holds)


def of_classes(setup: Setup, classes: int, command: str, most: int) -> Result:
    first, words = guesses(setup, classes, 1), command.split()
    files = [first, guesses(setup, classes, 2)] if command == "compare" else [first]
    plain, run = in_turn(setup.folder, job("eval", first), job(*words, *files))
    ratio = run.seconds / plain.seconds
    return result(f"`{command}`, {classes:,} classes", run, f"{times(ratio)} the time", f"{most}×", ratio <= most)


def slices(setup: Setup) -> Result:
    columns, chance, most = scaled(setup, 1000), random.Random(1), 1.5

    def line(row: int) -> str:
        truth, scores = chance.randrange(columns), [f"0.{chance.randrange(1000):03}" for _ in range(columns)]
        scores[truth if chance.random() < RIGHT else chance.randrange(columns)] = "1"
        return f"{truth},s{row % columns},{','.join(scores)}"

    header = "truth,part," + ",".join(f"prob_{i}" for i in range(columns)) + "\n"
    path = write(setup.folder / "scores.csv", header, map(line, range(10 * columns)))
    plain, run = in_turn(setup.folder, job("eval", path), job("eval", path, "--by", "part"))
    ratio, work = run.peak / plain.peak, f"`eval --by`, {columns:,} slices and score columns"
    return result(work, run, f"{times(ratio)} the memory", f"{most}×", ratio <= most)


def bounded(work: str, run: Run, most_seconds: float, most_bytes: int) -> Result:
    limit = f"{seconds(most_seconds)}, {megabytes(most_bytes)}"
    return result(work, run, "", limit, run.seconds <= most_seconds and run.peak <= most_bytes)


def shuffled(setup: Setup) -> Result:
    rows, files = scaled(setup, 2_000_000), []
    for model in (1, 2):
        chance = random.Random(model)
        lines = (f"{i},{i % 2},{(i + (chance.random() >= RIGHT)) % 2}" for i in chance.sample(range(rows), rows))
        files.append(write(setup.folder / f"model{model}.csv", "id,truth,pred\n", lines))
    (run,) = in_turn(setup.folder, job("compare", *files, "--format=json"))
    agree.require(run.json()["rows"] == rows, "compare lost rows")
    return bounded(f"`compare` by shuffled id, {rows:,} rows", run, 4.6, 310_000_000)


def names(setup: Setup, form: str) -> Result:
    count = scaled(setup, 1_000_000)
    listed = write(setup.folder / "names.txt", "", (f"class{i}" for i in range(count)))
    rows = write(setup.folder / "rows.csv", "truth,pred\n", ["0,0", "1,2", "2,2"])
    (run,) = in_turn(setup.folder, job("eval", rows, "--names", listed, f"--format={form}"))
    return bounded(f"Three rows and {count:,} `--names`, as {form}", run, 2, 300_000_000)


ROWS: dict[str, Callable[[Setup], Result]] = {
    "cliff-ci": lambda s: of_classes(s, 1000, "eval --ci", 10),
    "cliff-ci-10000": lambda s: of_classes(s, 10_000, "eval --ci", 10),
    "cliff-html": lambda s: of_classes(s, 1000, "eval --html page.html", 10),
    "cliff-html-10000": lambda s: of_classes(s, 10_000, "eval --html page.html", 10),
    "cliff-compare": lambda s: of_classes(s, 1000, "compare", 30),
    "cliff-confusion": lambda s: of_classes(s, 1000, "curve confusion", 5),
    "cliff-confusion-png": lambda s: of_classes(s, 1000, "curve confusion -o matrix.png", 5),
    "cliff-slices": slices,
    "cliff-ids": shuffled,
    "cliff-names": lambda s: names(s, "text"),
    "cliff-names-json": lambda s: names(s, "json"),
    "cliff-names-csv": lambda s: names(s, "csv"),
}
