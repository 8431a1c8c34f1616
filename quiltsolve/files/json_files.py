"""JSON as people save and edit it. It is read as JSON5, which allows comments and trailing commas."""

import json
import re
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.text import FilePath, decode, label, read_bytes

MAX_NESTING = 20
MAX_DIGITS = 400

_NOTE = re.compile(r"^[^\S\n]*(```|//|#).*", re.MULTILINE)  # a Markdown fence or a comment line
_TITLE = re.compile(r'\A[^][{}"]*\n(?=[^\S\n]*\{)')


class _Pairs(list[tuple[str, Any]]):
    """An object as it was written, doubled keys and all."""


_TOO_LONG = object()


def _integer(digits: str, base: int = 10) -> object:
    return int(digits, base) if len(digits) <= MAX_DIGITS else _TOO_LONG


def parse_json(source: str | bytes, what: str) -> Any:
    """One JSON value. Doubled keys, endless numbers and deep nesting are errors."""
    try:
        try:
            # json5 takes 10 ms a kilobyte, which the engine's requests cannot spare.
            value = json.loads(source, object_pairs_hook=_Pairs, parse_int=_integer)
        except ValueError:
            value = _parse_json5(decode(source, what) if isinstance(source, bytes) else source, what)
        return _checked(value, what, MAX_NESTING)
    except RecursionError:
        raise InputError(f"{what} is nested more than {MAX_NESTING} levels deep") from None


def _parse_json5(text: str, what: str) -> Any:
    import json5

    if not text.strip():
        raise InputError(f"{what} is empty")
    if not (text := without_notes(text)).strip():
        raise InputError(f"{what} is not valid JSON: it holds no value")
    value, fault, place = json5.parse(text, object_pairs_hook=_Pairs, parse_int=_integer)
    if fault:
        line, column = text.count("\n", 0, place) + 1, place - text.rfind("\n", 0, place)
        found = f"{text[place]!r} is unexpected" if place < len(text) else "it ends too soon"
        raise InputError(f"{what} is not valid JSON at line {line}, column {column}: {found}")
    return value


def without_notes(text: str) -> str:
    """Blank out what people put round the JSON. All else stays in its place."""

    def blank(found: re.Match[str]) -> str:
        return re.sub(".", " ", found[0])

    return _TITLE.sub(blank, _NOTE.sub(blank, text))


def _checked(value: Any, what: str, levels: int) -> Any:
    if value is _TOO_LONG:
        raise InputError(f"{what} holds a number that is too long")
    if isinstance(value, str):  # json5 leaves an escaped emoji in two halves
        return value if value.isascii() else json.loads(json.dumps(value))
    if not isinstance(value, list):
        return value
    if levels == 0:
        raise RecursionError
    if not isinstance(value, _Pairs):
        return [_checked(item, what, levels - 1) for item in value]
    found: dict[str, Any] = {}
    for written, item in value:
        if (key := _checked(written, what, levels)) in found:
            raise InputError(f"{what} has the key {quoted(key)} twice")
        found[key] = _checked(item, what, levels - 1)
    return found


def read_json(path: FilePath) -> Any:
    return parse_json(read_bytes(path), label(path))


def dumps(value: Any) -> str:
    """JSON in which people's names stay as they wrote them."""
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()


def value_text(key: str, value: Any) -> str:
    by_rows = key == "quilt" and value
    return "[\n    " + ",\n    ".join(map(dumps, value)) + "\n  ]" if by_rows else dumps(value)


def json_by_lines(data: dict[str, Any]) -> str:
    """JSON with a key a line, and a quilt a row a line, so that a person can edit it."""
    return "{\n" + ",\n".join(f'  "{key}": {value_text(key, data[key])}' for key in data) + "\n}\n"
