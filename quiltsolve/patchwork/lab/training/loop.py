"""The training loop: play with the newest weights, fit to the newest games, and again."""

import itertools
import math
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.outputs import Outputs
from quiltsolve.files.text import FilePath
from quiltsolve.files.values import whole_number
from quiltsolve.patchwork.engine.evaluation import weights
from quiltsolve.patchwork.game.game import MAX_SEED
from quiltsolve.patchwork.lab.learning.reader import DataSet, read_data_set
from quiltsolve.patchwork.lab.players.fingerprint import digest
from quiltsolve.patchwork.lab.resuming import claimed
from quiltsolve.patchwork.lab.training import checkpoint
from quiltsolve.patchwork.lab.training.fit_network import SAMPLES_A_STEP, fit_network, untrained_network
from quiltsolve.patchwork.lab.training.fit_placements import fit_placements
from quiltsolve.patchwork.lab.training.fit_spread import fit_spread
from quiltsolve.patchwork.lab.training.recorded import recorded_games
from quiltsolve.patchwork.lab.training.selfplay import SAMPLE, SelfPlay, play_games
from quiltsolve.runtime.limit import read_stop
from quiltsolve.runtime.progress import read_report
from quiltsolve.runtime.workers import Workers, open_workers

_GAMES_A_TASK, _NODES_A_TASK = 250, 100_000  # a task's games at most, and their nodes a move in all
_EXPLORING = 12  # moves in a hundred that are chosen at random
_REPLAYS, _REFINING_REPLAYS = 8, 4  # how often a position is learned from, on average
_WINDOW = 8_000_000  # the most positions kept
_HIGHEST_RATE = 0.1
_RATE_DECLINE = 0.9  # the share of the learning rate that is lost from the first round to the last
_SAMPLES_A_PLACEMENT_STEP = 10  # the placement weights are few, so one fresh sample in this many will do
_CALIBRATION_GAMES, _CALIBRATION_NODES = 1 / 8, 10  # times those of a round
_CALIBRATION = 1 << 40  # a round number that training never reaches, so these circles are held out


class TrainingPlan(NamedTuple):
    rounds: int
    games: int  # a round
    nodes: int  # a move
    rate: float
    seed: int


@dataclass(frozen=True)
class Training:
    """What `train` did: the weights file that it wrote, and how many rounds it completed."""

    weights: str
    rounds: int

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def read_rate(rate: float) -> float:
    if not isinstance(rate, Real) or not 0 < rate <= _HIGHEST_RATE:
        raise InputError(f"the learning rate must be above 0 and at most {_HIGHEST_RATE}, not {quoted(rate)}")
    return float(rate)


