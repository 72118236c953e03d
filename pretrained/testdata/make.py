"""Trains tiny tokenizers on the project's examples, and records what the tokenizers package gives.

    python make.py PYTHON_WITH_TOKENIZERS_1

It needs tokenizers 0.23, sentencepiece and protobuf, and downloads the tokenizers of MODELS.
"""

import csv
import gzip
import io
import json
import random
import struct
import subprocess
import sys
import tempfile
import unicodedata
import zlib
from pathlib import Path

import sentencepiece
from sentencepiece.sentencepiece_model_pb2 import ModelProto
from tokenizers import AddedToken, Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, processors, trainers

HERE = Path(__file__).parent
MODELS = """google-bert/bert-base-uncased google-bert/bert-base-cased google-bert/bert-base-multilingual-cased
sentence-transformers/all-MiniLM-L6-v2 sentence-transformers/all-mpnet-base-v2 FacebookAI/roberta-base
openai-community/gpt2 FacebookAI/xlm-roberta-base google-t5/t5-small google/flan-t5-small""".split()
with (HERE / "../../examples/reviews.csv").open(encoding="utf-8") as reviews:
    TRAINING = [row["text"] for row in csv.DictReader(reviews)]
TRAINING += ["It's Café Müller's 2nd 足球比赛... they'll say \"no!\" 한국어 ΑΣ 😀 \U0001d165\u302e"] * 20


