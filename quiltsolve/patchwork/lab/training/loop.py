"""The training loop: play with the newest weights, fit to the newest games, and again."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from quiltsolve.errors import InputError
from quiltsolve.files.text import FilePath
from quiltsolve.files.values import whole_number
from quiltsolve.patchwork.engine.evaluation import weights
from quiltsolve.patchwork.game.game import MAX_SEED
from quiltsolve.patchwork.lab.training import fit
from quiltsolve.patchwork.lab.training.selfplay import SAMPLE, Batch, play_batch
from quiltsolve.runtime.workers import Workers

_GAMES_A_BATCH = 250
_EXPLORING = 12
_REPLAYS = 8  # how often a position is learned from, on average
_WINDOW = 8_000_000  # the most positions kept
_CALIBRATION = 1 << 40  # a round number that training never reaches, so these circles are held out


class Plan(NamedTuple):
    rounds: int
    games: int  # a round
    nodes: int  # a move
    rate: float
    seed: int


def read_plan(rounds: int, games: int, nodes: int, rate: float, seed: int) -> Plan:
    if not 0 < rate <= 0.1:
        raise InputError(f"the learning rate must be above 0 and at most 0.1, not {rate}")
    return Plan(
        whole_number(rounds, "the number of rounds", 1, 100_000),
        whole_number(games, "the number of games a round", 1, 100_000),
        whole_number(nodes, "the number of nodes", 1, 10**9),
        rate,
        whole_number(seed, "the seed", 0, MAX_SEED),
    )


def self_play(
    workers: Workers,
    network: Any,
    seed: tuple[int, int],
    games: int,
    nodes: int,
    exploring: int,
    stop: threading.Event | None = None,
) -> np.ndarray:
    """The samples of that many games, in an order that does not depend on the workers."""
    data = weights.to_bytes(network)
    size = max(min(_GAMES_A_BATCH, 100_000 // nodes), 1)
    batches = [
        Batch(data, (*seed, first), min(size, games - first), nodes, exploring)
        for first in range(0, games, size)
    ]
    played = dict(workers.run(_play_keyed, batches, stop))
    return np.concatenate([np.zeros(0, SAMPLE), *(played[key] for key in sorted(played))])


def _play_keyed(batch: Batch) -> tuple[tuple[int, ...], np.ndarray]:
    return batch.seed, play_batch(batch)


def _learn(network: Any, window: np.ndarray, fresh: int, rate: float, random: np.random.Generator) -> float:
    error = fit.fit_network(network, window, _REPLAYS * fresh // fit.BATCH + 1, rate, random)
    fit.fit_placements(network, window.take(random.integers(len(window), size=fresh // 10 + 1)))
    return error


def train(
    plan: Plan,
    out: FilePath,
    workers: Workers,
    start: FilePath | None = None,
    report: Callable[[int, float], None] = lambda done, error: None,
    stop: threading.Event | None = None,
) -> int:
    """Train from nothing, or from the weights file `start`; return the number of rounds completed.

    `out` is written after every round, and `report` hears the round and its error in points.
    """
    random = np.random.default_rng(plan.seed)
    network = (
        fit.untrained_network(random) if start is None else weights.from_bytes(weights.read_bytes(start))
    )
    weights.save(network, out)

    def play(player: Any, number: int) -> np.ndarray:
        return self_play(workers, player, (plan.seed, number), plan.games, plan.nodes, _EXPLORING, stop)

    rounds = [play(network, 0)]
    with ThreadPoolExecutor(1) as learner:
        for done in range(1, plan.rounds + 1):
            if stop and stop.is_set():
                return done - 1
            # Early games are poor, so the window holds little more than the newer half.
            window = np.concatenate(rounds)[-_WINDOW:]
            rate = plan.rate * (1 - 0.9 * (done - 1) / plan.rounds)
            player = weights.from_bytes(weights.to_bytes(network))
            learning = learner.submit(_learn, network, window, len(rounds[-1]), rate, random)
            if done < plan.rounds:  # the workers go on with the last weights while the next are fitted
                rounds = [*rounds, play(player, done)][-min(done // 2 + 3, _WINDOW // len(rounds[-1]) + 1) :]
            report(done, learning.result())
            weights.save(network, out)
    held_out = self_play(
        workers, network, (plan.seed, _CALIBRATION), plan.games // 8 + 1, 10 * plan.nodes, 0, stop
    )
    if not (stop and stop.is_set()):
        fit.fit_spread(network, held_out)
        weights.save(network, out)
    return plan.rounds
