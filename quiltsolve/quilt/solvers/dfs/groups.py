"""A problem's primitives, as the groups of cells and the rules that the compiled search reads."""

from collections.abc import Iterator

from quiltsolve.quilt.model.board import Cell, Lines
from quiltsolve.quilt.model.goals.primitives import Alternate, Groups, SameTotal, Trait, Twinned
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.solvers.dfs.layer import ANY_TOTAL, AS_OTHER, TOGETHER, UNIFORM, Rule
from quiltsolve.quilt.solvers.implied import one_colour_groups

Group = tuple[list[Cell], Rule]


def pip_groups(problem: Problem, balanced: bool) -> list[Group]:
    """`balanced` spreads each pip count evenly over some lines. That helps, but may lose solutions."""
    tiles, cells = problem.tiles, problem.board.cells()
    gaps = len(cells) - len(tiles)
    groups = [(cells, Rule(least=tiles.colours, most=tiles.colours, least_gaps=gaps, most_gaps=gaps))]

    families: list[Groups] = [Lines.ROWS, Lines.COLUMNS] if problem.spare else []
    families += problem.distinct(Trait.PIP)
    families += [each.groups for each in (*problem.each(SameTotal), *problem.each(Alternate))]
    for family in dict.fromkeys(families):
        totals = [
            problem.line_total(each.like or family)
            for each in problem.each(SameTotal)
            if each.groups == family
        ]
        lines = problem.groups(family)
        rules = _line_rules(problem, family, lines, balanced)
        for total in totals or [ANY_TOTAL]:
            first = len(groups)
            for at, (line, rule) in enumerate(zip(lines, rules, strict=True)):
                if total is None:  # in a ring, each line adds up to the same as the next
                    groups.append((line, rule._replace(total=AS_OTHER, other=first + (at + 1) % len(lines))))
                else:
                    groups.append((line, rule._replace(total=total)))

    if problem.spare:
        for twinned in problem.each(Twinned):
            pairs = ([cell, twinned.twin(cell, problem.board)] for cell in cells)
            groups += [(pair, Rule(TOGETHER)) for pair in pairs if pair[0] < pair[1]]
    else:
        groups += [(one_colour, Rule()) for one_colour in one_colour_groups(problem)]
    return groups


def _line_rules(problem: Problem, family: Groups, lines: list[list[Cell]], balanced: bool) -> list[Rule]:
    """How often a pip count may come up in each line of a family."""
    if not lines:
        return []
    if family in problem.distinct(Trait.PIP):
        return [_all_differ(problem, Trait.PIP, family, line) for line in lines]
    striped = Alternate(family) in problem.primitives
    summed = any(each.groups == family for each in problem.each(SameTotal))
    most = problem.tiles.colours
    if balanced and (striped or summed):
        most = -(-most // len(lines))
    others = most * (len(problem.tiles.pips) - 1)
    return [
        Rule(
            least=0 if problem.spare else max(len(line) - others, 0),
            most=min(most, 2) if striped else most,
            most_gaps=len(line) - 1,  # the board is the quilt's bounding box
        )
        for line in lines
    ]


def _all_differ(problem: Problem, trait: Trait, family: Groups, line: list[Cell]) -> Rule:
    """Each value must also come up if the line is full, or if there are only as many lines as uses of it."""
    values = len(problem.values(trait))
    if problem.spare:
        needs_all = problem.parts(family) == len(problem.tiles) // values
    else:
        needs_all = len(line) >= values
    return Rule(least=int(needs_all), most_gaps=len(line) - 1)


def colour_groups(problem: Problem) -> Iterator[Group]:
    """Those that are known before the pips. Stripes are not, if the search still has gaps to choose."""
    for family in problem.distinct(Trait.COLOUR):
        for line in problem.groups(family):
            yield line, _all_differ(problem, Trait.COLOUR, family, line)
    if not problem.spare:
        for line in striped_lines(problem):
            yield from [(line[::2], Rule(UNIFORM)), (line[1::2], Rule(UNIFORM)), (line[:2], Rule())]


def striped_lines(problem: Problem) -> list[list[Cell]]:
    return [line for striped in problem.each(Alternate) for line in problem.groups(striped.groups)]
