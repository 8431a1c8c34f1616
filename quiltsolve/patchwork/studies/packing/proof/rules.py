"""Packing in Patchwork: the question, and what answers it.

Patches are sewn on a 9x9 quilt, turned or flipped at will, and never overlap. A leather patch covers one
cell. The goal "fit" sews all the patches and all the leather. "seven" and "full" cover a whole 7x7 square,
or the whole quilt, with any of them. A patch's shape is written row by row, with `#` for a cell.
"""

import functools
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from quiltsolve.patchwork.studies.packing.proof.shapes import SHAPES
from quiltsolve.proofs.plain.cases import need

Cell = tuple[int, int]  # row and column, from 0
Cells = frozenset[Cell]

WHOLE = frozenset(product(range(9), range(9)))


class Question(NamedTuple):
    goal: str
    patches: list[int]
    leather: int
    empty: Cells


def drawn(rows: Sequence[str]) -> Cells:
    return frozenset((r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != ".")


def read_question(asked: Mapping[str, Any]) -> Question:
    need(set(asked) == {"goal", "patches", "leather", "quilt"}, "It asks no question about packing.")
    goal, patches, leather, rows = asked["goal"], asked["patches"], asked["leather"], asked["quilt"]
    need(goal in ("fit", "seven", "full"), "Its goal is none of fit, seven and full.")
    need(len(set(patches) & set(SHAPES)) == len(patches), "Its patches are not different ones of the box.")
    need(type(leather) is int and 0 <= leather <= 81, "Its leather is no number from 0 to 81.")
    need([len(row) for row in rows] == [9] * 9, "Its quilt is not nine rows of nine cells.")
    return Question(goal, sorted(patches), leather, WHOLE - drawn(rows))


def size(patch: int) -> int:
    return SHAPES[patch].count("#")


def images(cells: Iterable[Cell]) -> list[Cells]:
    """The cells after each of the eight ways to turn or flip the quilt, always in the same order."""
    found = []
    for _ in range(4):
        cells = frozenset((column, 8 - row) for row, column in cells)
        found += [cells, frozenset((column, row) for row, column in cells)]
    return found


def in_the_corner(cells: Cells) -> Cells:
    top, left = map(min, zip(*cells, strict=True))
    return frozenset((row - top, column - left) for row, column in cells)


@functools.cache
def turns(patch: int) -> set[Cells]:
    return set(map(in_the_corner, images(drawn(SHAPES[patch].split("/")))))


def places(patch: int, empty: Cells) -> list[Cells]:
    """Every way to sew the patch on the empty cells."""
    moved = (frozenset((top + r, left + c) for r, c in turn) for turn in turns(patch) for top, left in WHOLE)
    return sorted((cells for cells in moved if cells <= empty), key=sorted)


def targets(question: Question) -> dict[str, Cells]:
    """The empty cells to cover: any one of these sets will do. For "fit", the cells that there are."""
    if question.goal != "seven":
        return {"9x9": question.empty}
    squares = {
        f"7x7-at-{'abc'[left]}{top + 1}": product(range(top, top + 7), range(left, left + 7))
        for top, left in product(range(3), repeat=2)
    }
    return {name: question.empty.intersection(cells) for name, cells in squares.items()}


def check_moves(question: Question, moves: Sequence[str]) -> None:
    """Moves are written `5:a1,b1,c1,b2` or `leather:c2`. The letter is the column."""
    empty, patches, leather = question.empty, list(question.patches), question.leather
    for move in moves:
        name, _, names = move.partition(":")
        cells = frozenset((int(cell[1:]) - 1, ord(cell[0]) - ord("a")) for cell in names.split(","))
        if name == "leather":
            has_it, leather = leather > 0 and len(cells) == 1, leather - 1
        else:
            has_it = int(name) in patches and in_the_corner(cells) in turns(int(name))
            patches = [patch for patch in patches if patch != int(name)]
        need(has_it and cells <= empty, f"The move {move} cannot be made.")
        empty -= cells
    if question.goal == "fit":
        need(not patches and not leather, "Its moves do not sew everything.")
    else:
        need(any(map(empty.isdisjoint, targets(question).values())), "Its moves leave a cell empty.")
