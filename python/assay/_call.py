"""Turns the arguments of a job function into a request, and the reply into a result."""

from __future__ import annotations

import itertools
import logging
import math
import numbers
import operator
import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

import numpy as np

from . import _worker
from ._errors import GateError, InputError, UsageError, exception_of, warn
from ._model import StoredModel
from ._progress import ProgressLine, in_notebook
from ._results import KeptPage, Notice, Result
from ._tables import Table, frame_table, index_of, is_default_index, sized
from ._worker import Arrays, Json

if TYPE_CHECKING:
    from ._classifier import Classifier

PathLike: TypeAlias = "str | os.PathLike[str]"
Label: TypeAlias = "str | int | float | bool"
Data: TypeAlias = Any
"""A path; a pandas, polars or Arrow frame; a dictionary of columns; a list of texts or records; or predictions."""
Column: TypeAlias = Any
"""A column's name, a path, or a value for each row. A dictionary gives several, and names them."""
Source: TypeAlias = Any
"""A path, or what its file would hold: a list, a matrix, a frame, or the result of an earlier job."""
Model: TypeAlias = "PathLike | Result | Classifier"

R = TypeVar("R", bound=Result)

_log = logging.getLogger("assay")
_page_numbers = itertools.count(1)


class Job(Generic[R]):
    """A command, the class of its result, and how to convert each of its options."""

    def __init__(self, name: str, result: type[R], kinds: dict[str, str]) -> None:
        self.name, self.result, self.kinds = name, result, kinds

    def run(self, arguments: Json, *, as_arrays: bool = False) -> R:
        """With as_arrays, predictions come as matrices in place of the command's JSON."""
        call = _Call(self, {key: value for key, value in arguments.items() if value is not None})
        header, parts, page = call.send(as_arrays)
        notices = [Notice(n["code"], n["level"], n["message"], n.get("args", {})) for n in header.get("notices", ())]
        for notice in notices:
            if notice.level == "warning":
                warn(notice.message)
            else:
                _log.info("%s", notice.message)
        error = exception_of(header["error"]) if "error" in header else None
        if error and not isinstance(error, GateError):
            raise error
        result = self.result(self.name, parts, notices, page, call.context())
        if isinstance(error, GateError):
            verdicts = [notice.message for notice in notices if notice.level == "verdict"]
            error.args, error.result = ("\n".join([str(error), *verdicts]),), result
            raise error
        return result


def _is_path(value: Any) -> bool:
    return isinstance(value, (str, os.PathLike))


def _are_files(value: Any) -> bool:
    """Whether a list is of paths, as glob gives them, and not of texts or labels."""
    if not isinstance(value, (list, tuple)) or not value:
        return False
    return all(isinstance(item, os.PathLike) or isinstance(item, str) and os.path.isfile(item) for item in value)


def _text(value: Any, key: str) -> str:
    if _is_path(value):
        return os.fsdecode(value)
    if isinstance(value, (bool, np.bool_)):
        return ("yes" if value else "no") if key == "header" else str(value)
    if isinstance(value, numbers.Real):
        return str(value).removesuffix(".0")
    raise UsageError(f"{key}= takes a string or a number, not {type(value).__name__}")


def _number(value: Any, key: str, kind: str) -> float:
    if kind == "bool" and isinstance(value, (bool, np.bool_)):
        return bool(value)
    if kind == "int" and isinstance(value, numbers.Integral) and (key != "seed" or int(value) >= 0):
        return operator.index(value)
    if kind == "float" and isinstance(value, numbers.Real) and math.isfinite(value):
        return float(value)
    wanted = {"bool": "True or False", "int": "a whole number", "float": "a finite number"}[kind]
    raise UsageError(f"{key}= takes {wanted}{' from 0' * (key == 'seed')}, not {value!r}")


