"""The results file of a match: a JSON line a game, appended as each one ends."""

import contextlib
import json
import os
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from quiltsolve.errors import InputError
from quiltsolve.files.json_files import parse_json
from quiltsolve.files.lock import locked
from quiltsolve.files.text import FilePath
from quiltsolve.files.values import check_format, fields, whole_number
from quiltsolve.patchwork.game.game import MAX_SEED

FORMAT = 1
MAX_GAMES = 1_000_000
_LINE_START = b'{"format": %d, "match": ' % FORMAT


class Result(NamedTuple):
    """One game. Players are numbered as they were named, not by seat."""

    number: int  # games 2n and 2n + 1 share a circle; player 0 starts the even one
    winner: int
    scores: list[int] | None  # None if the game was forfeited
    fault: str | None  # what the loser did wrong
    game: dict[str, Any]
    win_chances: list[float | None]  # what the mover said at each move


class ResultsFile:
    """`match` says which match the games belong to; it is None while there are none."""

    def __init__(self, file: IO[bytes], path: FilePath) -> None:
        self._file, self._path = file, path
        self.match: dict[str, Any] | None = None
        self.results: dict[int, Result] = {}
        file.seek(0)
        self._sound_bytes, self._ends_line = 0, True
        for number, line in enumerate(file, 1):
            try:
                if line.strip():
                    self._take(line.decode("utf-8-sig", errors="replace"))
            except InputError as error:
                if line.endswith(b"\n") or not _LINE_START.startswith(line[: len(_LINE_START)]):
                    raise InputError(f"{path}, line {number}, is not a match result: {error}") from None
                break  # a kill cut the last line short; its game is played again
            self._sound_bytes, self._ends_line = self._sound_bytes + len(line), line.endswith(b"\n")

    def _take(self, line: str) -> None:
        data = parse_json(line, "it")
        check_format(data, "it", FORMAT)
        given = fields(data, "it", ["format", "match", *Result._fields])
        match = fields(given["match"], '"match"', ["players", "edition", "seed"])
        whole_number(match["seed"], '"seed"', 0, MAX_SEED)
        if self.match not in (None, match):
            raise InputError("it belongs to another match than the lines before it")
        scores = given["scores"]
        if scores is not None:
            if not isinstance(scores, list) or len(scores) != 2:
                raise InputError('"scores" must be two numbers')
            given["scores"] = [whole_number(score, "a score", -1000, 1000) for score in scores]
        given["number"] = whole_number(given["number"], '"number"', 0, MAX_GAMES)
        given["winner"] = whole_number(given["winner"], '"winner"', 0, 1)
        self.match = match
        self.results.setdefault(given["number"], Result(*(given[name] for name in Result._fields)))

    def append(self, match: dict[str, Any], result: Result) -> None:
        line = json.dumps({"format": FORMAT, "match": match, **result._asdict()})
        data = b"\n" * (not self._ends_line) + line.encode() + b"\n"
        try:
            self._file.truncate(self._sound_bytes)
            self._file.write(data)
            self._file.flush()
            os.fsync(self._file.fileno())
        except OSError as error:
            raise InputError(f"cannot write {self._path}: {error.strerror}") from None
        self._sound_bytes, self._ends_line = self._sound_bytes + len(data), True


@contextlib.contextmanager
def open_results(path: FilePath) -> Iterator[ResultsFile]:
    if str(path) == "-" or (os.path.exists(path) and not os.path.isfile(path)):
        raise InputError(f"results go to an ordinary file, so that the match can resume; {path} is not one")
    try:
        file = open(path, "a+b")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    with file, locked(path, f"another match is writing to {path}"):
        yield ResultsFile(file, path)
