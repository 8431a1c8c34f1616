"""What a board alone rules out, and counting arguments for patterns and conditions."""

from collections.abc import Iterator

from quiltsolve.quilt.model.board import Cell, Lines, count_holes, shade
from quiltsolve.quilt.model.goals.achievements import Goal, primitives_of
from quiltsolve.quilt.model.goals.primitives import (
    Bound,
    Differ,
    Enclose,
    Fill,
    Groups,
    OneOf,
    Primitive,
    SameTotal,
    Trait,
    Twinned,
)
from quiltsolve.quilt.model.play.stitches import touching
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.proof.finding import Refutation

CHECKERBOARD = (
    "Shade the cells like a checkerboard. Every stitch joins a light cell to a dark one, and an odd pip "
    "to an even one. Stitches connect the whole quilt, so the odd pips fill one shade and the even pips "
    "the other."
)


def lowered(problem: Problem) -> Iterator[tuple[Goal, Primitive]]:
    """Each primitive with the goal that asks for it."""
    return ((goal, primitive) for goal in problem.goals for primitive in primitives_of(goal))


def wrong_shape(problem: Problem) -> Refutation | None:
    """The goals do not fit the board. Every solver assumes that they do."""
    for goal, primitive in lowered(problem):
        if refutation := _misfit(problem, goal.name, primitive):
            return refutation
    return _loose_cells(problem) if problem.gaps and not problem.spare else None


def _misfit(problem: Problem, name: str, primitive: Primitive) -> Refutation | None:
    board, ((top, left), box) = problem.board, problem.frame
    match primitive:
        case Enclose() if problem.is_rectangle:
            reason = f"The quilt must fill the {board} rectangle, which leaves no hole, but {name} needs one."
            return Refutation("no-hole", reason)
        case Enclose(holes) if not problem.spare and (has := count_holes(board, problem.gaps)) < holes:
            reason = f"The outline has {has} hole{'' if has == 1 else 's'}, but {name} needs {holes}."
            return Refutation("outline", reason, board=board)
        case Fill() if box.rows * box.columns != len(problem.tiles):
            return Refutation("outline", f"The outline has gaps, but {name} allows none.", board=board)
        case Fill(square=True) if box.rows != box.columns:
            return Refutation("no-square", f"The shape {box} is no square, but {name} needs one.")
        case Bound(bound) if not box.fits_in(bound):
            return Refutation("outline", f"The quilt spans {box}, so it does not fit {name}.", board=board)
        case Twinned() if not problem.spare:
            cells = {(row - top, column - left) for row, column in problem.cells}
            lone = [(r + top, c + left) for r, c in sorted(cells) if primitive.twin((r, c), box) not in cells]
            if lone:
                reason = f"The outline is not {name}: some of its cells have no twin."
                return Refutation("outline", reason, board=board, marked=lone)
    return None


def too_small_box(problem: Problem) -> Refutation | None:
    """It holds for every shape."""
    box, size = problem.within, len(problem.tiles)
    if box is None or box.rows * box.columns >= size:
        return None
    return Refutation("outline", f"A box of {box} has only {box.rows * box.columns} cells for {size} tiles.")


def _loose_cells(problem: Problem) -> Refutation | None:
    reached, loose = problem.cells[:1], set(problem.cells[1:])
    for cell in reached:
        beside = loose.intersection(touching(cell, problem.rules))
        loose -= beside
        reached.extend(beside)
    if not loose:
        return None
    reason = "The outline falls into pieces that do not touch, so no stitches can join them."
    return Refutation(
        "outline", reason, board=problem.board, marked=sorted(loose if len(loose) < len(reached) else reached)
    )


def _one(groups: Groups) -> str:
    return groups.value if isinstance(groups, Lines) else "group"


def overfull(problem: Problem) -> Refutation | None:
    """The pigeonhole principle: a group whose tiles all differ holds no more tiles than there are values."""
    for each in problem.each(Differ):
        most = len(problem.values(each.trait))
        lead = f"There are only {most} {each.trait.value}s, and none may come twice in a {_one(each.groups)}"
        if problem.spare:  # thousands of boxes may be asked about, so their cells are not listed
            if (parts := problem.parts(each.groups)) and most * parts < len(problem.tiles):
                return Refutation("pigeonhole", f"{lead}. So {parts} cannot hold all the tiles.")
        elif len(longest := max(problem.groups(each.groups), key=len, default=[])) > most:
            reason = f"{lead}. But one has {len(longest)} cells."
            return Refutation("pigeonhole", reason, board=problem.board, marked=longest)
    return None


