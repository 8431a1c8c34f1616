"""Which questions and which boxes suit the local search. Its quilt need not span the box."""

import itertools
import math

from quiltsolve.quilt.model.board import Board, Lines
from quiltsolve.quilt.model.goals.primitives import Alternate, SameTotal, Twinned
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.solvers.presolve import refute_board

_LONGEST = 200
_MOST_BOXES = 4
_ROOM = 2.0  # along lines with equal totals, if the lines across them are free


def suits(board: Problem) -> bool:
    """It must know each line's total, and reads stripes in the cells' order. It keeps one symmetry."""
    if not all(isinstance(each.groups, Lines) for each in board.each(Alternate)):
        return False
    has_totals = all(not each.like and board.line_total(each.groups) for each in board.each(SameTotal))
    return has_totals and len(board.each(Twinned)) < 2 and all(board.stitchable.values())


def roomy_boxes(problem: Problem) -> list[Problem]:
    """Boxes for a problem of free shape, the most promising first."""
    size, rules, largest = len(problem.tiles), problem.rules, problem.within or Board(_LONGEST, _LONGEST)
    area = size / (0.7 if rules.neighbours == "one" else 0.25 if rules.corners else 0.55)
    rows, columns = (
        [n for n in range(2, min(size, most) + 1) if problem.pip_total % n == 0] for most in largest
    )

    def side(wanted: float, most: int) -> int:
        """Odd or even as the set is, since an odd set has a tile on a line of symmetry."""
        length = min(int(wanted), most)
        return max(length - (length + size) % 2 * problem.has(Twinned), 1)

    if len(set(problem.equal_totals)) == 2:
        boards = [Board(down, across) for down in rows for across in columns]
        boards.sort(key=lambda each: 3 * _ratio(math.prod(each), area) + _ratio(*each))
    elif problem.equal_totals:  # few long lines leave the most freedom
        is_rows = Lines.ROWS in problem.equal_totals
        counts = sorted(rows if is_rows else columns, key=lambda count: _ratio(count, 0.7 * math.sqrt(size)))
        boards = [
            Board(n, side(_ROOM * area / n, largest.columns if is_rows else largest.rows)) for n in counts
        ]
        boards = boards if is_rows else [Board(*reversed(each)) for each in boards]
    else:
        boards = [Board(side(size, largest.rows), side(size, largest.columns))]
    boxes = (problem.on(board) for board in boards if math.prod(board) >= size)
    usable = (box for box in boxes if not (problem.equal_totals and refute_board(box)))
    return list(itertools.islice(usable, _MOST_BOXES))


def _ratio(a: float, b: float) -> float:
    return abs(math.log(a / b))
