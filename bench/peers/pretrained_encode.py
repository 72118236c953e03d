"""A pretrained tokenizer, from file to .npz: pretrained_encode.py PEER FOLDER CORPUS LENGTH OUT.npz.

Each peer takes its fastest way to a padded matrix, and is imported only when it is asked for.
"""

import sys
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.int32]

peer, folder, corpus, length, output = sys.argv[1], sys.argv[2], sys.argv[3], int(sys.argv[4]), sys.argv[5]
file = f"{folder}/tokenizer.json"
PAD = 0  # whatever the model's is: only the ids under the mask are compared


def padded(rows: Iterable[Sequence[int] | NDArray[np.generic]], count: int) -> tuple[Matrix, NDArray[np.bool]]:
    x, sizes = np.full((count, length), PAD, np.int32), np.empty(count, np.int32)
    for i, row in enumerate(rows):
        x[i, : len(row)], sizes[i] = row, len(row)
    return x, np.arange(length) < sizes[:, None]


def as_roberta(bare: Matrix, mask: NDArray[np.bool]) -> tuple[Matrix, NDArray[np.bool]]:
    """Puts <s> and </s> around each row."""
    x, sizes = np.full((len(bare), length), PAD, np.int32), mask.sum(axis=1)
    x[:, 0], x[:, 1:-1] = 0, bare
    x[np.arange(len(bare)), sizes + 1] = 2
    return x, np.arange(length) < sizes[:, None] + 2


def with_tokenizers(texts: list[str]) -> tuple[Matrix, NDArray[np.bool]]:
    import tokenizers

    tokenizer = tokenizers.Tokenizer.from_file(file)
    if tokenizers.__version__.startswith("0."):
        tokenizer.enable_truncation(length)
        return padded((row.ids for row in tokenizer.encode_batch_fast(texts)), len(texts))
    tokenizer.truncation = tokenizers.Truncation(max_length=length)
    return padded((np.from_dlpack(row.ids_dlpack) for row in tokenizer.compile().encode_batch(texts)), len(texts))


def with_tokie(texts: list[str]) -> tuple[Matrix, NDArray[np.bool]]:
    import tokie

    tokenizer = tokie.Tokenizer.from_json(file)
    is_bare = len(tokenizer.encode("").ids) == 0  # it leaves RoBERTa's special tokens to its caller
    width = length - 2 * is_bare
    tokenizer.enable_truncation(width)
    ids, sizes = tokenizer.encode_batch_flat(texts)
    x, mask = np.full((len(texts), width), PAD, np.int32), np.arange(width) < sizes[:, None]
    x[mask] = ids
    return as_roberta(x, mask) if is_bare else (x, mask)


def with_flash(texts: list[str]) -> tuple[Matrix, NDArray[np.bool]]:
    from flash_tokenizer import BertTokenizerFlash

    tokenizer = BertTokenizerFlash(f"{folder}/vocab.txt", do_lower_case=True, model_max_length=length)
    return padded(tokenizer.tokenizer.batch_encode(texts, "longest", length, True), len(texts))


def with_gigatoken(texts: list[str]) -> tuple[Matrix, NDArray[np.bool]]:
    """It has only BPE, and leaves RoBERTa's special tokens to its caller."""
    import gigatoken

    tokenizer = gigatoken.Tokenizer(file).as_hf()
    tokenizer.pad_token = tokenizer.convert_ids_to_tokens(PAD)
    rows = tokenizer(
        texts,
        add_special_tokens=False,
        padding="max_length",
        truncation=True,
        max_length=length - 2,
        return_tensors="np",
    )
    return as_roberta(rows["input_ids"], rows["attention_mask"])


with open(corpus, encoding="utf-8", newline="\n") as lines:
    labels, texts = zip(*(line[:-1].split("\t", 1) for line in lines), strict=True)
encode = {"tokenizers": with_tokenizers, "tokie": with_tokie, "flash": with_flash, "gigatoken": with_gigatoken}[peer]
x, mask = encode(list(texts))
np.savez(output, x=x, attention_mask=mask, y=np.unique(labels, return_inverse=True)[1])
