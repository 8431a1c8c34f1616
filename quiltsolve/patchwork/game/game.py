"""`Game`: a game of Patchwork, with the bitboards kept out of sight."""

import copy
import random
import threading
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Self

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.atomic import write_atomically
from quiltsolve.files.json_files import json_by_lines, read_json
from quiltsolve.files.text import FilePath, label
from quiltsolve.files.values import check_format, choose, fields, whole_number
from quiltsolve.patchwork.game import file as gamefile
from quiltsolve.patchwork.game.notation import Move, cell_names, read_move, write_move
from quiltsolve.patchwork.model import enumeration
from quiltsolve.patchwork.model import state as rules
from quiltsolve.patchwork.model.bitboard import cells_of, to_cells
from quiltsolve.patchwork.model.circle import unpack
from quiltsolve.patchwork.model.patches import LEATHER_SPACES, ON_OFFER, PATCHES

MAX_SEED = 2**63 - 1


class Player(NamedTuple):
    """What one player has on the table."""

    quilt: list[str]  # nine rows, "#" for covered and "." for empty
    buttons: int
    income: int
    time: int
    has_bonus: bool


class Game:
    """A game or a position, and the moves played from it. Make one with `new`, `from_dict` or `load`."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        check_format(data, "the game", gamefile.FORMAT)
        given = fields(data, "the game", ["circle"], ["format", "edition", "start", "moves"])
        self._edition = choose(given.get("edition", "current"), LEATHER_SPACES, "edition")
        self._joined_midway = given.get("start") is not None
        circle = gamefile.read_circle(given["circle"], whole=not self._joined_midway)
        if self._joined_midway:
            self._states = [gamefile.read_start(given["start"], circle, self._edition)]
        else:
            self._states = [gamefile.opening_state(circle, self._edition)]
        self._moves: list[Move] = []
        moves = given.get("moves", [])
        if not isinstance(moves, list | tuple):
            raise InputError(f'"moves" must be a list, not {quoted(moves)}')
        for move in moves:
            self.push(move)

    @classmethod
    def new(
        cls, seed: int | None = None, *, circle: Iterable[int] | str | None = None, edition: str = "current"
    ) -> Self:
        """A new game, on a shuffled circle or on the one given."""
        if circle is None:
            shuffler = random.Random(None if seed is None else whole_number(seed, "the seed", 0, MAX_SEED))
            # Sorting by random() and not shuffle(): Python promises that only the former never changes.
            circle = [*sorted(list(PATCHES)[1:], key=lambda _: shuffler.random()), 1]
        elif seed is not None:
            raise InputError("give a seed or a circle, not both")
        return cls({"circle": circle, "edition": edition})

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        return cls(data)

    @classmethod
    def load(cls, path: FilePath) -> Self:
        data = read_json(path)
        try:
            return cls(data)
        except InputError as error:
            raise InputError(f"{label(path)}: {error}") from None

    def to_dict(self) -> dict[str, Any]:
        first = self._states[0]
        start = {"start": gamefile.write_start(first)} if self._joined_midway else {}
        head = {"format": gamefile.FORMAT, "edition": self._edition, "circle": unpack(first.circle)}
        return {**head, **start, "moves": [str(move) for move in self._moves]}

    def save(self, path: FilePath) -> None:
        write_atomically(path, json_by_lines(self.to_dict()))

    def copy(self) -> Self:
        return copy.copy(self)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = {**self.__dict__, "_states": self._states[:], "_moves": self._moves[:]}
        return twin

    @property
    def _state(self) -> rules.State:
        return self._states[-1]

    @property
    def edition(self) -> str:
        return self._edition

    @property
    def moves(self) -> list[Move]:
        """The moves played so far."""
        return self._moves[:]

    @property
    def to_move(self) -> int:
        return self._state.seat

    @property
    def leather_due(self) -> bool:
        """Whether the player to move must sew a leather patch now."""
        return self._state.leather_due

    @property
    def circle(self) -> list[int]:
        """The ids of the patches left, from the pawn on."""
        return unpack(self._state.circle)

    @property
    def players(self) -> list[Player]:
        return [
            Player(gamefile.quilt_rows(p.quilt), p.buttons, p.income, p.time, p.bonus > 0)
            for p in gamefile.by_seat(self._state)
        ]

    def is_over(self) -> bool:
        return rules.is_over(self._state)

    def scores(self) -> tuple[int, int]:
        """Both scores, as they would be if the game ended now."""
        first, second = gamefile.by_seat(self._state)
        return rules.score(first), rules.score(second)

    def winner(self) -> int | None:
        """The winning player, or None while the game goes on."""
        if not self.is_over():
            return None
        return self.to_move if rules.outcome(rules.margin(self._state)) > 0 else 1 - self.to_move

    def legal_moves(self) -> list[Move]:
        found = [0] * rules.MAX_MOVES
        return [write_move(move) for move in found[: rules.list_moves(self._state, found)]]

    def push(self, move: str) -> None:
        """Play a move. An illegal one raises `InputError` and changes nothing."""
        try:
            code = read_move(move)
            _check(self._state, code)
        except InputError as error:
            raise InputError(f"move {len(self._moves) + 1}, {quoted(move)}, is illegal: {error}") from None
        self._states.append(rules.play(self._state, code))
        self._moves.append(write_move(code))

    def pop(self) -> Move:
        """Take back the last move and return it."""
        if not self._moves:
            raise InputError("there is no move to take back")
        self._states.pop()
        return self._moves.pop()

    def perft(self, depth: int, *, stop: threading.Event | None = None) -> int:
        """The number of move sequences of exactly this length; a lower bound if `stop` cuts it short."""
        return enumeration.perft(self._state, whole_number(depth, "the depth", 0, 1000), stop)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        return f"Game.from_dict({self.to_dict()!r})"

    def __str__(self) -> str:
        from quiltsolve.patchwork.draw.text import draw_game

        return draw_game(self).plain

    def _repr_svg_(self) -> str:
        from quiltsolve.patchwork.draw.svg import draw_game

        return draw_game(self)


def game_at(state: rules.State, edition: str) -> Game:
    """A game that is joined at this state."""
    return Game({"edition": edition, "circle": unpack(state.circle), "start": gamefile.write_start(state)})


def state_of(game: Game) -> rules.State:
    """The position as the rules and the searches hold it. It is for this package, not for users."""
    return game._state


def _check(state: rules.State, move: int) -> None:
    """Raise an error that says why, unless the move is legal."""
    if rules.is_over(state):
        raise InputError("the game is over")
    patch, who = rules.decision_of(move), f"player {state.seat}"
    if state.leather_due != (patch == 0):
        raise InputError(f"{who} must sew a leather patch first" if patch else f"{who} has no leather patch")
    if move == rules.ADVANCE:
        return
    if patch not in [rules.offered(state, slot) for slot in range(ON_OFFER)]:
        on_offer = unpack(state.circle)[:ON_OFFER]
        if patch in on_offer:
            raise InputError(f"patch {patch} costs {PATCHES[patch].cost} and {who} has {state.mover.buttons}")
        raise InputError(f"patch {patch} is not on offer ({', '.join(map(str, on_offer)) or 'none is left'})")
    if overlap := cells_of(move) & state.mover.quilt:
        raise InputError(f"{who} has covered {cell_names(to_cells(overlap))} already")
