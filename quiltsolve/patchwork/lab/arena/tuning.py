"""`tune`: SPSA on a search's parameters (Spall, 1992), as chess engines are tuned.

Each pair of games nudges every parameter one way for one side, and the other way for the other. The pair's
margin is a noisy measure of the gradient along that direction, and the parameters take a small step up it.
"""

import contextlib
import json
import math
import os
import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.atomic import write_atomically
from quiltsolve.files.json_files import read_json
from quiltsolve.files.outputs import Outputs
from quiltsolve.files.text import FilePath
from quiltsolve.files.values import check_format, choose, fields, flattened, whole_number
from quiltsolve.patchwork.analysis.best_move import read_move_limit
from quiltsolve.patchwork.engine.params import TUNABLES, Params
from quiltsolve.patchwork.lab.arena.pairing import margin_of
from quiltsolve.patchwork.lab.arena.referee import Fixture, play_game
from quiltsolve.patchwork.lab.arena.schedule import read_games
from quiltsolve.patchwork.lab.players.bot import AnyPlayer, enter
from quiltsolve.patchwork.lab.players.entrants import Entrant, files_read_by, tunables_of, with_options
from quiltsolve.patchwork.lab.resuming import check_players, check_settings, claimed, seed_of_run
from quiltsolve.patchwork.model.patches import LEATHER_SPACES
from quiltsolve.runtime.limit import Limit, read_stop
from quiltsolve.runtime.progress import read_report
from quiltsolve.runtime.workers import Workers, open_workers

FORMAT = 1
_DEFAULT_LIMIT = Limit(nodes=20_000)
_STEPS_IN_A_RANGE = 20
_ALPHA, _GAMMA, _STABILITY = 0.602, 0.101, 2000  # Spall's rates of decay, and his A in games
_RECENCY = 3  # in the average, the nth pair weighs about n squared


@dataclass(frozen=True)
class Tuning:
    """Where a run of `tune` stands."""

    player: str  # with the tuned values, ready for a match
    values: dict[str, float]
    start: dict[str, int]
    games: int
    seed: int

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"values": dict(self.values), "start": dict(self.start)}

    def __str__(self) -> str:
        width = max(map(len, self.values))
        rows = [f"{name:{width}}  {self.start[name]:6} -> {value:.1f}" for name, value in self.values.items()]
        advice = "Only a match on another seed can show that this is stronger."
        return "\n".join([self.player, *rows, f"{self.games} games; seed {self.seed}. {advice}"])


class Spsa:
    """The optimiser. `steps` are the first nudges; a step is also the unit that `rate` counts in."""

    def __init__(self, start: Mapping[str, float], steps: Mapping[str, int], rate: float, seed: int) -> None:
        self.theta = np.array([start[name] for name in steps], float)
        self.average = self.theta.copy()  # the answer (Polyak's): `theta` never stops wandering
        self._names, self._steps = list(steps), np.array(list(steps.values()))
        self._lows, self._highs = np.array([(TUNABLES[name].low, TUNABLES[name].high) for name in steps]).T
        self._rate, self._seed = rate, seed

    @property
    def values(self) -> dict[str, float]:
        return dict(zip(self._names, self.average.tolist(), strict=True))

    def rivals(self, pair: int) -> list[dict[str, int]]:
        """The two sides of this pair of games. Rounding at random keeps their mean at `theta`."""
        nudge, dither = self._draw(pair)
        sides = [np.floor(self.theta + sign * nudge * self._steps + dither) for sign in (1, -1)]
        whole = np.clip(sides, self._lows, self._highs).astype(int).tolist()
        return [dict(zip(self._names, side, strict=True)) for side in whole]

    def update(self, pair: int, margin: float) -> None:
        """`margin` is the first side's lead over the second."""
        gradient = margin / (2 * self._draw(pair)[0])
        step = self._rate * _decay(pair, _ALPHA) * gradient * self._steps
        self.theta = np.clip(self.theta + step, self._lows, self._highs)
        self.average += (self.theta - self.average) * _RECENCY / (pair + _RECENCY)

    def _draw(self, pair: int) -> tuple[np.ndarray, np.ndarray]:
        dice, size = np.random.default_rng([self._seed, pair]), len(self._names)
        return _decay(pair, _GAMMA) * dice.choice([-1, 1], size), dice.random(size)


def _decay(pair: int, exponent: float) -> float:
    """It does not depend on the games asked for, so a longer run begins as a shorter one does."""
    return (_STABILITY / (_STABILITY + 2 * pair)) ** exponent


