"""Train on TF-IDF 1-2-grams and print a label for each test row: sklearn_baseline.py word|char TRAIN TEST."""

import sys

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC


def read(path: str) -> tuple[list[str], list[str]]:
    with open(path, encoding="utf-8", newline="\n") as corpus:
        rows = [line.removesuffix("\n").split("\t", 1) for line in corpus]
    return [text for _, text in rows], [label for label, _ in rows]


analyzer, train, test = sys.argv[1:]
model = make_pipeline(
    TfidfVectorizer(analyzer=analyzer, ngram_range=(1, 2), sublinear_tf=True, min_df=2), LinearSVC(random_state=0)
)
model.fit(*read(train))
print("\n".join(model.predict(read(test)[0])))
