"""Runs on two real executors. spark_test.go builds the binary and names it in ASSAY."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import example
import numpy as np
import pytest
from assay_spark import Assay, AssayError
from pyspark import TaskContext
from pyspark.ml.evaluation import BinaryClassificationEvaluator
from pyspark.ml.feature import StringIndexer
from pyspark.ml.functions import array_to_vector
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

BINARY = os.environ.get("ASSAY", "assay")
ODD_LABELS = ["(none)", "[a, b]", 'say "no"\tnow', "体育"]
ODD_TEXTS = ['"quoted\nline\r\nbreak', "tab\there, \\ 😀 \u2028 \x00", "__label__x {}", "", None]


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_LOCAL_HOSTNAME="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    os.environ.setdefault("SPARK_SCALA_VERSION", "2.13")
    quick_start = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
    session = (
        SparkSession.builder.master("local-cluster[2,1,1024]")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.ui.enabled", "false")
        .config("spark.ui.showConsoleProgress", "false")
        .config("spark.master.rest.enabled", "false")
        .config("spark.task.maxFailures", "2")
        .config("spark.locality.wait", "0")
        .config("spark.driver.extraJavaOptions", quick_start)
        .config("spark.executor.extraJavaOptions", quick_start)
        .config("spark.sql.warehouse.dir", str(tmp_path_factory.mktemp("warehouse")))
        .getOrCreate()
    )
    yield session
    session.stop()


@pytest.fixture(scope="module")
def assay(spark):
    return Assay(spark, BINARY, fan_in=2)


def frame_of(spark, partitions, schema, failure=None):
    """With failure, the last partition's first attempt dies halfway through its rows and makes that file."""

    def rows(index):
        for i, row in enumerate(partitions[index]):
            is_doomed = failure and index == len(partitions) - 1 and TaskContext.get().attemptNumber() == 0
            if is_doomed and i == len(partitions[index]) // 2:
                failure.touch()
                raise OSError("this attempt is made to fail")
            yield row

    indexes = spark.sparkContext.parallelize(range(len(partitions)), len(partitions))
    return spark.createDataFrame(indexes.flatMap(rows), schema)


def alone(folder, partitions, keys, command, *flags):
    """What one process prints for all the rows."""
    path = folder / "rows.jsonl"
    path.write_text("".join(json.dumps(dict(zip(keys, r, strict=True))) + "\n" for p in partitions for r in p))
    return subprocess.run([BINARY, command, path, *flags], check=True, stdout=subprocess.PIPE).stdout


def test_a_retried_task_changes_no_number(spark, assay, tmp_path):
    rng = random.Random(1)
    rows = [(i % 2, round(rng.betavariate(2 + i % 2, 2), 3), rng.choice("ab")) for i in range(20_000)]
    partitions = [rows[:1], [], rows[1:3000], rows[3000:6000], rows[6000:]]
    schema = "label int, score double, region string"
    frame = frame_of(spark, partitions, schema, tmp_path / "failed")

    report = assay.evaluate(frame, truth="label", score="score", by="region", ci=True)

    assert (tmp_path / "failed").exists()
    assert report["rows"] == len(rows)
    keys = ["label", "score", "region"]
    assert report == json.loads(alone(tmp_path, partitions, keys, "eval", "--by=region", "--ci", "--format=json"))
    frame = frame_of(spark, [rows], schema)
    sparks_own = BinaryClassificationEvaluator(rawPredictionCol="score", numBins=0).evaluate(frame)
    assert report["auc"] == pytest.approx(sparks_own, abs=1e-12)
    bounds = assay.evaluate(frame, truth="label", score="score", bins=64)["auc_bounds"]
    assert bounds["low"] < report["auc"] < bounds["high"]


def test_vectors_weights_and_odd_content(spark, assay, tmp_path):
    rng = random.Random(2)
    rows = [
        (ODD_LABELS[i % 4], [rng.uniform(-3, 3) for _ in range(4)], rng.randrange(1, 9) / 4, ODD_TEXTS[i % 5])
        for i in range(200)
    ]
    partitions = [rows[:2], rows[2:]]  # the first lacks two classes, and its labels look like lists
    frame = frame_of(spark, partitions, "truth string, score array<double>, w double, text string")

    report = assay.evaluate(frame, truth="truth", score=array_to_vector("score"), weight="w", text="text")

    assert [c["label"] for c in report["classes"]] == ODD_LABELS
    keys = ["truth", "score", "w", "text"]
    assert report == json.loads(alone(tmp_path, partitions, keys, "eval", "--weight=w", "--format=json"))


def test_several_labels_a_row(spark, assay, tmp_path):
    partitions = [[([0, 1], [1, 0])], [([2], [1, 2]), ([], [0]), ([1, 2], [])]]  # the first looks like indicators
    frame = frame_of(spark, partitions, "truth array<int>, pred array<int>")
    report = assay.evaluate(frame, truth="truth", pred="pred")
    assert report == json.loads(alone(tmp_path, partitions, ["truth", "pred"], "eval", "--format=json"))


def test_a_bad_row_fails_the_job_with_its_message(spark, assay):
    frame = frame_of(spark, [[(1, 0.5)], [(0, 0.25), (None, 0.75)]], "label int, score double")
    with pytest.raises(AssayError, match='partition-1:2: the truth in "truth" is empty'):
        assay.evaluate(frame, truth="label", score="score")


