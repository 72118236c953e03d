"""Print each row's suspicion by cleanlab's recipe: cleanlab_labels.py word|char CORPUS [refit].

The recipe is TF-IDF and logistic regression in five folds, ranked by self-confidence.
With refit, the folds are fitted again without the rows that cleanlab flags.
"""

import sys

import numpy as np
from cleanlab.filter import find_label_issues
from cleanlab.rank import get_label_quality_scores
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold

analyzer, path, *refit = sys.argv[1:]
with open(path, encoding="utf-8", newline="\n") as corpus:
    rows = [line.removesuffix("\n").split("\t", 1) for line in corpus]
classes, labels = np.unique([label for label, _ in rows], return_inverse=True)
features = TfidfVectorizer(analyzer=analyzer, ngram_range=(1, 2), sublinear_tf=True, min_df=2).fit_transform(
    text for _, text in rows
)


def out_of_fold(omitted: NDArray[np.bool_]) -> NDArray[np.float64]:
    probabilities = np.zeros((len(rows), len(classes)))
    for fold, held in StratifiedKFold(5, shuffle=True, random_state=0).split(features, labels):
        learnt = fold[~omitted[fold]]
        model = LogisticRegression(C=4, max_iter=1000).fit(features[learnt], labels[learnt])
        probabilities[np.ix_(held, model.classes_)] = model.predict_proba(features[held])
    return probabilities


probabilities = out_of_fold(np.zeros(len(rows), dtype=bool))
if refit:
    probabilities = out_of_fold(find_label_issues(labels, probabilities, n_jobs=1))
print("\n".join(str(1 - quality) for quality in get_label_quality_scores(labels, probabilities)))
