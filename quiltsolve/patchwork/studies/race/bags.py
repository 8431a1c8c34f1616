"""Sewing a bag (see `model.bag`) by exact cover, which also tells where each piece goes."""

import functools
from typing import NamedTuple

from quiltsolve.native.bits import lowest
from quiltsolve.patchwork.model.bag import area_of, leather_of, piece
from quiltsolve.patchwork.model.bitboard import empty_cells, has_seven, seven_square
from quiltsolve.patchwork.model.circle import patches_in
from quiltsolve.patchwork.model.patches import BOXES, LAST_SPACE, LEATHER_ID, PATCHES
from quiltsolve.patchwork.model.state import State
from quiltsolve.patchwork.studies.packing.cover import CUT_SHORT
from quiltsolve.patchwork.studies.packing.dfs import Cover, Sewn, Task, awkwardness
from quiltsolve.patchwork.studies.packing.puzzle import placements
from quiltsolve.runtime.limit import Limit, TooHard

_GLANCE_NODES = 1000  # for a test that only prunes
_FEW_CELLS = 30  # with more missing than this, the shapes of the patches rarely rule a 7x7 out
_FASTEST_FIRST = [sorted(box, key=lambda patch: patch.time / patch.size) for box in BOXES]


@functools.lru_cache(10_000)
def _contents(bag: int) -> tuple[tuple[int, ...], int, int]:
    """A bag's patches, the most awkward first, its leather and its area."""
    patches = sorted((patch for patch in PATCHES if bag & piece(patch)), key=awkwardness, reverse=True)
    return tuple(patches), leather_of(bag), area_of(bag)


class Arrangement(NamedTuple):
    """Where each piece of a bag goes."""

    patches: Sewn
    leather: list[int]

    @property
    def cells(self) -> int:
        return sum(self.patches.values()) + sum(self.leather)


@functools.lru_cache(10_000)
def gaps(quilt: int) -> list[int]:
    """The empty cells of each 7x7 square, the fewest first."""
    return sorted(dict.fromkeys(seven_square(index) & ~quilt for index in range(9)), key=int.bit_count)


def most_cells(circle: frozenset[int], space: int, box: int) -> int:
    """No player on this space can still buy more cells than this.

    All purchases but the last end before the last space, so they fill a knapsack of time.
    """
    if space == LAST_SPACE or not circle:
        return 0
    cells, time = max(PATCHES[patch].size for patch in circle), LAST_SPACE - space - 1
    for patch in _FASTEST_FIRST[box]:
        if patch.id in circle:
            if patch.time > time:
                return cells + patch.size * time // patch.time
            cells, time = cells + patch.size, time - patch.time
    return cells


class Sewing:
    """Answers questions about bags, and remembers them. One that takes over `nodes` raises `TooHard`."""

    def __init__(self, limit: Limit) -> None:
        self.nodes = _GLANCE_NODES
        self._cover, self._limit = Cover(limit), limit
        self._answers: dict[Task, Sewn | None] = {}
        self._too_hard: dict[Task, int] = {}

    def _solve(self, task: Task, nodes: int) -> Sewn | None:
        if task not in self._answers:
            if self._too_hard.get(task, 0) >= nodes:
                raise TooHard
            ways = self._cover.run(task, nodes)
            if ways == CUT_SHORT:
                self._too_hard[task] = nodes
                raise TooHard
            self._answers[task] = self._cover.sewn() if ways else None
        return self._answers[task]

    def fit(self, quilt: int, bag: int) -> Arrangement | None:
        """A way to sew the whole bag."""
        empty, (patches, leather, area) = empty_cells(quilt), _contents(bag)
        spare = empty.bit_count() - area
        if spare < 0:
            return None
        task = Task(empty, patches, patches, empty, spare + leather, fit=True)
        sewn = self._solve(task, self.nodes)
        return None if sewn is None else _with_leather(sewn, empty, 0, leather)

    def fit_with_seven(self, quilt: int, bag: int) -> Arrangement | None:
        """A way to sew the whole bag that covers a 7x7. The bag must be known to fit."""
        empty, (patches, leather, area), doubtful = empty_cells(quilt), _contents(bag), False
        for gap in gaps(quilt):
            if gap.bit_count() > area:
                break
            try:
                sewn = self._solve(Task(empty, patches, patches, gap, leather), self.nodes)
            except TooHard:
                doubtful = True
                continue
            if sewn is not None:
                return _with_leather(sewn, empty, gap, leather)
        if doubtful:
            raise TooHard
        return None

    def fit_without_seven(self, quilt: int, bag: int) -> Arrangement | None:
        """A way to sew the whole bag that covers no 7x7."""
        self._limit.check()
        plan = None if has_seven(quilt) else self.fit(quilt, bag)
        if plan is None or not has_seven(quilt | plan.cells):
            return plan
        patch = (*_contents(bag)[0], LEATHER_ID)[0]
        for cells in placements(quilt, patch):
            if plan := self.fit_without_seven(quilt | cells, bag - piece(patch)):
                if patch:
                    return Arrangement({**plan.patches, patch: cells}, plan.leather)
                return Arrangement(plan.patches, [*plan.leather, cells])
        return None

    def is_hopeless(self, state: State, seat: int, bag: int) -> bool:
        """Whether the time left or the shapes left prove that this player will never cover a 7x7."""
        player = state.mover if state.seat == seat else state.other
        circle = frozenset(patches_in(state.circle) if player.time < LAST_SPACE else ())
        patches, leather, area = _contents(bag)
        to_come = state.leather.bit_count() + (state.leather_due and state.seat == seat)
        reach = area + to_come + most_cells(circle, player.time, state.circle.box)
        usable = (*patches, *sorted(circle))
        for gap in gaps(player.quilt):
            if gap.bit_count() > reach:
                break
            if gap.bit_count() > _FEW_CELLS:
                return False
            try:
                task = Task(empty_cells(player.quilt), usable, patches, gap, leather + to_come)
                if self._solve(task, _GLANCE_NODES) is not None:
                    return False
            except TooHard:
                return False
        return True


def _with_leather(sewn: Sewn, empty: int, gap: int, pieces: int) -> Arrangement:
    """Put the leather on the cells of the gap that are still bare, and what is left of it anywhere."""
    bare, leather = empty & ~sum(sewn.values()), []
    for _ in range(pieces):
        leather.append(1 << lowest(bare & gap or bare))
        bare ^= leather[-1]
    return Arrangement(sewn, leather)
