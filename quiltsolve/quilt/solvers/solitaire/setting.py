"""Between a `Problem` and the compiled table."""

import functools
import json
from collections.abc import Iterable, Sequence
from importlib import resources
from itertools import pairwise
from typing import Any

import numpy as np

from quiltsolve.native.bits import high_word, low_word
from quiltsolve.native.lanes import new_record
from quiltsolve.quilt.model.board import Board, Cell, Lines
from quiltsolve.quilt.model.goals.primitives import Alternate, Apart, Differ, Enclose, Fill, SameTotal, Trait
from quiltsolve.quilt.model.play.stitches import is_stitch, touching
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.model.tiles import Tile
from quiltsolve.quilt.solvers.solitaire.kernels.replay import lay_all
from quiltsolve.quilt.solvers.solitaire.kernels.table import (
    MAX_GAPS,
    MIDDLE,
    NO_TILE,
    NO_TOTAL,
    PLAN,
    SIDE,
    TABLE,
    move_cell,
    move_of,
    move_tile,
)
from quiltsolve.quilt.solvers.solitaire.plans import ANY_SHAPE, Plan, is_rectangular

_FAMILIES = (Lines.ROWS, Lines.COLUMNS, Lines.DIAGONALS)  # in the table's order


def style_of(problem: Problem) -> str:
    """Which of the policy's sets of weights suits the goals."""
    if is_rectangular(problem):
        return "full-distinct" if problem.distinct_pips else "full-totals" if problem.equal_totals else "full"
    if problem.equal_totals or problem.striped:
        return "free-totals" if problem.equal_totals else "free-stripes"
    return "free-holes" if problem.holes else "free"


@functools.cache
def shipped_weights() -> dict[str, list[float]]:
    return json.loads(resources.files(__package__).joinpath("policy.json").read_text())


def _number(tile: Tile, problem: Problem) -> int:
    return (tile.pip - problem.tiles.pips[0]) * problem.tiles.colours + tile.colour


def _words(tiles: Iterable[Tile], problem: Problem) -> tuple[int, int]:
    bits = sum(1 << _number(tile, problem) for tile in tiles)
    return low_word(bits), high_word(bits)


def _tile_fields(problem: Problem) -> dict[str, Any]:
    tiles, pips = sorted(problem.tiles, key=lambda tile: _number(tile, problem)), problem.tiles.pips
    sets = {
        "partners": [[other for other in tiles if is_stitch(tile, other, problem)] for tile in tiles],
        "of_colour": [[t for t in tiles if t.colour == colour] for colour in range(problem.tiles.colours)],
        "of_rank": [[tile for tile in tiles if tile.pip == pip] for pip in pips],
        "under_rank": [[tile for tile in tiles if tile.pip < pip] for pip in [*pips, pips.stop]],
        "of_parity": [[tile for tile in tiles if (tile.pip - pips[0]) % 2 == odd] for odd in (0, 1)],
    }
    return {
        "size": len(tiles),
        "ranks": len(pips),
        "lowest_pip": pips[0],
        "rank": [tile.pip - pips[0] for tile in tiles],
        "colour": [tile.colour for tile in tiles],
        **{name: [_words(each, problem) for each in groups] for name, groups in sets.items()},
    }


def _reading_fields(problem: Problem) -> dict[str, Any]:
    rules = problem.rules
    steps = [down * SIDE + across for down, across in touching((0, 0), rules)]
    return {
        "stitch_all": rules.neighbours == "all",
        "wrap": rules.wrap,
        "parity": problem.stitches_flip_parity and not rules.corners,
        "step_count": len(steps),
        "steps": steps,
    }


