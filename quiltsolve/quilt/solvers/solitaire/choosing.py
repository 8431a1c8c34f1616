"""Choosing a move with hidden stacks: exactly if the limit allows, else by successive halving."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from quiltsolve.native.jit import is_loaded
from quiltsolve.quilt.model.board import Board, Cell
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.model.tiles import Tile
from quiltsolve.quilt.solvers.solitaire.arguments import boards_for, refute_position
from quiltsolve.quilt.solvers.solitaire.kernels import hidden_stacks
from quiltsolve.quilt.solvers.solitaire.kernels.hidden_stacks import GAMES, NO_MOVE, REWARD, UNSETTLED, WINS
from quiltsolve.quilt.solvers.solitaire.plans import ANY_SHAPE, exact_plans, likely_plans
from quiltsolve.quilt.solvers.solitaire.setting import Setting
from quiltsolve.runtime.limit import Limit

_EXACT_TILES = 14  # with more left, the exact search is not worth a try
_MOST_EXACT_NODES = 300_000  # it cannot be interrupted
_NODES_A_SECOND = 500_000  # only to size the steps of a timed search
_BATCH_NODES = 10_000
_CLOSING_NODES = 60_000  # to finish in after a stop, so that the chance still rests on many deals
# The shares of the limit by which the plan and then the move are chosen. The rest measures the chance.
_PLAN_SHARE, _MOVE_SHARE = 0.3, 0.85
_HEAD_START = 0.3  # of the choices that the policy ranks first


class _Breadth(NamedTuple):
    """How many choices to compare: as many as can each play `games` games, within bounds."""

    games: int
    fewest: int
    most: int

    def within(self, nodes: int, tiles_left: int) -> int:
        return min(max(nodes // (self.games * tiles_left), self.fewest), self.most)


_MOVES, _PLANS = _Breadth(60, 4, 32), _Breadth(30, 6, 64)


class HintedMove(NamedTuple):
    move: tuple[Cell, Tile] | None  # None if every move loses
    chance: float
    exact: bool
    games: int = 0
    nodes: int = 0


def _load(problem: Problem, boards: Sequence[Board]) -> None:
    """Compile the kernels, or load them from the cache."""
    setting, no_moves = Setting(problem, boards, []), np.zeros(0, np.int64)
    plans = setting.records([ANY_SHAPE])
    hidden_stacks.promising_moves(setting.table, plans[0], no_moves)
    hidden_stacks.exact_chance(setting.table, plans[0], 0)
    hidden_stacks.sample(setting.table, plans, no_moves, 0, 0, np.zeros((1, 3)))


def choose_move(problem: Problem, face_up: Sequence[Tile], limit: Limit, seed: int) -> HintedMove:
    """`problem` must have no deal. Nothing here can see the order of a stack."""
    assert problem.stacks is None
    boards, left = boards_for(problem), len(problem.tiles) - len(problem.laid)
    if not is_loaded(hidden_stacks.sample):
        with limit.paused():
            _load(problem.on_any_deal(), boards)
    setting = Setting(problem, boards, [[tile] for tile in face_up])
    if setting.spoilt or refute_position(problem):
        return HintedMove(None, 0.0, True)

    table, nodes = setting.table, limit.expected_nodes(_NODES_A_SECOND)
    found = np.zeros(_MOVES.within(nodes, left), np.int64)
    plans = setting.records(list(dict.fromkeys(likely_plans(problem, boards) + exact_plans(problem, boards))))
    hopeful: list[int] = []
    for at, plan in enumerate(plans):
        if len(hopeful) < _PLANS.within(nodes, left) and hidden_stacks.promising_moves(
            table, plan, found[:1]
        ):
            hopeful.append(at)
    if not hopeful:
        return HintedMove(None, 0.0, True)
    plans = plans[hopeful]

    used = 0
    if left <= _EXACT_TILES:
        # Mirror images stand for each other only on an empty table, so there no single plan is enough.
        only = plans[0] if len(plans) == 1 and problem.laid else setting.records([ANY_SHAPE])[0]
        used = min(nodes // 2, _MOST_EXACT_NODES)
        chance = hidden_stacks.exact_chance(table, only, used)
        if chance != UNSETTLED:
            move = setting.unpack(table["search"]["best_move"]) if chance else None
            return HintedMove(move, chance, True, nodes=used - int(table["search"]["nodes"]))

    halving = _Halving(setting, limit, left, seed, used)
    plan = plans[[halving.best(plans, np.full(len(plans), NO_MOVE), _PLAN_SHARE)]]
    moves = found[: hidden_stacks.promising_moves(table, plan[0], found)]
    best = moves[[halving.best(np.repeat(plan, len(moves)), moves, _MOVE_SHARE)]]
    tally = halving.play(plan, best, 1.0)[0]  # fresh deals, because the winner's own tally flatters it
    return HintedMove(
        setting.unpack(best[0]), tally[WINS] / tally[GAMES], False, int(tally[GAMES]), halving.used
    )


class _Halving:
    """Plays sampled deals, and keeps count of the nodes `used`."""

    def __init__(self, setting: Setting, limit: Limit, left: int, seed: int, used: int) -> None:
        self._table, self._limit, self._left, self.used = setting.table, limit, left, used
        self._nodes = limit.expected_nodes(_NODES_A_SECOND)
        self._deal = seed % 2**31 << 30
        self._share = 0.0
        self._used_at_stop: int | None = None

    def _share_spent(self) -> float:
        """After a stop, the stages that are left go on as if the whole limit were a few nodes."""
        share = self._limit.share_spent(self.used)
        if self._used_at_stop is None and math.isfinite(share):
            self._share = share
            return share
        if self._used_at_stop is None:
            self._used_at_stop, self._nodes = self.used, min(self._nodes, _CLOSING_NODES)
        return self._share + (self.used - self._used_at_stop) / self._nodes

    def play(self, plans: np.ndarray, moves: np.ndarray, until: float) -> np.ndarray:
        """Tally games on the same deals for each choice, until that share of the limit is spent."""
        tallies = np.zeros((len(moves), 3))
        while (share := self._share_spent()) < until or not tallies[0, GAMES]:
            nodes = min(max(until - share, 0) * self._nodes, _BATCH_NODES)
            deals = max(int(nodes) // (self._left * len(moves)), 1)
            self.used += hidden_stacks.sample(self._table, plans, moves, self._deal, deals, tallies)
            self._deal += deals
        return tallies

    def best(self, plans: np.ndarray, moves: np.ndarray, until: float) -> int:
        """Drop the worse half of the choices in each round. The earlier ones start a little ahead."""
        alive = np.arange(len(moves))
        rewards = -_HEAD_START * np.log1p(alive)
        while len(alive) > 1:
            spent = min(self._share_spent(), until)
            share = spent + (until - spent) / math.ceil(math.log2(len(alive)))
            tallies = self.play(plans[alive], moves[alive], share)
            # In units of a reward's spread, which is about the square root of its mean.
            spread = max(tallies[:, REWARD].mean() / tallies[0, GAMES], 1e-9) ** 0.5
            rewards[alive] += tallies[:, REWARD] / spread
            alive = alive[np.argsort(-rewards[alive], kind="stable")[: (len(alive) + 1) // 2]]
        return int(alive[0])
