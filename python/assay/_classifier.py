"""The baseline as a scikit-learn estimator, which needs no scikit-learn."""

from __future__ import annotations

import inspect
import numbers
import os
from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _jobs, metrics
from ._errors import InputError, NotFittedError, UsageError, like_sklearn
from ._model import StoredModel, write_whole
from ._tables import Table, frame_table, sized
from ._targets import is_missing


class Classifier:
    """The baseline: a linear model over the n-grams of texts, for one label a row or several.

    The parameters are those of `assay.train`. ``encoder`` adds a dense vector for each text: it is a
    sentence-transformers model, or any function from a list of texts to a matrix with a row for each.

    After `fit`, ``classes_`` lists the classes in the order of `predict_proba`'s columns.
    """

    _estimator_type = "classifier"  # for scikit-learn before 1.6
    classes_: NDArray[Any]

    def __init__(
        self,
        *,
        encoder: Any = None,
        balanced: bool = False,
        seed: int = 0,
        tokens: Literal["chars", "words", "keras", "space", "chinese"] | None = None,
        lower: bool | None = None,
        nfkc: bool | None = None,
        strip_html: bool | None = None,
        stopwords: str | os.PathLike[str] | Iterable[str] | None = None,
        dictionary: str | os.PathLike[str] | Iterable[str] | None = None,
    ) -> None:
        self.encoder = encoder
        self.balanced = balanced
        self.seed = seed
        self.tokens = tokens
        self.lower = lower
        self.nfkc = nfkc
        self.strip_html = strip_html
        self.stopwords = stopwords
        self.dictionary = dictionary

    def fit(self, X: Any, y: Any) -> Classifier:
        """Learn from texts. ``y`` has a class for each, or a list of labels for each, or is a matrix of 0 and 1."""
        texts = _texts(X)
        form, classes, names, labels = _read_labels(y)
        options: dict[str, Any] = {name: getattr(self, name) for name in _PARAMETERS if name != "encoder"}
        if self.encoder is not None:
            options["vectors"] = self._vectors(texts)
        if len(labels) != len(texts):
            raise InputError(f"X has {len(texts):,} texts, and y has {len(labels):,} rows")
        rows = {"text": texts, "label": labels}
        result = _jobs.train(rows, text="text", label="label", multilabel=form != "classes", **options)
        model = result._stored_model()
        self._columns = _find_classes(model.classes, names, are_all_there=form != "matrix")
        self._model, self._form, self.classes_ = model, form, classes
        return self

    def predict(self, X: Any) -> Any:
        """The predictions, in the form that ``y`` had. With several labels, each has a threshold that was learnt."""
        chosen = self._predict(X, "chosen", np.bool_)
        if self._form == "classes":
            return self.classes_[chosen.argmax(axis=1)]
        return chosen.astype(int) if self._form == "matrix" else [self.classes_[row].tolist() for row in chosen]

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """A probability for each text and each of ``classes_``. A row sums to 1, unless there are several labels."""
        return self._predict(X, "probabilities", np.float64)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Accuracy. With several labels, a row is right if all of them are."""
        predicted = self.predict(X)
        if self._form == "lists":
            sets: dict[frozenset[Any], int] = {}  # each different set is a class
            numbered = ([sets.setdefault(frozenset(row), len(sets)) for row in rows] for rows in (_cells(y), predicted))
            y, predicted = numbered
        return metrics.accuracy_score(y, predicted, sample_weight=sample_weight)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file that ``assay train`` writes and ``assay predict`` reads. The encoder is not in it."""
        write_whole(path, self._stored_model().content)

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, encoder: Any = None) -> Classifier:
        """Read a model's file. Classes that are all whole numbers come back as such, and others as strings."""
        with open(path, "rb") as file:
            content = file.read()
        try:
            return cls._of(StoredModel(content), encoder)
        except InputError as error:
            error.args = (f"{os.fsdecode(path)}: {error}",)
            raise

    @classmethod
    def _of(cls, model: StoredModel, encoder: Any = None) -> Classifier:
        self = cls(encoder=encoder)
        are_numbers = all(name.lstrip("-").isdecimal() and str(int(name)) == name for name in model.classes)
        classes = np.array([int(name) for name in model.classes] if are_numbers else model.classes)
        self.classes_, self._columns = np.unique(classes, return_inverse=True)
        self._model, self._form = model, "lists" if model.multilabel else "classes"
        return self

    def _stored_model(self) -> StoredModel:
        if not self.__sklearn_is_fitted__():
            raise like_sklearn(NotFittedError)("this Classifier is not fitted yet. Call fit() or Classifier.load()")
        return self._model

    def _predict(self, X: Any, part: str, dtype: type) -> NDArray[Any]:
        model, texts = self._stored_model(), _texts(X)
        values: NDArray[Any] = np.zeros((len(texts), len(self.classes_)), dtype)
        if model.vector_width and self.encoder is None:
            raise UsageError(f"this model needs encoder=, with vectors of width {model.vector_width}")
        if texts:
            vectors = self._vectors(texts) if model.vector_width else None
            arguments = {"model": self, "data": ({"text": texts},), "text": "text", "vectors": vectors}
            parts = _jobs._PREDICT.run(arguments, as_arrays=True)._parts
            values[:, self._columns] = np.frombuffer(parts[part], dtype).reshape(len(texts), len(self._columns))
        return values

    def _vectors(self, texts: list[str]) -> NDArray[Any]:
        if isinstance(self.encoder, str) or not (hasattr(self.encoder, "encode") or callable(self.encoder)):
            raise UsageError(f"encoder= takes a sentence-transformers model or a function, not {self.encoder!r}")
        encode = getattr(self.encoder, "encode", self.encoder)
        vectors = np.asarray(sized(encode(texts), "encoder="))
        if vectors.ndim != 2 or len(vectors) != len(texts):
            raise InputError(f"encoder= gave the shape {vectors.shape} for {len(texts):,} texts, not a row for each")
        return vectors

    # What scikit-learn asks of an estimator.

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _PARAMETERS}

    def set_params(self, **params: Any) -> Classifier:
        if unknown := params.keys() - _PARAMETERS.keys():
            raise UsageError(f"Classifier has no parameter {min(unknown)!r}: it has {', '.join(_PARAMETERS)}")
        vars(self).update(params)
        return self

    def __sklearn_clone__(self) -> Classifier:
        """Clones share the encoder, which fit does not change and may be gigabytes."""
        return type(self)(**self.get_params())

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True, multi_output=True),
            classifier_tags=ClassifierTags(multi_label=True),
            input_tags=InputTags(one_d_array=True, two_d_array=False, string=True),
        )

    def __repr__(self) -> str:
        given = {name: value for name, value in self.get_params().items() if value is not _PARAMETERS[name].default}
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in given.items())})"


