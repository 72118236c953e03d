"""Rows that give assay ten times the rows, and compare its time per row and its memory."""

import agree
import jobs
from generate import Variant
from measure import Job, Run, in_turn, once
from row import Result, Setup, megabytes, seconds, times

FACTOR = 10
MOST_GROWTH = 1.3  # of the time per row, and of memory that should be constant


def compared(work: str, rows: int, small: Run, large: Run, constant_memory: bool) -> Result:
    growth = large.seconds / FACTOR / small.seconds
    cells = {
        "Work": work,
        "Rows": f"{rows:,} → {FACTOR * rows:,}",
        "Time": f"{seconds(small.seconds)} → {seconds(large.seconds)}",
        "Time per row": times(growth),
        "Memory": f"{megabytes(small.peak)} → {megabytes(large.peak)}",
        "Limit": times(MOST_GROWTH) + (", for memory too" if constant_memory else ""),
    }
    return Result(cells, growth <= MOST_GROWTH and (not constant_memory or large.peak <= MOST_GROWTH * small.peak))


def counted(small: int, large: int) -> int:
    agree.require(large == FACTOR * small, f"{large} rows are not {FACTOR} times {small}")
    return small


def library(setup: Setup, call: str, work: str) -> Result:
    small, large = in_turn(setup.folder, jobs.call(call, setup.rows), jobs.call(call, FACTOR * setup.rows))
    return compared(work, setup.rows, small, large, constant_memory=False)


def evaluate(setup: Setup, variant: Variant, *flags: str, work: str, constant_memory: bool) -> Result:
    small, large = in_turn(setup.folder, *(jobs.evaluate(n * setup.rows, variant, *flags) for n in [1, FACTOR]))
    return compared(work, counted(small.json()["rows"], large.json()["rows"]), small, large, constant_memory)


def encode(setup: Setup, name: str, preset: str) -> Result:
    corpus = setup.corpus(name)
    small, large = in_turn(setup.folder, *(jobs.encode(corpus.file("train", n), preset) for n in [1, FACTOR]))
    rows = counted(small.json()["rows"], large.json()["rows"])
    return compared(f"`vocab` + `encode`, {name}", rows, small, large, constant_memory=True)


def predict(setup: Setup, name: str) -> Result:
    corpus = setup.corpus(name)
    once(setup.folder, Job([jobs.train(corpus.file("train"))]))
    small, large = in_turn(setup.folder, *(Job([jobs.predict(corpus.file("test", n))]) for n in [1, FACTOR]))
    rows = counted(small.output.count("\n") - 1, large.output.count("\n") - 1)
    return compared(f"`predict`, {name}", rows, small, large, constant_memory=True)
