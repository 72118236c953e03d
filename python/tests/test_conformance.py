"""scikit-learn's recorded answers, replayed through assay.metrics. No case is waived."""

import gzip
import json
import os
import re
import warnings
from pathlib import Path

import numpy as np
import pytest

from assay import metrics

ROOT = Path(__file__).parents[2]
SHARED = Path(os.environ.get("ASSAY_CONFORMANCE", ROOT.parent / "shared/conformance")) / "sklearn.jsonl.gz"
FLOATS = {"NaN": np.nan, "Inf": np.inf, "-Inf": -np.inf}


def decoded(value):
    if isinstance(value, list):
        return [decoded(item) for item in value]
    if isinstance(value, dict):
        return {key: decoded(item) for key, item in value.items()}
    return FLOATS.get(value, value)


def agrees(got, want):
    if isinstance(want, str):
        return got == want or not want.isascii() and re.sub(r"(?m)^ +", "", got) == re.sub(r"(?m)^ +", "", want)
    if isinstance(want, dict):
        return got.keys() == want.keys() and all(agrees(got[key], want[key]) for key in want)
    if isinstance(got, tuple):
        return len(got) == len(want) and all(map(agrees, got, want))
    if want is None:
        return got is None
    return np.shape(got) == np.shape(want) and np.allclose(got, want, rtol=1e-9, atol=1e-9, equal_nan=True)


def fault(case):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            got = getattr(metrics, case["fn"])(**decoded(case["args"]))
        except ValueError as error:
            return None if "error" in case else f"refused: {error}"
    if "error" in case or not agrees(got, decoded(case["want"])):
        return f"got {got}"
    if case.get("undefined") and not any(issubclass(w.category, metrics.UndefinedMetricWarning) for w in caught):
        return "no warning"
    return None


@pytest.mark.parametrize("path", [ROOT / "metrics/testdata/recorded.jsonl.gz", SHARED], ids=["own", "shared"])
def test_recorded_answers(path):
    if not path.exists():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {path}")
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        cases = [json.loads(line) for line in lines]
    faults = [f"{found} for {json.dumps(case)[:600]}" for case in cases if (found := fault(case))]
    print(f"conformance {path.name}: {len(cases) - len(faults)} matched, {len(faults)} wrong, 0 waived")
    assert cases and not faults, "\n".join(faults[:20])
