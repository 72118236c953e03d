"""Score predictions, build a vocabulary and encode a corpus on Spark, classic or Connect.

Each task writes its partition as Arrow and runs the assay program on it, and gives a result only once the program has
read all of it. Spark keeps one attempt of each task, so a failure neither loses nor doubles rows. Keyword flags are
those of the command: ``min_count=2`` is ``--min-count 2``, and a ``Path`` is sent to the executors.

This file also works alone, as spark/assay_spark.py, so it needs nothing else of the package. Executors need only
pyarrow: the program is sent to them, and so is the code of the tasks.
"""

import functools
import hashlib
import itertools
import json
import logging
import os
import pickle
import re
import shutil
import subprocess
import sys
import tempfile
import uuid
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import pyarrow as pa
from pyspark import TaskContext, cloudpickle
from pyspark.ml.functions import vector_to_array
from pyspark.ml.linalg import VectorUDT
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.types import ArrayType, BooleanType, DataType, NumericType, StringType

if TYPE_CHECKING or __name__ == "assay.spark":
    from assay._binary import find_binary
    from assay._errors import AssayError
else:

    class AssayError(Exception):
        """The program failed, and this is its message."""

    def find_binary() -> str:
        return shutil.which("assay") or "assay"


__all__ = ["Assay", "AssayError", "Shard"]

Flag = str | float | Path | Sequence[str | float]
Json = dict[str, Any]
Batches = Iterable["pa.RecordBatch"]
T = TypeVar("T")

cloudpickle.register_pickle_by_value(sys.modules[__name__])  # type: ignore[no-untyped-call]

_log = logging.getLogger(__name__)
_SAMPLE_ROWS = 200  # from which assay chooses a tokenizer
_REPORT_FLAGS = {"ci", "level", "seed", "require", "lang"}
_REFUSED_FLAGS = {"format", "form", "html", "output", "save_state", "skip_bad_rows", "multilabel", "mistakes"}
_RESULTS = "place long, result binary"


@dataclass(frozen=True)
class Shard:
    """An encoded partition. The summary is that of ``assay encode --format json``."""

    path: Path | None  # None if the partition had no rows to encode
    summary: Json


