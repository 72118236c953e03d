"""Measure assay beside its peers on the same data, check that the answers agree, and print Markdown tables.

The exit status is 1 if answers differ, a program fails or, at full scale, a floor is missed.

environment:
  ASSAY_BENCH_CACHE      folder for the peers and the data, 11 GB at full scale (default ~/.cache/assay-bench)
  ASSAY_BENCH_PYTHON     a Python with the peers that bench/run lists (default: made by micromamba)
  ASSAY_BENCH_TF_PYTHON  a Python with TensorFlow (default: made by micromamba)
"""

import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import audit
import baseline
import cliffs
import from_python
import growth
import machine
import pretrained
import speed
from measure import ENOUGH_SECONDS, MOST_RUNS, Failure
from row import Result, Setup

GROUPS: dict[str, dict[str, Callable[[Setup], Result]]] = {
    "library": {
        "tally-ints": lambda s: speed.library(s, "ints", floor=300),
        "tally-strings": lambda s: speed.library(s, "strings", floor=300),
        "auc": lambda s: speed.library(s, "auc", floor=50),
    },
    "eval": {
        "eval-pandas": lambda s: speed.eval_pandas(s, floor=35),
        "eval-polars": lambda s: speed.eval_polars(s, floor=4),
        "eval-small": lambda s: speed.eval_pandas(s, floor=100, rows=1000),
    },
    "encode": {
        "encode-news": lambda s: speed.encode_news(s, floor=25),
        "encode-imdb": lambda s: speed.encode_imdb(s, floor=12),
    },
    "python": from_python.ROWS,
    "pretrained": pretrained.ROWS,
    "baseline": baseline.ROWS,
    "audit": audit.ROWS,
    "cliffs": cliffs.ROWS,
    "files": {
        "file-classes": lambda s: speed.harder_file(s, "classes", "1,000 classes, no scores"),
        "file-ties": lambda s: speed.harder_file(s, "ties", "101 distinct scores"),
        "file-weights": lambda s: speed.harder_file(s, "weights", "weights"),
        "file-quoted": lambda s: speed.harder_file(s, "quoted", "a quoted text column", most=2.5),
        "file-parquet": lambda s: speed.harder_file(s, "parquet", "Parquet"),
    },
    "growth": {
        "growth-ints": lambda s: growth.library(s, "ints", "`Tally`, int labels"),
        "growth-strings": lambda s: growth.library(s, "strings", "`Tally`, Chinese labels"),
        "growth-auc": lambda s: growth.library(s, "auc", "`AUC`"),
        "growth-eval": lambda s: growth.evaluate(s, "plain", work="`eval`", constant_memory=False),
        "growth-bins": lambda s: growth.evaluate(s, "plain", "--bins=4096", work="`eval --bins`", constant_memory=True),
        "growth-labels": lambda s: growth.evaluate(s, "labels", work="`eval`, labels only", constant_memory=True),
        "growth-news": lambda s: growth.encode(s, "news", "cnews"),
        "growth-imdb": lambda s: growth.encode(s, "aclImdb", "imdb"),
        "growth-predict": lambda s: growth.predict(s, "aclImdb"),
    },
}


def parse_options() -> argparse.Namespace:
    names = "groups and their rows:\n" + "\n".join(f"  {group}: {' '.join(rows)}" for group, rows in GROUPS.items())
    parser = argparse.ArgumentParser(
        "bench/run", description=__doc__, epilog=names, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", default=",".join(GROUPS), metavar="NAMES", help="groups or rows, joined by commas")
    parser.add_argument("--scale", type=float, default=1, help="share of the full sizes, such as 0.01 for a trial")
    parser.add_argument(
        "--data",
        type=Path,
        default=machine.BENCH.parent.parent / "shared/data",
        help="folder of the real corpora (default ../shared/data)",
    )
    options = parser.parse_args()
    options.only = set(options.only.split(","))
    if unknown := options.only.difference(GROUPS, *GROUPS.values()):
        parser.error(f"there is no group or row {', '.join(sorted(unknown))}\n{names}")
    if not 0 < options.scale <= 1:
        parser.error("--scale must be above 0, and at most 1")
    return options


def print_cells(cells: list[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def main() -> int:
    options = parse_options()
    is_full = options.scale == 1
    print(machine.describe() + ".")
    print(f"Medians of up to {MOST_RUNS} runs in turn; no program is run again after {ENOUGH_SECONDS} s in all.")
    print("Memory is the peak of the whole process." + ("" if is_full else " Floors are judged only at full scale."))
    rows = [(name, row) for g in GROUPS for name, row in GROUPS[g].items() if options.only & {g, name}]
    headings: list[str] = []
    notes, status = [], 0
    for name, row in rows:
        try:
            with tempfile.TemporaryDirectory(dir=machine.CACHE) as folder:
                result = row(Setup(options.scale, options.data.absolute(), Path(folder)))
        except machine.Missing as reason:
            notes.append(f"Skipped {name}: {reason}.")
            continue
        except Failure as failure:
            notes.append(f"FAILED {name}: {failure}")
            status = 1
            continue
        cells = result.cells
        if is_full and result.holds is not None:
            cells = cells | {"Holds": "yes" if result.holds else "**no**"}
            status |= not result.holds
        if list(cells) != headings:
            headings = list(cells)
            print()
            print_cells(headings)
            print_cells(["---"] * len(headings))
        print_cells(list(cells.values()))
    print("".join(f"\n{note}\n" for note in notes), end="")
    return status


if __name__ == "__main__":
    sys.exit(main())
