"""The report, AUC and average precision with pandas and scikit-learn: pandas_eval.py FILE."""

import json
import sys

import pandas as pd
from sklearn.metrics import average_precision_score, classification_report, roc_auc_score

path = sys.argv[1]
if path.endswith(".parquet"):
    rows = pd.read_parquet(path)
else:
    rows = pd.read_csv(path, usecols=lambda name: name != "text")
weight = rows.get("weight")
report = classification_report(rows["label"], rows["pred"], sample_weight=weight, output_dict=True)
answer = {"rows": len(rows), "accuracy": report["accuracy"], "macro_f1": report["macro avg"]["f1-score"]}
if "score" in rows:
    answer["auc"] = roc_auc_score(rows["label"], rows["score"], sample_weight=weight)
    answer["average_precision"] = average_precision_score(rows["label"], rows["score"], sample_weight=weight)
print(json.dumps(answer))
