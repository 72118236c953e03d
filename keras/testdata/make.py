"""Writes tiny.npz, a data set in the format of Keras's imdb.npz."""

import numpy as np

np.savez_compressed(
    "tiny.npz",
    x_train=np.array([[1, 2], [3, 2, 1], [4], [5, 2], [1, 1, 6]], dtype=object),
    y_train=np.array([1, 0, 0, 1, 1]),
    x_test=np.array([[3, 2], [1], [6, 5, 4]], dtype=object),
    y_test=np.array([0, 1, 0]),
)
