"""Embed the texts of a label-tab-text file with all-MiniLM-L6-v2: minilm.py CORPUS OUT.npy."""

import sys
from collections import defaultdict
from itertools import batched

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

MODEL, WIDTH = "Xenova/all-MiniLM-L6-v2", 384

corpus, output = sys.argv[1:]
with open(corpus, encoding="utf-8", newline="\n") as file:
    texts = [line.removesuffix("\n").partition("\t")[2] for line in file]
tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
tokenizer.no_padding()
ids = [encoding.ids for encoding in tokenizer.encode_batch(texts)]
by_length = defaultdict(list)  # so that no batch needs padding
for row, tokens in enumerate(ids):
    by_length[len(tokens)].append(row)

session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))
vectors = np.zeros((len(texts), WIDTH), np.float32)
for rows in (list(batch) for alike in by_length.values() for batch in batched(alike, 48)):
    x = np.array([ids[row] for row in rows])
    states = session.run(None, {"input_ids": x, "attention_mask": np.ones_like(x), "token_type_ids": np.zeros_like(x)})
    means = states[0].mean(axis=1)
    vectors[rows] = means / np.linalg.norm(means, axis=1, keepdims=True)
np.save(output, vectors)
