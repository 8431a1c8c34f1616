"""An entrant set up to play, with the engine or the outside program that it needs."""

import contextlib
import random
import sys
import threading
import traceback
from typing import NamedTuple

from quiltsolve.errors import InputError, quoted
from quiltsolve.patchwork.analysis.best_move import analyse
from quiltsolve.patchwork.analysis.candidate import Candidate
from quiltsolve.patchwork.analysis.levels import LEVELS, engine_move
from quiltsolve.patchwork.analysis.result import Analysis
from quiltsolve.patchwork.engine.baselines.greedy import greedy_move
from quiltsolve.patchwork.engine.engine import Engine, Settings
from quiltsolve.patchwork.engine.params import Params
from quiltsolve.patchwork.game.game import Game, state_of
from quiltsolve.patchwork.game.notation import write_move
from quiltsolve.patchwork.lab.players import codingame, fingerprint, protocol
from quiltsolve.patchwork.lab.players.entrants import Command, Entrant
from quiltsolve.patchwork.lab.players.functions import Function, in_one_line
from quiltsolve.patchwork.lab.players.outside import Conversation, Forfeit
from quiltsolve.patchwork.model.state import count_moves
from quiltsolve.runtime.limit import Limit


class Reply(NamedTuple):
    move: str  # not yet known to be legal
    win_chance: float | None = None
    replaced: bool = False  # it stands for an illegal answer, by CodinGame's rule


class Contestant:
    """Plays one game at a time."""

    uses_global_dice = False

    def choose(self, game: Game, dice: random.Random) -> Reply:
        """Raises `Forfeit` if it has no move to give."""
        raise NotImplementedError

    def end_game(self, forfeited: bool) -> None:
        """Make ready for another game."""

    def close(self) -> None:
        """Stop for good. Another thread may be waiting in `choose`."""


def set_up(entrant: Entrant) -> Contestant:
    if entrant.engine not in (None, fingerprint.of_engine()):
        raise InputError(
            "a worker has another version of the engine; give all the same release of quiltsolve"
        )
    if entrant.function:
        return _Function(entrant.function.load(), prints_to_stderr=entrant.kind == "python")
    if entrant.kind in LEVELS:
        return _Level(entrant.kind)
    if entrant.command and entrant.limit:
        outside = _CodinGameBot if entrant.kind == "codingame" else _Program
        return outside(entrant.command, entrant.limit)
    if entrant.settings and entrant.limit:
        return SearchContestant(entrant.settings, entrant.limit)
    return _Greedy() if entrant.kind == "greedy" else _Random()


class _Random(Contestant):
    def choose(self, game: Game, dice: random.Random) -> Reply:
        return Reply(dice.choice(game.legal_moves()))


class _Greedy(Contestant):
    def choose(self, game: Game, dice: random.Random) -> Reply:
        return Reply(write_move(greedy_move(state_of(game))))


class _Level(Contestant):
    def __init__(self, level: str) -> None:
        self._level, self._stop = level, threading.Event()

    def choose(self, game: Game, dice: random.Random) -> Reply:
        return Reply(engine_move(game, self._level, self._stop))

    def close(self) -> None:
        self._stop.set()


class SearchContestant(Contestant):
    def __init__(self, settings: Settings, limit: Limit) -> None:
        self._engine, self._limit, self._stop = Engine(settings), limit, threading.Event()

    def choose(self, game: Game, dice: random.Random) -> Reply:
        if count_moves(state_of(game)) == 1:
            return Reply(game.legal_moves()[0])
        analysis = self.analyse(game)
        return Reply(analysis.move, analysis.win_chance)

    def retune(self, params: Params) -> None:
        self._engine.params = params

    def analyse(self, game: Game, top: int = 1) -> Analysis:
        return analyse(self._engine, game, self._limit.restarted(self._stop), top)

    def close(self) -> None:
        self._stop.set()


class _Function(Contestant):
    """On the command line, standard output is the answer's, so what the function prints goes aside."""

    uses_global_dice = True

    def __init__(self, function: Function, prints_to_stderr: bool) -> None:
        self._function, self._prints_to_stderr = function, prints_to_stderr

    def choose(self, game: Game, dice: random.Random) -> Reply:
        try:
            with (
                contextlib.redirect_stdout(sys.stderr) if self._prints_to_stderr else contextlib.nullcontext()
            ):
                found = self._function(game.copy())  # it may push and pop at will
        except (Exception, SystemExit) as error:
            its_own = error.__traceback__ and error.__traceback__.tb_next
            lines = traceback.format_exception(type(error), error, its_own)
            raise Forfeit(f"raised {in_one_line(error)}", "".join(lines).strip()) from None
        return Reply(found.move, found.win_chance) if isinstance(found, Candidate) else Reply(found)


class _Outside(Contestant):
    """A program that is started on the first question, and afresh after `_hang_up`."""

    _expects_end_of_input = True

    def __init__(self, command: Command, limit: Limit) -> None:
        self._command, self._limit = command, limit
        self._conversation: Conversation | None = None
        self._lock, self._closed = threading.Lock(), False

    def _running(self) -> Conversation:
        with self._lock:
            if self._closed:
                raise Forfeit("it has been closed")
            self._conversation = self._conversation or Conversation(self._command)
            return self._conversation

    def _hang_up(self) -> None:
        with self._lock:
            if self._conversation:
                self._conversation.close(self._expects_end_of_input)
            self._conversation = None

    def close(self) -> None:
        self._closed = True
        self._hang_up()


class _Program(_Outside):
    def choose(self, game: Game, dice: random.Random) -> Reply:
        conversation = self._running()
        line = conversation.ask([protocol.write_request(game, self._limit, self._command.with_position)])
        if (move := protocol.move_in(line)) is None:
            raise conversation.forfeit(f"bad answer: {quoted(line)} holds no move")
        return Reply(move)

    def end_game(self, forfeited: bool) -> None:
        if forfeited:  # a late or doubled answer must not spoil the next game
            self._hang_up()


class _CodinGameBot(_Outside):
    _expects_end_of_input = False  # these bots loop for ever, and crash on it

    def choose(self, game: Game, dice: random.Random) -> Reply:
        opening = [] if self._conversation else codingame.write_opening(game)
        conversation = self._running()
        line = conversation.ask([*opening, *codingame.write_turn(game)])
        if (answer := codingame.read_answer(game, line)) is None:
            raise conversation.forfeit(
                f"bad answer: {quoted(line)} is neither SKIP nor PLAY id x y flip turns"
            )
        return Reply(answer.move, replaced=answer.replaced)

    def end_game(self, forfeited: bool) -> None:
        self._hang_up()
