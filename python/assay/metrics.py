"""scikit-learn's classification metrics, with its names, arguments and return values.

``y_true`` and ``y_pred`` hold a class for each row, as whole numbers, booleans or strings, or are dense or sparse
matrices of 0/1 indicators. ``sample_weight`` has a finite number, not below zero, for each row. Lists, NumPy arrays and
the columns of pandas, polars and Arrow all serve.

>>> f1_score([1, 0, 1, 1], [1, 0, 0, 1])
0.8
"""

from __future__ import annotations

import math
import numbers
import struct
from collections.abc import Collection, Mapping
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _worker
from ._errors import InputError, InvalidParameterError, UndefinedMetricWarning, exception_of, like_sklearn, warn
from ._targets import add_targets, read_numbers
from ._worker import Arrays, Json

__all__ = [
    "UndefinedMetricWarning",
    "accuracy_score",
    "auc",
    "average_precision_score",
    "balanced_accuracy_score",
    "brier_score_loss",
    "calibration_curve",
    "class_likelihood_ratios",
    "classification_report",
    "cohen_kappa_score",
    "confusion_matrix",
    "confusion_matrix_at_thresholds",
    "d2_brier_score",
    "d2_log_loss_score",
    "det_curve",
    "f1_score",
    "fbeta_score",
    "hamming_loss",
    "hinge_loss",
    "jaccard_score",
    "log_loss",
    "matthews_corrcoef",
    "multilabel_confusion_matrix",
    "precision_recall_curve",
    "precision_recall_fscore_support",
    "precision_score",
    "recall_score",
    "roc_auc_score",
    "roc_curve",
    "top_k_accuracy_score",
    "zero_one_loss",
]

Floats = NDArray[np.float64]
Label = int | float | str | bool
Mean = Literal["micro", "macro", "samples", "weighted"]
Average = Literal["binary"] | Mean | None
ZeroDivision = Literal["warn"] | float

_MEANS = ("micro", "macro", "samples", "weighted", None)
_AVERAGES = ("binary", *_MEANS)
_RATES = ("precision", "recall", "f-score")


class _Answer:
    """Sends a call to the worker, raises or warns as it says, and holds the values."""

    __slots__ = ("header", "_parts")

    def __init__(
        self,
        call: Json,
        y_true: Any,
        *,
        y_pred: Any = None,
        y_score: Any = None,
        sample_weight: Any = None,
        labels: Any = None,
        pos_label: Any = None,
    ) -> None:
        arrays = Arrays()
        if call["function"] == "auc":
            call["x"] = arrays.add(_vector(y_true, "x"), np.float64)
        else:
            if pos_label is not None and not isinstance(pos_label, (int, str, numbers.Real, np.bool_)):
                raise _invalid("pos_label", pos_label, "a number, a string or None")
            add_targets(call, arrays, y_true, y_pred, labels, pos_label)
        if y_score is not None:
            scores = read_numbers(y_score, "y_score")
            if scores.ndim not in (1, 2):
                raise InputError(f"the scores have the shape {scores.shape}. They must be a 1d or 2d array")
            call["scores"] = arrays.add(scores, np.float64)
            call["columns"] = scores.shape[1] if scores.ndim == 2 else 0
            call["epsilon"] = float(np.finfo(scores.dtype if scores.dtype.char in "ef" else np.float64).eps)
        if sample_weight is not None:
            call["weights"] = arrays.add(_vector(sample_weight, "sample_weight"), np.float64)
        self.header, self._parts, _ = _worker.call({"metric": call}, arrays)
        if failure := self.header.get("error"):
            if failure["code"] == "scikit_not_implemented":
                raise NotImplementedError(failure["message"])
            raise exception_of(failure)
        for notice in self.header.get("notices", ()):
            if "undefined" in notice["code"]:
                warn(notice["message"], like_sklearn(UndefinedMetricWarning))
            else:
                warn(notice["message"])

    def number(self, i: int = 0) -> float:
        value: float = struct.unpack("d", self._parts[i])[0]
        return value

    def array(self, i: int = 0) -> Floats:
        return np.frombuffer(self._parts[i], np.float64)

    def counts(self, i: int, are_whole: bool) -> NDArray[Any]:
        counts = self.array(i)
        fit = are_whole and "fractions" not in self.header and counts.max(initial=0) < 2**63
        return counts.astype(np.int64) if fit else counts


