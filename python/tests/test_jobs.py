"""The job functions, beside the commands that they stand for."""

import html
import inspect
import io
import json
import logging
import pickle
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import assay

pytestmark = pytest.mark.filterwarnings("ignore::assay.AssayWarning")


@pytest.fixture
def command(binary):
    def run(*arguments):
        return subprocess.run([binary, *map(str, arguments)], check=True, capture_output=True).stdout.decode()

    return run


@pytest.fixture
def predictions(examples):
    return pd.read_csv(examples / "model-a.csv")


@pytest.fixture
def reviews(examples):
    frame = pd.read_csv(examples / "reviews.csv")[["text", "label"]]
    return frame.set_axis([f"r{i}" for i in frame.index])


def numbers(report):
    return {key: report[key] for key in ("rows", "accuracy", "auc", "classes", "macro", "confusion")}


def test_every_command_and_flag_has_a_function_and_a_keyword(command):
    names = set(re.findall(r"(?m)^  ([a-z]+) {2,}\S", command("--help"))) - {"help", "completion", "version"}
    assert len(names) >= 12
    for name in names:
        function = getattr(assay, "evaluate" if name == "eval" else name)
        flags = set(re.findall(r"(?m)^ +(?:-\w, )?--([a-z-]+)", command(name, "--help"))) - {"help", "quiet"}
        assert {flag.replace("-", "_") for flag in flags} <= set(inspect.signature(function).parameters), name


def test_a_path_gives_the_json_and_the_text_of_the_command(command, examples):
    path = examples / "model-a.csv"
    report = assay.evaluate(path, ci=True, by="length", zero_division=np.nan, seed=np.int64(3))
    flags = ["--ci", "--by=length", "--zero-division=nan", "--seed=3"]
    assert report.to_dict() == json.loads(command("eval", path, *flags, "--format=json"))
    assert f"{report}\n" == command("eval", path, *flags)
    assert f"{assay.evaluate(path, format='markdown')}\n" == command("eval", path, "--format=markdown")
    assert report["accuracy"] == report.accuracy == report.to_dict()["accuracy"]


FRAMES = {
    "pandas": lambda f: f,
    "pandas categories": lambda f: f.astype({"label": "category", "pred": "category"}),
    "pandas objects": lambda f: f.astype(object),
    "pandas arrow": lambda f: f.convert_dtypes(dtype_backend="pyarrow"),
    "polars": pl.from_pandas,
    "polars lazy": lambda f: pl.from_pandas(f).lazy(),
    "arrow": pa.Table.from_pandas,
    "columns": lambda f: f.to_dict("list"),
    "records": lambda f: f.to_dict("records"),
    "structured": lambda f: f.to_records(index=False),
}


@pytest.mark.parametrize("kind", FRAMES)
def test_any_frame_gives_the_report_of_its_file(kind, predictions, examples):
    assert assay.evaluate(FRAMES[kind](predictions)).to_dict() == assay.evaluate(examples / "model-a.csv").to_dict()


def test_columns_may_be_given_as_values(predictions, examples):
    want, f = numbers(assay.evaluate(predictions)), predictions
    assert numbers(assay.evaluate(truth=f.label, pred=f.pred.tolist(), score=f.score.to_numpy())) == want
    assert numbers(assay.evaluate(f.assign(pred="neg"), pred=f.pred)) == want
    assert numbers(assay.evaluate(examples / "model-a.csv", pred=f.pred)) == want
    matrix = np.column_stack([1 - f.score, f.score])
    for score in matrix, matrix.tolist(), {"pos": f.score, "neg": 1 - f.score}, pd.DataFrame(matrix):
        assert assay.evaluate(truth=f.label, score=score).auc == pytest.approx(want["auc"])
    named = pd.DataFrame({"pos": f.score, "neg": 1 - f.score})
    assert assay.evaluate(truth=f.label, score=named).auc == pytest.approx(want["auc"])