class _Call:
    def __init__(self, job: Job[Any], arguments: Json) -> None:
        self._job, self._arguments = job.name, arguments
        self._kinds = {key: kind for key, kind in job.kinds.items() if key in arguments}
        self._has_format = job.kinds.get("format") == "text"
        self._reads_corpus = "label" in job.kinds
        self._options: Json = {}
        self._files: list[str] = []
        self._frames: list[Table] = []  # of the data
        self._sources: list[Any] = []  # what those came from
        self._others: list[Table] = []  # of options
        self._stdin: bytes | None = None
        self._model: StoredModel | None = None
        self._add_all_data(arguments.get("data", ()))
        for key, kind in self._kinds.items():
            if kind != "style":
                self._options[key] = self._convert(arguments[key], key, kind)
        if self._files:
            self._options["files"] = self._files

    def _convert(self, value: Any, key: str, kind: str) -> Any:
        match kind:
            case "bool" | "int" | "float":
                return _number(value, key, kind)
            case "columns":
                return self._columns(value, key)
            case "column":
                return ",".join(self._columns(value, key))
            case "classes" if isinstance(value, str) and not os.path.isfile(value):
                return value.split(",")
            case "texts" if isinstance(value, Mapping):
                return [f"{name}={run}" for name, runs in value.items() for run in self._runs(str(name), runs, key)]
            case "output" if not _is_path(value):
                raise UsageError(f"{key}= takes the path of a file to write, not {value!r}")
            case "classes" | "texts":
                return [_text(item, key) for item in ([value] if _is_path(value) else sized(value, key + "="))]
            case "source" if not _is_path(value):
                return self._source(value, key)
            case "model" if not _is_path(value):
                self._model = StoredModel.of(value)
                return ""
        return _text(value, key)

    def _runs(self, system: str, runs: Any, key: str) -> list[str]:
        """The patterns of a system. Its frames become data."""
        if not isinstance(runs, (list, tuple)):
            return [_text(runs, key)]
        frames = {f"{system}#{i + 1}": run for i, run in enumerate(runs) if not _is_path(run)}
        self._add_data(frames)
        return [*frames, *map(os.fsdecode, filter(_is_path, runs))]

    def _add_all_data(self, data: tuple[Any, ...]) -> None:
        if len(data) == 1 and isinstance(data[0], (list, tuple)) and data[0]:
            are_frames = all(isinstance(item, Result) or hasattr(item, "columns") for item in data[0])
            data = tuple(data[0]) if are_frames or _are_files(data[0]) else data
        named = {"data" if len(data) == 1 else f"data{i + 1}": value for i, value in enumerate(data)}
        if len(data) == 1 and isinstance(data[0], Mapping) and data[0]:
            if all(
                isinstance(item, Result) or hasattr(item, "column_names") or hasattr(item, "columns")
                for item in data[0].values()
            ):
                named = {str(name): value for name, value in data[0].items()}
        self._add_data(named)

    def _add_data(self, named: Mapping[str, Any]) -> None:
        for name, value in named.items():
            if _is_path(value):
                self._files.append(os.fsdecode(value))
            else:
                self._frames.append(self._table(name, value, "text" if self._reads_corpus else ""))
                self._files.append(name)
                self._sources.append(value)
        self._has_data = bool(self._files)

    def _table(self, name: str, value: Any, lone_column: str) -> Table:
        if isinstance(value, Result):
            return value._as_table(name)
        if (table := frame_table(name, value)) is not None:
            return table
        values = sized(value, name)
        if lone_column and isinstance(values, list) and values and isinstance(values[0], (list, tuple)):
            return Table(name, (("", list(column)) for column in zip(*values, strict=True)))  # rows without a header
        is_matrix = getattr(values, "ndim", 1) == 2 and values.shape[1] > 1
        if lone_column and getattr(values, "ndim", 1) == 2 and not is_matrix:
            values = values[:, 0]
        return Table(name, [("" if is_matrix else lone_column, values)], index_of(value))

    def _source(self, value: Any, key: str) -> str:
        """Stand in for the file that an option names."""
        if isinstance(value, Result) and (content := value._as_file()) is not None:
            if self._stdin is not None:
                raise UsageError(f"only one argument can be an earlier result. Save that for {key}= to a file")
            self._stdin = content
            return "-"
        if key == "map" and isinstance(value, Mapping):
            value = {"answer": list(value), "class": list(value.values())}
        elif key == "names" and isinstance(value, Mapping):
            value = [f"{_text(old, key)}\t{_text(new, key)}" for old, new in value.items()]
        elif key in ("names", "stopwords", "dictionary"):
            value = [_text(item, key) for item in sized(value, key + "=")]
        elif key in ("vectors", "probabilities") and frame_table(key, value) is None:
            value = np.asarray(sized(value, key + "="), np.float64)
        self._others.append(self._table(key + "=", value, "text" if key == "val" else ""))
        return key + "="

    def _columns(self, value: Any, key: str) -> list[str]:
        """The names under which the job finds what was given for an option that takes columns."""
        if _is_path(value) or isinstance(value, numbers.Integral):
            return [_text(value, key)]
        if self._are_names(value):
            return [_text(item, key) for item in value]
        if isinstance(value, Mapping):
            return [self._add_column(values, str(name), key) for name, values in value.items()]
        if self._job in ("compare", "curve") and self._are_models(value):
            return [self._add_column(values, f"{key}{i + 1}", key) for i, values in enumerate(value)]
        table = value._as_table(key + "=") if isinstance(value, Result) else frame_table(key + "=", value)
        if table is None:
            return [self._add_column(value, key, key)]
        if key == "label":  # of 0/1 columns, which name the labels
            return [self._add_column(values, name or key, key) for name, values in table.columns]
        self._check_pairing(table.index, key)
        self._others.append(table)
        return [table.name]

    def _are_names(self, value: Any) -> bool:
        if not isinstance(value, (list, tuple)) or not value or not all(map(_is_path, value)):
            return False
        if self._has_data and not self._frames:
            return True
        return self._has_data and all(name in self._frames[0] for name in value) or _are_files(value)

    def _are_models(self, value: Any) -> bool:
        """Whether a list has a column for each model, and not a list for each row."""
        if not isinstance(value, (list, tuple)) or not self._frames or len(value) == len(self._frames[0]):
            return False
        return all(hasattr(item, "__len__") and len(item) == len(self._frames[0]) for item in value)

    def _add_column(self, value: Any, name: str, key: str) -> str:
        values, index = sized(value, key + "="), index_of(value)
        if self._has_data and len(self._frames) < len(self._files):  # beside a path, it is a file of its own
            self._others.append(Table(name + "=", [(name, values)]))
            return name + "="
        if not self._frames:
            self._frames.append(Table("data"))
            self._files.append("data")
        if key != "label" or getattr(values, "ndim", 1) == 1 or values.shape[1] == 1:
            columns = [(name, values)]
        else:
            columns = [(str(i), column) for i, column in enumerate(values.T)]
        self._check_pairing(index, key)
        names = []
        for name, column in columns:
            names.append(name + "=" * any(name in frame for frame in self._frames))
            for frame in self._frames:
                if frame.columns and len(frame) != len(column):
                    raise InputError(f"{key}= has {len(column):,} rows, and the other columns have {len(frame):,}")
                frame.columns.append((names[-1], column))
        return ",".join(names)

    def _check_pairing(self, index: Any, key: str) -> None:
        """Rows go together by position. The first index names them, and another order of it deserves a doubt."""
        if index is None or not self._frames:
            return
        known = self._frames[0].index
        if known is None or not self._has_data and is_default_index(known):
            self._frames[0].index = index
        if known is not None and len(known) == len(index) and not known.equals(index) and known.isin(index).all():
            warn(f"the index of {key}= has the same rows in another order. Rows are paired by position, not by index")

    def _streams(self) -> bool:
        """Whether the job's rows go to stdout on the command line, so that this is where its JSON is."""
        if any(kind == "output" and self._options[key] == "-" for key, kind in self._kinds.items()):
            return True
        if self._job == "train":
            return "folds" in self._options
        return self._job == "predict" and "output" not in self._options

    def send(self, as_arrays: bool) -> tuple[Json, dict[str, bytearray], KeptPage | None]:
        arrays, streams = Arrays(), self._streams() and not as_arrays
        if streams and self._has_format:
            self._options.setdefault("format", "json")
        job: Json = {
            "name": self._job,
            "options": self._options,
            "tables": [table.add_to(arrays, table in self._frames) for table in self._frames + self._others],
            "dir": os.getcwd(),
            "environment": dict(os.environ),
            "stream": streams,
            "style": {key: self._arguments[key] for key, kind in self._kinds.items() if kind == "style"},
        }
        if self._stdin is not None:
            job["stdin"] = arrays.add_bytes(self._stdin)
        if self._model:
            job["model"] = {"key": self._model.key}
        if not in_notebook() and arrays.size <= _worker.KEPT_BYTES // 2:  # where the page is wanted, or the worker goes
            job["page"] = next(_page_numbers)
        line = ProgressLine(self._job, self._arguments.get("progress"))
        try:
            header, parts, worker = _worker.call({"job": job}, arrays, line)
            if self._model and header.get("error", {}).get("code") == "worker_model_needed":
                job["model"]["file"] = arrays.add_bytes(self._model.content)
                header, parts, worker = _worker.call({"job": job}, arrays, line)
        finally:
            line.clear()
        page = KeptPage(worker, job["page"]) if "has_page" in header else None
        return header, dict(zip(header.get("names", ()), parts, strict=True)), page

    def context(self) -> Json:
        """What a result needs to know of its call."""
        context: Json = {"table": self._arguments.get("table")}
        context["rows_as"] = self._options.get("format") if self._streams() else None
        if len(self._files) == len(self._frames) == 1:
            context["index"] = self._frames[0].index
        if self._job == "split" and len(self._sources) == 1:
            context["source"] = self._sources[0]
        if self._options.get("output", "-") != "-":
            context["output"] = os.path.abspath(self._options["output"])
        return context
