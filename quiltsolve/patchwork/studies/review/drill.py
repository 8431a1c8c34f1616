"""`drill`: positions to solve, from a player's own faults or from fresh games."""

import random
import threading
from collections.abc import Callable, Iterable
from typing import Any

from quiltsolve.errors import InputError
from quiltsolve.files.values import flattened, read_seed, whole_number
from quiltsolve.patchwork.analysis.best_move import read_move_limit, read_settings
from quiltsolve.patchwork.analysis.candidate import candidate_of
from quiltsolve.patchwork.analysis.named_moves import every_decision
from quiltsolve.patchwork.analysis.why import compare
from quiltsolve.patchwork.engine.baselines.greedy import greedy_move
from quiltsolve.patchwork.engine.engine import Engine, borrowed_engine
from quiltsolve.patchwork.game.game import Game, state_of
from quiltsolve.patchwork.game.notation import write_move
from quiltsolve.patchwork.model.moves import decision_of
from quiltsolve.patchwork.model.state import spaces_left
from quiltsolve.patchwork.studies.review.exercise import Exercise
from quiltsolve.patchwork.studies.review.remarks import Remark, Review
from quiltsolve.patchwork.studies.review.report import PlayerOfGames, review_games
from quiltsolve.runtime.limit import Limit, read_stop

MAX_COUNT = 100

_PLAYING_NODES, _PROVING_NODES = 500, 200_000
_SPACES_LEFT = range(10, 29)  # for both tokens: enough to think about, and few enough to work out
_LEAST_DECISIONS = 3
_WORTH_PROVING = range(-1, 9)  # estimated margins; with more in hand, several decisions win


def drill(
    games: Iterable[Game | Review] = (),
    player: PlayerOfGames = None,
    *,
    count: int = 5,
    seed: int | None = None,
    seconds: float | None = None,
    nodes: int | None = None,
    report: Callable[[Remark], None] | None = None,
    stop: threading.Event | None = None,
) -> list[Exercise]:
    """Up to `count` of the player's worst faults in the games, as `review_games` finds them.

    With no games, `count` fresh endings from `seed`, in each of which exactly one decision provably wins.
    """
    count, stop = whole_number(count, "the number of positions", 1, MAX_COUNT), read_stop(stop)
    dice = random.Random(None if seed is None else read_seed(seed))
    read_move_limit(seconds, nodes)
    given: list[Any] = flattened([games])
    if given:
        return review_games(given, player, seconds, nodes=nodes, report=report, stop=stop).exercises(count)
    if player is not None:
        raise InputError("a player's drill needs their games; name some, or no player")
    found: list[Exercise] = []
    with borrowed_engine(read_settings()) as engine:
        while len(found) < count and not (stop and stop.is_set()):
            if exercise := _ending_of(engine, Game.new(int(dice.random() * 2**53)), stop):
                found.append(exercise)
    return found


def _ending_of(engine: Engine, game: Game, stop: threading.Event | None) -> Exercise | None:
    """Play a game quickly, until it comes to a position that makes an exercise."""
    while (left := spaces_left(state_of(game))) >= _SPACES_LEFT.start:
        line = engine.think(state_of(game), Limit(nodes=_PLAYING_NODES)).lines[0]
        is_promising = left in _SPACES_LEFT and round(line.points) in _WORTH_PROVING
        if is_promising and (exercise := _only_one_wins(engine, game, stop)):
            return exercise
        game.push(write_move(line.moves[0]))
    return None


def _only_one_wins(engine: Engine, game: Game, stop: threading.Event | None) -> Exercise | None:
    """The decision that the rule of thumb takes must lose, or there is nothing to learn."""
    state = state_of(game)
    if len(decisions := every_decision(state)) < _LEAST_DECISIONS:
        return None
    best, *others = engine.think(state, Limit(stop=stop, nodes=_PROVING_NODES), choices=decisions).lines
    obvious = [line for line in others if decision_of(line.moves[0]) == decision_of(greedy_move(state))]
    if not (best.wins and obvious and all(line.wins is False for line in others)):
        return None
    winner, loser = (candidate_of(engine, game, line) for line in (best, obvious[0]))
    return Exercise(game=game, best=winner.move, must_win=True, why=compare(engine, state, winner, loser).why)
