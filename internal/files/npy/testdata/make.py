"""Writes arrays.npz, the arrays that the tests read, with NumPy itself."""

import io
import pickle
import zipfile
from collections import OrderedDict

import numpy as np


def pickled(items: list[object], protocol: int) -> bytes:
    array = np.empty(len(items), dtype=object)
    for i, item in enumerate(items):
        array[i] = item
    out = io.BytesIO()
    header = {"descr": "|O", "fortran_order": False, "shape": array.shape}
    np.lib.format.write_array_header_1_0(out, header)
    return out.getvalue() + pickle.dumps(array, protocol)


np.savez_compressed(
    "arrays.npz",
    int8=np.array([-128, 127], dtype="i1"),
    big_endian=np.array([-2, 258], dtype=">i4"),
    uint16=np.array([65535], dtype="<u2"),
    bools=np.array([[True, False]]),
    half=np.array([0.5, -2, 2**-24, np.inf], dtype="f2"),
    single=np.array([0.25], dtype=">f4"),
    fortran=np.asfortranarray([[1.0, 2, 3], [4, 5, 6]]),
    unicode=np.array(["体育", "a", ""]),
    utf8=np.array([b"ham", "é".encode()]),
    empty=np.zeros((0, 3)),
    cube=np.zeros((1, 1, 1)),
    complex=np.zeros(1, dtype=complex),
    huge=np.array([2**63], dtype="u8"),
)
rows: list[object] = [[1, 300, 70000], [], np.array([4, 200], ">i2"), [np.int64(6)]]
with zipfile.ZipFile("arrays.npz", "a", zipfile.ZIP_DEFLATED) as archive:
    archive.writestr("lists2.npy", pickled(rows, 2))
    archive.writestr("lists4.npy", pickled(rows, 4))
    archive.writestr("objects.npy", pickled(["pos", "体育"], 4))
    archive.writestr("mixed.npy", pickled(["pos", 1], 4))
    archive.writestr("dict.npy", pickled([{1: 2}], 4))
    archive.writestr("ordered.npy", pickled([OrderedDict], 4))
    archive.writestr("function.npy", pickled([io.open], 2))
