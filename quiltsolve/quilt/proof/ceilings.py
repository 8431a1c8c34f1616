"""The most holes and the most stitches that a quilt can have in a bounding box, by counting alone."""

import math

from quiltsolve.quilt.model.board import Board
from quiltsolve.quilt.model.problem import Problem


def tiles_for_holes(holes: int) -> int:
    """The fewest tiles that can enclose so many holes: 8, 13, 18, 21, ...

    By Euler's formula, a wall that spans R rows and C columns has at least 3 * holes + R + C - 1 tiles. No
    two holes touch, so a of them across and b down need R + C >= 2a + 2b + 2, and a + b >= 2 * sqrt(holes).
    """
    return 3 * holes + 2 * (math.isqrt(4 * holes - 1) + 1) + 1 if holes else 0


def _has_triangles(problem: Problem) -> bool:
    """Whether three tiles can all be stitched to each other."""
    return problem.rules.wrap and len(problem.tiles.pips) == 3


def is_sparse(problem: Problem) -> bool:
    """Whether no 2x2 block can hold three tiles, since they would all have to be stitched."""
    return problem.rules.neighbours == "all" and problem.rules.corners and not _has_triangles(problem)


def can_span(problem: Problem, box: Board) -> bool:
    """Whether the box has room for the tiles, and they can reach all four of its sides."""
    size = len(problem.tiles)
    room = box.rows * box.columns
    if is_sparse(problem):
        room = min(room, 2 * math.ceil(box.rows / 2) * math.ceil(box.columns / 2))
    return (max(box) if problem.rules.corners else sum(box) - 1) <= size <= room


def most_holes(problem: Problem, box: Board) -> int:
    if is_sparse(problem):
        return 0
    size = len(problem.tiles)
    most = min(box.rows * box.columns - size, ((box.rows - 1) // 2) * ((box.columns - 1) // 2), size // 3)
    if not problem.rules.corners:  # else the wall need not span the box
        most = min(most, (size + 1 - sum(box)) // 3)
    while tiles_for_holes(most) > size:
        most -= 1
    return most


def most_stitches(problem: Problem, box: Board) -> int:
    size, colours = len(problem.tiles), problem.tiles.colours
    in_the_set = sum(map(len, problem.stitchable.values())) // 2 * colours * (colours - 1)
    touching = 2 * size - sum(box)  # along edges: each row and each column has one pair fewer than tiles
    if not problem.rules.corners:
        return min(touching, in_the_set)
    touching += 2 * min(size - 1, (box.rows - 1) * (box.columns - 1))
    if _has_triangles(problem):
        return min(touching, in_the_set)
    # Give each 2x2 block its diagonal stitches and half of those along its sides. With no triangle, that is
    # at most 3/4 a tile, or 1/2 if it holds only two. Each tile lies in four blocks. The blocks at both ends
    # of each of the rows + 1 bands of blocks, and of the columns + 1, fall short by half a tile's worth.
    quarters = 2 if is_sparse(problem) else 3
    return min(touching, in_the_set, quarters * (4 * size - sum(box) - 2) // 4)
