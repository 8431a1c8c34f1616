"""A problem on a board, set out as the local search's table."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from quiltsolve.quilt.model.board import Cell
from quiltsolve.quilt.model.goals.primitives import (
    Alternate,
    Apart,
    Differ,
    Enclose,
    OneOf,
    SameTotal,
    Stitched,
    Trait,
    Twinned,
)
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.model.tiles import Tile
from quiltsolve.quilt.proof.lattice import shades_for_odd_pips
from quiltsolve.quilt.proof.outlines import shade_clash
from quiltsolve.quilt.solvers.local import table as t

_STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)]


class Style(NamedTuple):
    """What each fault costs at first. A move that costs c is made with the chance exp(-c)."""

    root: float
    in_hand: float
    line: float
    total: float  # for each pip too many
    outline: float  # for a lone twin, and for each hole or stitch that is lacking
    rise: float  # the share of that cost that a broken rule gains in each sweep
    decay: float  # the share of its gains that it loses
    exact_totals: bool = False  # else a lack is no fault: once all tiles are laid, another line has too many


def _lines(problem: Problem) -> Iterator[tuple[list[Cell], int, int]]:
    """Each line with its kind of rule, and its excess while it is empty."""
    for differ in problem.each(Differ):
        kind = t.DISTINCT_PIPS if differ.trait is Trait.PIP else t.DISTINCT_COLOURS
        yield from ((line, kind, 0) for line in problem.groups(differ.groups))
    for striped in problem.each(Alternate):
        yield from ((line, t.STRIPED, 0) for line in problem.groups(striped.groups))
    for same in problem.each(SameTotal):
        if same.like is None:
            share = problem.line_total(same.groups) or 0
            yield from ((line, t.TOTAL, -share) for line in problem.groups(same.groups))


class Setting:
    def __init__(self, problem: Problem) -> None:
        self._problem, self._stride = problem, problem.board.columns + 2
        tiles, size = problem.tiles, (problem.board.rows + 2) * self._stride
        lines, self._open = list(_lines(problem)), self._numbers(problem.cells)
        pips, colours = np.divmod(np.arange(len(tiles)), tiles.colours)
        partners = np.array([(problem.stitchable[pip] * 2)[:2] for pip in tiles.pips]) - tiles.pips[0]
        facts = np.zeros(1, t.FACTS).view(np.recarray)[0]
        facts.colours, facts.lowest_pip = tiles.colours, tiles.pips[0]
        facts.directions = 8 if problem.rules.corners else 4
        facts.every_pair, facts.apart = problem.rules.neighbours == "all", problem.has(Apart)
        stitches = max((each.at_least for each in problem.each(Stitched)), default=0)
        first = [-1, 0, problem.holes - 1, stitches] + [tiles.colours] * len(tiles.pips)
        self._bare = np.zeros(len(first) + len(lines), t.RULE)
        self._bare["excess"] = first + [excess for _, _, excess in lines]
        self._bare["kind"][len(first) :] = [kind for _, kind, _ in lines]
        longest = max(tiles.colours, len(tiles.pips), *(len(line) for line, _, _ in lines))
        self._pips = self._allowed(Trait.PIP, size)
        self.table = t.Table(
            facts=facts,
            offsets=np.array([down * self._stride + across for down, across in _STEPS], np.int64),
            lines=np.stack(np.divmod(np.arange(size), self._stride), axis=1),
            pips=pips,
            colours=colours,
            partners=partners,
            stitches=(partners[pips, :, None] == pips).any(axis=1) & (colours[:, None] != colours),
            may_have_pip=self._pips.copy(),
            may_have_colour=self._allowed(Trait.COLOUR, size),
            twins=self._twins(size),
            rules_at=self._rules_at([line for line, _, _ in lines], len(first), size),
            rules=self._bare.copy().view(np.recarray),
            uses=np.zeros((len(self._bare), longest), np.int64),
            tiles=np.zeros(size, np.int64),
            cells=np.zeros(len(pips), np.int64),
            ranks=np.zeros(size, np.int64),
            supports=np.zeros(size, np.int64),
            queue=np.zeros(len(pips), np.int64),
            steps=np.zeros((4, 4), np.int64),
            seed=np.zeros(1, np.int64),
        )

    def _numbers(self, cells: list[Cell]) -> np.ndarray:
        return np.array([(row + 1) * self._stride + column + 1 for row, column in cells], np.int64)

    def _allowed(self, trait: Trait, size: int) -> np.ndarray:
        values = self._problem.values(trait)
        allowed = np.zeros((size, len(values)), bool)
        allowed[self._open] = True
        for pin in self._problem.each(OneOf):
            if pin.trait is trait:
                allowed[self._numbers([pin.cell])] &= [value in pin.values for value in values]
        return allowed

    def _twins(self, size: int) -> np.ndarray:
        twins, problem = np.arange(size), self._problem
        for twinned in problem.each(Twinned) if problem.spare else ():
            twins[self._open] = self._numbers([twinned.twin(cell, problem.board) for cell in problem.cells])
        return twins

    def _rules_at(self, lines: list[list[Cell]], first: int, size: int) -> np.ndarray:
        numbered, counts = [self._numbers(line) for line in lines], np.zeros(size, np.int64)
        rules = np.full((size, np.bincount(np.concatenate([[0], *numbered])).max()), t.NONE, np.int64)
        for rule, cells in enumerate(numbered, first):
            rules[cells, counts[cells]] = rule
            counts[cells] += 1
        return rules

    def restart(self, style: Style, dice: random.Random) -> None:
        """Clear the table but for one tile, as near the middle as it may lie."""
        table, problem, rules = self.table, self._problem, self.table.rules
        rules[:], table.tiles[:], table.cells[:], table.uses[:] = self._bare, t.NONE, t.NONE, 0
        rules.weight = np.where(rules.kind == t.TOTAL, style.total, style.line)
        rules.weight[t.IN_HAND : t.IN_HAND + len(problem.tiles.pips)] = style.in_hand
        asked = problem.has(Enclose) and problem.spare > 0, problem.has(Stitched)
        rules.weight[: t.IN_HAND] = style.root, style.outline, *(style.outline * each for each in asked)
        rules.excess[rules.weight == 0] = 0
        rules.least_weight = rules.weight
        rules.is_exact = (rules.kind == t.TOTAL) & style.exact_totals
        table.facts.faults = table.facts.fewest_faults = sum(map(t.faults_of, rules))
        table.seed[0] = dice.getrandbits(62)
        table.may_have_pip[:] = self._pips & self._on_their_shade(dice)
        cell = self._open[len(self._open) // 2 - problem.board.columns // 2 * (1 - problem.board.rows % 2)]
        fitting = table.may_have_pip[cell, table.pips] & table.may_have_colour[cell, table.colours]
        if fitting.any():
            t.lay_or_lift(table, cell, dice.choice(np.flatnonzero(fitting).tolist()), 0, 1)

    def _on_their_shade(self, dice: random.Random) -> np.ndarray | bool:
        problem = self._problem
        shades = [
            each for each in shades_for_odd_pips(problem) if problem.spare or not shade_clash(problem, each)
        ]
        if not (problem.parity_follows_shade and shades):
            return True
        shade = np.add(*np.divmod(np.arange(len(self._pips)), self._stride)) % 2
        return (shade == dice.choice(shades))[:, None] == np.array(problem.tiles.pips) % 2

    def quilt(self) -> Quilt:
        table, pips = self.table, self._problem.tiles.pips
        return {
            (int(table.lines[cell, 0]) - 1, int(table.lines[cell, 1]) - 1): Tile(int(colour), pips[pip])
            for cell, colour, pip in zip(table.cells, table.colours, table.pips, strict=True)
        }
