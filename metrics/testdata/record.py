"""Record scikit-learn's answers on seeded random inputs, for TestRecordedAnswers.

python record.py recorded.jsonl.gz [--rounds N] [--seed N]
"""

import argparse
import gzip
import json
import math
import random
import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
from sklearn import calibration, metrics
from sklearn.exceptions import UndefinedMetricWarning

Label = int | str
Args = dict[str, object]
Call = tuple[str, Args]

LABEL_SETS: list[list[Label]] = [
    [0, 1, 2, 3, 4, 5],
    [-7, -1, 3, 40, 500, 70000],
    ["art", "food", "sport", "a rather long class name", "tech", "weather"],
    ["体育", "财经", "房产", "家居", "教育", "科技"],
]
RATES = ["precision_score", "recall_score", "f1_score", "fbeta_score", "jaccard_score"]


class Maker:
    """Makes calls with few rows, many ties, rare classes and weights of zero."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def maybe(self, **choices: Sequence[object]) -> Args:
        """Give each option one of its values, or leave it at its default."""
        return {name: self.random.choice(values) for name, values in choices.items() if self.random.random() < 0.6}

    def rows(self) -> int:
        return self.random.choice([2, 3, 5, 8, 13, 30])

    def classes(self, count: int) -> list[Label]:
        return sorted(self.random.choice(LABEL_SETS)[:count], key=sort_key)

    def weights(self, rows: int) -> Args:
        kind = self.random.random()
        if kind < 0.5:
            return {}
        if kind < 0.7:
            whole = [float(self.random.randrange(4)) for _ in range(rows - 1)]
            return {"sample_weight": [*whole, 1.0]}
        return {"sample_weight": [self.random.randint(1, 300) / 100 for _ in range(rows)]}

    def probabilities(self, count: int) -> list[float]:
        steps = self.random.choice([4, 10, 1000])
        return [self.random.randint(0, steps) / steps for _ in range(count)]

    def distribution(self, count: int) -> list[float]:
        cuts = sorted(self.random.randint(0, 16) / 16 for _ in range(count - 1))
        return [high - low for low, high in zip([0, *cuts], [*cuts, 1], strict=True)]

    def indicators(self, rows: int, columns: int) -> list[list[int]]:
        return [self.random.choices([0, 0, 1], k=columns) for _ in range(rows)]

    def per_class(self, base: Args, labels: Sequence[Label], extra: str) -> Iterator[Call]:
        subset = self.random.sample(labels, self.random.randint(1, len(labels)))
        for name in RATES:
            policies = [0, 1] if name == "jaccard_score" else [0, 1, math.nan]
            args = base | self.maybe(labels=[subset], zero_division=policies)
            args["average"] = self.random.choice([None, "micro", "macro", "weighted", extra])
            if args["average"] == "binary":
                args["pos_label"] = self.random.choice(labels)
            if name == "fbeta_score":
                args["beta"] = self.random.choice([0.0, 0.5, 2.0, math.inf])
            yield name, args
        yield "precision_recall_fscore_support", base | self.maybe(average=["macro"], beta=[2.0])
        yield "multilabel_confusion_matrix", base | self.maybe(labels=[subset])
        options = self.maybe(labels=[subset], digits=[0, 4], zero_division=[1, math.nan])
        yield "classification_report", base | options
        yield "accuracy_score", base | self.maybe(normalize=[False])
        yield "zero_one_loss", base | self.maybe(normalize=[False])
        yield "hamming_loss", base

    def predictions(self) -> Iterator[Call]:
        rows, classes = self.rows(), self.classes(self.random.choice([2, 2, 3, 6]))
        truth = self.random.choices(classes, k=rows)
        skill = self.random.choice([0, 0.5, 0.9])
        pred = [t if self.random.random() < skill else self.random.choice(classes) for t in truth]
        weights = self.weights(rows)
        base: Args = {"y_true": truth, "y_pred": pred} | weights
        order = self.random.sample(classes, max(2, len(classes) - 1))
        yield from self.per_class(base, classes, "binary")
        yield "confusion_matrix", base | self.maybe(labels=[order], normalize=["true", "pred", "all"])
        yield "matthews_corrcoef", base
        yield "balanced_accuracy_score", base | self.maybe(adjusted=[True])
        options = self.maybe(labels=[order], weights=["linear", "quadratic"])
        yield "cohen_kappa_score", {"y1": truth, "y2": pred} | weights | options
        if len(classes) == 2:
            yield "class_likelihood_ratios", base | {"labels": order}

    def label_sets(self) -> Iterator[Call]:
        rows, columns = self.rows(), self.random.randint(2, 5)
        truth: Args = {"y_true": self.indicators(rows, columns)} | self.weights(rows)
        base = truth | {"y_pred": self.indicators(rows, columns)}
        yield from self.per_class(base, range(columns), "samples")
        yield "multilabel_confusion_matrix", base | {"samplewise": True}
        scores = [self.probabilities(columns) for _ in range(rows)]
        for name in ["roc_auc_score", "average_precision_score"]:
            options = self.maybe(average=[None, "micro", "weighted", "samples"])
            yield name, truth | {"y_score": scores} | options

    def one_score(self) -> Iterator[Call]:
        rows, classes = self.rows(), self.classes(2)
        truth: Args = {"y_true": classes + self.random.choices(classes, k=rows - 2)}
        probabilities = self.probabilities(rows)
        scores = self.random.choice([probabilities, [6 * p - 3 for p in probabilities]])
        positive: Args = {"pos_label": self.random.choice(classes)}
        options = self.maybe(n_bins=[1, 3, 7, 10], strategy=["quantile"])
        yield "calibration_curve", truth | {"y_prob": probabilities} | positive | options
        truth |= self.weights(rows)
        base = truth | {"y_score": scores}
        for name in ["roc_curve", "precision_recall_curve", "det_curve"]:
            yield name, base | positive | self.maybe(drop_intermediate=[True, False])
        yield "confusion_matrix_at_thresholds", base | positive
        yield "roc_auc_score", base | self.maybe(max_fpr=[0.1, 0.5, 1.0])
        yield "average_precision_score", base | positive
        yield "top_k_accuracy_score", base | {"k": 1} | self.maybe(normalize=[False])
        yield "hinge_loss", truth | {"pred_decision": scores}
        yield from self.losses(truth | {"y_proba": probabilities}, positive)
        yield "auc", {"x": sorted(probabilities, reverse=rows % 2 == 0), "y": scores}

    def score_per_class(self) -> Iterator[Call]:
        classes = self.classes(self.random.randint(3, 5))
        labels = classes + self.random.choices(classes, k=self.rows())
        scores = [self.distribution(len(classes)) for _ in labels]
        options = self.maybe(average=["weighted"]) | {"multi_class": "ovo"}
        yield "roc_auc_score", {"y_true": labels, "y_score": scores} | options
        truth: Args = {"y_true": labels} | self.weights(len(labels))
        base = truth | {"y_score": scores}
        options = self.maybe(average=[None, "micro", "weighted"])
        yield "roc_auc_score", base | {"multi_class": "ovr"} | options
        yield "average_precision_score", base | options
        yield "top_k_accuracy_score", base | self.maybe(k=[1, 3], normalize=[False])
        yield "hinge_loss", truth | {"pred_decision": scores}
        yield from self.losses(truth | {"y_proba": scores}, {})

    def losses(self, base: Args, positive: Args) -> Iterator[Call]:
        yield "log_loss", base | self.maybe(normalize=[False])
        yield "brier_score_loss", base | positive | self.maybe(scale_by_half=[True, False])
        yield "d2_log_loss_score", base
        yield "d2_brier_score", base | positive


def sort_key(label: Label) -> tuple[int, str]:
    return (label, "") if isinstance(label, int) else (0, label)


def plain(value: object) -> object:
    """Convert to what JSON can hold."""
    if isinstance(value, np.ndarray | np.generic):
        return plain(value.tolist())
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Inf" if value > 0 else "-Inf"
    return value


def record(name: str, args: Args) -> object:
    function: Callable[..., object] = getattr(calibration if name == "calibration_curve" else metrics, name)
    case: Args = {"fn": name, "args": args}
    arrays = {key: np.array(v) if isinstance(v, list) else v for key, v in args.items()}
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            case["want"] = function(**arrays)
        except ValueError as error:
            case["error"] = str(error)
    if any(w.category is UndefinedMetricWarning for w in caught):
        case["undefined"] = True
    return plain(case)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    maker = Maker(options.seed)
    lines = [
        json.dumps(record(name, args), ensure_ascii=False, separators=(",", ":")) + "\n"
        for _ in range(options.rounds)
        for calls in (maker.predictions, maker.label_sets, maker.one_score, maker.score_per_class)
        for name, args in calls()
    ]
    options.output.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


if __name__ == "__main__":
    main()
