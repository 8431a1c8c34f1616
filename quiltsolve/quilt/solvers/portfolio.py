"""The portfolio: it runs the solvers' tries until one finds a quilt, or every board is ruled out."""

import contextlib
import functools
import itertools
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.proof.arguments import refute_every_shape
from quiltsolve.quilt.proof.finding import Finding, Refutation
from quiltsolve.quilt.solvers import shapes
from quiltsolve.quilt.solvers.presolve import refute_board
from quiltsolve.quilt.solvers.schedule import (
    BEAM,
    CPSAT,
    DFS,
    EVER,
    GREEDY,
    LATIN,
    LOCAL,
    PROVERS,
    SAT,
    Schedule,
    Turn,
    attempt,
)
from quiltsolve.quilt.solvers.solitaire.arguments import refute_position
from quiltsolve.quilt.solvers.solitaire.solver import OpenStacks
from quiltsolve.quilt.solvers.tries import Planner, Try, transposed
from quiltsolve.runtime.ahead import Ahead
from quiltsolve.runtime.limit import GaveUp, Limit, TooHard

METHODS = ("auto", DFS, CPSAT)

_MOST_NAMED = 8

# The others wait, so that the DFS has its chance to find a more compact quilt.
_FINDING = (
    Turn(GREEDY, range(1, EVER), 1),
    Turn(DFS),
    Turn(LATIN, range(2, EVER), 1),
    Turn(BEAM, range(2, 3), 1),
    Turn(BEAM, range(2, EVER)),
    Turn(LOCAL, range(2, EVER)),
    Turn(SAT, range(3, EVER), 3),
    Turn(CPSAT, range(3, EVER), 3),
)
# On a large board the DFS is slow, so after its first turn the local searches go ahead.
_MOST_TILES_OF_A_SMALL_SET = 64
_FINDING_LARGE = (
    Turn(GREEDY, range(1, 2), 1),
    Turn(LATIN, range(1, EVER), -1),
    Turn(LOCAL, range(1, EVER), -1),
    Turn(DFS, range(1)),
    Turn(DFS, range(2, EVER), 1),
    Turn(BEAM, range(3, EVER), 2),
    Turn(SAT, range(3, EVER), 3),
    Turn(CPSAT, range(4, EVER), 4),
)
_PLAYING = (Turn(DFS), Turn(CPSAT))
_FINDERS = (GREEDY, LATIN, LOCAL)  # the beam cannot tell how near it came, so it keeps its share

Solve = Callable[[str, Problem, Limit, int, int], Quilt | None]
Outcome = Quilt | TooHard | None


def settle(problem: Problem, method: str, limit: Limit, seed: int, helpers: int | None = 0) -> Finding:
    """Find a quilt, or prove that there is none. Every question goes through here.

    helpers: processes that may join a long search, as for `Ahead`. They only bring the finding sooner.
    """
    portfolio = _Portfolio(method, limit, seed, helpers)
    if problem.is_under_way:
        return portfolio._replace(helpers=0).in_play(problem)
    return portfolio.in_any_shape(problem) if problem.is_free else portfolio.on_boards([[problem]])


def _outcome(solve: Solve, seed: int, tried: Try, limit: Limit) -> Outcome:
    try:
        return solve(tried.solver, tried.board, limit, seed, tried.level)
    except TooHard as hard:
        return hard.with_traceback(None)


