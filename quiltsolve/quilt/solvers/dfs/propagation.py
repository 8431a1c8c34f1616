"""Striking out values that no solution can use. On a layer with no choice left, it is a full check."""

from typing import Any

from quiltsolve.native.bits import count
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.quilt.solvers.dfs.layer import (
    ANY_TOTAL,
    AS_OTHER,
    CELLS,
    DARK,
    GAP,
    REACHED,
    REGION,
    RIM,
    SURE,
    TOGETHER,
    UNDECIDED,
    UNIFORM,
    Layer,
    shifted,
    size_of,
)


@inline
def _survey(layer: Layer, planes: Any) -> int:
    """Note the undecided cells. Return how many choices are left in all, or -1 if a cell has none."""
    choices = 0
    for word in range(layer.facts.words):
        some = many = 0
        for value in range(layer.facts.values + 1):
            many |= some & planes[value, word]
            some |= planes[value, word]
            choices += count(planes[value, word])
        if some != layer.boards[CELLS, word]:
            return -1
        layer.boards[UNDECIDED, word] = many
    return choices


@inline
def _keep_counts(layer: Layer, planes: Any, group: int) -> bool:
    """Each value must come up in the group as often as its rule says."""
    rule, cells, words = layer.rules[group], layer.groups, layer.facts.words
    for value in range(layer.facts.values + 1):
        least, most = (rule.least_gaps, rule.most_gaps) if value == GAP else (rule.least, rule.most)
        may = must = 0
        for word in range(words):
            here = planes[value, word] & cells[group, word]
            may += count(here)
            must += count(here & ~layer.boards[UNDECIDED, word])
        if may < least or must > most:
            return False
        if may > must and must == most:
            for word in range(words):
                planes[value, word] &= ~(cells[group, word] & layer.boards[UNDECIDED, word])
        elif may > must and may == least:
            for word in range(words):
                forced = planes[value, word] & cells[group, word]
                for other in range(layer.facts.values + 1):
                    planes[other, word] &= ~forced
                planes[value, word] |= forced
    return True


@inline
def _keep_uniform(layer: Layer, planes: Any, group: int) -> None:
    """The group's cells all hold one value."""
    for value in range(layer.facts.values + 1):
        lacking = 0
        for word in range(layer.facts.words):
            lacking |= layer.groups[group, word] & ~planes[value, word]
        if lacking:
            for word in range(layer.facts.words):
                planes[value, word] &= ~layer.groups[group, word]


@inline
def _keep_gaps_together(layer: Layer, planes: Any, group: int) -> None:
    sure_tiles = sure_gaps = 0
    for word in range(layer.facts.words):
        cells = layer.groups[group, word]
        sure_tiles |= cells & ~planes[GAP, word]
        sure_gaps |= cells & planes[GAP, word] & ~layer.boards[UNDECIDED, word]
    for word in range(layer.facts.words):
        if sure_tiles:
            planes[GAP, word] &= ~layer.groups[group, word]
        if sure_gaps:
            for value in range(1, layer.facts.values + 1):
                planes[value, word] &= ~layer.groups[group, word]


@inline
def _pips(layer: Layer, value: int) -> int:
    return 0 if value == GAP else layer.facts.lowest_pip + value - 1


@inline
def _extreme_total(layer: Layer, planes: Any, group: int, sign: int) -> int:
    """The group's lowest total if `sign` is 1, and its highest if it is -1."""
    first, end = (0, layer.facts.values + 1) if sign > 0 else (layer.facts.values, -1)
    total = 0
    for word in range(layer.facts.words):
        left = layer.groups[group, word]
        for value in range(first, end, sign):
            total += _pips(layer, value) * count(planes[value, word] & left)
            left &= ~planes[value, word]
    return total


@subroutine
def _keep_total(layer: Layer, planes: Any, group: int) -> bool:
    """No cell may rise above its lowest value, or fall below its highest, by more than the total allows."""
    last, rule = layer.facts.values, layer.rules[group]
    for sign in (1, -1):
        first, end = (0, last + 1) if sign > 0 else (last, -1)
        total = _extreme_total(layer, planes, rule.other, -sign) if rule.total == AS_OTHER else rule.total
        room = sign * (total - _extreme_total(layer, planes, group, sign))
        if room < 0:
            return False
        for word in range(layer.facts.words):
            far, beyond = first, 0
            for value in range(first, end, sign):
                while sign * (_pips(layer, value) - _pips(layer, far)) > room:
                    beyond |= planes[far, word] & layer.groups[group, word]
                    far += sign
                planes[value, word] &= ~beyond
    return True


@inline
def _keep_parity(layer: Layer, planes: Any) -> None:
    """Once one tile shows which shade the odd values lie on, all must follow."""
    on_dark = on_light = 0  # tiles that show that the odd values lie there
    for word in range(layer.facts.words):
        odd = even = 0
        for value in range(1, layer.facts.values + 1):
            odd |= planes[value, word] if value & 1 else 0
            even |= 0 if value & 1 else planes[value, word]
        known = (odd ^ even) & ~planes[GAP, word]
        on_dark |= known & ~(odd ^ layer.boards[DARK, word])
        on_light |= known & (odd ^ layer.boards[DARK, word])
    for word in range(layer.facts.words):
        for value in range(1, layer.facts.values + 1):
            shade = layer.boards[DARK, word] if value & 1 else ~layer.boards[DARK, word]
            planes[value, word] &= (shade if on_dark else -1) & (~shade if on_light else -1)