def _vector(values: Any, name: str) -> NDArray[Any]:
    array = read_numbers(values, name)
    if array.ndim == 0 or array.size != len(array) or array.ndim > 2:
        raise InputError(f"{name} has the shape {array.shape}. It must be a 1d array")
    return array


def _invalid(name: str, value: Any, valid: str) -> InvalidParameterError:
    return like_sklearn(InvalidParameterError)(f"{name}= must be {valid}, not {value!r}")


def _choice(name: str, value: Any, choices: tuple[str | None, ...]) -> Any:
    if not (value is None or isinstance(value, str)) or value not in choices:
        raise _invalid(name, value, "one of " + ", ".join(map(repr, choices)))
    return value


def _flag(name: str, value: Any) -> bool:
    if not isinstance(value, (bool, np.bool_)):
        raise _invalid(name, value, "True or False")
    return bool(value)


def _count(name: str, value: Any, least: int) -> int:
    if not isinstance(value, numbers.Integral) or int(value) < least:
        raise _invalid(name, value, f"a whole number of at least {least}")
    return int(value)


def _is_within(value: Any, low: float, high: float, *, or_nan: bool = False) -> bool:
    return isinstance(value, numbers.Real) and (low <= float(value) <= high or or_nan and math.isnan(value))


def _zero_division(value: Any) -> str:
    if isinstance(value, str) and value == "warn":
        return value
    if isinstance(value, numbers.Real) and str(float(value)) in ("0.0", "1.0", "nan"):
        return f"{float(value):.0f}"
    raise _invalid("zero_division", value, "'warn', 0, 1 or np.nan")


def _beta(value: Any) -> str:
    if not _is_within(value, 0, math.inf):
        raise _invalid("beta", value, "a number of at least 0")
    return str(float(value))


def _are_whole(weights: Any) -> bool:
    return weights is None or np.asarray(weights).dtype.kind in "biu"


def _rates(
    call: Json, y_true: Any, y_pred: Any, labels: Any, pos_label: Any, average: Any, weights: Any, zero_division: Any
) -> _Answer:
    call["average"], call["zero_division"] = _choice("average", average, _AVERAGES), _zero_division(zero_division)
    if average == "binary":
        return _Answer(call, y_true, y_pred=y_pred, sample_weight=weights, pos_label=pos_label)
    if pos_label not in (None, 1):
        warn(f"pos_label={pos_label!r} is ignored with average={average!r}. labels=[{pos_label!r}] scores that class")
    return _Answer(call, y_true, y_pred=y_pred, sample_weight=weights, labels=labels)


def _rate(
    call: Json, y_true: Any, y_pred: Any, labels: Any, pos_label: Any, average: Any, weights: Any, zero_division: Any
) -> Any:
    answer = _rates(call, y_true, y_pred, labels, pos_label, average, weights, zero_division)
    return answer.array() if average is None else answer.number()


def accuracy_score(
    y_true: ArrayLike, y_pred: ArrayLike, *, normalize: bool = True, sample_weight: ArrayLike | None = None
) -> float:
    """The share of rows that are wholly right, or with ``normalize=False`` their number."""
    call = {"function": "accuracy_score", "summed": not _flag("normalize", normalize)}
    return _Answer(call, y_true, y_pred=y_pred, sample_weight=sample_weight).number()


def zero_one_loss(
    y_true: ArrayLike, y_pred: ArrayLike, *, normalize: bool = True, sample_weight: ArrayLike | None = None
) -> float:
    """The share of rows with any mistake, or with ``normalize=False`` their number."""
    call = {"function": "zero_one_loss", "summed": not _flag("normalize", normalize)}
    return _Answer(call, y_true, y_pred=y_pred, sample_weight=sample_weight).number()


def hamming_loss(y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None) -> float:
    """The share of wrong decisions, of which a multi-label row has one for each column."""
    return _Answer({"function": "hamming_loss"}, y_true, y_pred=y_pred, sample_weight=sample_weight).number()


