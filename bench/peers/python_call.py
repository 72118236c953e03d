"""Time a metric from Python, from NumPy or pandas to the answer: python_call.py LIBRARY WORK FOLDER.

Each library first makes a small call, which loads it. "seconds" is the median of the calls that follow.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

library, work, folder = sys.argv[1], sys.argv[2], Path(sys.argv[3])


def read(name: str) -> Any:
    return np.fromfile(folder / name, np.uint8).astype(int)


def like_sklearn(metrics: Any) -> Callable[[Any, Any], float]:
    if work in ("auc", "small"):
        function: Callable[[Any, Any], float] = metrics.roc_auc_score if work == "auc" else metrics.f1_score
        return function
    return lambda truth, pred: metrics.classification_report(truth, pred, output_dict=True)["macro avg"]["f1-score"]


def macro_f1(counts: Callable[[Any, Any], tuple[float, float, float]]) -> Callable[[Any, Any], float]:
    """These peers count only two classes, so ten take a call each."""

    def call(truth: Any, pred: Any) -> float:
        if work == "ints":
            cells = (counts(truth == label, pred == label) for label in range(10))
            return statistics.mean(2 * tp / (2 * tp + fp + fn) for tp, fp, fn in cells)
        tp, fp, fn = counts(truth, pred)
        tn = len(truth) - tp - fp - fn
        return 2 * tp / (2 * tp + fp + fn) if work == "small" else tp / (2 * tp + fp + fn) + tn / (2 * tn + fp + fn)

    return call


def choose() -> Callable[[Any, Any], float]:
    if library in ("assay", "scikit-learn"):
        return like_sklearn(import_module("assay.metrics" if library == "assay" else "sklearn.metrics"))
    if library == "scors":
        import scors

        return lambda truth, scores: scors.roc_auc(truth.astype(np.uint8), scores)
    if library == "rapidstats":
        from rapidstats import metrics

        def counts(truth: Any, pred: Any) -> tuple[float, float, float]:
            matrix = metrics.confusion_matrix(truth, pred)
            return matrix.tp, matrix.fp, matrix.fn

        return metrics.roc_auc if work == "auc" else macro_f1(counts)
    import polars as pl
    import polars_ds

    def query(expression: Any, truth: Any, pred: Any) -> Any:
        return pl.DataFrame({"truth": truth, "pred": pred}).select(expression("truth", "pred")).item()

    def cells(truth: Any, pred: Any) -> tuple[float, float, float]:
        matrix = query(polars_ds.query_confusion_matrix, truth, pred)
        return matrix["tp"], matrix["fp"], matrix["fn"]

    return (lambda truth, scores: query(polars_ds.query_roc_auc, truth, scores)) if work == "auc" else macro_f1(cells)


if work in ("ints", "strings"):
    first, second = read("truth.u8"), read("pred.u8")
else:
    first, second = read("binary.u8"), np.fromfile(folder / "scores.f64", "<f8")
    second = second if work == "auc" else (second >= 0.5).astype(int)
if work == "strings":
    import pandas as pd

    names = pd.Series((folder / "names.txt").read_text("utf-8").split())
    first, second = (names.take(column).reset_index(drop=True) for column in (first, second))

metric = choose()
metric(first[:1000], second[:1000])
times: list[float] = []
while sum(times) < 1 and len(times) < (5000 if work == "small" else 5):
    start = time.perf_counter()
    value = metric(first, second)
    times.append(time.perf_counter() - start)
print(json.dumps({"seconds": statistics.median(times), "first": times[0], "value": value}))
