"""The arrays of the cnews preset, with a Counter and lists: counter_encode.py CORPUS OUT.npz."""

import sys
from collections import Counter

import numpy as np

CLASSES = ["体育", "财经", "房产", "家居", "教育", "科技", "时尚", "时政", "游戏", "娱乐"]
SIZE, LENGTH = 5000, 600

labels, texts = [], []
counts = Counter[str]()
with open(sys.argv[1], encoding="utf-8", newline="\n") as corpus:
    for line in corpus:
        label, _, text = line.strip().partition("\t")
        if text:
            labels.append(CLASSES.index(label))
            texts.append(text)
            counts.update(text)

id_of = {char: i for i, (char, _) in enumerate(counts.most_common(SIZE - 1), 1) if not char.isspace()}
x = np.zeros((len(texts), LENGTH), np.int32)
for row, text in zip(x, texts, strict=True):
    ids = [id_of[char] for char in text if char in id_of][-LENGTH:]
    row[LENGTH - len(ids) :] = ids
np.savez(sys.argv[2], x=x, y=np.eye(len(CLASSES), dtype=np.int32)[labels])
