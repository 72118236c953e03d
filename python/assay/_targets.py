"""Turns the arguments of scikit-learn's functions into the integers and floats that the worker takes."""

from __future__ import annotations

import numbers
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError, UsageError
from ._worker import Arrays, Json

_BOOL, _INT, _FLOAT = range(3)  # scikit.Spelling
_ABSENT = -(2**63)  # stands for a pos_label that no label equals
_CHUNK = 1 << 16  # rows that stay in the processor's cache between two passes
_MANY = 1 << 20  # rows that repay a thread


class Target:
    """Truths, predictions or a list of labels: numbers, places in ``texts``, or sets of columns."""

    __slots__ = ("values", "spelling", "texts", "offsets", "width")

    def __init__(self, values: NDArray[Any], spelling: int = _INT, texts: list[str] | None = None) -> None:
        self.values, self.spelling, self.texts = values, spelling, texts
        self.offsets: NDArray[Any] | None = None
        self.width = 0

    def add_to(self, arrays: Arrays) -> Json:
        if self.offsets is not None:
            offsets = arrays.add(self.offsets, np.int64)
            return {"wide": arrays.add(self.values, np.int64), "offsets": offsets, "width": self.width}
        if self.values.dtype.char in "B?":
            return {"small": arrays.add(self.values, np.uint8)}
        return {"wide": arrays.add(self.values, np.int64)}


def add_targets(call: Json, arrays: Arrays, y_true: Any, y_pred: Any, labels: Any, pos_label: Any) -> None:
    """Put the labels of a call into it. Texts become their places in the sorted list of all of them."""
    if y_pred is None:
        truth, pred = read_target(y_true, "y_true"), None
    elif getattr(y_true, "shape", ()) > (_MANY,):  # NumPy and Arrow let go of the GIL
        with ThreadPoolExecutor(1) as beside:
            future = beside.submit(read_target, y_pred, "y_pred")
            truth, pred = read_target(y_true, "y_true"), future.result()
    else:
        truth, pred = read_target(y_true, "y_true"), read_target(y_pred, "y_pred")
    listed = None if labels is None else read_target(labels, "labels")
    targets = [target for target in (truth, pred, listed) if target is not None]
    places = None
    for target in targets:
        if target.texts is not None:
            places = _join_texts(targets, pos_label)
            call["texts"] = list(places)
            break
    call["truth"] = truth.add_to(arrays)
    if pred is not None:
        call["pred"] = pred.add_to(arrays)
    if listed is not None:
        if listed.width:
            raise InputError("labels must be a 1d array")
        call["labels"] = listed.values.astype(np.int64).tolist()
    call["spellings"] = truth.spelling, (pred or truth).spelling, (listed or truth).spelling
    if pos_label is not None:
        label = places.get(pos_label, _ABSENT) if places is not None else _whole(pos_label)
        text = repr(str(pos_label)) if isinstance(pos_label, str) else str(pos_label)
        call["pos_label"] = {"label": label, "text": text, "is_one": bool(pos_label == 1)}


def _whole(label: Any) -> int:
    is_whole = not isinstance(label, str) and abs(float(label)) < 2**63 and label == int(label)
    return int(label) if is_whole else _ABSENT


def _join_texts(targets: list[Target], pos_label: Any) -> dict[str, int]:
    if any(target.texts is None and len(target.values) for target in targets):
        raise InputError("a mix of label types: some labels are strings, and others are numbers")
    texts = {text for target in targets for text in target.texts or ()}
    places = {text: i for i, text in enumerate(sorted(texts | {pos_label} if isinstance(pos_label, str) else texts))}
    dtype = np.uint8 if len(places) <= 256 else np.int64
    for target in targets:
        if target.texts:
            target.values = np.array([places[text] for text in target.texts], dtype)[target.values]
    return places


def read_target(y: Any, name: str) -> Target:
    if type(y) is not np.ndarray:
        if hasattr(y, "tocsr"):
            return _sparse_sets(y, name)
        if (factors := factorize_column(y)) is not None:
            return _from_factors(*factors, name)
        y = _array(y, name)
    if y.ndim == 2 and y.shape[1] > 1:
        return _dense_sets(y, name)
    if y.ndim == 2 and y.shape[1] == 1:
        y = y[:, 0]
    if y.ndim != 1:
        raise InputError(f"{name} has the shape {y.shape}. It must be a 1d array, or a matrix of indicators")
    kind = y.dtype.kind
    if kind == "u" and y.max(initial=0) >= 2**63:
        raise InputError(f"{name} has labels of 2**63 or more. Give them as strings")
    if kind in "iu":
        return Target(y if len(y) < _CHUNK else _narrow(y))
    if kind == "b":
        return Target(y, _BOOL)
    if kind == "f":
        return Target(_narrow(_integers(y, name)), _FLOAT)
    if kind == "U":
        return _from_factors(*_factorize_fixed(y), name)
    if kind in "OT":
        return _from_factors(*factorize_objects(y.tolist()), name)
    if kind == "S":
        raise UsageError(f"{name} holds bytes. Decode them to strings")
    raise InputError(f"{name} holds {y.dtype}, which is not supported for labels")


def _array(y: Any, name: str) -> NDArray[Any]:
    if isinstance(y, (str, set, frozenset, dict)) or not hasattr(y, "__len__"):
        raise UsageError(f"{name} must be array-like, not {type(y).__name__}")
    if isinstance(y, (list, tuple)) and y and isinstance(y[0], str):  # NumPy would turn a NaN among them into "nan"
        return np.fromiter(y, object, len(y))
    try:
        return np.asarray(y)
    except ValueError as error:
        raise InputError(f"the rows of {name} differ in length. Give several labels a row as 0/1 indicators") from error


