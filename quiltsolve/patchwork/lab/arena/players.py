"""The players of a match, from descriptions such as `greedy` or `alphabeta:time=0.4,threads=2`."""

import hashlib
import random
import re
import shlex
import shutil
from collections.abc import Callable
from typing import NamedTuple

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import choose, duration
from quiltsolve.patchwork.engine.best_move import DEFAULT_HASH_MB, analyse, read_move_limit, read_settings
from quiltsolve.patchwork.engine.engine import Engine, Settings
from quiltsolve.patchwork.engine.greedy import greedy_move
from quiltsolve.patchwork.game.game import Game, state_of
from quiltsolve.patchwork.game.notation import write_move
from quiltsolve.patchwork.lab.arena.outside import Command, Program
from quiltsolve.patchwork.model.state import count_moves
from quiltsolve.runtime.limit import Limit

_OPTIONS = {
    "random": [],
    "greedy": [],
    "classic": ["time", "nodes"],
    "alphabeta": ["time", "nodes", "threads", "hash", "weights"],
    "mcts": ["time", "nodes", "threads", "hash", "weights"],
    "program": ["time", "nodes", "timeout", "startup"],
}
_STARTUP_SECONDS = 10.0

# A player takes the game and the dice, and gives a move and, if it has one, its chance to win.
Player = Callable[[Game, random.Random], tuple[str, float | None]]


class Entrant(NamedTuple):
    """All that a worker needs to set a player up."""

    kind: str
    limit: Limit | None = None
    settings: Settings | None = None
    command: Command | None = None

    @property
    def threads(self) -> int:
        return self.settings.threads if self.settings else 1

    def identity(self) -> str:
        """The same for two entrants that play alike, however they were written."""
        parts = [self.kind]
        if self.limit:
            parts += [f"nodes={self.limit.nodes}" if self.limit.nodes else f"time={self.limit.seconds}"]
        if self.settings and self.kind != "classic":
            digest = hashlib.sha256(self.settings.weights).hexdigest()[:12]
            parts += [f"threads={self.threads}", f"hash={self.settings.megabytes}", f"weights={digest}"]
        return " ".join(parts + ([shlex.join(self.command.words)] if self.command else []))


def _number(text: str | None, what: str) -> float | None:
    try:
        return None if text is None else float(text)
    except ValueError:
        raise InputError(f"{what} must be a number of seconds, not {quoted(text)}") from None


def read_entrant(text: str, default: Limit) -> Entrant:
    name, _, rest = text.partition(":")
    kind = choose(name, _OPTIONS, "player")
    options: dict[str, str] = {}
    while option := re.match(r"\s*([\w-]+)\s*=([^,]*)(,|$)", rest):
        if not _OPTIONS[kind]:
            raise InputError(f"the player {kind} takes no options")
        key = choose(option[1], _OPTIONS[kind], f"option for {kind}:")
        if key in options:
            raise InputError(f"the option {key} is given twice for {kind}")
        options[key], rest = option[2].strip(), rest[option.end() :]
    if rest.strip() and kind != "program":
        raise InputError(
            f"write a player's options as in alphabeta:time=0.4,threads=2, not as {quoted(rest)}"
        )
    if not _OPTIONS[kind]:
        return Entrant(kind)
    limit = read_move_limit(_number(options.get("time"), "time"), options.get("nodes"), default)
    if kind == "program":
        return Entrant(kind, limit, command=_read_command(rest, options, limit))
    hash_mb = 1 if kind == "classic" else options.get("hash", DEFAULT_HASH_MB)
    return Entrant(
        kind, limit, read_settings(kind, options.get("threads", 1), hash_mb, options.get("weights"))
    )


def _read_command(line: str, options: dict[str, str], limit: Limit) -> Command:
    try:
        words = shlex.split(line)
    except ValueError as error:
        raise InputError(f"cannot read the command {quoted(line)}: {str(error).lower()}") from None
    if not words:
        raise InputError('an outside player needs a command, as in "program:python bot.py"')
    if not shutil.which(words[0]):
        raise InputError(f"there is no program {quoted(words[0])}")
    timeout = 10 + limit.nodes / 100_000 if limit.nodes else 1 + 2 * limit.seconds
    timeout, startup = (
        duration(_number(options[key], key), key) if key in options else usual
        for key, usual in (("timeout", timeout), ("startup", _STARTUP_SECONDS))
    )
    return Command(tuple(words), timeout, startup)


def set_up(entrant: Entrant) -> Player:
    _, limit, settings, command = entrant
    if command and limit:
        program = Program(command)
        return lambda game, dice: (program.ask(game, limit), None)
    if settings and limit:
        engine = Engine(settings)

        def think(game: Game, dice: random.Random) -> tuple[str, float | None]:
            if count_moves(state_of(game)) == 1:
                return game.legal_moves()[0], None
            analysis = analyse(engine, game, limit)
            return analysis.move, analysis.win_chance

        return think
    if entrant.kind == "greedy":
        return lambda game, dice: (write_move(greedy_move(state_of(game))), None)
    return lambda game, dice: (dice.choice(game.legal_moves()), None)
