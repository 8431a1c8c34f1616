"""The depth-first search itself. It keeps its own stack, so that it can pause and go on."""

from typing import Any

import numpy as np

from quiltsolve.native.bits import count, random_below, without_lowest
from quiltsolve.native.jit import inline, kernel, subroutine
from quiltsolve.quilt.solvers.dfs.layer import (
    ANY_TOTAL,
    CELLS,
    COUNTED,
    GAP,
    UNDECIDED,
    UNIFORM,
    Layer,
    copy_boards,
    holds,
    shifted,
)
from quiltsolve.quilt.solvers.dfs.propagation import propagate

FOUND, EXHAUSTED, PAUSED = range(3)

PROGRESS = np.dtype(
    [
        (name, np.int64)
        for name in (
            "colouring",  # while a grid is being coloured, the node count at which to give it up; else 0
            "colour_limit",  # nodes for one grid's colours
            "gave_up",  # grids that ran into that limit
            "grids",
            "coloured",
            "counting",  # go on after a find
            "first_layer_only",
        )
    ]
)


@inline
def _choose_cell(layer: Layer, planes: Any) -> int:
    """An undecided cell, or -1: the next in order, or the one with fewest values for its past failures."""
    best, best_score = -1, 1 << 62
    for cell in layer.order:
        if holds(layer.boards, UNDECIDED, cell):
            if layer.facts.in_order:
                return cell
            values = 0
            for value in range(layer.facts.values + 1):
                values += planes[value, cell >> 6] >> (cell & 63) & 1
            score = (values << 32) // (4 + layer.failures[cell])
            if score < best_score:
                best, best_score = cell, score
    return best


@subroutine
def _choose_value(layer: Layer, planes: Any, cell: int) -> int:
    """Best a value that stitches to a decided neighbour; then the wish, or one with many tiles left."""
    best, best_score = GAP, -1 << 40
    for value in range(1, layer.facts.values + 1):
        if holds(planes, value, cell):
            stitches = used = 0
            for way in range(layer.facts.directions):
                other = cell + layer.offsets[way]
                if holds(layer.edges, way, cell) and not holds(layer.boards, UNDECIDED, other):
                    stitches += holds(layer.partners, value, other)
            for word in range(layer.facts.words):
                used += count(planes[value, word] & ~layer.boards[UNDECIDED, word])
            liking = -((value - layer.wishes[cell]) % layer.facts.values)
            if not layer.facts.in_order:
                liking = random_below(layer.seed, 256) - 64 * used
            score = ((stitches if layer.facts.every_pair else min(stitches, 1)) << 20) + liking
            if score > best_score:
                best, best_score = value, score
    return best


@inline
def _are_twins(planes: Any, a: int, b: int) -> bool:
    differences = 0
    for word in range(planes.shape[1]):
        differences |= planes[a, word] ^ planes[b, word]
    return differences == 0


@subroutine
def _back_up(layer: Layer) -> None:
    """Leave this depth, and strike the value that led here from its cell.

    No rule tells one colour from another, so two that the same cells may take would fail alike.
    """
    layer.facts.depth -= 1
    if layer.facts.depth >= 0:
        cell, value = layer.choices[layer.facts.depth, 0], layer.choices[layer.facts.depth, 1]
        planes = layer.stack[layer.facts.depth]
        if layer.facts.twin_values:
            for other in range(1, layer.facts.values + 1):
                if other != value and _are_twins(planes, value, other):
                    planes[other, cell >> 6] &= ~(1 << (cell & 63))
        planes[value, cell >> 6] &= ~(1 << (cell & 63))
        layer.failures[cell] += 1


@subroutine
def next_solution(layer: Layer, node_limit: int) -> int:
    """Search on until FOUND (see `stack[depth + 1]`), EXHAUSTED, or PAUSED at the limit."""
    facts = layer.facts
    while facts.depth >= 0:
        if facts.nodes >= node_limit:
            return PAUSED
        facts.nodes += 1
        planes = layer.stack[facts.depth]
        if not propagate(layer, planes):
            _back_up(layer)
            continue
        cell = _choose_cell(layer, planes)
        if cell < 0:
            _back_up(layer)
            return FOUND
        chosen = _choose_value(layer, planes, cell)
        layer.choices[facts.depth, 0], layer.choices[facts.depth, 1] = cell, chosen
        facts.depth += 1
        copy_boards(planes, layer.stack[facts.depth])
        for value in range(facts.values + 1):
            if value != chosen:
                layer.stack[facts.depth, value, cell >> 6] &= ~(1 << (cell & 63))
    return EXHAUSTED


@inline
def _add_group(colours: Layer, kind: int, least: int) -> int:
    """A new, empty group. If it is `COUNTED`, each colour comes up from `least` times to once."""
    group = colours.facts.groups
    colours.facts.groups += 1
    rule = colours.rules[group]
    rule.kind, rule.least, rule.most, rule.total = kind, least, 1, ANY_TOTAL
    for word in range(colours.facts.words):
        colours.groups[group, word] = 0
    return group


