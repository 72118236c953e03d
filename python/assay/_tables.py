"""Turns lists, arrays and frames into the tables that the worker takes, without importing their libraries."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError, UsageError
from ._targets import factorize_column, factorize_objects, is_missing
from ._worker import Arrays, Json

_SAMPLE = 1000  # rows that tell labels from texts
_MOST_NUMBERED = 2_000_000


class Table:
    """Named columns in any library's types, and the pandas index that names their rows, if there is one."""

    def __init__(self, name: str, columns: Iterable[tuple[str, Any]] = (), index: Any = None) -> None:
        self.name, self.columns, self.index = name, list(columns), index

    def __len__(self) -> int:
        return len(self.columns[0][1]) if self.columns else 0

    def __contains__(self, column: str) -> bool:
        return any(name == column for name, _ in self.columns)

    def add_to(self, arrays: Arrays, with_index: bool) -> Json:
        columns = [{"name": name, **_column(values, name or self.name, arrays)} for name, values in self.columns]
        table: Json = {"name": self.name, "columns": columns}
        if not with_index:
            return table
        if self.index is not None and not is_default_index(self.index):
            is_numbers = isinstance(self.index.dtype, np.dtype) and self.index.dtype.kind == "i"
            names = self.index.to_numpy()
            table["index"] = (
                {"ints": arrays.add(names, np.int64)} if is_numbers else _texts(map(str, self.index), arrays)
            )
        elif len(self) <= _MOST_NUMBERED or any("text" in c and "codes" not in c for c in columns):
            table["numbered"] = len(self)  # Many rows without texts are never listed, and naming them is costly.
        return table


def library(value: Any) -> str:
    """The package of a value's class, or of the one that it derives from."""
    packages = [kind.__module__.partition(".")[0] for kind in type(value).__mro__]
    return next((name for name in packages if name in ("pandas", "polars", "pyarrow", "datasets")), packages[0])


def index_of(value: Any) -> Any:
    return getattr(value, "index", None) if library(value) == "pandas" else None


def is_default_index(index: Any) -> bool:
    return bool(index.equals(sys.modules["pandas"].RangeIndex(len(index))))


def frame_table(name: str, value: Any) -> Table | None:
    """The table of a frame, or of a dictionary of columns or a list of records. None for anything else."""
    match library(value):
        case "pandas" if value.ndim == 2:
            has_names = not is_default_index(value.columns)
            columns = [(str(key) if has_names else "", column) for key, column in value.items()]
            if not has_names and all(column.dtype.kind in "fiu" for _, column in columns):
                columns = [("", value.to_numpy())]
            return Table(name, columns, value.index)
        case "polars" if hasattr(value, "lazy"):
            return Table(name, ((column.name, column) for column in value.lazy().collect().get_columns()))
        case "pyarrow" if hasattr(value, "column_names"):
            return Table(name, zip(value.column_names, value.columns, strict=True))
        case "datasets" if hasattr(value, "features"):
            return frame_table(name, value.with_format("arrow")[:])
    if isinstance(value, Mapping):
        indexes = [index for index in map(index_of, value.values()) if index is not None]
        return Table(
            name, ((str(key), sized(values, str(key))) for key, values in value.items()), next(iter(indexes), None)
        )
    if isinstance(value, np.ndarray) and value.dtype.names:
        return Table(name, ((key, value[key]) for key in value.dtype.names))
    if isinstance(value, (list, tuple)) and value and all(isinstance(row, Mapping) for row in value):
        keys = dict.fromkeys(key for row in value for key in row)
        return Table(name, ((str(key), [row.get(key) for row in value]) for key in keys))
    return None


def sized(values: Any, name: str) -> Any:
    """The values in a form that has a length."""
    if hasattr(values, "toarray"):  # SciPy's sparse matrices
        return values.toarray()
    if hasattr(values, "detach"):  # PyTorch's tensors, wherever they are
        values = values.detach().cpu()
        return (values.double() if values.is_floating_point() else values).numpy()
    if isinstance(values, (str, bytes)) or not isinstance(values, Iterable) or getattr(values, "ndim", 1) == 0:
        raise UsageError(f"{name} takes a path, a column's name or a value for each row, not {type(values).__name__}")
    if library(values) in ("pandas", "polars", "pyarrow") or isinstance(values, list):
        return values
    return np.asarray(values) if hasattr(values, "__array__") else list(values)