@inline
def find_partners(layer: Layer, planes: Any) -> None:
    facts, last = layer.facts, layer.facts.values
    for word in range(facts.words):
        for value in range(1, last + 1):
            if facts.is_colours:
                others = layer.boards[UNDECIDED, word] | layer.boards[CELLS, word] & ~planes[value, word]
            else:
                below, above = value - 1, value + 1
                others = planes[below, word] if below else planes[last, word] if facts.wrap else 0
                others |= planes[above, word] if above <= last else planes[1, word] if facts.wrap else 0
            layer.partners[value, word] = others


@subroutine
def _keep_stitches(layer: Layer, planes: Any) -> None:
    """A tile needs a partner beside it, or with `every_pair` on all sides. Fills `layer.links`."""
    facts = layer.facts
    find_partners(layer, planes)
    for word in range(facts.words):
        for way in range(facts.directions):
            layer.links[way, word] = 0
        for value in range(1, facts.values + 1):
            plane, stitched, clashing = planes[value, word], 0, 0
            for way in range(facts.directions if plane else 0):
                edge, offset = layer.edges[way, word], layer.offsets[way]
                fitting = edge & shifted(layer.partners, value, word, offset)
                layer.links[way, word] |= plane & fitting
                stitched |= fitting
                if facts.every_pair:
                    clashing |= edge & ~fitting & ~shifted(planes, GAP, word, offset)
            if not facts.allowed_flaws and not facts.lone_tile:
                planes[value, word] = plane & stitched & ~clashing


@subroutine
def _flood(layer: Layer, directions: int, by_links: bool) -> None:
    """Spread `REACHED` through `REGION`, along the links or else to every neighbour."""
    boards, grown = layer.boards, True
    while grown:
        grown = False
        for word in range(layer.facts.words):
            before = boards[REACHED, word]
            for way in range(directions):
                beside = shifted(boards, REACHED, word, layer.offsets[way]) & boards[REGION, word]
                boards[REACHED, word] |= beside & layer.links[way, word] if by_links else beside
            grown |= boards[REACHED, word] != before


@subroutine
def _count_pieces(layer: Layer, directions: int, by_links: bool, most: int) -> int:
    """Flood from one `SURE` cell after another that is not reached yet; give up after `most`."""
    pieces = 0
    for word in range(layer.facts.words):
        while pieces <= most and layer.boards[SURE, word] & ~layer.boards[REACHED, word]:
            left = layer.boards[SURE, word] & ~layer.boards[REACHED, word]
            layer.boards[REACHED, word] |= left & -left
            pieces += 1
            if pieces <= most:
                _flood(layer, directions, by_links)
    return pieces


@inline
def _keep_together(layer: Layer, planes: Any) -> bool:
    """The links must join all tiles, and cells that they cannot reach are gaps."""
    facts, boards = layer.facts, layer.boards
    if facts.every_pair and facts.allowed_flaws:  # only full rectangles are asked this
        facts.flaws = 0
        for way in range(0, facts.directions, 2):
            facts.flaws += size_of(layer.edges, way) - size_of(layer.links, way)
        return facts.flaws <= facts.allowed_flaws
    for word in range(facts.words):
        boards[REGION, word], boards[REACHED, word] = boards[CELLS, word], 0
        boards[SURE, word] = boards[CELLS, word] & ~planes[GAP, word]
    pieces = _count_pieces(layer, facts.directions, True, facts.allowed_flaws + 1)
    facts.flaws = max(pieces - 1, 0)
    if pieces == 1:
        for word in range(facts.words):
            for value in range(1, facts.values + 1):
                planes[value, word] &= boards[REACHED, word]
    return facts.flaws <= facts.allowed_flaws


@inline
def _may_have_holes(layer: Layer, planes: Any) -> bool:
    boards, undecided = layer.boards, 0
    for word in range(layer.facts.words):
        boards[REGION, word] = planes[GAP, word] & ~boards[UNDECIDED, word]
        boards[REACHED, word] = boards[REGION, word] & boards[RIM, word]
        boards[SURE, word] = planes[GAP, word] & ~boards[RIM, word]
        undecided |= planes[GAP, word] & boards[UNDECIDED, word]
    _flood(layer, 8, False)  # now the gaps that surely lead outside are reached
    wanted = 1 if undecided else layer.facts.holes
    return _count_pieces(layer, 8, False, wanted - 1) >= wanted


@subroutine
def propagate(layer: Layer, planes: Any) -> bool:
    """Apply every rule until nothing changes. False if no solution is left."""
    facts, before, joined_at = layer.facts, -1, -1
    while True:
        choices = _survey(layer, planes)
        if choices < 0:
            return False
        if choices == joined_at:
            return not facts.holes or _may_have_holes(layer, planes)
        if choices == before:  # the flood costs most, so it waits until the other rules are quiet
            joined_at = choices
            if not _keep_together(layer, planes):
                return False
            continue
        before = choices
        for group in range(facts.groups):
            if layer.rules[group].kind == UNIFORM:
                _keep_uniform(layer, planes, group)
            elif layer.rules[group].kind == TOGETHER:
                _keep_gaps_together(layer, planes, group)
            elif not _keep_counts(layer, planes, group):
                return False
            if layer.rules[group].total != ANY_TOTAL and not _keep_total(layer, planes, group):
                return False
        if facts.parity:
            _keep_parity(layer, planes)
        _keep_stitches(layer, planes)
