"""Train LinearSVC on TF-IDF: sklearn_baseline.py word|char|word+char TRAIN TEST [multilabel].

It prints a label for each test row or, with several labels a row, the margins of each label as JSON.
"""

import json
import sys

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC


def read(path: str) -> tuple[list[str], list[str]]:
    with open(path, encoding="utf-8", newline="\n") as corpus:
        rows = [line.removesuffix("\n").split("\t", 1) for line in corpus]
    return [text for _, text in rows], [label for label, _ in rows]


analyzer, train, test, *multilabel = sys.argv[1:]
if analyzer == "word+char":
    features = make_union(
        TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True),
    )
else:
    features = TfidfVectorizer(analyzer=analyzer, ngram_range=(1, 2), sublinear_tf=True, min_df=2)

texts, labels = read(train)
if multilabel:
    binarizer = MultiLabelBinarizer()
    model = make_pipeline(features, OneVsRestClassifier(LinearSVC(random_state=0)))
    model.fit(texts, binarizer.fit_transform([cell.split(",") for cell in labels]))
    print(json.dumps(dict(zip(binarizer.classes_, model.decision_function(read(test)[0]).T.tolist(), strict=True))))
else:
    model = make_pipeline(features, LinearSVC(random_state=0)).fit(texts, labels)
    print("\n".join(model.predict(read(test)[0])))
