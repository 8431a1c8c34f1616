"""Finding and listing quilts on one board with the compiled search."""

import contextlib
import itertools
from collections.abc import Iterator

from quiltsolve.quilt.model.board import Lines
from quiltsolve.quilt.model.goals.constraints import DistinctColours, DistinctPips
from quiltsolve.quilt.model.goals.primitives import Alternate, Apart, SameTotal, Symmetry, Trait
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.model.readings import Rules
from quiltsolve.quilt.model.tiles import Tile
from quiltsolve.quilt.solvers.dfs import tree
from quiltsolve.quilt.solvers.dfs.pieces import line_by_line, pieces_of
from quiltsolve.quilt.solvers.dfs.search import NO_LIMIT, Search, Style
from quiltsolve.quilt.solvers.dfs.symmetry import orbits, turns_and_mirrors
from quiltsolve.runtime.limit import Limit, TooHard

_NODES_A_CELL = 4  # in a short run
COLOUR_CLASH_NODES = 20_000  # before counting or listing
_EFFORT_FOR_LINES = 256  # from here on, the search also goes line by line
_EFFORT_A_SLICE = 2
_NODES_A_CELL_IN_LINES = 16
_PATIENCE = 100_000  # nodes without a find, after which a listing has stalled
_EFFORT_WHEN_STALLED = 16
_SHORT_RUNS_FOR_FLAWS = 25


def cannot_be_coloured(whole: Search, problem: Problem, nodes: int) -> bool:
    """Without this look, each pip grid in turn would be found to have no colours."""
    on_colours = problem.has(Apart, Alternate) or problem.distinct(Trait.COLOUR)
    if problem.spare or not (on_colours or not problem.keeps(Symmetry.RECOLOUR)):
        return False
    return whole.colours_clash(nodes)


def search(problem: Problem, limit: Limit, seed: int, effort: int) -> Quilt | None:
    """A winning quilt, or None if none exists. Raises `TooHard` if `effort` (from 1) settles neither.

    Short runs in several styles find a layout that one long run could miss; only a whole run proves none.
    """
    short = _NODES_A_CELL * problem.board.rows * problem.board.columns
    whole = Search(problem, limit, seed)
    searches = [whole]
    if problem.has(SameTotal, Alternate):
        searches.append(Search(problem, limit, seed, balanced=True))
    snakes: list[Style] = ["columns", "rows"]
    styles: list[Style] = ["cyclic"] if problem.rules.wrap else []
    styles += ["rows"] if problem.board.is_strip else ["fewest", *snakes]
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
    if cannot_be_coloured(whole, problem, effort * short):
        return None
    if effort < _EFFORT_FOR_LINES:
        raise TooHard
    nodes = effort * whole.slice // _EFFORT_A_SLICE
    if _has_no_graeco_latin_square(problem, limit, 4 * nodes):
        return None
    return _symmetric_quilt(problem, limit, seed, nodes // 2) or _piece_by_piece(whole, problem, nodes)


def _has_no_graeco_latin_square(problem: Problem, limit: Limit, nodes: int) -> bool:
    """Whether pips and colours cannot both be Latin squares, even unstitched, as far as `nodes` show.

    Without stitches the rows and the columns can be put in any order, so the first of each counts up.
    """
    side, both_ways = problem.tiles.colours, (Lines.ROWS, Lines.COLUMNS)
    is_latin = all(family in problem.distinct(trait) for family in both_ways for trait in Trait)
    if not (is_latin and problem.is_rectangle and problem.board == (side, side)):
        return False
    # With corners no parity is assumed.
    latin = Problem(
        problem.tiles,
        Rules(corners=True),
        (DistinctPips(both_ways), DistinctColours(both_ways)),
        problem.board,
    )
    unstitched = Search(latin, limit, 0)
    unstitched.pips.facts.allowed_flaws = unstitched.colours.facts.allowed_flaws = NO_LIMIT
    sides = {cell: sum(cell) + 1 for cell in latin.cells if 0 in cell}
    unstitched.restart_from(sides, "rows")
    return unstitched.run(nodes) == tree.EXHAUSTED


def _symmetric_quilt(problem: Problem, limit: Limit, seed: int, nodes: int) -> Quilt | None:
    """One whose pips look the same after a half turn, and perhaps in a mirror: it has far fewer choices."""
    turns = turns_and_mirrors(problem)
    if problem.spare or len(turns) < 4:
        return None
    mirror_a, mirror_b, half_turn = turns[1:4]
    groups = [[half_turn], [mirror_a, mirror_b], *([half_turn, diagonal] for diagonal in turns[4:5])]
    searches = [Search(problem, limit, seed, alike=orbits(*group)) for group in groups]
    short = _NODES_A_CELL_IN_LINES * len(problem.cells)
    while searches and nodes > 0:
        each = searches.pop(0)
        each.restart(line_by_line(problem), short)
        each.shuffle_wishes()
        if (status := each.run(short)) == tree.FOUND:
            return each.quilt()
        searches += [each] if status == tree.PAUSED else []
        nodes -= each.nodes
    return None


def _piece_by_piece(whole: Search, problem: Problem, nodes: int) -> Quilt | None:
    for piece in pieces_of(whole, problem):
        whole.restart_from(piece.values, line_by_line(problem))
        status = whole.run(nodes)
        if status == tree.FOUND:
            return whole.quilt()
        if status == tree.PAUSED:
            raise TooHard
        nodes -= whole.nodes
    return None


def each_quilt(problem: Problem, limit: Limit) -> Iterator[Quilt | None]:
    """A quilt for each pip grid that can be coloured into a win. Raises `GaveUp` at the limit.

    One whole run finds them all, but it may stall where there is none. Then short runs look elsewhere, so a
    grid may come up twice, and a None lets the caller do something else.
    """
    lister, seeds = Search(problem, limit, 0), itertools.count()
    if cannot_be_coloured(lister, problem, COLOUR_CLASH_NODES):
        return
    while (status := lister.run(_PATIENCE)) != tree.EXHAUSTED:
        if status == tree.FOUND:
            quilt = lister.quilt()
            for image in lister.copies:
                yield {cell: Tile(tile.colour, image[tile.pip]) for cell, tile in quilt.items()}
            continue
        with contextlib.suppress(TooHard):
            yield search(problem, limit, next(seeds), _EFFORT_WHEN_STALLED)
        yield None


def fewest_flaws(problem: Problem, limit: Limit, nodes: int) -> tuple[int | None, bool]:
    """The fewest flaws (see `FACTS`) found in a grid of pips, if any grid was, and whether none has fewer."""
    near = Search(problem, limit, 0)
    near.pips.facts.parity = False
    near.pips.facts.allowed_flaws = NO_LIMIT
    near.pips.facts.every_pair = problem.rules.neighbours == "all"
    best = None
    # Short runs find good grids, which prune the long one.
    for most in [nodes // 100] * _SHORT_RUNS_FOR_FLAWS + [nodes]:
        near.restart("fewest", NO_LIMIT)
        near.progress.first_layer_only = True
        while (status := near.run(most - int(near.pips.facts.nodes))) == tree.FOUND:
            best = int(near.pips.facts.flaws)
            near.pips.facts.allowed_flaws = best - 1
            if best == 0:
                return 0, True
        if status == tree.EXHAUSTED:
            return best, True
    return best, False
