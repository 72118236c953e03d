"""What the job functions return."""

from __future__ import annotations

import functools
import html
import io
import json
import os
import weakref
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _worker
from ._errors import UsageError, WorkerError, exception_of
from ._model import StoredModel, write_whole
from ._tables import Table, library
from ._worker import Json

if TYPE_CHECKING:
    import pandas

    from ._classifier import Classifier

_TEXT_COLUMNS = ("id", "label", "class", "suggested", "truth", "pred", "text", "token", "file", "other_file", "model")


class Notice(NamedTuple):
    """Something that a job had to say. Its ``level`` is "note", "verdict" or "warning"; its wording may change."""

    code: str
    level: str
    message: str
    args: dict[str, Any]


class KeptPage:
    """A result that a worker keeps, so that its page is written only if it is wanted."""

    def __init__(self, worker: _worker.Worker, number: int) -> None:
        self._worker, self._number = worker, number
        weakref.finalize(self, worker.forgotten.append, number)

    def write(self) -> bytearray:
        header, parts, _ = _worker.call({"page": self._number}, _worker.Arrays(), to=self._worker)
        if "error" in header:
            raise exception_of(header["error"])
        return parts[0]


class Result:
    """The result of a job. It prints as the command does, and in a notebook shows its page.

    ``result["accuracy"]`` and ``result.accuracy`` are short for ``result.to_dict()["accuracy"]``. ``notices`` lists
    every choice that the job made and every doubt that it had.
    """

    def __init__(
        self, job: str, parts: dict[str, bytearray], notices: list[Notice], page: KeptPage | None, context: Json
    ) -> None:
        self._job, self._parts, self._page, self._context = job, parts, page, context
        self.notices = notices

    def to_json(self) -> str:
        """What the command prints with ``--format json``."""
        if self._context["rows_as"] == "csv":
            raise UsageError('the rows were written as CSV, which str() gives. Leave out format="csv"')
        return self._parts["stdout" if self._context["rows_as"] else "json"].decode()

    def to_dict(self) -> Any:
        """The command's JSON: a dictionary, or a list of them for rows and points."""
        text = self.to_json()
        if self._context["rows_as"] == "jsonl":
            return [json.loads(line) for line in text.split("\n") if line]
        return json.loads(text)

    @functools.cached_property
    def _value(self) -> Any:
        return self.to_dict()

    def __getitem__(self, key: Any) -> Any:
        return self._value[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._value)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if isinstance(self._value, dict) and name in self._value:
            return self._value[name]
        raise AttributeError(f"the result of {self._job} has no {name!r}")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(self._value if isinstance(self._value, dict) else ())]

    def to_pandas(self, table: str | None = None) -> pandas.DataFrame:
        """The main table: classes, models, points or rows. Rows of a frame keep its index.

        ``table`` names another: one of the command's ``--table``, or a key of `to_dict` such as "mistakes".
        """
        import pandas

        table = table or self._context["table"]
        tables = {name[4:]: part for name, part in self._parts.items() if name.startswith("csv:")}
        value = self._value
        if table is None and isinstance(value, dict) and "" in tables and "macro" in value:
            return pandas.json_normalize(value["classes"]).set_index("label")
        if table in tables or table is None and tables:
            frame = _read_csv(tables[next(iter(tables)) if table is None else table])
        elif table is None:
            frame = pandas.json_normalize(value)
        elif table == "confusion" and isinstance(value, dict) and table in value:
            labels = pandas.Index([row["label"] for row in value["classes"]])
            return pandas.DataFrame(value[table], labels.rename("truth"), labels.rename("pred"))
        elif isinstance(value, dict) and _is_table(value.get(table)):
            frame = pandas.json_normalize(value[table])
        else:
            keys = [key for key, item in value.items() if _is_table(item)] if isinstance(value, dict) else []
            raise UsageError(f"there is no table {table!r}: choose one of {', '.join(filter(None, [*tables, *keys]))}")
        return self._with_index(frame)

    def _with_index(self, frame: pandas.DataFrame) -> pandas.DataFrame:
        """Where the ids of rows are a frame's index as text, put back the index itself."""
        index = self._context.get("index")
        if index is None or "id" not in frame:
            return frame
        ids, names = frame["id"].astype(str).tolist(), list(map(str, index))
        if ids != names:
            places = {name: i for i, name in enumerate(names)}
            if len(places) < len(names) or not places.keys() >= set(ids):
                return frame
            index = index[[places[name] for name in ids]]
        return frame.drop(columns="id").set_axis(index)

    def to_html(self, path: str | os.PathLike[str] | None = None) -> str:
        """The page, complete in one file, which is also written to ``path`` if one is given."""
        if self._page is not None:
            self._parts["html"], self._page = self._page.write(), None
        if "html" not in self._parts:
            raise UsageError(f"this result of {self._job} has no page")
        if path is not None:
            write_whole(path, self._parts["html"])
        return self._parts["html"].decode()

    def _repr_html_(self) -> str | None:
        """A frame keeps the page's styles and scripts apart from the notebook's. The page sets the frame's height."""
        try:
            page = html.escape(self.to_html())
        except (UsageError, WorkerError):
            return None
        return f'<iframe srcdoc="{page}" style="width:100%;height:600px;border:0" title="assay"></iframe>'

    def __str__(self) -> str:
        text = self._parts.get("text") or self._parts.get("stdout")
        return text.decode(errors="replace").rstrip("\n") if text else self.to_json().rstrip("\n")

    def __repr__(self) -> str:
        if self._parts.get("text") or self._context["rows_as"] == "csv":
            return str(self)
        value = self._value
        return f"<result of {self._job}: {f'{len(value):,} rows' if isinstance(value, list) else value}>"

    def __getstate__(self) -> Json:
        self._repr_html_()  # which fetches the page, since no other process can
        return {**self.__dict__, "_page": None}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model, vocabulary, rule or arrays that the job made, as ``output=`` would have."""
        content = self._parts.get("model") or self._parts.get("npz") or self._as_file()
        if content is None:
            raise UsageError(f"this result of {self._job} has nothing to save. See to_json() and to_html()")
        write_whole(path, content)

    @property
    def model(self) -> Classifier:
        """The baseline that ``train`` or ``run`` made."""
        from ._classifier import Classifier

        if "model" not in self._parts:
            raise AttributeError("model")
        return Classifier._of(self._stored_model())

    def _stored_model(self) -> StoredModel:
        if "model" not in self._parts:
            raise UsageError(f"this result of {self._job} has no model")
        if "stored" not in self._context:
            self._context["stored"] = StoredModel(self._parts["model"], self._parts["facts"])
        model: StoredModel = self._context["stored"]
        return model

    def _as_file(self) -> bytes | None:
        """What a later job can read in place of the file that this one would have written."""
        content = self._parts.get("vocabulary") or self._parts.get("rule")
        return None if content is None else bytes(content)

    def _as_table(self, name: str) -> Table:
        rows = self._value
        if not isinstance(rows, list):
            raise UsageError(f"the result of {self._job} has no rows for another job to read")
        keys = dict.fromkeys(key for row in rows for key in row)
        return Table(name, ((key, [row.get(key) for row in rows]) for key in keys), self._context.get("index"))


def _is_table(value: Any) -> bool:
    return isinstance(value, dict) or isinstance(value, list) and all(isinstance(row, dict) for row in value)


def _read_csv(content: bytearray) -> pandas.DataFrame:
    import pandas

    texts = dict.fromkeys(_TEXT_COLUMNS, str)
    frame = pandas.read_csv(
        io.BytesIO(content), dtype=texts, keep_default_na=False, na_values=[""], float_precision="round_trip"
    )
    return frame.replace(r"^'(?=[=+\-@\t\r])", "", regex=True)  # which keeps spreadsheets from running a cell


class Encoded(Result):
    """The result of ``encode``. Its arrays are attributes: ``x``, ``y``, ``lengths``, ``classes`` and any others."""

    @functools.cached_property
    def arrays(self) -> dict[str, NDArray[Any]]:
        """The arrays by name, as the ``.npz`` file has them."""
        path = self._context.get("output", "")
        if "npz" not in self._parts and not path.lower().endswith(".npz"):
            return {}
        with np.load(io.BytesIO(self._parts["npz"]) if "npz" in self._parts else path) as file:
            return dict(file)

    def __getattr__(self, name: str) -> Any:
        return self.arrays[name] if not name.startswith("_") and name in self.arrays else super().__getattr__(name)

    def __getitem__(self, key: str) -> Any:
        return self.arrays[key] if key in self.arrays else super().__getitem__(key)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.arrays]

    def batches(
        self, size: int, *, shuffle: bool = True, seed: int | None = None, arrays: Sequence[str] = ("x", "y")
    ) -> Iterator[tuple[NDArray[Any], ...]]:
        """One epoch: every row once, as tuples of the named ``arrays``. The last batch may be short.

        Each call has a new order, and a program's orders are the same in every run. ``seed`` picks one itself.
        """
        if size < 1:
            raise UsageError("size= must be at least 1")
        if unknown := [name for name in arrays if name not in self.arrays]:
            raise UsageError(f"there is no array {unknown[0]!r}: arrays= can name {', '.join(self.arrays)}")
        chosen = [self.arrays[name] for name in arrays]
        order = np.arange(len(chosen[0]))
        if shuffle:
            epochs = self._context.setdefault("epochs", np.random.default_rng(0))
            (epochs if seed is None else np.random.default_rng(seed)).shuffle(order)
        return (tuple(array[order[at : at + size]] for array in chosen) for at in range(0, len(order), size))

    def _as_table(self, name: str) -> Table:
        return Table(name, [("", self.arrays["x"])])


class Parts(Result):
    """The result of ``split``. If it had one frame and no ``output=``, ``train``, ``val`` and ``test`` are its rows."""

    def positions(self, part: str) -> NDArray[np.intp]:
        """The positions in the input, from 0, of the rows of "train", "val" or "test"."""
        if "assigned" not in self._parts:
            raise UsageError("the parts were written to output=, and are not kept")
        return np.flatnonzero(np.frombuffer(self._parts["assigned"], np.uint8) == ("train", "val", "test").index(part))

    def __getattr__(self, name: str) -> Any:
        if name not in ("train", "val", "test") or "source" not in self._context:
            return super().__getattr__(name)
        return _take(self._context["source"], self.positions(name))


def _take(rows: Any, positions: NDArray[np.intp]) -> Any:
    match library(rows):
        case "pandas" | "pyarrow":
            return rows.take(positions)
        case "polars":
            return (rows.collect() if hasattr(rows, "collect") else rows)[positions]
        case "datasets":
            return rows.select(positions)
        case "numpy":
            return rows[positions]
    if isinstance(rows, dict):
        return {name: _take(column, positions) for name, column in rows.items()}
    return [rows[i] for i in positions]
