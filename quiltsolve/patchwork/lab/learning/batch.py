"""`Batch`: thousands of games stepped at once, as numpy arrays."""

import weakref
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from quiltsolve.errors import InputError
from quiltsolve.files.values import choose, read_seed, whole_number
from quiltsolve.patchwork.game.encoding import ACTIONS, OBSERVATION
from quiltsolve.patchwork.game.file import opening_state
from quiltsolve.patchwork.game.game import Game, game_at, state_of
from quiltsolve.patchwork.lab.learning import rows
from quiltsolve.patchwork.lab.learning.opponents import Opponent, called_opponent, compiled_opponent
from quiltsolve.patchwork.lab.players.bot import AnyPlayer, enter, player
from quiltsolve.patchwork.lab.players.entrants import DEFAULT_LIMIT
from quiltsolve.patchwork.lab.starts import read_starts
from quiltsolve.patchwork.model.codec import WORDS, read_state, state_words
from quiltsolve.patchwork.model.patches import LEATHER_SPACES, PATCHES
from quiltsolve.patchwork.model.state import State, typed

MAX_GAMES = 100_000
_REWARDS = np.array([1, -1, 0], np.int8)  # by winner: 0, 1, and -1 for none
_LENT = weakref.WeakValueDictionary[int, np.ndarray]()  # the masks that users hold; only these cost a copy


class Batch:
    """`size` games. Each array has a row for each game.

    starts: positions that the games begin from in turn, in place of shuffled circles; they set the edition.
    opponent: a player who answers within each step. "random" and "greedy" are compiled.
    seat: yours against the opponent, 0 or 1; or one for each game.
    """

    ACTIONS, OBSERVATION = ACTIONS, OBSERVATION

    def __init__(
        self,
        size: int,
        seed: int | None = None,
        *,
        edition: str = "current",
        starts: Game | Iterable[Game] | None = None,
        opponent: AnyPlayer | None = None,
        seat: int | Iterable[int] = 0,
    ) -> None:
        size = whole_number(size, "the number of games", 1, MAX_GAMES)
        self._edition = choose(edition, LEATHER_SPACES, "edition")
        self._chance = np.random.default_rng(None if seed is None else read_seed(seed) % 2**64)
        self._starts: np.ndarray | None = None
        self._starts_used = 0
        if starts is not None:
            games = read_starts(starts)
            self._edition, self._starts = games[0].edition, _rows_of(games)
        self._seats = _read_seats(seat, size)
        self._opponent = None if opponent is None else self._read_opponent(opponent)

        self._rows, self._legal = np.zeros((size, WORDS), np.int64), np.zeros((size, ACTIONS), bool)
        self._to_move, self._winners = np.zeros(size, np.int64), np.zeros(size, np.int64)
        self.reset()

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def legal(self) -> np.ndarray:
        """The mask of legal actions. It is read-only, and later steps leave it as it is."""
        if (lent := _LENT.get(id(self._legal))) is None:
            # Through a memoryview, so that each slice of it keeps it alive.
            lent = _LENT[id(self._legal)] = np.asarray(self._legal.data.toreadonly())
        return lent

    @property
    def to_move(self) -> np.ndarray:
        return self._to_move.copy()

    @property
    def done(self) -> np.ndarray:
        return self._winners != rows.NO_WINNER

    def winners(self) -> np.ndarray:
        """Each game's winner, or -1 while it goes on."""
        return self._winners.copy()

    def scores(self) -> np.ndarray:
        """The scores of players 0 and 1, as they would be if each game ended now."""
        out = np.empty((len(self), 2), np.int64)
        rows.score_all(self._rows, out)
        return out

    def observations(self) -> np.ndarray:
        """Each table as its mover sees it."""
        out = np.empty((len(self), OBSERVATION), np.float32)
        rows.observe_all(self._rows, out)
        return out

    def reset(self, which: Any = None, *, starts: Game | Iterable[Game] | None = None) -> None:
        """Start all games anew, or those of a mask such as `done`; this once from `starts`, if given."""
        mask = np.ones(len(self), bool) if which is None else _as_array(which)
        if mask.shape != (len(self),) or mask.dtype != bool:
            raise InputError(f"reset takes a mask of {len(self)} Booleans")
        games, fresh = np.flatnonzero(mask), self._rows.copy()
        if starts is not None:
            fresh[games] = np.resize(_rows_of(read_starts(starts, self._edition)), (len(games), WORDS))
        elif self._starts is not None:
            fresh[games] = self._starts.take(self._starts_used + np.arange(len(games)), axis=0, mode="wrap")
            self._starts_used = (self._starts_used + len(games)) % len(self._starts)
        else:
            circles = np.tile(np.roll(list(PATCHES), -1), (len(games), 1))
            circles[:, :-1] = self._chance.permuted(circles[:, :-1], axis=1)  # patch 1 stays last
            rows.lay_circles(fresh, games, circles, typed(opening_state([], self._edition)))
        self._settle(fresh, games)

    def step(self, actions: Any) -> np.ndarray:
        """Make an action in each game that goes on. Returns 1 or -1 where player 0 has just won or lost."""
        given = _as_array(actions)
        if given.shape != (len(self),) or given.dtype.kind not in "iu":
            raise InputError(f"step takes {len(self)} whole numbers, an action for each game")
        given, games = given.astype(np.int64), np.flatnonzero(~self.done)
        fresh = self._rows.copy()
        if (wrong := rows.play_actions(fresh, games, given, self._legal)) >= 0:
            raise InputError(f"action {given[wrong]} is illegal in game {wrong}")
        self._settle(fresh, games)
        rewards = np.zeros(len(self), np.int8)
        rewards[games] = _REWARDS[self._winners[games]]
        return rewards

    def game(self, index: int) -> Game:
        """One position, to draw or to analyse."""
        row = self._rows[whole_number(index, "the game's index", 0, len(self) - 1)]
        return game_at(read_state(row.tolist()), self._edition)

    def _settle(self, fresh: np.ndarray, games: np.ndarray) -> None:
        """Let the opponent move, and only then take over the new rows: an error leaves the old ones."""
        if self._opponent:
            self._opponent(fresh, games, self._seats)
        self._rows = fresh
        if id(self._legal) in _LENT:
            self._legal = self._legal.copy()
        rows.describe(fresh, games, self._legal, self._to_move, self._winners)

    def _read_opponent(self, opponent: AnyPlayer) -> Opponent:
        kind = enter(opponent, DEFAULT_LIMIT).kind
        if kind in ("random", "greedy"):
            return compiled_opponent(kind, self._chance.spawn(1)[0].integers(2**63, size=1))
        function, edition = player(opponent) if isinstance(opponent, str) else opponent, self._edition

        def after_its_move(state: State) -> State:
            game = game_at(state, edition)
            game.push(function(game.copy()))
            return state_of(game)

        return called_opponent(after_its_move)


def _as_array(values: Any) -> np.ndarray:
    return np.asarray(list(values) if isinstance(values, Iterator) else values)


def _rows_of(games: list[Game]) -> np.ndarray:
    return np.array([state_words(state_of(game)) for game in games], np.int64)


def _read_seats(seat: Any, size: int) -> np.ndarray:
    seats = _as_array(seat)
    if seats.shape not in ((), (size,)) or not np.isin(seats, (0, 1)).all():
        raise InputError(f"the seat is 0 or 1, or {size} of these, one for each game")
    return np.full(size, seats, np.int64)
