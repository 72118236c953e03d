"""Runs programs in turn, and takes their time and peak memory."""

import json
import statistics
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from machine import STOPWATCH, Command

MOST_RUNS = 7
ENOUGH_SECONDS = 6


class Failure(Exception):
    """A program failed, or two answers differ."""


@dataclass(frozen=True)
class Job:
    """Commands whose times add up. With times_itself, the last prints JSON whose "seconds" count in their place."""

    commands: Sequence[Command]
    times_itself: bool = False


@dataclass(frozen=True)
class Run:
    seconds: float
    peak: int  # bytes of resident memory, in the largest process
    output: str  # of the last command

    def json(self) -> dict[str, Any]:
        return dict(json.loads(self.output))


def in_turn(folder: Path, *jobs: Job) -> list[Run]:
    """Alternate the jobs until each has had enough runs or seconds, and give each one's medians."""
    runs: list[list[Run]] = [[] for _ in jobs]
    spent = [0.0] * len(jobs)
    for _ in range(MOST_RUNS):
        for i, job in enumerate(jobs):
            if spent[i] < ENOUGH_SECONDS:
                start = time.perf_counter()
                runs[i].append(once(folder, job))
                spent[i] += time.perf_counter() - start
    return [
        Run(statistics.median(r.seconds for r in same), statistics.median_high(r.peak for r in same), same[-1].output)
        for same in runs
    ]


def once(folder: Path, job: Job) -> Run:
    seconds, peak = 0.0, 0
    figures, output = folder / "figures", folder / "stdout"
    for command in job.commands:
        for word in command:  # replacing a large file would time the file system's flush
            if isinstance(word, str) and word.endswith(".npz"):
                (folder / word).unlink(missing_ok=True)
        with output.open("wb") as stdout:
            done = subprocess.run([STOPWATCH, figures, *command], cwd=folder, stdout=stdout, stderr=subprocess.PIPE)
        if done.returncode != 0:
            raise Failure(f"{' '.join(map(str, command))}:\n{done.stderr.decode(errors='replace')}")
        wall, memory = figures.read_text().split()
        seconds, peak = seconds + float(wall), max(peak, int(memory))
    text = output.read_text("utf-8")
    return Run(json.loads(text)["seconds"] if job.times_itself else seconds, peak, text)
