"""A question on a full rectangle as a formula for any SAT solver."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from quiltsolve.errors import InputError
from quiltsolve.quilt.model.board import Cell, shade
from quiltsolve.quilt.model.problem import FreeQuestion, Question, squarest_board
from quiltsolve.quilt.model.tiles import Tile
from quiltsolve.quilt.proof.arguments import wrong_shape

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

    def sum_is(self, terms: Sequence[OneHot], total: int) -> None:
        """A variable for each running total that can still end at `total`."""
        running = {0: self.new()}
        self.add(running[0])
        for done, term in enumerate(terms, 1):
            least, most = (sum(map(extreme, terms[done:])) for extreme in (min, max))
            sums = {before + value for before in running for value in term}
            following = {now: self.new() for now in sorted(sums) if least <= total - now <= most}
            for before, was in running.items():
                for value, chosen in term.items():
                    self.add(
                        -was, -chosen, *([following[before + value]] if before + value in following else [])
                    )
            running = following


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


def _add_goals(
    formula: _Formula, question: Question, pips: dict[Cell, OneHot], colours: dict[Cell, OneHot]
) -> None:
    if wrong_shape(question):
        formula.contradict()
        return
    for line in (line for family in question.distinct_pips for line in question.lines(family)):
        for pip in question.tiles.pips:
            formula.clauses += [[-pips[a][pip], -pips[b][pip]] for a, b in combinations(line, 2)]
            if len(line) == len(question.tiles.pips):
                formula.add(*(pips[cell][pip] for cell in line))
    if not question.totals_divide:
        formula.contradict()
    for family in question.equal_totals:
        for line in question.lines(family):
            formula.sum_is([pips[cell] for cell in line], question.line_total(family))
    for line in (line for family in question.striped for line in question.lines(family)):
        for colour in range(question.tiles.colours):
            formula.clauses += [
                [-colours[a][colour], -colours[b][colour]] for a, b in combinations(line[:2], 2)
            ]
            formula.clauses += [
                [-colours[a][colour], colours[b][colour]] for a, b in zip(line, line[2:], strict=False)
            ]


def _add_stitches(
    formula: _Formula, question: Question, pips: dict[Cell, OneHot], colours: dict[Cell, OneHot]
) -> None:
    stitches, stitchable = {pair: formula.new() for pair in question.touching_pairs()}, question.stitchable
    for (a, b), stitch in stitches.items():
        for here, there in ((a, b), (b, a)):
            for pip, variable in pips[here].items():
                formula.add(-stitch, -variable, *(pips[there][other] for other in stitchable[pip]))
        formula.clauses += [[-stitch, -colours[a][colour], -colours[b][colour]] for colour in colours[a]]
    if question.every_pair_is_stitched:
        formula.clauses += [[stitch] for stitch in stitches.values()]
    else:
        _connect(formula, question.cells, stitches)
    if question.parity_follows_shade:  # implied, but slow for a solver to learn
        first_is_odd = formula.new()
        for cell, choice in pips.items():
            for pip, variable in choice.items():
                formula.add(-variable, first_is_odd if pip % 2 != shade(cell) else -first_is_odd)


def to_dimacs(question: Question | FreeQuestion) -> str:
    """The formula, satisfiable exactly if the question is possible. Comments name the tile variables."""
    tiles = question.tiles
    if isinstance(question, FreeQuestion):
        raise InputError(f"--dimacs needs a fixed shape, such as --shape {squarest_board(tiles)}")
    if len(tiles) > MAX_TILES:
        raise InputError(f"--dimacs takes at most {MAX_TILES} tiles, and the set has {len(tiles)}")
    formula, cells = _Formula(), question.cells
    every_tile = [Tile(colour, pip) for colour in range(tiles.colours) for pip in tiles.pips]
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
    formula.add(colours[cells[0]][0])  # no rule tells one colour from another
    _add_goals(formula, question, pips, colours)
    _add_stitches(formula, question, pips, colours)

    lines = [f"c Psychedelic Quilt: {question.subject}; {tiles}; shape {question.board}; {question.rules}"]
    lines.append("c Each line 'c tile VARIABLE ROW COLUMN NAME' puts that tile on that cell, counted from 0.")
    lines += [
        f"c tile {variable} {row} {column} {tile}" for ((row, column), tile), variable in placed.items()
    ]
    lines.append(f"p cnf {formula.variables} {len(formula.clauses)}")
    lines += [" ".join(map(str, [*clause, 0])) for clause in formula.clauses]
    return "\n".join(lines) + "\n"
