"""Keeping two programs from writing to one file."""

import contextlib
import os
import zlib
from collections.abc import Iterator
from pathlib import Path

from quiltsolve.errors import InputError
from quiltsolve.files.atomic import naming_the_file
from quiltsolve.files.text import FilePath


@contextlib.contextmanager
def locked(path: FilePath, refusal: str, patience: float = 0) -> Iterator[None]:
    """Hold a lock beside `path`, or refuse after `patience` seconds. It ends with the process."""
    from filelock import FileLock, Timeout

    target = Path(os.path.realpath(path))
    lock = FileLock(target.with_name(f".quiltsolve-{zlib.crc32(os.fsencode(target.name)):08x}.lock"))
    with naming_the_file(path):
        try:
            lock.acquire(timeout=patience)
        except Timeout:
            raise InputError(refusal) from None
    try:
        yield
    finally:
        with contextlib.suppress(OSError):  # on Windows the release removes it
            os.unlink(lock.lock_file)
        lock.release()
