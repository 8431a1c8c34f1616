"""Running the exact cover kernel: the order of the patches, restarts, and the clock."""

import itertools
import math
import random
import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from quiltsolve.native.bits import Wide, lowest, wide
from quiltsolve.native.jit import is_loaded
from quiltsolve.native.lanes import new_record
from quiltsolve.patchwork.model.bitboard import BOARD
from quiltsolve.patchwork.model.moves import MAX_PLACEMENTS
from quiltsolve.patchwork.model.patches import PATCHES, SIDE
from quiltsolve.patchwork.studies.packing import cover
from quiltsolve.patchwork.studies.packing.options import patches_in
from quiltsolve.patchwork.studies.packing.puzzle import PackingPuzzle
from quiltsolve.runtime.clock import new_flag, run_until
from quiltsolve.runtime.limit import GaveUp, Limit, TooHard

Sewn = dict[int, int]  # each patch's cells

_QUICK_NODES = 30_000  # too few to need a thread that watches the clock
_RESTARTS = 12
_NOISE = 4  # in a restart's order of the patches, in points of awkwardness
_GROWTH = 8  # of the nodes, from one long run to the next


def awkwardness(patch: int) -> tuple[int, int]:
    """A key to sort by. Awkward patches go first, which leaves the easy ones for the last gaps."""
    rows = PATCHES[patch].rows
    return PATCHES[patch].size + len(rows) * len(rows[0]) // 3, patch


class Task(NamedTuple):
    """Sew patches on the empty cells, so that at most `holes` cells of the target stay bare."""

    empty: int
    patches: Sequence[int]  # in the order in which they are tried
    required: Sequence[int]  # those of them that must be sewn
    target: int
    holes: int
    fit: bool = False  # the target is all the empty cells, and `holes` all that the patches leave over


class Cover:
    """The kernel with its memory, for any number of tasks within one limit."""

    def __init__(self, limit: Limit, counting: bool = False) -> None:
        self._limit, self._flag = limit, new_flag()
        self._record, self._options = new_record(cover.SEARCH), np.empty((0, 2), np.int64)
        self._record.counting = counting
        if not is_loaded(cover.solve):
            with limit.paused():
                self._solve(Task(0, (), (), 0, 0), 0)

    def _solve(self, task: Task, nodes: int) -> int:
        depth = (
            min(len(task.patches) + task.holes, SIDE * SIDE) + 3
        )  # each step sews a patch or leaves a hole
        if (size := depth * MAX_PLACEMENTS * len(task.patches)) > len(self._options):
            self._options = np.empty((size, 2), np.int64)
        record, order = self._record, np.array(task.patches, np.int64)
        record.nodes, record.fit, record.required = (
            nodes,
            task.fit,
            sum(1 << patch for patch in task.required),
        )
        empty, target = Wide(task.empty), Wide(task.target)
        return cover.solve(record, self._options, order, empty, target, task.holes, self._flag)

    def run(self, task: Task, nodes: float) -> int:
        """The number of ways (at most 1 unless counting), or `cover.CUT_SHORT`."""
        self._limit.check()
        self._flag[0], most = 0, int(min(nodes, 2**62))
        if nodes <= _QUICK_NODES:
            return self._solve(task, most)
        deadline = time.perf_counter() + self._limit.left()
        return run_until([lambda: self._solve(task, most)], self._flag, deadline, self._limit.stop)[0]

    def sewn(self) -> Sewn:
        """The packing that the last run found."""
        options = [wide(*words) for words in self._record.path[: self._record.sewn].tolist()]
        return {lowest(patches_in(option)): option & BOARD for option in options}


def _task(puzzle: PackingPuzzle, order: Sequence[int], target: int) -> Task:
    fit = puzzle.goal == "fit"
    return Task(puzzle.empty, order, order if fit else (), target, puzzle.holes, fit)


def find(puzzle: PackingPuzzle, limit: Limit, nodes: float = math.inf) -> Sewn | None:
    """A packing, leather aside, or None if there is none. Raises `TooHard` after about `nodes`."""
    if puzzle.holes < 0:
        return None
    search, targets, chance = Cover(limit), puzzle.targets(), random.Random(0)
    first_order = sorted(puzzle.patches, key=awkwardness, reverse=True)
    for run in itertools.count():
        # One order can be unlucky, so a few short runs in other orders come before the long ones.
        restarting = 0 < run <= _RESTARTS
        most = _QUICK_NODES * _GROWTH ** max(run - _RESTARTS, 0)
        if run > _RESTARTS and len(targets) == 1:
            most = max(nodes, 1)
        noisy = sorted(first_order, key=lambda patch: chance.uniform(0, _NOISE) - awkwardness(patch)[0])
        order = noisy if restarting else first_order
        for target in targets[:]:
            ways = search.run(_task(puzzle, order, target), min(most, nodes))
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


def count(puzzle: PackingPuzzle, limit: Limit) -> int:
    """How many packings there are. Raises `GaveUp` when the time is up."""
    order = sorted(puzzle.patches, key=awkwardness, reverse=True)
    ways = Cover(limit, counting=True).run(_task(puzzle, order, puzzle.empty), math.inf)
    if ways == cover.CUT_SHORT:
        raise GaveUp("The count did not finish.")
    return ways * math.comb(puzzle.holes, puzzle.leather) if puzzle.goal == "fit" else ways
