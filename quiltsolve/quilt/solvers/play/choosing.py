"""Choosing a move with hidden stacks: exactly if the effort allows, else by successive halving."""

import math
import threading
import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from quiltsolve.quilt.model.board import Cell
from quiltsolve.quilt.model.position import Position
from quiltsolve.quilt.model.tiles import Tile
from quiltsolve.quilt.solvers.play import hidden_stacks
from quiltsolve.quilt.solvers.play.arguments import boards_for, refute_position
from quiltsolve.quilt.solvers.play.hidden_stacks import GAMES, NO_MOVE, REWARD, UNSETTLED, WINS
from quiltsolve.quilt.solvers.play.plans import ANY_SHAPE, exact_plans, likely_plans
from quiltsolve.quilt.solvers.play.setting import Setting

_EXACT_TILES = 14  # with more left, the exact search is not worth a try
_MOST_EXACT_NODES = 300_000  # it cannot be interrupted
_NODES_A_SECOND = 500_000  # only to size the steps of a timed search
_BATCH_NODES = 10_000
_PLAN_SHARE = 0.3


class Choice(NamedTuple):
    move: tuple[Cell, Tile] | None  # None if every move loses
    chance: float
    exact: bool
    games: int = 0


class Effort:
    """Nodes, or else seconds. The clock starts with `begin`, after any compile."""

    def __init__(self, nodes: int | None, seconds: float, stop: threading.Event | None) -> None:
        self.nodes = nodes or int(seconds * _NODES_A_SECOND) + 1
        self._seconds, self._stop = None if nodes else seconds, stop
        self.begin()

    def begin(self) -> None:
        self.used, self._start = 0, time.perf_counter()

    def share_spent(self) -> float:
        if self._stop and self._stop.is_set():
            return math.inf
        return (
            (time.perf_counter() - self._start) / self._seconds if self._seconds else self.used / self.nodes
        )


def choose_move(position: Position, face_up: Sequence[Tile], effort: Effort, seed: int) -> Choice:
    """`position` must have no deal. Nothing here can see the order of a stack."""
    assert position.stacks is None
    boards, left = boards_for(position.question), len(position.question.tiles) - len(position.laid)
    setting = Setting(position, boards, [[tile] for tile in face_up])
    if setting.spoilt or refute_position(position):
        return Choice(None, 0.0, True)
    table, found = setting.table, np.zeros(min(max(effort.nodes // (60 * left), 4), 32), np.int64)
    exact = exact_plans(position, boards)
    plans = list(dict.fromkeys([*likely_plans(position, boards), *exact]))
    most = min(max(effort.nodes // (30 * left), 6), 64)
    rows: list[np.ndarray] = []
    for row in setting.rows(plans):
        if len(rows) < most and hidden_stacks.promising_moves(table, row, found[:1]):
            rows.append(row)
    if not rows:
        return Choice(None, 0.0, True)
    if not hidden_stacks.sample.signatures:  # type: ignore[attr-defined]
        hidden_stacks.sample(table, np.array(rows), found[:0], 0, 0, np.zeros((1, 3)))
        hidden_stacks.exact_chance(Setting(position, boards, []).table, rows[0], 0)
        effort.begin()
    if left <= _EXACT_TILES:
        # Mirror images stand for each other only on an empty table, so there no single plan is enough.
        only = rows[0] if len(rows) == 1 and position.laid else setting.rows([ANY_SHAPE])[0]
        nodes = min(effort.nodes // 2, _MOST_EXACT_NODES)
        chance = hidden_stacks.exact_chance(table, only, nodes)
        if chance != UNSETTLED:
            return Choice(setting.unpack(table["best_move"]) if chance else None, chance, True)
        effort.used += nodes
    halving = _Halving(setting, effort, left, seed)
    plan = rows[halving.best(np.array(rows), np.full(len(rows), NO_MOVE), _PLAN_SHARE)]
    moves = found[: hidden_stacks.promising_moves(table, plan, found)]
    move = moves[halving.best(np.tile(plan, (len(moves), 1)), moves, 0.85)]
    # Fresh deals, because the winner's own tally flatters it.
    tally = halving.play(plan[None], np.array([move]), 1.0)[0]
    return Choice(setting.unpack(move), tally[WINS] / tally[GAMES], False, int(tally[GAMES]))


class _Halving:
    def __init__(self, setting: Setting, effort: Effort, left: int, seed: int) -> None:
        self._table, self._effort, self._left = setting.table, effort, left
        self._deal = seed % 2**31 << 30

    def play(self, plans: np.ndarray, moves: np.ndarray, until: float) -> np.ndarray:
        """Tally games on the same deals for each choice, until that share of the effort is spent."""
        tallies, effort = np.zeros((len(moves), 3)), self._effort
        while not tallies[0, GAMES] or effort.share_spent() < until:
            nodes = min(max(until - effort.share_spent(), 0) * effort.nodes, _BATCH_NODES)
            deals = max(int(nodes) // (self._left * len(moves)), 1)
            effort.used += hidden_stacks.sample(self._table, plans, moves, self._deal, deals, tallies)
            self._deal += deals
        return tallies

    def best(self, plans: np.ndarray, moves: np.ndarray, until: float) -> int:
        """Drop the worse half of the choices in each round. The earlier ones start a little ahead."""
        alive = np.arange(len(moves))
        rewards = -0.3 * np.log1p(alive)
        while len(alive) > 1:
            spent = min(self._effort.share_spent(), until)
            share = spent + (until - spent) / math.ceil(math.log2(len(alive)))
            tallies = self.play(plans[alive], moves[alive], share)
            rewards[alive] += (
                tallies[:, REWARD] / max(tallies[:, REWARD].mean() / tallies[0, GAMES], 1e-9) ** 0.5
            )
            alive = alive[np.argsort(-rewards[alive], kind="stable")[: (len(alive) + 1) // 2]]
        return int(alive[0])
