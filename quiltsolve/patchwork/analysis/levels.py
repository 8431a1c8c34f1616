"""The engine as an opponent, at nine levels.

Even one node of search beats most people, so the weak levels do not search. They err as people do: they weigh
a patch by rule of thumb, overlook distant paydays, and sew it snugly but not quite in the best place.
"""

import random
import threading
from typing import NamedTuple

from quiltsolve.errors import InputError
from quiltsolve.files.values import choose
from quiltsolve.patchwork.analysis.best_move import best_move, read_settings
from quiltsolve.patchwork.analysis.named_moves import every_decision
from quiltsolve.patchwork.engine.engine import borrowed_engine
from quiltsolve.patchwork.game.game import Game, read_game, state_of
from quiltsolve.patchwork.game.notation import Move, write_move
from quiltsolve.patchwork.model.bitboard import empty_cells, has_seven, outline, placements_on
from quiltsolve.patchwork.model.moves import ADVANCE, ADVANCING, cells_of
from quiltsolve.patchwork.model.patches import BONUS_POINTS, BOXES, EMPTY_CELL_PENALTY, LAST_SPACE
from quiltsolve.patchwork.model.state import State, bonus_is_open, count_moves, paydays_after, play

_SPACES_OF_ENDING = 12


class _Habits(NamedTuple):
    paydays: int  # how many of those ahead it thinks of
    space: float  # the points that it thinks a space of time is worth
    insight: float  # the evaluation's share in its choice, beside the rule of thumb
    slack: int  # edges of outline by which its placement may miss the snuggest


class _Level(NamedTuple):
    note: str
    nodes: int = 0
    habits: _Habits | None = None


_LADDER = {
    "beginner": _Level("Buys big, cheap patches, and leaves gaps.", habits=_Habits(0, 1, 0, 4)),
    "novice": _Level("Thinks of the next few paydays, and leaves fewer gaps.", habits=_Habits(3, 1.25, 0, 2)),
    "casual": _Level("Weighs income and time, and sews snugly.", habits=_Habits(6, 2, 0.14, 0)),
    "easy": _Level("Has some feel for what a move hands over.", habits=_Habits(9, 2, 0.4, 0)),
    "medium": _Level("Judges each move well, but does not look ahead.", habits=_Habits(9, 2, 0.75, 0)),
    "club": _Level("Looks a few moves ahead.", nodes=35),
    "strong": _Level("Plans its next few patches.", nodes=600),
    "expert": _Level("Sees far ahead, and proves short endings.", nodes=30_000),
    "best": _Level("The full engine.", nodes=2_000_000),
}
LEVELS = {name: level.nodes for name, level in _LADDER.items()}  # nodes a move; 0 where it does not search
LEVEL_NOTES = {name: level.note for name, level in _LADDER.items()}
_NUMBERED = {"1": "beginner", "2": "easy", "3": "medium", "4": "strong", "5": "best"}


def read_level(level: object) -> str:
    """A level's name, from that or from the number of one of the five main levels."""
    return _NUMBERED.get(str(level).strip()) or choose(level, LEVELS, "level")


def engine_move(game: Game, level: str | int, stop: threading.Event | None = None) -> Move:
    """The engine's move at a level. It depends on the position alone."""
    _, nodes, habits = _LADDER[read_level(level)]
    if read_game(game, "engine_move").is_over():
        raise InputError("the game is over, so there is no move to find")
    if count_moves(state_of(game)) == 1:
        return game.legal_moves()[0]
    if habits is None:
        return best_move(game, nodes=nodes, stop=stop).move
    return write_move(_by_habit(state_of(game), habits, random.Random(str(game.key()))))


def _by_habit(state: State, habits: _Habits, dice: random.Random) -> int:
    moves = {
        decision: ADVANCE if decision == ADVANCING else _placement(state, decision, habits.slack, dice)
        for decision, _ in every_decision(state)
    }
    if state.leather_due:
        return moves[0]

    def appeal(decision: int) -> float:
        after = play(state, moves[decision])
        thumb = _rule_of_thumb(state, decision, habits) + BONUS_POINTS * (
            bonus_is_open(state) > bonus_is_open(after)
        )
        if not habits.insight:
            return thumb
        with borrowed_engine(read_settings()) as engine:
            value = engine.evaluate(after) * (1 if after.seat == state.seat else -1)
        return (1 - habits.insight) * thumb + habits.insight * value

    return moves[max(moves, key=appeal)]


def _rule_of_thumb(state: State, decision: int, habits: _Habits) -> float:
    """The points that a decision seems to bring, less the worth of its time, which falls near the end."""
    time = state.mover.time
    worth = min(habits.space, 1 + (LAST_SPACE - state.other.time) / _SPACES_OF_ENDING)
    if decision == ADVANCING:
        return (1 - worth) * (min(state.other.time + 1, LAST_SPACE) - time)
    patch = BOXES[state.circle.box][decision]
    income = patch.income * min(paydays_after(time), habits.paydays)
    return EMPTY_CELL_PENALTY * patch.size + income - patch.cost - worth * min(patch.time, LAST_SPACE - time)


def _placement(state: State, patch: int, slack: int, dice: random.Random) -> int:
    """Any of the snug places. Nobody overlooks a 7x7, or a hole that the leather fills."""
    quilt = state.mover.quilt
    moves = placements_on(quilt, patch)
    if bonus_is_open(state):
        moves = [move for move in moves if has_seven(quilt | cells_of(move))] or moves
    edges = {move: outline(empty_cells(quilt | cells_of(move))) for move in moves}
    most = min(edges.values()) + (slack if patch else 0)
    afloat = outline(empty_cells(quilt)) + outline(cells_of(moves[0]))  # touching neither rim nor cloth
    snug = [move for move in moves if edges[move] <= min(most, afloat - 1)] or moves
    return snug[int(dice.random() * len(snug))]
