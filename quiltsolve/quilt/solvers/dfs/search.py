"""A problem set out as the layers of the compiled search."""

import functools
import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import numpy as np

from quiltsolve.native.jit import is_loaded
from quiltsolve.quilt.model.board import Cell, shade
from quiltsolve.quilt.model.goals.primitives import (
    Alternate,
    Apart,
    Bound,
    Differ,
    Enclose,
    Fill,
    OneOf,
    SameTotal,
    Symmetry,
    Trait,
    Twinned,
)
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.model.tiles import Tile
from quiltsolve.quilt.proof.outlines import shade_clash
from quiltsolve.quilt.solvers.dfs import tree
from quiltsolve.quilt.solvers.dfs.groups import Group, colour_groups, pip_groups, striped_lines
from quiltsolve.quilt.solvers.dfs.layer import (
    BOARDS,
    CELLS,
    DARK,
    FACTS,
    GAP,
    RIM,
    RULE,
    UNIFORM,
    Layer,
    Rule,
)
from quiltsolve.quilt.solvers.implied import one_colour_groups
from quiltsolve.runtime.limit import Limit

# Where choice is least; low pips first, along the rows or the columns; pips that rise diagonally.
Style = Literal["fewest", "rows", "columns", "cyclic"]

NO_LIMIT = 1 << 60
_STEPS = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)]
_WORK_A_SLICE = 2_000_000  # between looks at the clock; a node's work is about values x words x groups
_WORK_BESIDE_GROUPS = 16  # the stitches and the flood cost about as much as this many groups
_GROUPS_A_STRIPE = 3


def _record(dtype: np.dtype) -> np.record:
    return np.zeros(1, np.dtype((np.record, dtype)))[0]


