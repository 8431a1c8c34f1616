"""`Game`: a game of Patchwork, with the bitboards kept out of sight."""

import contextlib
import copy
import random
import threading
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from quiltsolve.errors import InputError, quoted
from quiltsolve.files import kinds
from quiltsolve.files.game_file import GameFile
from quiltsolve.files.text import FilePath, label
from quiltsolve.files.values import check_format, choose, fields, whole_number
from quiltsolve.patchwork.draw.picture import Seat, Table, plain_cloth, sewn_piece
from quiltsolve.patchwork.game import automa as opponent
from quiltsolve.patchwork.game import encoding, file, headers
from quiltsolve.patchwork.game.automa import AutomaScore, AutomaSide
from quiltsolve.patchwork.game.legality import naming_the_move, read_legal_move
from quiltsolve.patchwork.game.notation import Move, write_move
from quiltsolve.patchwork.model import automa as solo_rules
from quiltsolve.patchwork.model import enumeration
from quiltsolve.patchwork.model import state as rules
from quiltsolve.patchwork.model.automa import AUTOMA, Automa, Solo
from quiltsolve.patchwork.model.bitboard import empty_cells
from quiltsolve.patchwork.model.circle import patches_in
from quiltsolve.patchwork.model.patches import (
    EDITIONS,
    EMPTY_CELL_PENALTY,
    LAST_SPACE,
    LEATHER_SPACES,
    PATCHES,
)

if TYPE_CHECKING:
    from rich.text import Text

MAX_SEED = 2**63 - 1


class Player(NamedTuple):
    """What one player has on the table."""

    quilt: list[str]  # nine rows, "#" for covered and "." for empty
    buttons: int
    income: int
    time: int
    has_bonus: bool


class Score(NamedTuple):
    """How a score comes about: `buttons` and `bonus`, less the `penalty` for the `empty_cells`."""

    buttons: int
    bonus: int
    empty_cells: int
    penalty: int
    total: int

    def __str__(self) -> str:
        bonus = f" + {self.bonus} for the 7x7" if self.bonus else ""
        cells = "1 empty cell" if self.empty_cells == 1 else f"{self.empty_cells} empty cells"
        return f"{self.buttons} in buttons{bonus} - {self.penalty} for {cells} = {self.total}"


