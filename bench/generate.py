"""Seeded predictions of any size, which are made once and kept in the cache."""

import os
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal

import numpy as np
import polars as pl
from machine import CACHE

CHINESE_CLASSES = "体育 财经 房产 家居 教育 科技 时尚 时政 游戏 娱乐"
WORDS = 'the film was "good", "bad", long, short and I would not see it again'.split()
CHUNK = 1_000_000

type Variant = Literal["plain", "labels", "classes", "ties", "weights", "quoted", "parquet"]


def cached(name: str, write: Callable[[Path], object]) -> Path:
    path = CACHE / "data" / name
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            write(Path(folder, name))
            Path(folder, name).rename(path)
        os.sync()  # or the disk would be written during a measurement
    return path


def chunks(rows: int, classes: int) -> Iterator[pl.DataFrame]:
    """Two classes come with a probability at full precision; of more, four predictions in five are right."""
    for start in range(0, rows, CHUNK):
        rng, size = np.random.default_rng([classes, start]), min(CHUNK, rows - start)
        label = rng.integers(classes, size=size)
        if classes == 2:
            score = 1 / (1 + np.exp(-rng.normal(2 * label - 1, 1.4)))
            yield pl.DataFrame({"label": label, "pred": (score >= 0.5).astype(int), "score": score})
        else:
            pred = np.where(rng.random(size) < 0.8, label, rng.integers(classes, size=size))
            yield pl.DataFrame({"label": label, "pred": pred})


def arrays(rows: int) -> Path:
    """A folder of raw arrays for the library's rows."""

    def write(folder: Path) -> None:
        folder.mkdir()
        (folder / "names.txt").write_text(CHINESE_CLASSES, "utf-8")
        for ten, two in zip(chunks(rows, 10), chunks(rows, 2), strict=True):
            columns = {"truth.u8": ten["label"], "pred.u8": ten["pred"], "binary.u8": two["label"]}
            for name, column in (columns | {"scores.f64": two["score"]}).items():
                with (folder / name).open("ab") as file:
                    column.to_numpy().astype("u1" if name in columns else "<f8").tofile(file)

    return cached(f"arrays-{rows}", write)


def predictions(rows: int, variant: Variant = "plain") -> Path:
    """A table of label, pred and score, or a variant of it."""

    def write_csv(path: Path) -> None:
        rng = np.random.default_rng(0)
        with path.open("wb") as file:
            for i, chunk in enumerate(chunks(rows, {"labels": 10, "classes": 1000}.get(variant, 2))):
                vary(chunk, variant, rng).write_csv(file, include_header=i == 0)

    if variant == "parquet":
        return cached(f"plain-{rows}.parquet", lambda path: pl.concat(chunks(rows, 2)).to_pandas().to_parquet(path))
    return cached(f"{variant}-{rows}.csv", write_csv)


def vary(chunk: pl.DataFrame, variant: Variant, rng: np.random.Generator) -> pl.DataFrame:
    match variant:
        case "ties":
            return chunk.with_columns(pl.col("score").round(2))
        case "weights":
            return chunk.with_columns(weight=pl.Series(rng.uniform(0.1, 3, len(chunk)).round(3)))
        case "quoted":  # with commas, quotes and, in one text of ten, a line break
            texts = [" ".join(rng.choice(WORDS, 8)) + (",\nso" if i % 10 == 0 else ", so") for i in range(10_000)]
            return chunk.with_columns(text=pl.Series(texts).gather(rng.integers(len(texts), size=len(chunk))))
        case _:
            return chunk