def test_several_labels_a_row():
    as_lists = assay.evaluate(truth=[["a", "b"], ["b"], []], pred=[{"a"}, {"b"}, {"a"}])
    as_matrix = assay.evaluate(
        truth=np.array([[1, 1], [0, 1], [0, 0]]), pred=[[1, 0], [0, 1], [1, 0]], names=["a", "b"]
    )
    assert as_lists.macro == as_matrix.macro and as_lists.accuracy == pytest.approx(1 / 3)
    assert as_matrix.to_pandas().index.tolist() == ["a", "b"]


def test_names_as_a_list_or_a_dictionary():
    for names in ["a, b", "体育"], {1: "体育", 0: "a, b"}:
        assert assay.evaluate(truth=[0, 1], pred=[0, 1], names=names).to_pandas().index.tolist() == ["a, b", "体育"]


def test_rows_are_named_by_the_index(predictions):
    frame = predictions.drop(columns="id").set_axis(range(1000, 1000 + len(predictions)))
    mistakes = assay.evaluate(frame).to_pandas("mistakes")
    assert len(mistakes) and mistakes.text.tolist() == frame.loc[mistakes.index].text.tolist()
    with pytest.raises(assay.InputError, match="1003"):
        assay.evaluate(frame.assign(label=frame.label.drop(1003)))
    positions = assay.evaluate(truth=frame.label.tolist(), score=frame.score.tolist(), text=frame.text.tolist())
    assert all(frame.text.iloc[int(row["id"])] == row["text"] for row in positions.mistakes)


def test_a_reordered_index_is_doubted(predictions):
    with pytest.warns(assay.AssayWarning, match="paired by position"):
        assay.evaluate(truth=predictions.label, pred=predictions.pred[::-1])


def test_notices_become_warnings_and_logs(caplog):
    with pytest.warns(assay.AssayWarning, match="Spam") as caught, caplog.at_level(logging.INFO, "assay"):
        report = assay.evaluate({"label": ["Spam", "spam", "ham"], "pred": ["spam", "spam", "ham"]})
    assert caught[0].filename == __file__
    assert caplog.messages == [n.message for n in report.notices if n.level != "warning"] != []


def test_errors_name_keywords(tmp_path):
    with pytest.raises(assay.InputError, match="positive=") as caught:
        assay.evaluate(truth=["fraud", "ok"], score=[0.9, 0.1])
    assert "--" not in str(caught.value) and caught.value.code
    with pytest.raises(assay.UsageError, match="bins= must be at least"):
        assay.evaluate(truth=[0, 1], score=[0.1, 0.9], bins=2)
    with pytest.raises(TypeError, match="threshold= takes a finite number"):
        assay.evaluate(truth=[0, 1], score=[0.1, 0.9], threshold="high")
    with pytest.raises(ValueError, match="pred= has 1 rows"):
        assay.evaluate(truth=[0, 1], pred=[0])
    with pytest.raises(FileNotFoundError):
        assay.evaluate(tmp_path / "absent.csv")
    with pytest.raises(assay.InputError, match="[一-鿿]"):
        assay.evaluate(truth=["fraud", "ok"], score=[0.9, 0.1], lang="zh")


def test_a_missed_gate_raises_and_carries_the_result(predictions):
    assert assay.evaluate(predictions, require="accuracy>=0.5").accuracy >= 0.5
    with pytest.raises(assay.GateError, match="accuracy") as caught:
        assay.evaluate(predictions, require=["auc>=0.5", "accuracy>=1"])
    assert caught.value.result.rows == len(predictions)


def test_the_page_is_the_commands_and_stays_in_its_frame(examples, tmp_path):
    report = assay.evaluate(examples / "model-a.csv", html=tmp_path / "page.html")
    copy = pickle.loads(pickle.dumps(assay.evaluate(examples / "model-a.csv")))
    page = (tmp_path / "page.html").read_text("utf-8")
    assert report.to_html() == copy.to_html() == page
    [content] = re.fullmatch(r'<iframe srcdoc="([^"<>]*)"[^<>]*></iframe>', report._repr_html_()).groups()
    assert html.unescape(content) == page


