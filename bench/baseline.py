"""Rows that train and predict beside scikit-learn and fastText."""

import csv
import shutil
from collections.abc import Sequence

import agree
import jobs
from corpora import Corpus, read
from machine import CORES, Missing, peer
from measure import Job, Run, in_turn, once
from row import Result, Setup, megabytes, seconds, times

FASTTEXT_FLAGS = ["-wordNgrams", "2", "-epoch", "25", "-lr", "0.5", "-dim", "10", "-thread", str(CORES)]


def accuracy(corpus: Corpus, labels: Sequence[str]) -> float:
    truth = [label for label, _ in read(corpus.file("test"))]
    agree.require(len(labels) == len(truth), f"{len(labels)} predictions for {len(truth)} rows")
    return sum(a == b for a, b in zip(truth, labels, strict=True)) / len(truth)


def our_accuracy(corpus: Corpus, run: Run) -> float:
    return accuracy(corpus, [row["pred"] for row in csv.DictReader(run.output.splitlines())])


def summary(share: float, run: Run) -> str:
    return f"{share:.2%}, {seconds(run.seconds)}, {megabytes(run.peak)}"


def sklearn(setup: Setup, name: str, least_accuracy: float, least_ratio: float | None) -> Result:
    corpus = setup.corpus(name)
    train, test = corpus.file("train"), corpus.file("test")
    pipeline = Job([peer("sklearn_baseline.py", "char" if corpus.is_chinese else "word", train, test)])
    ours, theirs = in_turn(setup.folder, Job([jobs.train(train), jobs.predict(test)]), pipeline)
    share = our_accuracy(corpus, ours)
    ratio, floor, holds = theirs.seconds / ours.seconds, f"{least_accuracy:.1%}", share >= least_accuracy
    if least_ratio:
        floor += f", {times(least_ratio)}, in less memory"
        holds = holds and ratio >= least_ratio and ours.peak < theirs.peak
    cells = {
        "Corpus": name,
        "assay: accuracy, time, memory": summary(share, ours),
        "scikit-learn, TF-IDF 1-2-grams and LinearSVC": summary(accuracy(corpus, theirs.output.splitlines()), theirs),
        "Ratio": times(ratio),
        "Floor": floor,
    }
    return Result(cells, holds)


def fasttext(setup: Setup, name: str) -> Result:
    """Its time leaves out the tokenizing and shuffling of its files, which assay's includes."""
    if not shutil.which("fasttext"):
        raise Missing("needs fasttext on PATH (apt-get install fasttext)")
    corpus = setup.corpus(name)
    train, test = corpus.fasttext_file("train"), corpus.fasttext_file("test")
    job = Job(
        [
            ["fasttext", "supervised", "-input", train, "-output", "model", "-verbose", "0", *FASTTEXT_FLAGS],
            ["fasttext", "predict", "model.bin", test],
        ]
    )
    theirs = once(setup.folder, job)
    ours = once(setup.folder, Job([jobs.train(corpus.file("train")), jobs.predict(corpus.file("test"))]))
    cells = {
        "Corpus": name,
        "assay: accuracy, time, memory": summary(our_accuracy(corpus, ours), ours),
        "fastText, bigrams and 25 epochs": summary(
            accuracy(corpus, theirs.output.replace("__label__", "").split()), theirs
        ),
        "Ratio": times(theirs.seconds / ours.seconds),
    }
    return Result(cells, None)
