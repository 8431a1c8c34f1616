"""The counting arguments. Each function checks its premises, and its docstring draws the conclusion.

Each yields the facts by which it rules out a case, if it does. A case is an outline. If that has more cells
than there are tiles, it stands for every shape that has it as its bounding box.
"""

import math
from itertools import combinations, product
from typing import Any

from quiltsolve.proofs.plain.cases import Facts
from quiltsolve.quilt.proof.checkers.goal_checker import (
    OUTLINE_MEETS,
    ROWS_AND_COLUMNS,
    Finished,
    lines_of,
    sharing_a_total,
)
from quiltsolve.quilt.proof.checkers.layout_checker import one_apart, stitchable
from quiltsolve.quilt.proof.checkers.outline import Cell, Line, Outline, Surroundings, around, pieces
from quiltsolve.quilt.proof.checkers.question import ON_LINES, Question

_ODD_COUNT = (-1, -1)  # a cell that is put in every line, to tell whether an odd number of lines was taken


def partners(question: Question, pip: int) -> list[int]:
    return [other for other in question.tiles.pips if one_apart(pip, other, question.tiles, question.rules)]


def pip_total(question: Question) -> int:
    return len(question.tiles) // len(question.tiles.pips) * sum(question.tiles.pips)


def shares_out(lines: list[Line], case: Outline) -> bool:
    """Whether each cell lies in exactly one of the lines."""
    return sorted(cell for line in lines for cell in line) == case.cells


def follows_checkerboard(question: Question, case: Outline) -> bool:
    """Whether each stitch joins an odd pip to an even one, and a light cell of a checkerboard to a dark one.

    Stitches connect the quilt, so all the odd pips then lie on one shade, and all the even pips on the other.
    """
    flips = all((pip + other) % 2 for pip in question.tiles.pips for other in partners(question, pip))
    return flips and (not question.rules.corners or 1 in (len(case.rows), len(case.columns)))


def _cannot_all_touch(question: Question, size: int) -> bool:
    """Whether so many cells of a 2x2 block must be stitched in every pair, and no pips allow that."""
    cliques: list[tuple[int, ...]] = [()]
    for _ in range(size):
        cliques = [
            (*old, new)
            for old in cliques
            for new in question.tiles.pips
            if set(old) <= {*partners(question, new)}
        ]
    return question.rules.neighbours == "all" and question.rules.corners and not cliques


def _families(question: Question, kind: str) -> list[Any]:
    return [family for goal in question.each(kind) for family in goal.value]


# Arguments for every shape.


def split(question: Question) -> Facts:
    """Some tiles cannot be stitched to any of the others."""
    tiles, rules = question.tiles, question.rules
    lots = pieces(tiles, lambda tile: (other for other in tiles if stitchable(tile, other, tiles, rules)))
    for lot in lots if len(lots) > 1 else []:
        yield {"tiles": [str(tile) for tile in sorted(lot, key=lambda tile: tile.pip)]}


def no_hole(question: Question) -> Facts:
    """A full rectangle has no hole."""
    if question.each("full", "square") or (question.outline and not question.outline.gaps):
        yield from ({"achievement": goal.name} for goal in question.each("holes"))


def few_tiles(question: Question) -> Facts:
    """h holes take 3h + 2 * ceil(2 * sqrt(h)) + 1 tiles: 8, 13, 18, 21 and so on.

    A hole's wall is joined along edges. Say that one wall of n tiles spans R rows and C columns. Each hole
    breaks a row and a column, so at most 2n - R - C - 2h pairs share an edge. To enclose h holes, at least
    n - 1 + h must (Euler). So n >= 3h + R + C - 1. A 2x2 block meets at most one hole, so h <= a * b, where
    R >= 2a + 1 and C >= 2b + 1. Separate walls take more tiles still.
    """
    for holes in range(1, max((goal.value for goal in question.each("holes")), default=0) + 1):
        needed = 3 * holes + 2 * (math.isqrt(4 * holes - 1) + 1) + 1
        if len(question.tiles) < needed:
            yield {"needed": needed}


def corner(question: Question) -> Facts:
    """Above, left of and above left of the first cell of a hole lie three tiles, which all touch."""
    if question.each("holes") and _cannot_all_touch(question, 3):
        yield {"cells": [(0, 0), (0, 1), (1, 0)]}