class Game:
    """A game or a position, and the moves played from it. Make one with `new`, `from_dict` or `load`."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        kinds.check_kind(data, "it", kinds.PATCHWORK_GAME)
        check_format(data, "the game", file.FORMAT)
        given = fields(
            data, "the game", ["circle"], ["format", "edition", "automa", "start", "moves", *headers.KEYS]
        )
        self._file = GameFile()
        self._headers = headers.read_headers({})
        self._edition = choose(given.get("edition", "current"), LEATHER_SPACES, "edition")
        self._joined_midway = given.get("start") is not None
        circle = file.read_circle(given["circle"], not self._joined_midway, self._edition)
        if self._joined_midway:
            self._states = [file.read_start(given["start"], circle, self._edition)]
        else:
            self._states = [file.opening_state(circle, self._edition)]
        self._automas: list[Automa] = []  # beside each state, in a solo game
        if given.get("automa") is not None:
            if self._joined_midway:
                raise InputError(
                    'a game against the Automa begins at the opening, with no "start" or handicap'
                )
            state, automa = opponent.read_automa(given["automa"], self._state)
            self._states, self._automas = [state], [automa]
        self._moves: list[Move] = []
        moves = given.get("moves", [])
        if not isinstance(moves, list | tuple):
            raise InputError(f'"moves" must be a list, not {quoted(moves)}')
        try:
            for move in moves:
                self.push(move)
        except InputError as error:
            if better := self._edition_that_fits(moves):
                hint = f'The moves fit the {better} edition: give the game "edition": "{better}"'
                raise InputError(f"{error}. {hint}", kind="wrong-edition", field="edition") from None
            raise
        self._headers = headers.read_headers(given)

    def _edition_that_fits(self, moves: Sequence[str]) -> str | None:
        """Another edition in which the moves, which have just failed, go on for longer.

        Other price tags often let one more move pass by chance, so with those all the moves must.
        """
        for edition, played in EDITIONS.items():
            trial = Game({**self.to_dict(), "edition": edition, "moves": []})
            with contextlib.suppress(InputError):
                for move in moves:
                    trial.push(move)
            if len(trial._moves) >= (len(self._moves) + 1 if played.box == box_in(self) else len(moves)):
                return edition
        return None

    @classmethod
    def new(
        cls,
        seed: int | None = None,
        *,
        circle: Iterable[int] | str | None = None,
        edition: str = "current",
        handicap: tuple[int, int] = (0, 0),
        automa: int | str | None = None,
        deck: str | None = None,
    ) -> Self:
        """A new game, on a shuffled circle or on the one given. `handicap` is each player's extra buttons.

        With `automa`, a level from 1 to 5, player 1 is the Automa. Its `deck` is "normal" or "tactical".
        """
        if automa is None and deck is not None:
            raise InputError("a deck is the Automa's, so give its level too")
        if circle is None:
            shuffler = random.Random(None if seed is None else whole_number(seed, "the seed", 0, MAX_SEED))
            # Sorting by random() and not shuffle(): Python promises that only the former never changes.
            circle = [*sorted(list(PATCHES)[1:], key=lambda _: shuffler.random()), 1]
        elif seed is not None:
            raise InputError("give a seed or a circle, not both")
        game = cls({"circle": circle, "edition": edition})
        state = file.with_handicap(game._state, handicap)
        start = None if state == game._state else file.write_start(state)
        solo = None if automa is None else {"level": automa, "deck": "normal" if deck is None else deck}
        return cls({**game.to_dict(), "automa": solo, "start": start}) if solo or start else game

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """The game that `to_dict` gave, or that a game file holds."""
        return cls(data)

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Open a game file."""
        source = GameFile()
        data = source.read(path)
        try:
            game = cls(data)
        except InputError as error:
            error.args = (f"{label(path)}: {error}",)
            raise
        game._file = source
        return game

    def to_dict(self) -> dict[str, Any]:
        first = self._states[0]
        start = {"start": file.write_start(first)} if self._joined_midway else {}
        head = {
            "format": file.FORMAT_WITHOUT_AUTOMA,
            **copy.deepcopy(self._headers),
            "edition": self._edition,
        }
        if self._automas:
            head |= {"format": file.FORMAT, "automa": opponent.write_automa(self._automas[0])}
        moves = [str(move) for move in self._moves]
        return {**head, "circle": patches_in(first.circle), **start, "moves": moves}

    def save(self, path: FilePath) -> None:
        """Write the game file, whole or not at all. The file that it was loaded from keeps its comments.

        That file is refused if another program has changed it since.
        """
        self._file.write(path, self.to_dict())

    def copy(self) -> Self:
        return copy.copy(self)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin._states, twin._automas, twin._moves = self._states[:], self._automas[:], self._moves[:]
        return twin

    def at(self, moves: int) -> Self:
        """A copy of the game as it was after that many moves."""
        moves = whole_number(moves, "the number of moves to go to", 0, len(self._moves))
        earlier = self.copy()
        while len(earlier._moves) > moves:
            earlier.pop()
        return earlier

    def with_headers(self, **given: Any) -> Self:
        """A copy with these keys of the file set, such as `players=["Ada", "Ben"]`. None removes one."""
        twin = self.copy()
        twin._headers = headers.read_headers(self._headers | fields(given, "the headers", [], headers.KEYS))
        return twin

    @property
    def headers(self) -> dict[str, Any]:
        """The file's `players`, `date`, `notes`, `resigned`, `play` and `mirrored`, where it has them."""
        return copy.deepcopy(self._headers)

    @property
    def names(self) -> list[str] | None:
        """The names of player 0 and player 1, if the file gives them."""
        return self.headers.get("players")

    @property
    def _state(self) -> rules.State:
        return self._states[-1]

    @property
    def edition(self) -> str:
        return self._edition

    @property
    def automa(self) -> AutomaSide | None:
        """What the Automa has and has done; None in a game of two people."""
        return (
            opponent.side_of(list(map(Solo, self._states, self._automas)), self._moves)
            if self._automas
            else None
        )

    @property
    def moves(self) -> list[Move]:
        """The moves played so far."""
        return self._moves[:]

    @property
    def movers(self) -> list[int]:
        """The player who made each of the moves."""
        steps = zip(self._states, self._moves, strict=False)
        return [AUTOMA if move.startswith("budget") else state.seat for state, move in steps]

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
        return patches_in(self._state.circle)

    @property
    def players(self) -> list[Player]:
        """Player 0 and player 1, as they stand now."""
        return [
            Player(file.quilt_rows(p.quilt), p.buttons, p.income, p.time, p.bonus > 0)
            for p in file.by_seat(self._state)
        ]

    def is_over(self) -> bool:
        return rules.is_over(self._state)

    def scores(self) -> tuple[int, int]:
        """Both scores, as they would be if the game ended now."""
        first, second = file.by_seat(self._state)
        return rules.score(first), opponent.score_of(solo_of(self)).total if self._automas else rules.score(
            second
        )

    def breakdown(self) -> tuple[Score, Score | AutomaScore]:
        """The parts of both scores."""

        def parts(player: rules.PlayerState) -> Score:
            empty = empty_cells(player.quilt).bit_count()
            return Score(player.buttons, player.bonus, empty, EMPTY_CELL_PENALTY * empty, rules.score(player))

        first, second = file.by_seat(self._state)
        return parts(first), opponent.score_of(solo_of(self)) if self._automas else parts(second)

    def _margin(self) -> int:
        scores = self.scores()
        return scores[self.to_move] - scores[1 - self.to_move]

    def tie_reason(self) -> str | None:
        """Why a game that ended with equal scores has a winner; None for any other game."""
        if not self.is_over() or self._margin() != 0:
            return None
        return f"The scores are equal, so player {self.winner()} wins for reaching space {LAST_SPACE} first."

    def winner(self) -> int | None:
        """The winning player, or None while the game goes on."""
        if not self.is_over():
            return None
        return self.to_move if rules.outcome(self._margin()) > 0 else 1 - self.to_move

    def legal_moves(self) -> list[Move]:
        """Every move of the player to move, with each placement of each patch; or the Automa's cards."""
        if self._automas and self.to_move == AUTOMA:
            return [Move(f"card:{card}") for card in opponent.cards_to_come(solo_of(self))]
        found = [0] * rules.MAX_MOVES
        return [write_move(move) for move in found[: rules.list_moves(self._state, found)]]

    def push(self, move: str) -> None:
        """Play a move, in the notation or as people say it. An illegal one raises `InputError`."""
        with naming_the_move(move, len(self._moves) + 1):
            code = read_next_move(self, move)
        self._play(code)

    def _play(self, move: int) -> None:
        if self._automas:
            state, automa = solo_rules.play(solo_of(self), move)
            self._automas.append(automa)
        else:
            state = rules.play(self._state, move)
        self._states.append(state)
        self._moves.append(opponent.write_chance_move(move) if move >= solo_rules.CARD else write_move(move))
        self._play_on()

    def deal(self, seed: int = 0) -> list[Move]:
        """Turn up the Automa's shuffled cards until it is the person's turn, and return those moves.

        The order follows from the game's circle and the seed, so taking a move back does not change it.
        """
        if not self._automas:
            raise InputError("only a game against the Automa has cards")
        before, seed = len(self._moves), whole_number(seed, "the seed", 0, MAX_SEED)
        while True:
            shuffles = (
                sum(bool(move.card) for move in self._moves) + solo_rules.PUT_ASIDE
            ) // solo_rules.DECK_SIZE
            move = opponent.dealt(solo_of(self), f"{patches_in(self._states[0].circle)} {seed} {shuffles}")
            if move is None:
                return self._moves[before:]
            self._play(move)

    def _play_on(self) -> None:
        """A resignation holds only for the position in which it was made."""
        if "resigned" in self._headers:
            self._headers = headers.read_headers(self._headers | {"resigned": None})

    def pop(self) -> Move:
        """Take back the last move and return it."""
        if not self._moves:
            raise InputError("there is no move to take back")
        del self._states[-1], self._automas[-1:]
        self._play_on()
        return self._moves.pop()

    def check_start(self) -> None:
        """Refuse a game that is joined at a position which no play leads to, as far as a glance can tell.

        Such a position may still be loaded and analysed, as a study.
        """
        file.check_reachable(self._states[0], self._edition)

    def perft(self, depth: int, *, stop: threading.Event | None = None) -> int:
        """The number of move sequences of exactly this length; a lower bound if `stop` cuts it short."""
        return enumeration.perft(state_of(self), whole_number(depth, "the depth", 0, 1000), stop)

    def key(self) -> Hashable:
        """Equal for equal positions, however they were reached, and different for all others."""
        state = self._state
        table = *state.mover, *state.other, *state.circle, state.leather, bool(state.leather_due)
        return (state.seat, *table, *self._automas[-1:])

    def observation(self, player: int | None = None) -> np.ndarray:
        """The table as a player sees it. By default that is the mover, as in `Batch.observations()`."""
        seat = self.to_move if player is None else whole_number(player, "the player", 0, 1)
        seen = np.empty(encoding.OBSERVATION, np.float32)
        encoding.observe(state_of(self), seat, seen)
        return seen

    def action_mask(self) -> np.ndarray:
        """Whether each action of `Batch` is legal here, as a row of `Batch.legal`."""
        return encoding.legal_mask(state_of(self))

    def action(self, move: str) -> int:
        """The number by which `Batch` knows a legal move."""
        state = state_of(self)
        with naming_the_move(move):
            return encoding.action_of(state, read_legal_move(state, move))

    def move(self, action: int) -> Move:
        """The move that a legal action of `Batch` stands for."""
        action = whole_number(action, "the action", 0, encoding.ACTIONS - 1)
        legal = [False] * encoding.ACTIONS  # Python fills a list faster than an array
        encoding.mark_actions(state_of(self), legal)
        if not legal[action]:
            raise InputError(f"action {action} is illegal here")
        return write_move(encoding.move_of(self._state, action))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        return f"Game.from_dict({self.to_dict()!r})"

    def __rich__(self) -> "Text":
        from quiltsolve.patchwork.draw.text import draw_table

        return draw_table(picture_of(self))

    def __str__(self) -> str:
        return self.__rich__().plain

    def _repr_svg_(self) -> str:
        from quiltsolve.patchwork.draw.svg import draw_table

        return draw_table(picture_of(self))


