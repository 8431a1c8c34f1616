"""Reading users' files in whatever way they were saved, and writing them without risk of loss."""

import codecs
import contextlib
import json
import os
import re
import secrets
import shutil
import sys
from pathlib import Path
from typing import Any

from quiltsolve.errors import InputError, quoted

MAX_BYTES = 1_000_000
MAX_NESTING = 20

_STRING = r'"(?:[^"\\]|\\.)*+"?'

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


def _without_notes(text: str) -> str:
    """Blank out a title, comment lines, Markdown fences and trailing commas, keeping the line numbers."""
    text = re.sub(r"(?m)^[ \t]*(```|//|#).*", "", text)
    if title := re.match(r'[^][{}"]*\n(?=[ \t]*\{)', text):
        text = "\n" * title[0].count("\n") + text[title.end() :]
    return re.sub(rf"({_STRING})|,(?=\s*+[]}}])", lambda found: found[1] or " ", text)


def parse_json(text: str, what: str) -> Any:
    """One JSON value. Doubled keys and deep nesting are errors."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise InputError(f"{what} has the key {quoted(key)} twice")
            found[key] = value
        return found

    text = _without_notes(text)
    depth = 0
    for token in re.finditer(_STRING + r"|[][{}]", text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if depth > MAX_NESTING:
            raise InputError(f"{what} is nested more than {MAX_NESTING} levels deep")
    try:
        return json.loads(text, object_pairs_hook=unique)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{what} is not valid JSON at {place}: {error.msg.removesuffix(' at')}") from None
    except InputError:
        raise
    except ValueError:
        raise InputError(f"{what} holds a number that is too long") from None


def read_json(path: FilePath) -> Any:
    return parse_json(read_text(path), label(path))


def json_by_lines(data: dict[str, Any]) -> str:
    """JSON with a key a line, and a quilt a row a line, so that a person can edit it."""
    lines = []
    for key, value in data.items():
        by_rows = key == "quilt" and value
        text = "[\n    " + ",\n    ".join(map(json.dumps, value)) + "\n  ]" if by_rows else json.dumps(value)
        lines.append(f'  "{key}": {text}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def write_atomically(path: FilePath, content: str | bytes) -> None:
    """Write a file whole or not at all; `-` is standard output."""
    data = content.encode() if isinstance(content, str) else content
    if str(path) == "-":
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        return
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(data)  # a pipe or a device must not be replaced by a file
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".quiltsolve-{secrets.token_hex(6)}.tmp")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)
