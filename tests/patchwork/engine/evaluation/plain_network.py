"""The network stated again with sets and matrices, from the reference's table and a weights file alone."""

import itertools

import numpy as np

from quiltsolve.patchwork.model.patches import PATCHES
from tests.patchwork.reference import ALL, SEVENS, fitting

AROUND = list(itertools.product((-1, 0, 1), repeat=2))
BESIDE = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def smallest_view(offsets):
    views = [{(a * r, b * c) for r, c in offsets} for a in (1, -1) for b in (1, -1)]
    views += [{(c, r) for r, c in view} for view in views]
    return min(sum(2 ** AROUND.index(offset) for offset in view) for view in views)


WINDOWS = [{(0, 0), *some} for size in range(10) for some in itertools.combinations(AROUND, size)]
PATTERNS = sorted(set(map(smallest_view, WINDOWS)))
# The rows of a weights file, feature by feature: how many kinds, and how many levels of each.
LAYOUT = {
    "window": (3, len(PATTERNS)),
    "misfit": (1, 34),
    "lacking": (4, 51),
    "empty": (1, 82),
    "pairs": (1, 5),
    "time": (1, 54),
    "gap": (2, 15),
    "buttons": (10, 24),
    "income": (1, 25),
    "their buttons": (1, 16),
    "their income": (1, 25),
    "their empty": (1, 82),
    "race": (1, 53),
    "to leather": (6, 8),
    "coming": (11, 34),
}
ROWS = [
    (name, kind, level)
    for name, (kinds, levels) in LAYOUT.items()
    for kind in range(kinds)
    for level in range(levels)
]


def tiny_pockets(empty):
    """The connected groups of one or two empty cells."""

    def beside(cell):
        return {(cell[0] + y, cell[1] + x) for y, x in BESIDE} & empty

    groups = {frozenset({cell} | beside(cell)) for cell in empty}
    return [group for group in groups if len(group) <= 2 and all(beside(cell) <= group for cell in group)]


def lacking(quilt, most_stuck):
    stuck = set().union(*tiny_pockets(ALL - quilt))
    return min((len(square - quilt) for square in SEVENS if len(square & stuck) <= most_stuck), default=50)


def paydays(side):
    return sum(space % 6 == 5 for space in range(side.time + 1, 54))


def inputs(table, seat):
    me, you, empty = table.sides[seat], table.sides[1 - seat], ALL - table.sides[seat].quilt
    for r, c in empty:
        window = {(y, x) for y, x in AROUND if (r + y, c + x) in empty}
        if len(window) < 9:
            yield "window", min(r, c, 8 - r, 8 - c, 2), PATTERNS.index(smallest_view(window))
    yield from (("misfit", 0, patch) for patch in PATCHES if not fitting(me.quilt, patch))
    yield from (("lacking", stuck, lacking(me.quilt, stuck)) for stuck in range(4))
    yield "empty", 0, len(empty)
    yield "pairs", 0, sum(len(pocket) == 2 for pocket in tiny_pockets(empty))
    yield "time", 0, me.time
    yield "gap", int(seat != table.turn), abs(me.time - you.time)
    yield "buttons", paydays(me), me.buttons
    yield "income", 0, me.income
    yield "their buttons", 0, you.buttons
    yield "their income", 0, you.income
    yield "their empty", 0, 81 - len(you.quilt)
    yield "race", 0, 51 if me.bonus else 52 if you.bonus else lacking(you.quilt, 1)
    yield "to leather", len(table.leather), min(table.leather, default=99) - max(me.time, you.time)
    for slot, patch in enumerate(table.circle[:12]):
        if fitting(me.quilt, patch):
            too_dear = slot < 3 and PATCHES[patch].cost > me.buttons
            yield "coming", 8 + slot if too_dear else slot if slot < 6 else 4 + slot // 3, patch


def plain_prediction(table, arrays):
    sums, points = [], []
    for seat in (table.turn, 1 - table.turn):
        clamped = [(name, kind, min(level, LAYOUT[name][1] - 1)) for name, kind, level in inputs(table, seat)]
        sums.append(arrays["rows"][[ROWS.index(each) for each in clamped]].sum(axis=0).clip(0))
        side = table.sides[seat]
        points.append(side.score + side.income * paydays(side) - 2 * side.time)
    phase = sum(side.time for side in table.sides) // 14
    hidden = (np.concatenate(sums) @ arrays["hidden"] + arrays["hidden_bias"][phase]).clip(0)
    return points[0] - points[1] + 8 * hidden @ arrays["output"][phase]
