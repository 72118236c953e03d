"""The tests use the package in this checkout, and the program in ASSAY_BINARY or else one that they build."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "python"))


@pytest.fixture(scope="session", autouse=True)
def binary(tmp_path_factory):
    if "ASSAY_BINARY" not in os.environ:
        folder = tmp_path_factory.mktemp("bin")
        subprocess.run(["go", "build", "-o", f"{folder}{os.sep}", "./cmd/assay"], cwd=ROOT, check=True)
        os.environ["ASSAY_BINARY"] = str(next(folder.iterdir()))
    os.environ["PYTHONPATH"] = str(ROOT / "python")  # for the processes that tests start
    return os.environ["ASSAY_BINARY"]


@pytest.fixture
def examples():
    return ROOT / "examples"
