"""What `bench` times. Each job does a fixed piece of work, and returns how much that was."""

import itertools
import random
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from quiltsolve import patchwork, quilt
from quiltsolve.patchwork.engine.baselines.greedy import greedy_move
from quiltsolve.patchwork.game.game import state_of
from quiltsolve.patchwork.game.notation import write_move
from quiltsolve.patchwork.model.enumeration import new_shapes, play_random_games
from quiltsolve.patchwork.model.state import typed

Job = Callable[[], float]

_CAP = 1.0  # seconds for each of CP-SAT's questions; one that it leaves open counts as answered
_TIGHT = (
    "4 8 12 13 15 17 19 22 24 26 27 29 31 33",
    "1 2 5 7 9 10 14 16 18 20 23 25 28 30 32 33",
    "12 13 14 16 18 19 21 23 25 27 28 30 31 32",
)


class Case(NamedTuple):
    unit: str  # a second
    job: Job
    baseline_name: str
    baseline: Job
    quick: bool = True


def position(seed: int, space: int) -> patchwork.Game:
    """The rule of thumb's game, once both tokens have reached a space."""
    game = patchwork.Game.new(seed)
    while min(player.time for player in game.players) < space:
        game.push(write_move(greedy_move(state_of(game))))
    return game


def random_games(games: int) -> float:
    play_random_games(typed(state_of(patchwork.Game.new(1))), games, np.ones(1, np.int64), new_shapes())
    return games


def _plain_moves(new: Callable[[int], Any], games: int) -> float:
    chance, moves = random.Random(1), 0
    for game in map(new, range(games)):
        while not game.is_over():
            game.push(chance.choice(game.legal_moves()))
            moves += 1
    return moves


def _plain_games() -> float:
    _plain_moves(patchwork.Game.new, 40)
    return 40


@cache
def _batch_script() -> list[np.ndarray]:
    """Each step's actions, chosen once so that choosing is not timed: the first patch that fits."""
    batch, script = patchwork.Batch(4000, seed=1), []
    while not batch.done.all():
        script.append(np.where(batch.legal[:, 1:].any(axis=1), batch.legal[:, 1:].argmax(axis=1) + 1, 0))
        batch.step(script[-1])
    return script


def _batch_moves() -> float:
    batch, moves = patchwork.Batch(4000, seed=1), 0
    for actions in _batch_script():
        moves += (~batch.done).sum()
        batch.step(actions)
    return moves


def _nodes(search: str) -> float:
    return sum(patchwork.best_move(position(1, at), nodes=300_000, search=search).nodes for at in (0, 20))


def _squares(method: str) -> float:
    questions = list(itertools.product(["large-square", "sudoku", "mind-wrecking-sudoku"], [False, True]))
    for name, wrap in questions:
        quilt.possible(name, rules=quilt.Rules(corners=True, wrap=wrap), method=method, time_limit=_CAP)
    return len(questions)


def _deals(method: str, deals: int) -> float:
    for seed in range(deals):
        quilt.possible("sudoku", deal=quilt.Deal.new(seed=seed), method=method, time_limit=_CAP)
    return deals


def _hinted_tiles() -> float:
    return sum(
        quilt.hint(quilt.Game.new(goal, seed=1), nodes=50_000).nodes for goal in ("rectangle", "ghost")
    )


def _packings(method: str) -> float:
    for patches in _TIGHT:
        patchwork.pack(patches, method=method, time_limit=_CAP)
    return len(_TIGHT)


def _counts() -> float:
    return quilt.count("mind-wrecking-sudoku", rules=quilt.Rules(corners=True), workers=0).at_least


def _one_by_one() -> float:
    for seed in range(3):
        quilt.possible("mind-wrecking-sudoku", rules=quilt.Rules(corners=True), method="cpsat", seed=seed)
    return 3


_CLASSIC, _PLAIN = "the classic search", "Game, in Python"
CASES = {
    "games": Case("random games", partial(random_games, 50_000), _PLAIN, _plain_games),
    "batch": Case("moves", _batch_moves, _PLAIN, partial(_plain_moves, patchwork.Game.new, 40)),
    "alphabeta": Case("nodes", partial(_nodes, "alphabeta"), _CLASSIC, partial(_nodes, "classic")),
    "mcts": Case("nodes", partial(_nodes, "mcts"), _CLASSIC, partial(_nodes, "classic")),
    "packing": Case("questions", partial(_packings, "dfs"), "CP-SAT", partial(_packings, "cpsat")),
    "squares": Case("questions", partial(_squares, "auto"), "CP-SAT", partial(_squares, "cpsat")),
    "deals": Case("deals", partial(_deals, "auto", 3), "CP-SAT", partial(_deals, "cpsat", 3)),
    "hints": Case(
        "tiles laid", _hinted_tiles, _PLAIN, partial(_plain_moves, lambda seed: quilt.Game.new(seed=seed), 3)
    ),
    "counting": Case("grids", _counts, "CP-SAT, one by one", _one_by_one, quick=False),
}
