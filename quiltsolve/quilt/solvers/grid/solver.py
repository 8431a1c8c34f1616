"""A question put to the compiled search."""

import contextlib
import functools
import random
from collections.abc import Iterable
from typing import Literal

import numpy as np

from quiltsolve.quilt.model.board import Cell, Lines, shade
from quiltsolve.quilt.model.problem import Question
from quiltsolve.quilt.model.tiles import Tile
from quiltsolve.quilt.solvers.grid import tree
from quiltsolve.quilt.solvers.grid.layer import ANY_TOTAL, BOARDS, CELLS, DARK, FACTS, GAP, RIM, RULE, Layer
from quiltsolve.runtime.limit import GaveUp, Limit, TooHard

# Where choice is least; low pips first, along the rows or the columns; pips that rise diagonally.
Style = Literal["fewest", "rows", "columns", "cyclic"]

NO_LIMIT = 1 << 60
_STEPS = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)]
_WORK_A_SLICE = 2_000_000  # between looks at the clock; a node's work is about values x words x groups


def _record(dtype: np.dtype) -> np.record:
    return np.zeros(1, np.dtype((np.record, dtype)))[0]


class Search:
    """The two layers of one question. `balanced` adds a helpful rule that may lose solutions."""

    def __init__(self, question: Question, limit: Limit, seed: int, balanced: bool = False) -> None:
        self._question, self._limit, self._dice = question, limit, random.Random(seed)
        self._stride = question.board.columns + 1
        self._words = (question.board.rows * self._stride + 63) // 64
        self._cells = question.board.cells()
        self._stripes = self._boards(line for family in question.striped for line in question.lines(family))
        groups = list(self._groups(balanced))
        tiles = question.tiles
        self.pips = self._layer(len(tiles.pips), len(groups))
        self.colours = self._layer(tiles.colours, len(tiles.pips) + 3 * len(self._stripes))
        self.progress = _record(tree.PROGRESS)
        self._set_up_pips(groups)
        self.colours.facts.is_colours = 1
        self._start, self.symmetry = self._first_planes()
        values = max(len(tiles.pips), tiles.colours)
        self._slice = max(_WORK_A_SLICE // (values * self._words * (len(groups) + 16)), 1)
        with limit.paused():  # compile, or load from the cache
            self.restart("fewest", NO_LIMIT)
            self._advance(0)

    def _bit(self, cell: Cell) -> int:
        return cell[0] * self._stride + cell[1]

    def _boards(self, groups: Iterable[Iterable[Cell]]) -> np.ndarray:
        masks = (sum(1 << self._bit(cell) for cell in cells) for cells in groups)
        data = b"".join(mask.to_bytes(8 * self._words, "little") for mask in masks)
        return np.frombuffer(data, "<i8").astype(np.int64).reshape(-1, self._words)

    def _layer(self, values: int, groups: int) -> Layer:
        words, rules, facts = self._words, self._question.rules, _record(FACTS)
        facts.values, facts.words, facts.directions = values, words, 8 if rules.corners else 4
        facts.every_pair = self._question.every_pair_is_stitched
        zeros = functools.partial(np.zeros, dtype=np.int64)
        return Layer(
            facts=facts,
            stack=zeros((len(self._cells) + 1, values + 1, words)),
            choices=zeros((len(self._cells) + 1, 2)),
            boards=zeros((BOARDS, words)),
            offsets=np.array([self._bit(step) for step in _STEPS], np.int64),
            edges=zeros((8, words)),
            links=zeros((8, words)),
            partners=zeros((values + 1, words)),
            groups=zeros((groups, words)),
            rules=np.zeros(groups, RULE),
            order=np.array([self._bit(cell) for cell in self._cells], np.int64),
            wishes=zeros(64 * words),
            failures=zeros(64 * words),
            seed=zeros(1),
        )

    def _groups(self, balanced: bool) -> Iterable[tuple[list[Cell], tuple[int, ...]]]:
        """Each group of cells with its `RULE`."""
        question, tiles = self._question, self._question.tiles
        gaps = len(self._cells) - len(tiles)
        yield self._cells, (tiles.colours, tiles.colours, gaps, gaps, ANY_TOTAL, 0)
        for family in Lines:
            totals, striped = family in question.equal_totals, family in question.striped
            distinct = family in question.distinct_pips
            if not (totals or distinct or striped or (question.spare and family is not Lines.DIAGONALS)):
                continue
            lines = question.lines(family)
            total = question.line_total(family) if totals else ANY_TOTAL
            share = -(-tiles.colours // len(lines))
            most = 1 if distinct else share if balanced and (totals or striped) else tiles.colours
            for line in lines:
                least = 0 if question.spare else max(len(line) - most * (len(tiles.pips) - 1), 0)
                # The board is the quilt's bounding box, so no row or column is all gaps.
                yield line, (least, min(most, 2) if striped else most, 0, len(line) - 1, total, 0)
                for one_colour in (line[::2], line[1::2]) if striped and not question.spare else ():
                    yield one_colour, (0, 1, 0, 0, ANY_TOTAL, 0)

    def _set_up_pips(self, groups: list[tuple[list[Cell], tuple[int, ...]]]) -> None:
        question, layer, cells = self._question, self.pips, self._cells
        layer.groups[:], layer.rules[:] = (
            self._boards(group for group, _ in groups),
            [rule for _, rule in groups],
        )
        layer.facts.groups, layer.facts.lowest_pip = len(groups), question.tiles.pips[0]
        layer.facts.wrap = question.rules.wrap and len(question.tiles.pips) > 2
        layer.facts.parity, layer.facts.holes = question.parity_follows_shade, question.holes
        rows, columns = question.board
        rim = [cell for cell in cells if cell[0] in (0, rows - 1) or cell[1] in (0, columns - 1)]
        layer.boards[[CELLS, RIM, DARK]] = self._boards([cells, rim, filter(shade, cells)])
        layer.edges[:] = self._boards(
            [(r, c) for r, c in cells if 0 <= r + down < rows and 0 <= c + across < columns]
            for down, across in _STEPS
        )

    def _first_planes(self) -> tuple[np.ndarray, int]:
        """The values that each cell may take, and how many pip grids each one found stands for."""
        question, values = self._question, len(self._question.tiles.pips)
        planes = np.repeat(self._boards([question.cells]), values + 1, axis=0)
        may_be_gap = set(self._cells) - question.covered if question.spare else question.gaps
        planes[GAP] = self._boards([may_be_gap])
        # Mirroring the pips (lowest for highest) keeps stitches, and equal totals of equally long lines.
        # With --wrap so does adding one to each, though not the totals. So the first cell needs fewer values.
        if question.spare or (question.gaps and question.equal_totals):
            return planes, 1
        turning = question.rules.wrap and not question.equal_totals
        symmetry = values if turning else 2 - values % 2
        planes[1 + values // symmetry :] &= ~self._boards([question.cells[:1]])
        return planes, symmetry

    def restart(self, style: Style, colour_limit: int) -> None:
        cells = self._cells[:]
        if style == "fewest":  # ties go to the cells nearest a random one, so that the quilt grows from there
            row, column = self._dice.choice(cells)
            cells.sort(key=lambda cell: abs(cell[0] - row) + abs(cell[1] - column))
        else:  # a snake, so that each cell touches the one before
            axis = style == "columns"
            cells.sort(key=lambda cell: (cell[axis], -cell[not axis] if cell[axis] % 2 else cell[not axis]))
        for layer in (self.pips, self.colours):
            layer.order[:] = [self._bit(cell) for cell in cells]
            layer.seed[0] = self._dice.getrandbits(62)
            layer.facts.depth = layer.facts.nodes = 0
        self.pips.stack[0], self.pips.facts.in_order = self._start, style != "fewest"
        self.pips.wishes[self.pips.order] = [1 + sum(cell) * (style == "cyclic") for cell in cells]
        self.progress.colouring = self.progress.gave_up = 0
        self.progress.colour_limit = colour_limit

    def _advance(self, nodes: int) -> int:
        return tree.search(self.pips, self.colours, self._stripes, self.progress, nodes)

    def run(self, nodes: int) -> int:
        """Go on for up to `nodes` nodes, with an eye on the limit."""
        status = tree.PAUSED
        while status == tree.PAUSED and nodes > 0:
            self._limit.check()
            status = self._advance(min(nodes, self._slice))
            nodes -= self._slice
        return status

    def _read(self, layer: Layer) -> dict[Cell, int]:
        planes = layer.stack[layer.facts.depth + 1].astype("<i8").view(np.uint8)
        values = np.unpackbits(planes, axis=1, bitorder="little").argmax(axis=0).tolist()
        return {cell: values[self._bit(cell)] - 1 for cell in self._cells if values[self._bit(cell)] != GAP}

    def quilt(self) -> dict[Cell, Tile]:
        colours, pips = self._read(self.colours), self._question.tiles.pips
        return {cell: Tile(colours[cell], pips[rank]) for cell, rank in self._read(self.pips).items()}


def search(question: Question, limit: Limit, seed: int, effort: int) -> dict[Cell, Tile] | None:
    """A winning quilt, or None if none exists. Raises `TooHard` if `effort` (from 1) settles neither.

    Short runs in several styles find a layout that one long run could miss; only a whole run proves none.
    """
    short = 4 * question.board.rows * question.board.columns
    whole = Search(question, limit, seed)
    searches = [whole]
    if question.equal_totals or question.striped:
        searches.append(Search(question, limit, seed, balanced=True))
    snakes: list[Style] = ["columns", "rows"]
    styles: list[Style] = ["cyclic"] if question.rules.wrap else []
    styles += ["rows"] if question.board.is_strip else ["fewest", *snakes]
    runs = [(each, style, short) for style in styles for each in searches]
    runs += [(each, "fewest", 2 * short) for _ in range(effort // 4) for each in searches]
    runs += [(each, style, effort * short // 2) for style in snakes for each in searches if effort > 2]
    for each, style, nodes in [*runs, (whole, "fewest", 2 * effort * short)]:
        each.restart(style, max(nodes // 4, short))
        status = each.run(nodes)
        if status == tree.FOUND:
            return each.quilt()
        if status == tree.EXHAUSTED and each is whole and not each.progress.gave_up:
            return None
    raise TooHard


def count_grids(question: Question, limit: Limit) -> tuple[int, bool]:
    """How many pip grids were found that can be coloured into a win, and whether those are all."""
    counter, finished = Search(question, limit, 0), False
    counter.progress.counting = 1
    with contextlib.suppress(GaveUp):
        finished = counter.run(NO_LIMIT) == tree.EXHAUSTED
    return int(counter.progress.coloured) * counter.symmetry, finished


def fewest_flaws(question: Question, limit: Limit, nodes: int) -> tuple[int | None, bool]:
    """The fewest flaws (see `FACTS`) found in a grid of pips, if any grid was, and whether none has fewer."""
    near = Search(question, limit, 0)
    near.progress.pips_only, near.pips.facts.parity, near.pips.facts.allowed_flaws = 1, 0, NO_LIMIT
    near.pips.facts.every_pair = question.rules.neighbours == "all"
    best = None
    for most in [nodes // 100] * 25 + [nodes]:  # short runs find good grids, which prune the long one
        near.restart("fewest", NO_LIMIT)
        while (status := near.run(most - int(near.pips.facts.nodes))) == tree.FOUND:
            best = int(near.pips.facts.flaws)
            near.pips.facts.allowed_flaws = best - 1
            if best == 0:
                return 0, True
        if status == tree.EXHAUSTED:
            return best, True
    return best, False
