"""Runs as a client of Spark Connect, which has no SparkContext. It needs a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from pyspark.sql import SparkSession

sys.path.insert(0, str(Path(__file__).parents[1] / "python"))
import assay.spark  # noqa: E402

BINARY = os.environ.get("ASSAY", "assay")
EXAMPLE = Path(__file__).parents[1] / "examples/model-a.csv"


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_LOCAL_HOSTNAME="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    os.chdir(tmp_path_factory.mktemp("connect"))
    session = (
        SparkSession.builder.remote("local[2]")
        .config("spark.connect.grpc.binding.address", "127.0.0.1")
        .config("spark.ui.enabled", "false")
        .config("spark.driver.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
        .getOrCreate()
    )
    yield session
    session.stop()


def test_each_job_runs_without_a_spark_context(spark, tmp_path):
    assert type(spark).__module__ == "pyspark.sql.connect.session"
    frame = spark.read.csv(EXAMPLE.as_uri(), header=True, escape='"')
    on_spark = assay.spark.Assay(spark, BINARY, fan_in=2)

    report = on_spark.evaluate(frame.repartition(3), truth="label", pred="pred", score="score", text="text", id="id")
    on_spark.vocab(frame, tmp_path / "vocab.json", text="text", label="label", length=20)
    [shard] = on_spark.encode(frame, tmp_path / "shards", vocab=tmp_path / "vocab.json", text="text", label="label")

    alone = json.loads(subprocess.check_output([BINARY, "eval", EXAMPLE, "--format=json"]))
    assert [report[key] for key in ("auc", "classes")] == [alone[key] for key in ("auc", "classes")]
    assert shard.summary["rows"] == 200 and shard.path.exists()
    with pytest.raises(assay.AssayError, match="partition-0:1: "):
        on_spark.evaluate(frame, truth="label", score="text")
