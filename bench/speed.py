"""Rows that set assay beside a peer which does the same work."""

import agree
import jobs
from generate import Variant, arrays, predictions
from machine import peer, tensorflow_python
from measure import Job, Run, in_turn
from row import Result, Setup, megabytes, seconds, times

PANDAS = "pandas + scikit-learn"
CALLS = {
    "ints": ("`Tally` and the report, {:,} int labels, 10 classes", "`classification_report`"),
    "strings": ("`Tally` and the report, {:,} Chinese labels, 10 classes", "`classification_report`"),
    "auc": ("`AUC`, {:,} distinct float64 scores", "`roc_auc_score`"),
}


def beside(work: str, name: str, ours: Run, theirs: Run) -> dict[str, str]:
    return {
        "Work": work,
        "Peer": name,
        "assay's time": seconds(ours.seconds),
        "Peer's time": seconds(theirs.seconds),
        "Ratio": times(theirs.seconds / ours.seconds),
        "assay's memory": megabytes(ours.peak),
        "Peer's memory": megabytes(theirs.peak),
    }


def judged(work: str, name: str, ours: Run, theirs: Run, floor: float) -> Result:
    return Result(beside(work, name, ours, theirs) | {"Floor": times(floor)}, theirs.seconds >= floor * ours.seconds)


def library(setup: Setup, call: str, floor: float) -> Result:
    sklearn = Job([peer("sklearn_call.py", call, arrays(setup.rows))], times_itself=True)
    ours, theirs = in_turn(setup.folder, jobs.call(call, setup.rows), sklearn)
    agree.on_values(ours, theirs)
    work, name = CALLS[call]
    return judged(work.format(setup.rows), name, ours, theirs, floor)


def _evaluate(setup: Setup, rows: int, script: str) -> list[Run]:
    runs = in_turn(setup.folder, jobs.evaluate(rows), Job([peer(script, predictions(rows))]))
    agree.on_values(*runs)
    return runs


def eval_pandas(setup: Setup, floor: float, rows: int | None = None) -> Result:
    rows = rows or setup.rows
    ours, theirs = _evaluate(setup, rows, "pandas_eval.py")
    return judged(f"`eval`, CSV of {rows:,} rows", PANDAS, ours, theirs, floor)


def eval_polars(setup: Setup, floor: float) -> Result:
    ours, theirs = _evaluate(setup, setup.rows, "polars_eval.py")
    result = judged(f"`eval`, CSV of {setup.rows:,} rows", "polars + NumPy", ours, theirs, floor)
    floors = {"Floor": f"{times(floor)}, in half the memory"}
    return Result(result.cells | floors, result.holds and 2 * ours.peak <= theirs.peak)


def encode_news(setup: Setup, floor: float) -> Result:
    corpus = setup.corpus("news").file("train")
    counter = Job([peer("counter_encode.py", corpus, "peer.npz")])
    ours, theirs = in_turn(setup.folder, jobs.encode(corpus, "cnews"), counter)
    agree.on_arrays(setup.folder)
    return judged(
        f"`vocab` + `encode`, {ours.json()['rows']:,} news articles", "`Counter` and lists", ours, theirs, floor
    )


def encode_imdb(setup: Setup, floor: float) -> Result:
    corpus = setup.corpus("aclImdb").file("train")
    keras = Job([peer("keras_encode.py", corpus, "peer.npz", python=tensorflow_python())], times_itself=True)
    ours, theirs = in_turn(setup.folder, jobs.encode(corpus, "imdb"), keras)
    agree.on_words(setup.folder)
    work = f"`vocab` + `encode`, {ours.json()['rows']:,} IMDB reviews"
    return judged(work, "`TextVectorization`, without its import", ours, theirs, floor)


def harder_file(setup: Setup, variant: Variant, what: str, most: float | None = None) -> Result:
    """A harder kind of file, beside the peer and beside assay on the plain kind."""
    rows, path = setup.rows, predictions(setup.rows, variant)
    pandas = Job([peer("pandas_eval.py", path)])
    easy = jobs.evaluate(rows, "labels" if variant == "classes" else "plain")
    ours, theirs, plain = in_turn(setup.folder, jobs.evaluate(rows, variant), pandas, easy)
    agree.on_values(ours, theirs)
    cells = beside(f"`eval`, {rows:,} rows, {what} ({megabytes(path.stat().st_size)})", PANDAS, ours, theirs)
    over = times(ours.seconds / plain.seconds) + (f", of at most {times(most)}" if most else "")
    return Result(cells | {"Time over the plain file's": over}, ours.seconds <= most * plain.seconds if most else None)