_PARAMETERS = inspect.signature(Classifier).parameters


def _cells(values: Any) -> list[Any]:
    for method in "to_pylist", "to_list", "tolist":
        if hasattr(values, method):
            return list(getattr(values, method)())
    return list(values)


def _texts(X: Any) -> list[str]:
    """A column of texts, or a frame or matrix with that one column, as ColumnTransformer gives."""
    if isinstance(X, str):
        raise UsageError("X is one string. Give a list of texts")
    if (table := frame_table("X", X)) is not None:
        if len(table.columns) != 1:
            raise InputError(f"X has {len(table.columns)} columns. Give the one with the texts")
        X = table.columns[0][1]
    values = sized(X, "X")
    texts = _cells(values[:, 0] if getattr(values, "shape", ())[1:] == (1,) else values)
    for i, text in enumerate(texts):
        if not isinstance(text, str):
            raise InputError(f"X must hold texts, and at position {i} it has {type(text).__name__} {text!r:.40}")
    return texts


def _name(label: Any) -> str:
    if is_missing(label):
        raise InputError("y contains NaN or None")
    if isinstance(label, numbers.Real) and not isinstance(label, numbers.Integral):
        if not float(label).is_integer():
            raise InputError(f"y is continuous, with values such as {label}, and classes are needed here")
        return str(int(float(label)))
    return str(label)


def _read_labels(y: Any) -> tuple[str, NDArray[Any], list[str], list[Any]]:
    """The form of y, its classes, their names in a model's file, and each row's names."""
    table: Table | None = frame_table("y", y)
    values = sized(y, "y") if table is None else np.column_stack([column for _, column in table.columns])
    rows = _cells(values[:, 0] if getattr(values, "shape", ())[1:] == (1,) else values)
    if not rows or not isinstance(rows[0], (list, tuple, set, frozenset, np.ndarray)):
        named = {label: _name(label) for label in set(rows)}
        classes = np.unique(list(named))
        return "classes", classes, [_name(label) for label in classes.tolist()], [named[label] for label in rows]
    labels = {label for row in rows for label in row}
    width = len(rows[0])
    if width > 1 and labels <= {0, 1} and all(len(row) == width and not isinstance(row, set) for row in rows):
        headings = [name for name, _ in table.columns] if table is not None else []
        names = headings if len(set(headings)) == width and all(headings) else [str(i) for i in range(width)]
        return "matrix", np.arange(width), names, [[n for n, on in zip(names, row, strict=True) if on] for row in rows]
    if getattr(values, "ndim", 1) == 2:
        raise InputError("y is a matrix, but not of 0 and 1: multioutput targets are not supported")
    classes = np.unique(list(labels))
    return "lists", classes, [_name(label) for label in classes.tolist()], [sorted(map(_name, row)) for row in rows]


def _find_classes(learnt: list[str], names: list[str], are_all_there: bool) -> NDArray[np.intp]:
    """The place among our classes of each of the model's, whose file writes " a", "1.0" and "TRUE" as a, 1 and true."""
    places = {_roughly(name): i for i, name in enumerate(names)} | {name: i for i, name in enumerate(names)}
    found = [places.get(name, places.get(_roughly(name), -1)) for name in learnt]
    if -1 in found or are_all_there and len(set(found)) < len(names):
        lost = [name for i, name in enumerate(names) if i not in found]
        raise InputError(f"a model cannot keep the classes {lost} apart from the others, which are {learnt}")
    return np.array(found, np.intp)


def _roughly(name: str) -> str:
    name = name.strip().removeprefix("__label__").lower()
    try:
        return repr(float(name))
    except ValueError:
        return name
