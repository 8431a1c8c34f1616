"""Replacing files whole: each is drafted beside its place, and moved there once all drafts are complete."""

import contextlib
import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from quiltsolve.errors import InputError
from quiltsolve.files.text import FilePath, file_name

Content = str | bytes | Callable[[Path], object]  # a function fills the folder that it is given


@contextlib.contextmanager
def naming_the_file(path: FilePath) -> Iterator[None]:
    """Turn a failure to write, such as a full disk, into a line that names the file."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def is_stream(path: FilePath) -> bool:
    """Whether this is standard output, a pipe or a device, which must not be replaced by a file."""
    return str(path) == "-" or (os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path))


def check_writable(path: FilePath, folder: bool = False) -> None:
    """Refuse a place that cannot take this file, or this folder."""
    name = file_name(path)
    if is_stream(name) and not folder:
        return
    target = Path(os.path.realpath(name))
    with naming_the_file(name):
        fault = None
        if not target.parent.is_dir():
            fault = f"there is no folder {os.path.dirname(name.rstrip('/')) or target.parent}"
        elif not folder and (target.is_dir() or name.endswith(("/", os.sep))):
            fault = "it is a folder"
        elif folder and (name == "-" or (target.exists() and not target.is_dir())):
            fault = "it is not a folder"
        elif _is_read_only(target.parent):
            fault = "its folder is read-only"
        elif target.exists() and _is_read_only(target):
            fault = "it is read-only"
    if fault:
        raise InputError(f"cannot write {name}: {fault}")


def _is_read_only(path: Path) -> bool:
    # An administrator may write anywhere, but a file that is marked read-only is meant to stay as it is.
    return not os.access(path, os.W_OK) or (path.is_file() and not path.stat().st_mode & 0o222)


def write_atomically(path: FilePath, content: str | bytes) -> None:
    """Write a file whole or not at all; `-` is standard output."""
    write_together({path: content})


def write_together(contents: Mapping[FilePath, Content]) -> None:
    """Write all of these, or change none. A folder that its function leaves empty is not made."""
    for path, content in contents.items():
        check_writable(path, folder=callable(content))
    with contextlib.ExitStack() as litter:
        drafts = {}
        for path, content in contents.items():
            if not is_stream(path):
                drafts[path] = draft = _beside(path, litter)
                with naming_the_file(path):
                    _fill(draft, content, like=path)
        for path, content in contents.items():
            if path not in drafts and str(path) != "-":
                with naming_the_file(path):
                    Path(path).write_bytes(_encoded(content))
        _move_in({path: draft for path, draft in drafts.items() if draft.exists()}, litter)
    for path, content in contents.items():
        if str(path) == "-":
            sys.stdout.flush()
            sys.stdout.buffer.write(_encoded(content))


def _encoded(content: Content) -> bytes:
    assert not callable(content)
    return content.encode(errors="backslashreplace") if isinstance(content, str) else content


def _beside(path: FilePath, litter: contextlib.ExitStack) -> Path:
    """A free name in the folder of `path`. Whatever has that name at the end is removed."""
    spare = Path(os.path.realpath(path)).with_name(f".quiltsolve-{os.urandom(6).hex()}.tmp")
    litter.callback(_remove, spare)
    return spare


def _remove(path: Path) -> None:
    shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def _fill(draft: Path, content: Content, like: FilePath) -> None:
    if callable(content):
        draft.mkdir()
        content(draft)
        if not any(draft.iterdir()):
            return draft.rmdir()
    else:
        with open(draft, "xb") as file:
            file.write(_encoded(content))
            file.flush()
            os.fsync(file.fileno())
    if os.path.exists(like):
        draft.chmod(stat.S_IMODE(os.stat(like).st_mode))


def _move_in(drafts: Mapping[FilePath, Path], litter: contextlib.ExitStack) -> None:
    """Give each draft its place. If one fails, as an open file does on Windows, put the others back."""
    with contextlib.ExitStack() as undo:
        for path, draft in drafts.items():
            target = Path(os.path.realpath(path))
            with naming_the_file(path):
                if target.is_dir():
                    target.rmdir()  # fails unless it is empty
                    undo.callback(target.mkdir)
                old = None
                if target.exists() and len(drafts) > 1:
                    shutil.copy2(target, old := _beside(path, litter))
                os.replace(draft, target)
            if old:
                undo.callback(os.replace, old, target)
            elif len(drafts) > 1:
                undo.callback(_remove, target)
        undo.pop_all()
