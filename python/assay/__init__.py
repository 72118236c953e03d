"""Prepare a text classifier's data, train a baseline, and score any classifier.

Each command of ``assay`` is a function here, with its flags as keywords; ``eval`` is `evaluate`. `assay.metrics` has
scikit-learn's classification metrics, `Classifier` is the baseline as an estimator, and `assay.spark` runs on Spark.
The work is done by the assay program, which the first call starts and which ends with Python.
"""

from . import _jobs, metrics
from ._classifier import Classifier
from ._errors import AssayError, AssayWarning, GateError, InputError, UsageError, WorkerError
from ._jobs import *  # noqa: F403
from ._results import Encoded, Notice, Parts, Result

__all__ = [
    "AssayError",
    "AssayWarning",
    "Classifier",
    "Encoded",
    "GateError",
    "InputError",
    "Notice",
    "Parts",
    "Result",
    "UsageError",
    "WorkerError",
    "metrics",
]
__all__ += _jobs.__all__


def __getattr__(name: str) -> str:
    if name != "__version__":
        raise AttributeError(f"module 'assay' has no attribute {name!r}")
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version("assay")
    except PackageNotFoundError:
        return "(devel)"
