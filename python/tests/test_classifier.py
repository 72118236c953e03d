import json
import pickle
import subprocess

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import assay
from assay import Classifier

pytestmark = pytest.mark.filterwarnings("ignore::assay.AssayWarning")

WORDS = ["goal match team", "stock market bank", "rain storm wind"]
TEXTS = [f"{WORDS[i % 3]} number {i}" for i in range(60)]


@pytest.fixture
def reviews(examples):
    return pd.read_csv(examples / "reviews.csv")


@pytest.mark.parametrize(
    "classes",
    [
        [10, 9, -1],
        ["10", "9", "007"],
        [2.0, 0.0, 1.0],
        ["a, b", "[c]", "体育"],
        [" a", "TRUE", "1.0"],
        [True, False, True],
    ],
)
def test_classes_come_back_as_they_were_given(classes):
    model = Classifier().fit(TEXTS, classes * 20)
    assert model.classes_.tolist() == sorted(set(classes))
    assert model.predict(WORDS).tolist() == classes
    probabilities = model.predict_proba([*WORDS, "", " \n"])
    assert model.classes_[probabilities[:3].argmax(axis=1)].tolist() == classes
    np.testing.assert_allclose(probabilities.sum(axis=1), np.ones(5), atol=1e-5)
    assert model.predict([]).shape == (0,)


def test_classes_that_would_become_one_are_refused():
    with pytest.raises(assay.InputError, match="cannot keep the classes"):
        Classifier().fit(TEXTS, ["1", "1.0", "2"] * 20)


def test_in_scikit_learn(reviews):
    assert is_classifier(Classifier()) and repr(clone(Classifier(balanced=True))) == "Classifier(balanced=True)"
    pipeline = make_pipeline(FunctionTransformer(lambda frame: frame[["text"]]), Classifier())
    scores = cross_val_score(pipeline, reviews, reviews.label, cv=3, n_jobs=2, scoring="roc_auc")
    assert (
        scores.tolist() == cross_val_score(Classifier(), reviews.text, reviews.label, cv=3, scoring="roc_auc").tolist()
    )
    assert scores.min() > 0.7
    search = GridSearchCV(pipeline, {"classifier__tokens": ["words", "chars"]}, cv=2, error_score="raise")
    assert search.fit(reviews, reviews.label).score(reviews, reviews.label) > 0.8
    assert cross_val_predict(Classifier(), TEXTS, [2, 10, 1] * 20, method="predict_proba").argmax(axis=1)[
        :3
    ].tolist() == [1, 2, 0]
    with pytest.raises(NotFittedError):
        Classifier().predict(["text"])


def test_its_file_is_the_commands(binary, reviews, examples, tmp_path):
    model = Classifier(seed=4).fit(reviews.text, reviews.label)
    model.save(tmp_path / "ours")
    subprocess.run([binary, "train", examples / "reviews.csv", "--seed=4", "-o", tmp_path / "theirs"], check=True)
    assert (tmp_path / "ours").read_bytes() == (tmp_path / "theirs").read_bytes()
    printed = subprocess.check_output([binary, "predict", tmp_path / "ours", examples / "reviews.csv", "--format=json"])
    for copy in (
        Classifier.load(tmp_path / "theirs"),
        pickle.loads(pickle.dumps(model)),
        assay.train(reviews, seed=4).model,
    ):
        assert copy.predict(reviews.text).tolist() == [row["pred"] for row in json.loads(printed)]
        np.testing.assert_array_equal(copy.predict_proba(reviews.text), model.predict_proba(reviews.text))
    with pytest.raises(assay.InputError, match="reviews.csv: "):
        Classifier.load(examples / "reviews.csv")


def test_a_worker_that_lacks_the_model_is_sent_it():
    models = [Classifier().fit(TEXTS, [i, -1, -1] * 20) for i in range(10)]
    for _ in range(2):
        assert [model.predict(WORDS[:1])[0] for model in models] == list(range(10))


def test_several_labels():
    lists = [["sport", "news"], ["news"], []] * 20
    model = Classifier().fit(TEXTS, lists)
    assert model.predict(WORDS) == [["news", "sport"], ["news"], []] and model.score(TEXTS, lists) == 1
    matrix = np.array([[1, 0, 1], [0, 0, 1], [0, 0, 0]] * 20)  # no row has the second label
    for y in matrix, matrix.tolist(), pd.DataFrame(matrix, columns=["z", "y", "x"]):
        model = Classifier().fit(TEXTS, y)
        np.testing.assert_array_equal(model.predict(WORDS), matrix[:3])
        np.testing.assert_array_equal(model.predict_proba(WORDS) > 0.5, matrix[:3])
    assert cross_val_score(Classifier(), TEXTS, matrix[:, ::2], cv=2, scoring="f1_micro").tolist() == [1, 1]


def parity(texts):
    """Knows what no n-gram of an unseen number can tell."""
    return [[sum(map(int, text)) % 2, 1 - sum(map(int, text)) % 2] for text in texts]


class Transformer:
    def encode(self, texts):
        return np.array(parity(texts), np.float32)


@pytest.mark.parametrize("encoder", [parity, Transformer()])
def test_an_encoder_adds_what_it_knows(encoder, tmp_path):
    texts = [str(n) for n in np.random.default_rng(0).integers(10**8, size=300)]
    y = np.array(parity(texts))[:, 0]
    model = Classifier(encoder=encoder).fit(texts[:200], y[:200])
    assert model.score(texts[200:], y[200:]) > 0.95 and clone(model).encoder is encoder
    model.save(tmp_path / "model")
    assert Classifier.load(tmp_path / "model", encoder=encoder).score(texts[200:], y[200:]) > 0.95
    with pytest.raises(assay.UsageError, match="needs encoder="):
        Classifier.load(tmp_path / "model").predict(texts)
    with pytest.raises(assay.InputError):
        Classifier.load(tmp_path / "model", encoder=lambda texts: np.ones((len(texts), 3))).predict(texts)


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        (["a", None], [0, 1], "position 1"),
        (["a", "b"], [0, None], "NaN"),
        (["a", "b"], [0.5, 1], "continuous"),
        (["a"], [0, 1], "1 texts"),
    ],
)
def test_bad_rows_are_named(x, y, message):
    with pytest.raises(assay.InputError, match=message):
        Classifier().fit(x, y)