def reach(question: Question) -> list[set[Any]]:
    """For each way to start a deal, all the tiles that could be laid if any two could touch."""
    tiles, rules, ends = question.tiles, question.rules, []
    for start in [question.start.values()] if question.start else [stack[:1] for stack in question.stacks]:
        laid, playable = set(), set(start)
        while playable:
            laid |= playable
            face_up = (next((tile for tile in stack if tile not in laid), None) for stack in question.stacks)
            playable = {a for a in face_up if a and any(stitchable(a, b, tiles, rules) for b in laid)}
        ends.append(laid)
    return ends


def stuck(question: Question) -> Facts:
    """Play ends with tiles in the stacks, however it starts."""
    if question.stacks and (left := len(question.tiles) - max(map(len, reach(question)))):
        yield {"left": left}


def spoilt(question: Question) -> Facts:
    """The start breaks a condition that no further tile can mend.

    Where its diagonals will lie is open, and so are its gaps. But a striped line has only two colours.
    """
    if not question.start:
        return
    start = Finished(question.start, question.rules.corners)
    for goal in question.each("distinct-pips", "distinct-colours", "colours-apart", "striped"):
        families = (
            [] if goal.kind == "colours-apart" else [each for each in goal.value if each in ROWS_AND_COLUMNS]
        )
        lines = lines_of(start.outline, families)
        if goal.kind == "striped":
            if any(len(set(start.colours(line))) > 2 for line in lines):
                yield {"achievement": goal.name}
            lines = [sorted(run) for line in lines for run in pieces(line, lambda at: around(at, False))]
        if not start.meets(goal._replace(value=[lines])):
            yield {"achievement": goal.name}


# Arguments for a bounding box, or for a known outline.


def totals(question: Question, case: Outline) -> Facts:
    """Lines that share out the quilt, and have one total, must divide the pips. None of them is empty."""
    pips = pip_total(question)
    for family in _families(question, "equal-totals"):
        if family in ROWS_AND_COLUMNS and not case.gaps:
            rows, columns = (
                (case.rows[:1], case.columns) if family == "rows" else (case.rows, case.columns[:1])
            )
            if pips % len(getattr(case, family)):
                yield {"line": list(product(rows, columns)), "pips": pips}
        elif shares_out(lines := case.lines(family), case) and pips % len(lines):
            yield {"line": lines[0], "pips": pips}


