"""The transposition table: an int64 array of buckets, shared by threads without a lock.

A bucket has two entries: one that keeps the deepest result and one that takes whatever is left. An
entry is `key ^ data` and `data`, so one torn by two writers matches no key. Entries of an earlier
search count as empty, which makes every search repeatable without clearing the table.
"""

from typing import Any, NamedTuple

from quiltsolve.native.jit import inline
from quiltsolve.patchwork.model.state import NO_MOVE

AT_LEAST, AT_MOST, EXACTLY = 1, 2, 3
BUCKET_WORDS = 4
GENERATIONS = 1 << 19


class Entry(NamedTuple):
    bound: int  # 0 if nothing is known
    depth: int
    value: int
    move: int


@inline
def _bucket(table: Any, key: int) -> int:
    return ((key & 0x7FFFFFFF) * (len(table) // BUCKET_WORDS) >> 31) * BUCKET_WORDS


@inline
def probe(table: Any, generation: int, key: int) -> Entry:
    first = _bucket(table, key)
    for at in range(first, first + BUCKET_WORDS, 2):
        data = table[at + 1]
        if table[at] ^ data == key and data >> 44 == generation:
            return Entry(data >> 42 & 3, data >> 32 & 1023, (data >> 16 & 0xFFFF) - 32768, data & 0xFFFF)
    return Entry(0, 0, 0, NO_MOVE)


@inline
def store(table: Any, generation: int, key: int, entry: Entry) -> None:
    at = _bucket(table, key)
    kept = table[at + 1]
    if kept >> 44 == generation and kept >> 32 & 1023 > entry.depth and table[at] ^ kept != key:
        at += 2
    data = generation << 44 | entry.bound << 42 | entry.depth << 32 | entry.value + 32768 << 16 | entry.move
    table[at], table[at + 1] = key ^ data, data


@inline
def settles(entry: Entry, alpha: int, beta: int) -> bool:
    """Whether the entry's value answers a search with this window."""
    if entry.value >= beta:
        return entry.bound & AT_LEAST != 0
    return entry.bound & AT_MOST != 0 if entry.value <= alpha else entry.bound == EXACTLY
