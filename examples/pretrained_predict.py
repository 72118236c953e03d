"""Scores the arrays of `assay encode --tokenizer MODEL` with that model: pretrained_predict.py MODEL TEST.npz."""

import sys

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification

model = AutoModelForSequenceClassification.from_pretrained(sys.argv[1])
test = np.load(sys.argv[2])
batches = zip(*(torch.from_numpy(test[name]).split(32) for name in ["x", "attention_mask"]), strict=True)
with torch.inference_mode():
    logits = torch.cat([model(input_ids=x, attention_mask=mask).logits for x, mask in batches])
np.save("scores.npy", logits.softmax(dim=1).numpy())
