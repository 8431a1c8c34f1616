"""Saving a game over its own file, without losing a person's comments or another program's moves."""

import contextlib
import os
from typing import Any

from quiltsolve.errors import InputError
from quiltsolve.files.atomic import check_writable, is_stream, write_atomically
from quiltsolve.files.comments import rewritten
from quiltsolve.files.json_files import json_by_lines, parse_json_file
from quiltsolve.files.lock import locked
from quiltsolve.files.text import FilePath, decode, label, read_bytes

_SECONDS_TO_WAIT = 2  # for a program that is only saving


def held(path: FilePath) -> contextlib.AbstractContextManager[None]:
    """Keep our other programs from saving this game meanwhile."""
    check_writable(path)
    if is_stream(path):
        return contextlib.nullcontext()
    return locked(path, f"{path} is open in another program; finish there first", _SECONDS_TO_WAIT)


class GameFile:
    """Remembers where a game was read from, and what stood there. Copies of a game share one."""

    def __init__(self) -> None:
        self._place: str | None = None
        self._content = b""

    def read(self, path: FilePath) -> Any:
        self._content = read_bytes(path)
        self._place = None if is_stream(path) else os.path.realpath(path)
        return parse_json_file(self._content, label(path))

    def write(self, path: FilePath, data: dict[str, Any]) -> None:
        with held(path):
            self.write_held(path, data)

    def write_held(self, path: FilePath, data: dict[str, Any]) -> None:
        if os.path.realpath(path) != self._place:
            return write_atomically(path, json_by_lines(data))
        if os.path.exists(path) and read_bytes(path) != self._content:
            raise InputError(f"{path} has changed since this game was read from it, so it is left as it is")
        content = rewritten(decode(self._content), data, str(path)).encode()
        write_atomically(path, content)
        self._content = content
