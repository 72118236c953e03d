"""Rows for pretrained tokenizers: IMDB's training reviews at length 512, from file to .npz."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import agree
import numpy as np
from machine import ASSAY, CACHE, Command, Missing, peer
from measure import Failure, Job, in_turn, once
from row import Result, Setup, megabytes, seconds, times

LENGTH = 512
REFERENCE = "tokenizers 0.23"  # the one that Transformers 5 uses
# By heading: the name that peers/pretrained_encode.py knows, and what to install.
PEERS = {
    REFERENCE: ("tokenizers", "tokenizers==0.23.3"),
    "tokenizers 1.0": ("tokenizers", "tokenizers==1.0.1"),
    "tokie": ("tokie", "tokie==0.1.4"),
    "flash-tokenizer": ("flash", "flash-tokenizer==1.2.0"),
    "gigatoken": ("gigatoken", "gigatoken==0.10.0"),
}


def python_with(requirement: str) -> Path:
    """Each peer has an environment of its own, made on first use."""
    prefix = CACHE / "tokenizers" / requirement.replace("==", "-")
    python, ready = prefix / "bin/python", prefix / "ready"
    if not ready.exists():
        subprocess.run([sys.executable, "-m", "venv", prefix], check=True)
        install: Command = [python, "-m", "pip", "install", "-q", "--only-binary=:all:", "numpy", requirement]
        if subprocess.run(install, stdout=sys.stderr).returncode != 0:
            raise Missing(f"needs {requirement}")
        ready.touch()
    return python


def model_folder(name: str) -> Path:
    script = (
        "import sys, huggingface_hub as hub\nfor file in sys.argv[2:]: print(hub.hf_hub_download(sys.argv[1], file))"
    )
    files = ["tokenizer.json", "tokenizer_config.json", *(["vocab.txt"] if "/bert" in name else [])]
    command: Command = [python_with(PEERS[REFERENCE][1]), "-c", script, name, *files]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        raise Missing(f"needs {name} from the Hugging Face hub")
    return Path(done.stdout.splitlines()[0]).parent


def rows_that_differ(first: Path, second: Path) -> int:
    ids = [np.where(arrays["attention_mask"], arrays["x"], -1) for arrays in map(np.load, [first, second])]
    return int(np.any(ids[0] != ids[1], axis=1).sum())


def encode(setup: Setup, kind: str, name: str, floor: float) -> Result:
    corpus, model = setup.corpus("aclImdb").file("train"), model_folder(name)
    options = ["--length", str(LENGTH), "-o", "assay.npz", "--format=json"]
    ours = Job([[ASSAY, "encode", corpus, "--tokenizer", model, *options]])
    theirs = {}
    for heading, (known_as, requirement) in PEERS.items():
        try:
            python = python_with(requirement)
            job = Job(
                [peer("pretrained_encode.py", known_as, model, corpus, str(LENGTH), f"{heading}.npz", python=python)]
            )
            if heading != REFERENCE:
                once(setup.folder, job)  # not every peer has every model
            theirs[heading] = job
        except (Missing, Failure):
            if heading == REFERENCE:
                raise
    mine, *others = in_turn(setup.folder, ours, *theirs.values())
    runs = dict(zip(theirs, others, strict=True))
    differing = {
        heading: rows_that_differ(setup.folder / "assay.npz", setup.folder / f"{heading}.npz") for heading in runs
    }
    agree.require(differing[REFERENCE] == 0, f"{differing[REFERENCE]} rows have other ids")

    cells = {
        "Work": f"`encode`, {mine.json()['rows']:,} IMDB reviews, {kind} ({name.partition('/')[2]})",
        "assay": f"{seconds(mine.seconds)}, {megabytes(mine.peak)}",
    }
    for heading in PEERS:
        cells[heading] = "does not run"
        if run := runs.get(heading):
            wrong = f"; other ids in {differing[heading]:,} rows" if differing[heading] else ""
            cells[heading] = (
                f"{seconds(run.seconds)} ({times(run.seconds / mine.seconds)}), {megabytes(run.peak)}{wrong}"
            )
    holds = runs[REFERENCE].seconds >= floor * mine.seconds
    return Result(cells | {"Floor": f"{times(floor)} {REFERENCE}"}, holds)


ROWS: dict[str, Callable[[Setup], Result]] = {
    "pretrained-wordpiece": lambda s: encode(s, "WordPiece", "google-bert/bert-base-uncased", floor=15),
    "pretrained-bpe": lambda s: encode(s, "BPE", "FacebookAI/roberta-base", floor=10),
    "pretrained-unigram": lambda s: encode(s, "Unigram", "FacebookAI/xlm-roberta-base", floor=5),
}