def tune(
    *parameters: str | Iterable[str] | Mapping[str, int],
    player: AnyPlayer = "alphabeta",
    games: int = 10_000,
    seconds: float | None = None,
    nodes: int | None = None,
    rate: float = 0.04,
    batch: int = 64,
    seed: int | None = None,
    edition: str = "current",
    workers: int | None = None,
    scheduler: str | None = None,
    out: FilePath | None = None,
    same_players: bool = False,
    report: Callable[[Tuning], object] | None = None,
    stop: threading.Event | None = None,
) -> Tuning:
    """Tune these parameters together, by games of `player` against itself at 20,000 nodes a move unless told.

    parameters: names of `TUNABLES`, each with its step if you like: "name:step", or in a dictionary.
    player: alphabeta or mcts, with options as in a match. They give the values to start from.
    rate: the steps that a parameter moves for a gradient of one point a step.
    batch: the games that are played at once. After each batch `out` is written and `report` is called.
    The other keywords are those of `match`.
    """
    report = read_report(report)
    entrant = enter(player, read_move_limit(seconds, nodes, _DEFAULT_LIMIT))
    if not entrant.settings or not tunables_of(entrant.kind):
        raise InputError(f"only alphabeta and mcts have parameters to tune, not {quoted(entrant.name)}")
    if not isinstance(rate, Real) or not 0 < rate <= 1:
        raise InputError(f"the rate must be above 0 and at most 1, not {quoted(rate)}")
    steps, stop = _read_steps(parameters, entrant.kind), read_stop(stop)
    games, batch = read_games(games, "the number of games"), read_games(batch, "the batch")
    edition = choose(edition, LEATHER_SPACES, "edition")
    start = {name: getattr(entrant.settings.params, name) for name in steps}
    Outputs({"--out": out}, reads=files_read_by(entrant.name))

    with contextlib.nullcontext() if out is None else claimed(out, "tuning"):
        saved = _load(out) if out is not None and os.path.exists(out) else {}
        earlier, done = saved.get("tuning"), saved.get("games", 0)
        seed = seed_of_run(seed, earlier)
        run = {"player": entrant.identity, "steps": steps, "rate": float(rate), "batch": batch}
        run |= {"edition": edition, "seed": seed}
        if out is not None and earlier:
            check_settings(out, "tuning", earlier, run)
            check_players(out, "tuning", [earlier["player"]], [entrant], same_players)
        spsa = Spsa(saved.get("theta", start), steps, float(rate), seed)
        spsa.average[:] = [saved.get("values", start)[name] for name in steps]

        def so_far() -> Tuning:
            tuned = {name: round(value) for name, value in spsa.values.items()}
            return Tuning(with_options(entrant.name, tuned), spsa.values, start, done, seed)

        with open_workers(workers, scheduler, entrant.threads) as pool:
            while done < games:
                pairs = range(done // 2, min(done + batch, games) // 2)
                if not (margins := _play(pool, entrant, spsa, pairs, edition, seed, stop)):
                    break
                for pair, margin in margins.items():
                    spsa.update(pair, margin)
                done += 2 * len(pairs)
                if out is not None:
                    state = {"format": FORMAT, "tuning": earlier or run, "games": done, "values": spsa.values}
                    state["theta"] = dict(zip(steps, spsa.theta.tolist(), strict=True))
                    write_atomically(out, json.dumps(state, indent=2) + "\n")
                report(so_far())
    return so_far()


def _play(
    pool: Workers,
    entrant: Entrant,
    spsa: Spsa,
    pairs: range,
    edition: str,
    seed: int,
    stop: threading.Event | None,
) -> dict[int, float] | None:
    """Each pair's margin; None if the batch was stopped before its end."""
    assert entrant.settings
    fixtures = []
    for pair in pairs:
        params: list[Params] = [replace(entrant.settings.params, **side) for side in spsa.rivals(pair)]
        shared = (0, 1), (entrant, entrant), edition, seed, pair, None, pool.store, params
        fixtures += [Fixture(number, *shared) for number in (2 * pair, 2 * pair + 1)]
    ended = {result.number: result for result, _ in pool.run(play_game, fixtures, stop, Fixture.lightened)}
    if len(ended) < len(fixtures):
        return None
    return {pair: margin_of([ended[2 * pair], ended[2 * pair + 1]]) or 0 for pair in pairs}


def _read_steps(parameters: Iterable[object], search: str) -> dict[str, int]:
    given: list[tuple[object, object]] = []
    for each in parameters:
        if isinstance(each, Mapping):
            given += each.items()
        else:
            given += [str(text).partition(":")[::2] for text in flattened([each])]
    steps = {}
    for typed, step in given:
        if (name := choose(typed, tunables_of(search), f"parameter of {search}:")) in steps:
            raise InputError(f"the parameter {name} is given twice")
        span = TUNABLES[name].high - TUNABLES[name].low
        usual = math.ceil(span / _STEPS_IN_A_RANGE)
        steps[name] = whole_number(usual if step == "" else step, f"the step of {name}", 1, span)
    if not steps:
        raise InputError(f"name the parameters to tune, from {', '.join(tunables_of(search))}")
    return dict(sorted(steps.items()))


def _load(path: FilePath) -> dict[str, Any]:
    data = read_json(path)
    if not isinstance(data, dict) or "tuning" not in map(str.lower, data):
        raise InputError(f"{path} holds no tuning to resume; name a new file")
    check_format(data, str(path), FORMAT)
    saved = fields(data, str(path), ["format", "tuning", "games", "values", "theta"])
    run = fields(saved["tuning"], '"tuning"', ["player", "steps", "rate", "batch", "edition", "seed"])
    names = fields(run["steps"], '"steps"', (), TUNABLES)
    for key in ("values", "theta"):
        saved[key] = fields(saved[key], f'"{key}"', names)
        if not all(isinstance(value, int | float) and abs(value) < 1e15 for value in saved[key].values()):
            raise InputError(f'"{key}" in {path} must hold numbers')
    return saved | {"tuning": run, "games": read_games(saved["games"], '"games"')}
