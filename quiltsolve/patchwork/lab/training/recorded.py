"""The games of a data set, as samples to train on."""

from collections.abc import Iterator

import numpy as np

from quiltsolve.patchwork.game.encoding import move_of
from quiltsolve.patchwork.game.game import state_of
from quiltsolve.patchwork.lab.learning.reader import DataSet, replay
from quiltsolve.patchwork.lab.training.selfplay import samples_of


def recorded_games(data: DataSet, first: int) -> Iterator[np.ndarray]:
    """Each game's samples, in order, leaving out so many games at the start."""
    for rows in data.by_shard("game", "observations", "actions", "best_actions", "values"):
        numbers = np.unique(rows["game"])
        for number in numbers[first:]:
            game, own = replay(rows, number, data.settings["edition"]), rows["game"] == number
            states = [state_of(game.at(moves)) for moves in range(len(game.moves) + 1)]
            moves = list(map(move_of, states, rows["actions"][own].tolist()))
            explored = rows["actions"][own] != rows["best_actions"][own]
            yield samples_of(states, moves, rows["values"][own], explored)
        first = max(first - len(numbers), 0)
