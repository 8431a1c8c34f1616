"""`Settling`: the solver's part in one question to the engine.

It first proves who wins, which is cheap unless the game is close, and then seeks the exact values. What
it has proven when its share of the limit runs out corrects the estimates of the ordinary search.
"""

import math
from collections.abc import Sequence
from functools import partial

from quiltsolve.patchwork.engine.context import Context
from quiltsolve.patchwork.engine.endgame.mtdf import (
    UNBOUNDED,
    WIN,
    Bounds,
    Root,
    close_in,
    exact_line,
    favour,
    try_goal,
)
from quiltsolve.patchwork.engine.results import Choice, Line
from quiltsolve.patchwork.engine.threads import NODES_A_SECOND, Crew
from quiltsolve.patchwork.model.moves import NO_MOVE, decision_of
from quiltsolve.patchwork.model.state import State, spaces_left
from quiltsolve.runtime.limit import Limit

# With `_USUAL_NODES`, the solver finds about one exact value in five this many spaces from the end.
_USUAL_NODES, _USUAL_REACH, _LEAST_REACH = 200_000, 35, 20
_SPACES_A_DOUBLING = 1.8  # of its work
_WINNER_REACH = 6  # more spaces, for proving only who wins
_EXACT_SHARE, _WINNER_SHARE = 0.8, 0.25  # of the limit; near the end the ordinary search needs little


class Settling:
    def __init__(self, crew: Crew, state: State, limit: Limit, top: int, choices: Sequence[Choice]) -> None:
        self._crew, self._state, self._top, self._choices = crew, state, top, choices
        doublings = math.log2(limit.expected_nodes(NODES_A_SECOND) / _USUAL_NODES)
        reach = max(_USUAL_REACH + _SPACES_A_DOUBLING * doublings, _LEAST_REACH)
        self._seeks_value = spaces_left(state) <= reach
        self.is_worth_trying = spaces_left(state) <= reach + _WINNER_REACH
        self._bounds = [UNBOUNDED] * (len(choices) or top)  # for each choice, or each place in the list
        self._exact_lines: dict[int, Line] = {}

    @property
    def exact(self) -> bool:
        return all(bounds.exact for bounds in self._bounds)

    @property
    def wins(self) -> bool | None:
        verdicts = {bounds.wins for bounds in (self._bounds if self._choices else self._bounds[:1])}
        return True if True in verdicts else None if None in verdicts else False

    @property
    def has_sure_move(self) -> bool:
        """Whether some move is proven to reach some margin, so that the search's move should be checked."""
        return not self._choices and self._bounds[0].move != NO_MOVE

    def solve(self, estimates: list[Line]) -> None:
        """Prove what the solver's share allows. `estimates` are the lines of a short search."""
        crew, end = self._crew, _EXACT_SHARE if self._seeks_value else _WINNER_SHARE
        for line in reversed(estimates):
            favour(crew.contexts[0], self._state, line.moves)
        for rank in range(len(self._bounds)):
            if self._choices:
                root, guess = Root(self._state, self._choices[rank]), 2 * round(estimates[rank].points)
                share = crew.share_spent + (end - crew.share_spent) / (len(self._choices) - rank)
            elif all(bounds.exact for bounds in self._bounds[:rank]):
                root = Root(self._state, listed=[bounds.move for bounds in self._bounds[:rank]])
                guess, share = self._bounds[rank - 1].low if rank else 2 * round(estimates[0].points), end
            else:
                break
            self._bounds[rank] = crew.run(partial(self._bound, root, guess), share)
        for rank, bounds in enumerate(self._bounds):
            if bounds.exact:
                self._exact_lines[rank] = crew.run(partial(exact_line, state=self._state, bounds=bounds))

    def _bound(self, root: Root, guess: int, context: Context) -> Bounds:
        known = UNBOUNDED if root.listed else try_goal(context, root, WIN)
        return close_in(context, root, guess, known) if self._seeks_value else known

    def merged_with(self, estimates: list[Line]) -> list[Line]:
        """The lines to give, best first: the exact ones, and estimates that fit the proofs."""
        if self._choices:
            lines = [self._line_for(rank, estimate) for rank, estimate in enumerate(estimates)]
            return sorted(lines, key=lambda line: (bool(self.wins and not line.wins), -line.points))
        best, *others = list(self._exact_lines.values()) or [self._best_line(estimates[0])]
        spare = estimates[:]
        for line in (best, *others):
            _drop_repeat(spare, line.moves[0])
        verdict = False if best.wins is False else None
        for line in spare[: self._top - 1 - len(others)]:
            others.append(line._replace(points=min(line.points, best.points), wins=verdict))
        return [best, *sorted(others, key=lambda line: -line.points)]

    def _line_for(self, rank: int, estimate: Line) -> Line:
        """The estimate, held within its bounds. Where a win is proven, its move must be one that wins."""
        bounds = self._bounds[rank]
        if bounds.exact:
            return self._exact_lines[rank]
        points = min(max(estimate.points, bounds.low / 2), bounds.high / 2)
        moves = [bounds.move] if bounds.wins and bounds.move != estimate.moves[0] else estimate.moves
        return Line(points, moves, False, bounds.wins)

    def _best_line(self, estimate: Line) -> Line:
        """The search's best move, unless the solver knows a better one."""
        bounds, move = self._bounds[0], estimate.moves[0]
        if bounds.move not in (NO_MOVE, move):
            root = Root(self._state, Choice.of(move))
            checked = self._crew.run(lambda context: try_goal(context, root, bounds.low))
            if checked.low >= bounds.low:
                self._bounds[0] = bounds._replace(move=move)
            elif checked.high < bounds.low or estimate.points <= bounds.low / 2:
                estimate = estimate._replace(moves=[bounds.move])
        return self._line_for(0, estimate)


def _drop_repeat(lines: list[Line], move: int) -> None:
    """Remove the line that starts with `move`, or else the first with its decision."""
    alike = [line for line in lines if decision_of(line.moves[0]) == decision_of(move)]
    if alike:
        lines.remove(next((line for line in alike if line.moves[0] == move), alike[0]))
