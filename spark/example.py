"""Score and encode a table of examples/. Run it from the top of the checkout: spark-submit spark/example.py."""

from pathlib import Path

from assay_spark import Assay
from pyspark.sql import SparkSession


def main(spark: SparkSession, binary: str = "assay") -> None:
    frame = spark.read.csv(Path("examples/model-a.csv").absolute().as_uri(), header=True, escape='"')

    assay = Assay(spark, binary)
    report = assay.evaluate(frame, truth="label", pred="pred", score="score", ci=True)
    assay.vocab(frame, "vocab.json", text="text", label="label", size=300, length=20)
    shards = assay.encode(frame, "shards", vocab="vocab.json", text="text", label="label")

    print(f"AUC {report['auc']:.4f}")
    print(sum(shard.summary["rows"] for shard in shards), "rows encoded")


if __name__ == "__main__":
    main(SparkSession.builder.getOrCreate())
