"""The beam: many part-laid grids of pips, all taken one step further at once, of which the best are kept."""

from collections.abc import Iterator
from dataclasses import dataclass, fields

import numpy as np

from quiltsolve.quilt.model.board import Cell
from quiltsolve.quilt.solvers.beam.route import GAP, Reward, Route, Step
from quiltsolve.runtime.limit import Limit

MAX_PIP_COUNTS = 14  # a set of values is the bits of an int16

# A grid's cost is roughly minus the logarithm of its chance to be completed. These are added to it.
_COST_OF_PIECE = 0.5
_COST_OF_END_PIP = (
    4.0  # for each lowest or highest pip still to lay: with one partner, they are hard to use up
)
_COST_OF_CROWDING = 3.0  # times the logarithm of a grid's rank among those with its front and its tiles left
_WORTH_OF_HOLE = 6.0
_WORTH_OF_STITCH = 3.0


@dataclass
class _Grids:
    """Each array has a row for each grid. Two grids with the same rows have the same completions."""

    front: np.ndarray  # slot: its value
    piece: np.ndarray  # slot: the number of the latest step that is stitched to it, or 0 for a gap
    left: np.ndarray  # value: how many cells must still take it
    lacking: np.ndarray  # line: its total, less the pips laid
    taken: np.ndarray  # line: the values that its next tile may not have, and those of the tile after
    pieces: np.ndarray
    holes: np.ndarray
    stitches: np.ndarray

    def only(self, rows: np.ndarray) -> "_Grids":
        return _Grids(*(getattr(self, each.name).take(rows, axis=0) for each in fields(self)))


