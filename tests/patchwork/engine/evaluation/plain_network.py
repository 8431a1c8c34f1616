"""The network stated again with sets and matrices, from the reference's table and a weights file alone."""

import itertools

import numpy as np

from quiltsolve.patchwork.model.patches import PATCHES
from tests.patchwork.reference import ALL, SEVENS, fitting, tag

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
    "wanted window": (3, len(PATTERNS)),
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
    "bare edges": (11, 10),
    "still wanted": (44, 13),
    "tempo": (2, 64),
    "spare": (18, 14),
    "landing": (9, 10),
    "best offer": (2, 21),
    "to payday": (6, 9),
    "gains": (8, 20),
    "far": (1, 34),
    "other tag": (8, 34),
}
NOT_IN_FORMAT_2 = {"spare", "landing", "best offer", "to payday", "gains", "far", "other tag"}
NOT_IN_FORMAT_1 = NOT_IN_FORMAT_2 | {"wanted window", "bare edges", "still wanted", "tempo"}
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


def nearest_sevens(quilt):
    """What each of the most promising 7x7s lacks."""
    stuck = set().union(*tiny_pockets(ALL - quilt))
    distances = [len(square - quilt) + 3 * len(square & stuck) for square in SEVENS]
    return [
        square - quilt
        for square, distance in zip(SEVENS, distances, strict=True)
        if distance == min(distances)
    ]


def windows(name, region):
    for r, c in region:
        window = {(y, x) for y, x in AROUND if (r + y, c + x) in region}
        if len(window) < 9:
            yield name, min(r, c, 8 - r, 8 - c, 2), PATTERNS.index(smallest_view(window))


def bare_edges(cells, empty):
    return sum((r + y, c + x) in empty - cells for r, c in cells for y, x in BESIDE)


def tempo(table):
    mover, other = table.sides[table.turn], table.sides[1 - table.turn]
    for slot, (cost, time, _) in enumerate(tag(patch, table.edition) for patch in table.circle[:3]):
        end = mover.time + time
        if cost <= mover.buttons:
            yield 4**slot * ((end <= other.time) + 2 * any(space <= end for space in table.leather))


def paydays(side):
    return sum(space % 6 == 5 for space in range(side.time + 1, 54))


def gain(table, patch, space):
    cost, time, income = tag(patch, table.edition)
    to_come = sum(later % 6 == 5 for later in range(space + 1, 54))
    return 2 * PATCHES[patch].size + income * to_come - cost - 2 * min(time, 53 - space)


def price_inputs(table, seat):
    me, you, best = table.sides[seat], table.sides[1 - seat], 0
    for slot, patch in enumerate(table.circle[:21]):
        if not fitting(me.quilt, patch):
            continue
        if slot >= 12:
            yield "far", 0, patch
            continue
        (cost, time, _), now = tag(patch, table.edition), gain(table, patch, me.time)
        group, grade = slot if slot < 6 else 4 + slot // 3, (now >= 2) + (now >= 6)
        yield "gains", group, max(gain(table, patch, min(54 - 6 * paydays(me), 53)) + 5, 0)
        if tag(patch, table.edition) != tag(patch, "current"):
            yield "other tag", group, patch
        if slot < 6:
            yield "spare", 3 * slot + grade, max(me.buttons - cost + 6, 0)
        if slot < 3 and cost <= me.buttons:
            best = max(best, max(now + 5, 0) + 1)
            if seat == table.turn:
                yield "landing", 3 * slot + grade, max(me.time + time - you.time + 3, 0)
    yield "best offer", int(seat != table.turn), best
    yield "to payday", (53 - me.time) % 6, me.income // 2


def inputs(table, seat):
    me, you, empty = table.sides[seat], table.sides[1 - seat], ALL - table.sides[seat].quilt
    wanted = set() if me.bonus or you.bonus else nearest_sevens(me.quilt)[0]
    yield from price_inputs(table, seat)
    yield from windows("window", empty)
    yield from windows("wanted window", wanted)
    yield "tempo", int(seat != table.turn), sum(tempo(table))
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
        if placements := fitting(me.quilt, patch):
            too_dear = slot < 3 and tag(patch, table.edition)[0] > me.buttons
            group = 8 + slot if too_dear else slot if slot < 6 else 4 + slot // 3
            yield "coming", group, patch
            if slot < 6:
                yield "bare edges", group, min(bare_edges(cells, empty) for cells in placements)
            if slot < 6 and wanted:
                best = max(placements, key=lambda cells: len(cells & wanted))
                yield "still wanted", 4 * group + min(len(best - wanted), 3), len(wanted - best)


def plain_prediction(table, arrays):
    unknown = {1: NOT_IN_FORMAT_1, 2: NOT_IN_FORMAT_2}.get(int(arrays["format"]), ())
    rows, sums, points = [each for each in ROWS if each[0] not in unknown], [], []
    for seat in (table.turn, 1 - table.turn):
        clamped = [(name, kind, min(level, LAYOUT[name][1] - 1)) for name, kind, level in inputs(table, seat)]
        sums.append(
            arrays["rows"][[rows.index(each) for each in clamped if each[0] not in unknown]]
            .sum(axis=0)
            .clip(0)
        )
        side = table.sides[seat]
        points.append(side.score + side.income * paydays(side) - 2 * side.time)
    phase = sum(side.time for side in table.sides) // 14
    hidden = (np.concatenate(sums) @ arrays["hidden"] + arrays["hidden_bias"][phase]).clip(0)
    return points[0] - points[1] + 8 * hidden @ arrays["output"][phase]
