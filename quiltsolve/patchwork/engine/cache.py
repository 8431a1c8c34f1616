"""Caches of small answers by 64-bit key, in an int64 array whose length is a power of two, from 2**16.

A key's low bits choose its slot, and a newer answer replaces an older one. A slot is one word, so
threads can share a cache without a lock:

    63                      16 15         0
    |   the key's high bits   |   answer   |
"""

from typing import Any

from quiltsolve.native.jit import inline
from quiltsolve.native.lanes import prefetch

MISS = -1
_ANSWER_BITS = 16
_ANSWER_MASK = (1 << _ANSWER_BITS) - 1


@inline
def prefetch_answer(slots: Any, key: int) -> None:
    prefetch(slots, key & len(slots) - 1)


@inline
def cache_get(slots: Any, key: int) -> int:
    """The answer kept for the key, or `MISS`."""
    word = slots[key & len(slots) - 1]
    return MISS if (word ^ key) >> _ANSWER_BITS else word & _ANSWER_MASK


@inline
def cache_put(slots: Any, key: int, answer: int) -> None:
    slots[key & len(slots) - 1] = key & ~_ANSWER_MASK | answer
