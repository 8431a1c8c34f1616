"""`Driver`: the solver's part in one question to the engine.

It first proves who wins, which is cheap unless the game is close, and then seeks the exact values. What
it has proven when its share of the limit runs out corrects the estimates of the ordinary search.
"""

import math
from functools import partial

from quiltsolve.patchwork.engine.context import Context
from quiltsolve.patchwork.engine.endgame.mtdf import mtdf, try_goal
from quiltsolve.patchwork.engine.endgame.order import note_success
from quiltsolve.patchwork.engine.results import UNBOUNDED, WIN, Bounds, Choice, Choices, RootMove, in_order
from quiltsolve.patchwork.engine.root import restrict
from quiltsolve.patchwork.engine.threads import NODES_A_SECOND, Threads
from quiltsolve.patchwork.model.moves import NO_MOVE, decision_of
from quiltsolve.patchwork.model.state import State, is_over, play, spaces_left, typed
from quiltsolve.runtime.limit import Limit

_USUAL_NODES = 200_000  # with these, it finds about one exact value in five at the default `solver_reach`


def ask_goal(state: State, choices: Choices, goal: int, context: Context) -> Bounds:
    """Whether the mover reaches the goal by one of the choices, or with none by any move."""
    restrict(context.worker.root, choices)
    return try_goal(context, state, goal, UNBOUNDED)


class Driver:
    def __init__(
        self, threads: Threads, state: State, limit: Limit, top: int, choices: Choices, among: Choices
    ) -> None:
        self._threads, self._state, self._choices, self._among = threads, state, choices, among
        params = threads.params
        doublings = math.log2(limit.expected_nodes(NODES_A_SECOND) / _USUAL_NODES)
        reach = max(params.solver_reach + params.reach_slope / 10 * doublings, params.least_reach)
        self.is_worth_trying = spaces_left(state) <= reach + params.winner_reach
        self._seeks_value = spaces_left(state) <= reach
        self._share = (params.exact_percent if self._seeks_value else params.winner_percent) / 100
        self._bounds = [UNBOUNDED] * (len(choices) or top)  # for each choice, or each rank
        self._solved: dict[int, RootMove] = {}

    @property
    def exact(self) -> bool:
        return all(bounds.exact for bounds in self._bounds)

    @property
    def has_sure_move(self) -> bool:
        """Whether some move is proven to reach some margin, so that the search's move should be checked."""
        return not self._choices and self._bounds[0].move != NO_MOVE

    def solve(self, estimates: list[RootMove]) -> None:
        """Prove what the solver's share allows. `estimates` are the lines of a short search."""
        threads, end = self._threads, self._share
        for line in reversed(self._by_rank(estimates)):  # the solver tries these moves first
            state = self._state
            for move in line.moves:
                note_success(threads.contexts[0], state, move, True)
                state = play(state, move)
        for rank in range(len(self._bounds)):
            if self._choices:
                task = partial(self._bound, [self._choices[rank]], [], 2 * round(estimates[rank].points))
                share = threads.share_spent + (end - threads.share_spent) / (len(self._choices) - rank)
            elif all(bounds.exact for bounds in self._bounds[:rank]):
                guess = self._bounds[rank - 1].low if rank else 2 * round(estimates[0].points)
                ranked = [bounds.move for bounds in self._bounds[:rank]]
                task, share = partial(self._bound, self._among, ranked, guess), end
            else:
                break
            self._bounds[rank] = threads.run(task, share)
        for rank, bounds in enumerate(self._bounds):
            if bounds.exact:
                self._solved[rank] = threads.run(partial(self._perfect_play, bounds))

    def _by_rank(self, estimates: list[RootMove]) -> list[RootMove]:
        return estimates if self._choices else in_order(estimates, best_first=True)

    def _bound(self, choices: Choices, ranked: list[int], guess: int, context: Context) -> Bounds:
        restrict(context.worker.root, choices, ranked)
        known = UNBOUNDED if ranked else try_goal(context, self._state, WIN, UNBOUNDED)
        return mtdf(context, self._state, guess, known) if self._seeks_value else known

    def _perfect_play(self, bounds: Bounds, context: Context) -> RootMove:
        """The line of a move whose value is exact: to the end, or as far as the limit allows."""
        state, moves, move, value = self._state, [], bounds.move, bounds.low
        while move != NO_MOVE:
            moves.append(move)
            child = typed(play(state, move))
            state, value = child, value if child.seat == state.seat else -value
            move = NO_MOVE if is_over(state) else ask_goal(state, [], value, context).move
        return RootMove(bounds.low / 2, moves, bounds, bounds.wins)

    def merged_with(self, estimates: list[RootMove]) -> list[RootMove]:
        """A line for each choice or rank: the solved one, or an estimate that fits the proofs."""
        if self._choices:
            return [self._solved.get(i) or line.within(self._bounds[i]) for i, line in enumerate(estimates)]
        lines, spare = list(self._solved.values()) or [self._checked(estimates[0])], self._by_rank(estimates)
        for move in (line.moves[0] for line in lines):  # each replaces its own estimate, or its decision's
            if alike := [line for line in spare if decision_of(line.moves[0]) == decision_of(move)]:
                spare.remove(next((line for line in alike if line.moves[0] == move), alike[0]))
        return (lines + spare)[: len(self._bounds)]

    def _checked(self, estimate: RootMove) -> RootMove:
        """The search's best move, unless the solver knows a better one."""
        bounds, move = self._bounds[0], estimate.moves[0]
        if bounds.move not in (NO_MOVE, move):
            checked = self._threads.run(partial(ask_goal, self._state, [Choice.of(move)], bounds.low))
            if checked.low >= bounds.low:
                bounds = bounds._replace(move=move)
            elif checked.high < bounds.low or estimate.points <= bounds.low / 2:
                estimate = estimate._replace(moves=[bounds.move])
        return estimate.within(bounds)