def balanced_accuracy_score(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None, adjusted: bool = False
) -> float:
    """The mean recall of the true classes. ``adjusted`` rescales it so that chance scores 0."""
    call = {"function": "balanced_accuracy_score", "adjusted": _flag("adjusted", adjusted)}
    return _Answer(call, y_true, y_pred=y_pred, sample_weight=sample_weight).number()


def matthews_corrcoef(y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None) -> float:
    """The correlation of truths and predictions, from -1 to 1. It is 0 if either has a single class."""
    return _Answer({"function": "matthews_corrcoef"}, y_true, y_pred=y_pred, sample_weight=sample_weight).number()


def cohen_kappa_score(
    y1: ArrayLike,
    y2: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    weights: Literal["linear", "quadratic"] | None = None,
    sample_weight: ArrayLike | None = None,
    replace_undefined_by: float = np.nan,
) -> float:
    """Agreement beyond chance, 1 at best. With ``weights``, classes further apart in ``labels`` disagree more."""
    if not _is_within(replace_undefined_by, -1, 1, or_nan=True):
        raise _invalid("replace_undefined_by", replace_undefined_by, "from -1 to 1, or np.nan")
    call = {
        "function": "cohen_kappa_score",
        "penalty": _choice("weights", weights, ("linear", "quadratic", None)),
        "replacements": [str(float(replace_undefined_by))],
    }
    return _Answer(call, y1, y_pred=y2, sample_weight=sample_weight, labels=labels).number()


def class_likelihood_ratios(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    replace_undefined_by: float | Mapping[str, float] = np.nan,
) -> tuple[float, float]:
    """LR+ and LR-: by how much a positive and a negative prediction multiply the odds of the second of two classes.

    ``replace_undefined_by`` is np.nan, 1.0, or a value for each of the keys "LR+" and "LR-".
    """
    given = replace_undefined_by
    above, below = (given.get("LR+"), given.get("LR-")) if isinstance(given, Mapping) else (given, given)
    if not (_is_within(above, 1, math.inf, or_nan=True) and _is_within(below, 0, 1, or_nan=True)):
        raise _invalid("replace_undefined_by", given, "np.nan, 1.0, or {'LR+': at least 1, 'LR-': from 0 to 1}")
    call = {"function": "class_likelihood_ratios", "replacements": [str(np.float64(v)) for v in (above, below)]}
    answer = _Answer(call, y_true, y_pred=y_pred, sample_weight=sample_weight, labels=labels)
    return answer.number(0), answer.number(1)


def confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    normalize: Literal["true", "pred", "all"] | None = None,
) -> NDArray[Any]:
    """Counts with a row for each true class and a column for each predicted one, sorted or in the order of ``labels``.

    ``normalize`` divides by the sums of the rows ("true"), of the columns ("pred") or of all cells.
    """
    call = {"function": "confusion_matrix", "normalize": _choice("normalize", normalize, ("true", "pred", "all", None))}
    answer = _Answer(call, y_true, y_pred=y_pred, sample_weight=sample_weight, labels=labels)
    cells = answer.counts(0, normalize is None and _are_whole(sample_weight))
    return cells.reshape(math.isqrt(len(cells)), -1)


def multilabel_confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    samplewise: bool = False,
) -> NDArray[Any]:
    """``[[tn, fp], [fn, tp]]`` for each class, or with ``samplewise`` for each multi-label row."""
    call = {"function": "multilabel_confusion_matrix", "samplewise": _flag("samplewise", samplewise)}
    answer = _Answer(call, y_true, y_pred=y_pred, sample_weight=sample_weight, labels=labels)
    return answer.counts(0, sample_weight is None or samplewise and _are_whole(sample_weight)).reshape(-1, 2, 2)


