"""The real corpora, as uncompressed files of label, tab and text."""

import csv
import gzip
import random
import re
import tarfile
from dataclasses import dataclass
from pathlib import Path

from generate import cached
from machine import Missing

type Rows = list[tuple[str, str]]

SOURCES = {
    "aclImdb": "aclImdb.tar.gz",
    "news": "news.{}.txt.gz",
    "titles": "titles/{}.txt",
    "banking77": "banking77/{}.csv",
    "clinc150": "clinc150/{}.csv",
    "goemotions": "goemotions/{}.tsv",
}


@dataclass(frozen=True)
class Corpus:
    name: str
    data: Path
    step: int  # every step-th row is used

    @property
    def is_chinese(self) -> bool:
        return self.name in ("news", "titles")

    def file(self, split: str, copies: int = 1) -> Path:
        source = self.data / SOURCES[self.name].format(split)
        if (packed := source.with_name(source.name + ".gz")).exists():
            source = packed
        if not source.exists():
            raise Missing(f"needs {source}")

        def write(path: Path) -> None:
            lines = "".join(f"{label}\t{text}\n" for label, text in self._original(source, split)[:: self.step])
            with path.open("w", encoding="utf-8") as file:
                file.writelines([lines] * copies)

        return cached(f"{self.name}-{split}-1in{self.step}-x{copies}.txt", write)

    def fasttext_file(self, split: str) -> Path:
        """fastText splits only at spaces, and needs its training rows shuffled."""
        token = re.compile(r"\S" if self.is_chinese else r"\w+|[^\w\s]")
        source = self.file(split)

        def write(path: Path) -> None:
            lines = [f"__label__{label} {' '.join(token.findall(text.lower()))}\n" for label, text in read(source)]
            if split == "train":
                random.Random(0).shuffle(lines)
            path.write_text("".join(lines), "utf-8")

        return cached(source.stem + ".fasttext", write)

    def _original(self, source: Path, split: str) -> Rows:
        if self.name == "aclImdb":
            return _reviews(source, split)
        if self.name == "titles":
            return [(label, text) for text, label in read(source)]
        if source.suffix == ".csv":
            with source.open(encoding="utf-8", newline="") as file:
                return [(label, " ".join(text.split())) for text, label in list(csv.reader(file))[1:]]
        content = source.read_bytes()
        rows = _cells(gzip.decompress(content) if source.suffix == ".gz" else content)
        if self.name == "goemotions":  # text, labels with commas between them, and an id
            return [(rest.partition("\t")[0], text) for text, rest in rows]
        return rows


def read(path: Path) -> Rows:
    return _cells(path.read_bytes())


def _cells(content: bytes) -> Rows:
    return [line.decode().partition("\t")[::2] for line in content.splitlines()]


def _reviews(archive: Path, split: str) -> Rows:
    found = {}
    with tarfile.open(archive) as tar:
        for member in tar:
            if (name := re.fullmatch(rf"aclImdb/{split}/(neg|pos)/.+", member.name)) and (f := tar.extractfile(member)):
                found[member.name] = (name[1], f.read().decode())
    return [found[name] for name in sorted(found)]