class _Portfolio(NamedTuple):
    method: str
    limit: Limit
    seed: int
    helpers: int | None

    def _run(
        self,
        turns: Sequence[Turn],
        groups: list[list[Problem]],
        finding: Finding,
        solve: Solve,
        free: Problem | None = None,
    ) -> Finding:
        """Go round the boards with growing effort, until one holds a quilt or none is left."""
        planner, ruled_out = Planner(free, self.method == "auto"), finding.ruled_out
        # Where no proof can come, ruling out a board is no progress.
        leagues = [PROVERS, _FINDERS] if planner.covers_all else [PROVERS + _FINDERS]
        schedule = Schedule(self.method, turns, leagues)

        def is_final(outcome: Outcome) -> bool:
            return isinstance(outcome, dict) or (outcome is None and sum(map(len, groups)) == 1)

        ahead = Ahead(functools.partial(_outcome, solve, self.seed), is_final, self.limit, self.helpers)
        rounds = schedule.rounds()
        try:
            with contextlib.closing(ahead):
                while any(groups := _without(ruled_out, groups)):
                    tries = (
                        each for each in planner.tries(next(rounds), groups) if each.board not in ruled_out
                    )
                    for tried, outcome in ahead.results(tries):
                        if tried.board in ruled_out:  # a helper had begun it
                            continue
                        finding.method = tried.solver
                        if isinstance(outcome, TooHard):
                            schedule.note(tried.solver, planner.came_nearer(tried, outcome.faults))
                        elif outcome:
                            finding.quilt = outcome
                            return finding
                        else:
                            schedule.note(tried.solver, planner.covers_all)
                            ruled_out |= dict.fromkeys(_with_transpose(tried.board, groups), tried.solver)
                            if not any(_without(ruled_out, groups)):
                                break
        except GaveUp as error:
            finding.unsettled = str(error)
            if finding.method == "argument":  # not one try has ended
                finding.method = DFS if self.method == "auto" else self.method
        return finding

    def on_boards(self, groups: list[list[Problem]], free: Problem | None = None) -> Finding:
        """If the boards are only suggestions for a `free` problem, any other wide quilt will do as well."""
        refuted = ((each, refute_board(each, self.method == "auto")) for each in itertools.chain(*groups))
        finding = Finding(ruled_out={each: why for each, why in refuted if why})
        is_large = any(len(each.tiles) > _MOST_TILES_OF_A_SMALL_SET for each in itertools.chain(*groups))
        return self._run(_FINDING_LARGE if is_large else _FINDING, groups, finding, attempt, free)

    def in_play(self, problem: Problem) -> Finding:
        if reason := refute_position(problem, counting=self.method == "auto"):
            return Finding(argument=Refutation("deal", reason))
        play = OpenStacks(problem, self.method, self.limit, self.seed)
        if play.is_spoilt:
            reason = "The tiles that are laid break a rule of the goal already."
            return Finding(method=DFS, argument=Refutation("start", reason))
        return replace(self._run(_PLAYING, [[problem]], Finding(), play.attempt), ruled_out={})

    def in_any_shape(self, problem: Problem) -> Finding:
        if argument := refute_every_shape(problem, counting=self.method == "auto"):
            return Finding(argument=argument)
        strips = [each for each in shapes.rectangles(problem) if each.board.is_strip]
        # A quick look at the strips first, so that there is something to show if time runs out.
        strip = self._replace(limit=self.limit.part(self.limit.seconds / 4), helpers=0).on_boards([strips])
        boards = shapes.wide_boards(problem)
        wide = self.on_boards(boards, problem)
        if wide.quilt:
            return wide
        if not (wide.unsettled or problem.needs_rectangle or shapes.are_exhaustive(problem)):
            wide.unsettled = "The set is too large to try every shape."
        if strip.unsettled and not wide.unsettled:
            strip = self.on_boards([strips])
        if strip.quilt:
            return replace(strip, wide=_with_open_boards(replace(wide, strips_aside=True), problem, boards))
        both = Finding(
            method=strip.method if wide.method == "argument" else wide.method,
            unsettled=wide.unsettled or strip.unsettled,
            ruled_out=wide.ruled_out | strip.ruled_out,
        )
        return _with_open_boards(both, problem, [*boards, strips])


def _without(ruled_out: Collection[Problem], groups: list[list[Problem]]) -> list[list[Problem]]:
    return [[each for each in group if each not in ruled_out] for group in groups]


def _with_transpose(board: Problem, groups: list[list[Problem]]) -> list[Problem]:
    other = transposed(board)
    return [board, other] if any(other in group for group in groups) else [board]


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
