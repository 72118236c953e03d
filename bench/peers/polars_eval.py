"""The same numbers for two classes by hand, with polars and NumPy: polars_eval.py FILE.

Each class's scores are sorted apart, which is several times faster than an argsort of them all. Ties are exact.
"""

import json
import sys

import numpy as np
import polars as pl

rows = pl.read_csv(sys.argv[1], schema={"label": pl.Int8, "pred": pl.Int8, "score": pl.Float64})
label, pred, score = (rows[name].to_numpy() for name in rows.columns)

confusion = np.bincount(2 * label + pred, minlength=4).reshape(2, 2)
f1 = 2 * confusion.diagonal() / (confusion.sum(0) + confusion.sum(1))

positives, negatives = np.sort(score[label == 1]), np.sort(score[label == 0])
below, not_above = np.searchsorted(negatives, positives, "left"), np.searchsorted(negatives, positives, "right")
true_positives = len(positives) - np.searchsorted(positives, positives, "left")
answer = {
    "rows": len(rows),
    "accuracy": confusion.trace() / len(rows),
    "macro_f1": f1.mean(),
    "auc": (below.sum() + not_above.sum()) / (2 * len(positives) * len(negatives)),
    "average_precision": (true_positives / (true_positives + len(negatives) - below)).mean(),
}
print(json.dumps(answer))