def pigeonhole(question: Question, case: Outline) -> Facts:
    """A line whose tiles all differ holds no more of them than there are pip counts, or colours."""
    size, pips = len(question.tiles), len(question.tiles.pips)
    for kind, most in (("distinct-pips", pips), ("distinct-colours", size // pips)):
        for family in _families(question, kind):
            if case.size == size:
                yield from ({"line": line, "most": most} for line in case.lines(family) if len(line) > most)
            elif family in ROWS_AND_COLUMNS and len(getattr(case, family)) * most < size:
                yield {"lines": family, "most": most}


def lattice(question: Question, case: Outline) -> Facts:
    """Add up every other row, and the columns that cross those rows on the shade of the even pips.

    That counts each odd tile once, and each even tile twice or not at all. So the sum differs from the total
    of the odd pips by a multiple of 4, for one of the two shades at least.
    """
    pips, rows, columns = pip_total(question), len(case.rows), len(case.columns)
    both_ways = all(family in _families(question, "equal-totals") for family in ROWS_AND_COLUMNS)
    if both_ways and pips % rows == pips % columns == 0 and follows_checkerboard(question, case):
        odd_total = sum(tile.pip for tile in question.tiles if tile.pip % 2)
        in_rows = len(case.rows[::2]) * (pips // rows)
        sums = [in_rows + len(case.columns[first::2]) * (pips // columns) for first in (1, 0)]
        if all((each - odd_total) % 4 for each in sums):
            yield {"sums": sums}


def no_room(question: Question, case: Outline) -> Facts:
    """The start spans more rows or columns than the quilt will have, or has a line with over its share."""
    if question.start:
        spans = [max(axis) - min(axis) + 1 for axis in zip(*question.start, strict=True)]
        if spans[0] > len(case.rows) or spans[1] > len(case.columns):
            yield {"start": spans}
        start = Finished(question.start, question.rules.corners)
        for family in (each for each in ROWS_AND_COLUMNS if each in _families(question, "equal-totals")):
            most = max(sum(start.pips(line)) for line in start.outline.lines(family))
            if most * len(getattr(case, family)) > pip_total(question):
                yield {"lines": family, "total": most}


def turned(question: Question, case: Outline) -> Facts:
    """If the question treats rows and columns alike, a tall box holds an answer only if the wide one does.

    That one is a case too, and this argument cannot rule it out.
    """
    swap = {"rows": "columns", "columns": "rows"}
    if not (question.outline or question.start) and len(case.rows) > len(case.columns):
        lines = {(kind, family) for kind in ON_LINES for family in _families(question, kind)}
        square_boxes = all(goal.value[0] == goal.value[1] for goal in question.each("within"))
        no_mirror = all(goal.value != "mirror" for goal in question.each("symmetric"))
        if square_boxes and no_mirror and lines == {(kind, swap[family]) for kind, family in lines}:
            yield {"like": f"{len(case.columns)}x{len(case.rows)}"}


# Arguments for a known outline, in which every cell holds a tile.


def misfit(question: Question, case: Outline) -> Facts:
    """The outline fails a condition, or falls into pieces that do not touch."""
    for goal in question.each(*OUTLINE_MEETS):
        if not OUTLINE_MEETS[goal.kind](case, goal.value):
            yield {"achievement": goal.name}
    if (parts := len(pieces(case.cells, lambda cell: around(cell, question.rules.corners)))) > 1:
        yield {"pieces": parts}


def stripes(question: Question, case: Outline) -> Facts:
    """Each striped line of a rectangle takes two colours in fixed shares, which must use up a colour."""
    stack = len(question.tiles.pips)
    for family in _families(question, "striped"):
        if family in ROWS_AND_COLUMNS and not case.gaps:
            line = case.lines(family)[0]
            more, fewer = len(line[::2]), len(line[1::2])
            if all(a * more + b * fewer != stack for a, b in product(range(stack + 1), repeat=2)):
                yield {"line": line, "shares": [more, fewer]}


def block(question: Question, case: Outline) -> Facts:
    """The tiles of a 2x2 block all touch each other."""
    too_many = [size for size in (2, 3, 4) if _cannot_all_touch(question, size)]
    for row, column in product(case.rows, case.columns):
        cells = [cell for cell in product((row, row + 1), (column, column + 1)) if cell in case]
        if len(cells) in too_many:
            yield {"cells": cells}


def _clashes(question: Question, case: Outline, odd_shade: int) -> Facts:
    """What goes wrong if the odd pips fill this shade."""

    def odd(cells: list[Cell]) -> int:
        return sum(sum(cell) % 2 == odd_shade for cell in cells)

    pips, odd_tiles = question.tiles.pips, sum(tile.pip % 2 for tile in question.tiles)
    odd_pips = sum(pip % 2 for pip in pips)
    if odd(case.cells) != odd_tiles:
        yield {"odd_cells": odd(case.cells), "odd_tiles": odd_tiles}
    for line in lines_of(case, _families(question, "distinct-pips")):
        if odd(line) > odd_pips or len(line) - odd(line) > len(pips) - odd_pips:
            yield {"distinct": line}
    for cell, _, pinned in (goal.value for goal in question.each("pin")):
        if pinned and all(pip % 2 != odd([cell]) for pip in pinned):
            yield {"pin": cell}
    for goal in question.each("equal-totals"):  # a total is odd just if it has an odd number of odd pips
        for lines in sharing_a_total(case, goal.value):
            yield from ({"totals": [a, b]} for a, b in combinations(lines, 2) if (odd(a) - odd(b)) % 2)
            if shares_out(lines, case) and (odd(lines[0]) - pip_total(question) // len(lines)) % 2:
                yield {"totals": lines[:1]}


def parity(question: Question, case: Outline) -> Facts:
    """The odd pips fill one shade of a checkerboard, and neither shade will do."""
    if follows_checkerboard(question, case):
        clashes = [next(_clashes(question, case, odd_shade), None) for odd_shade in (0, 1)]
        if all(clashes):
            yield {"clashes": clashes}


def permutation(question: Question, case: Outline) -> Facts:
    """Take k lines that each hold every colour once, such that just one shade lies in an odd number of them.

    Each colour then has k tiles on that shade, give or take an even number. But a shade holds all of a
    colour's odd tiles or all its even ones. The same goes for pip counts: a shade holds all or none of each.
    """
    pips, colours = question.tiles.pips, len(question.colours)
    odd = sum(pip % 2 for pip in pips)
    fitting = {  # whether k can be even, and whether it can be odd
        "distinct-colours": (colours, {odd % 2, (len(pips) - odd) % 2}),
        "distinct-pips": (len(pips), {0, 1} if len(pips) == 1 else {0} if colours % 2 == 0 else set()),
    }
    for kind, (length, can_be) in fitting.items() if follows_checkerboard(question, case) else ():
        lines = [line for line in lines_of(case, _families(question, kind)) if len(line) == length]
        for shade, k in product((0, 1), {0, 1} - can_be) if lines else ():
            wanted = {cell for cell in case.cells if sum(cell) % 2 == shade} | ({_ODD_COUNT} if k else set())
            if _is_sum_of([{*line, _ODD_COUNT} for line in lines], wanted):
                yield {"lines": kind, "shade": shade, "odd_number": bool(k)}


def _is_sum_of(sets: list[set[Cell]], wanted: set[Cell]) -> bool:
    """Whether `wanted` is what lies in an odd number of some of the sets (Gaussian elimination)."""
    basis: dict[Cell, set[Cell]] = {}
    for each in [*sets, wanted]:
        while each and max(each) in basis:
            each = each ^ basis[max(each)]
        if each:
            basis[max(each)] = each
    return not each


def tour_of(rows: int, columns: int) -> list[Cell]:
    """To and fro along an even number of rows, and home up the first column."""
    if rows % 2 and not columns % 2:
        return [(row, column) for column, row in tour_of(columns, rows)]
    outward = [(row, column) for row in range(rows) for column in range(1, columns)[:: -1 if row % 2 else 1]]
    return outward + [(row, 0) for row in reversed(range(rows))]


def tour(question: Question, case: Outline) -> Facts:
    """On a closed tour of stitches through all cells, each lowest pip lies between two of its only partner.

    There are as many of the one as of the other, so they alternate all the way round. No third pip has room.
    """
    pips, cells = question.tiles.pips, tour_of(len(case.rows), len(case.columns))
    closed = all(cell in around(cells[at - 1], corners=False) for at, cell in enumerate(cells))
    one_partner = len(pips) > 2 and len(partners(question, pips[0])) == 1
    if question.rules.neighbours == "all" and one_partner and closed and not case.gaps:
        yield {"tour": cells, "pip": pips[0]}


FOR_EVERY_SHAPE = {
    "no-hole": no_hole,
    "split": split,
    "few-tiles": few_tiles,
    "corner": corner,
    "stuck": stuck,
    "spoilt": spoilt,
}
FOR_A_BOX = {
    "pigeonhole": pigeonhole,
    "totals": totals,
    "no-room": no_room,
    "lattice": lattice,
    "turned": turned,
}
FOR_AN_OUTLINE = {
    "outline": misfit,
    "no-square": misfit,
    "stripes": stripes,
    "block": block,
    "parity": parity,
    "permutation": permutation,
    "tour": tour,
}
# Where several apply, a certificate gives the plainest, which is the first of these.
ARGUMENTS = ["no-hole", "outline", "no-square", "pigeonhole", "split", "few-tiles", "corner", "totals"]
ARGUMENTS += [
    "stripes",
    "block",
    "parity",
    "tour",
    "lattice",
    "permutation",
    "no-room",
    "stuck",
    "spoilt",
    "turned",
]


def argue(name: str, question: Question, case: Outline | None) -> Facts:
    """With None for the case, the argument must rule out the whole question."""
    if name in FOR_EVERY_SHAPE and not case:
        yield from FOR_EVERY_SHAPE[name](question)
    case = case or question.outline
    if isinstance(case, Surroundings):
        return
    if case and name in FOR_A_BOX:
        yield from FOR_A_BOX[name](question, case)
    if case and name in FOR_AN_OUTLINE and case.size == len(question.tiles):
        yield from FOR_AN_OUTLINE[name](question, case)
