"""Plans: ways to narrow the table down to one final rectangle, one band of lines, or chosen holes.

A plan says where the quilt under way lies in the final shape. `exact_plans` cover every win between
them. `likely_plans` are those worth trying first, and may not.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from quiltsolve.quilt.model.board import Board, Cell, Lines, find_holes
from quiltsolve.quilt.model.goals.primitives import Symmetry
from quiltsolve.quilt.model.problem import Problem, Quilt

_HOLE_SITES = 6  # tried for the first new hole; half as many for each further one
_HOLE_MARGIN = 3  # how far outside the quilt a new hole may lie
_LINE_COUNTS = 5  # tried for rows or columns with equal totals
_MOST_BANDS, _MOST_BANDS_WITH_HOLES = 100, 20

Span = tuple[int, int]  # first and last


class Plan(NamedTuple):
    rows: Span | None = None
    columns: Span | None = None
    full: bool = False
    gaps: tuple[Cell, ...] = ()  # stay empty
    ringed: tuple[Cell, ...] = ()  # stay empty, with a tile on all 8 sides

    @property
    def board(self) -> Board:
        assert self.rows and self.columns
        return Board(self.rows[1] - self.rows[0] + 1, self.columns[1] - self.columns[0] + 1)


ANY_SHAPE = Plan()


def _extent(quilt: Quilt, axis: int) -> int:
    return max((cell[axis] for cell in quilt), default=0) + 1


def _spans(problem: Problem, axis: int, length: int) -> list[Span]:
    """Each way to put the quilt in a stretch of lines. For a first tile, half may mirror the others."""
    slack = length - _extent(problem.laid, axis)
    if not problem.laid and problem.keeps(Symmetry.MIRROR):
        slack //= 2
    return [(-before, length - 1 - before) for before in range(slack + 1)]


def rectangle_plans(problem: Problem, boards: Sequence[Board]) -> list[Plan]:
    quilt = problem.laid
    may_turn = not quilt and problem.keeps(Symmetry.TRANSPOSE)
    return [
        Plan(rows, columns, full=True)
        for board in boards
        if not (may_turn and board.rows > board.columns and Board(board.columns, board.rows) in boards)
        for rows, columns in itertools.product(
            _spans(problem, 0, board.rows), _spans(problem, 1, board.columns)
        )
        if not (may_turn and board.rows == board.columns and rows[0] < columns[0])
    ]


def is_rectangular(problem: Problem) -> bool:
    return not problem.is_free or problem.needs_rectangle


def exact_plans(problem: Problem, boards: Sequence[Board]) -> list[Plan]:
    """`boards` are the rectangles that are not ruled out, the squarest first."""
    return rectangle_plans(problem, boards) if is_rectangular(problem) else [ANY_SHAPE]


def _bands(problem: Problem, axis: int) -> list[Span | None]:
    """The lines that could share the pips equally. A few long ones leave the most freedom."""
    if (Lines.ROWS, Lines.COLUMNS)[axis] not in problem.equal_totals:
        return [None]
    totals = [0] * _extent(problem.laid, axis)
    for cell, tile in problem.laid.items():
        totals[cell[axis]] += tile.pip
    counts = [
        lines
        for lines in range(1, len(problem.tiles) + 1)
        if problem.pip_total % lines == 0 and problem.pip_total // lines >= max(totals)
    ]
    ideal = len(problem.tiles) ** 0.5 / (1 if len(problem.equal_totals) > 1 else 2)
    counts.sort(key=lambda lines: max(lines / ideal, ideal / lines))
    return [span for lines in counts[:_LINE_COUNTS] for span in _spans(problem, axis, lines)]


def _ring(cell: Cell) -> set[Cell]:
    return {(cell[0] + down, cell[1] + across) for down in (-1, 0, 1) for across in (-1, 0, 1)} - {cell}


def _with_holes(plan: Plan, quilt: Quilt, wanted: int) -> Iterator[Plan]:
    """Keep the holes that there are, and add one-cell holes where most of the ring is laid."""
    board = Board(_extent(quilt, 0), _extent(quilt, 1))
    covered = set(quilt) or {(0, 0)}
    holes = find_holes(board, frozenset(board.cells()) - covered)[:wanted]
    spans = (plan.rows, plan.columns)
    rows, columns = (range(-_HOLE_MARGIN, side + _HOLE_MARGIN) for side in board)
    sites = [
        cell
        for cell in itertools.product(rows, columns)
        if cell not in covered
        and not any(cell in hole for hole in holes)
        and all(not span or span[0] < at < span[1] for at, span in zip(cell, spans, strict=True))
    ]

    def choices(chosen: tuple[Cell, ...], wall: set[Cell]) -> Iterator[tuple[Cell, ...]]:
        if len(holes) + len(chosen) == wanted:
            yield chosen
            return
        apart = [
            cell for cell in sites if all(cell != other and cell not in _ring(other) for other in chosen)
        ]
        apart.sort(key=lambda cell: len(_ring(cell) - wall))
        for cell in apart[: _HOLE_SITES >> len(chosen) or 1]:
            yield from choices(tuple(sorted((*chosen, cell))), wall | _ring(cell))

    for ringed in dict.fromkeys(choices((), covered) if len(holes) < wanted else [()]):
        yield plan._replace(gaps=tuple(hole[0] for hole in holes), ringed=ringed)


def likely_plans(problem: Problem, boards: Sequence[Board]) -> list[Plan]:
    if is_rectangular(problem):
        return rectangle_plans(problem, boards)
    bands = (enumerate(_bands(problem, axis)) for axis in (0, 1))
    pairs = sorted(itertools.product(*bands), key=lambda pair: pair[0][0] + pair[1][0])
    plans = [Plan(rows, columns) for (_, rows), (_, columns) in pairs[:_MOST_BANDS]]
    if problem.holes:
        plans = [
            each
            for plan in plans[:_MOST_BANDS_WITH_HOLES]
            for each in _with_holes(plan, problem.laid, problem.holes)
        ]
    return plans