def _read_plan(rounds: int, games: int, nodes: int, rate: float, seed: int) -> TrainingPlan:
    return TrainingPlan(
        whole_number(rounds, "the number of rounds", 0, 100_000),
        whole_number(games, "the number of games a round", 1, 100_000),
        whole_number(nodes, "the number of nodes", 1, 10**9),
        read_rate(rate),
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
    data = weights.to_bytes(network)
    size = max(min(_GAMES_A_TASK, _NODES_A_TASK // nodes), 1)
    tasks = [SelfPlay(data, *share, nodes, exploring) for share in shares(seed, games, size)]
    return gathered(workers.run(play_games, tasks, stop), SAMPLE)


def shares(seed: tuple[int, ...], games: int, size: int) -> list[tuple[tuple[int, ...], int]]:
    """The seed and the number of games for each task of a round."""
    return [((*seed, first), min(size, games - first)) for first in range(0, games, size)]


def gathered(played: Iterable[tuple[tuple[int, ...], np.ndarray]], kind: np.dtype) -> np.ndarray:
    """The tasks' samples in the order of their seeds, which does not depend on the workers."""
    by_seed = dict(played)
    return np.concatenate([np.zeros(0, kind), *(by_seed[seed] for seed in sorted(by_seed))])


def _learn(
    plan: TrainingPlan, number: int, network: Any, window: np.ndarray, draws: int, fresh: int
) -> float:
    random = np.random.default_rng([plan.seed, number])
    rate = plan.rate * (1 - _RATE_DECLINE * (number - 1) / plan.rounds)
    error = fit_network(network, window, draws // SAMPLES_A_STEP + 1, rate, random)
    fit_placements(
        network, window.take(random.integers(len(window), size=fresh // _SAMPLES_A_PLACEMENT_STEP + 1))
    )
    return error


def train(
    out: FilePath,
    *,
    start: FilePath | None = None,
    data: FilePath | None = None,
    rounds: int = 160,
    games: int = 3000,
    nodes: int = 150,
    rate: float = 0.003,
    seed: int = 1,
    workers: int | None = None,
    scheduler: str | None = None,
    report: Callable[[int, float], None] | None = None,
    stop: threading.Event | None = None,
) -> Training:
    """Fit the evaluation by self-play, from nothing or from the weights file `start`.

    Each round plays `games` games at `nodes` nodes a move, and then writes the weights to `out`.
    With `data`, a folder from `selfplay`, its games are taken instead, until they run out.
    The same call resumes from that file. Any other file there is refused.
    `report` hears the round's number and the network's error in points. At the end the curve of win chances
    is fitted to longer searches on new circles; with no rounds, that is all.
    """
    report = read_report(report)
    plan, stop = _read_plan(rounds, games, nodes, rate, seed), read_stop(stop) or threading.Event()
    Outputs({"train": out}, reads=[start])
    first = None if start is None else weights.read_bytes(start)
    if recorded := None if data is None else read_data_set(data):
        plan = plan._replace(rounds=min(plan.rounds, math.ceil(recorded.games / plan.games)))
    run = plan._asdict() | {"start": first and digest(first)}
    run["data"] = recorded and digest(recorded.settings, recorded.games)
    with claimed(out, "run"), open_workers(workers, scheduler) as pool:
        if os.path.exists(out):
            network, done = checkpoint.load(out, run)
        else:
            done, random = 0, np.random.default_rng(plan.seed)
            network = weights.from_bytes(first) if first else untrained_network(random)
        for error in _rounds(plan, network, done, first is not None, recorded, pool, stop):
            checkpoint.save(out, network, run, done := done + 1)
            report(done, error)
        if done == plan.rounds:
            games, nodes = int(_CALIBRATION_GAMES * plan.games) + 1, _CALIBRATION_NODES * plan.nodes
            held_out = self_play(pool, network, (plan.seed, _CALIBRATION), games, nodes, 0, stop)
            if not stop.is_set():
                fit_spread(network, held_out)
                checkpoint.save(out, network, run, done + 1)
    return Training(str(out), min(done, plan.rounds))


def _rounds(
    plan: TrainingPlan,
    network: Any,
    done: int,
    refining: bool,
    data: DataSet | None,
    workers: Workers,
    stop: threading.Event,
) -> Iterator[float]:
    """Fit `network` in the rounds after those `done`, and yield its error after each."""
    recorded = data and itertools.takewhile(
        lambda _: not stop.is_set(), recorded_games(data, done * plan.games)
    )

    def play(player: Any, number: int) -> np.ndarray:
        if recorded:
            return np.concatenate([np.zeros(0, SAMPLE), *itertools.islice(recorded, plan.games)])
        return self_play(workers, player, (plan.seed, number), plan.games, plan.nodes, _EXPLORING, stop)

    rounds = [play(network, done)] if done < plan.rounds else []
    with ThreadPoolExecutor(1) as learner:
        for number in range(done + 1, plan.rounds + 1):
            if stop.is_set():
                return
            window, fresh = np.concatenate(rounds)[-_WINDOW:], len(rounds[-1])
            # Trained weights hold more than a small window does, and would lose it by learning that by heart.
            replays = _REFINING_REPLAYS if refining else _REPLAYS
            draws = min(replays * fresh, len(window)) if refining or done else replays * fresh
            player = weights.from_bytes(weights.to_bytes(network))
            learning = learner.submit(_learn, plan, number, network, window, draws, fresh)
            if number < plan.rounds:  # the workers go on with the last weights while the next are fitted
                # An untrained network's early games are poor, so little more than the newer half is kept.
                useful = number + 1 if refining else number // 2 + 3
                rounds = [*rounds, play(player, number)][-min(useful, _WINDOW // fresh + 1) :]
            yield learning.result()