def test_relative_paths_follow_the_working_folder(predictions, tmp_path, monkeypatch):
    assay.evaluate(predictions)
    monkeypatch.chdir(tmp_path)
    assay.evaluate(predictions[:50], save_state="a.state")
    assay.evaluate(predictions[50:], save_state="b.state")
    assert numbers(assay.merge("a.state", "b.state")) == numbers(assay.evaluate(predictions))


def test_curve_and_compare(command, examples, predictions):
    a, b = examples / "model-a.csv", examples / "model-b.csv"
    assert assay.curve("pr", a).to_dict() == json.loads(command("curve", "pr", a, "--format=json"))
    assert {"threshold", "recall"} <= set(
        assay.curve("pr", truth=predictions.label, score=predictions.score).to_pandas()
    )
    assert assay.compare(a, b).to_dict() == json.loads(command("compare", a, b, "--format=json"))
    other = pd.read_csv(b)
    for compared in (
        assay.compare({"svm": predictions, "bert": other}),
        assay.compare(truth=predictions.label, pred={"svm": predictions.pred, "bert": other.pred}),
    ):
        assert [model["name"] for model in compared.models] == ["svm", "bert"] and len(compared.to_pandas())
    assert len(assay.compare(truth=predictions.label, pred=[predictions.pred, other.pred]).models) == 2


def test_train_predict_and_evaluate_chain_in_memory(command, reviews, tmp_path):
    trained = assay.train(reviews[:150])
    predicted = assay.predict(trained, reviews[150:])
    frame = predicted.to_pandas()
    assert frame.index.equals(reviews.index[150:]) and frame.truth.tolist() == reviews.label[150:].tolist()
    assert assay.evaluate(predicted).accuracy == (frame.truth == frame.pred).mean()
    assert assay.predict(trained, reviews[150:151], format="jsonl").to_dict() == predicted.to_dict()[:1]
    assert str(assay.predict(trained, reviews[150:], format="csv")).startswith("id,truth,pred,")
    trained.save(tmp_path / "model")
    reviews[150:].to_csv(tmp_path / "test.csv", index_label="id")
    assert predicted.to_dict() == json.loads(
        command("predict", tmp_path / "model", tmp_path / "test.csv", "--format=json")
    )
    assert (
        assay.predict(tmp_path / "model", reviews.text[150:].tolist()).to_pandas().pred.tolist() == frame.pred.tolist()
    )
    assert assay.evaluate(assay.train(reviews.text, label=reviews.label, folds=3)).rows == len(reviews)


def test_a_tuned_rule_is_applied_from_memory_or_its_file(predictions, tmp_path):
    validation, test = (rows[["label", "score"]] for rows in (predictions[:100], predictions[100:]))
    tuned = assay.tune(validation, maximize="f1", output=tmp_path / "theirs")
    tuned.save(tmp_path / "ours")
    assert (tmp_path / "ours").read_bytes() == (tmp_path / "theirs").read_bytes()
    assert numbers(assay.evaluate(test, rule=tuned)) == numbers(assay.evaluate(test, rule=tmp_path / "theirs"))
    assert len(tuned.to_pandas())


def test_explore(command, examples, reviews):
    path = examples / "reviews.csv"
    assert assay.explore(path).to_dict() == json.loads(command("explore", path, "--format=json"))
    survey = assay.explore(list(zip(reviews.label, reviews.text, strict=True)))
    assert survey.to_pandas().set_index("class").rows["pos"] == 100 and len(survey.to_pandas("histogram"))


def test_audit_names_rows_by_the_index(reviews):
    found = assay.audit(reviews[:150], pd.concat([reviews[150:], reviews[:3]]), table="copies")
    assert found.leaked_rows >= 3 and len(found.to_pandas()) >= 3
    labels = assay.audit(reviews).to_pandas()
    assert labels.index.equals(reviews.index) and labels.label.equals(reviews.label)
    wrong = (reviews.label == "pos") ^ (reviews.index == "r7")
    judged = assay.audit(reviews, probabilities=pd.DataFrame({"pos": 0.05 + 0.9 * wrong, "neg": 0.95 - 0.9 * wrong}))
    assert judged.to_pandas("labels").suspicion.idxmax() == "r7"


