"""Exceptions and warnings."""

from __future__ import annotations

import functools
import os
import sys
import warnings
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from ._results import Result


class AssayError(Exception):
    """The base of assay's exceptions. ``code`` names the kind of fault, and outlasts its wording."""

    code: str = ""


class InputError(AssayError, ValueError):
    """The data cannot be read or scored."""


class UsageError(AssayError, ValueError, TypeError):
    """The arguments cannot work, whatever the data."""


class MissingFileError(InputError, FileNotFoundError):
    """A path leads nowhere."""


class DeniedError(AssayError, PermissionError):
    """A file may not be read or written."""


class GateError(AssayError):
    """A condition of ``require=`` was not met. The job's files are written, and ``result`` has its result."""

    result: Result


class WorkerError(AssayError, RuntimeError):
    """The child process could not start, or ended in the middle of a call. The next call starts another."""


class AssayWarning(UserWarning):
    """A reason to doubt a result."""


class _LikeSklearn:
    """For a class that scikit-learn has too. See `like_sklearn`."""

    _sklearn_module: str
    args: tuple[Any, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (type(self).__name__, self.args)


class UndefinedMetricWarning(_LikeSklearn, AssayWarning):
    """A metric is 0/0. A filter for scikit-learn's class of this name catches it too."""

    _sklearn_module = "sklearn.exceptions"


class InvalidParameterError(_LikeSklearn, UsageError):
    """An argument of a function in `assay.metrics` has no valid value."""

    _sklearn_module = "sklearn.utils._param_validation"


class NotFittedError(_LikeSklearn, UsageError, AttributeError):
    """The classifier has no model yet."""

    _sklearn_module = "sklearn.exceptions"


Ours = TypeVar("Ours", bound=_LikeSklearn)


def like_sklearn(ours: type[Ours]) -> type[Ours]:
    """A subclass of ours and of scikit-learn's, if the program has imported that. Importing it here takes a second."""
    theirs = getattr(sys.modules.get(ours._sklearn_module), ours.__name__, None)
    return ours if theirs is None else _both(ours.__name__, theirs)


@functools.cache
def _both(name: str, theirs: Any) -> Any:
    return type(name, (globals()[name], theirs), {"__module__": __name__})


def _rebuild(name: str, args: tuple[Any, ...]) -> Any:
    return like_sklearn(globals()[name])(*args)


_KINDS: dict[str, type[AssayError]] = {
    "usage": UsageError,
    "missing": MissingFileError,
    "denied": DeniedError,
    "gate": GateError,
    "panic": WorkerError,
}


def exception_of(failure: dict[str, str]) -> AssayError:
    """The exception for an error that the worker sent."""
    error = _KINDS.get(failure["kind"], InputError)(failure["message"])
    error.code = failure["code"]
    return error


def warn(message: str, category: type[Warning] = AssayWarning) -> None:
    """Warn at the line that called this package."""
    package, frame, level = os.path.dirname(__file__), sys._getframe(), 1
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == package:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
