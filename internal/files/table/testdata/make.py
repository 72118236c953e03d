"""Has pandas, pyarrow, polars, datasets and NumPy write small made-up tables. Run it in this folder."""

import datetime as dt
import uuid
from decimal import Decimal

import datasets
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet

moment = dt.datetime(2024, 1, 2, 3, 4, 5, 600000)
types = pa.table(
    {
        "small": pa.array([Decimal("1.00"), Decimal("-0.05"), None], pa.decimal128(5, 2)),
        "wide": pa.array([Decimal(1), Decimal(-(10**30)), None], pa.decimal128(38, 0)),
        "half": pa.array(np.array([0.5, -2, np.nan], "f2"), from_pandas=True),
        "date": [moment.date(), dt.date(1969, 12, 31), None],
        "time": [moment.time(), dt.time(0), None],
        "stamp": pa.array([moment, dt.datetime(1960, 1, 1), None], pa.timestamp("ms")),
        "utc": pa.array([moment, None, None], pa.timestamp("ns", "UTC")),
        "uuid": pa.array([uuid.UUID(int=255).bytes, None, None], pa.uuid()),
        "byte": pa.array([255, 0, None], pa.uint8()),
        "signed": pa.array([-3, 300, None], pa.int16()),
        "flag": [True, False, None],
        "kind": pa.array(["体育", None, "体育"]).dictionary_encode(),
        "long": pa.array(["a", "", None], pa.large_string()),
    }
)
nested = pa.table(
    {
        "list": [[0.5, None], [], None],
        "deep": [[[1, 2], [], None, [3]], [[4]], None],
        "fixed": pa.array([[1, 2], [3, 4], [5, 6]], pa.list_(pa.float32(), 2)),
        "top": [[{"label": "a", "score": 0.75}, {"label": "b", "score": 0.25}], [], None],
        "meta": [{"by": "x", "n": 1}, {"by": None, "n": 2}, None],
    }
)
for name, table in {"types": types, "nested": nested}.items():
    pa.parquet.write_table(table, f"{name}.parquet", store_schema=False, write_statistics=False)
    pa.feather.write_feather(table, f"{name}.feather", chunksize=2)
pa.parquet.write_table(types.select(["stamp"]), "int96.parquet", use_deprecated_int96_timestamps=True)
views = {
    "text": ["short", "a text of more than twelve bytes", None],
    "kind": pl.Series(["b", "a", "b"], dtype=pl.Categorical),
}
pl.DataFrame(views).write_ipc("views.arrow", compression="zstd")

features = datasets.Features({"text": datasets.Value("string"), "label": datasets.ClassLabel(names=["neg", "pos"])})
rows = datasets.Dataset.from_dict({"text": ["good film", "dull film", "a film"], "label": [1, 0, -1]}, features)
rows.to_parquet("classlabel.parquet")
datasets.DatasetDict(train=rows.select([0, 1]), test=rows).save_to_disk("datasets", num_shards={"train": 1, "test": 2})

frame = pd.DataFrame({"label": ["a", "b"], "pred": ["b", "b"]})
for ending in "zip", "bz2", "xz":
    frame.to_csv(f"table.csv.{ending}", index=False)
frame.assign(topic="t", id=[7, 8]).set_index(["topic", "id"]).to_excel("merged.xlsx")
for engine in "openpyxl", "xlsxwriter":
    frame.assign(pred=["=A2", "=A3"]).to_excel(f"formulas-{engine}.xlsx", index=False, engine=engine)

np.savez(
    "extras.npz",
    classes_=np.arange(3),
    y_true=[0, 1],
    threshold=0.5,
    score=np.array([0.25, 1], object),
    probs=np.array([[0.5, 0.5], [np.float32(0.25), np.float64(0.75)]], object),
    rows=pd.Series([np.array([0.5, 0.5]), [0.25, 0.75]]).to_numpy(),
    right=np.array([True, False], object),
    name=np.array(["a", None], object),
    images=np.zeros((2, 2, 2)),
    settings=np.array({"seed": 1}),
)
with open("version3.npy", "wb") as file:
    np.lib.format.write_array(file, np.array([0, 1]), version=(3, 0))