def test_answers_are_mapped_by_a_dictionary():
    report = assay.evaluate(truth=["pos", "neg"], pred=["thumbs up", "neg"], map={"thumbs up": "pos"})
    assert report.accuracy == 1


def test_split_gives_back_the_rows_of_a_frame(reviews):
    parts = assay.split(reviews, val=0.2, test=0.1)
    assert [len(part) for part in (parts.train, parts.val, parts.test)] == [part["rows"] for part in parts.parts]
    assert pd.concat([parts.train, parts.val, parts.test]).loc[reviews.index].equals(reviews)


def test_encode_gives_the_arrays_of_the_command_and_batches(command, examples, tmp_path):
    corpus = examples / "news.train.txt"
    vocabulary = assay.vocab(corpus, size=300, length=20)
    vocabulary.save(tmp_path / "vocab.json")
    encoded = assay.encode(corpus, vocab=vocabulary)
    summary = command("encode", corpus, "--vocab", tmp_path / "vocab.json", "-o", tmp_path / "a.npz", "--format=json")
    assert encoded.to_dict() == json.loads(summary)
    for name, array in np.load(tmp_path / "a.npz").items():
        np.testing.assert_array_equal(getattr(encoded, name), array)
    np.testing.assert_array_equal(assay.encode(corpus, vocab=vocabulary, output=tmp_path / "b.npz").x, encoded.x)

    first, second = list(encoded.batches(64)), list(encoded.batches(64))
    assert [len(y) for _, y in first] == [64, 64, 32] and not np.array_equal(first[0][0], second[0][0])
    rows = sorted((*row, label) for x, y in first for row, label in zip(x.tolist(), y.tolist(), strict=True))
    assert rows == sorted(map(tuple, np.column_stack([encoded.x, encoded.y]).tolist()))
    decoded = json.loads(command("decode", tmp_path / "a.npz", "--vocab", tmp_path / "vocab.json", "--format=json"))
    assert assay.decode(encoded, vocab=vocabulary).to_dict() == assay.decode(encoded.x, vocab=vocabulary).to_dict()
    assert assay.decode(encoded.x, vocab=vocabulary).to_dict() == decoded


def test_progress_is_drawn_and_cleared(monkeypatch):
    from assay._progress import ProgressLine

    monkeypatch.setattr(sys, "stderr", io.StringIO())
    ProgressLine("train", None)([{"name": "fitting", "done": 1, "total": 4}])
    assert sys.stderr.getvalue() == ""
    line = ProgressLine("train", True)
    line([{"name": "fitting", "done": 1, "total": 4}])
    line.clear()
    assert re.fullmatch(r"\rassay train: fitting \[=+ +\] 25% \d+ s\r +\r", sys.stderr.getvalue())


def test_systems_of_frames_leave_the_folder_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    right = pd.DataFrame({"truth": [0, 1] * 10, "pred": [0, 1] * 10})
    half = right.assign(pred=0)
    half.to_csv("b_old.csv", index=False)
    by_pattern = assay.compare({"a1": half, "a2": half, "b1": right, "b2": right}, system=["a=a*", "b=b*"])
    by_list = assay.compare(system={"a": [half, "b_old.csv"], "b": [right, right]})
    for result in (by_pattern, by_list):
        found = {s["name"]: (len(s["runs"]), s["accuracy"]["mean"]) for s in result.systems}
        assert found == {"a": (2, 0.5), "b": (2, 1)}


@pytest.mark.parametrize("option", [{"html": True}, {"mistakes": False}, {"save_state": 1}])
def test_an_output_must_be_a_path(option, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(assay.UsageError, match="takes the path"):
        assay.evaluate(truth=[0, 1], pred=[0, 1], **option)
    assert not list(tmp_path.iterdir())