def test_vocabulary_and_shards_are_those_of_one_process(spark, assay, tmp_path):
    rng = random.Random(3)
    english = [(" ".join(f"w{rng.randrange(900)} word" for _ in range(4)), ODD_LABELS[i % 2]) for i in range(300)]
    chinese = [("国足今晚迎战日本", "体育")]  # alone, it would be split into characters
    partitions = [english[:250], [], chinese, english[250:] + [(text, ODD_LABELS[2]) for text in ODD_TEXTS]]
    keys, schema = ["text", "label"], "text string, label string"
    vocab, stopwords = tmp_path / "vocab.json", tmp_path / "stop.txt"
    stopwords.write_text("word\n")

    frame = frame_of(spark, partitions, schema, tmp_path / "counting failed")
    assay.vocab(frame, vocab, text="text", label="label", size=500, stopwords=stopwords)

    flags = ["--size=500", f"--stopwords={stopwords}", "--form=json", "--multilabel=false"]
    assert vocab.read_bytes() == alone(tmp_path, partitions, keys, "vocab", *flags)

    partitions[0].append(("a row that is longer than any of the other rows", "10"))
    partitions[2].append(("classes that the vocabulary lacks", "9"))
    frame = frame_of(spark, partitions, schema, tmp_path / "encoding failed")
    shards = assay.encode(frame, tmp_path / "shards", vocab=vocab, text="text", label="label", one_hot=True)

    assert (tmp_path / "counting failed").exists() and (tmp_path / "encoding failed").exists()
    assert sorted(os.listdir(tmp_path / "shards")) == ["part-00000.npz", "part-00002.npz", "part-00003.npz"]
    flags = ["--vocab", vocab, "--one-hot", "--multilabel=false", "-o", tmp_path / "whole.npz"]
    alone(tmp_path, partitions, keys, "encode", *flags)
    whole, parts = np.load(tmp_path / "whole.npz"), [np.load(shard.path) for shard in shards if shard.path]
    for name in ["x", "y", "lengths"]:
        np.testing.assert_array_equal(np.concatenate([part[name] for part in parts]), whole[name])
    for part in parts:
        np.testing.assert_array_equal(part["classes"], whole["classes"])


def test_a_failed_encoding_leaves_nothing(spark, assay, tmp_path):
    vocab = tmp_path / "vocab.txt"
    vocab.write_text("<PAD>\n甲\n", encoding="utf-8")
    frame = frame_of(spark, [[("甲", "体育")], [(" ", "体育")], [("甲", None)]], "text string, label string")

    with pytest.raises(AssayError, match="partition-2:1: .*label is empty"):
        assay.encode(frame, tmp_path / "shards", vocab=vocab, text="text", label="label", preset="cnews")
    assert os.listdir(tmp_path) == ["vocab.txt"]

    shards = assay.encode(frame, tmp_path / "shards", vocab=vocab, text="text", preset="cnews")
    assert [(s.summary["rows"], s.summary["dropped"]["rows"]) for s in shards] == [(1, 0), (0, 1), (1, 0)]


def test_the_example(spark, tmp_path, monkeypatch, capsys):
    (tmp_path / "examples").symlink_to(Path(__file__).parent.parent / "examples")
    monkeypatch.chdir(tmp_path)
    example.main(spark, BINARY)
    assert capsys.readouterr().out == "AUC 0.9839\n200 rows encoded\n"


def test_one_hot_rows_are_classes_and_not_sets(spark, assay):
    frame = frame_of(
        spark, [[([1, 0], [0, 1])], [([0, 1], [1, 0]), ([1, 0], [0, 1])]], "truth array<int>, pred array<int>"
    )
    report = assay.evaluate(frame, truth="truth", pred="pred")
    assert (report["accuracy"], report["confusion"]) == (0, [[0, 2], [1, 0]])


def test_scores_follow_a_string_indexer(spark, assay):
    """It orders by frequency, so the first score is that of "spam"."""
    rng = random.Random(4)
    rows = [("ham", rng.gauss(1.7, 1)) if i % 3 == 0 else ("spam", rng.gauss(0, 1)) for i in range(300)]
    frame = frame_of(spark, [rows[:1], rows[1:]], "truth string, x double")
    frame = StringIndexer(inputCol="truth", outputCol="label").fit(frame).transform(frame)
    ham = 1 / (1 + F.exp(1 - F.col("x")))
    frame = frame.withColumn("probability", array_to_vector(F.array(1 - ham, ham)))
    frame = frame.withColumn("pred", F.when(ham > 0.5, "ham").otherwise("spam"))
    pairs = [a > b for is_ham, a in rows for is_spam, b in rows if (is_ham, is_spam) == ("ham", "spam")]

    by_metadata = assay.evaluate(frame, truth="truth", score="probability")
    by_predictions = assay.evaluate(frame.drop("label"), truth="truth", pred="pred", score="probability")

    assert by_metadata["auc"] == by_predictions["auc"] == pytest.approx(np.mean(pairs))


def test_doubts_are_those_of_one_process(spark, assay, tmp_path):
    partitions = [[("Spam", "spam"), ("ham", "ham")], [("spam", "spam"), ("ham", "spam")]]
    report = assay.evaluate(frame_of(spark, partitions, "truth string, pred string"), truth="truth", pred="pred")
    assert any("Spam" in warning for warning in report["warnings"])
    assert report == json.loads(alone(tmp_path, partitions, ["truth", "pred"], "eval", "--format=json"))
