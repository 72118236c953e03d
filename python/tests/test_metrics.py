"""assay.metrics beside scikit-learn itself: what recorded numbers cannot show, such as types and warnings."""

import inspect
import pickle
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
import sklearn.calibration
import sklearn.metrics
from sklearn.exceptions import UndefinedMetricWarning

from assay import metrics

FUNCTIONS = [name for name in metrics.__all__ if name.islower()]
SCORED = {"y_score", "y_proba", "y_prob", "pred_decision"}
OPTIONS = {
    "average": [None, "micro", "macro", "weighted", "samples"],
    "zero_division": [0, 1],
    "beta": [0, 0.5, 2, np.inf],
    "multi_class": ["ovr", "ovo"],
    "drop_intermediate": [True, False],
    "samplewise": [True],
    "adjusted": [True],
    "output_dict": [True],
    "weights": ["linear", "quadratic"],
    "k": [1, 3],
    "max_fpr": [0.4],
    "scale_by_half": [True, False],
    "strategy": ["quantile"],
}


def theirs(name):
    return getattr(sklearn.calibration if name == "calibration_curve" else sklearn.metrics, name)


def outcome(function, *args, **options):
    """The value or the kind of exception, and whether there was a warning of an undefined metric, and another."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        warnings.simplefilter("ignore", RuntimeWarning)  # NumPy's, of 0/0
        try:
            value = function(*args, **options)
        except (ValueError, NotImplementedError) as error:
            return isinstance(error, ValueError), None
    return value, {issubclass(w.category, UndefinedMetricWarning) for w in caught}


def assert_same(got, want):
    if isinstance(want, (tuple, dict)):
        assert type(got) is type(want) and len(got) == len(want)
        for key in want if isinstance(want, dict) else range(len(want)):
            assert_same(got[key], want[key])
    elif isinstance(want, np.ndarray):
        assert (got.dtype.kind, got.shape) == (want.dtype.kind, want.shape)
        np.testing.assert_allclose(got, want, atol=1e-9)
    elif isinstance(want, (float, np.number)) or type(want) is int:
        assert type(got) is float and got == pytest.approx(want, nan_ok=True)
    else:
        assert got == want


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_signature_is_the_same(name):
    def parameters(function):
        return [(p.name, p.kind, repr(p.default)) for p in inspect.signature(function).parameters.values()]

    assert parameters(getattr(metrics, name)) == parameters(theirs(name))


def draw(rng, parameters):
    rows, count = rng.integers(2, 9), rng.integers(2, 5)
    pools = [range(4), [-1, 1, 300, 7], ["a", "b", "10", "9"], [0.0, 1.0, 2.0, 5.0], [False, True]]
    classes = np.array(pools[rng.integers(len(pools))])[:count]
    y_true, y_pred = rng.choice(classes, (2, rows))
    if is_multilabel := rng.random() < 0.2:
        classes, (y_true, y_pred) = np.arange(count), rng.integers(2, size=(2, rows, count))
    if SCORED & set(parameters):
        y_pred = rng.dirichlet(np.ones(len(classes)), rows)
        y_pred = y_pred[:, 1].round(1) if len(classes) == 2 and not is_multilabel else y_pred
    choices = OPTIONS | {"sample_weight": [rng.integers(1, 4, rows), rng.random(rows)], "labels": [np.sort(classes)]}
    choices["pos_label"] = classes.tolist()
    chosen = [key for key in choices if key in parameters and (key == "beta" or rng.random() < 0.6)]
    return y_true, y_pred, {key: choices[key][rng.integers(len(choices[key]))] for key in chosen}


@pytest.mark.parametrize("name", sorted(set(FUNCTIONS) - {"auc"}))
def test_values_types_warnings_and_refusals_are_the_same(name, draws=30):
    rng, ours = np.random.default_rng(1), getattr(metrics, name)
    for _ in range(draws):
        *args, options = draw(rng, inspect.signature(ours).parameters)
        got, want = outcome(ours, *args, **options), outcome(theirs(name), *args, **options)
        try:
            assert_same(got, want)
        except AssertionError as error:
            raise AssertionError(f"{name}{tuple(args)} {options}: {got} and {want}") from error


COLUMNS = {
    "list": list,
    "numpy": np.array,
    "objects": lambda v: np.array(v, object),
    "column vector": lambda v: np.array(v)[:, None],
    "strided": lambda v: np.repeat(v, 2)[::2],
    "pandas": pd.Series,
    "pandas objects": lambda v: pd.Series(v, dtype=object),
    "pandas nullable": lambda v: pd.Series(v).convert_dtypes(),
    "pandas categories": lambda v: pd.Series(v).astype(pd.CategoricalDtype(sorted(set(v), reverse=True))),
    "pandas frame": pd.DataFrame,
    "polars": pl.Series,
    "arrow": pa.array,
    "arrow chunks": lambda v: pa.chunked_array([v[:2], v[2:]]),
    "arrow dictionary": lambda v: pa.array(v).dictionary_encode(),
}


@pytest.mark.parametrize("kind", COLUMNS)
@pytest.mark.parametrize("classes", [["体育", "b", "a"], [5, -2, 1000]])
def test_any_kind_of_column(kind, classes):
    y_true, y_pred = ([classes[i] for i in places] for places in ([0, 1, 2, 2, 1, 0], [1, 1, 2, 0, 1, 0]))
    got = metrics.classification_report(COLUMNS[kind](y_true), COLUMNS[kind](y_pred), output_dict=True)
    assert_same(got, sklearn.metrics.classification_report(y_true, y_pred, output_dict=True))


@pytest.mark.parametrize("make", [list, pd.Series, pd.Categorical, pl.Series, pa.array, lambda v: np.array(v, object)])
@pytest.mark.parametrize("labels", [["a", None, "b"], [1, None, 2]])
def test_a_missing_label_is_refused(make, labels):
    with pytest.raises(ValueError, match="y_pred contains NaN"):
        metrics.accuracy_score(labels[:1] * 3, make(labels))


@pytest.mark.parametrize("last", [3, 256, -1])
@pytest.mark.parametrize("kind", [int, str, float])
def test_a_rare_label_at_the_end_of_many_rows(last, kind):
    rows = 1_100_001
    y_true = np.array([0, 1, last]).astype(kind)[np.append(np.arange(rows - 1) % 2, 2)]
    got = metrics.confusion_matrix(y_true, y_true, labels=np.array([0, 1, last]).astype(kind))
    np.testing.assert_array_equal(got, np.diag([rows // 2, rows // 2, 1]))


def test_sparse_indicators():
    y_true, y_pred = np.array([[1, 0, 1], [0, 0, 0], [0, 1, 1]]), np.array([[1, 1, 0], [0, 0, 1], [0, 1, 1]])
    got = metrics.f1_score(scipy.sparse.csc_array(y_true), y_pred, average=None)
    assert_same(got, sklearn.metrics.f1_score(y_true, y_pred, average=None))


def test_float32_keeps_its_own_margin_in_log_loss():
    y_true, y_proba = [1, 0], np.array([0, 0.25], np.float32)
    assert metrics.log_loss(y_true, y_proba) == pytest.approx(sklearn.metrics.log_loss(y_true, y_proba), rel=1e-6)


def test_a_warning_points_at_the_caller_and_survives_pickle():
    with pytest.warns(UndefinedMetricWarning, match=r"Precision is ill-defined for the labels \[b\]") as caught:
        metrics.precision_score(["a", "b"], ["a", "a"], average="macro")
    assert caught[0].filename == __file__
    assert isinstance(pickle.loads(pickle.dumps(caught[0].message)), UndefinedMetricWarning)


@pytest.mark.parametrize("options", [{"average": "mean"}, {"zero_division": 2}, {"pos_label": [1]}])
def test_an_invalid_argument_is_both_kinds_of_error(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))}= must be") as caught:
        metrics.f1_score([0, 1], [0, 1], **options)
    assert isinstance(caught.value, TypeError)


def test_as_a_scorer():
    from sklearn.linear_model import LogisticRegression

    x, y = np.arange(8.0)[:, None], np.array(["a", "a", "b", "a", "b", "a", "b", "b"])
    model = LogisticRegression().fit(x, y)
    scorer = sklearn.metrics.make_scorer(metrics.f1_score, pos_label="b")
    assert scorer(model, x, y) == sklearn.metrics.f1_score(y, model.predict(x), pos_label="b")
