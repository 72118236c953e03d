"""A line on stderr that tells how far long work has come."""

import sys
import time

from ._worker import Json

_PATIENCE = 1.0  # seconds before anything is shown
_WIDTH = 24


def in_notebook() -> bool:
    """Whether a notebook's kernel runs this process. That its modules are imported proves nothing."""
    ipython, marimo = sys.modules.get("IPython"), sys.modules.get("marimo")
    return bool(ipython and hasattr(ipython.get_ipython(), "kernel") or marimo and marimo.running_in_notebook())


class ProgressLine:
    def __init__(self, job: str, wanted: bool | None) -> None:
        self._job, self._start, self._length = job, time.monotonic(), 0
        self._is_on = wanted if wanted is not None else in_notebook() or bool(sys.stderr and sys.stderr.isatty())
        self._patience = 0 if wanted else _PATIENCE

    def __call__(self, tasks: list[Json]) -> None:
        seconds = time.monotonic() - self._start
        if not self._is_on or seconds < self._patience:
            return
        line = f"assay {self._job}"
        if tasks:
            line += f": {tasks[0]['name']}"
        if tasks and tasks[0]["total"]:
            share = min(1, tasks[0]["done"] / tasks[0]["total"])
            line += f" [{'=' * round(share * _WIDTH):{_WIDTH}}] {share:.0%}"
        self._show(f"{line} {seconds:.0f} s")

    def clear(self) -> None:
        if self._length:
            self._show("", end="\r")

    def _show(self, line: str, end: str = "") -> None:
        print("\r" + line.ljust(self._length), end=end, file=sys.stderr, flush=True)
        self._length = len(line)
