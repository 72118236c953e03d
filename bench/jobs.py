"""assay's side of each measurement."""

from pathlib import Path

from generate import Variant, arrays, predictions
from machine import ASSAY, LIBRARY, Command
from measure import Job


def call(name: str, rows: int) -> Job:
    return Job([[LIBRARY, name, arrays(rows)]], times_itself=True)


def evaluate(rows: int, variant: Variant = "plain", *flags: str) -> Job:
    weight = ["--weight=weight"] if variant == "weights" else []
    return Job([[ASSAY, "eval", predictions(rows, variant), "--format=json", *weight, *flags]])


def encode(corpus: Path, preset: str) -> Job:
    return Job(
        [
            [ASSAY, "vocab", corpus, "--preset", preset, "-o", "vocab.json"],
            [ASSAY, "encode", corpus, "--vocab", "vocab.json", "-o", "assay.npz", "--format=json"],
        ]
    )


def train(corpus: Path) -> Command:
    return [ASSAY, "train", corpus, "-o", "model.assay"]


def predict(corpus: Path) -> Command:
    return [ASSAY, "predict", "model.assay", corpus]
