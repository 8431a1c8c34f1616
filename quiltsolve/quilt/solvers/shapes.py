"""Where to look for a quilt of free shape: boards, handsome ones first."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace

from quiltsolve.quilt.model.board import Board, Cell, boards_of
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.proof.outlines import overfull

MAX_EXHAUSTIVE_TILES = 20
_MOST_WITH_TOTALS = 30  # few boxes let both their rows and their columns share the pips equally
_MOST_BOXES = 60
_MOST_PATTERNS = 3


def are_exhaustive(problem: Problem) -> bool:
    """Whether the rectangles and the boxes hold every shape that the problem allows."""
    most = _MOST_WITH_TOTALS if len(set(problem.equal_totals)) == 2 else MAX_EXHAUSTIVE_TILES
    return len(problem.tiles) <= most or problem.within is not None


def rectangles(problem: Problem) -> list[Problem]:
    return [problem.on(board) for board in boards_of(len(problem.tiles))]


def _looks(problem: Problem) -> float:
    """Lower for a squarer board, and for one about as full as the reading allows."""
    rules, (rows, columns) = problem.rules, problem.board
    fullness = 0.95 if rules.neighbours == "one" else 0.4 if rules.corners else 0.75
    return abs(math.log(columns / rows - 1e-9)) + 5 * abs(
        math.log(len(problem.tiles) / (rows * columns) / fullness)
    )


def boxes(problem: Problem) -> list[Problem]:
    """Bounding boxes with cells to spare."""
    size, every, found = len(problem.tiles), are_exhaustive(problem), []
    longest = size if every else min(size, 6 * math.isqrt(size))
    largest = problem.within or Board(longest, longest)
    for rows, columns in itertools.product(range(2, largest.rows + 1), range(2, largest.columns + 1)):
        reach = max(rows, columns) if problem.rules.corners else rows + columns - 1
        if problem.holes:  # a ring of 8 tiles spans only 3 rows and 3 columns
            reach += 5 if problem.rules.corners else 3
        roomy = every or rows * columns <= 4 * size
        if rows * columns > size >= reach and roomy and min(rows, columns) >= 3 * bool(problem.holes):
            found.append(problem.on(Board(rows, columns)))
    found = sorted((box for box in found if box.totals_divide and not overfull(box)), key=_looks)
    return found if every else found[:_MOST_BOXES]


def _windows(board: Board, count: int, height: int, width: int) -> frozenset[Cell] | None:
    """Equal holes, spread evenly along the middle of the board, if they fit."""
    wall = (board.columns - count * width) // (count + 1)
    between = (board.columns - count * width - 2 * wall) // max(count - 1, 1)
    top = (board.rows - height) // 2
    if min(wall, top) < 1:
        return None
    lefts = [wall + hole * (width + between) for hole in range(count)]
    return frozenset((top + r, left + c) for left in lefts for r in range(height) for c in range(width))


def patterns(problem: Problem) -> list[Problem]:
    """Full rectangles but for symmetrical holes."""
    size, holes = len(problem.tiles), problem.holes

    def fitting() -> Iterator[Problem]:
        for height, width in itertools.product(range(1, math.isqrt(size) + 1), repeat=2):
            area = size + holes * height * width
            not_too_tall = range(3, math.isqrt(2 * area) + 1)
            for rows in (rows for rows in not_too_tall if area % rows == 0 and (rows - height) % 2 == 0):
                board = Board(rows, area // rows)
                gaps = _windows(board, holes, height, width)
                if gaps and gaps == {(r, board.columns - 1 - c) for r, c in gaps}:
                    yield replace(problem.on(board), gaps=gaps)

    found = (
        pattern
        for pattern in fitting()
        if pattern.totals_divide and max(pattern.board) < 2 * min(pattern.board)
    )
    return sorted(found, key=_looks)[:_MOST_PATTERNS] if holes else []


def _with_holes_marked(box: Problem) -> Problem | None:
    """The box with one-cell holes and their rims fixed, which spares the search from finding them."""
    gaps = _windows(box.board, box.holes, 1, 1)
    if not gaps or len(gaps) >= box.spare:
        return None
    covered = {(r + down, c + across) for r, c in gaps for down in (-1, 0, 1) for across in (-1, 0, 1)}
    return replace(box, gaps=gaps, covered=frozenset(covered - gaps))


def wide_boards(problem: Problem) -> list[list[Problem]]:
    """All but the strips, in groups that each get their share of a search."""
    full = [each for each in rectangles(problem) if not each.board.is_strip]
    if problem.needs_rectangle:
        return [full]
    roomy = boxes(problem)
    marked = [each for box in roomy if problem.holes and (each := _with_holes_marked(box))]
    # A long, thin rectangle looks worse than a compact quilt with a ragged edge.
    compact = [each for each in full if max(each.board) <= 3 * min(each.board)]
    thin = [each for each in full if each not in compact]
    return [compact, patterns(problem), marked, [*roomy[:4], *thin, *roomy[4:]]]