def _column(values: Any, name: str, arrays: Arrays) -> Json:
    if library(values) in ("pandas", "polars", "pyarrow"):
        if _repeats(getattr(values, "iloc", values)[:_SAMPLE]) and (factors := factorize_column(values)):
            return _coded(*factors, arrays)
        values = _plain_values(values)
    if isinstance(values, np.ndarray):
        if values.ndim > 2:
            raise InputError(f"{name} has the shape {values.shape}. It must be a 1d or 2d array")
        width = {"width": values.shape[1]} if values.ndim == 2 else {}
        if values.dtype.kind == "f":
            return {"floats": arrays.add(values, np.float64), **width}
        if values.dtype.kind == "i" or values.dtype.kind == "u" and values.max(initial=0) < 2**63:
            return {"ints": arrays.add(values, np.int64), **width}
        if values.dtype.kind == "b":
            return {"bools": arrays.add(values, np.bool_), **width}
        cells = values.astype(str) if values.dtype.kind in "Mm" else values
        return _objects(cells.ravel().tolist(), name, arrays) | width
    return _objects(values, name, arrays)


def _plain_values(values: Any) -> NDArray[Any] | list[Any]:
    """An array if the column holds numbers and none is missing, and else a list."""
    if library(values) == "pandas":
        if isinstance(values.dtype, np.dtype) and values.dtype.kind in "biuf":
            return np.asarray(values)
        return list(values.tolist())
    kind = str(values.type if library(values) == "pyarrow" else values.dtype).lower()
    nulls = values.null_count if library(values) == "pyarrow" else values.null_count()
    if kind.startswith(("float", "double")) or kind.startswith(("int", "uint", "bool")) and not nulls:
        return np.asarray(values)
    return list(values.to_pylist() if library(values) == "pyarrow" else values.to_list())


def _repeats(sample: Any) -> bool:
    """Whether some first rows are labels, which are best sent as codes."""
    cells = sample if isinstance(sample, list) else _plain_values(sample)
    return isinstance(cells, list) and 2 * len({cell for cell in cells if isinstance(cell, str)}) <= len(cells)


def _objects(cells: list[Any], name: str, arrays: Arrays) -> Json:
    kinds = set(map(type, cells))
    if kinds == {str}:
        return _coded(*factorize_objects(cells), arrays) if _repeats(cells[:_SAMPLE]) else _texts(cells, arrays)
    are_numbers = kinds and all(issubclass(kind, (int, float, np.number, np.bool_)) for kind in kinds)
    if are_numbers and (array := np.array(cells)).dtype.kind in "bif":
        return _column(array, name, arrays)
    if kinds and kinds <= {list, tuple, np.ndarray} and len(set(map(len, cells))) == 1:
        if (matrix := _float_matrix(cells)) is not None:
            return _column(matrix, name, arrays)
    return _texts(map(_cell, cells), arrays)


def _float_matrix(rows: list[Any]) -> NDArray[Any] | None:
    """Rows of whole numbers stay lists: they may be sets of labels that happen to be equally long."""
    try:
        matrix = np.array(rows)
    except ValueError:
        return None
    return matrix if matrix.ndim == 2 and matrix.shape[1] and matrix.dtype.kind == "f" else None


def _cell(value: Any) -> str:
    """A value as a file would hold it."""
    if isinstance(value, str):
        return value
    if is_missing(value):
        return ""
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, (list, tuple, set, frozenset, dict, np.ndarray)):
        return json.dumps(value, ensure_ascii=False, default=_jsonable)
    return str(value)


def _jsonable(value: Any) -> Any:
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=str)
    return value.tolist() if isinstance(value, (np.ndarray, np.generic)) else str(value)


def _texts(texts: Iterable[str], arrays: Arrays) -> Json:
    encoded = [text.encode(errors="replace") for text in texts]
    offsets = np.zeros(len(encoded) + 1, np.int64)
    np.cumsum(np.fromiter(map(len, encoded), np.int64, len(encoded)), out=offsets[1:])
    return {"text": arrays.add_bytes(b"".join(encoded)), "offsets": arrays.add(offsets, np.int64)}


def _coded(codes: NDArray[Any], distinct: list[Any], arrays: Arrays) -> Json:
    return {"codes": arrays.add(codes, np.int32), **_texts(map(_cell, distinct), arrays)}
