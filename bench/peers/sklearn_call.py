"""Time one call of scikit-learn: sklearn_call.py ints|strings|auc FOLDER."""

import json
import sys
import time
from pathlib import Path

import numpy as np
from sklearn.metrics import classification_report, roc_auc_score

call, folder = sys.argv[1], Path(sys.argv[2])
if call == "auc":
    truth, scores = np.fromfile(folder / "binary.u8", np.uint8).astype(int), np.fromfile(folder / "scores.f64", "<f8")
    start = time.perf_counter()
    answer = {"auc": roc_auc_score(truth, scores)}
else:
    # scikit-learn is faster on NumPy's own strings than on lists or arrays of objects.
    names = np.array((folder / "names.txt").read_text("utf-8").split())
    classes = names if call == "strings" else np.arange(len(names))
    truth, pred = (classes[np.fromfile(folder / name, np.uint8)] for name in ["truth.u8", "pred.u8"])
    start = time.perf_counter()
    answer = {"report": classification_report(truth, pred, digits=8)}
print(json.dumps({"seconds": time.perf_counter() - start, **answer}))
