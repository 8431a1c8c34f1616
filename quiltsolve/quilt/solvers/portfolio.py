"""The portfolio: which solver tries which board, and with how much effort.

Every solver is a function `search(problem, limit, seed, effort)`. It returns a quilt, or None if there is
none, and raises `TooHard` once its effort is spent. The solvers take turns by a schedule, in rounds.
"""

import contextlib
import itertools
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from importlib import import_module
from typing import NamedTuple

from quiltsolve.quilt.model.board import Board
from quiltsolve.quilt.model.goals.primitives import Symmetry
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.proof.arguments import refute_every_shape
from quiltsolve.quilt.proof.finding import Finding, Refutation
from quiltsolve.quilt.solvers import shapes
from quiltsolve.quilt.solvers.beam.boxes import narrow_boxes
from quiltsolve.quilt.solvers.greedy.solver import suits
from quiltsolve.quilt.solvers.presolve import refute_board
from quiltsolve.quilt.solvers.solitaire.arguments import refute_position
from quiltsolve.quilt.solvers.solitaire.solver import OpenStacks
from quiltsolve.runtime.limit import GaveUp, Limit, TooHard

DFS, GREEDY, BEAM, CPSAT = "dfs", "greedy", "sweep", "cpsat"  # as an answer's `method` names them
METHODS = ("auto", DFS, CPSAT)
EVER = sys.maxsize

_FOLDERS = {DFS: "dfs", GREEDY: "greedy", BEAM: "beam", CPSAT: "cpsat"}
_BOXES_FOR_THE_BEAM = 4
_MOST_NAMED = 8


class Turn(NamedTuple):
    """A solver's place in a schedule. Its level is the round less the handicap, and its effort 4 ** level."""

    solver: str
    rounds: range = range(EVER)
    handicap: int = 0


# The others wait, so that the DFS has its chance to find a more compact quilt.
_FINDING = (
    Turn(GREEDY, range(1, EVER), 1),
    Turn(DFS),
    Turn(BEAM, range(2, 3), 1),
    Turn(BEAM, range(2, EVER)),
    Turn(CPSAT, range(3, EVER), 3),
)
_PLAYING = (Turn(DFS), Turn(CPSAT))


def turns(method: str, schedule: Sequence[Turn]) -> Iterator[tuple[str, int, int]]:
    """The solver, round and level of each turn. Any method but "auto" has every turn to itself."""
    for number in itertools.count():
        for turn in schedule if method == "auto" else [Turn(method)]:
            if number in turn.rounds:
                yield turn.solver, number, number - turn.handicap


def attempt(solver: str, problem: Problem, limit: Limit, seed: int, level: int) -> Quilt | None:
    """One solver's try on one board."""
    limit.check()
    search = import_module(f"{__package__}.{_FOLDERS[solver]}.solver").search  # each is slow to load
    return search(problem, limit, seed if solver == CPSAT else seed + level, effort=4**level)


def settle(problem: Problem, method: str, limit: Limit, seed: int) -> Finding:
    """Find a quilt, or prove that there is none. Every question goes through here."""
    portfolio = _Portfolio(method, limit, seed)
    if problem.is_under_way:
        return portfolio.in_play(problem)
    return portfolio.in_any_shape(problem) if problem.is_free else portfolio.on_boards([[problem]])


class _Portfolio(NamedTuple):
    method: str
    limit: Limit
    seed: int

    def _run(
        self,
        schedule: Sequence[Turn],
        groups: list[list[Problem]],
        finding: Finding,
        solve: Callable[[str, Problem, Limit, int, int], Quilt | None],
        free: Problem | None = None,
    ) -> Finding:
        """Go round the boards with growing effort, until one holds a quilt or none is left."""
        try:
            for solver, _, level in turns(self.method, schedule):
                groups = [[each for each in group if each not in finding.ruled_out] for group in groups]
                if not any(groups):
                    break
                tries = (
                    self._tries(groups, solver, level)
                    if solver in METHODS
                    else _free_tries(free, solver, level)
                )
                for problem, its_level in tries:
                    if problem in finding.ruled_out:
                        continue
                    finding.method = solver
                    with contextlib.suppress(TooHard):
                        finding.quilt = solve(solver, problem, self.limit, self.seed, its_level)
                        if finding.quilt:
                            return finding
                        finding.ruled_out |= dict.fromkeys(_with_transpose(problem, groups), solver)
        except GaveUp as error:
            finding.unsettled = str(error)
        return finding

    def _tries(self, groups: list[list[Problem]], solver: str, level: int) -> Iterator[tuple[Problem, int]]:
        """Each round tries more of each group's boards, and gives the earlier ones the most effort."""
        breadth = 2 if (self.method, solver) == ("auto", CPSAT) else 2 << level
        for group in groups:
            for rank, problem in enumerate(group[:breadth]):
                yield problem, level - rank.bit_length() // 2

    def on_boards(self, groups: list[list[Problem]], free: Problem | None = None) -> Finding:
        """If the boards are only suggestions for a `free` problem, any other wide quilt will do as well."""
        refuted = ((each, refute_board(each, self.method == "auto")) for each in itertools.chain(*groups))
        finding = Finding(ruled_out={each: why for each, why in refuted if why})
        return self._run(_FINDING, groups, finding, attempt, free)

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
        strip = self._replace(limit=self.limit.part(self.limit.seconds / 4)).on_boards([strips])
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


def _with_transpose(problem: Problem, groups: list[list[Problem]]) -> list[Problem]:
    """The board, and its transpose if that is among the groups and holds just the same quilts."""
    other = problem.on(Board(*reversed(problem.board)))
    is_alike = (
        not problem.gaps and any(other in group for group in groups) and problem.keeps(Symmetry.TRANSPOSE)
    )
    return [problem, other] if is_alike else [problem]


def _free_tries(free: Problem | None, solver: str, level: int) -> Iterator[tuple[Problem, int]]:
    """For the solvers that only find. A small set needs neither, since the others soon try every shape."""
    if not free or free.needs_rectangle or len(free.tiles) <= shapes.MAX_EXHAUSTIVE_TILES:
        return
    if solver == BEAM:
        yield from ((box, level) for box in itertools.islice(narrow_boxes(free), _BOXES_FOR_THE_BEAM + level))
    elif suits(free) and not free.is_published:  # those all have handsomer quilts
        yield free, level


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
