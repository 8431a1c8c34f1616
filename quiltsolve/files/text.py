"""Reading users' files in whatever way they were saved."""

import contextlib
import os
import re
import sys

from quiltsolve.errors import InputError

MAX_BYTES = 1_000_000

_UTF_16 = ["utf_16", "utf_16_le", "utf_16_be"]  # the only text with zero bytes
_BYTE_ENCODINGS = {"utf_8": 0, "cp1252": 1, "latin_1": 2}  # ranked, as a board has no words to judge them by
_ANY_MESS = 99  # the library takes rows of symbols for a wrong decoding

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
    text = decode(data, label(path))
    if not text.strip():
        raise InputError(f"{label(path)} is empty")
    return text


def decode(data: bytes, what: str = "the file") -> str:
    """The text in UTF-8, UTF-16 or Windows-1252 bytes, with plain newlines and spaces."""
    from charset_normalizer import from_bytes

    encodings = _UTF_16 if 0 in data else list(_BYTE_ENCODINGS)
    readings = from_bytes(data, cp_isolation=encodings, threshold=_ANY_MESS, preemptive_behaviour=False)
    best = min(readings, key=lambda reading: _BYTE_ENCODINGS.get(reading.encoding, 0), default=None)
    if best is None or "\0" in (text := str(best)):
        raise InputError(f"{what} is not a text file")
    return re.sub(r"\r+\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a")).replace("\xa0", " ")
