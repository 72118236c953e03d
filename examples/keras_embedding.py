"""Trains a small Keras model for one epoch on the arrays that assay encode wrote.

Usage: python keras_embedding.py train.npz test.npz
Then:  assay eval --truth test.npz --score scores.npy
"""

import sys

import keras
import numpy as np

train, test = (np.load(path, allow_pickle=False) for path in sys.argv[1:3])
model = keras.Sequential(
    [
        keras.layers.Embedding(10_000, 16, mask_zero=True),
        keras.layers.GlobalAveragePooling1D(),
        keras.layers.Dense(len(train["classes"]), activation="softmax"),
    ]
)
model.compile(keras.optimizers.Adam(0.01), "sparse_categorical_crossentropy")
# A corpus of class folders is sorted by class, and fit shuffles it.
model.fit(train["x"], train["y"], batch_size=128, epochs=1, verbose=2)
np.save("scores.npy", model.predict(test["x"], verbose=0))
