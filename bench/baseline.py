"""Rows that train and predict beside scikit-learn and fastText."""

import csv
import importlib.util
import json
import shutil
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

import agree
import jobs
import numpy as np
from corpora import Corpus, read
from generate import cached
from machine import CORES, Missing, peer
from measure import Job, Run, in_turn, once
from row import Result, Setup, megabytes, seconds, times
from sklearn.metrics import average_precision_score, f1_score

FASTTEXT_FLAGS = ["-wordNgrams", "2", "-epoch", "25", "-lr", "0.5", "-dim", "10", "-thread", str(CORES)]
PEER_FEATURES = {"aclImdb": "word", "news": "char", "titles": "char", "banking77": "word+char", "clinc150": "word+char"}


def accuracy(corpus: Corpus, labels: Sequence[str]) -> float:
    truth = [label for label, _ in read(corpus.file("test"))]
    agree.require(len(labels) == len(truth), f"{len(labels)} predictions for {len(truth)} rows")
    return sum(a == b for a, b in zip(truth, labels, strict=True)) / len(truth)


def our_accuracy(corpus: Corpus, run: Run) -> float:
    return accuracy(corpus, [row["pred"] for row in csv.DictReader(run.output.splitlines())])


def summary(share: float, run: Run) -> str:
    return f"{share:.2%}, {seconds(run.seconds)}, {megabytes(run.peak)}"


def sklearn(setup: Setup, name: str, least_accuracy: float, least_ratio: float) -> Result:
    corpus = setup.corpus(name)
    train, test = corpus.file("train"), corpus.file("test")
    features = PEER_FEATURES[name]
    pipeline = Job([peer("sklearn_baseline.py", features, train, test)])
    ours, theirs = in_turn(setup.folder, Job([jobs.train(train), jobs.predict(test)]), pipeline)
    share, ratio = our_accuracy(corpus, ours), theirs.seconds / ours.seconds
    cells = {
        "Corpus": name,
        "assay: accuracy, time, memory": summary(share, ours),
        "scikit-learn's n-grams": features,
        "TF-IDF and LinearSVC": summary(accuracy(corpus, theirs.output.splitlines()), theirs),
        "Ratio": times(ratio),
        "Floor": f"{least_accuracy:.2%}, {times(least_ratio)}, in less memory",
    }
    return Result(cells, share >= least_accuracy and ratio >= least_ratio and ours.peak < theirs.peak)


def emotions(setup: Setup) -> Result:
    """Several labels a row. assay decides by the cuts that it learnt, and LinearSVC by the sign of its margins."""
    corpus = setup.corpus("goemotions")
    train, test = corpus.file("train"), corpus.file("test")
    our_job = Job([[*jobs.train(train), "--multilabel"], jobs.predict(test)])
    pipeline = Job([peer("sklearn_baseline.py", "word+char", train, test, "multilabel")])
    ours, theirs = in_turn(setup.folder, our_job, pipeline)
    margins = theirs.json()
    truth = np.array([[name in labels.split(",") for name in margins] for labels, _ in read(test)])

    def figures(scores: Sequence[Sequence[float]], chosen: Sequence[Sequence[bool]]) -> list[float]:
        f1 = [f1_score(truth, np.array(chosen), average=average, zero_division=0) for average in ("micro", "macro")]
        return [average_precision_score(truth, np.array(scores)), *f1]

    def cell(values: Sequence[float], run: Run) -> str:
        return ", ".join([*(f"{value:.3f}" for value in values), seconds(run.seconds), megabytes(run.peak)])

    rows = list(csv.DictReader(ours.output.splitlines()))
    our_figures = figures(
        [[float(row["prob_" + name]) for name in margins] for row in rows],
        [[name in json.loads(row["pred"]) for name in margins] for row in rows],
    )
    their_scores = np.array(list(margins.values())).T
    floors, least_ratio, ratio = [0.459, 0.56, 0.46], 5, theirs.seconds / ours.seconds
    cells = {
        "Corpus": corpus.name,
        "assay: mean average precision, micro and macro F1, time, memory": cell(our_figures, ours),
        "scikit-learn, word+char": cell(figures(their_scores.tolist(), (their_scores > 0).tolist()), theirs),
        "Ratio": times(ratio),
        "Floor": ", ".join([*map(str, floors), times(least_ratio)]),
    }
    return Result(cells, ratio >= least_ratio and all(a >= b for a, b in zip(our_figures, floors, strict=True)))


def embedded(corpus: Path) -> Path:
    def write(path: Path) -> None:
        if not all(map(importlib.util.find_spec, ("onnxruntime", "tokenizers", "huggingface_hub"))):
            raise Missing("needs to embed the texts once: pip install onnxruntime 'tokenizers<1' huggingface_hub")
        subprocess.run(peer("minilm.py", corpus, path), check=True)

    return cached(corpus.stem + ".minilm.npy", write)


def vectors(setup: Setup, name: str) -> Result:
    """The peer gets the best of three regularizations, by its accuracy on the test set itself."""
    corpus = setup.corpus(name)
    train, test = corpus.file("train"), corpus.file("test")
    with_vectors = [
        [*jobs.train(train), "--vectors", embedded(train)],
        [*jobs.predict(test), "--vectors", embedded(test)],
    ]
    both = our_accuracy(corpus, once(setup.folder, Job(with_vectors)))
    ngrams = our_accuracy(corpus, once(setup.folder, Job([jobs.train(train), jobs.predict(test)])))
    answers = once(setup.folder, Job([peer("sklearn_vectors.py", train, embedded(train), embedded(test))])).json()
    logistic = max(accuracy(corpus, labels) for labels in answers.values())
    cells = {
        "Corpus": name,
        "assay with all-MiniLM-L6-v2": f"{both:.2%}",
        "Its n-grams alone": f"{ngrams:.2%}",
        "Logistic regression on the vectors alone": f"{logistic:.2%}",
        "Floor": "above both",
    }
    return Result(cells, both > max(ngrams, logistic))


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


ROWS: dict[str, Callable[[Setup], Result]] = {
    "baseline-imdb": lambda s: sklearn(s, "aclImdb", least_accuracy=0.9222, least_ratio=8),
    "baseline-news": lambda s: sklearn(s, "news", least_accuracy=0.983, least_ratio=8),
    "baseline-titles": lambda s: sklearn(s, "titles", least_accuracy=0.9087, least_ratio=5),
    "baseline-banking77": lambda s: sklearn(s, "banking77", least_accuracy=0.913, least_ratio=5),
    "baseline-clinc150": lambda s: sklearn(s, "clinc150", least_accuracy=0.925, least_ratio=5),
    "baseline-goemotions": emotions,
    "vectors-banking77": lambda s: vectors(s, "banking77"),
    "vectors-clinc150": lambda s: vectors(s, "clinc150"),
    "fasttext-imdb": lambda s: fasttext(s, "aclImdb"),
    "fasttext-news": lambda s: fasttext(s, "news"),
    "fasttext-titles": lambda s: fasttext(s, "titles"),
}
