"""A state as a row of `WORDS` int64 words, so that millions fit in an array. Equal states give equal rows.

words 0, 1   the mover, and words 2, 3 the other player (see `state.player_bits`)

words 4-7    the front and the back of the circle (see `circle`)

word 8         62   61        8 7             2    1          0
             | box |  leather  | circle's size | seat | leather due |
"""

from typing import Any

from quiltsolve.native.bits import Wide, high_word, low_word, wide
from quiltsolve.native.jit import inline
from quiltsolve.patchwork.model.circle import Circle
from quiltsolve.patchwork.model.state import State, player_bits, player_in

WORDS = 9
_MOVER, _OTHER, _FRONT, _BACK, _REST = 0, 2, 4, 6, 8
_SEAT_AT, _SIZE_AT, _LEATHER_AT, _BOX_AT = 1, 2, 8, 62
_SIZE_MASK = (1 << _LEATHER_AT - _SIZE_AT) - 1
_LEATHER_MASK = (1 << _BOX_AT - _LEATHER_AT) - 1


@inline
def _write_wide(bits: Wide, words: Any, at: int) -> None:
    words[at], words[at + 1] = low_word(bits), high_word(bits)


@inline
def _read_wide(words: Any, at: int) -> Wide:
    return wide(words[at], words[at + 1])


@inline
def write_state(state: State, words: Any) -> None:
    _write_wide(player_bits(state.mover), words, _MOVER)
    _write_wide(player_bits(state.other), words, _OTHER)
    _write_wide(state.circle.front, words, _FRONT)
    _write_wide(state.circle.back, words, _BACK)
    turn = state.seat << _SEAT_AT | state.leather_due
    circle = state.circle.box << _BOX_AT | state.circle.size << _SIZE_AT
    words[_REST] = state.leather << _LEATHER_AT | circle | turn


@inline
def read_state(words: Any) -> State:
    rest = int(words[_REST])
    mover, other = player_in(_read_wide(words, _MOVER)), player_in(_read_wide(words, _OTHER))
    front, back = _read_wide(words, _FRONT), _read_wide(words, _BACK)
    circle = Circle(front, back, rest >> _SIZE_AT & _SIZE_MASK, rest >> _BOX_AT)
    leather = rest >> _LEATHER_AT & _LEATHER_MASK
    return State(mover, other, rest >> _SEAT_AT & 1, circle, leather, rest & 1 == 1)


def state_words(state: State) -> tuple[int, ...]:
    """The state's row as a value that Python can hash and compare."""
    words = [0] * WORDS
    write_state(state, words)
    return tuple(words)
