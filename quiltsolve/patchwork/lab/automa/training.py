"""`train_automa`: play the Automa with the newest weights, fit to those games, and again."""

import os
import threading
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from quiltsolve.errors import InputError
from quiltsolve.files.atomic import write_atomically
from quiltsolve.files.outputs import Outputs
from quiltsolve.files.text import FilePath
from quiltsolve.files.values import whole_number
from quiltsolve.patchwork.automa import weights
from quiltsolve.patchwork.game.game import MAX_SEED
from quiltsolve.patchwork.lab.automa.fitting import fit_network, fit_spread, untrained_network
from quiltsolve.patchwork.lab.automa.practice import SAMPLE, Practice, play_games
from quiltsolve.patchwork.lab.players.fingerprint import digest
from quiltsolve.patchwork.lab.resuming import check_settings, claimed
from quiltsolve.patchwork.lab.training.loop import Training, gathered, read_rate, shares
from quiltsolve.runtime.limit import read_stop
from quiltsolve.runtime.progress import read_report
from quiltsolve.runtime.workers import Workers, open_workers

_GAMES_A_TASK = 250
_REPLAYS = 4  # how often a position is learned from, on average
_WINDOW = 1_200_000  # the most positions kept
_LAST_RATE = 0.0004  # or a third of the first, if that is less


def train_automa(
    out: FilePath,
    *,
    start: FilePath | None = None,
    rounds: int = 45,
    games: int = 2000,
    depth: int = 6,
    rate: float = 0.005,
    seed: int = 1,
    workers: int | None = None,
    scheduler: str | None = None,
    report: Callable[[int, float], None] | None = None,
    stop: threading.Event | None = None,
) -> Training:
    """Fit the evaluation for games against the Automa, from nothing or from the weights file `start`.

    Each round plays `games` games of all levels, decks and editions, and then writes the weights to `out`.
    `depth` is the search's: each 4 more about double its time. The same call resumes from that file, and any
    other file there is refused. `report` hears the round's number and the network's error in points.
    """
    report, stop = read_report(report), read_stop(stop) or threading.Event()
    Outputs({"train-automa": out}, reads=[start])
    first = None if start is None else weights.read_bytes(start)
    plan: dict[str, Any] = {
        "rounds": whole_number(rounds, "the number of rounds", 1, 100_000),
        "games": whole_number(games, "the number of games a round", 1, 20_000),
        "depth": whole_number(depth, "the depth", 1, 30),
        "rate": read_rate(rate),
        "seed": whole_number(seed, "the seed", 0, MAX_SEED),
        "start": first and digest(first),
    }
    with claimed(out, "run"), open_workers(workers, scheduler) as pool:
        if os.path.exists(out):
            network, done = _resumed(out, plan)
        else:
            random, done = np.random.default_rng(plan["seed"]), 0
            network = weights.from_bytes(first)[0] if first else untrained_network(random)
        for error in _rounds(plan, done, network, pool, stop):
            done += 1
            write_atomically(out, weights.to_bytes(network, {"plan": plan, "rounds": done}))
            report(done, error)
    return Training(str(out), done)


def _resumed(path: FilePath, plan: dict[str, Any]) -> tuple[Any, int]:
    try:
        network, run = weights.from_bytes(weights.read_bytes(path))
        if not isinstance(run, dict) or not isinstance(run.get("plan"), dict):
            raise InputError(f"{path} holds weights, but no run to resume")
        check_settings(path, "run", run["plan"], plan)
        return network, whole_number(run.get("rounds"), "its rounds", 0, plan["rounds"])
    except InputError as error:
        raise InputError(f"{error}; it is left as it is, so name a new file") from None


def _rounds(
    plan: dict[str, Any], done: int, network: Any, pool: Workers, stop: threading.Event
) -> Iterator[float]:
    """Fit `network` in the rounds after those `done`, and yield its error after each."""

    def practise(number: int, exploring: bool) -> np.ndarray:
        data, parts = weights.to_bytes(network), shares((plan["seed"], number), plan["games"], _GAMES_A_TASK)
        tasks = [Practice(data, *share, plan["depth"], exploring) for share in parts]
        return gathered(pool.run(play_games, tasks, stop), SAMPLE)

    window, highest, lowest = np.zeros(0, SAMPLE), plan["rate"], min(_LAST_RATE, plan["rate"] / 3)
    for number in range(done, plan["rounds"]):
        fresh = practise(number, exploring=True)
        if stop.is_set():
            return
        # An untrained network's early games are poor, so only the newer third is kept.
        useful = number + 1 if plan["start"] else number // 3 + 1
        window = np.concatenate([window, fresh])[-min(useful * len(fresh), _WINDOW) :]
        rate = highest + (lowest - highest) * number / max(plan["rounds"] - 1, 1)
        draws = min(_REPLAYS * len(fresh), 2 * len(window))
        error = fit_network(network, window, draws, rate, np.random.default_rng([plan["seed"], number]))
        if number + 1 == plan["rounds"]:
            held_out = practise(number + 1, exploring=False)
            if stop.is_set():
                return
            fit_spread(network, held_out)
        yield error
