"""Rows that audit a corpus beside datasketch, rensa and cleanlab."""

import csv
import random
from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from corpora import Rows, read
from generate import cached
from machine import ASSAY, Missing, peer
from measure import Job, in_turn, once
from row import Result, Setup, megabytes, seconds, times
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import average_precision_score
from sklearn.metrics.pairwise import cosine_similarity

LEAST_COPIES_RATIO, MOST_COPIES_BYTES, LEAST_LABELS_RATIO, MOST_GROWTH = 15, 1e9, 5, 1.5
FLIPPED = 0.1


def need(package: str) -> None:
    if not find_spec(package):
        raise Missing(f"needs {package} (pip install {package})")


def find_copies(*files: Path) -> Job:
    return Job([[ASSAY, "audit", *files, "--table=copies", "--format=json"]])


def copies(setup: Setup, package: str, least_ratio: float | None) -> Result:
    need(package)
    files = [setup.corpus("news").file(split) for split in ["train", "test"]]
    (ours,) = in_turn(setup.folder, find_copies(*files))
    theirs = once(setup.folder, Job([peer("minhash_copies.py", package, *files)]))
    ratio = theirs.seconds / ours.seconds
    ours_found, theirs_found = ours.json()["leaked_rows"], theirs.json()["leaked_rows"]
    cells = {
        "Near-copies in news, beside": package,
        "assay: leaks, time, memory": f"{ours_found}, {seconds(ours.seconds)}, {megabytes(ours.peak)}",
        "The peer": f"{theirs_found}, {seconds(theirs.seconds)}, {megabytes(theirs.peak)}",
        "Ratio": times(ratio),
        "Floor": f"{times(least_ratio)}, in under 1 GB" if least_ratio else "",
    }
    if not least_ratio:
        return Result(cells, None)
    return Result(cells, ratio >= least_ratio and ours.peak < MOST_COPIES_BYTES and ours_found >= theirs_found)


def templated(rows: int, slots: int, values: int) -> Path:
    """Sixty words, of which some are slots. Each row ends with a number of its own and up to twenty other words."""

    def write(path: Path) -> None:
        rng, lines = random.Random(0), []
        for row in range(rows):
            words = [f"w{i}" for i in range(60)]
            for slot in range(slots):
                words[3 + slot * 8] = f"s{rng.randrange(values)}"
            words += [str(row), *(f"t{rng.randrange(5000)}" for _ in range(rng.randrange(20) if slots == 0 else 0))]
            lines.append(f"c{row % 2}\t{' '.join(words)}\n")
        path.write_text("".join(lines), "utf-8")

    return cached(f"template-{rows}-{slots}-{values}.txt", write)


def growth(setup: Setup, kind: str, slots: int, values: int, limited: bool) -> Result:
    rows = max(100, round(10_000 * setup.scale))
    small, large = in_turn(setup.folder, *(find_copies(templated(n * rows, slots, values)) for n in [1, 10]))
    per_row = large.seconds / 10 / small.seconds
    cells = {
        "Near-copies among rows of one template": kind,
        "Rows": f"{rows:,} → {10 * rows:,}",
        "Time": f"{seconds(small.seconds)} → {seconds(large.seconds)}",
        "Time per row": times(per_row),
        "Limit": times(MOST_GROWTH) if limited else "",
    }
    return Result(cells, per_row <= MOST_GROWTH if limited else None)


def original(setup: Setup, name: str) -> Rows:
    if name == "titles":
        return read(setup.corpus(name).file("test"))
    file, label, text = {
        "hotel reviews": ("ChnSentiCorp_htl_all.csv", "label", "review"),
        "banking77": ("banking77/train.csv", "category", "text"),
    }[name]
    if not (setup.data / file).exists():
        raise Missing(f"needs {setup.data / file}")
    with (setup.data / file).open(encoding="utf-8-sig", newline="") as source:
        rows = [(row[label], " ".join(row[text].split())) for row in csv.DictReader(source) if row[text].strip()]
    return rows[:: max(1, round(1 / setup.scale))]


