"""The rules as a formula, which can be satisfied exactly if a case holds an answer to the question.

A saved refutation suits only its own formula, so a change to the clauses needs a new format of certificate.
"""

from itertools import combinations, pairwise, product
from typing import Any

from quiltsolve.proofs.plain.formula import FALSE, TRUE, Formula
from quiltsolve.quilt.proof.checkers.argument_checker import (
    follows_checkerboard,
    partners,
    pip_total,
    shares_out,
)
from quiltsolve.quilt.proof.checkers.goal_checker import OUTLINE_MEETS, Goal, lines_of, sharing_a_total
from quiltsolve.quilt.proof.checkers.layout_checker import stitchable
from quiltsolve.quilt.proof.checkers.outline import Cell, Line, Outline, Surroundings, around
from quiltsolve.quilt.proof.checkers.question import FAMILIES, ON_LINES, Question

Layer = dict[Cell, dict[Any, int]]  # for each cell, a literal for each value


class Encoding:
    """`covered[cell]`, `pip[cell][4]`, `colour[cell]["C"]` and `at[cell][tile]` mean what they say."""

    def __init__(self, question: Question, case: Outline, formula: Formula) -> None:
        self.question, self.case, self.f = question, case, formula
        self.tiles, self.colours = list(question.tiles), question.colours
        self.filled = case.size == len(self.tiles)
        self.is_box = not (self.filled or isinstance(case, Surroundings))
        self.lay_each_tile_once()
        self.stitch()
        self.connect()
        for goal in question.goals:
            self.meet(goal)
        if question.start:
            self.keep_the_start()
        if question.stacks:
            self.follow_the_deal()

    # The rules.

    def lay_each_tile_once(self) -> None:
        f, case = self.f, self.case
        self.covered = {cell: TRUE if self.filled else f.new() for cell in case.cells}
        self.pip: Layer = {cell: {pip: f.new() for pip in self.question.tiles.pips} for cell in case.cells}
        self.colour: Layer = {cell: {colour: f.new() for colour in self.colours} for cell in case.cells}
        self.at: Layer = {}
        for cell in case.cells:
            pip, colour = self.pip[cell], self.colour[cell]
            f.exactly_one([-self.covered[cell], *pip.values()])
            f.exactly_one([-self.covered[cell], *colour.values()])
            self.at[cell] = {tile: f.all_of(pip[tile.pip], colour[tile.colour]) for tile in self.tiles}
        for tile in self.tiles:
            f.exactly_one([self.at[cell][tile] for cell in case.cells])
        # A connected quilt skips no line of its bounding box.
        for line in lines_of(case, ["rows", "columns"]) if self.is_box else ():
            f.add(*(self.covered[cell] for cell in line))

    def stitch(self) -> None:
        """A stitch joins touching tiles that differ in colour and are one pip apart."""
        f, rules = self.f, self.question.rules
        apart = {pip: partners(self.question, pip) for pip in self.question.tiles.pips}
        self.stitches: dict[Cell, dict[Cell, int]] = {cell: {} for cell in self.case.cells}
        for a, b in self.case.touching(rules.corners):
            stitch = f.all_of(self.covered[a], self.covered[b]) if rules.neighbours == "all" else f.new()
            for colour in self.colours:
                f.add(-stitch, -self.colour[a][colour], -self.colour[b][colour])
            for here, there in ((a, b), (b, a)):
                self.stitches[here][there] = stitch
                f.add(-stitch, self.covered[here])
                for pip, others in apart.items():
                    f.add(-stitch, -self.pip[here][pip], *(self.pip[there][other] for other in others))

    def connect(self) -> None:
        """Each round of stitches reaches one more tile at least, from the start or from any one tile."""
        f, cells, begun = self.f, self.case.cells, list(self.question.start.values()) or self.tiles[:1]
        if isinstance(self.case, Surroundings):
            reached = {cell: TRUE if cell in self.question.start else FALSE for cell in cells}
        elif self.filled and not self.question.start:
            reached = {cell: TRUE if cell == cells[0] else FALSE for cell in cells}
        else:
            reached = {cell: f.any_of(*(self.at[cell][tile] for tile in begun)) for cell in cells}
        for _ in range(len(self.tiles) - len(begun)):
            reached = {
                cell: f.any_of(reached[cell], *(f.all_of(reached[other], by) for other, by in ways.items()))
                for cell, ways in self.stitches.items()
            }
        for cell in cells:
            f.add(-self.covered[cell], reached[cell])

    def keep_the_start(self) -> None:
        """Wherever one tile of the start lies, the others lie beside it as they do on the table."""
        (top, left), first = min(self.question.start.items())
        if isinstance(self.case, Surroundings):
            self.f.add(self.at[top, left][first])
        for (down, across), tile in self.question.start.items():
            for row, column in [(top, left)] if isinstance(self.case, Surroundings) else self.case.cells:
                there = row + down - top, column + across - left
                self.f.add(
                    -self.at[row, column][first], self.at[there][tile] if there in self.case else FALSE
                )

    def follow_the_deal(self) -> None:
        """Each round lays whichever tiles are face up and have a stitch to one that is laid."""
        f, question = self.f, self.question
        sewn: dict[Any, dict[Any, int]] = {tile: {} for tile in self.tiles}
        for a, b in combinations(self.tiles, 2):
            if stitchable(a, b, question.tiles, question.rules) and not {a, b} <= set(
                question.start.values()
            ):
                sewn[a][b] = sewn[b][a] = f.new()
                for cell, beside in self.stitches.items():
                    for one, other in ((a, b), (b, a)):
                        f.add(-sewn[a][b], -self.at[cell][one], *(self.at[there][other] for there in beside))
        above = {lower: upper for stack in question.stacks for upper, lower in pairwise(stack)}
        laid = {tile: TRUE if tile in question.start.values() else FALSE for tile in self.tiles}
        if not question.start:  # any one face-up tile comes first
            laid |= {stack[0]: f.new() for stack in question.stacks}
            f.exactly_one(list(laid.values()))
        for _ in range(len(self.tiles) - max(len(question.start), 1)):
            before = dict(laid)
            for tile in self.tiles:
                has_stitch = f.any_of(*(f.all_of(before[other], by) for other, by in sewn[tile].items()))
                face_up = before[above[tile]] if tile in above else TRUE
                laid[tile] = f.any_of(before[tile], f.all_of(face_up, has_stitch))
        for tile in self.tiles:
            f.add(laid[tile])

    # The goals.

    def meet(self, goal: Goal) -> None:
        f, case = self.f, self.case
        match goal.kind:
            case "distinct-pips":
                self.differ(self.pip, lines_of(case, goal.value))
            case "distinct-colours":
                self.differ(self.colour, lines_of(case, goal.value))
            case "colours-apart":
                self.differ(self.colour, [list(pair) for pair in case.touching(self.question.rules.corners)])
            case "equal-totals":
                for lines in sharing_a_total(case, goal.value):
                    self.share_a_total(lines)
            case "striped":
                for line in lines_of(case, goal.value):
                    self.alternate(line)
            case "pin":
                cell, colour, pips = goal.value
                f.add(TRUE if colour is None else self.colour[cell][colour])
                f.add(*([TRUE] if pips is None else [self.pip[cell][pip] for pip in pips]))
            case "holes" if not self.filled:
                self.enclose(goal.value)
            case "symmetric" if not self.filled:
                for cell in case.cells:
                    f.add(-self.covered[cell], self.covered[case.twin(cell, goal.value)])
            case _:  # the case's own outline settles it; where a full quilt is asked for, each case is filled
                f.add(TRUE if OUTLINE_MEETS[goal.kind](case, goal.value) else FALSE)

    def differ(self, layer: Layer, lines: list[Line]) -> None:
        for line in lines:
            for value in layer[line[0]]:
                self.f.at_most_one([layer[cell][value] for cell in line])

    def share_a_total(self, lines: list[Line]) -> None:
        """Add up each line cell by cell. Its running total must be able to end at the shared one."""
        f, pips = self.f, self.question.tiles.pips
        if len(lines) < 2:
            return
        least, most = 0, min(map(len, lines)) * pips[-1]
        if shares_out(lines, self.case):  # then each has its share of all the pips, if that is a whole number
            least, most = -(-pip_total(self.question) // len(lines)), pip_total(self.question) // len(lines)
        shared = {total: f.new() for total in range(least, most + 1)}
        f.at_most_one(list(shared.values()))
        for line in lines:
            running = {0: TRUE}
            for done, cell in enumerate(line, 1):
                lowest = max(0, least - (len(line) - done) * pips[-1])
                after = {total: f.new() for total in range(lowest, min(most, done * pips[-1]) + 1)}
                for total, so_far in running.items():
                    for pip, has_it in [(0, -self.covered[cell]), *self.pip[cell].items()]:
                        f.add(-so_far, -has_it, after.get(total + pip, FALSE))
                running = after
            for total, so_far in running.items():
                f.add(-so_far, shared[total])

    def alternate(self, line: Line) -> None:
        """The line's first, third, fifth ... tiles have one colour, and the others have another."""
        f = self.f
        first, second = ({colour: f.new() for colour in self.colours} for _ in range(2))
        f.at_most_one(list(first.values()))
        f.at_most_one(list(second.values()))
        for colour in self.colours:
            f.add(-first[colour], -second[colour])
        odd = FALSE  # whether an odd number of tiles came before this cell
        for cell in line:
            for colour, has_it in self.colour[cell].items():
                f.add(-has_it, odd, first[colour])
                f.add(-has_it, -odd, second[colour])
            odd = f.any_of(f.all_of(odd, -self.covered[cell]), f.all_of(-odd, self.covered[cell]))

    def enclose(self, holes: int) -> None:
        """Each hole has a cell, is empty, keeps off the rim, and takes in each empty cell that it touches."""
        f, case = self.f, self.case
        inner = dict.fromkeys(cell for cell in case.cells if all(at in case for at in around(cell, True)))
        inside = [{cell: f.new() if cell in inner else FALSE for cell in case.cells} for _ in range(holes)]
        for hole in inside:
            f.add(*hole.values())
            for cell in inner:
                f.add(-hole[cell], -self.covered[cell])
                for other in around(cell, corners=True):
                    f.add(-hole[cell], self.covered[other], hole[other])
        for cell in case.cells:
            f.at_most_one([hole[cell] for hole in inside])

    # Lemmas, which a certificate may name. A SAT solver is slow to find them, but each has a short proof, and
    # adds its clauses only where the premises of that proof hold.

    def counts(self) -> None:
        """Each tile is laid once. So each pip count is laid once in each colour, and the other way round."""
        pips, colours = self.question.tiles.pips, self.colours
        for layer, values, times in ((self.pip, pips, len(colours)), (self.colour, colours, len(pips))):
            for value in values:
                self.f.between(times, times, [layer[cell][value] for cell in self.case.cells])

    def no_loose_tile(self) -> None:
        """In a connected quilt of two tiles or more, each has a stitch."""
        for cell, stitches in self.stitches.items() if len(self.tiles) > 1 else ():
            self.f.add(-self.covered[cell], *stitches.values())

    def every_value(self) -> None:
        """If a line has as many tiles as there are values, and they all differ, then it has every value."""
        for goal in self.question.each("distinct-pips", "distinct-colours") if self.filled else ():
            layer = self.pip if goal.kind == "distinct-pips" else self.colour
            for line in lines_of(self.case, goal.value):
                for value in layer[line[0]] if len(line) == len(layer[line[0]]) else ():
                    self.f.add(*(layer[cell][value] for cell in line))

    def checkerboard(self) -> None:
        """See `follows_checkerboard`."""
        if follows_checkerboard(self.question, self.case):
            odd_on_dark = self.f.new()
            for cell, pips in self.pip.items():
                for pip, has_it in pips.items():
                    self.f.add(-has_it, odd_on_dark if pip % 2 == sum(cell) % 2 else -odd_on_dark)

    def corner_order(self) -> None:
        """In a full rectangle with no pin, chosen group or start, an answer's mirror images are answers.

        So if there is one, there is one with no fewer pips in any corner than in the top left one.
        """
        question, case = self.question, self.case
        groups = [each for goal in question.each(*ON_LINES) for each in goal.value if each not in FAMILIES]
        if self.filled and not (case.gaps or groups or question.start or question.each("pin")):
            first, *others = product((case.rows[0], case.rows[-1]), (case.columns[0], case.columns[-1]))
            for other, (fewer, more) in product(others, combinations(question.tiles.pips, 2)):
                self.f.add(-self.pip[first][more], -self.pip[other][fewer])

    def colour_order(self) -> None:
        """Swapping two colours that no pin, start or deal names turns an answer into another.

        So if there is an answer, there is one in which those colours' lowest tiles come in reading order.
        Such swaps move no pip, so this holds together with `corner_order`.
        """
        question, lowest = self.question, self.question.tiles.pips[0]
        named = {goal.value[1] for goal in question.each("pin")} | {t.colour for t in question.start.values()}
        free = [tile for tile in self.tiles if tile.pip == lowest and tile.colour not in named]
        for earlier, later in pairwise([] if question.stacks else free):
            seen = FALSE
            for cell in self.case.cells:
                self.f.add(-self.at[cell][later], seen)
                seen = self.f.any_of(seen, self.at[cell][earlier])


LEMMAS = {
    "counts": Encoding.counts,
    "no-loose-tile": Encoding.no_loose_tile,
    "every-value": Encoding.every_value,
    "checkerboard": Encoding.checkerboard,
    "corner-order": Encoding.corner_order,
    "colour-order": Encoding.colour_order,
}


def encode(question: Question, case: Outline, lemmas: list[str]) -> Formula:
    encoding = Encoding(question, case, Formula())
    for name in lemmas:
        LEMMAS[name](encoding)
    return encoding.f
