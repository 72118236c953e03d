"""What a row of the benchmark is given, and what it gives back."""

from dataclasses import dataclass
from pathlib import Path

from corpora import Corpus

FULL_ROWS = 10_000_000


@dataclass(frozen=True)
class Setup:
    scale: float
    data: Path
    folder: Path  # empty, and the row's own

    @property
    def rows(self) -> int:
        return max(1000, round(FULL_ROWS * self.scale))

    def corpus(self, name: str) -> Corpus:
        return Corpus(name, self.data, max(1, round(1 / self.scale)))


@dataclass(frozen=True)
class Result:
    cells: dict[str, str]  # by heading
    holds: bool | None  # whether the floor does, if there is one


def seconds(value: float) -> str:
    return f"{value * 1000:.3g} ms" if value < 0.9995 else f"{value:.3g} s"


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 100 else f"{ratio:.3g}×"
