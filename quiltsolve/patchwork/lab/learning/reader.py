"""`DataSet`: reading the games that `selfplay` has written."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from quiltsolve.errors import InputError
from quiltsolve.files.text import FilePath, file_name
from quiltsolve.files.values import choose, whole_number
from quiltsolve.patchwork.game.encoding import OBSERVATION
from quiltsolve.patchwork.game.game import MAX_SEED, Game
from quiltsolve.patchwork.lab.learning import shards
from quiltsolve.patchwork.model.patches import ON_OFFER, PATCHES

_CIRCLE = slice(OBSERVATION - (ON_OFFER + 1) * len(PATCHES), OBSERVATION - ON_OFFER * len(PATCHES))


@dataclass(frozen=True)
class DataSet:
    """What a folder of shards holds. Get one from `selfplay` or `read_data_set`."""

    folder: str
    shards: list[str]
    games: int
    positions: int
    seed: int
    settings: dict[str, Any] = field(repr=False)  # the player, explore, edition and seed

    def load(self, *columns: str) -> dict[str, np.ndarray]:
        """These arrays, or all, joined over the shards. All take about 140 MB for 1,000 games."""
        if not self.shards:
            raise InputError(f"{self.folder} holds no games yet")
        return shards.joined(list(self.by_shard(*columns)))

    def by_shard(self, *columns: str) -> Iterator[dict[str, np.ndarray]]:
        """As `load`, but a shard at a time."""
        names = [choose(column, shards.COLUMNS, "array") for column in columns] or list(shards.COLUMNS)
        return (shards.read_shard(Path(path), names)[1] for path in self.shards)

    def game(self, number: int) -> Game:
        """The game with this number, to draw or to review."""
        number = whole_number(number, "the game's number", 0, shards.MAX_GAMES)
        if str(path := shards.shard_path(Path(self.folder), number)) in self.shards:
            rows = shards.read_shard(path, ["game", "observations", "actions"])[1]
            if number in rows["game"]:
                return replay(rows, number, self.settings["edition"])
        raise InputError(f"{self.folder} has no game {number}")

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"shards": self.shards[:], "settings": dict(self.settings)}

    def __str__(self) -> str:
        return (
            f"{self.folder} holds {self.positions:,} positions from {self.games:,} games; seed {self.seed}."
        )


def read_data_set(folder: FilePath) -> DataSet:
    """The data set in a folder. Its run may still be going on."""
    settings, lengths = shards.survey(Path(file_name(folder)))
    if settings is None:
        raise InputError(f"there is no data set in {folder}: `selfplay` writes shard-00000.npz and so on")
    found = [str(path) for path in shards.shards_in(Path(folder))]
    seed = whole_number(settings.get("seed"), f"the seed of {folder}", 0, MAX_SEED)
    return DataSet(str(folder), found, len(lengths), lengths.total(), seed, settings)


def replay(rows: shards.Rows, number: int, edition: str) -> Game:
    """One game of a shard."""
    own = np.flatnonzero(rows["game"] == number)
    game = Game.new(circle=np.argsort(rows["observations"][own[0], _CIRCLE]) + 1, edition=edition)
    for action in rows["actions"][own].tolist():
        game.push(game.move(action))
    return game
