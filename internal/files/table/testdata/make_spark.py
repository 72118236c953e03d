"""Has Spark write one made-up table in each of its formats. Run it in this folder."""

from pyspark.ml.feature import StringIndexer
from pyspark.ml.linalg import Vectors
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false").getOrCreate()
rows = [
    ("pos", 'say "hi", C:\\dir\\', "a/b", Vectors.dense(0.25, 0.75)),
    ("neg", "two\nlines", "a/b", Vectors.sparse(2, {0: 1.0})),
    ("pos", "back\\slash", None, Vectors.dense(0.5, 0.5)),
]
table = spark.createDataFrame(rows, "label text topic probability".split()).coalesce(1)
plain = table.drop("probability")

plain.write.partitionBy("topic").csv("spark/csv", header=True)
plain.drop("topic").repartition(2).write.csv("spark/bare", sep="\t", compression="gzip")
table.write.option("maxRecordsPerFile", 2).json("spark/json")
StringIndexer(inputCol="label", outputCol="index").fit(table).transform(table).write.partitionBy("topic").parquet(
    "spark/parquet"
)
