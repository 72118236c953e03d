"""Score predictions, build a vocabulary and encode a corpus on Spark, with the assay binary.

Each task runs the binary on one partition, and gives a result only once the binary has read all of it. Spark keeps
one attempt of each task, so a failure neither loses nor doubles rows. Keyword flags are those of the command:
``min_count=2`` is ``--min-count 2``, and a ``Path`` is sent to the executors.
"""

import functools
import hashlib
import json
import logging
import os
import re
import shutil
import subprocess
import tempfile
import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from py4j.protocol import Py4JJavaError
from pyspark import RDD, SparkContext, SparkFiles, TaskContext
from pyspark.ml.functions import vector_to_array
from pyspark.ml.linalg import VectorUDT
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.types import ArrayType, BooleanType, DataType, NumericType

__all__ = ["Assay", "AssayError", "Shard"]

type Flag = str | float | Path | Sequence[str | float]
type Json = dict[str, Any]

_log = logging.getLogger(__name__)
_SAMPLE_ROWS = 200  # from which assay chooses a tokenizer
_REPORT_FLAGS = {"ci", "level", "seed", "require"}
_REFUSED_FLAGS = {"format", "form", "html", "output", "save_state", "skip_bad_rows", "multilabel"}


class AssayError(Exception):
    """The binary failed, and this is its message."""


@dataclass(frozen=True)
class Shard:
    """An encoded partition. The summary is that of ``assay encode --format json``."""

    path: Path | None  # None if the partition had no rows to encode
    summary: Json