class Search:
    """The two layers of one problem, whose board must have passed `wrong_shape`.

    It skips pip grids that a symmetry maps onto others. `copies` gives them back.
    alike: groups of cells that must have one pip count, or all be gaps.
    """

    def __init__(
        self,
        problem: Problem,
        limit: Limit,
        seed: int,
        balanced: bool = False,
        alike: Iterable[list[Cell]] = (),
    ) -> None:
        problem.require(Alternate, Apart, Bound, Differ, Enclose, Fill, OneOf, SameTotal, Twinned)
        self._problem, self._limit, self._dice = problem, limit, random.Random(seed)
        self._stride = problem.board.columns + 1
        self._words = (problem.board.rows * self._stride + 63) // 64
        self._cells = problem.board.cells()
        self._bits = {cell: self._bit(cell) for cell in self._cells}
        self._stripes = self._boards(striped_lines(problem) if problem.spare else [])
        self.pips = self._pip_layer(
            pip_groups(problem, balanced) + [(cells, Rule(UNIFORM)) for cells in alike]
        )
        self.colours = self._colour_layer(list(colour_groups(problem)))
        self.progress = _record(tree.PROGRESS)
        self.copies = self._pip_symmetries()
        self._allowed_pips, self._allowed_colours = self._first_pips(), self._planes(Trait.COLOUR)
        # Of a solution's copies, just one has a pip this low in the first cell.
        self._start = self._allowed_pips.copy()
        self._start[1 + len(problem.tiles.pips) // len(self.copies) :] &= ~self._boards([problem.cells[:1]])
        groups = self.pips.facts.groups + self.colours.facts.groups + _WORK_BESIDE_GROUPS
        values = max(len(problem.tiles.pips), problem.tiles.colours)
        self.slice = max(_WORK_A_SLICE // (values * self._words * int(groups)), 1)
        self.restart("fewest", NO_LIMIT)
        if not is_loaded(tree.search):
            with limit.paused():  # compile, or load from the cache
                self._advance(self.pips, 0)

    def _bit(self, cell: Cell) -> int:
        return cell[0] * self._stride + cell[1]

    def _boards(self, groups: Iterable[Iterable[Cell]]) -> np.ndarray:
        return self._in_words(map(self._mask, groups))

    def _mask(self, cells: Iterable[Cell]) -> int:
        mask, bits = 0, self._bits
        for cell in cells:
            mask |= 1 << bits[cell]
        return mask

    def _in_words(self, masks: Iterable[int]) -> np.ndarray:
        data = b"".join(mask.to_bytes(8 * self._words, "little") for mask in masks)
        return np.frombuffer(data, "<i8").astype(np.int64).reshape(-1, self._words)

    def _layer(self, values: int, groups: Sequence[Group], room: int = 0) -> Layer:
        """`room` is for groups that the kernel adds."""
        words, problem, facts = self._words, self._problem, _record(FACTS)
        facts.values, facts.words, facts.directions = values, words, 8 if problem.rules.corners else 4
        facts.every_pair, facts.lone_tile = problem.every_pair_is_stitched, len(problem.tiles) == 1
        facts.groups = facts.fixed_groups = len(groups)
        zeros = functools.partial(np.zeros, dtype=np.int64)
        return Layer(
            facts=facts,
            stack=zeros((len(self._cells) + 1, values + 1, words)),
            choices=zeros((len(self._cells) + 1, 2)),
            boards=zeros((BOARDS, words)),
            offsets=np.array([self._bit(step) for step in _STEPS], np.int64),
            edges=zeros((len(_STEPS), words)),
            links=zeros((len(_STEPS), words)),
            partners=zeros((values + 1, words)),
            groups=self._boards([cells for cells, _ in groups] + [[]] * room),
            rules=np.array([rule for _, rule in groups] + [Rule()] * room, RULE),
            order=np.array(list(self._bits.values()), np.int64),
            wishes=zeros(64 * words),
            failures=zeros(64 * words),
            seed=zeros(1),
        )

    def _edges(self, cells: Iterable[Cell]) -> np.ndarray:
        """For each direction, those of the cells that have another of them that way."""
        bits, offsets = self._mask(cells), map(self._bit, _STEPS)
        return self._in_words(bits & (bits >> far if far > 0 else bits << -far) for far in offsets)

    def _pip_layer(self, groups: Sequence[Group]) -> Layer:
        problem, cells = self._problem, self._cells
        layer = self._layer(len(problem.tiles.pips), groups)
        layer.facts.lowest_pip = problem.tiles.pips[0]
        layer.facts.wrap = problem.rules.wrap and len(problem.tiles.pips) > 2
        layer.facts.parity, layer.facts.holes = problem.parity_follows_shade, problem.holes
        rows, columns = problem.board
        rim = [cell for cell in cells if cell[0] in (0, rows - 1) or cell[1] in (0, columns - 1)]
        layer.boards[[CELLS, RIM, DARK]] = self._boards([cells, rim, filter(shade, cells)])
        layer.edges[:] = self._edges(cells)
        if not (problem.spare or problem.every_pair_is_stitched or problem.has(Apart)):
            for one_colour in one_colour_groups(problem):  # no stitch joins two of these
                layer.edges[:] &= ~self._edges(one_colour)
        return layer

    def _colour_layer(self, groups: Sequence[Group]) -> Layer:
        problem = self._problem
        room = len(problem.tiles.pips) + _GROUPS_A_STRIPE * len(self._stripes)
        layer = self._layer(problem.tiles.colours, groups, room)
        layer.facts.is_colours, layer.facts.apart = True, problem.has(Apart)
        layer.facts.every_pair |= layer.facts.apart
        layer.facts.in_turn = problem.keeps(Symmetry.RECOLOUR)
        layer.facts.twin_values = not layer.facts.in_turn
        return layer

    def _planes(self, trait: Trait) -> np.ndarray:
        """For each value, the cells that may take it. None may be a gap."""
        values = self._problem.values(trait)
        pins = [pin for pin in self._problem.each(OneOf) if pin.trait is trait]
        planes = np.repeat(self._boards([self._problem.cells]), len(values) + 1, axis=0)
        planes[GAP] = 0
        if pins:
            planes[1:] &= ~self._boards(
                [pin.cell for pin in pins if value not in pin.values] for value in values
            )
        return planes

    def _pip_symmetries(self) -> list[dict[int, int]]:
        """Changes of the pip counts, each of which turns a solution into another. The first is no change."""
        problem, pips = self._problem, list(self._problem.tiles.pips)
        images = [pips]
        if not problem.spare:  # else the first cell may be a gap
            if problem.keeps(Symmetry.TURN_PIPS):
                images = [pips[turn:] + pips[:turn] for turn in range(len(pips))]
            elif len(pips) % 2 == 0 and problem.keeps(Symmetry.FLIP_PIPS):
                images = [pips, pips[::-1]]
        return [dict(zip(pips, image, strict=True)) for image in images]

    def _first_pips(self) -> np.ndarray:
        problem, planes = self._problem, self._planes(Trait.PIP)
        may_be_gap = set(self._cells) - problem.covered if problem.spare else problem.gaps
        planes[GAP] = self._boards([may_be_gap])
        if problem.parity_follows_shade and not problem.spare:
            self._settle_shade(planes)
        return planes

    def _settle_shade(self, planes: np.ndarray) -> None:
        """If the odd pips can lie on only one shade, say so: the search would take long to find out."""
        shades = [odd_shade for odd_shade in (0, 1) if not shade_clash(self._problem, odd_shade)]
        if len(shades) == 1:
            dark = self.pips.boards[DARK]
            for value, pip in enumerate(self._problem.tiles.pips, 1):
                planes[value] &= dark if pip % 2 == shades[0] else ~dark

    def restart(self, style: Style, colour_limit: int) -> None:
        cells = self._cells[:]
        if style == "fewest":  # ties go to the cells nearest a random one, so that the quilt grows from there
            row, column = self._dice.choice(cells)
            cells.sort(key=lambda cell: abs(cell[0] - row) + abs(cell[1] - column))
        else:  # a snake, so that each cell touches the one before
            axis = style == "columns"
            cells.sort(key=lambda cell: (cell[axis], -cell[not axis] if cell[axis] % 2 else cell[not axis]))
        order = np.array([self._bits[cell] for cell in cells])
        for layer in (self.pips, self.colours):
            layer.order[:] = order
            layer.seed[0] = self._dice.getrandbits(62)
            layer.facts.depth = layer.facts.nodes = 0
        self.pips.stack[0], self.pips.facts.in_order = self._start, style != "fewest"
        self.pips.wishes[self.pips.order] = [1 + sum(cell) for cell in cells] if style == "cyclic" else 1
        self.progress.colouring = self.progress.gave_up = self.progress.first_layer_only = 0
        self.progress.colour_limit = colour_limit

    def restart_from(self, values: Mapping[Cell, int], style: Style, colour_limit: int = NO_LIMIT) -> None:
        """Search all the grids that have these values, `copies` included."""
        self.restart(style, colour_limit)
        planes = self.pips.stack[0]
        planes[:] = self._allowed_pips
        for value in range(len(planes)):
            planes[value] &= ~self._boards([[cell for cell in values if values[cell] != value]])[0]

    def shuffle_wishes(self) -> None:
        """Let each cell of a run in order begin with a random value."""
        values = range(1, len(self._problem.tiles.pips) + 1)
        self.pips.wishes[self.pips.order] = self._dice.choices(values, k=len(self._cells))

    @property
    def nodes(self) -> int:
        """Since the last restart."""
        return int(self.pips.facts.nodes + self.colours.facts.nodes)

    def restart_on(self, cells: list[Cell]) -> None:
        """Search only for the pips of these cells."""
        self.restart_from({}, "rows")
        self.pips.order[:] = np.resize([self._bits[cell] for cell in cells], len(self._cells))
        self.progress.first_layer_only = True

    def values_in(self, cells: list[Cell]) -> tuple[int, ...]:
        """Those of the pip layer, after a find."""
        ranks = self._read(self.pips)
        return tuple(ranks[self._bits[cell]] + 1 for cell in cells)

    def _advance(self, first: Layer, nodes: int) -> int:
        return tree.search(first, self.colours, self._allowed_colours, self._stripes, self.progress, nodes)

    def run(self, nodes: int, first: Layer | None = None) -> int:
        """Go on for up to `nodes` nodes, with an eye on the limit."""
        status = tree.PAUSED
        while status == tree.PAUSED and nodes > 0:
            self._limit.check()
            status = self._advance(first or self.pips, min(nodes, self.slice))
            nodes -= self.slice
        return status

    def colours_clash(self, nodes: int) -> bool:
        """Whether a known outline cannot be coloured, whatever its pips. False if `nodes` do not show it."""
        problem, uses = self._problem, len(self._problem.tiles.pips)
        alone = self._colour_layer([(problem.cells, Rule(least=uses, most=uses)), *colour_groups(problem)])
        alone.facts.twin_values = True
        alone.boards[CELLS], alone.edges[:] = self._boards([problem.cells]), self._edges(problem.cells)
        alone.stack[0] = self._allowed_colours
        self.progress.colouring, self.progress.first_layer_only = 0, True
        status = self.run(nodes, alone)
        self.progress.first_layer_only = False
        return status == tree.EXHAUSTED

    def _read(self, layer: Layer) -> list[int]:
        """Each bit's value, counted from 0, or -1 for a gap."""
        planes = layer.stack[layer.facts.depth + 1].astype("<i8").view(np.uint8)
        return (np.unpackbits(planes, axis=1, bitorder="little").argmax(axis=0) - 1).tolist()

    def quilt(self) -> Quilt:
        colours, ranks, pips = self._read(self.colours), self._read(self.pips), self._problem.tiles.pips
        bits = self._bits.items()
        return {cell: Tile(colours[bit], pips[ranks[bit]]) for cell, bit in bits if ranks[bit] >= 0}