def nearest_classes(rows: Rows, analyzer: str) -> dict[str, str]:
    """For each class, the other whose mean TF-IDF vector is the most similar."""
    classes, given = sorted({label for label, _ in rows}), np.array([label for label, _ in rows])
    vectors = TfidfVectorizer(analyzer=analyzer).fit_transform(text for _, text in rows)
    cosines = cosine_similarity(np.vstack([np.asarray(vectors[given == name].mean(axis=0)) for name in classes]))
    return {name: classes[cosines[i].argsort()[-2]] for i, name in enumerate(classes)}


def labels(setup: Setup, name: str, analyzer: str, similar: bool) -> Result:
    need("cleanlab")
    rows, rng = original(setup, name), random.Random(0)
    rng.shuffle(rows)  # folds of a sorted file would flatter the peer
    classes, nearest = sorted({label for label, _ in rows}), nearest_classes(rows, analyzer)
    flipped = set((random.Random(1) if similar else rng).sample(range(len(rows)), int(FLIPPED * len(rows))))
    path = setup.folder / "flipped.txt"
    with path.open("w", encoding="utf-8") as file:
        for i, (label, text) in enumerate(rows):
            others = [nearest[label]] if similar else [other for other in classes if other != label]
            file.write(f"{rng.choice(others) if i in flipped else label}\t{text}\n")

    def precision(suspicions: Sequence[str]) -> float:
        return float(average_precision_score([i in flipped for i in range(len(rows))], [float(s) for s in suspicions]))

    (ours,) = in_turn(setup.folder, Job([[ASSAY, "audit", path, "--label=1", "--table=labels", "--format=csv"]]))
    recipe = once(setup.folder, Job([peer("cleanlab_labels.py", analyzer, path)]))
    verdicts = list(csv.DictReader(ours.output.splitlines()))
    our_precision, their_precision = precision([v["suspicion"] for v in verdicts]), precision(recipe.output.split())
    ratio, refitted = recipe.seconds / ours.seconds, ""
    if not similar:
        refit = once(setup.folder, Job([peer("cleanlab_labels.py", analyzer, path, "refit")]))
        refitted = f"{precision(refit.output.split()):.3f}"
    cells = {
        "10% of labels flipped": name + (", to the nearest class" if similar else ""),
        "assay: average precision, time": f"{our_precision:.3f}, {seconds(ours.seconds)}",
        "Rows flagged, rows flipped": f"{sum(v['flagged'] == 'true' for v in verdicts)}, {len(flipped)}",
        "cleanlab's recipe": f"{their_precision:.3f}, {seconds(recipe.seconds)}",
        "Refitted": refitted,
        "Ratio": times(ratio),
        "Floor": "" if similar else f"above the recipe, {times(LEAST_LABELS_RATIO)}",
    }
    return Result(cells, None if similar else our_precision > their_precision and ratio >= LEAST_LABELS_RATIO)


ROWS: dict[str, Callable[[Setup], Result]] = {
    "copies-datasketch": partial(copies, package="datasketch", least_ratio=LEAST_COPIES_RATIO),
    "copies-rensa": partial(copies, package="rensa", least_ratio=None),
    "copies-template": partial(growth, kind="with endings of their own", slots=0, values=0, limited=True),
    "copies-slots": partial(growth, kind="with 3 slots of 5,000 values", slots=3, values=5000, limited=True),
    "copies-few-values": partial(growth, kind="with 7 slots of 20 values", slots=7, values=20, limited=False),
    "labels-hotel": partial(labels, name="hotel reviews", analyzer="char", similar=False),
    "labels-titles": partial(labels, name="titles", analyzer="char", similar=False),
    "labels-banking77": partial(labels, name="banking77", analyzer="word", similar=False),
    "labels-similar": partial(labels, name="titles", analyzer="char", similar=True),
}