def _goal_fields(problem: Problem, boards: Sequence[Board]) -> dict[str, Any]:
    """`model/playable.py` has refused the primitives and the lines that the table has no field for."""
    problem.require(Alternate, Apart, Differ, Enclose, Fill, SameTotal)
    apart, total, counts = problem.has(Apart), problem.pip_total, range(len(problem.tiles) + 1)
    shares = {lines: total // lines for lines in counts[1:] if total % lines == 0}
    return {
        "holes": problem.holes,
        "rectangle": is_rectangular(problem),
        "apart": apart,
        "distinct_pips": [family in problem.distinct(Trait.PIP) for family in _FAMILIES],
        "distinct_colours": [family in problem.distinct(Trait.COLOUR) for family in _FAMILIES],
        "totals": [family in problem.equal_totals for family in _FAMILIES],
        "striped": [family in problem.striped for family in _FAMILIES],
        "by_position": apart or bool(problem.striped) or Lines.DIAGONALS in problem.distinct_pips,
        "widest": [max((b.columns for b in boards if b.rows >= rows), default=0) for rows in counts],
        "share": [max((shares[n] for n in shares if n >= lines), default=NO_TOTAL) for lines in counts],
    }


@functools.lru_cache(16)
def _empty_table(problem: Problem, boards: tuple[Board, ...]) -> list[tuple[str, str, np.ndarray]]:
    """The part, the name and the value of each field that does not start at zero."""
    every_tile = _words(problem.tiles, problem)
    parts = {
        "tiles": _tile_fields(problem),
        "reading": _reading_fields(problem),
        "goals": _goal_fields(problem, boards),
        "stacks": {"left": [every_tile], "under": [NO_TILE] * len(problem.tiles)},
        "quilt": {"on_shade": [every_tile, every_tile]},
        "policy": {"weights": shipped_weights()[style_of(problem)]},
    }
    return [(part, name, np.array(value)) for part, fields in parts.items() for name, value in fields.items()]


class Setting:
    """A problem on the compiled table, with `stacks` still to lay. `spoilt`: the goals are out of reach."""

    def __init__(
        self, problem: Problem, boards: Sequence[Board], stacks: Sequence[Sequence[Tile]], seed: int = 0
    ) -> None:
        self._problem, quilt = problem, problem.laid
        self._corner = [MIDDLE - max((cell[axis] for cell in quilt), default=0) // 2 for axis in (0, 1)]
        self.table = table = new_record(TABLE)
        for part, name, value in _empty_table(problem.on_any_deal(), tuple(boards)):
            if value.ndim:
                table[part][name][: len(value)] = value
            else:
                table[part][name] = value
        table["search"]["seed"][0] = low_word(seed % 2**64)
        moves = np.array([self.pack(cell, tile) for cell, tile in quilt.items()], np.int64)
        self.spoilt = not lay_all(table, self.records([ANY_SHAPE])[0], moves)
        table["stacks"]["showing"][0] = _words((stack[0] for stack in stacks), problem)
        under = table["stacks"]["under"]
        for stack in stacks:
            for upper, lower in pairwise(stack):
                under[_number(upper, problem)] = _number(lower, problem)

    def _index(self, cell: Cell) -> int:
        return (cell[0] + self._corner[0]) * SIDE + cell[1] + self._corner[1]

    def pack(self, cell: Cell, tile: Tile) -> int:
        return move_of(self._index(cell), _number(tile, self._problem))

    def unpack(self, move: int) -> tuple[Cell, Tile]:
        row, column = divmod(move_cell(int(move)), SIDE)
        rank, colour = divmod(move_tile(int(move)), self._problem.tiles.colours)
        return (row - self._corner[0], column - self._corner[1]), Tile(colour, self._problem.tiles.pips[rank])

    def quilt(self) -> Quilt:
        """What is on the table, in the order laid."""
        quilt = self.table["quilt"]
        cells = quilt["history"][: quilt["laid"]]
        laid = zip(cells.tolist(), quilt["tile"][cells].tolist(), strict=True)
        return dict(self.unpack(move_of(cell, tile - 1)) for cell, tile in laid)

    def records(self, plans: Sequence[Plan]) -> np.ndarray:
        """Plans as kernels read them."""
        return np.array([self._record(plan) for plan in plans], PLAN)

    def _record(self, plan: Plan) -> tuple[Any, ...]:
        spans, totals = [], []
        for family, span, corner in zip(_FAMILIES, (plan.rows, plan.columns), self._corner, strict=False):
            spans.append((span[0] + corner, span[1] + corner) if span else (0, SIDE))
            if span and family in self._problem.equal_totals:
                totals.append(self._problem.pip_total // (span[1] - span[0] + 1))
            else:
                totals.append(NO_TOTAL)
        gaps = plan.gaps + plan.ringed
        unused = [0] * (MAX_GAPS - len(gaps))
        ringed = [int(cell in plan.ringed) for cell in gaps]
        return spans, plan.full, totals, [*map(self._index, gaps), *unused], ringed + unused
