"""Rows of float32, int16 or bytes as single values, which kernels keep in vector registers.

`row` reads one from a matrix field of a record, whose width is known when compiling. Rows take `+`, and
rows of floats take `*` (by a row or a number). Nothing is fused or reordered, so every processor gives
the same bits. In Python a row is a numpy array; `lowering.lanes` has the machine code.

A row of bytes has a lane for each bit of a `Wide`, so it can hold a small number for each cell of a board.
"""

from typing import Any

import numpy as np

from quiltsolve.native.bits import Wide

Lanes = Any
BYTE_LANES, FULL_BYTE = 128, 255

_CACHE_LINE, _HUGE_PAGE = 64, 2 << 20


def row(matrix: Any, index: int) -> Lanes:
    return matrix[index].copy()


def set_row(matrix: Any, index: int, lanes: Lanes) -> None:
    matrix[index] = lanes


def where_positive(test: Lanes, lanes: Lanes) -> Lanes:
    """`lanes` where `test` is above zero, and zero elsewhere."""
    return np.where(test > 0, lanes, np.float32(0))


def positive_lanes(lanes: Lanes) -> Wide:
    """A bit for each of at most 128 floats that is above zero."""
    return Wide(sum(1 << lane for lane in np.flatnonzero(lanes > 0).tolist()))


def as_floats(lanes: Lanes) -> Lanes:
    return lanes.astype(np.float32)


def total(lanes: Lanes) -> float:
    return lanes.sum()


def bytes_where(bits: Wide, number: int) -> Lanes:
    """A row of bytes that holds `number` for each set bit, and zero elsewhere."""
    return np.array([number * (bits >> lane & 1) for lane in range(BYTE_LANES)], np.uint8)


def bytes_from(array: Any, start: int) -> Lanes:
    """The row that starts at any byte of an array. The rows of a matrix run on into each other."""
    return array.ravel()[start : start + BYTE_LANES].copy()


def capped_sum(first: Lanes, second: Lanes) -> Lanes:
    """The sum of two rows of bytes, which stops at `FULL_BYTE`."""
    return first + np.minimum(second, FULL_BYTE - first)


def lesser(first: Lanes, second: Lanes) -> Lanes:
    return np.minimum(first, second)


def least_byte(lanes: Lanes) -> int:
    return int(lanes.min())


def bytes_up_to(lanes: Lanes, most: int) -> Wide:
    """A bit for each byte that is at most `most`."""
    return positive_lanes(lanes <= most)


def prefetch(array: Any, index: int) -> None:
    """Start loading `array[index]` into the processor's cache, because it will be read soon."""


def new_array(size: int, dtype: Any) -> np.ndarray:
    """A zeroed array that starts on a cache line or, if it is large, on a huge page.

    Memory that is read at random is much faster in huge pages, and only whole ones count.
    """
    length = size * np.dtype(dtype).itemsize
    boundary = _HUGE_PAGE if length >= _HUGE_PAGE else _CACHE_LINE
    memory = np.zeros(length + 2 * boundary, np.uint8)
    start = -memory.ctypes.data % boundary
    return memory[start : start + length].view(dtype)


def new_record(dtype: np.dtype) -> Any:
    """A zeroed record, aligned as by `new_array`. Kernels take a record as one pointer."""
    return new_array(1, np.dtype((np.record, dtype)))[0]
