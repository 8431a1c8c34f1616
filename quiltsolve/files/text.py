"""Reading users' files in whatever way they were saved."""

import contextlib
import os
import re
import sys

from quiltsolve.errors import InputError, quoted

MAX_BYTES = 1_000_000

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]

FilePath = str | os.PathLike[str]


def label(path: FilePath) -> str:
    """What to call the file in a message."""
    return "standard input" if str(path) == "-" else str(path)


def file_name(path: object) -> str:
    """A user's `path` argument."""
    if not isinstance(path, str | os.PathLike) or not isinstance(name := os.fspath(path), str):
        raise InputError(f"a file is named by its path, not by {quoted(path)}")
    if not name or "\0" in name:
        raise InputError(f"{quoted(name)} cannot be the name of a file")
    return name


def read_bytes(path: FilePath, most: int = MAX_BYTES) -> bytes:
    """The content of a file, or of standard input for `-`."""
    name = file_name(path)
    try:
        with contextlib.nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise InputError(f"cannot read {label(path)}: {error.strerror}") from None
    if len(data) > most:
        raise InputError(f"{label(path)} is larger than the limit of {most:,} bytes")
    return data


def read_text(path: FilePath) -> str:
    """The text of a file, or of standard input for `-`, with plain newlines and spaces."""
    text = decode(read_bytes(path), label(path))
    if not text.strip():
        raise InputError(f"{label(path)} is empty")
    return text.replace("\xa0", " ")  # web pages and word processors space with these


def decode(data: bytes, what: str = "the file") -> str:
    """The text in UTF-8, UTF-16 or Windows-1252 bytes, with plain newlines."""
    import chardet

    data = data.removesuffix(b"\x1a")  # the end-of-file mark that `copy` adds on Windows
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(f"{what} is not a text file")
    return re.sub(r"\r+\n|\r", "\n", data.decode(encoding, "replace").lstrip("\ufeff"))
