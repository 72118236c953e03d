"""Keras's TextVectorization with the words of the imdb preset: keras_encode.py CORPUS OUT.npz.

It prints its seconds, which leave out the imports.
"""

import json
import sys
import time

import numpy as np
import tensorflow as tf
from keras.layers import TextVectorization

WORDS, LENGTH, BATCH = 9996, 256, 1024
FILTERS = r'[!"#$%&()*+,\-./:;<=>?@\[\\\]^_`{|}~\t\n]'

start = time.perf_counter()
with open(sys.argv[1], encoding="utf-8", newline="\n") as corpus:
    labels, texts = zip(*(line.split("\t", 1) for line in corpus), strict=True)
layer = TextVectorization(
    max_tokens=WORDS + 2,
    output_sequence_length=LENGTH,
    standardize=lambda text: tf.strings.regex_replace(tf.strings.lower(text, "utf-8"), FILTERS, " "),
)
batches = tf.data.Dataset.from_tensor_slices(tf.constant(texts)).batch(BATCH)
layer.adapt(batches)
x = np.concatenate(list(batches.map(layer, tf.data.AUTOTUNE).as_numpy_iterator()), dtype=np.int32)
np.savez(sys.argv[2], x=x, y=np.array(labels) == "pos", tokens=layer.get_vocabulary())
print(json.dumps({"seconds": time.perf_counter() - start}))
