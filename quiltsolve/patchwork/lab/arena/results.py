"""The results file of a match or tournament: a JSON line a game, appended as each one ends.

Format 1 is a match of two players on shuffled circles. Format 2 adds given starts and more players,
and format 3 the count of a CodinGame bot's replaced moves. Each line has the lowest format that holds it.
"""

import contextlib
import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from quiltsolve.errors import InputError
from quiltsolve.files import kinds
from quiltsolve.files.atomic import naming_the_file, write_atomically
from quiltsolve.files.json_files import parse_json
from quiltsolve.files.text import MAX_BYTES, FilePath, decode, file_name
from quiltsolve.files.values import check_format, fields, whole_number
from quiltsolve.patchwork.game.game import MAX_SEED, Game
from quiltsolve.patchwork.lab.resuming import claimed

NEWEST_FORMAT = 3
MAX_GAMES = 1_000_000

_LINE_STARTS = [f'{{"format": {version}, "match": ' for version in range(1, NEWEST_FORMAT + 1)]
_FIRST_KEYS = re.compile(r'^\s*\{\s*"format":\s*\d+,\s*"match":', re.MULTILINE)
_NOTES = "#", "//", "```"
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
    replaced_moves: tuple[int, int] = field(default=(0, 0), repr=False)  # in the order of `players`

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
    if any(result.replaced_moves):
        line |= {"format": 3, "replaced_moves": result.replaced_moves}
    return json.dumps(line).encode() + b"\n"


def _read_line(line: str) -> tuple[dict[str, Any], MatchGame]:
    data = parse_json(line, "it")
    kinds.check_kind(data, "it", kinds.MATCH)
    check_format(data, "it", NEWEST_FORMAT)
    given = fields(data, "it", _KEYS, ["players", "replaced_moves"])
    match = fields(given["match"], '"match"', ["players", "edition", "seed"], ["starts"])
    match["seed"] = whole_number(match["seed"], '"seed"', 0, MAX_SEED)
    players = _two_numbers(given.get("players", [0, 1]), '"players"')
    winner = whole_number(given["winner"], '"winner"', 0, 1000)
    if winner not in players:
        raise InputError(f'"winner" must be {players[0]} or {players[1]}')
    fault, _, traceback = str(given["fault"] or "").partition("\n")
    return match, MatchGame(
        whole_number(given["number"], '"number"', 0, MAX_GAMES),
        players,
        winner,
        None if given["scores"] is None else list(_two_numbers(given["scores"], '"scores"')),
        fault or None,
        traceback or None,
        given["game"],
        given["win_chances"],
        _two_numbers(given.get("replaced_moves", [0, 0]), '"replaced_moves"'),
    )


def _two_numbers(value: object, what: str) -> tuple[int, int]:
    if not isinstance(value, list) or len(value) != 2:
        raise InputError(f"{what} must be two numbers")
    first, second = (whole_number(number, f"a number in {what}", -1000, 1000) for number in value)
    return first, second


class ResultsFile:
    """`match` says which match the games belong to; it is None while there are none."""

    def __init__(self, path: FilePath, data: bytes) -> None:
        self._path = path
        self.match: dict[str, Any] | None = None
        self.results: dict[int, MatchGame] = {}
        *lines, last = decode(data, str(path)).split("\n") if data else [""]
        if last.strip() and not _is_cut_short(last):  # by a kill; its game is played again
            lines.append(last)
        for number, line in enumerate(lines, 1):
            try:
                if line.strip() and not line.lstrip().startswith(_NOTES):
                    self._take(*_read_line(line))
            except InputError as error:
                raise InputError(f"{path}, line {number}, is not a match result: {error}") from None
        if not self.results and "".join(lines).strip():
            raise InputError(f"{path} holds notes, but no match results")
        # A line cannot be added to a broken one, or to text in another encoding.
        sound = "".join(f"{line}\n" for line in lines).encode()
        self._mended = None if sound == data else sound

    def _take(self, match: dict[str, Any], result: MatchGame) -> None:
        if self.match not in (None, match):
            raise InputError("it belongs to another match than the lines before it")
        self.match = match
        self.results.setdefault(result.number, result)

    def append(self, match: dict[str, Any], result: MatchGame) -> None:
        if self._mended is not None:
            write_atomically(self._path, self._mended)
            self._mended = None
        with naming_the_file(self._path), open(self._path, "ab") as file:
            file.write(_write_line(match, result))
            file.flush()
            os.fsync(file.fileno())


def _is_cut_short(line: str) -> bool:
    """Whether this is the beginning of one of our lines, but not the whole."""
    begins_well = any(start.startswith(line[: len(start)]) for start in _LINE_STARTS)
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return begins_well
    return False


def _load(path: FilePath) -> ResultsFile:
    try:
        with open(file_name(path), "rb") as file:
            head = file.read(MAX_BYTES)
            if len(head) == MAX_BYTES:  # a huge file of another kind is refused before it fills the memory
                start = decode(head, str(path))
                ResultsFile(path, (start.rpartition("\n")[0] or start).encode())
            return ResultsFile(path, head + file.read())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


@contextlib.contextmanager
def open_results(path: FilePath) -> Iterator[ResultsFile]:
    """For one writer at a time. A new file is made with its first game."""
    with claimed(path, "match"):
        yield _load(path) if os.path.exists(path) else ResultsFile(path, b"")


def is_results_file(path: FilePath) -> bool:
    """Whether the file begins as a results file does. Standard input is never read."""
    with contextlib.suppress(OSError, InputError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                # The keys are ASCII, to which UTF-16 only adds zeros.
                return bool(_FIRST_KEYS.search(file.read(400).replace(b"\0", b"").decode("ascii", "ignore")))
    return False


def read_results(path: FilePath) -> list[MatchGame]:
    """The games in a results file, by their numbers. The match may still be running."""
    return [result for _, result in sorted(_load(path).results.items())]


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
