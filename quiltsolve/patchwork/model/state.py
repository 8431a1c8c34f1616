"""The rules of Patchwork: a position, its moves and its score.

Kernels compile these functions in, and `Game` runs the very same ones as Python. A state is a value:
playing a move returns a new one. A move is a number (see `moves`).
"""

from typing import Any, NamedTuple

from quiltsolve.native.bits import Wide, count, hash_wide, low_word, wide
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.model.bitboard import (
    BOARD,
    COST,
    INCOME,
    SIZE,
    TIME,
    count_placements,
    empty_cells,
    has_seven,
    list_placements,
)
from quiltsolve.patchwork.model.circle import Circle, patch_at, take
from quiltsolve.patchwork.model.moves import ADVANCE, MAX_PLACEMENTS, cells_of, patch_of
from quiltsolve.patchwork.model.patches import (
    BONUS_POINTS,
    EMPTY_CELL_PENALTY,
    INCOME_SPACES,
    LAST_SPACE,
    ON_OFFER,
)

DECISIONS = ON_OFFER + 1  # the most that a turn has: the patches on offer, and advancing
MAX_MOVES = ON_OFFER * MAX_PLACEMENTS + 1
MAX_PLIES = 2 * LAST_SPACE + 6  # every move but leather takes time

_PAYDAYS = sum(1 << space for space in INCOME_SPACES)
_BONUS_AT, _TIME_AT, _INCOME_AT, _BUTTONS_AT = 90, 94, 102, 114  # see `player_bits`
_MOVER_SALT, _OTHER_SALT, _BACK_SALT, _FRONT_SALT = 1, 2, 3, 4  # so that each part hashes differently
_BOX_SALT_AT = 3


class PlayerState(NamedTuple):
    quilt: Wide
    buttons: int
    income: int
    time: int
    bonus: int  # points: 7 or 0


class State(NamedTuple):
    mover: PlayerState  # once the game is over, the player who reached the last space last
    other: PlayerState
    seat: int  # the mover's: 0 or 1
    circle: Circle
    leather: int  # a bit for each space whose leather patch is still there
    leather_due: bool


def typed(state: State) -> State:
    """A state that Python has worked on, with its bitboards marked `Wide` again for a kernel."""
    mover, other = (player._replace(quilt=Wide(player.quilt)) for player in state[:2])
    circle = Circle(Wide(state.circle.front), Wide(state.circle.back), *state.circle[2:])
    return State(mover, other, state.seat, circle, state.leather, bool(state.leather_due))


@inline
def paydays_after(space: int) -> int:
    return count(_PAYDAYS >> space + 1)


@inline
def patch_points(box: int, patch: int, space: int) -> int:
    """What a patch bought on this space adds to the final score: its cells and its income, less its cost."""
    income = INCOME[box, patch] * paydays_after(space)
    return int(EMPTY_CELL_PENALTY * SIZE[patch] + income - COST[box, patch])


@inline
def is_over(state: State) -> bool:
    return state.mover.time == LAST_SPACE and not state.leather_due


@inline
def score(player: PlayerState) -> int:
    return player.buttons + player.bonus - EMPTY_CELL_PENALTY * count(empty_cells(player.quilt))


@inline
def margin(state: State) -> int:
    return score(state.mover) - score(state.other)


@inline
def outcome(final_margin: int) -> int:
    """The result for the mover of a finished game, in half points: a tie is half a point lost."""
    return 2 * final_margin if final_margin else -1


@inline
def spaces_left(state: State) -> int:
    """How far the two tokens still have to go, together."""
    return 2 * LAST_SPACE - state.mover.time - state.other.time


@inline
def bonus_is_open(state: State) -> bool:
    return state.mover.bonus + state.other.bonus == 0


@inline
def offered(state: State, slot: int) -> int:
    """The patch that the mover may sew from `slot` (0 to 2) if it fits, or -1. Leather due is in slot 0."""
    if state.leather_due:
        return 0 if slot == 0 else -1
    patch = patch_at(state.circle, slot)
    return patch if patch and COST[state.circle.box, patch] <= state.mover.buttons else -1


@inline
def sew(state: State, cells: Wide, earns_bonus: bool) -> State:
    """Cover cells of the mover's quilt, without ending the move."""
    quilt, buttons, income, time, bonus = state.mover
    mover = PlayerState(quilt | cells, buttons, income, time, BONUS_POINTS if earns_bonus else bonus)
    return State(mover, state.other, state.seat, state.circle, state.leather, state.leather_due)


