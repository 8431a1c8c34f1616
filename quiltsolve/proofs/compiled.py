"""`plain.drat.refutes` as a kernel, for large proofs.

A literal is coded as twice its variable, plus one if it is negative. All clauses lie in one array, and are
chained there into the lists that watch each literal, and into the buckets of a hash table.
"""

import itertools
from typing import Any, BinaryIO

import numpy as np

from quiltsolve.native.jit import kernel, subroutine
from quiltsolve.proofs.plain.formula import Formula
from quiltsolve.runtime.limit import Limit

# A clause begins with the next watches of its two literals. Its size is 0 once it is deleted.
_NEXT_IN_BUCKET, _SIZE, _LITERALS = 2, 3, 4
_TOP, _TRAIL, _CONTRADICTORY = range(3)  # in `state`
_GO_ON, _REFUTED, _WRONG = range(3)
_DELETE = 2**40  # stands for the word "d"
_BUCKETS = 2**20
_BYTES_A_CALL = 2**17


@subroutine
def _assign(state: Any, true: Any, trail: Any, literal: int) -> None:
    true[literal] = True
    trail[state[_TRAIL]] = literal
    state[_TRAIL] += 1


@subroutine
def _conflict(state: Any, store: Any, watches: Any, true: Any, trail: Any, done: int) -> bool:
    """Propagate the trail from `done` on. A watch is twice a clause's place, plus which of its two it is."""
    while done < state[_TRAIL]:
        false = trail[done] ^ 1
        done += 1
        link, watch = -1, watches[false]
        while watch:
            clause, side = watch >> 1, watch & 1
            first, following = clause + _LITERALS, store[clause + side]
            other, leaves = store[first + 1 - side], store[clause + _SIZE] == 0
            if not leaves and not true[other]:
                for at in range(first + 2, first + store[clause + _SIZE]):
                    literal = store[at]
                    if not true[literal ^ 1]:
                        store[first + side], store[at] = literal, false
                        store[clause + side], watches[literal] = watches[literal], watch
                        leaves = True
                        break
                if not leaves:
                    if true[other ^ 1]:
                        return True
                    _assign(state, true, trail, other)
            if not leaves:
                link = clause + side
            elif link < 0:
                watches[false] = following
            else:
                store[link] = following
            watch = following
    return False


@subroutine
def _implied(state: Any, store: Any, watches: Any, true: Any, trail: Any, literals: Any) -> bool:
    before, implied = state[_TRAIL], state[_CONTRADICTORY] != 0
    for literal in literals:
        if true[literal]:
            implied = True
        elif not true[literal ^ 1]:
            _assign(state, true, trail, literal ^ 1)
    implied = implied or _conflict(state, store, watches, true, trail, before)
    for at in range(before, state[_TRAIL]):
        true[trail[at]] = False
    state[_TRAIL] = before
    return implied


@subroutine
def _keep(state: Any, store: Any, watches: Any, true: Any, trail: Any, literals: Any) -> bool:
    """Take in the clause at the top of the store. Returns whether it needs its place there."""
    not_false = 0
    for at in range(len(literals)):
        literal = literals[at]
        if true[literal]:
            return False
        if not true[literal ^ 1]:
            literals[at], literals[not_false] = literals[not_false], literal
            not_false += 1
    if not_false == 1:
        _assign(state, true, trail, literals[0])
    if not_false == 0 or (
        not_false == 1 and _conflict(state, store, watches, true, trail, state[_TRAIL] - 1)
    ):
        state[_CONTRADICTORY] = 1
    if not_false < 2:
        return False
    for side in range(2):
        store[state[_TOP] + side], watches[literals[side]] = watches[literals[side]], 2 * state[_TOP] + side
    return True


@subroutine
def _delete(store: Any, clause: int, size: int, named: Any) -> None:
    """Delete the first clause of a bucket that has just the `named` literals."""
    while clause:
        if store[clause + _SIZE] == size:
            same = True
            for at in range(size):
                same = same and named[store[clause + _LITERALS + at]]
            if same:
                store[clause + _SIZE] = 0
                return
        clause = store[clause + _NEXT_IN_BUCKET]


@kernel
def read_clauses(
    words: Any,
    given: bool,
    state: Any,
    store: Any,
    watches: Any,
    buckets: Any,
    true: Any,
    named: Any,
    trail: Any,
) -> int:
    """Go through clauses, each ended by 0. Those that are not `given` must follow from the earlier ones."""
    size, deleting, key = 0, False, 0
    for word in words:
        clause = state[_TOP]
        if word == _DELETE and size == 0:
            deleting = True
        elif not -len(trail) < word < len(trail):
            return _WRONG
        elif word:
            literal = 2 * abs(word) + (word < 0)
            if not named[literal]:
                named[literal], store[clause + _LITERALS + size] = True, literal
                size, key = size + 1, (key + (literal * literal * 40503 >> 7) + literal) % _BUCKETS
        else:
            literals = store[clause + _LITERALS : clause + _LITERALS + size]
            if deleting:
                _delete(store, buckets[key], size, named)
            elif not (given or _implied(state, store, watches, true, trail, literals)):
                return _WRONG
            elif size == 0 and not given:
                return _REFUTED
            elif not state[_CONTRADICTORY] and _keep(state, store, watches, true, trail, literals):
                store[clause + _SIZE], store[clause + _NEXT_IN_BUCKET], buckets[key] = (
                    size,
                    buckets[key],
                    clause,
                )
                state[_TOP] += _LITERALS + size
            for literal in literals:
                named[literal] = False
            size, deleting, key = 0, False, 0
    return _WRONG if size or deleting else _GO_ON


def refutes(formula: Formula, proof: BinaryIO, limit: Limit) -> bool:
    """Raises `GaveUp` when the limit ends, and ValueError for a word that is no number."""
    literals = 2 * formula.variables + 2
    state, store = np.array([1, 0, 0]), np.zeros(0, np.int32)
    lists = np.zeros(literals, np.int32), np.zeros(_BUCKETS, np.int32)
    marks = np.zeros(literals, np.bool_), np.zeros(literals, np.bool_)
    trail = np.zeros(formula.variables + 1, np.int32)

    def read(words: Any, given: bool) -> int:
        nonlocal store
        if (needed := int(state[_TOP]) + _LITERALS * (len(words) + 1)) > len(store):
            if needed > 2**29:
                raise OverflowError("the proof is too long")
            store = np.concatenate([store, np.zeros(needed, np.int32)])
        return read_clauses(words, given, state, store, *lists, *marks, trail)

    with limit.paused():
        read(np.zeros(0, np.int64), True)
    result = read(
        np.fromiter(itertools.chain.from_iterable([*each, 0] for each in formula.clauses), np.int64), True
    )
    while result == _GO_ON and (lines := proof.readlines(_BYTES_A_CALL)):
        limit.check()
        words = b"".join(lines).replace(b"d ", b"%d " % _DELETE).split()
        result = read(np.array(list(map(int, words)), np.int64), False)
    return result == _REFUTED
