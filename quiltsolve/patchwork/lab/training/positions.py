"""States as rows of an int64 array, so that millions fit in memory."""

from typing import Any

from quiltsolve.native.bits import high_word, low_word, wide
from quiltsolve.native.jit import inline
from quiltsolve.patchwork.model.circle import Circle
from quiltsolve.patchwork.model.state import Player, State

WORDS = 9


@inline
def _write_player(player: Player, words: Any) -> None:
    numbers = player.buttons << 16 | player.income << 9 | player.time << 3 | player.bonus
    words[0], words[1] = low_word(player.quilt), numbers << 26 | high_word(player.quilt)


@inline
def _read_player(words: Any) -> Player:
    quilt, numbers = wide(words[0], words[1] & (1 << 26) - 1), words[1] >> 26
    return Player(quilt, numbers >> 16, numbers >> 9 & 127, numbers >> 3 & 63, numbers & 7)


@inline
def write_state(state: State, words: Any) -> None:
    _write_player(state.mover, words[0:2])
    _write_player(state.other, words[2:4])
    front, back, size = state.circle
    words[4], words[5], words[6], words[7] = (
        low_word(front),
        high_word(front),
        low_word(back),
        high_word(back),
    )
    words[8] = state.leather << 8 | size << 2 | state.seat << 1 | state.leather_due


@inline
def read_state(words: Any) -> State:
    rest = words[8]
    circle = Circle(wide(words[4], words[5]), wide(words[6], words[7]), rest >> 2 & 63)
    return State(
        _read_player(words[0:2]), _read_player(words[2:4]), rest >> 1 & 1, circle, rest >> 8, rest & 1 == 1
    )
