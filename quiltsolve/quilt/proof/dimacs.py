"""A problem with a known outline as a formula for any SAT solver."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from quiltsolve.errors import InputError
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
from quiltsolve.quilt.model.parse import need_outline
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.proof.outlines import wrong_shape

MAX_TILES = 150

OneHot = dict[int, int]


class _Formula:
    def __init__(self) -> None:
        self.variables = 0
        self.clauses: list[Sequence[int]] = []

    def new(self) -> int:
        self.variables += 1
        return self.variables

    def add(self, *literals: int) -> None:
        self.clauses.append(literals)

    def contradict(self) -> None:
        variable = self.new()
        self.clauses += [[variable], [-variable]]

    def at_most_one(self, literals: Iterable[int]) -> None:
        """The ladder encoding: `before` says that an earlier literal is true."""
        before = self.new()
        for literal in literals:
            after = self.new()
            self.clauses += [[-literal, -before], [-literal, after], [-before, after]]
            before = after

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.add(*literals)
        self.at_most_one(literals)

    def one_of(self, values: Iterable[int]) -> OneHot:
        choice = {value: self.new() for value in values}
        self.exactly_one(list(choice.values()))
        return choice

    def sum_of(self, terms: Sequence[OneHot], totals: range) -> OneHot:
        """Demand that the sum is among `totals`. The variable of the actual sum will be true.

        There is a variable for each running total that can still end among them.
        """
        running = {0: self.new()}
        self.add(running[0])
        for done, term in enumerate(terms, 1):
            least, most = (sum(map(extreme, terms[done:])) for extreme in (min, max))
            sums = {before + value for before in running for value in term}
            following = {
                now: self.new() for now in sorted(sums) if totals[0] - most <= now <= totals[-1] - least
            }
            for before, was in running.items():
                for value, chosen in term.items():
                    self.add(
                        -was, -chosen, *([following[before + value]] if before + value in following else [])
                    )
            running = following
        return running

    def sum_is(self, terms: Sequence[OneHot], total: int) -> None:
        self.sum_of(terms, range(total, total + 1))


def _connect(formula: _Formula, cells: list[Cell], stitches: dict[tuple[Cell, Cell], int]) -> None:
    """After k rounds, a cell may count as reached only if k stitches lead to it from the first."""
    reached = {cells[0]: formula.new()}
    for _ in cells[1:]:
        ways = {cell: [variable] for cell, variable in reached.items()}
        for pair, stitch in stitches.items():
            for start, end in (pair, pair[::-1]):
                if start in reached:
                    step = formula.new()
                    formula.clauses += [[-step, stitch], [-step, reached[start]]]
                    ways.setdefault(end, []).append(step)
        reached = {cell: formula.new() for cell in ways}
        for cell, variable in reached.items():
            formula.add(-variable, *ways[cell])
    for variable in reached.values():
        formula.add(variable)


def _add_totals(formula: _Formula, problem: Problem, same: SameTotal, pips: dict[Cell, OneHot]) -> None:
    lines = [[pips[cell] for cell in line] for line in problem.groups(same.groups)]
    share = problem.line_total(same.like or same.groups)
    if share is not None:
        for line in lines:
            formula.sum_is(line, share)
    elif lines:
        totals = range(min(map(len, lines)) * problem.tiles.pips[-1] + 1)
        shared = formula.one_of(totals)
        for line in lines:
            for total, reached in formula.sum_of(line, totals).items():
                formula.add(-reached, shared[total])


def _add_goals(
    formula: _Formula, problem: Problem, pips: dict[Cell, OneHot], colours: dict[Cell, OneHot]
) -> None:
    def differ(layer: dict[Cell, OneHot], cells: Sequence[Cell]) -> None:
        for value in layer[cells[0]]:
            formula.clauses += [[-layer[a][value], -layer[b][value]] for a, b in combinations(cells, 2)]
            if len(cells) == len(layer[cells[0]]):
                formula.add(*(layer[cell][value] for cell in cells))

    if not problem.totals_divide:
        formula.contradict()
    layers = {Trait.PIP: pips, Trait.COLOUR: colours}
    for primitive in problem.primitives:
        match primitive:
            case OneOf(cell, trait, values):
                formula.add(*(layers[trait][cell][value] for value in values))
            case Differ(groups, trait):
                for line in problem.groups(groups):
                    differ(layers[trait], line)
            case SameTotal():
                _add_totals(formula, problem, primitive, pips)
            case Apart():
                for pair in problem.touching_pairs():
                    differ(colours, pair)
            case Alternate(groups):
                for line in problem.groups(groups):
                    differ(colours, line[:2])
                    for a, b in zip(line, line[2:], strict=False):
                        formula.clauses += [[-colours[a][each], colours[b][each]] for each in colours[a]]


def _add_stitches(
    formula: _Formula, problem: Problem, pips: dict[Cell, OneHot], colours: dict[Cell, OneHot]
) -> None:
    stitches, stitchable = {pair: formula.new() for pair in problem.touching_pairs()}, problem.stitchable
    for (a, b), stitch in stitches.items():
        for here, there in ((a, b), (b, a)):
            for pip, variable in pips[here].items():
                formula.add(-stitch, -variable, *(pips[there][other] for other in stitchable[pip]))
        formula.clauses += [[-stitch, -colours[a][colour], -colours[b][colour]] for colour in colours[a]]
    if problem.every_pair_is_stitched:
        formula.clauses += [[stitch] for stitch in stitches.values()]
    else:
        _connect(formula, problem.cells, stitches)
    if problem.parity_follows_shade:  # implied, but slow for a solver to learn
        first_is_odd = formula.new()
        for cell, choice in pips.items():
            for pip, variable in choice.items():
                formula.add(-variable, first_is_odd if pip % 2 != shade(cell) else -first_is_odd)


def to_dimacs(problem: Problem, break_symmetry: bool = False) -> str:
    """A formula whose solutions are the winning layouts. Comments name the tile variables."""
    tiles = problem.tiles
    need_outline(problem, "a DIMACS formula")
    problem.require(Alternate, Apart, Bound, Differ, Enclose, Fill, OneOf, SameTotal, Twinned)
    if len(tiles) > MAX_TILES:
        raise InputError(f"a DIMACS formula takes at most {MAX_TILES} tiles, and the set has {len(tiles)}")
    formula, cells = _Formula(), problem.cells
    every_tile = list(tiles)
    placed = {(cell, tile): formula.new() for cell in cells for tile in every_tile}
    pips = {cell: formula.one_of(tiles.pips) for cell in cells}
    colours = {cell: formula.one_of(range(tiles.colours)) for cell in cells}
    for (cell, tile), variable in placed.items():
        pip, colour = pips[cell][tile.pip], colours[cell][tile.colour]
        formula.clauses += [[-variable, pip], [-variable, colour], [variable, -pip, -colour]]
    for tile in every_tile:
        formula.exactly_one([placed[cell, tile] for cell in cells])
    for pip in tiles.pips:  # implied too
        formula.sum_is([{0: -pips[cell][pip], 1: pips[cell][pip]} for cell in cells], tiles.colours)
    if break_symmetry and problem.keeps(Symmetry.RECOLOUR):
        formula.add(colours[cells[0]][0])
    if wrong_shape(problem):  # it settles all that is asked of the outline
        formula.contradict()
    else:
        _add_goals(formula, problem, pips, colours)
        _add_stitches(formula, problem, pips, colours)

    subject = " ".join(problem.subject.split())  # a line break would end the comment
    shape = f"{'pattern' if problem.has_pattern else 'shape'} {problem.board}"
    lines = [f"c Psychedelic Quilt: {subject}; {tiles}; {shape}; {problem.rules}"]
    lines.append("c Each line 'c tile VARIABLE ROW COLUMN NAME' puts that tile on that cell, counted from 0.")
    lines += [
        f"c tile {variable} {row} {column} {tile}" for ((row, column), tile), variable in placed.items()
    ]
    lines.append(f"p cnf {formula.variables} {len(formula.clauses)}")
    lines += [" ".join(map(str, [*clause, 0])) for clause in formula.clauses]
    return "\n".join(lines) + "\n"
