"""Where the benchmark finds its programs and keeps its files, and what it runs on."""

import os
import platform
import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

BENCH = Path(__file__).parent
CACHE = Path(os.environ["ASSAY_BENCH_CACHE"]).absolute()
ASSAY, LIBRARY, STOPWATCH = (CACHE / "bin" / name for name in ["assay", "library", "stopwatch"])
CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()

type Command = list[str | Path]


class Missing(Exception):
    """Something that a row needs is not here, so the row is skipped."""


def peer(script: str, *arguments: str | Path, python: str | Path = sys.executable) -> Command:
    return [python, BENCH / "peers" / script, *arguments]


def tensorflow_python() -> Path:
    """TensorFlow is large, so it has an environment of its own, made on first use."""
    if named := os.environ.get("ASSAY_BENCH_TF_PYTHON"):
        return Path(shutil.which(named) or named).absolute()
    prefix = CACHE / "tensorflow"
    if not (prefix / "bin/python").exists():
        if not shutil.which("micromamba"):
            raise Missing("needs micromamba, or a Python with TensorFlow in ASSAY_BENCH_TF_PYTHON")
        create: Command = ["micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge"]
        subprocess.run([*create, "python=3.12", "tensorflow-cpu"], check=True, stdout=sys.stderr)
    return prefix / "bin/python"


def describe() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"^model name\s*: (.*)", info.read_text() if info.exists() else "", re.MULTILINE)
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    go = subprocess.check_output(["go", "env", "GOVERSION"], cwd=BENCH, text=True).strip()
    peers = ", ".join(f"{name} {version(name)}" for name in ["scikit-learn", "pandas", "polars", "numpy"])
    return (
        f"{model[1] if model else platform.processor()}, {CORES} cores, {memory:.0f} GiB, "
        f"{platform.system()} {platform.machine()}; {go}; Python {platform.python_version()}, {peers}"
    )
