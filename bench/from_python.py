"""Rows that call assay.metrics from Python, conversion included, beside scikit-learn and the fastest other packages."""

import math
from collections.abc import Callable
from importlib.util import find_spec

from agree import require
from generate import arrays
from machine import ASSAY, BENCH, peer
from measure import Job, Run, once
from row import Result, Setup, seconds, times

PEERS = {"rapidstats": "rapidstats", "polars-ds": "polars_ds", "scors": "scors"}


def _time(run: Run) -> str:
    return f"{run.seconds * 1e6:.0f} µs" if run.seconds < 0.001 else seconds(run.seconds)


def _row(setup: Setup, work: str, what: str, floor: float, peers: list[str], rows: int | None = None) -> Result:
    rows = rows or setup.rows
    environment = ["env", f"ASSAY_BINARY={ASSAY}", f"PYTHONPATH={BENCH.parent / 'python'}"]
    runs = {
        name: once(setup.folder, Job([[*environment, *peer("python_call.py", name, work, arrays(rows))]], True))
        for name in ["assay", "scikit-learn", *(name for name in peers if find_spec(PEERS[name]))]
    }
    ours, theirs = runs["assay"], runs["scikit-learn"]
    for name, run in runs.items():
        got, wanted = ours.json()["value"], run.json()["value"]
        require(math.isclose(got, wanted, rel_tol=1e-9), f"assay has {got}, and {name} has {wanted}")
    cells = {
        "From Python": what.format(rows),
        "assay": _time(ours),
        "Its first call": "" if work == "small" else seconds(ours.json()["first"]),
        "scikit-learn": _time(theirs),
        "Ratio": times(theirs.seconds / ours.seconds),
        **{name: _time(runs[name]) if name in runs else "not installed" * (name in peers) for name in PEERS},
        "Floor": times(floor),
    }
    return Result(cells, theirs.seconds >= floor * ours.seconds)


COUNTERS = ["rapidstats", "polars-ds"]
ROWS: dict[str, Callable[[Setup], Result]] = {
    "python-ints": lambda s: _row(s, "ints", "`classification_report`, {:,} ints, 10 classes", 60, COUNTERS),
    "python-binary": lambda s: _row(s, "binary", "`classification_report`, {:,} ints, 2 classes", 60, COUNTERS),
    "python-auc": lambda s: _row(s, "auc", "`roc_auc_score`, {:,} scores", 25, list(PEERS)),
    "python-small": lambda s: _row(s, "small", "`f1_score`, {:,} rows", 10, COUNTERS, rows=1000),
    "python-strings": lambda s: _row(s, "strings", "`classification_report`, {:,} Chinese labels in pandas", 30, []),
}
