"""Saving a game over its own file, without losing a person's comments or another program's moves."""

import contextlib
import os
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any

from quiltsolve.errors import InputError
from quiltsolve.files.atomic import check_writable, is_stream, write_atomically
from quiltsolve.files.comments import may_have_comments, rewritten
from quiltsolve.files.json_files import json_by_lines, parse_json
from quiltsolve.files.lock import locked
from quiltsolve.files.text import FilePath, decode, label, read_bytes

_SECONDS_TO_WAIT = 2  # for a program that is only saving
_held: ContextVar[tuple[str, ...]] = ContextVar("held", default=())


@contextlib.contextmanager
def held(path: FilePath) -> Iterator[None]:
    """Keep our other programs from saving this game meanwhile."""
    check_writable(path)
    if is_stream(path) or (place := os.path.realpath(path)) in _held.get():
        yield
        return
    with locked(path, f"{path} is open in another program; finish there first", _SECONDS_TO_WAIT):
        before = _held.set((*_held.get(), place))
        try:
            yield
        finally:
            _held.reset(before)


class GameFile:
    """Remembers where a game was read from, and what stood there. Copies of a game share one."""

    def __init__(self) -> None:
        self._place: str | None = None
        self._content = b""

    def read(self, path: FilePath) -> Any:
        self._content = read_bytes(path)
        self._place = None if is_stream(path) else os.path.realpath(path)
        return parse_json(self._content, label(path))

    def write(self, path: FilePath, data: dict[str, Any]) -> None:
        with held(path):
            if os.path.realpath(path) != self._place:
                return write_atomically(path, json_by_lines(data))
            if os.path.exists(path) and read_bytes(path) != self._content:
                raise InputError(f"{path} has changed since this game was read from it, so it stays as it is")
            by_hand = may_have_comments(self._content)
            content = (
                rewritten(decode(self._content), data, str(path)) if by_hand else json_by_lines(data)
            ).encode()
            write_atomically(path, content)
            self._content = content