class Assay:
    """The program, on the executors of a session. It must be built for their platform."""

    def __init__(self, spark: SparkSession, binary: str | Path = "assay", *, fan_in: int = 16) -> None:
        """fan_in is the most states that one task merges."""
        if fan_in < 2:
            raise ValueError("fan_in must be at least 2")
        self._spark = spark
        self._fan_in = fan_in
        self._binary = _ship(spark, Path(find_binary() if binary == "assay" else shutil.which(binary) or binary))

    def evaluate(
        self,
        frame: DataFrame,
        *,
        truth: str | Column,
        pred: str | Column | None = None,
        score: str | Column | None = None,
        confidence: str | Column | None = None,
        weight: str | Column | None = None,
        by: str | None = None,
        group: str | Column | None = None,
        text: str | Column | None = None,
        id: str | Column | None = None,
        **flags: Flag,
    ) -> Json:
        """Return the report of ``assay eval --format json`` on all the rows, with its warnings.

        truth and pred hold a label, an array of labels, or 0/1 indicators. score holds a number, or a vector or array
        with one for each class: in the order of ``labels``, or that which the predictions or a StringIndexer show.
        """
        given = {"truth": truth, "pred": pred, "score": score, "confidence": confidence, "weight": weight}
        given |= {"by": by, "group": group, "text": text, "id": id}
        columns = {key: _plain(frame, column) for key, column in given.items() if column is not None}
        are_answers = bool(flags.keys() & {"answers", "map"})
        labels = {key: columns[key] for key in columns if key == "truth" or key == "pred" and not are_answers}
        fixed: dict[str, Flag] = {key: key for key in columns}
        fixed["multilabel"], are_indicators = _label_form(frame, labels.values())
        order = None
        has_places = score is not None and isinstance(_type(frame, columns["score"]), ArrayType)
        if has_places and "labels" not in flags and not isinstance(_type(frame, labels["truth"]), ArrayType):
            classes, order = _score_classes(frame, labels, columns["score"])
            fixed |= {"classes": classes} if classes and "classes" not in flags else {}
        if not are_indicators:
            columns |= {key: _verbatim(frame, column) for key, column in labels.items()}
        job = replace(self._job("eval", flags, fixed), score_order=None if "names" in flags else order)
        merge = _Job(self._binary, "merge", tuple(f for f in job.flags if f[0] in _REPORT_FLAGS))
        report: Json = json.loads(self._merge(job, _rows(frame, columns), merge, "--format=json"))
        return report | ({"by": by} if "by" in report else {})

    def vocab(
        self,
        frame: DataFrame,
        path: str | Path,
        *,
        text: str | Column,
        label: str | Column | None = None,
        **flags: Flag,
    ) -> None:
        """Write to a path on the driver what ``assay vocab`` gives for the rows in the frame's order."""
        path = Path(path)
        rows, fixed = _corpus(frame, text, label)
        job = self._job("vocab", flags, fixed)
        if not flags.keys() & {"tokens", "preset"}:  # else each partition would choose by its own first rows
            first, sampler = [row.asDict() for row in _spark(lambda: rows.take(_SAMPLE_ROWS))], job
            chosen = self._once(lambda: sampler.on_rows("first-rows", _batches(first), "--form=json").output)
            job = self._job("vocab", flags | {"tokens": json.loads(chosen)["tokenizer"]["tokens"]}, fixed)
        form = "--form=json" if path.suffix.lower() == ".json" else "--form=lines"
        with tempfile.TemporaryDirectory(prefix=".assay-", dir=path.parent) as folder:
            whole = Path(folder, path.name)
            whole.write_bytes(self._merge(job, rows, _Job(self._binary, "merge", ()), form))
            whole.replace(path)

    def encode(
        self,
        frame: DataFrame,
        folder: str | Path,
        *,
        vocab: str | Path | None = None,
        text: str | Column,
        label: str | Column | None = None,
        **flags: Flag,
    ) -> list[Shard]:
        """Make a new folder with part-00000.npz and so on, and return a Shard for each partition.

        Give ``vocab``, or ``tokenizer`` as a Path. The folder appears whole or not at all, and its parent must be
        mounted on the driver and every executor. All shards have the length and the classes that one process would
        give. Where the vocabulary and the flags leave these open, the frame may be read twice.
        """
        folder = Path(folder).absolute()
        if folder.exists():
            raise FileExistsError(f"{folder} exists, and its files could be taken for shards")
        rows, fixed = _corpus(frame, text, label)
        if vocab is not None:
            flags["vocab"] = Path(vocab)
        with tempfile.TemporaryDirectory(prefix=".assay-", dir=folder.parent, ignore_cleanup_errors=True) as staging:
            shutil.copymode(folder.parent, staging)  # executors may run as another user
            shards = _encode(self._job("encode", flags, fixed), rows, staging)
            if len(shapes := _shapes(shards)) > 1:
                flags["length"] = max(length for length, _ in shapes)
                if label is not None:
                    flags["labels"] = self._order_classes({c for _, classes in shapes for c in classes}, flags, staging)
                shards = _encode(self._job("encode", flags, fixed), rows, staging)
            if not (shapes := _shapes(shards)):
                raise AssayError("there are no rows to encode")
            if len(shapes) > 1:
                raise AssayError("the frame gave other rows when it was read again. Checkpoint it first")
            return _publish(shards, Path(staging, "whole"), folder)

    def _job(self, command: str, flags: Mapping[str, Flag], fixed: Mapping[str, Flag]) -> "_Job":
        if refused := sorted(flags.keys() & _REFUSED_FLAGS):
            raise ValueError(f"{', '.join(refused)} cannot be given on Spark")
        pairs: list[tuple[str, str | _Shipped]] = []
        for name, value in {**flags, **fixed}.items():
            if isinstance(value, Path):
                pairs.append((name, _ship(self._spark, value)))
            elif isinstance(value, str) or not isinstance(value, Sequence):
                pairs.append((name, str(value)))
            elif name in ("labels", "classes"):  # which are read as CSV
                pairs.extend((name, '"' + str(item).replace('"', '""') + '"') for item in value)
            else:
                pairs.extend((name, str(item)) for item in value)
        return _Job(self._binary, command, tuple(pairs))

    def _once(self, task: Callable[[], T]) -> T:
        """Run a task on an executor, since the program need not suit the driver."""
        [result] = _collect(_each_partition(self._spark.range(1, numPartitions=1), lambda *_: pickle.dumps(task())))
        value: T = pickle.loads(result)
        return value

    def _merge(self, job: "_Job", rows: DataFrame, last: "_Job", *last_flags: str) -> bytes:
        """Merge the partitions' states in a tree that keeps their order, on which ties depend."""
        merge = _Job(self._binary, "merge", ())
        first = _each_partition(rows, lambda name, batches: job.on_rows(name, batches, "--save-state=-").output)
        states = first.persist()  # since only running them tells how many partitions there are
        try:
            count = _spark(states.count)
            if count == 0:
                raise AssayError("the frame has no rows")
            while count > self._fan_in:
                states = _each_group(states, self._fan_in, lambda some: merge.on_states(some, "--save-state=-").output)
                count = -(-count // self._fan_in)
            concluded = _each_group(
                states, sys.maxsize, lambda some: pickle.dumps(vars(last.on_states(some, *last_flags)))
            )
            run = _Run(**pickle.loads(_collect(concluded)[0]))
        finally:
            first.unpersist()
        for note in run.notes:
            _log.warning("%s", note)
        return run.output

    def _order_classes(self, classes: set[str], flags: Mapping[str, Flag], staging: str) -> list[str]:
        """Let the program number the classes, by encoding a row of each."""
        job = self._job("encode", flags, {"text": "text", "label": "label", "multilabel": False})
        rows = [{"text": "a", "label": c} for c in classes]
        return list(
            self._once(lambda: _encode_partition(job, "classes", _batches(rows), staging))["summary"]["classes"]
        )


# What runs on the executors.


class _Failure(Exception):
    """Its message is one line of JSON, which the driver can find in Spark's stack traces."""


@dataclass(frozen=True)
class _Shipped:
    """A file on every executor."""

    name: str

    def __str__(self) -> str:
        from pyspark import SparkFiles  # which a client of Spark Connect may lack

        return os.path.abspath(SparkFiles.get(self.name))


@dataclass(frozen=True)
class _Run:
    output: bytes
    notes: list[str]


@dataclass(frozen=True)
class _Job:
    """A command, as tasks run it. Its input is a file, so the program never takes a cut stream for a whole one."""

    binary: _Shipped
    command: str
    flags: tuple[tuple[str, str | _Shipped], ...]
    score_order: Sequence[str] | None = None

    def on_rows(self, name: str, batches: Batches, *more: str) -> _Run:
        batches = (batch for batch in batches if batch.num_rows)
        with tempfile.TemporaryDirectory(prefix="assay-") as folder:
            Path(folder, name).touch()
            if (first := next(batches, None)) is not None:
                with pa.ipc.new_file(os.path.join(folder, name), first.schema.with_metadata(self._metadata())) as file:
                    for batch in itertools.chain([first], batches):
                        file.write_batch(batch)
            return self._run(folder, name, *more)

    def _metadata(self) -> dict[str, str]:
        """Name the places of the scores, as Spark does in its Parquet files."""
        fields = [{"name": "score", "metadata": {"ml_attr": {"vals": self.score_order}}}]
        return {"org.apache.spark.sql.parquet.row.metadata": json.dumps({"fields": fields})} if self.score_order else {}

    def on_states(self, states: Iterable[tuple[int, bytes]], *more: str) -> _Run:
        with tempfile.TemporaryDirectory(prefix="assay-") as folder:
            for i, state in states:
                Path(folder, f"state-{i:010}").write_bytes(state)
            return self._run(folder, *sorted(os.listdir(folder)), *more)

    def _run(self, folder: str, *arguments: str) -> _Run:
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in self.flags]
        task = TaskContext.get()
        done = subprocess.run(
            [str(self.binary), self.command, *flags, *arguments],
            cwd=folder,
            env={"GOMAXPROCS": str(task.cpus() if task else 1), **os.environ},
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
        notes = done.stderr.decode(errors="replace").splitlines()
        if done.returncode != 0:
            raise _Failure(json.dumps("\n".join([*notes, f"assay {self.command} exited with {done.returncode}"])))
        return _Run(done.stdout, notes)


def _batches(rows: list[Json]) -> Batches:
    return [pa.RecordBatch.from_pylist(rows)]


def _result(place: int, result: bytes) -> "pa.RecordBatch":
    return pa.RecordBatch.from_pydict({"place": [place], "result": [result]})


def _each_partition(rows: DataFrame, task: Callable[[str, Batches], bytes]) -> DataFrame:
    def run(batches: Batches) -> Iterator["pa.RecordBatch"]:
        context = TaskContext.get()
        assert context is not None
        yield _result(context.partitionId(), task(f"partition-{context.partitionId()}", batches))

    return rows.mapInArrow(run, _RESULTS)


def _each_group(results: DataFrame, size: int, task: Callable[[Iterable[tuple[int, bytes]]], bytes]) -> DataFrame:
    """Make one result of each run of so many. They come one at a time, and may be too large for one batch."""

    def run(batches: Batches) -> Iterator["pa.RecordBatch"]:
        rows = (row for batch in batches for row in zip(*batch.to_pydict().values(), strict=True))
        for group, members in itertools.groupby(rows, lambda row: row[0] // size):
            yield _result(group, task(members))

    together = results.repartition(F.expr(f"place div {size}")).sortWithinPartitions("place")
    return together.mapInArrow(run, _RESULTS)


def _encode_partition(job: _Job, name: str, batches: Batches, staging: str) -> Json:
    """Write a file that no other attempt can touch."""
    count = 0

    def counted() -> Batches:
        nonlocal count
        for batch in batches:
            count += batch.num_rows
            yield batch

    path = os.path.join(staging, f"{uuid.uuid4()}.npz")
    try:
        summary = job.on_rows(name, counted(), f"--output={path}", "--format=json", "--lang=en").output
        return {"path": path, "summary": json.loads(summary)}
    except _Failure as error:
        if count > 0 and f"{name}: no row has any text" not in str(error):
            raise
        return {"path": None, "summary": {"rows": 0, "dropped": {"rows": count}}}


# What runs on the driver.


def _spark(action: Callable[[], T]) -> T:
    """Run an action, and lift the program's message out of Spark's stack traces."""
    try:
        return action()
    except Exception as error:
        if found := re.search(r'_Failure: (".*")$', str(error), re.MULTILINE):
            raise AssayError(json.loads(found[1])) from None
        raise


def _collect(results: DataFrame) -> list[bytes]:
    return [bytes(row.result) for row in sorted(_spark(results.collect), key=lambda row: row.place)]


@functools.cache
def _outbox() -> "tempfile.TemporaryDirectory[str]":
    """The driver serves shipped files from here for as long as it runs."""
    return tempfile.TemporaryDirectory(prefix="assay-")


_sent: "weakref.WeakKeyDictionary[SparkSession, set[str]]" = weakref.WeakKeyDictionary()


def _ship(spark: SparkSession, path: Path) -> _Shipped:
    """Send a file under a name made from its content, since Spark never replaces a file that it has sent."""
    content = path.read_bytes()
    name = "assay-" + hashlib.sha256(content).hexdigest()[:16] + path.suffix
    if name not in _sent.setdefault(spark, set()):
        copy = Path(_outbox().name, name)
        if not copy.exists():
            copy.write_bytes(content)
        spark.addArtifact(str(copy), file=True)  # Spark makes it executable
        _sent[spark].add(name)
    return _Shipped(name)


def _type(frame: DataFrame, column: Column) -> DataType:
    return frame.select(column).schema[0].dataType


def _plain(frame: DataFrame, column: str | Column) -> Column:
    column = F.col(column) if isinstance(column, str) else column
    return vector_to_array(column) if isinstance(_type(frame, column), VectorUDT) else column


def _rows(frame: DataFrame, columns: Mapping[str, Column]) -> DataFrame:
    return frame.select(*(column.alias(key) for key, column in columns.items()))


def _label_form(frame: DataFrame, labels: Iterable[Column]) -> tuple[bool, bool]:
    """Whether rows have several labels, and whether as indicators. No partition can tell by its own first rows."""
    lists = [(column, kind.elementType) for column in labels if isinstance(kind := _type(frame, column), ArrayType)]
    if not lists or not all(isinstance(kind, (BooleanType, NumericType)) for _, kind in lists):
        return bool(lists), False
    cells = frame.select(F.explode(F.array(*(column.cast("array<double>") for column, _ in lists))).alias("cell"))
    size = F.size("cell")
    facts = cells.dropna().agg(
        F.bool_and(F.forall("cell", lambda item: item.isin(0, 1))) & (F.min(size) == F.max(size)) & (F.min(size) > 1),
        F.bool_and(F.size(F.array_remove("cell", 0.0)) == 1),
    )
    are_indicators, are_one_hot = _spark(facts.collect)[0]
    return not (are_indicators and are_one_hot), bool(are_indicators)


def _verbatim(frame: DataFrame, column: Column) -> Column:
    """fastText's prefix, which assay drops, keeps a label "[a]" from being read as a list, and [0, 1] as indicators."""

    def marked(label: Column) -> Column:
        return F.regexp_replace(label.cast("string"), r"\A\s*(__label__)?", "__label__")

    match _type(frame, column):
        case ArrayType(elementType=BooleanType()):
            return column
        case ArrayType(elementType=NumericType()):
            repeats = F.size(column) > F.size(F.array_distinct(column))
            advice = "a row has a label twice. If these are 0/1 indicators, all rows need the same number of them"
            return F.when(repeats, F.raise_error(advice)).otherwise(F.transform(column, marked))
        case ArrayType():
            return F.transform(column, marked)
        case StringType():
            return F.when(F.ltrim(column).substr(1, 1).isin("[", "(", "{"), marked(column)).otherwise(column)
        case _:
            return column


def _score_classes(frame: DataFrame, labels: Mapping[str, Column], score: Column) -> tuple[list[str], list[str] | None]:
    """The classes of all the rows and, if they leave no doubt of it, the order of the scores.

    A partition may lack some classes, or be too small to show the order.
    """
    truth = labels["truth"].cast("string")
    pred = labels["pred"].cast("string") if "pred" in labels else F.lit(None).cast("string")
    indexers = {f.name: names for f in frame.schema if (names := (f.metadata or {}).get("ml_attr", {}).get("vals"))}
    winner = F.array_position(score, F.array_max(score)) - 1
    pairs = [
        F.struct(winner.alias("place"), pred.alias("label")),
        *(F.struct(frame[f"`{name}`"].cast("int"), truth) for name in indexers),
    ]
    facts = frame.agg(F.max(F.size(score)), F.collect_set(truth), *map(F.collect_set, pairs))
    width, truths, winners, *indexed = _spark(facts.collect)[0]
    classes = sorted({*truths, *(label for _, label in winners if label is not None)})
    predicted = {place: label for place, label in winners if place is not None and label is not None}
    if width is None or width < 2:
        return [], None
    if len(classes) == width and len(winners) == len(predicted) == len(set(predicted.values())) >= width - 1:
        unpredicted = [label for label in classes if label not in predicted.values()]
        return classes, [predicted.get(place) or unpredicted[0] for place in range(width)]
    for names, found in zip(indexers.values(), indexed, strict=True):
        if len(names) == width and all(dict(enumerate(names)).get(place) == label for place, label in found):
            return classes, list(names)
    return classes, None


def _corpus(frame: DataFrame, text: str | Column, label: str | Column | None) -> tuple[DataFrame, dict[str, Flag]]:
    """The rows of a corpus, and the flags that read them."""
    columns = {"text": _plain(frame, text).cast("string")}
    flags: dict[str, Flag] = {"text": "text"}
    if label is not None:
        columns["label"] = _plain(frame, label)
        flags |= {"label": "label", "multilabel": isinstance(_type(frame, columns["label"]), ArrayType)}
    return _rows(frame, columns), flags


def _encode(job: _Job, rows: DataFrame, staging: str) -> list[Shard]:
    done = _each_partition(rows, lambda name, part: json.dumps(_encode_partition(job, name, part, staging)).encode())
    return [Shard(shard["path"] and Path(shard["path"]), shard["summary"]) for shard in map(json.loads, _collect(done))]


def _shapes(shards: Iterable[Shard]) -> set[tuple[int, tuple[str, ...]]]:
    return {(shard.summary["length"], tuple(shard.summary["classes"])) for shard in shards if shard.path}


def _publish(shards: Sequence[Shard], whole: Path, folder: Path) -> list[Shard]:
    """Gather the attempts that Spark accepted, and show them all in one rename."""
    whole.mkdir()
    digits = max(5, len(str(len(shards))))
    names = [f"part-{i:0{digits}}.npz" for i in range(len(shards))]
    for shard, name in zip(shards, names, strict=True):
        if shard.path:
            shard.path.rename(whole / name)
    whole.rename(folder)
    return [Shard(shard.path and folder / name, shard.summary) for shard, name in zip(shards, names, strict=True)]
