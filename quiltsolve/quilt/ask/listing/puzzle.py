"""`puzzle`: a pattern with just one solution in pips, and no given to spare."""

import random
import threading
from dataclasses import dataclass, replace
from typing import Any

from quiltsolve.files.values import flattened, read_seed
from quiltsolve.quilt.ask.answers.answer import Drawn
from quiltsolve.quilt.ask.answers.answering import answer_from, extended
from quiltsolve.quilt.ask.answers.pictures import picture_of
from quiltsolve.quilt.ask.parameters import DEFAULT_SECONDS, Drawing, Goals, Size
from quiltsolve.quilt.model.board import Board, Cell
from quiltsolve.quilt.model.goals.constraints import Pinned, PipAmong
from quiltsolve.quilt.model.layout import Layout
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.model.pattern import Pattern, pins_of
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.model.readings import AS_WRITTEN, Rules
from quiltsolve.quilt.proof.certificate import pattern_in
from quiltsolve.quilt.proof.finding import Verdict
from quiltsolve.quilt.proof.judge import checked_order
from quiltsolve.quilt.solvers.portfolio import settle
from quiltsolve.runtime.limit import Limit, read_limit


@dataclass(frozen=True, kw_only=True)
class Puzzle(Drawn):
    """`pattern` has one solution in pips, and `layout` is a colouring of it. It prints without the solution.

    Both are None unless the verdict is "possible". `minimal` is False if time ran out before each given
    was shown to be needed.
    """

    verdict: Verdict
    pattern: Pattern | None
    layout: Layout | None
    minimal: bool
    reason: str

    def to_dict(self) -> dict[str, Any]:
        return {
            "pattern": None if self.pattern is None else self.pattern.to_list(),
            "layout": None if self.layout is None else self.layout.to_list(),
            "verdict": self.verdict,
            "minimal": self.minimal,
            "reason": self.reason,
        }


def _with_givens(problem: Problem, quilt: Quilt, givens: set[Cell]) -> Problem:
    """The problem with the pips of these cells pinned, beside whatever it pins itself."""
    pins = {pin.cell: pin for pin in problem.pins}
    for cell in sorted(givens):
        pins[cell] = Pinned(cell, pins[cell].colour if cell in pins else None, quilt[cell].pip)
    others = [goal for goal in problem.goals if not isinstance(goal, Pinned)]
    return replace(problem, goals=(*others, *pins.values()))


def _fewest_givens(problem: Problem, quilt: Quilt, limit: Limit, seed: int) -> tuple[set[Cell], bool]:
    """Take a given away if the others force its pip. One that is needed stays so: one pass will do."""
    cells = sorted(quilt.keys() - {pin.cell for pin in problem.pins if pin.pip is not None})
    random.Random(seed).shuffle(cells)
    givens = set(cells)
    for cell in cells:
        rest = _with_givens(problem, quilt, givens - {cell})
        another_pip = PipAmong(cell, frozenset(problem.tiles.pips) - {quilt[cell].pip})
        second = replace(rest, goals=(*rest.goals, another_pip))
        finding = settle(second, "auto", limit, seed)
        if finding.unsettled:
            return givens, False
        if finding.quilt:
            checked_order(second, finding.quilt)
        else:
            givens.remove(cell)
    return givens, True


def puzzle(
    *achievements: Goals,
    rules: Rules = AS_WRITTEN,
    tiles: str | None = None,
    shape: Size | None = None,
    pattern: Drawing | None = None,
    within: Size | None = None,
    time_limit: float = DEFAULT_SECONDS,
    seed: int | None = None,
    stop: threading.Event | None = None,
) -> Puzzle:
    """Make a puzzle for a question, whose arguments are those of `possible`. One seed gives one puzzle.

    Whatever `pattern` pins stays in the puzzle, even if it is not needed.
    """
    limit, seed = read_limit(time_limit, stop), read_seed(seed)
    problem = parse_problem(flattened(achievements), rules, tiles, shape, pattern=pattern, within=within)
    finding = settle(problem, "auto", limit, seed)
    answer = answer_from(problem, finding, limit)
    answer = extended(answer, problem.note) if problem.note else answer
    if not (finding.quilt and answer.layout):
        return Puzzle(
            verdict=answer.verdict,
            pattern=None,
            layout=None,
            minimal=False,
            reason=answer.reason,
            picture=answer.picture,
        )

    quilt, board = finding.quilt, Board(*answer.layout.shape)
    outlined = replace(problem, board=board, gaps=frozenset(board.cells()).difference(quilt))
    givens, minimal = _fewest_givens(outlined, quilt, limit, seed)
    pinned = _with_givens(outlined, quilt, givens)
    drawn = pattern_in(pinned)
    spare = "No given can be removed." if minimal else "The search was cut short, so some may not be needed."
    reason = f"Fill in the pips. With {len(givens)} given, just one grid can be coloured into a win. {spare}"
    reason = f"{reason} {problem.note}".strip()
    picture = picture_of(
        pinned, verdict="Puzzle", reason=reason, shape=board, pattern=pins_of(drawn, problem.tiles)
    )
    return Puzzle(
        verdict="possible",
        pattern=drawn,
        layout=answer.layout,
        minimal=minimal,
        reason=reason,
        picture=picture,
    )
