"""A player's description, such as `greedy` or `alphabeta:time=0.4,threads=2`, read and checked."""

import functools
import hashlib
import os
import re
import shlex
import shutil
import sys
from dataclasses import dataclass
from typing import NamedTuple

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import choose, duration
from quiltsolve.patchwork.analysis.best_move import DEFAULT_HASH_MB, read_move_limit, read_settings
from quiltsolve.patchwork.analysis.levels import LEVELS
from quiltsolve.patchwork.engine.engine import Settings
from quiltsolve.patchwork.engine.evaluation import weights
from quiltsolve.patchwork.engine.params import TUNABLES
from quiltsolve.patchwork.lab.players import fingerprint
from quiltsolve.patchwork.lab.players.functions import UserFunction, find_function
from quiltsolve.runtime.limit import Limit

DEFAULT_LIMIT = Limit(0.1)
UNKNOWN_CODE = "unknown"


def tunables_of(search: str) -> list[str]:
    """The names of the parameters that this player has."""
    has_any = search in ("alphabeta", "mcts")
    return [name for name, each in TUNABLES.items() if has_any and each.search in (search, "solver")]


_OPTIONS: dict[str, list[str]] = {
    "random": [],
    "greedy": [],
    **{level: [] for level in LEVELS},
    "classic": ["time", "nodes"],
    "alphabeta": ["time", "nodes", "threads", "hash", "weights", *tunables_of("alphabeta")],
    "mcts": ["time", "nodes", "threads", "hash", "weights", *tunables_of("mcts")],
    "program": ["time", "nodes", "timeout", "startup", "position"],
    "codingame": ["time", "nodes", "timeout", "startup"],
    "python": [],
}
_OUTSIDE = ("program", "codingame")
_SWITCH = {"yes": True, "no": False, "true": True, "false": False, "1": True, "0": False}
_STARTUP_SECONDS = 10.0


class Command(NamedTuple):
    words: tuple[str, ...]
    timeout: float  # seconds for a move
    startup: float  # more seconds for the first move after a start
    with_position: bool  # whether requests carry the position and the legal moves


@dataclass(frozen=True)
class Entrant:
    """All that a worker needs to set a player up."""

    name: str
    kind: str
    limit: Limit | None = None
    settings: Settings | None = None
    command: Command | None = None
    function: UserFunction | None = None
    engine: str | None = None  # its fingerprint, for a search or a level

    @property
    def threads(self) -> int:
        return self.settings.threads if self.settings else 1

    @property
    def has_own_weights(self) -> bool:
        return self.settings is not None and self.settings.weights != weights.shipped()

    @functools.cached_property
    def identity(self) -> str:
        """The same for two entrants that play alike, however they were written. Files hold it.

        Ask before the first game, since a function may change its own values as it plays.
        """
        parts, code = ["function" if self.function else self.kind], self.engine
        if self.limit:
            parts += [f"nodes={self.limit.nodes}" if self.limit.nodes else f"time={self.limit.seconds}"]
        if self.settings and self.kind != "classic":
            parts += [f"{name}={value}" for name, value in self.settings.params.changed().items()]
            digest = hashlib.sha256(self.settings.weights).hexdigest()[:12]
            parts += [f"threads={self.threads}", f"hash={self.settings.megabytes}", f"weights={digest}"]
        if self.command:
            parts += [shlex.join(self.command.words)]
            code = fingerprint.of_program(self.command.words) or UNKNOWN_CODE
        if self.function:
            parts += [self.function.name]
            code = fingerprint.of_function(self.function.load()) or UNKNOWN_CODE
        return " ".join([*parts, f"code={code}"] if code else parts)


def files_read_by(player: str) -> list[str]:
    """The words of a player's description that are files, and so must not be written over."""
    rest = player.partition(":")[2]
    parts = [rest.rpartition(":")[0], *re.split("[,=]", rest), *re.split(r"""[,=\s"']""", rest)]
    quotations = [match[2] for match in re.finditer(r"""(["'])(.*?)\1""", rest)]
    return [word for word in map(str.strip, parts + quotations) if os.path.isfile(word)]


def with_options(player: str, values: dict[str, int]) -> str:
    """A search's description, with these options added or replaced."""
    kind, _, rest = player.partition(":")
    given = (option.partition("=") for option in rest.split(",") if option.strip())
    known = _OPTIONS[choose(kind, _OPTIONS, "player")]
    options = {choose(key, known, "option"): value for key, _, value in given} | values
    return f"{kind}:" + ",".join(f"{key}={value}" for key, value in options.items())


def read_entrant(text: str, default: Limit) -> Entrant:
    name, _, rest = text.partition(":")
    kind = choose(name, _OPTIONS, "player")
    if kind == "python":
        return Entrant(text, kind, function=UserFunction(find_function(rest)))
    options: dict[str, str] = {}
    while option := re.match(r"\s*([\w-]+)\s*=([^,]*)(,|$)", rest):
        if not _OPTIONS[kind]:
            raise InputError(f"the player {kind} takes no options")
        key = choose(option[1], _OPTIONS[kind], f"option for {kind}:")
        if key in options:
            raise InputError(f"the option {key} is given twice for {kind}")
        options[key], rest = option[2].strip(), rest[option.end() :]
    if rest.strip() and kind not in _OUTSIDE:
        raise InputError(
            f"write a player's options as in alphabeta:time=0.4,threads=2, not as {quoted(rest)}"
        )
    if not _OPTIONS[kind]:
        return Entrant(text, kind, engine=fingerprint.of_engine() if kind in LEVELS else None)
    limit = read_move_limit(_seconds(options, "time"), options.get("nodes"), default)
    if kind in _OUTSIDE:
        return Entrant(text, kind, limit, command=_read_command(kind, rest, options, limit))
    hash_mb = 1 if kind == "classic" else options.get("hash", DEFAULT_HASH_MB)
    params = {name: value for name, value in options.items() if name in TUNABLES}
    settings = read_settings(kind, options.get("threads", 1), hash_mb, options.get("weights"), params)
    return Entrant(text, kind, limit, settings, engine=fingerprint.of_engine())


def _seconds(options: dict[str, str], key: str) -> float | None:
    if key not in options:
        return None
    try:
        number = float(options[key])
    except ValueError:
        raise InputError(f"{key} must be a number of seconds, not {quoted(options[key])}") from None
    return duration(number, key)


def _read_command(kind: str, line: str, options: dict[str, str], limit: Limit) -> Command:
    words = split_command(line)
    if not words:
        raise InputError(f'an outside player needs a command, as in "{kind}:python bot.py"')
    if not shutil.which(words[0]):
        raise InputError(f"there is no program {quoted(words[0])}")
    usual_timeout = 10 + limit.nodes / 100_000 if limit.nodes else 1 + 2 * limit.seconds
    return Command(
        tuple(words),
        _seconds(options, "timeout") or usual_timeout,
        _seconds(options, "startup") or _STARTUP_SECONDS,
        _SWITCH[choose(options.get("position", "no"), _SWITCH, "value for position:")],
    )


def split_command(line: str) -> list[str]:
    """The words of a command line. On Windows a backslash belongs to a path, and escapes nothing."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""
    try:
        return list(lexer)
    except ValueError as error:
        raise InputError(f"cannot read the command {quoted(line)}: {str(error).lower()}") from None