def unshared_total(problem: Problem) -> Refutation | None:
    for each in problem.each(SameTotal):
        parts = problem.parts(each.groups)
        if parts and problem.pip_total % parts:
            plural = each.groups.plural if isinstance(each.groups, Lines) else "groups"
            reason = f"The pips add up to {problem.pip_total}, which {parts} {plural} cannot share equally."
            return Refutation("totals", reason, board=problem.board, marked=problem.groups(each.groups)[0])
    return None


def crowded_block(problem: Problem) -> Refutation | None:
    """Where corners touch, the cells of a 2x2 block all touch each other."""
    three_in_a_ring = problem.rules.wrap and len(problem.tiles.pips) == 3
    if not (problem.rules.corners and problem.rules.neighbours == "all"):
        return None
    cells = set(problem.cells)
    for row, column in problem.board.cells():
        block = [(r, c) for r in (row, row + 1) for c in (column, column + 1) if (r, c) in cells]
        if len(block) > (3 if three_in_a_ring else 2):
            reason = (
                f"The {len(block)} tiles of a 2x2 block all touch each other, so each pair must be a stitch. "
                f"But no {len(block)} pip counts are each one apart from all the others."
            )
            return Refutation("block", reason, board=problem.board, marked=block)
    return None


def shade_clash(problem: Problem, odd_shade: int) -> tuple[str, list[Cell]] | None:
    """What goes wrong in a known outline if the odd pips lie on this shade, and in which cells."""

    def odd(cells: list[Cell]) -> list[Cell]:
        return [cell for cell in cells if shade(cell) == odd_shade]

    odd_pips = sum(pip % 2 for pip in problem.tiles.pips)
    even_pips, odd_tiles = len(problem.tiles.pips) - odd_pips, odd_pips * problem.tiles.colours
    if len(odd(problem.cells)) != odd_tiles:
        light = [cell for cell in problem.cells if not shade(cell)]
        words = (
            f"the set has {odd_tiles} odd and {len(problem.tiles) - odd_tiles} even tiles, while the two "
            f"shades of the {'outline' if problem.gaps else problem.board} have {len(light)} and "
            f"{len(problem.cells) - len(light)} cells"
        )
        return words, light
    for each in problem.each(OneOf):
        if each.trait is Trait.PIP and all(pip % 2 != len(odd([each.cell])) for pip in each.values):
            row, column = each.cell
            return f"the pip in row {row + 1}, column {column + 1} is on the wrong shade", [each.cell]
    for groups in problem.distinct(Trait.PIP):
        for line in problem.groups(groups):
            if (count := len(odd(line))) > odd_pips or len(line) - count > even_pips:
                alike = count if count > odd_pips else len(line) - count
                words = (
                    f"a {_one(groups)} has {alike} cells of one shade, which must all differ, and there are "
                    f"only {odd_pips} odd and {even_pips} even pip counts"
                )
                return words, line
    for same in problem.each(SameTotal):
        lines, total = problem.groups(same.groups), problem.line_total(same.like or same.groups)
        for line in lines:
            if (len(odd(line)) - (len(odd(lines[0])) if total is None else total)) % 2:
                has, needs = ("odd", "even") if len(odd(line)) % 2 else ("even", "odd")
                return f"a {_one(same.groups)} gets an {has} total, but needs an {needs} one", line
    return None


def parity(problem: Problem) -> Refutation | None:
    """The odd pips fill one shade of a checkerboard, and neither shade will do."""
    if not problem.parity_follows_shade:
        return None
    light, dark = shade_clash(problem, 0), shade_clash(problem, 1)
    if not (light and dark):
        return None
    reason = f"{CHECKERBOARD} If the odd pips take the light shade, {light[0]}. If the dark, {dark[0]}."
    if light[0] == dark[0]:
        reason = f"{CHECKERBOARD} But {light[0]}."
    return Refutation("parity", reason, board=problem.board, marked=sorted({*light[1], *dark[1]}))
