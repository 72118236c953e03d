"""Checks that assay and a peer gave the same answer."""

import json
import math
from pathlib import Path

import numpy as np
from measure import Failure, Run

TOLERANCE = 1e-10
UNKNOWN = 2  # in the imdb preset


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failure(f"the answers differ: {otherwise}")


def on_values(ours: Run, theirs: Run) -> None:
    """Every value that the peer printed. Reports may differ in spaces, since assay aligns wide characters."""
    values = ours.json()
    values["macro_f1"] = values.get("macro", {}).get("f1")
    for key, wanted in theirs.json().items():
        got = values[key]
        same = got.split() == wanted.split() if key == "report" else math.isclose(got, wanted, rel_tol=TOLERANCE)
        require(same or key == "seconds", f"{key} is {got}, and the peer has {wanted}")


def on_arrays(folder: Path) -> None:
    ours, theirs = np.load(folder / "assay.npz"), np.load(folder / "peer.npz")
    for name in ["x", "y"]:
        require(np.array_equal(ours[name], theirs[name]), f"the arrays {name} are not equal")


def on_words(folder: Path) -> None:
    """TextVectorization numbers words in another way, breaks ties in another, and keeps a long row's start.

    So the vocabularies may differ only in their rarest count, and the rows that were not cut must have the same words.
    """
    ours, theirs = np.load(folder / "assay.npz"), np.load(folder / "peer.npz")
    vocabulary = json.loads((folder / "vocab.json").read_text("utf-8"))
    counts, id_of = np.array(vocabulary["counts"]), {token: i for i, token in enumerate(vocabulary["tokens"])}
    translation = np.array([0] + [id_of.get(token, UNKNOWN) for token in theirs["tokens"][1:]])
    is_shared = np.isin(np.arange(len(counts)), translation)
    require(np.all(counts[~is_shared] <= counts[-1]), "the vocabularies have other words")
    is_whole = ours["x"][:, -1] == 0
    words = ours["x"][is_whole, 1:]
    same = np.array_equal(np.where(is_shared[words], words, UNKNOWN), translation[theirs["x"][is_whole, :-1]])
    require(same and is_whole.any(), "the rows have other words")
    require(np.array_equal(ours["y"], theirs["y"]), "the labels are not equal")