@inline
def _add_stripe(colours: Layer, stripes: Any, line: int) -> None:
    """The line's odd tiles have one colour, its even tiles one, and its first two differ."""
    odd = _add_group(colours, UNIFORM, 0)
    _add_group(colours, UNIFORM, 0)
    first_two, place = _add_group(colours, COUNTED, 0), 0
    for word in range(colours.facts.words):
        tiles = stripes[line, word] & colours.boards[CELLS, word]
        while tiles:
            colours.groups[odd + place % 2, word] |= tiles & -tiles
            colours.groups[first_two, word] |= tiles & -tiles if place < 2 else 0
            tiles, place = without_lowest(tiles), place + 1


@inline
def _colour_in_turn(colours: Layer, grid: Any) -> None:
    """Give the tiles of the lowest pip the colours in reading order."""
    planes, next_colour = colours.stack[0], 1
    for word in range(colours.facts.words):
        tiles = grid[1, word]
        for colour in range(1, colours.facts.values + 1):
            planes[colour, word] &= ~tiles
        while tiles:
            planes[next_colour, word] |= tiles & -tiles
            tiles, next_colour = without_lowest(tiles), next_colour + 1


@subroutine
def _begin_colours(pips: Layer, colours: Layer, allowed: Any, stripes: Any) -> None:
    """Set the colour layer up for the pip grid just found."""
    grid, planes, facts = pips.stack[pips.facts.depth + 1], colours.stack[0], colours.facts
    facts.depth, facts.groups = 0, facts.fixed_groups
    for word in range(facts.words):
        colours.boards[CELLS, word] = pips.boards[CELLS, word] & ~grid[GAP, word]
        planes[GAP, word] = 0
        for colour in range(1, facts.values + 1):
            planes[colour, word] = colours.boards[CELLS, word] & allowed[colour, word]
    copy_boards(pips.links, colours.edges)
    if facts.apart:
        for way in range(facts.directions):
            for word in range(facts.words):
                beside = shifted(colours.boards, CELLS, word, colours.offsets[way])
                colours.edges[way, word] = pips.edges[way, word] & colours.boards[CELLS, word] & beside
    for pip in range(1, pips.facts.values + 1):
        group = _add_group(colours, COUNTED, 1)
        for word in range(facts.words):
            colours.groups[group, word] = grid[pip, word]
    for line in range(len(stripes)):
        _add_stripe(colours, stripes, line)
    if facts.in_turn:
        _colour_in_turn(colours, grid)


@inline
def _suits(colours: Layer, planes: Any, colour: int, cell: int) -> bool:
    """Whether the cell loses no stitch by taking this colour."""
    clashes = 0
    for way in range(colours.facts.directions):
        clashes += holds(colours.edges, way, cell) and holds(planes, colour, cell + colours.offsets[way])
    return clashes == 0


@subroutine
def _colours_greedily(pips: Layer, colours: Layer) -> bool:
    """Whether a quick guess wins. Each pip's tiles take the colours in turn, and swap to keep a stitch."""
    grid, planes, cells = pips.stack[pips.facts.depth + 1], colours.stack[1], colours.choices
    for colour in range(colours.facts.values + 1):
        for word in range(colours.facts.words):
            planes[colour, word] = 0
    for pip in range(1, pips.facts.values + 1):
        colour = 0
        for word in range(colours.facts.words):
            tiles = grid[pip, word]
            while tiles:
                colour += 1
                cells[colour, 0], tiles = 64 * word + count((tiles & -tiles) - 1), without_lowest(tiles)
        for colour in range(1, colours.facts.values + 1):
            for other in range(1, colours.facts.values + 1):
                own, its = cells[colour, 0], cells[other, 0]
                if _suits(colours, planes, colour, own):
                    break
                if _suits(colours, planes, colour, its) and _suits(colours, planes, other, own):
                    cells[colour, 0], cells[other, 0] = its, own
        for colour in range(1, colours.facts.values + 1):
            planes[colour, cells[colour, 0] >> 6] |= 1 << (cells[colour, 0] & 63)
    return propagate(colours, planes)


@kernel
def search(pips: Layer, colours: Layer, allowed: Any, stripes: Any, progress: Any, nodes: int) -> int:
    """Colour each pip grid in turn, for about `nodes` more nodes. Returns FOUND, EXHAUSTED or PAUSED.

    allowed: for each colour, the cells that may take it. stripes: the striped lines whose gaps are not fixed.
    """
    limit = pips.facts.nodes + colours.facts.nodes + nodes
    while True:
        if not progress.colouring:
            status = next_solution(pips, limit - colours.facts.nodes)
            if status != FOUND or progress.first_layer_only:
                return status
            _begin_colours(pips, colours, allowed, stripes)
            progress.grids += 1
            if progress.counting and colours.facts.in_turn and _colours_greedily(pips, colours):
                progress.coloured += 1
                continue
            progress.colouring = colours.facts.nodes + progress.colour_limit
        status = next_solution(colours, min(limit - pips.facts.nodes, progress.colouring))
        if status == PAUSED and colours.facts.nodes < progress.colouring:
            return PAUSED
        progress.colouring = 0
        progress.gave_up += status == PAUSED
        progress.coloured += status == FOUND
        if status == FOUND and not progress.counting:
            return FOUND