def precision_recall_fscore_support(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float = 1.0,
    labels: ArrayLike | None = None,
    pos_label: Label | None = 1,
    average: Average = None,
    warn_for: Collection[str] = ("precision", "recall", "f-score"),
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> tuple[Any, Any, Any, NDArray[Any] | None]:
    """Four arrays with a value for each class, or with an ``average`` three floats and None.

    ``average`` is "binary" for the class ``pos_label`` alone, "micro" to pool the classes' counts, "macro" for their
    mean, "weighted" for their mean by support, or "samples" for the mean over multi-label rows. ``labels`` chooses
    the classes and their order. A value that is 0/0 becomes ``zero_division``: 0, 1, np.nan (which averages leave
    out), or 0 with a warning.
    """
    quiet = [rate for rate in _RATES if rate not in warn_for]
    call = {"function": "precision_recall_fscore_support", "beta": _beta(beta), "quiet": quiet}
    answer = _rates(call, y_true, y_pred, labels, pos_label, average, sample_weight, zero_division)
    if average is None:
        return answer.array(0), answer.array(1), answer.array(2), answer.counts(3, sample_weight is None)
    return answer.number(0), answer.number(1), answer.number(2), None


def precision_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = 1,
    average: Average = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> float | Any:
    """tp / (tp + fp): a float, or an array for ``average=None``. See `precision_recall_fscore_support`."""
    call = {"function": "precision_score"}
    return _rate(call, y_true, y_pred, labels, pos_label, average, sample_weight, zero_division)


def recall_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = 1,
    average: Average = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> float | Any:
    """tp / (tp + fn): a float, or an array for ``average=None``. See `precision_recall_fscore_support`."""
    return _rate({"function": "recall_score"}, y_true, y_pred, labels, pos_label, average, sample_weight, zero_division)


def f1_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = 1,
    average: Average = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> float | Any:
    """2tp / (2tp + fp + fn): a float, or an array for ``average=None``. See `precision_recall_fscore_support`."""
    return _rate({"function": "f1_score"}, y_true, y_pred, labels, pos_label, average, sample_weight, zero_division)


def fbeta_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float,
    labels: ArrayLike | None = None,
    pos_label: Label | None = 1,
    average: Average = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> float | Any:
    """The F-score in which recall counts ``beta`` times as much as precision. See `f1_score`."""
    call = {"function": "fbeta_score", "beta": _beta(beta)}
    return _rate(call, y_true, y_pred, labels, pos_label, average, sample_weight, zero_division)


def jaccard_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = 1,
    average: Average = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> float | Any:
    """tp / (tp + fp + fn): a float, or an array for ``average=None``. See `precision_recall_fscore_support`."""
    call = {"function": "jaccard_score"}
    return _rate(call, y_true, y_pred, labels, pos_label, average, sample_weight, zero_division)


@overload
def classification_report(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = ...,
    target_names: Collection[str] | None = ...,
    sample_weight: ArrayLike | None = ...,
    digits: int = ...,
    output_dict: Literal[False] = ...,
    zero_division: ZeroDivision = ...,
) -> str: ...


@overload
def classification_report(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = ...,
    target_names: Collection[str] | None = ...,
    sample_weight: ArrayLike | None = ...,
    digits: int = ...,
    output_dict: Literal[True],
    zero_division: ZeroDivision = ...,
) -> dict[str, Any]: ...


def classification_report(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    target_names: Collection[str] | None = None,
    sample_weight: ArrayLike | None = None,
    digits: int = 2,
    output_dict: bool = False,
    zero_division: ZeroDivision = "warn",
) -> str | dict[str, Any]:
    """Precision, recall, F1 and support of each class, and their averages, as a table of text or as a dictionary.

    ``target_names`` replace the labels by position. Wide characters, such as Chinese, line up.
    """
    call = {
        "function": "classification_report",
        "target_names": None if target_names is None else [str(name) for name in target_names],
        "digits": _count("digits", digits, 0),
        "zero_division": _zero_division(zero_division),
    }
    answer = _Answer(call, y_true, y_pred=y_pred, sample_weight=sample_weight, labels=labels)
    if not _flag("output_dict", output_dict):
        return str(answer.header["text"])
    names, rows = answer.header["names"], np.transpose([answer.array(i) for i in range(4)]).tolist()
    if target_names is not None:  # which need not be strings
        classes = len(names) - 3 - (names[-1] == "samples avg")
        names[:classes] = list(target_names)[:classes]
    headings = ("precision", "recall", "f1-score", "support")
    report: Json = {name: dict(zip(headings, row, strict=True)) for name, row in zip(names, rows, strict=True)}
    if "accuracy" in report:
        report["accuracy"] = report["accuracy"]["precision"]
    return report


def auc(x: ArrayLike, y: ArrayLike) -> float:
    """The area under straight lines through some points. ``x`` must not both rise and fall."""
    return _Answer({"function": "auc"}, x, y_score=_vector(y, "y")).number()


def roc_auc_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    average: Mean | None = "macro",
    sample_weight: ArrayLike | None = None,
    max_fpr: float | None = None,
    multi_class: Literal["raise", "ovr", "ovo"] = "raise",
    labels: ArrayLike | None = None,
) -> float | Any:
    """The chance that a positive row outscores a negative one, ties counting half. It is NaN without both kinds.

    A single score speaks for the greater of two labels. With more classes there is a probability for each, in sorted
    order, and ``multi_class`` sets each against the rest ("ovr") or against each other ("ovo"). ``max_fpr`` gives the
    standardised area up to that false positive rate. ``average=None`` gives an array with a value for each column.
    """
    if max_fpr is not None and (not _is_within(max_fpr, 0, 1) or max_fpr == 0):
        raise _invalid("max_fpr", max_fpr, "above 0 and at most 1, or None")
    call = {
        "function": "roc_auc_score",
        "average": _choice("average", average, _MEANS),
        "max_fpr": float(max_fpr or 0),
        "multi_class": _choice("multi_class", multi_class, ("raise", "ovr", "ovo")),
    }
    answer = _Answer(call, y_true, y_score=y_score, sample_weight=sample_weight, labels=labels)
    return answer.array() if "per_class" in answer.header else answer.number()


