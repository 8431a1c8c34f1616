"""Between a `Position` and the compiled table."""

import functools
import json
from collections.abc import Iterable, Sequence
from importlib import resources
from itertools import pairwise
from typing import Any

import numpy as np

from quiltsolve.native.bits import ONE, high_word, low_word
from quiltsolve.native.jit import kernel
from quiltsolve.native.lanes import new_record
from quiltsolve.quilt.model.board import Board, Cell, Lines
from quiltsolve.quilt.model.position import MAX_TILES, Position, is_stitch, touching
from quiltsolve.quilt.model.problem import FreeQuestion, Question
from quiltsolve.quilt.model.tiles import Tile
from quiltsolve.quilt.solvers.play.goals import breaks_rule
from quiltsolve.quilt.solvers.play.plans import ANY_SHAPE, Plan, is_rectangular
from quiltsolve.quilt.solvers.play.stitching import fits, follow, lay
from quiltsolve.quilt.solvers.play.table import (
    FULL,
    GAP,
    MIDDLE,
    PLAN_SIZE,
    RINGED,
    SIDE,
    TABLE,
    TOTAL,
    Table,
)


def style_of(question: Question | FreeQuestion) -> str:
    """Which of the policy's sets of weights suits the goals."""
    if is_rectangular(question):
        return (
            "full-distinct" if question.distinct_pips else "full-totals" if question.equal_totals else "full"
        )
    if question.equal_totals or question.striped:
        return "free-totals" if question.equal_totals else "free-stripes"
    return "free-holes" if question.holes else "free"


@functools.cache
def shipped_weights() -> dict[str, list[float]]:
    return json.loads(resources.files(__package__).joinpath("policy.json").read_text())


def _number(tile: Tile, question: Question | FreeQuestion) -> int:
    return (tile.pip - question.tiles.pips[0]) * question.tiles.colours + tile.colour


def _words(tiles: Iterable[Tile], question: Question | FreeQuestion) -> tuple[int, int]:
    bits = sum(1 << _number(tile, question) for tile in tiles)
    return low_word(bits), high_word(bits)


@functools.lru_cache(16)
def _constants(question: Question | FreeQuestion, boards: tuple[Board, ...]) -> dict[str, Any]:
    tiles = sorted(question.tiles, key=lambda tile: _number(tile, question))
    pips, total, rules = question.tiles.pips, question.pip_total, question.rules
    steps = [down * SIDE + across for down, across in touching((0, 0), rules)]
    lengths = range(len(tiles) + 1)
    flips = all((a + b) % 2 for a, others in question.stitchable.items() for b in others)
    sets: dict[str, list[list[Tile]]] = {
        "partners": [[other for other in tiles if is_stitch(tile, other, question)] for tile in tiles],
        "of_colour": [[t for t in tiles if t.colour == colour] for colour in range(question.tiles.colours)],
        "of_rank": [[tile for tile in tiles if tile.pip == pip] for pip in pips],
        "under_rank": [[tile for tile in tiles if tile.pip < pip] for pip in [*pips, pips.stop]],
        "of_parity": [[tile for tile in tiles if (tile.pip - pips[0]) % 2 == odd] for odd in (0, 1)],
        "on_shade": [tiles, tiles],
        "left": [tiles],
    }
    found = {
        "size": len(tiles),
        "ranks": len(pips),
        "lowest_pip": pips[0],
        "stitch_all": rules.neighbours == "all",
        "wrap": rules.wrap,
        "parity": flips and not rules.corners,
        "holes": question.holes,
        "rectangle": is_rectangular(question),
        "step_count": len(steps),
        "steps": steps,
        "distinct": [family in question.distinct_pips for family in Lines],
        "totals": [family in question.equal_totals for family in Lines],
        "striped": [family in question.striped for family in Lines],
        "widest": [max((b.columns for b in boards if b.rows >= rows), default=0) for rows in lengths],
        "share": [
            max((total // n for n in lengths[k or 1 :] if total % n == 0), default=-1) for k in lengths
        ],
        "rank": [tile.pip - pips[0] for tile in tiles],
        "colour": [tile.colour for tile in tiles],
        "weights": shipped_weights()[style_of(question)],
        **{name: [_words(each, question) for each in groups] for name, groups in sets.items()},
    }
    return {name: np.array(value) for name, value in found.items()}


@kernel
def _lay_all(t: Table, any_shape: Any, moves: Any) -> bool:
    follow(t, any_shape)
    for move in moves:
        if not fits(t, move // MAX_TILES) & ONE << move % MAX_TILES:
            return False
        lay(t, move)
    return not (t.laid and breaks_rule(t))


class Setting:
    """A position on the compiled table, with `stacks` still to lay. `spoilt`: the goals are out of reach."""

    def __init__(
        self, position: Position, boards: Sequence[Board], stacks: Sequence[Sequence[Tile]], seed: int = 0
    ) -> None:
        self._question, quilt = position.question, position.laid
        self._corner = [MIDDLE - max((cell[axis] for cell in quilt), default=0) // 2 for axis in (0, 1)]
        self.table = table = new_record(TABLE)
        for name, value in _constants(self._question, tuple(boards)).items():
            if value.ndim:
                table[name][: len(value)] = value
            else:
                table[name] = value
        table["seed"][0] = low_word(seed % 2**64)
        table["under"][:] = -1
        moves = np.array([self.pack(cell, tile) for cell, tile in quilt.items()], np.int64)
        self.spoilt = not _lay_all(table, self.rows([ANY_SHAPE])[0], moves)
        table["showing"][0] = _words((stack[0] for stack in stacks), self._question)
        for stack in stacks:
            for upper, lower in pairwise(stack):
                table["under"][_number(upper, self._question)] = _number(lower, self._question)

    def _index(self, cell: Cell) -> int:
        return (cell[0] + self._corner[0]) * SIDE + cell[1] + self._corner[1]

    def pack(self, cell: Cell, tile: Tile) -> int:
        return self._index(cell) * MAX_TILES + _number(tile, self._question)

    def unpack(self, move: int) -> tuple[Cell, Tile]:
        index, number = divmod(int(move), MAX_TILES)
        rank, colour = divmod(number, self._question.tiles.colours)
        cell = (index // SIDE - self._corner[0], index % SIDE - self._corner[1])
        return cell, Tile(colour, self._question.tiles.pips[rank])

    def quilt(self) -> dict[Cell, Tile]:
        """What is on the table, in the order laid."""
        cells = self.table["history"][: self.table["laid"]].tolist()
        return dict(self.unpack(cell * MAX_TILES + int(self.table["tile"][cell]) - 1) for cell in cells)

    def rows(self, plans: Sequence[Plan]) -> np.ndarray:
        """Plans as kernels read them."""
        rows = []
        for plan in plans:
            row = [0] * PLAN_SIZE
            for axis, span in enumerate((plan.rows, plan.columns)):
                corner = self._corner[axis]
                row[2 * axis : 2 * axis + 2] = (span[0] + corner, span[1] + corner) if span else (0, SIDE)
                shared = (Lines.ROWS, Lines.COLUMNS)[axis] in self._question.equal_totals
                row[TOTAL + axis] = (
                    self._question.pip_total // (span[1] - span[0] + 1) if span and shared else -1
                )
            row[FULL] = plan.full
            for at, cell in enumerate(plan.gaps + plan.ringed):
                row[GAP + at], row[RINGED + at] = self._index(cell), cell in plan.ringed
            rows.append(row)
        return np.array(rows, np.int64).reshape(-1, PLAN_SIZE)
