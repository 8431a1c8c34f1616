"""A line of moves told as turns: all that one player does before the other moves again."""

import itertools
from collections.abc import Iterable
from typing import Any, NamedTuple

from quiltsolve.patchwork.draw.names import patch_name
from quiltsolve.patchwork.game.game import Game
from quiltsolve.patchwork.game.notation import Move, cell_names


class Turn(NamedTuple):
    """The moves that one player makes in a row."""

    player: int
    moves: list[Move]
    text: str  # such as "sews the domino (2/1/0) on a1,b1, then advances 3 spaces"

    def to_dict(self) -> dict[str, Any]:
        return {"player": self.player, "moves": self.moves[:], "text": self.text}

    def __str__(self) -> str:
        return f"Player {self.player} {self.text}."


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def turns_of(game: Game, line: Iterable[Move]) -> list[Turn]:
    replay, steps = game.copy(), []
    for move in line:
        seat, before = replay.to_move, replay.players[replay.to_move]
        replay.push(move)
        after = replay.players[seat]
        if move.patch:
            words = f"sews {patch_name(move.patch, game.edition)} on {cell_names(move.cells)}"
        elif move.cells:
            words = f"sews leather on {cell_names(move.cells)}"
        else:
            words = f"advances {counted(after.time - before.time, 'space')}"
        if after.has_bonus and not before.has_bonus:
            words += " and gets the 7x7"
        steps.append((seat, move, words))
    turns = []
    for seat, group in itertools.groupby(steps, key=lambda step: step[0]):
        _, moves, phrases = zip(*group, strict=True)
        turns.append(Turn(seat, list(moves), ", then ".join(phrases)))
    return turns
