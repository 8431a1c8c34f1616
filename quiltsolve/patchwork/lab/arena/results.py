"""The results file of a match or tournament: a JSON line a game, appended as each one ends.

Format 1 is a match of two players on shuffled circles. Format 2 adds given starts and more players.
"""

import codecs
import contextlib
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any

from quiltsolve.errors import InputError
from quiltsolve.files.json_files import parse_json
from quiltsolve.files.lock import locked
from quiltsolve.files.text import MAX_BYTES, FilePath
from quiltsolve.files.values import check_format, fields, whole_number
from quiltsolve.patchwork.game.game import MAX_SEED, Game

NEWEST_FORMAT = 2
MAX_GAMES = 1_000_000

_LINE_STARTS = [b'{"format": %d, "match": ' % version for version in range(1, NEWEST_FORMAT + 1)]
_KEYS = ["format", "match", "number", "winner", "scores", "fault", "game", "win_chances"]


@dataclass(frozen=True)
class MatchGame:
    """One game of a match or tournament. Players are numbered as they were named, not by seat."""

    number: int  # games 2n and 2n + 1 share a circle; `players[0]` has seat 0 in the even one
    players: tuple[int, int]
    winner: int
    scores: list[int] | None  # in the order of `players`; None if the game was forfeited
    fault: str | None  # what the loser did wrong
    traceback: str | None = field(repr=False)
    record: dict[str, Any] = field(repr=False)  # the game file
    win_chances: list[float | None] = field(repr=False)  # what the mover said at each move

    @property
    def loser(self) -> int:
        return sum(self.players) - self.winner

    @property
    def game(self) -> Game:
        return Game.from_dict(self.record)


def _write_line(match: dict[str, Any], result: MatchGame) -> bytes:
    fits_first = len(match["players"]) == 2 and "starts" not in match
    line: dict[str, Any] = {"format": 1 if fits_first else 2, "match": match, "number": result.number}
    if not fits_first:
        line["players"] = result.players
    line |= {
        "winner": result.winner,
        "scores": result.scores,
        "fault": f"{result.fault}\n{result.traceback}" if result.traceback else result.fault,
        "game": result.record,
        "win_chances": result.win_chances,
    }
    return json.dumps(line).encode() + b"\n"


def _read_line(line: bytes) -> tuple[dict[str, Any], MatchGame]:
    data = parse_json(line.decode("utf-8-sig", errors="replace"), "it")
    check_format(data, "it", NEWEST_FORMAT)
    given = fields(data, "it", _KEYS, ["players"])
    match = fields(given["match"], '"match"', ["players", "edition", "seed"], ["starts"])
    match["seed"] = whole_number(match["seed"], '"seed"', 0, MAX_SEED)
    players = _two_numbers(given.get("players", [0, 1]), '"players"')
    winner = whole_number(given["winner"], '"winner"', 0, 1000)
    if winner not in players:
        raise InputError(f'"winner" must be {players[0]} or {players[1]}')
    fault, _, traceback = str(given["fault"] or "").partition("\n")
    return match, MatchGame(
        whole_number(given["number"], '"number"', 0, MAX_GAMES),
        (players[0], players[1]),
        winner,
        None if given["scores"] is None else _two_numbers(given["scores"], '"scores"'),
        fault or None,
        traceback or None,
        given["game"],
        given["win_chances"],
    )


def _two_numbers(value: object, what: str) -> list[int]:
    if not isinstance(value, list) or len(value) != 2:
        raise InputError(f"{what} must be two numbers")
    return [whole_number(number, f"a number in {what}", -1000, 1000) for number in value]


class ResultsFile:
    """`match` says which match the games belong to; it is None while there are none."""

    def __init__(self, file: IO[bytes], path: FilePath) -> None:
        self._file, self._path = file, path
        self.match: dict[str, Any] | None = None
        self.results: dict[int, MatchGame] = {}
        self._sound_bytes, self._ends_line = 0, True
        file.seek(0)
        for number, line in enumerate(iter(lambda: file.readline(MAX_BYTES), b""), 1):
            try:
                if line.strip():
                    self._take(*_read_line(line))
            except InputError as error:
                if _is_cut_short(line):
                    break  # by a kill; its game is played again
                raise InputError(f"{path}, line {number}, is not a match result: {error}") from None
            self._sound_bytes, self._ends_line = self._sound_bytes + len(line), line.endswith(b"\n")

    def _take(self, match: dict[str, Any], result: MatchGame) -> None:
        if self.match not in (None, match):
            raise InputError("it belongs to another match than the lines before it")
        self.match = match
        self.results.setdefault(result.number, result)

    def append(self, match: dict[str, Any], result: MatchGame) -> None:
        data = _write_line(match, result)
        if not self._ends_line:
            data = b"\n" + data
        try:
            self._file.truncate(self._sound_bytes)
            self._file.write(data)
            self._file.flush()
            os.fsync(self._file.fileno())
        except OSError as error:
            raise InputError(f"cannot write {self._path}: {error.strerror}") from None
        self._sound_bytes, self._ends_line = self._sound_bytes + len(data), True


def _is_cut_short(line: bytes) -> bool:
    """Whether this is the beginning of one of our lines, at the end of the file."""
    if line.endswith(b"\n") or b"\r" in line or len(line) == MAX_BYTES:
        return False
    return any(start.startswith(line[: len(start)]) for start in _LINE_STARTS)


@contextlib.contextmanager
def open_results(path: FilePath) -> Iterator[ResultsFile]:
    """For one writer at a time. A new file that gets no game is removed."""
    existed = os.path.lexists(path)
    if str(path) == "-" or (os.path.exists(path) and not os.path.isfile(path)):
        raise InputError(f"results go to an ordinary file, so that the match can resume; {path} is not one")
    with locked(path, f"another match is writing to {path}"):
        try:
            file = open(path, "a+b")
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}") from None
        try:
            with file:
                yield ResultsFile(file, path)
        finally:
            with contextlib.suppress(OSError):
                if not existed and os.path.getsize(path) == 0:
                    os.unlink(path)


def is_results_file(path: FilePath) -> bool:
    """Whether the file begins as a results file does. Standard input is never read."""
    with contextlib.suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return file.read(100).removeprefix(codecs.BOM_UTF8).lstrip().startswith(tuple(_LINE_STARTS))
    return False


def read_results(path: FilePath) -> list[MatchGame]:
    """The games in a results file, by their numbers. The match may still be running."""
    try:
        with open(path, "rb") as file:
            results = ResultsFile(file, path).results
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    return [results[number] for number in sorted(results)]


def saved_game(path: FilePath, number: int) -> Game:
    """The game with this number in a results file."""
    number = whole_number(number, "the game's number", 0, MAX_GAMES)
    results = {result.number: result for result in read_results(path)}
    if number not in results:
        held = f"{len(results)} games, numbered from {min(results)} to {max(results)}" if results else "none"
        raise InputError(f"{path} has no game {number}; it holds {held}")
    try:
        return results[number].game
    except InputError as error:
        raise InputError(f"{path}, game {number}: {error}") from None