def game_at(state: rules.State, edition: str) -> Game:
    """A game that is joined at this state."""
    return Game({"edition": edition, "circle": patches_in(state.circle), "start": file.write_start(state)})


def read_game(game: object, taker: str) -> Game:
    """A user's `game` argument."""
    if not isinstance(game, Game):
        raise InputError(f"{taker} takes a Game; make one with Game.new, Game.load or Game.from_dict")
    return game


def read_next_move(game: Game, text: str) -> int:
    """The move that `text` names. Unless it is legal, an error says why not."""
    if game._automas and (game.to_move == AUTOMA or opponent.is_chance_move(text)):
        return opponent.read_chance_move(solo_of(game), text)
    return read_legal_move(game._state, text)


def is_solo(game: Game) -> bool:
    return bool(game._automas)


def solo_of(game: Game) -> Solo:
    return Solo(game._state, game._automas[-1])


def table_of(game: Game) -> rules.State:
    """The position without the Automa's cards and score. That is enough to read the person's moves."""
    return game._state


def state_of(game: Game) -> rules.State:
    """The position as the two-player rules and searches hold it. It is for this package, not for users."""
    if game._automas:
        raise InputError("this needs a game of two players, not one against the Automa", kind="automa")
    return game._state


def box_in(game: Game) -> int:
    """Whose price tags the game's patches carry."""
    return game._state.circle.box


