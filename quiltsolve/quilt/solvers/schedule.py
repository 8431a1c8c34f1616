"""Which method tries which board, and for how long."""

import contextlib
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from quiltsolve.quilt.model.board import Cell
from quiltsolve.quilt.model.problem import FreeQuestion, Question
from quiltsolve.quilt.model.tiles import Tile
from quiltsolve.quilt.proof.arguments import Refutation, refute, refute_every_shape, wrong_shape
from quiltsolve.quilt.solvers import shapes as frames
from quiltsolve.runtime.limit import GaveUp, Limit, TooHard

Quilt = dict[Cell, Tile]

METHODS = ("auto", "dfs", "cpsat")
_DFS_HEAD_START = 4  # rounds; each has four times the effort of the last


@dataclass
class Finding:
    """A quilt; or else a proof that none exists, unless `unsettled` says why there is neither."""

    quilt: Quilt | None = None
    method: str = "argument"
    unsettled: str | None = None
    argument: Refutation | None = None  # one that holds for every shape
    ruled_out: dict[Question, Refutation | str] = field(default_factory=dict)  # by an argument or a method
    strips_aside: bool = False
    wide: "Finding | None" = None  # if the quilt is a strip: the same for two rows and columns or more


def _rounds(method: str) -> Iterator[tuple[str, int]]:
    """The solver and the level of effort of each round."""
    head_start = _DFS_HEAD_START if method == "auto" else 0
    for level in itertools.count():
        if method != "cpsat":
            yield "dfs", level
        if method != "dfs" and level + 1 >= head_start:
            yield "cpsat", level + 1 - max(head_start, 1)


def _attempt(solver: str, question: Question, limit: Limit, seed: int, level: int) -> Quilt | None:
    limit.check()
    if solver == "cpsat":
        from quiltsolve.quilt.solvers import cpsat  # each solver takes half a second to load

        return cpsat.search(question, limit, seed, effort=4.0**level)
    with limit.paused():
        from quiltsolve.quilt.solvers.grid import solver as dfs
    return dfs.search(question, limit, seed + level, effort=4**level)


def _search(groups: list[list[Question]], method: str, limit: Limit, seed: int) -> Finding:
    """Go round the boards with growing effort, until one holds a quilt or none is left.

    Each round tries more of each group's boards, in order, and gives the earlier ones the most effort.
    """
    finding = Finding()
    for question in itertools.chain(*groups):
        arguing = method == "auto" and question.is_rectangle
        if refutation := wrong_shape(question) or (refute(question) if arguing else None):
            finding.ruled_out[question] = refutation
    try:
        for solver, level in _rounds(method):
            groups = [
                [question for question in group if question not in finding.ruled_out] for group in groups
            ]
            if not any(groups):
                break
            finding.method = solver
            breadth = 2 if (method, solver) == ("auto", "cpsat") else 2 << level
            for rank, question in (entry for group in groups for entry in enumerate(group[:breadth])):
                with contextlib.suppress(TooHard):
                    finding.quilt = _attempt(solver, question, limit, seed, level - rank.bit_length() // 2)
                    if finding.quilt:
                        return finding
                    finding.ruled_out[question] = solver
    except GaveUp as error:
        finding.unsettled = str(error)
    return finding


def _wide_boards(question: FreeQuestion) -> list[list[Question]]:
    rectangles = [each for each in frames.rectangles(question) if not each.board.is_strip]
    if question.needs_rectangle:
        return [rectangles]
    boxes = frames.boxes(question)
    marked = [each for box in boxes if question.holes and (each := frames.with_holes_marked(box))]
    # A long, thin rectangle looks worse than a compact quilt with a ragged edge.
    compact = [each for each in rectangles if max(each.board) <= 3 * min(each.board)]
    thin = [each for each in rectangles if each not in compact]
    return [compact, frames.patterns(question), marked, [*boxes[:4], *thin, *boxes[4:]]]


def settle(question: Question | FreeQuestion, method: str, limit: Limit, seed: int) -> Finding:
    if isinstance(question, Question):
        return _search([[question]], method, limit, seed)
    if argument := refute_every_shape(question, counting=method == "auto"):
        return Finding(argument=argument)
    strips = [each for each in frames.rectangles(question) if each.board.is_strip]
    # A quick look at the strips first, so that there is something to show if time runs out.
    strip = _search([strips], method, limit.part(limit.seconds / 4), seed)
    wide = _search(_wide_boards(question), method, limit, seed)
    if wide.quilt:
        return wide
    if not (wide.unsettled or question.needs_rectangle or len(question.tiles) <= frames.MAX_EXHAUSTIVE_TILES):
        wide.unsettled = "The set is too large to try every shape."
    if strip.unsettled and not wide.unsettled:
        strip = _search([strips], method, limit, seed)
    if strip.quilt:
        return replace(strip, wide=replace(wide, strips_aside=True))
    return Finding(
        method=strip.method if wide.method == "argument" else wide.method,
        unsettled=wide.unsettled or strip.unsettled,
        ruled_out=wide.ruled_out | strip.ruled_out,
    )