def _integers(y: NDArray[Any], name: str) -> NDArray[np.int64]:
    with np.errstate(invalid="ignore"):
        whole = y.astype(np.int64)
    if np.array_equal(whole, y):
        return whole
    if not np.isfinite(y).all():
        raise InputError(f"{name} contains NaN or infinity")
    raise InputError(f"{name} is continuous, with values such as {y[whole != y][0]}, and classes are needed here")


def _narrow(y: NDArray[Any]) -> NDArray[Any]:
    """The labels as bytes if they all fit: reading them once here costs less than copying them whole."""
    if y.dtype == np.uint8:
        return y
    small = np.empty(len(y), np.uint8)
    for start in range(0, len(y), _CHUNK):
        chunk = y[start : start + _CHUNK]
        small[start : start + _CHUNK] = chunk
        if not 0 <= np.bitwise_or.reduce(chunk) <= 255:
            return y
    return small


def factorize_column(y: Any) -> tuple[NDArray[Any], list[Any]] | None:
    """Codes and distinct values of a pandas, polars or Arrow column of texts or categories, by its own library.

    A missing value has the code -1.
    """
    library = type(y).__module__.partition(".")[0]
    if library == "pandas" and y.ndim == 1 and y.dtype.kind in "OU":
        try:
            codes, distinct = sys.modules["pandas"].factorize(y)
        except (TypeError, NotImplementedError):  # the cells are lists
            return None
        return codes, distinct.tolist()
    if library == "polars" and len(y.shape) == 1 and y.dtype.base_type().__name__ in ("String", "Categorical", "Enum"):
        y = y.cast(str)
        distinct = y.drop_nulls().unique().sort()
        codes = y.cast(sys.modules["polars"].Enum(distinct)).to_physical()
        return codes.cast(int).fill_null(-1).to_numpy(), distinct.to_list()
    if library == "pyarrow" and "string" in str(getattr(y, "type", "")) and "list" not in str(y.type):
        y = y.dictionary_encode()
        y = y.combine_chunks() if hasattr(y, "chunks") else y
        return y.indices.cast("int32").fill_null(-1).to_numpy(), y.dictionary.to_pylist()
    return None


def factorize_objects(items: list[Any]) -> tuple[NDArray[Any], list[Any]]:
    try:
        places = {item: i for i, item in enumerate(dict.fromkeys(items))}
    except TypeError as error:
        raise InputError("a label is a list. Give several labels a row as 0/1 indicators") from error
    return np.fromiter(map(places.__getitem__, items), np.int32, len(items)), list(places)


def _factorize_fixed(y: NDArray[np.str_]) -> tuple[NDArray[Any], list[Any]]:
    """Look the rows up among the classes of a sample, since sorting them all takes far longer."""
    distinct = np.unique(y[:: max(1, len(y) // 4096)])
    codes = np.searchsorted(distinct[:-1], y)
    missed = np.flatnonzero(distinct[codes] != y)
    rare, rare_codes = np.unique(y[missed], return_inverse=True)
    codes[missed] = len(distinct) + rare_codes
    return codes, [*distinct.tolist(), *rare.tolist()]


def _from_factors(codes: NDArray[Any], distinct: list[Any], name: str) -> Target:
    if codes.min(initial=0) < 0 or any(map(is_missing, distinct)):
        raise InputError(f"{name} contains NaN or None")
    if all(isinstance(value, str) for value in distinct):
        return Target(codes, texts=[str.__str__(value) for value in distinct] or None)
    if all(isinstance(value, (numbers.Real, np.bool_)) for value in distinct):
        classes = read_target(np.array(distinct, np.result_type(*map(type, distinct))), name)
        return Target(classes.values[codes], classes.spelling)
    kinds = " and ".join(sorted({type(value).__name__ for value in distinct}))
    raise UsageError(f"{name} holds {kinds}. Labels are all strings or all whole numbers")


def is_missing(value: Any) -> bool:
    if isinstance(value, (float, np.floating)):
        return bool(value != value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def _sets(columns: NDArray[Any], offsets: NDArray[Any], width: int) -> Target:
    target = Target(columns)
    target.offsets, target.width = offsets, width
    return target


def _not_indicators(name: str) -> InputError:
    return InputError(f"{name} is a matrix, but not of 0 and 1: multioutput targets are not supported")


def _dense_sets(y: NDArray[Any], name: str) -> Target:
    is_one = y == 1 if y.dtype.kind in "biufO" else None
    if is_one is None or not ((is_one | (y == 0)).all() or (is_one | (y == -1)).all()):
        raise _not_indicators(name)
    ones = np.flatnonzero(is_one)
    rows, width = y.shape
    return _sets(ones % width, np.searchsorted(ones, np.arange(rows + 1) * width), width)


def _sparse_sets(y: Any, name: str) -> Target:
    if y.ndim != 2 or y.shape[1] < 2:
        raise UsageError(f"{name} is sparse, which only a matrix of indicators may be")
    y = y.tocsr(copy=True)
    y.sum_duplicates()
    y.eliminate_zeros()
    if not (y.data == 1).all():
        raise _not_indicators(name)
    return _sets(y.indices, y.indptr, y.shape[1])


def read_numbers(values: Any, name: str) -> NDArray[Any]:
    """Scores or weights, in their own type if it is a number's."""
    array = values if type(values) is np.ndarray else _array(values, name)
    if array.dtype.kind in "biuf":
        return array
    if array.dtype.kind == "O":
        try:
            return array.astype(np.float64)
        except (TypeError, ValueError):
            pass
    raise InputError(f"{name} must hold real numbers, not {array.dtype}")
