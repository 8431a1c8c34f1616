"""Keeping two runs from writing to one file."""

import contextlib
import os
from collections.abc import Iterator

from quiltsolve.errors import InputError
from quiltsolve.files.text import FilePath


@contextlib.contextmanager
def locked(path: FilePath, refusal: str) -> Iterator[None]:
    """Hold a lock beside `path`, or refuse at once with that message. It ends with the process."""
    from filelock import FileLock, Timeout

    lock = FileLock(f"{os.path.realpath(path)}.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(refusal) from None
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    try:
        yield
    finally:
        with contextlib.suppress(OSError):  # on Windows the release removes it
            os.unlink(lock.lock_file)
        lock.release()
