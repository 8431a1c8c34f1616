"""The kernels of `Batch`. Each game is a row of the state codec, and `games` lists the rows to work on."""

from typing import Any

from quiltsolve.native.bits import NOTHING
from quiltsolve.native.jit import kernel
from quiltsolve.patchwork.game.encoding import ACTIONS, mark_actions, move_of, observe
from quiltsolve.patchwork.model.circle import Circle, with_last
from quiltsolve.patchwork.model.codec import read_state, write_state
from quiltsolve.patchwork.model.state import State, is_over, margin, outcome, play, score

NO_WINNER = -1


@kernel
def lay_circles(rows: Any, games: Any, circles: Any, opening: State) -> None:
    for at in range(len(games)):
        circle = Circle(NOTHING, NOTHING, 0, opening.circle.box)
        for patch in circles[at]:
            circle = with_last(circle, patch)
        state = State(opening.mover, opening.other, opening.seat, circle, opening.leather, False)
        write_state(state, rows[games[at]])


@kernel
def play_actions(rows: Any, games: Any, actions: Any, legal: Any) -> int:
    """Returns the first game whose action is illegal, where it stops, or else -1."""
    for game in games:
        action = actions[game]
        if not (0 <= action < ACTIONS and legal[game, action]):
            return game
        state = read_state(rows[game])
        write_state(play(state, move_of(state, action)), rows[game])
    return -1


@kernel
def describe(rows: Any, games: Any, legal: Any, to_move: Any, winners: Any) -> None:
    for game in games:
        state = read_state(rows[game])
        mark_actions(state, legal[game])
        to_move[game], winners[game] = state.seat, NO_WINNER
        if is_over(state):
            winners[game] = state.seat if outcome(margin(state)) > 0 else 1 - state.seat


@kernel
def observe_all(rows: Any, out: Any) -> None:
    for game in range(len(rows)):
        state = read_state(rows[game])
        observe(state, state.seat, out[game])


@kernel
def score_all(rows: Any, out: Any) -> None:
    for game in range(len(rows)):
        state = read_state(rows[game])
        out[game, state.seat], out[game, 1 - state.seat] = score(state.mover), score(state.other)
