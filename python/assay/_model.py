"""A trained model, as Python holds it."""

from __future__ import annotations

import json
import os
import uuid
from typing import Any

from . import _worker
from ._errors import UsageError, exception_of


class StoredModel:
    """The bytes of a model's file. A worker that has read them keeps the model under its key."""

    def __init__(self, content: bytes | bytearray, facts: bytes | bytearray | None = None) -> None:
        self.content, self.key = bytes(content), uuid.uuid4().hex
        known = json.loads(facts or self._ask())
        self.classes: list[str] = known["classes"]
        self.multilabel: bool = known["multilabel"]
        self.vector_width: int = known["vector_width"]

    def _ask(self) -> bytearray:
        arrays = _worker.Arrays()
        header, parts, _ = _worker.call({"model": {"key": self.key, "file": arrays.add_bytes(self.content)}}, arrays)
        if "error" in header:
            raise exception_of(header["error"])
        return parts[0]

    @staticmethod
    def of(holder: Any) -> StoredModel:
        """The model of a fitted Classifier, or of the result of train or run."""
        if not hasattr(type(holder), "_stored_model"):
            raise UsageError(f"model= takes a path, a Classifier or the result of train(), not {type(holder).__name__}")
        model: StoredModel = holder._stored_model()
        return model


def write_whole(path: str | os.PathLike[str], content: bytes | bytearray) -> None:
    """Write a file that appears whole or not at all."""
    path = os.path.realpath(path)
    partial = os.path.join(os.path.dirname(path), f".assay-{uuid.uuid4().hex}")
    try:
        with open(partial, "xb") as file:
            file.write(content)
        os.replace(partial, path)
    finally:
        if os.path.exists(partial):
            os.remove(partial)