def picture_of(game: Game) -> Table:
    """The table, for the functions in `draw`."""
    seats, names = [], game.names or ["", ""]
    for seat, (now, first) in enumerate(zip(game.players, game.at(0).players, strict=True)):
        own = [move for move, mover in zip(game.moves, game.movers, strict=True) if mover == seat]
        pieces = [sewn_piece(move.patch, move.cells) for move in own if move.cells]
        pieces.append(plain_cloth(first.quilt))
        seats.append(Seat(pieces, now.buttons, now.income, now.time, now.has_bonus, names[seat]))
    if is_solo(game):
        seats[AUTOMA] = seats[AUTOMA]._replace(
            name=names[AUTOMA] or "Automa", panel=opponent.panel_of(solo_of(game))
        )
    leather = [space for space in LEATHER_SPACES[game.edition] if game._state.leather >> space & 1]
    if not game.is_over():
        status = f"Player {game.to_move} to {'sew a leather patch' if game.leather_due else 'move'}."
        if is_solo(game) and game.to_move == AUTOMA:
            status = "Player 1, the Automa, to turn up a card."
        if (loser := game.headers.get("resigned")) is not None:
            status = f"Player {loser} resigned, so player {1 - loser} wins."
            return Table(status, seats, None, game.circle, leather, [], box_in(game))
        return Table(status, seats, game.to_move, game.circle, leather, [], box_in(game))
    high, low = sorted(game.scores(), reverse=True)
    status = f"Player {game.winner()} wins, {high} to {low}"
    ending = [f"Player {seat}: {score}" for seat, score in enumerate(game.breakdown())]
    if reason := game.tie_reason():
        status += ", by finishing first"
        ending.append(reason)
    return Table(f"{status}.", seats, None, game.circle, leather, ending, box_in(game))
