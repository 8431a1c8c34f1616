"""`selfplay`: games of the engine against itself, written as a data set to learn from."""

import contextlib
import functools
import numbers
import random
import secrets
import threading
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.lock import locked
from quiltsolve.files.text import FilePath
from quiltsolve.files.values import choose, whole_number
from quiltsolve.patchwork.analysis.best_move import read_move_limit
from quiltsolve.patchwork.engine.engine import Settings
from quiltsolve.patchwork.game.encoding import legal_mask
from quiltsolve.patchwork.game.game import MAX_SEED, Game, state_of
from quiltsolve.patchwork.lab.learning import shards
from quiltsolve.patchwork.lab.players.bot import enter
from quiltsolve.patchwork.lab.players.contestants import SearchContestant
from quiltsolve.patchwork.model.patches import LEATHER_SPACES
from quiltsolve.runtime.limit import Limit, read_stop
from quiltsolve.runtime.store import store_named
from quiltsolve.runtime.workers import open_workers, usable_cores

MAX_GAMES = 10_000_000
_DEFAULT_LIMIT = Limit(nodes=1000)
_EXPLORED_MOVES = 4  # an exploring move is one of this many best


@dataclass(frozen=True)
class DataSet:
    """What a folder of shards holds."""

    folder: str
    shards: list[str]
    games: int
    positions: int
    seed: int

    def load(self, *columns: str) -> dict[str, np.ndarray]:
        """These arrays, or all, joined over the shards. All take about 140 MB for 1,000 games."""
        names = [choose(column, shards.COLUMNS, "array") for column in columns] or list(shards.COLUMNS)
        if not self.shards:
            raise InputError(f"{self.folder} holds no games yet")
        return shards.joined([shards.read_shard(Path(path), names)[1] for path in self.shards])

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"shards": self.shards[:]}

    def __str__(self) -> str:
        return (
            f"{self.folder} holds {self.positions:,} positions from {self.games:,} games; seed {self.seed}."
        )


class _Task(NamedTuple):
    number: int
    seed: int
    edition: str
    explore: float
    settings: Settings
    limit: Limit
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
    report: Callable[[int], object] | None = None,
    stop: threading.Event | None = None,
) -> DataSet:
    """Play those of the games that `folder` does not hold yet, and write them there as `.npz` shards.

    player: alphabeta or mcts, with options as in a match. It gets 1,000 nodes a move unless told.
    explore: the share of moves that are drawn from the search's four best, in place of the best.
    report: called with the number of games so far. Once `stop` is set, those are written.
    """
    entrant = enter(player, read_move_limit(seconds, nodes, _DEFAULT_LIMIT))
    if not entrant.settings or not entrant.limit or entrant.kind == "classic":
        raise InputError(f"self-play needs the values of alphabeta or mcts, not of {quoted(entrant.name)}")
    if not isinstance(explore, numbers.Real) or not 0 <= float(explore) <= 1:
        raise InputError(f"the share of exploring moves must be from 0 to 1, not {quoted(explore)}")
    games, stop = whole_number(games, "the number of games", 1, MAX_GAMES), read_stop(stop)
    settings: dict[str, Any] = {
        "player": entrant.identity(),
        "explore": float(explore),
        "edition": choose(edition, LEATHER_SPACES, "edition"),
        "seed": None if seed is None else whole_number(seed, "the seed", 0, MAX_SEED),
    }
    if workers is None and scheduler is None:
        workers = max(usable_cores() // entrant.threads, 1)

    with contextlib.ExitStack() as stack:
        pool = stack.enter_context(open_workers(workers, scheduler))
        path = _made(folder)
        stack.enter_context(locked(path / "shards", f"another run is writing to {folder}"))
        writer = stack.enter_context(contextlib.closing(_Writer(path, settings)))
        shared = settings["seed"], settings["edition"], settings["explore"], entrant.settings, entrant.limit
        tasks = (
            _Task(number, *shared, pool.store) for number in range(games) if number not in writer.lengths
        )
        for rows in pool.run(_play, tasks, stop):
            writer.add(rows)
            if report:
                report(len(writer.lengths))
    found = [str(shard) for shard in shards.shards_in(path)]
    return DataSet(str(folder), found, len(writer.lengths), writer.lengths.total(), settings["seed"])


def _made(folder: FilePath) -> Path:
    if str(folder) == "-":
        raise InputError("a data set goes to a folder, not to standard output")
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None
    return Path(folder)


class _Writer:
    """Gathers games into shards. A seed of None in `settings` becomes the folder's, or a random one."""

    def __init__(self, folder: Path, settings: dict[str, Any]) -> None:
        self._folder, self._settings = folder, settings
        self._unwritten: defaultdict[Path, list[shards.Rows]] = defaultdict(list)
        self.lengths: Counter[int] = Counter()  # each game's moves
        for path in shards.shards_in(folder):
            earlier, rows = shards.read_shard(path, ["game"])
            if settings["seed"] is None:
                settings["seed"] = earlier.get("seed")
            for key, value in settings.items():
                if earlier.get(key) != value:
                    raise InputError(
                        f"{folder} holds another data set: {key} {earlier.get(key)}, not {value}"
                    )
            self.lengths.update(rows["game"].tolist())
        if settings["seed"] is None:
            settings["seed"] = secrets.randbelow(10**9)

    def add(self, rows: shards.Rows) -> None:
        number = int(rows["game"][0])
        path, first = shards.shard_path(self._folder, number), number - number % shards.GAMES_A_SHARD
        self.lengths[number] = len(rows["game"])
        self._unwritten[path].append(rows)
        if all(game in self.lengths for game in range(first, first + shards.GAMES_A_SHARD)):
            shards.add_to_shard(path, self._settings, self._unwritten.pop(path))

    def close(self) -> None:
        while self._unwritten:
            path, games = self._unwritten.popitem()
            shards.add_to_shard(path, self._settings, games)


def _play(task: _Task) -> shards.Rows:
    dice = random.Random(f"{task.seed}/{task.number}")
    game, moves = Game.new(dice.getrandbits(63), edition=task.edition), []
    with store_named(task.store).borrow(
        SearchContestant, functools.partial(SearchContestant, task.settings, task.limit)
    ) as search:
        while not game.is_over():
            best = search.analyse(game, _EXPLORED_MOVES if dice.random() < task.explore else 1)
            move = dice.choice([best, *best.alternatives]).move
            moves.append(
                {
                    "game": task.number,
                    "to_move": game.to_move,
                    "observations": game.observation(),
                    "legal": legal_mask(state_of(game)),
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
