"""Saves one made-up table of predictions in each form that pandas and NumPy offer. Run it in this folder."""

import numpy as np
import pandas as pd

names = np.array(["bird", "cat", "dog"])
random = np.random.default_rng(1)
truth = np.arange(12) % 3
scores = (random.dirichlet([1, 1, 1], 12) + 0.5 * np.eye(3)[truth]) / 1.5
scores = scores.round(6)

table = pd.DataFrame({"label": names[truth], "pred": names[scores.argmax(1)]})
lists = table.assign(probs=scores.tolist())
table[["prob_" + name for name in names]] = scores

table.to_csv("table.csv", index=False)
table.to_csv("indexed.csv.gz", compression={"method": "gzip", "mtime": 0})
table.to_csv("table.tsv.zst", sep="\t", index=False)
table.to_csv("semicolons.csv", sep=";", decimal=",", index=False, encoding="utf-8-sig")
table.to_json("table.jsonl", orient="records", lines=True)
table.to_json("records.json", orient="records", indent=1)
table.to_json("columns.json")
table.to_excel("table.xlsx")
table.to_parquet("table.parquet")
lists.to_parquet("lists.parquet")
lists.to_csv("lists.csv", index=False)
np.savez("arrays.npz", y_true=truth, y_prob=scores, classes=names)
np.save("onehot.npy", np.eye(3, dtype=np.float32)[truth])
np.save("fortran.npy", np.asfortranarray(scores))
np.save("names.npy", names)
np.savetxt("scores.txt", scores)
