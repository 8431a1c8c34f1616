"""The transposition table: what searches have found out about positions, by key.

It is an int64 array of buckets. A bucket has two entries: one keeps the deepest result, and the other
takes whatever is left. An entry is two words, `key ^ data` and `data`. So threads share the table
without a lock: an entry torn by two writers matches no key. The data is

    62          44 43   42 41     32 31          16 15         0
    | generation  | bound |  depth  | value + bias |    move    |

Each search is a new generation, and says which is the oldest that it believes. So it can start afresh
without clearing the table.

Threads keep out of each other's way by ABDADA. A thread marks a move as *busy* while it searches it. Another
puts that move off until it has done the position's other moves, and by then the answer is usually here.
"""

from typing import Any, NamedTuple

from quiltsolve.native.jit import inline
from quiltsolve.native.lanes import prefetch
from quiltsolve.patchwork.model.moves import MOVE_MASK, NO_MOVE

# How an entry's value bounds the true one. `EXACT` has the bits of both others.
UNKNOWN, LOWER_BOUND, UPPER_BOUND, EXACT = 0, 1, 2, 3
GENERATIONS = 1 << 19

_ENTRY_WORDS, _BUCKET_WORDS = 2, 4
_VALUE_AT, _DEPTH_AT, _BOUND_AT, _GENERATION_AT = 16, 32, 42, 44
_VALUE_MASK, _DEPTH_MASK, _BOUND_MASK = (1 << 16) - 1, (1 << 10) - 1, (1 << 2) - 1
_VALUE_BIAS = 1 << 15
_INDEX_BITS = 31


class Entry(NamedTuple):
    bound: int
    depth: int
    value: int
    move: int


@inline
def _pack(generation: int, entry: Entry) -> int:
    head = generation << _GENERATION_AT | entry.bound << _BOUND_AT | entry.depth << _DEPTH_AT
    return head | (entry.value + _VALUE_BIAS) << _VALUE_AT | entry.move


@inline
def _unpack(data: int) -> Entry:
    value = (data >> _VALUE_AT & _VALUE_MASK) - _VALUE_BIAS
    return Entry(data >> _BOUND_AT & _BOUND_MASK, data >> _DEPTH_AT & _DEPTH_MASK, value, data & MOVE_MASK)


@inline
def _bucket(tt: Any, key: int) -> int:
    """Where the key's bucket starts. Scaling the key's low bits spares a division."""
    share = key & (1 << _INDEX_BITS) - 1
    return (share * (len(tt) // _BUCKET_WORDS) >> _INDEX_BITS) * _BUCKET_WORDS


@inline
def prefetch_entry(tt: Any, key: int) -> None:
    prefetch(tt, _bucket(tt, key))


@inline
def probe(tt: Any, oldest: int, key: int) -> Entry:
    first = _bucket(tt, key)
    for at in range(first, first + _BUCKET_WORDS, _ENTRY_WORDS):
        data = tt[at + 1]
        if tt[at] ^ data == key and data >> _GENERATION_AT >= oldest:
            return _unpack(data)
    return Entry(UNKNOWN, 0, 0, NO_MOVE)


@inline
def store(tt: Any, generation: int, key: int, entry: Entry) -> None:
    at = _bucket(tt, key)
    kept = tt[at + 1]
    kept_is_deeper = kept >> _GENERATION_AT == generation and _unpack(kept).depth > entry.depth
    if kept_is_deeper and tt[at] ^ kept != key:
        at += _ENTRY_WORDS
    data = _pack(generation, entry)
    tt[at], tt[at + 1] = key ^ data, data


@inline
def cuts_off(entry: Entry, alpha: int, beta: int) -> bool:
    """Whether the entry's value answers a search with this window."""
    if entry.value >= beta:
        return entry.bound & LOWER_BOUND != 0
    if entry.value <= alpha:
        return entry.bound & UPPER_BOUND != 0
    return entry.bound == EXACT


@inline
def is_busy(busy: Any, key: int, move: int) -> bool:
    """Whether some thread is searching `move` in the position with this key."""
    return busy[(key ^ move) & len(busy) - 1] == key ^ move


@inline
def set_busy(busy: Any, key: int, move: int, searching: bool) -> None:
    busy[(key ^ move) & len(busy) - 1] = key ^ move if searching else 0
