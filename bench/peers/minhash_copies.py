"""Count the test rows with a near-copy in training, by MinHash: minhash_copies.py datasketch|rensa TRAIN TEST.

As assay does, it indexes the rows of both files, and checks each candidate's similarity.
"""

import json
import re
import sys
from collections.abc import Callable

SIMILARITY, PERMUTATIONS = 0.8, 128
TOKEN = re.compile(r"[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+")

Add = Callable[[int, set[str]], list[int]]  # indexes a row, and returns earlier candidates


def read(path: str) -> list[str]:
    with open(path, encoding="utf-8", newline="\n") as corpus:
        return [line.split("\t", 1)[1] for line in corpus]


def shingles(text: str) -> set[str]:
    tokens = TOKEN.findall(text.lower())
    return set(map(" ".join, zip(tokens, tokens[1:], tokens[2:], strict=False))) or {" ".join(tokens)}


def by_datasketch() -> Add:
    from datasketch import MinHash, MinHashLSH

    index, blank = MinHashLSH(threshold=SIMILARITY, num_perm=PERMUTATIONS), MinHash(num_perm=PERMUTATIONS)

    def add(row: int, items: set[str]) -> list[int]:
        sketch = blank.copy()
        sketch.update_batch([item.encode() for item in items])
        candidates = list(index.query(sketch))
        index.insert(row, sketch)
        return candidates

    return add


def by_rensa() -> Add:
    from rensa import RMinHash, RMinHashLSH

    index = RMinHashLSH(threshold=SIMILARITY, num_perm=PERMUTATIONS, num_bands=16)

    def add(row: int, items: set[str]) -> list[int]:
        sketch = RMinHash(num_perm=PERMUTATIONS, seed=0)
        sketch.update(list(items))
        candidates = list(index.query(sketch))
        index.insert(row, sketch)
        return candidates

    return add


add = {"datasketch": by_datasketch, "rensa": by_rensa}[sys.argv[1]]()
train = read(sys.argv[2])
texts, leaked = train + read(sys.argv[3]), 0
for row, text in enumerate(texts):
    own = shingles(text)
    candidates = add(row, own)
    others = (shingles(texts[other]) for other in candidates if other < len(train) <= row)
    leaked += any(len(own & other) >= SIMILARITY * len(own | other) for other in others)
print(json.dumps({"leaked_rows": leaked}))