def random_texts() -> list[str]:
    r = random.Random(0)
    words = " ".join(TRAINING).split()
    spaces = [*" \t\n\u3000\xa0\u2028\x85\x1c\u200b\u200d\ufeff\ufffd\0▁\xad", "  ", "   ", "\r\n", " \n "]
    special = "[CLS] [SEP] [MASK] [UNK] [mask] <s> </s> <mask> <unk> <|endoftext|>".split()
    special += "<extra_id_1> [SE ## ＜s＞ Plot plot".split()
    odd = "'s 'll 'S ' n't İ ß ΑΣ ﬁ ½ … 👨‍👩‍👧 🇨🇳 ❤️ \u0600 \U0001d165 \U0001d16d \u302e \u1dfb \u2e43 ``".split()
    blocks = [(0, 0x80), (0x80, 0x250), (0x300, 0x370), (0xFF01, 0xFF5F), (0x4E00, 0xA000), (0xAC00, 0xD7A4)]
    blocks += [(0x370, 0x3400), (0x1F300, 0x1FB00), (0xE000, 0x30000)]

    def part() -> str:
        kind = r.randrange(20)
        if kind < 14:
            return str(r.choice([words, words, words, [" "], spaces, special, odd][kind // 2])) + " " * (kind < 3)
        if kind < 19:
            block = r.choice(blocks)
            return "".join(chr(r.randrange(*block)) for _ in range(r.randint(1, 3)))
        return r.choice("ae.!0\u0301") * r.choice([3, 7, 14, 15, 16, 40, 100, 101, 300])

    return ["", " ", *("".join(part() for _ in range(r.randrange(30))) for _ in range(300))]


def charsmap() -> bytes:
    sources = [*map(chr, range(0xFF01, 0xFF5F)), *"ﬁ½…\xa0\u3000", "e\u0301"]
    rules = {source: unicodedata.normalize("NFKC", source) for source in sources} | {"\n": " ", "\x1c": ""}
    model = io.BytesIO()
    with tempfile.NamedTemporaryFile("w", suffix=".tsv") as file:
        for rule in rules.items():
            print(*(" ".join(f"{ord(c):X}" for c in side) for side in rule), sep="\t", file=file, flush=True)
        train = sentencepiece.SentencePieceTrainer.train
        train(sentence_iterator=iter(TRAINING), model_writer=model, vocab_size=100, normalization_rule_tsv=file.name)
    return bytes(ModelProto.FromString(model.getvalue()).normalizer_spec.precompiled_charsmap)


def bert(lowercase: bool = True, **steps: bool) -> Tokenizer:
    t = Tokenizer(models.WordPiece(unk_token="[UNK]"))
    t.normalizer = normalizers.BertNormalizer(lowercase=lowercase, **steps)
    t.pre_tokenizer, t.decoder = pre_tokenizers.BertPreTokenizer(), decoders.WordPiece()
    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    t.train_from_iterator(TRAINING, trainers.WordPieceTrainer(vocab_size=300, special_tokens=special))
    pair = "[CLS] $A [SEP] $B:1 [SEP]:1"
    t.post_processor = processors.TemplateProcessing("[CLS] $A [SEP]", pair, [("[CLS]", 2), ("[SEP]", 3)])
    return t


def bpe(special: list[str], model: models.BPE, prefix_space: bool = False, all_bytes: bool = True) -> Tokenizer:
    t = Tokenizer(model)
    t.pre_tokenizer, t.decoder = pre_tokenizers.ByteLevel(add_prefix_space=prefix_space), decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet() if all_bytes else []
    t.train_from_iterator(
        TRAINING, trainers.BpeTrainer(vocab_size=450, special_tokens=special, initial_alphabet=alphabet)
    )
    return t


def unigram(splitter: pre_tokenizers.PreTokenizer, *steps: normalizers.Normalizer) -> Tokenizer:
    t = Tokenizer(models.Unigram())
    t.normalizer = normalizers.Sequence([normalizers.Precompiled(charsmap()), *steps])
    t.pre_tokenizer, t.decoder = splitter, decoders.Metaspace()
    special = ["<pad>", "</s>", "<unk>"]
    t.train_from_iterator(TRAINING, trainers.UnigramTrainer(vocab_size=200, special_tokens=special, unk_token="<unk>"))
    t.add_special_tokens(["<extra_id_1>"])
    t.post_processor = processors.TemplateProcessing("$A </s>", "$A </s> $B </s>", [("</s>", 1)])
    return t


def tiny_tokenizers() -> dict[str, Tokenizer]:
    words = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
    tidy = [normalizers.Replace("``", '"'), normalizers.Strip(), normalizers.Replace(Regex(" {2,}"), "▁")]
    tiny = {
        "bert": bert(),
        "bert cased": bert(lowercase=False),
        "bert with accents": bert(strip_accents=False, clean_text=False, handle_chinese_chars=False),
        "bert with added tokens": bert(),
        "roberta": bpe(["<s>", "<pad>", "</s>", "<unk>"], models.BPE()),
        "gpt2": bpe(["<|endoftext|>"], models.BPE()),
        "bpe with a prefix space": bpe(["<s>"], models.BPE(), prefix_space=True),
        "bpe that lacks bytes": bpe([], models.BPE(), all_bytes=False),
        "bpe that fuses unknown bytes": bpe(["<unk>"], models.BPE(unk_token="<unk>", fuse_unk=True), all_bytes=False),
        "t5": unigram(words),
        "unigram that keeps spaces": unigram(pre_tokenizers.Metaspace(), *tidy),
        "unigram without a prefix": unigram(pre_tokenizers.Metaspace(prepend_scheme="never")),
    }
    tiny["bert cased"].post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    added = [AddedToken("PLOT", single_word=True), AddedToken("<s>", rstrip=True, normalized=False), "[SE", "足球"]
    tiny["bert with added tokens"].add_tokens(added)
    tiny["roberta"].add_special_tokens([AddedToken("<mask>", lstrip=True)])
    tiny["roberta"].post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    tiny["gpt2"].post_processor = processors.ByteLevel()
    return tiny


def record(t: Tokenizer, texts: list[str]) -> dict[str, object]:
    file = t.to_str()
    save_again = "import sys, tokenizers; print(tokenizers.Tokenizer.from_str(input()).to_str(pretty=False))"
    second = subprocess.run([sys.argv[1], "-c", save_again], input=file, stdout=subprocess.PIPE, text=True)
    rows = [t.encode(text) for text in texts]
    decoded = [
        t.decode(t.encode(text, add_special_tokens=False).ids, skip_special_tokens=False) for text in TRAINING[-30:]
    ]
    pairs = []
    for i in range(60):
        length, side = 6 + 3 * i, ["right", "left"][i // 2 % 2]
        t.enable_truncation(length, direction=side)
        single, pair = t.encode(texts[i]), t.encode(texts[i], texts[i + i % 3])
        pairs.append(
            {"length": length, "left": side == "left", "single": single.ids, "ids": pair.ids, "types": pair.type_ids}
        )
    t.no_truncation()
    return {"files": [file, second.stdout], "ids": [row.ids for row in rows], "decoded": decoded, "pairs": pairs}


def digest(name: str, texts: list[str]) -> int:
    """The sum of the CRC-32 of each row's ids."""
    t = Tokenizer.from_pretrained(name)
    t.no_padding()
    t.no_truncation()
    return sum(zlib.crc32(struct.pack(f"<{len(row)}i", *row.ids)) for row in t.encode_batch(texts))


def main() -> None:
    texts, tiny = random_texts(), tiny_tokenizers()
    for name in ["bert", "roberta", "t5"]:
        tiny[name].save(str(HERE / f"{name}.json"), pretty=False)
    recorded = {
        "texts": texts,
        "plain": TRAINING[-30:],
        "tiny": {name: record(t, texts) for name, t in tiny.items()},
        "digests": {name: digest(name, texts) for name in MODELS},
    }
    (HERE / "recorded.json.gz").write_bytes(gzip.compress(json.dumps(recorded).encode(), mtime=0))


if __name__ == "__main__":
    main()
