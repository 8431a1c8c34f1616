"""`selfplay`: games of the engine against itself, written as a data set to learn from."""

import contextlib
import functools
import numbers
import random
import threading
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.atomic import naming_the_file
from quiltsolve.files.lock import locked
from quiltsolve.files.text import FilePath, file_name
from quiltsolve.files.values import choose, whole_number
from quiltsolve.patchwork.analysis.best_move import read_move_limit
from quiltsolve.patchwork.game.game import Game
from quiltsolve.patchwork.lab.learning import shards
from quiltsolve.patchwork.lab.learning.reader import DataSet
from quiltsolve.patchwork.lab.players.bot import enter
from quiltsolve.patchwork.lab.players.contestants import SearchContestant, set_up
from quiltsolve.patchwork.lab.players.entrants import Entrant
from quiltsolve.patchwork.lab.resuming import check_players, check_settings, seed_of_run
from quiltsolve.patchwork.model.patches import LEATHER_SPACES
from quiltsolve.runtime.limit import Limit, read_stop
from quiltsolve.runtime.progress import read_report
from quiltsolve.runtime.store import store_named
from quiltsolve.runtime.workers import open_workers

_DEFAULT_LIMIT = Limit(nodes=1000)
_EXPLORED_MOVES = 4  # an exploring move is one of this many best


class _Task(NamedTuple):
    number: int
    seed: int
    edition: str
    explore: float
    entrant: Entrant
    store: str


def selfplay(
    folder: FilePath,
    *,
    games: int = 1000,
    player: str = "alphabeta",
    seconds: float | None = None,
    nodes: int | None = None,
    explore: float = 0.0,
    edition: str = "current",
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    same_players: bool = False,
    report: Callable[[int], object] | None = None,
    stop: threading.Event | None = None,
) -> DataSet:
    """Play those of the games that `folder` does not hold yet, and write them there as `.npz` shards.

    player: alphabeta or mcts, with options as in a match. It gets 1,000 nodes a move unless told.
    explore: the share of moves that are drawn from the search's four best, in place of the best.
    same_players: add to the folder although the engine has changed.
    report: called with the number of games so far. Once `stop` is set, those are written.
    """
    report = read_report(report)
    entrant = enter(player, read_move_limit(seconds, nodes, _DEFAULT_LIMIT))
    if not entrant.settings or not entrant.limit or entrant.kind == "classic":
        raise InputError(f"self-play needs the values of alphabeta or mcts, not of {quoted(entrant.name)}")
    if not isinstance(explore, numbers.Real) or not 0 <= float(explore) <= 1:
        raise InputError(f"the share of exploring moves must be from 0 to 1, not {quoted(explore)}")
    games, stop = whole_number(games, "the number of games", 1, shards.MAX_GAMES), read_stop(stop)
    edition, path = choose(edition, LEATHER_SPACES, "edition"), Path(file_name(folder))
    seed = None if seed is None else seed_of_run(seed, None)

    with contextlib.ExitStack() as stack:
        pool = stack.enter_context(open_workers(workers, scheduler, entrant.threads))
        _make(path)
        stack.enter_context(locked(path / "shards", f"another run is writing to {folder}"))
        earlier, lengths = shards.survey(path)
        seed = seed_of_run(seed, earlier)
        settings = {"player": entrant.identity, "explore": float(explore), "edition": edition, "seed": seed}
        missing = [number for number in range(games) if number not in lengths]
        if earlier:
            closed = check_players(folder, "data set", [earlier.get("player")], [entrant], same_players)
            check_settings(folder, "data set", earlier, settings)
            if closed and missing:
                raise closed
        writer = stack.enter_context(contextlib.closing(_Writer(path, earlier or settings, lengths)))
        tasks = (_Task(number, seed, edition, float(explore), entrant, pool.store) for number in missing)
        for rows in pool.run(_play, tasks, stop):
            writer.add(rows)
            report(len(lengths))
    found = [str(shard) for shard in shards.shards_in(path)]
    return DataSet(str(folder), found, len(lengths), lengths.total(), seed, earlier or settings)


def _make(folder: Path) -> None:
    if str(folder) == "-":
        raise InputError("a data set goes to a folder, not to standard output")
    with naming_the_file(folder):
        folder.mkdir(parents=True, exist_ok=True)


class _Writer:
    """Gathers games into shards. It keeps `lengths`, each game's moves, up to date."""

    def __init__(self, folder: Path, settings: dict[str, Any], lengths: Counter[int]) -> None:
        self._folder, self._settings, self._lengths = folder, settings, lengths
        self._unwritten: defaultdict[Path, list[shards.Rows]] = defaultdict(list)

    def add(self, rows: shards.Rows) -> None:
        number = int(rows["game"][0])
        path, first = shards.shard_path(self._folder, number), number - number % shards.GAMES_A_SHARD
        self._lengths[number] = len(rows["game"])
        self._unwritten[path].append(rows)
        if all(game in self._lengths for game in range(first, first + shards.GAMES_A_SHARD)):
            shards.add_to_shard(path, self._settings, self._unwritten.pop(path))

    def close(self) -> None:
        while self._unwritten:
            path, games = self._unwritten.popitem()
            shards.add_to_shard(path, self._settings, games)


def _play(task: _Task) -> shards.Rows:
    dice = random.Random(f"{task.seed}/{task.number}")
    game, moves = Game.new(dice.getrandbits(63), edition=task.edition), []
    with store_named(task.store).borrow(0, functools.partial(set_up, task.entrant)) as search:
        assert isinstance(search, SearchContestant)
        while not game.is_over():
            best = search.analyse(game, _EXPLORED_MOVES if dice.random() < task.explore else 1)
            move = dice.choice([best, *best.alternatives]).move
            moves.append(
                {
                    "game": task.number,
                    "to_move": game.to_move,
                    "observations": game.observation(),
                    "legal": game.action_mask(),
                    "actions": game.action(move),
                    "best_actions": game.action(best.move),
                    "values": best.margin,
                    "win_chances": best.win_chance,
                }
            )
            game.push(move)
    scores = game.scores()
    for row, mover in zip(moves, game.movers, strict=True):
        row["outcomes"] = 1 if mover == game.winner() else -1
        row["margins"] = scores[mover] - scores[1 - mover]
    return {name: np.array([row[name] for row in moves], kind) for name, kind in shards.COLUMNS.items()}
