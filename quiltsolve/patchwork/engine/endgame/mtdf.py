"""Closing in on a position's exact value, by asking the solver again and again whether a goal is reached.

Values and goals are in half points (see `state.outcome`), so the goal `WIN` asks who wins.
"""

from collections.abc import Sequence
from typing import NamedTuple

from quiltsolve.patchwork.engine.context import ANY_DECISION, Context
from quiltsolve.patchwork.engine.endgame.bag import NO_BAG
from quiltsolve.patchwork.engine.endgame.order import note_success
from quiltsolve.patchwork.engine.endgame.solver import Question, prove
from quiltsolve.patchwork.engine.evaluation.value import INFINITY
from quiltsolve.patchwork.engine.results import Choice, Line
from quiltsolve.patchwork.model.moves import NO_MOVE
from quiltsolve.patchwork.model.state import State, count_decisions, is_over, play, typed

WIN = 1
ANY_MOVE = Choice(ANY_DECISION)


class Root(NamedTuple):
    """What is being valued: the best move of a position that suits `choice` and is not yet `listed`."""

    state: State
    choice: Choice = ANY_MOVE
    listed: Sequence[int] = ()


class Bounds(NamedTuple):
    """What is proven: the value is from `low` to `high`, and `move` reaches `low`."""

    low: int = -INFINITY
    high: int = INFINITY
    move: int = NO_MOVE

    @property
    def exact(self) -> bool:
        return self.low == self.high

    @property
    def wins(self) -> bool | None:
        return True if self.low >= WIN else False if self.high < WIN else None


UNBOUNDED = Bounds()


def favour(context: Context, state: State, moves: Sequence[int]) -> None:
    """Have the solver try the moves of a line first."""
    for move in moves:
        note_success(context, state, move, True)
        state = play(state, move)


def try_goal(context: Context, root: Root, goal: int, known: Bounds = UNBOUNDED) -> Bounds:
    """Add to what is known whether the mover reaches the goal, unless the limit comes first."""
    work = context.work
    work.wanted_decision, work.wanted_move = root.choice
    work.listed = len(root.listed)
    if root.listed:
        work.listed_moves[: len(root.listed)] = root.listed
        work.root_decisions = count_decisions(root.state)
    value = prove(context, Question(root.state, NO_BAG, NO_BAG, goal, True), 0)
    work.wanted_decision, work.wanted_move = ANY_MOVE
    if work.stopped:
        return known
    return (
        known._replace(low=value, move=int(work.best_move)) if value >= goal else known._replace(high=value)
    )


def close_in(context: Context, root: Root, guess: int, known: Bounds = UNBOUNDED) -> Bounds:
    """Narrow the bounds until they meet or the limit comes. Each goal is next to the last answer (MTD(f))."""
    while not known.exact and not context.work.stopped:
        goal = min(max(guess, known.low + 1), known.high)
        known = try_goal(context, root, goal, known)
        guess = known.low if known.low >= goal else known.high
    return known


def exact_line(context: Context, state: State, bounds: Bounds) -> Line:
    """The line of a move whose value is exact: perfect play to the end, or as far as the limit allows."""
    moves, move, value = [], bounds.move, bounds.low
    while move != NO_MOVE:
        moves.append(move)
        child = typed(play(state, move))
        state, value = child, value if child.seat == state.seat else -value
        move = NO_MOVE if is_over(state) else try_goal(context, Root(state), value).move
    return Line(bounds.low / 2, moves, True, bounds.wins)
