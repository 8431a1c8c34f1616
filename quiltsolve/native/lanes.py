"""Rows of float32 as single values, which kernels keep in vector registers.

`row` reads one from a matrix field of a record, whose width is known when compiling. Rows take `+` and
`*` (by a row or a number). Nothing is fused or reordered, so every processor gives the same bits.
In Python a row is a numpy array; `lowering.lanes` has the machine code.
"""

from typing import Any

import numpy as np

Lanes = Any


def row(matrix: Any, index: int) -> Lanes:
    return matrix[index].copy()


def set_row(matrix: Any, index: int, lanes: Lanes) -> None:
    matrix[index] = lanes


def where_positive(test: Lanes, lanes: Lanes) -> Lanes:
    """`lanes` where `test` is above zero, and zero elsewhere."""
    return np.where(test > 0, lanes, np.float32(0))


def total(lanes: Lanes) -> float:
    return lanes.sum()


def new_record(dtype: np.dtype) -> Any:
    """A zeroed record that starts on a cache line. Kernels take a record as one pointer."""
    memory = np.zeros(dtype.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + dtype.itemsize].view(np.dtype((np.record, dtype)))[0]
