"""Reading users' files in whatever way they were saved."""

import codecs
import contextlib
import os
import re
import sys

from quiltsolve.errors import InputError

MAX_BYTES = 1_000_000

FilePath = str | os.PathLike[str]


def label(path: FilePath) -> str:
    """What to call the file in a message."""
    return "standard input" if str(path) == "-" else str(path)


def read_text(path: FilePath) -> str:
    """The text of a file, or of standard input for `-`, with plain newlines."""
    try:
        with contextlib.nullcontext(sys.stdin.buffer) if str(path) == "-" else open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {label(path)}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{label(path)} is larger than the limit of {MAX_BYTES:,} bytes")
    text = decode(data)
    if "\0" in text:
        raise InputError(f"{label(path)} is not a text file")
    if not text.strip():
        raise InputError(f"{label(path)} is empty")
    return text


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252 bytes."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    elif len(data) >= 2 and (data[0] == 0) != (data[1] == 0):
        text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", errors="replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return re.sub(r"\r+\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a")).replace("\xa0", " ")