def average_precision_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    average: Mean | None = "macro",
    pos_label: Label = 1,
    sample_weight: ArrayLike | None = None,
) -> float | Any:
    """The mean precision at the scores of the positive rows, without interpolation.

    With a column for each class, ``average`` joins their values, or is None for an array of them.
    """
    call = {"function": "average_precision_score", "average": _choice("average", average, _MEANS)}
    answer = _Answer(call, y_true, y_score=y_score, sample_weight=sample_weight, pos_label=pos_label)
    return answer.array() if "per_class" in answer.header else answer.number()


def _curve(function: str, y_true: Any, y_score: Any, pos_label: Any, weights: Any, corners: Any) -> _Answer:
    call = {"function": function, "corners": _flag("drop_intermediate", corners)}
    return _Answer(call, y_true, y_score=y_score, sample_weight=weights, pos_label=pos_label)


def roc_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = True,
) -> tuple[Floats, Floats, Floats]:
    """False positive rates, true positive rates and their thresholds, from infinity down.

    ``pos_label`` may be left out if the labels are 0 and 1, or -1 and 1.
    """
    answer = _curve("roc_curve", y_true, y_score, pos_label, sample_weight, drop_intermediate)
    return answer.array(0), answer.array(1), answer.array(2)


def precision_recall_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = False,
) -> tuple[Floats, Floats, NDArray[Any]]:
    """Precisions, recalls and their thresholds, from the lowest up. A last point, 1 and 0, has no threshold."""
    scores = read_numbers(y_score, "y_score")
    answer = _curve("precision_recall_curve", y_true, scores, pos_label, sample_weight, drop_intermediate)
    return answer.array(0), answer.array(1), answer.array(2).astype(scores.dtype, copy=False)


def det_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = False,
) -> tuple[Floats, Floats, Floats]:
    """False positive rates, false negative rates and their thresholds, from the lowest up."""
    answer = _curve("det_curve", y_true, y_score, pos_label, sample_weight, drop_intermediate)
    return answer.array(0), answer.array(1), answer.array(2)