@inline
def _walk(state: State, circle: Circle, spaces: int, buttons: int, income: int) -> State:
    """Move the mover's token, pay income, pick up leather, and hand the turn to whoever is behind."""
    quilt, _, _, start, bonus = state.mover
    end = min(start + spaces, LAST_SPACE)
    buttons += income * (paydays_after(start) - paydays_after(end))
    mover = PlayerState(quilt, buttons, income, end, bonus)
    leather = state.leather >> end + 1 << end + 1
    leather_due = leather != state.leather and quilt != BOARD
    if leather_due or end <= state.other.time:
        return State(mover, state.other, state.seat, circle, leather, leather_due)
    return State(state.other, mover, 1 - state.seat, circle, leather, leather_due)


@inline
def advance(state: State) -> State:
    spaces = min(state.other.time + 1, LAST_SPACE) - state.mover.time
    return _walk(state, state.circle, spaces, state.mover.buttons + spaces, state.mover.income)


@inline
def pay_for(state: State, patch: int) -> State:
    """End a move that has sewn `patch`: its cost, its time and the pawn. Leather is free."""
    circle = take(state.circle, patch) if patch else state.circle
    tag = circle.box, patch
    buttons, income = state.mover.buttons - int(COST[tag]), state.mover.income + int(INCOME[tag])
    return _walk(state, circle, int(TIME[tag]), buttons, income)


@inline
def play(state: State, move: int) -> State:
    """The state after a legal move."""
    if move == ADVANCE:
        return advance(state)
    cells = cells_of(move)
    earns_bonus = bonus_is_open(state) and has_seven(state.mover.quilt | cells)
    return pay_for(sew(state, cells, earns_bonus), patch_of(move))


@subroutine
def list_moves(state: State, out: Any) -> int:
    """Write every legal move to `out`, which has room for `MAX_MOVES`, and return how many there are."""
    if is_over(state):
        return 0
    out[0] = ADVANCE
    size = 0 if state.leather_due else 1
    for slot in range(ON_OFFER):
        patch = offered(state, slot)
        if patch >= 0:
            size = list_placements(state.mover.quilt, patch, out, size)
    return size


@inline
def count_moves(state: State) -> int:
    if is_over(state):
        return 0
    total = 0 if state.leather_due else 1
    for slot in range(ON_OFFER):
        patch = offered(state, slot)
        if patch >= 0:
            total += count_placements(state.mover.quilt, patch)
    return total


def count_decisions(state: State) -> int:
    """How many choices the mover has in a game that goes on, placements aside."""
    patches = (offered(state, slot) for slot in range(ON_OFFER))
    sewable = [patch for patch in patches if patch >= 0 and count_placements(state.mover.quilt, patch)]
    return len(sewable) + (not state.leather_due)


@inline
def player_bits(player: PlayerState) -> Wide:
    """A player as one number.

    127     114 113    102 101   94 93    90 89             0
    | buttons  |  income  |  time  | bonus  |     quilt      |
    """
    money = wide(player.buttons, 0) << _BUTTONS_AT | wide(player.income, 0) << _INCOME_AT
    return money | wide(player.time, 0) << _TIME_AT | wide(player.bonus, 0) << _BONUS_AT | player.quilt


@inline
def _field(bits: Wide, start: int, end: int) -> int:
    return low_word(bits >> start) & (1 << end - start) - 1


@inline
def player_in(bits: Wide) -> PlayerState:
    """The reverse of `player_bits`."""
    buttons, income = low_word(bits >> _BUTTONS_AT), _field(bits, _INCOME_AT, _BUTTONS_AT)
    time, bonus = _field(bits, _TIME_AT, _INCOME_AT), _field(bits, _BONUS_AT, _TIME_AT)
    return PlayerState(bits & BOARD, buttons, income, time, bonus)


@inline
def key_of(state: State) -> int:
    """A 64-bit hash of all that the mover's prospects depend on."""
    key = hash_wide(state.circle.front, state.leather | _FRONT_SALT + state.leather_due)
    key ^= hash_wide(state.circle.back, _BACK_SALT | state.circle.box << _BOX_SALT_AT)
    key ^= hash_wide(player_bits(state.mover), _MOVER_SALT)
    return key ^ hash_wide(player_bits(state.other), _OTHER_SALT)