class Assay:
    """The binary, on the executors of a session. It must be built for their platform, and is by default on PATH."""

    def __init__(self, spark: SparkSession, binary: str | Path = "assay", *, fan_in: int = 16) -> None:
        """fan_in is the most states that one task merges."""
        path = Path(shutil.which(binary) or binary)
        if fan_in < 2:
            raise ValueError("fan_in must be at least 2")
        self._context = spark.sparkContext
        self._fan_in = fan_in
        self._binary = _ship(self._context, path)
        if os.path.isfile(__file__) and not _is_sent(self._context, Path(__file__).name):  # a zip of --py-files is sent
            self._context.addPyFile(__file__)

    def evaluate(
        self,
        frame: DataFrame,
        *,
        truth: str | Column,
        pred: str | Column | None = None,
        score: str | Column | None = None,
        weight: str | Column | None = None,
        by: str | None = None,
        text: str | Column | None = None,
        id: str | Column | None = None,
        **flags: Flag,
    ) -> Json:
        """Return the report of ``assay eval --format json`` on all the rows.

        truth and pred hold a label, an array of labels, or 0/1 indicators as a vector or an array of booleans.
        score holds a number, or a vector or array with one for each class, in the order of ``labels``.
        """
        classes = {key: _classes(frame, c) for key, c in {"truth": truth, "pred": pred}.items() if c is not None}
        others = {"score": score, "weight": weight, "by": by, "text": text, "id": id}
        columns = classes | {key: _plain(frame, c) for key, c in others.items() if c is not None}
        if isinstance(_type(frame, classes["truth"]), ArrayType):
            fixed = {"multilabel": True}
        else:
            fixed = {}
            if score is not None and isinstance(_type(frame, columns["score"]), ArrayType) and "labels" not in flags:
                flags |= self._score_classes(frame, classes.values(), columns["score"], flags)
        job = self._job("eval", flags, {**fixed, **{key: key for key in columns}})
        merge = _Job(self._binary, "merge", tuple(f for f in job.flags if f[0] in _REPORT_FLAGS))
        output = self._merge(job, _rows(frame, columns), lambda states: merge.on_states(states, "--format=json"))
        report: Json = json.loads(output)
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
            first = _spark(lambda: rows.take(_SAMPLE_ROWS))
            chosen = self._once(lambda: job.on_rows("first-rows", first, "--form=json"))
            job = self._job("vocab", flags | {"tokens": json.loads(chosen.output)["tokenizer"]["tokens"]}, fixed)
        merge = _Job(self._binary, "merge", ())
        form = "--form=json" if path.suffix.lower() == ".json" else "--form=lines"
        with tempfile.TemporaryDirectory(prefix=".assay-", dir=path.parent) as folder:
            whole = Path(folder, path.name)
            whole.write_bytes(self._merge(job, rows, lambda states: merge.on_states(states, form)))
            whole.replace(path)

    def encode(
        self,
        frame: DataFrame,
        folder: str | Path,
        *,
        vocab: str | Path,
        text: str | Column,
        label: str | Column | None = None,
        **flags: Flag,
    ) -> list[Shard]:
        """Make a new folder with part-00000.npz and so on, and return a Shard for each partition.

        The folder appears whole or not at all, and its parent must be mounted on the driver and every executor.
        All shards have the length and the classes that one process would give. Where the vocabulary and the flags
        leave these open, the frame may be read twice.
        """
        folder = Path(folder).absolute()
        if folder.exists():
            raise FileExistsError(f"{folder} exists, and its files could be taken for shards")
        rows, fixed = _corpus(frame, text, label)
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
                pairs.append((name, _ship(self._context, value)))
            elif isinstance(value, str) or not isinstance(value, Sequence):
                pairs.append((name, str(value)))
            elif name == "labels":  # which is read as CSV
                pairs.extend((name, '"' + str(item).replace('"', '""') + '"') for item in value)
            else:
                pairs.extend((name, str(item)) for item in value)
        return _Job(self._binary, command, tuple(pairs))

    def _once[T](self, task: Callable[[], T]) -> T:
        """Run a task on an executor, since the binary need not suit the driver."""
        return _spark(self._context.parallelize([None], 1).map(lambda _: task()).collect)[0]

    def _merge(self, job: "_Job", rows: RDD[str], conclude: Callable[[Iterable[tuple[int, bytes]]], "_Run"]) -> bytes:
        """Merge the partitions' states in a tree. Unlike treeReduce, it keeps their order, on which ties depend."""
        merge, fan_in = _Job(self._binary, "merge", ()), self._fan_in
        if rows.getNumPartitions() == 0:
            rows = self._context.parallelize([], 1)
        states = rows.mapPartitionsWithIndex(
            lambda i, part: [(i, job.on_rows(f"partition-{i}", part, "--save-state=-").output)]
        )
        while (groups := -(-states.getNumPartitions() // fan_in)) > 1:
            states = states.partitionBy(groups, lambda i: i // fan_in).mapPartitionsWithIndex(
                lambda i, part: [(i, merge.on_states(part, "--save-state=-").output)]
            )
        [run] = _spark(states.partitionBy(1).mapPartitions(lambda part: [conclude(part)]).collect)
        for note in run.notes:
            _log.warning("%s", note)
        return run.output

    def _score_classes(
        self, frame: DataFrame, labels: Iterable[Column], score: Column, flags: Mapping[str, Flag]
    ) -> dict[str, Flag]:
        """Bind a vector's places to the classes of all the rows, since a partition may lack some."""
        first = _spark(frame.where(score.isNotNull()).select(F.size(score)).first)
        if first is None or first[0] < 2:
            return {}
        distinct = frame.select(F.explode(F.array(*labels)).alias("label")).dropna().distinct()
        rows = _spark(lambda: _rows(distinct, {"truth": F.col("label"), "pred": F.col("label")}).take(2 * first[0]))
        job = self._job("eval", {}, {"format": "json"})
        classes = json.loads(self._once(lambda: job.on_rows("classes", rows)).output)["classes"]
        return {"labels": [c["label"] for c in classes]} if len(classes) == first[0] and "names" not in flags else {}

    def _order_classes(self, classes: set[str], flags: Mapping[str, Flag], staging: str) -> list[str]:
        """Let the binary number the classes, by encoding a row of each."""
        job = self._job("encode", flags, {"text": "text", "label": "label", "multilabel": False})
        rows = [json.dumps({"text": "a", "label": c}) for c in classes]
        return list(self._once(lambda: _encode_partition(job, "classes", rows, staging)).summary["classes"])


@dataclass(frozen=True)
class _Shipped:
    """A file on every executor."""

    name: str

    def __str__(self) -> str:
        return os.path.abspath(SparkFiles.get(self.name))


@dataclass(frozen=True)
class _Run:
    output: bytes
    notes: list[str]


@dataclass(frozen=True)
class _Job:
    """A command, as tasks run it. Its input is a file, so the binary never takes a cut stream for a whole one."""

    binary: _Shipped
    command: str
    flags: tuple[tuple[str, str | _Shipped], ...]

    def on_rows(self, name: str, rows: Iterable[str], *more: str) -> _Run:
        """Pass the rows as a JSON array with one on each line. A lone object could be read as columns."""
        with tempfile.TemporaryDirectory(prefix="assay-") as folder:
            with open(Path(folder, name), "w", encoding="utf-8") as file:
                file.writelines((",\n" if i else "[") + row for i, row in enumerate(rows))
                file.write("]" if file.tell() else "")
            return self._run(folder, name, *more)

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
            raise AssayError(json.dumps("\n".join([*notes, f"assay {self.command} exited with {done.returncode}"])))
        return _Run(done.stdout, notes)


def _spark[T](action: Callable[[], T]) -> T:
    """Run an action, and lift the binary's message, which is one line of JSON, out of Spark's stack traces."""
    try:
        return action()
    except Py4JJavaError as error:
        if found := re.search(r'AssayError: (".*")$', str(error), re.MULTILINE):
            raise AssayError(json.loads(found[1])) from None
        raise


@functools.cache
def _outbox() -> "tempfile.TemporaryDirectory[str]":
    """The driver serves shipped files from here for as long as it runs."""
    return tempfile.TemporaryDirectory(prefix="assay-")


def _is_sent(context: SparkContext, name: str) -> bool:
    return any(address.endswith("/" + name) for address in context.listFiles)


def _ship(context: SparkContext, path: Path) -> _Shipped:
    """Send a file under a name made from its content, since Spark never replaces a file that it has sent."""
    content = path.read_bytes()
    name = "assay-" + hashlib.sha256(content).hexdigest()[:16] + path.suffix
    if not _is_sent(context, name):
        copy = Path(_outbox().name, name)
        copy.write_bytes(content)
        context.addFile(str(copy))  # Spark makes it executable
    return _Shipped(name)


def _type(frame: DataFrame, column: Column) -> DataType:
    return frame.select(column).schema[0].dataType


def _plain(frame: DataFrame, column: str | Column) -> Column:
    """A column with arrays in place of vectors."""
    column = F.col(column) if isinstance(column, str) else column
    return vector_to_array(column) if isinstance(_type(frame, column), VectorUDT) else column


def _classes(frame: DataFrame, column: str | Column) -> Column:
    """A column of truths or predictions, in a form that no partition's first rows can make ambiguous.

    fastText's prefix, which assay drops, keeps "[a]" from being read as a list, and [0, 1] as indicators.
    """

    def marked(label: Column) -> Column:
        return F.regexp_replace(label.cast("string"), r"\A\s*(__label__)?", "__label__")

    column = F.col(column) if isinstance(column, str) else column
    match _type(frame, column):
        case VectorUDT() | ArrayType(elementType=BooleanType()):
            return _plain(frame, column)
        case ArrayType(elementType=NumericType()):
            repeats = F.size(column) > F.size(F.array_distinct(column))
            advice = "a row has a label twice. If these are 0/1 indicators, cast them to array<boolean>"
            return F.when(repeats, F.raise_error(advice)).otherwise(F.transform(column, marked))
        case ArrayType():
            return F.transform(column, marked)
        case _:
            return marked(column)


def _rows(frame: DataFrame, columns: Mapping[str, Column]) -> RDD[str]:
    """The rows as JSON objects, which the JVM writes much faster than Python would."""
    row = F.struct(*(column.alias(key) for key, column in columns.items()))
    return frame.select(F.to_json(row, {"ignoreNullFields": "false"})).rdd.map(lambda cells: str(cells[0]))


def _corpus(frame: DataFrame, text: str | Column, label: str | Column | None) -> tuple[RDD[str], dict[str, Flag]]:
    """The rows of a corpus, and the flags that read them."""
    columns = {"text": _plain(frame, text).cast("string")}
    flags: dict[str, Flag] = {"text": "text"}
    if label is not None:
        columns["label"] = _plain(frame, label)
        flags |= {"label": "label", "multilabel": isinstance(_type(frame, columns["label"]), ArrayType)}
    return _rows(frame, columns), flags


def _encode(job: _Job, rows: RDD[str], staging: str) -> list[Shard]:
    tasks = rows.mapPartitionsWithIndex(lambda i, part: [_encode_partition(job, f"partition-{i}", part, staging)])
    return _spark(tasks.collect)


def _encode_partition(job: _Job, name: str, rows: Iterable[str], staging: str) -> Shard:
    """Write a file that no other attempt can touch."""
    count = 0

    def counted() -> Iterable[str]:
        nonlocal count
        for row in rows:
            count += 1
            yield row

    path = Path(staging, f"{uuid.uuid4()}.npz")
    try:
        return Shard(path, json.loads(job.on_rows(name, counted(), f"--output={path}", "--format=json").output))
    except AssayError as error:
        if count > 0 and f"{name}: no row has any text" not in str(error):
            raise
        return Shard(None, {"rows": 0, "dropped": {"rows": count}})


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