class Beam:
    """One pass along a route, which keeps at most `breadth` grids and likes those with much of `reward`."""

    def __init__(self, route: Route, breadth: int, seed: int, reward: Reward | None = None) -> None:
        problem, pips = route.problem, route.problem.tiles.pips
        self._route, self._problem, self._breadth, self._reward = route, problem, breadth, reward
        self._dice = np.random.default_rng(seed % 2**63)
        self._pips = np.array([0, *pips], np.int16)
        self._stitch = np.zeros((len(pips) + 1, len(pips) + 1), bool)
        self._stitch[1:, 1:] = [[other in problem.stitchable[pip] for other in pips] for pip in pips]
        self._may_touch = self._stitch.copy()
        self._may_touch[GAP] = self._may_touch[:, GAP] = True
        self._end_pips = np.flatnonzero(self._stitch.sum(axis=1) == 1)

        self._cells_ahead = problem.board.rows * problem.board.columns
        self._cells_a_spot = self._cells_ahead / len(route.steps)
        self._counts = np.array(
            [self._cells_ahead - len(problem.tiles)] + [problem.tiles.colours] * len(pips)
        )
        self._shares = self._counts / self._cells_ahead
        self._room = np.zeros(len(route.totals))  # line: the cells ahead in it
        for step in route.steps:
            self._room[list(step.totals)] += list(step.totals.values())

    def finished_grids(self, limit: Limit) -> Iterator[dict[Cell, int]]:
        """The grids that got to the end, the best first. Their halves may lack a stitch between them."""
        grids, steps = self._empty_grid(), self._route.steps
        history = []
        for number, step in enumerate(steps, 1):
            limit.check()
            parents, values = np.nonzero(self._allowed(grids, step))
            grids = grids.only(parents)
            self._lay(grids, step, number, values)
            alive = np.flatnonzero(self._forget(grids, step))
            if not len(alive):
                return
            # Near the end all grids look alike, but not all can be coloured, so keep the doubles.
            kept = self._best(grids, alive, with_doubles=len(steps) - number < self._route.slots // 2)
            grids = grids.only(kept)
            history.append((parents[kept].astype(np.int32), values[kept].astype(np.int8)))
        for last in np.argsort(self._cost(grids)):
            if grids.holes[last] < self._problem.holes:
                continue
            row, pips = last, dict[Cell, int]()
            for step, (parents, values) in zip(steps[::-1], history[::-1], strict=True):
                if values[row] != GAP:
                    pips |= dict.fromkeys(step.cells, int(self._pips[values[row]]))
                row = parents[row]
            yield pips

    def _empty_grid(self) -> _Grids:
        route = self._route
        return _Grids(
            front=np.zeros((1, route.slots), np.int8),
            piece=np.zeros((1, route.slots), np.int16),
            left=np.array([self._counts], np.int16),
            lacking=np.array([route.totals], np.int16),
            taken=np.zeros((1, len(route.striped), 2), np.int16),
            pieces=np.zeros(1, np.int16),
            holes=np.ones(1, np.int16),
            stitches=np.zeros(1, np.int16),
        )

    def _allowed(self, grids: _Grids, step: Step) -> np.ndarray:
        """For each grid and each value, whether the step's spot can take it."""
        values = np.arange(len(self._pips), dtype=np.int16)
        allowed = (grids.left >= len(step.cells)) & np.isin(values, list(step.values))
        if self._problem.every_pair_is_stitched:
            for slot in step.neighbours:
                allowed &= self._may_touch.take(grids.front[:, slot], axis=0)
        for line, cells in step.totals.items():
            lacking = grids.lacking[:, line, None] - cells * self._pips
            allowed &= (lacking >= 0) & (lacking <= int(self._room[line] - cells) * int(self._pips[-1]))
        for line in step.unrepeated:
            allowed &= grids.taken[:, line, :1] >> values & 1 == 0
        return allowed

    def _lay(self, grids: _Grids, step: Step, number: int, values: np.ndarray) -> None:
        is_tile = values != GAP
        grids.front[:, step.slot] = values
        grids.left[np.arange(len(values)), values] -= len(step.cells)
        self._cells_ahead -= len(step.cells)
        for line, cells in step.totals.items():
            grids.lacking[:, line] -= cells * self._pips[values]
            self._room[line] -= cells
        for line in step.unrepeated:
            taken, tiles = grids.taken[:, line], np.flatnonzero(is_tile)
            taken[tiles, 0] |= (1 << values[tiles]).astype(np.int16)
            if self._route.striped[line]:
                taken[tiles] = taken[tiles, ::-1]
            if not any(line in later.unrepeated for later in self._route.steps[number:]):
                taken[:] = 0

        grids.piece[:, step.slot] = is_tile * number
        grids.pieces += is_tile
        for slot, pairs in step.neighbours.items():
            stitched = self._stitch[grids.front[:, slot], values]
            if self._reward == "stitches":
                grids.stitches += stitched * np.int16(pairs)
            joining = np.flatnonzero(stitched & (grids.piece[:, slot] != number))
            piece = grids.piece[joining]
            grids.piece[joining] = np.where(piece == piece[:, slot, None], number, piece)
            grids.pieces[joining] -= 1

        if self._problem.holes or self._reward == "holes":
            for slots, sign in step.euler.items():
                grids.holes += (is_tile & grids.front[:, slots].all(axis=1)) * np.int16(sign)

    def _forget(self, grids: _Grids, step: Step) -> np.ndarray:
        """Clear the slots that no longer matter. Return which grids can still become one piece."""
        may_join = np.ones(len(grids.front), bool)
        for slot in step.expiring:
            piece = grids.piece[:, slot].copy()
            grids.front[:, slot] = grids.piece[:, slot] = 0
            may_join &= (piece == 0) | (grids.piece == piece[:, None]).any(axis=1)
        return np.where(grids.left[:, GAP] == self._cells_ahead, grids.pieces == 1, may_join)

    def _cost(self, grids: _Grids) -> np.ndarray:
        """Low if what is left to lay, of each value and in each line, is what random cells would give."""
        expected = self._shares * self._cells_ahead
        cost = (grids.left - expected) ** 2 @ (1 / (2 * expected + 1))
        mean = self._shares @ self._pips
        variance = self._shares @ (self._pips - mean) ** 2
        cost += (grids.lacking - mean * self._room) ** 2 @ (1 / (2 * variance * self._room + 2)) / 2
        cost += _COST_OF_END_PIP * grids.left[:, self._end_pips].sum(axis=1)
        cost -= _WORTH_OF_STITCH * grids.stitches
        holes = grids.holes if self._reward == "holes" else np.minimum(grids.holes, self._problem.holes)
        cost -= _WORTH_OF_HOLE * holes
        return cost / self._cells_a_spot + _COST_OF_PIECE * grids.pieces + self._dice.random(len(cost))

    def _hash(self, *arrays: np.ndarray) -> np.ndarray:
        table = np.concatenate([each.reshape(len(each), each[0].size) for each in arrays], axis=1)
        return table @ self._dice.integers(2**62, size=table.shape[1])

    def _best(self, grids: _Grids, rows: np.ndarray, with_doubles: bool) -> np.ndarray:
        """Which of these rows to keep. Crowding costs extra, or all would soon share one dead end."""
        kind = self._hash(grids.front, grids.left)
        if not with_doubles:
            state = kind + self._hash(grids.piece, grids.lacking, grids.taken, grids.holes, grids.stitches)
            rows = rows[np.unique(state[rows], return_index=True)[1]]
        if len(rows) <= self._breadth:
            return rows
        cost = self._cost(grids)[rows]
        cost += _COST_OF_CROWDING * np.log1p(_ranks(cost, kind[rows]))
        if self._reward == "holes":  # one outline with many choices of pips would crowd out the others
            outline = self._hash(grids.front != GAP, grids.left[:, GAP])
            cost += _COST_OF_CROWDING * np.log1p(_ranks(cost, outline[rows]))
        return rows[np.argpartition(cost, self._breadth)[: self._breadth]]


def _ranks(costs: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    """For each cost, how many of the same kind are lower."""
    order, places = np.lexsort((costs, kinds)), np.arange(len(costs))
    first_of_kind = np.maximum.accumulate(places * (kinds[order] != np.roll(kinds[order], 1)))
    ranks = np.empty_like(places)
    ranks[order] = places - first_of_kind
    return ranks
