"""`Batch`: thousands of games stepped at once, as numpy arrays."""

from typing import Any

import numpy as np

from quiltsolve.errors import InputError
from quiltsolve.files.values import choose, read_seed, whole_number
from quiltsolve.native.bits import NOTHING, high_word, low_word, wide
from quiltsolve.native.jit import inline, kernel
from quiltsolve.patchwork.game import file as gamefile
from quiltsolve.patchwork.game.encoding import ACTIONS, OBSERVATION, mark_actions, move_of, observe
from quiltsolve.patchwork.game.game import Game, game_at
from quiltsolve.patchwork.model.circle import Circle, with_last
from quiltsolve.patchwork.model.patches import LEATHER_SPACES, PATCHES
from quiltsolve.patchwork.model.state import Player, State, is_over, margin, outcome, play, typed

MAX_GAMES = 100_000
_SEAT, _OVER, _WORDS = 12, 20, 21


@inline
def _load_player(row: Any, at: int) -> Player:
    return Player(
        wide(row[at], row[at + 1]), int(row[at + 2]), int(row[at + 3]), int(row[at + 4]), int(row[at + 5])
    )


@inline
def _store_player(row: Any, at: int, player: Player) -> None:
    row[at], row[at + 1], row[at + 2] = low_word(player.quilt), high_word(player.quilt), player.buttons
    row[at + 3], row[at + 4], row[at + 5] = player.income, player.time, player.bonus


@inline
def _load(row: Any) -> State:
    circle = Circle(wide(row[13], row[14]), wide(row[15], row[16]), int(row[17]))
    return State(
        _load_player(row, 0), _load_player(row, 6), int(row[_SEAT]), circle, int(row[18]), row[19] != 0
    )


@inline
def _store(row: Any, state: State, legal: Any) -> None:
    _store_player(row, 0, state.mover)
    _store_player(row, 6, state.other)
    front, back, size = state.circle
    row[13], row[14], row[15], row[16] = low_word(front), high_word(front), low_word(back), high_word(back)
    row[_SEAT], row[17], row[18], row[19] = state.seat, size, state.leather, state.leather_due
    row[_OVER] = is_over(state)
    mark_actions(state, legal)


@kernel
def _begin(rows: Any, legal: Any, which: Any, circles: Any, opening: State) -> None:
    for at in range(len(which)):
        circle = Circle(NOTHING, NOTHING, 0)
        for place in range(circles.shape[1]):
            circle = with_last(circle, circles[at, place])
        state = State(
            opening.mover, opening.other, opening.seat, with_last(circle, 1), opening.leather, False
        )
        _store(rows[which[at]], state, legal[which[at]])


@kernel
def _step(rows: Any, legal: Any, actions: Any, rewards: Any) -> None:
    for game in range(len(rows)):
        if not rows[game, _OVER]:
            state = _load(rows[game])
            state = play(state, move_of(state, actions[game]))
            _store(rows[game], state, legal[game])
            if is_over(state):
                rewards[game] = 1 if (outcome(margin(state)) > 0) == (state.seat == 0) else -1


@kernel
def _observe(rows: Any, out: Any) -> None:
    for game in range(len(rows)):
        observe(_load(rows[game]), rows[game, _SEAT], out[game])


class Batch:
    """`size` games on shuffled circles. Each array has a row for each game."""

    ACTIONS, OBSERVATION = ACTIONS, OBSERVATION

    def __init__(self, size: int, seed: int | None = None, *, edition: str = "current") -> None:
        size = whole_number(size, "the number of games", 1, MAX_GAMES)
        self._edition = choose(edition, LEATHER_SPACES, "edition")
        self._chance = np.random.default_rng(None if seed is None else read_seed(seed) % 2**64)
        self._rows, self._legal = np.zeros((size, _WORDS), np.int64), np.zeros((size, ACTIONS), bool)
        self.reset()

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def legal(self) -> np.ndarray:
        """The mask of legal actions: a read-only view, which the next step changes."""
        view = self._legal.view()
        view.flags.writeable = False
        return view

    @property
    def to_move(self) -> np.ndarray:
        return self._rows[:, _SEAT].copy()

    @property
    def done(self) -> np.ndarray:
        return self._rows[:, _OVER] != 0

    def observations(self) -> np.ndarray:
        """Each table as its mover sees it."""
        out = np.empty((len(self), OBSERVATION), np.float32)
        _observe(self._rows, out)
        return out

    def reset(self, which: Any = None) -> None:
        """Start all games anew, or those of a mask such as `done`."""
        mask = np.ones(len(self), bool) if which is None else np.asarray(which)
        if mask.shape != (len(self),) or mask.dtype != bool:
            raise InputError(f"reset takes a mask of {len(self)} Booleans")
        circles = self._chance.permuted(np.tile(np.array(list(PATCHES)[1:]), (mask.sum(), 1)), axis=1)
        opening = typed(gamefile.opening_state([], self._edition))
        _begin(self._rows, self._legal, np.flatnonzero(mask), circles, opening)

    def step(self, actions: Any) -> np.ndarray:
        """Make an action in each game that goes on. Returns 1 or -1 where player 0 has just won or lost."""
        given = np.asarray(actions)
        if given.shape != (len(self),) or given.dtype.kind not in "iu":
            raise InputError(f"step takes {len(self)} whole numbers, an action for each game")
        given = given.astype(np.int64)
        allowed = self._legal[np.arange(len(self)), given % ACTIONS] & (given >= 0) & (given < ACTIONS)
        if len(wrong := np.flatnonzero(~allowed & ~self.done)):
            raise InputError(f"action {given[wrong[0]]} is illegal in game {wrong[0]}")
        rewards = np.zeros(len(self), np.int8)
        _step(self._rows, self._legal, given, rewards)
        return rewards

    def game(self, index: int) -> Game:
        """One position, to draw or to analyse."""
        row = self._rows[whole_number(index, "the game's index", 0, len(self) - 1)]
        return game_at(_load(row.tolist()), self._edition)
