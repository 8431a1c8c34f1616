"""Running the exact cover kernel: the order of the patches, restarts, and the clock."""

import itertools
import math
import random
import time

import numpy as np

from quiltsolve.native.bits import Wide, wide
from quiltsolve.native.lanes import new_record
from quiltsolve.patchwork.model.bitboard import BOARD, MAX_PLACEMENTS
from quiltsolve.patchwork.model.patches import PATCHES, SIDE
from quiltsolve.patchwork.studies.packing import cover as kernel
from quiltsolve.patchwork.studies.packing.puzzle import Puzzle
from quiltsolve.runtime.clock import new_flag, run_until
from quiltsolve.runtime.limit import GaveUp, Limit, TooHard

Sewn = dict[int, int]  # each patch's cells

_QUICK_NODES = 30_000  # too few to need a thread that watches the clock
_RESTARTS = 12


def _awkwardness(patch: int) -> tuple[int, int]:
    rows = PATCHES[patch].rows
    return PATCHES[patch].size + len(rows) * len(rows[0]) // 3, patch


class _Search:
    def __init__(self, puzzle: Puzzle, limit: Limit, counting: bool) -> None:
        self._puzzle, self._limit, self._flag = puzzle, limit, new_flag()
        self._record = new_record(kernel.SEARCH)
        self._record.fit, self._record.counting = puzzle.goal == "fit", counting
        depth = min(len(puzzle.patches) + puzzle.holes, SIDE * SIDE) + 3
        self._options = np.empty((depth * MAX_PLACEMENTS * len(puzzle.patches), 2), np.int64)
        # Patches that must all be sewn go awkward first, which leaves the easy ones for the last gaps.
        self.order = sorted(puzzle.patches, key=_awkwardness, reverse=True)
        if not kernel.solve.signatures:  # type: ignore[attr-defined]
            with limit.paused():
                self._solve(0, 0)

    def _solve(self, target: int, nodes: int) -> int:
        self._record.nodes, puzzle = nodes, self._puzzle
        cells = (Wide(puzzle.empty), Wide(target))
        return kernel.solve(
            self._record, self._options, np.array(self.order), *cells, puzzle.holes, self._flag
        )

    def run(self, target: int, nodes: float) -> int:
        self._limit.check()
        self._flag[0], most = 0, int(min(nodes, 2**62))
        if nodes <= _QUICK_NODES:
            return self._solve(target, most)
        deadline = time.perf_counter() + self._limit.left()
        return run_until([lambda: self._solve(target, most)], self._flag, deadline, self._limit.stop)[0]

    def sewn(self) -> Sewn:
        options = [wide(*words) for words in self._record.path[: self._record.sewn].tolist()]
        return {option.bit_length() - 1 - kernel.PATCH_BIT: option & BOARD for option in options}


def find(puzzle: Puzzle, limit: Limit, nodes: float = math.inf) -> Sewn | None:
    """A packing, leather aside, or None if there is none. Raises `TooHard` after about `nodes`."""
    if puzzle.holes < 0:
        return None
    search, targets, chance = _Search(puzzle, limit, counting=False), puzzle.targets(), random.Random(0)
    first_order = search.order
    for run in itertools.count():
        # One order can be unlucky, so a few short runs in other orders come before the long ones.
        restarting = 0 < run <= _RESTARTS
        most = _QUICK_NODES * 8 ** max(run - _RESTARTS, 0)
        if run > _RESTARTS and len(targets) == 1:
            most = max(nodes, 1)
        noisy = sorted(first_order, key=lambda patch: chance.uniform(0, 4) - _awkwardness(patch)[0])
        search.order = noisy if restarting else first_order
        for target in targets[:]:
            ways = search.run(target, min(most, nodes))
            if ways > 0:
                return search.sewn()
            if ways == 0:
                targets.remove(target)
        if not targets:
            return None
        nodes -= most
        if not nodes > 0:
            limit.check()
            raise TooHard
    raise AssertionError


def count(puzzle: Puzzle, limit: Limit) -> int:
    """How many packings there are. Raises `GaveUp` when the time is up."""
    ways = _Search(puzzle, limit, counting=True).run(puzzle.empty, math.inf)
    if ways == kernel.CUT_SHORT:
        raise GaveUp("The count did not finish.")
    return ways * math.comb(puzzle.holes, puzzle.leather) if puzzle.goal == "fit" else ways