def confusion_matrix_at_thresholds(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Label | None = None, sample_weight: ArrayLike | None = None
) -> tuple[Floats, Floats, Floats, Floats, NDArray[Any]]:
    """tn, fp, fn, tp and the threshold at each distinct score, from the highest down."""
    scores = read_numbers(y_score, "y_score")
    answer = _curve("confusion_matrix_at_thresholds", y_true, scores, pos_label, sample_weight, False)
    thresholds = answer.array(4).astype(scores.dtype, copy=False)
    return answer.array(0), answer.array(1), answer.array(2), answer.array(3), thresholds


def calibration_curve(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    pos_label: Label | None = None,
    n_bins: int = 5,
    strategy: Literal["uniform", "quantile"] = "uniform",
) -> tuple[Floats, Floats]:
    """The share of positive rows and the mean probability, in each bin that has rows. It is sklearn.calibration's."""
    call = {
        "function": "calibration_curve",
        "n_bins": _count("n_bins", n_bins, 1),
        "quantiles": _choice("strategy", strategy, ("uniform", "quantile")) == "quantile",
    }
    answer = _Answer(call, y_true, y_score=y_prob, pos_label=pos_label)
    return answer.array(0), answer.array(1)


def top_k_accuracy_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    k: int = 2,
    normalize: bool = True,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
) -> float:
    """The share of rows whose truth has one of their ``k`` highest scores. Among equals the later class wins."""
    call = {"function": "top_k_accuracy_score", "k": _count("k", k, 1), "summed": not _flag("normalize", normalize)}
    return _Answer(call, y_true, y_score=y_score, sample_weight=sample_weight, labels=labels).number()


def hinge_loss(
    y_true: ArrayLike,
    pred_decision: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The mean of max(0, 1 - margin). With several classes, the margin is the truth's score less the best other."""
    call = {"function": "hinge_loss"}
    return _Answer(call, y_true, y_score=pred_decision, sample_weight=sample_weight, labels=labels).number()


def _probabilities(y_proba: Any, y_pred: Any) -> Any:
    """scikit-learn 1.9 renamed the argument."""
    if isinstance(y_pred, str) and y_pred == "deprecated":
        return y_proba
    if y_proba is not None:
        raise InputError("y_pred= is the old name of y_proba=. Give only y_proba=")
    warn("y_pred= was renamed to y_proba= in scikit-learn 1.9", FutureWarning)
    return y_pred


def log_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike | None = None,
    *,
    normalize: bool = True,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    y_pred: ArrayLike = "deprecated",
) -> float:
    """The mean of -ln(the probability given to the truth), or with ``normalize=False`` the sum.

    Columns are the classes in sorted order, and a single one is the greater of two.
    """
    call = {"function": "log_loss", "summed": not _flag("normalize", normalize)}
    scores = _probabilities(y_proba, y_pred)
    return _Answer(call, y_true, y_score=scores, sample_weight=sample_weight, labels=labels).number()


def d2_log_loss_score(
    y_true: ArrayLike,
    y_proba: ArrayLike | None = None,
    *,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    y_pred: ArrayLike = "deprecated",
) -> float:
    """The share of `log_loss` saved against always predicting the classes' shares: 1 at best, 0 for no better."""
    call, scores = {"function": "d2_log_loss_score"}, _probabilities(y_proba, y_pred)
    return _Answer(call, y_true, y_score=scores, sample_weight=sample_weight, labels=labels).number()


def brier_score_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    pos_label: Label | None = None,
    labels: ArrayLike | None = None,
    scale_by_half: bool | Literal["auto"] = "auto",
) -> float:
    """The mean over rows of the squared errors of all classes' probabilities. "auto" halves it for two classes."""
    halved = None if scale_by_half == "auto" else _flag("scale_by_half", scale_by_half)
    call = {"function": "brier_score_loss", "scale_by_half": halved}
    answer = _Answer(call, y_true, y_score=y_proba, sample_weight=sample_weight, labels=labels, pos_label=pos_label)
    return answer.number()


def d2_brier_score(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    pos_label: Label | None = None,
    labels: ArrayLike | None = None,
) -> float:
    """The share of `brier_score_loss` saved against always predicting the classes' shares."""
    call = {"function": "d2_brier_score"}
    answer = _Answer(call, y_true, y_score=y_proba, sample_weight=sample_weight, labels=labels, pos_label=pos_label)
    return answer.number()
