"""Where compiled kernels are kept."""

import os
import tempfile
from pathlib import Path

import platformdirs

from quiltsolve.errors import InputError


def cache_folder() -> Path:
    return Path(os.environ.get("QUILTSOLVE_CACHE") or platformdirs.user_cache_dir("quiltsolve"))


def check_writable() -> None:
    folder = cache_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(
            f"cannot write to the cache {folder}: {error.strerror}; set QUILTSOLVE_CACHE to another folder"
        ) from None
