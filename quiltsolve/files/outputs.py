"""The one way for a command to write files: it states what it reads and writes before it does any work."""

import contextlib
import itertools
import os
import sys
from collections.abc import Callable, Hashable, Iterable, Mapping
from pathlib import Path

from quiltsolve.errors import InputError
from quiltsolve.files.atomic import Content, check_writable, is_stream, write_together
from quiltsolve.files.text import FilePath, file_name


class Outputs:
    """What a command writes, by the options that name it. None stands for an option that was not given.

    It refuses at once an output that is an input or another output, or that cannot be written. `folders` are
    written whole, so they must be new or empty. `as_json` says that standard output is taken.
    """

    def __init__(
        self,
        files: Mapping[str, FilePath | None],
        *,
        folders: Mapping[str, FilePath | None] | None = None,
        reads: Iterable[FilePath | None] = (),
        as_json: bool = False,
    ) -> None:
        self._files, self._folders = _given(files), _given(folders or {})
        inputs = [file_name(path) for path in reads if path is not None]
        if inputs.count("-") > 1:
            raise InputError("two inputs cannot both read standard input; give a file")
        printing = [f"{option} -" for option, path in self._files.items() if path == "-"]
        self.quiet = bool(printing)  # an output takes the place of the printed answer
        if len(printing := printing + ["--json"] * as_json) > 1:
            raise InputError(f"{printing[0]} and {printing[1]} both write to standard output; give a file")
        for path in self._files.values():
            check_writable(path)
        for path in self._folders.values():
            check_writable(path, folder=True)
            if os.path.isdir(path) and os.listdir(path):
                raise InputError(f"the folder {path} holds files already; name a new or an empty one")
        self._check_apart(inputs)

    def _check_apart(self, inputs: list[str]) -> None:
        outputs = {key: path for key, path in (self._files | self._folders).items() if not is_stream(path)}
        for option, path in outputs.items():
            if _identity(path) in map(_identity, inputs):
                raise InputError(f"{option} would write over the input {path}; name another file")
            if _identity(path) == _identity_of_stream(sys.stdout):
                raise InputError(f"{option} and standard output both write to {path}; name another file")
        for (option, path), (other, place) in itertools.permutations(outputs.items(), 2):
            if _identity(place) in (_identity(path), _identity(os.path.dirname(os.path.realpath(path)))):
                raise InputError(f"{option} and {other} both write to {place}; give each a place of its own")

    def write(
        self,
        files: Mapping[str, Callable[[], str | bytes | None]],
        *,
        folders: Mapping[str, Callable[[Path], object]] | None = None,
    ) -> None:
        """Write all outputs together, or none. Only the functions of options that were given are called.

        A file's function returns its content, or None to leave it out. A folder's fills a draft of it.
        """
        contents: dict[FilePath, Content] = {}
        for option, make in files.items():
            if option in self._files and (content := make()) is not None:
                contents[self._files[option]] = content
        for option, fill in (folders or {}).items():
            if option in self._folders:
                contents[self._folders[option]] = fill
        write_together(contents)


def _given(paths: Mapping[str, FilePath | None]) -> dict[str, str]:
    return {option: file_name(path) for option, path in paths.items() if path is not None}


def _identity(path: str) -> Hashable:
    """Equal for all names of one file, whether it exists yet or not."""
    if path == "-":
        return _identity_of_stream(sys.stdin)
    try:
        found = os.stat(path)
    except OSError:
        return os.path.normcase(os.path.realpath(path))
    return found.st_dev, found.st_ino


def _identity_of_stream(stream: object) -> Hashable:
    with contextlib.suppress(OSError, ValueError, AttributeError):  # it may be closed, or no file at all
        found = os.fstat(stream.fileno())  # type: ignore[attr-defined]
        return found.st_dev, found.st_ino
    return None
