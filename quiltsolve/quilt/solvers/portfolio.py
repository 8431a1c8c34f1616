"""Which method tries which board, and for how long."""

import contextlib
import itertools
from collections.abc import Iterator
from dataclasses import replace

from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.proof.arguments import refute_every_shape
from quiltsolve.quilt.proof.finding import Finding
from quiltsolve.quilt.solvers import shapes
from quiltsolve.quilt.solvers.beam.boxes import narrow_boxes
from quiltsolve.quilt.solvers.presolve import refute_board
from quiltsolve.quilt.solvers.solitaire.portfolio import settle_play
from quiltsolve.runtime.limit import GaveUp, Limit, TooHard

METHODS = ("auto", "dfs", "cpsat")

# Each round has four times the effort of the last.
_DFS_HEAD_START = 4  # rounds before CP-SAT joins in
_FIRST_SWEEP = 2  # the round; until then the DFS has its chance to find a more compact quilt
_BOXES_TO_SWEEP = 4
_MOST_NAMED = 8


def _rounds(method: str) -> Iterator[tuple[str, int]]:
    """The solver and the level of effort of each round."""
    head_start = _DFS_HEAD_START if method == "auto" else 0
    for level in itertools.count():
        if method != "cpsat":
            yield "dfs", level
        if method == "auto" and level >= _FIRST_SWEEP:
            if level == _FIRST_SWEEP:
                yield "sweep", level - 1
            yield "sweep", level
        if method != "dfs" and level + 1 >= head_start:
            yield "cpsat", level + 1 - max(head_start, 1)


def attempt(solver: str, problem: Problem, limit: Limit, seed: int, level: int) -> Quilt | None:
    """One try on one board: a quilt, or None if it holds none. Raises `TooHard` if it settles neither."""
    limit.check()
    if solver == "sweep":
        from quiltsolve.quilt.solvers.beam import solver as sweep

        return sweep.search(problem, limit, seed + level, effort=4**level)
    if solver == "cpsat":
        from quiltsolve.quilt.solvers.cpsat import solver as cpsat

        return cpsat.search(problem, limit, seed, effort=4.0**level)
    from quiltsolve.quilt.solvers.dfs import solver as dfs

    return dfs.search(problem, limit, seed + level, effort=4**level)


def _tries(
    groups: list[list[Problem]], solver: str, method: str, level: int
) -> Iterator[tuple[Problem, int]]:
    """Each round tries more of each group's boards, in order, and gives the earlier ones the most effort."""
    breadth = 2 if (method, solver) == ("auto", "cpsat") else 2 << level
    for group in groups:
        for rank, problem in enumerate(group[:breadth]):
            yield problem, level - rank.bit_length() // 2


def _sweeps(free: Problem | None, level: int) -> Iterator[tuple[Problem, int]]:
    """A sweep has boxes of its own. A small set needs none, since the other solvers soon try every shape."""
    if free and not free.needs_rectangle and len(free.tiles) > shapes.MAX_EXHAUSTIVE_TILES:
        for box in itertools.islice(narrow_boxes(free), _BOXES_TO_SWEEP + level):
            yield box, level


def _search(
    groups: list[list[Problem]], method: str, limit: Limit, seed: int, free: Problem | None = None
) -> Finding:
    """Go round the boards with growing effort, until one holds a quilt or none is left.

    If the boards are only suggestions for a `free` problem, any other wide quilt will do as well.
    """
    finding = Finding()
    for problem in itertools.chain(*groups):
        if refutation := refute_board(problem, counting=method == "auto"):
            finding.ruled_out[problem] = refutation
    try:
        for solver, level in _rounds(method):
            groups = [[problem for problem in group if problem not in finding.ruled_out] for group in groups]
            if not any(groups):
                break
            for problem, effort in (
                _sweeps(free, level) if solver == "sweep" else _tries(groups, solver, method, level)
            ):
                finding.method = solver
                with contextlib.suppress(TooHard):
                    finding.quilt = attempt(solver, problem, limit, seed, effort)
                    if finding.quilt:
                        return finding
                    finding.ruled_out[problem] = solver
    except GaveUp as error:
        finding.unsettled = str(error)
    return finding


def _wide_boards(problem: Problem) -> list[list[Problem]]:
    rectangles = [each for each in shapes.rectangles(problem) if not each.board.is_strip]
    if problem.needs_rectangle:
        return [rectangles]
    boxes = shapes.boxes(problem)
    marked = [each for box in boxes if problem.holes and (each := shapes.with_holes_marked(box))]
    # A long, thin rectangle looks worse than a compact quilt with a ragged edge.
    compact = [each for each in rectangles if max(each.board) <= 3 * min(each.board)]
    thin = [each for each in rectangles if each not in compact]
    return [compact, shapes.patterns(problem), marked, [*boxes[:4], *thin, *boxes[4:]]]


def settle(problem: Problem, method: str, limit: Limit, seed: int) -> Finding:
    """Find a quilt, or prove that there is none. Every question goes through here."""
    if problem.is_under_way:
        return settle_play(problem, method, limit, seed)
    if not problem.is_free:
        return _search([[problem]], method, limit, seed)
    if argument := refute_every_shape(problem, counting=method == "auto"):
        return Finding(argument=argument)
    strips = [each for each in shapes.rectangles(problem) if each.board.is_strip]
    # A quick look at the strips first, so that there is something to show if time runs out.
    strip = _search([strips], method, limit.part(limit.seconds / 4), seed)
    boards = _wide_boards(problem)
    wide = _search(boards, method, limit, seed, problem)
    if wide.quilt:
        return wide
    if not (wide.unsettled or problem.needs_rectangle or shapes.are_exhaustive(problem)):
        wide.unsettled = "The set is too large to try every shape."
    if strip.unsettled and not wide.unsettled:
        strip = _search([strips], method, limit, seed)
    if strip.quilt:
        return replace(strip, wide=_with_open_boards(replace(wide, strips_aside=True), problem, boards))
    both = Finding(
        method=strip.method if wide.method == "argument" else wide.method,
        unsettled=wide.unsettled or strip.unsettled,
        ruled_out=wide.ruled_out | strip.ruled_out,
    )
    return _with_open_boards(both, problem, [*boards, strips])


def _with_open_boards(finding: Finding, problem: Problem, boards: list[list[Problem]]) -> Finding:
    """If it is unsettled: with the boards that are left, and without those that never fitted."""
    if not finding.unsettled:
        return finding
    left = [each for each in itertools.chain(*boards) if not each.gaps and each not in finding.ruled_out]
    names = [str(each.board) for each in left]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    kind = "rectangles" if problem.needs_rectangle else "bounding boxes"
    parts = [f"the {kind} {', '.join(names)}"] if names else []
    if not (problem.needs_rectangle or shapes.are_exhaustive(problem)):
        parts.append("the boxes that were not tried")
    fitting = {
        each: why
        for each, why in finding.ruled_out.items()
        if each.board.fits_in(problem.within or each.board)
    }
    words = f"{finding.unsettled} Still open: {', and '.join(parts)}."
    return replace(finding, unsettled=words, ruled_out=fitting)
