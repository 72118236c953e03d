"""Logistic regression on vectors alone: sklearn_vectors.py TRAIN TRAIN.npy TEST.npy. Prints the labels for each C."""

import json
import sys

import numpy as np
from sklearn.linear_model import LogisticRegression

train, train_vectors, test_vectors = sys.argv[1:]
with open(train, encoding="utf-8", newline="\n") as corpus:
    labels = [line.partition("\t")[0] for line in corpus]
known, new = np.load(train_vectors), np.load(test_vectors)
models = {c: LogisticRegression(C=c, max_iter=1000).fit(known, labels) for c in (1, 10, 100)}
print(json.dumps({c: model.predict(new).tolist() for c, model in models.items()}))
