"""JSON as people save and edit it. It is read as JSON5, which allows comments and trailing commas."""

import functools
import json
import re
from collections.abc import Callable
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.text import FilePath, label, read_text

MAX_NESTING = 20

_NOTE = re.compile(r"^[ \t]*(```|//|#).*", re.MULTILINE)  # a Markdown fence or a comment line
_TITLE = re.compile(r'\A[^][{}"]*\n(?=[ \t]*\{)')


def parse_json(text: str, what: str) -> Any:
    """One JSON value. Doubled keys and deep nesting are errors."""
    unique = functools.partial(_without_doubled_keys, what)
    try:
        try:
            # json5 takes 10 ms a kilobyte, which the engine's requests cannot spare.
            value = json.loads(text, object_pairs_hook=unique)
        except ValueError:
            value = _parse_json5(_without_notes(text), what, unique)
        if _depth(value) <= MAX_NESTING:
            return value
    except RecursionError:
        pass
    raise InputError(f"{what} is nested more than {MAX_NESTING} levels deep")


def _without_doubled_keys(what: str, pairs: Any) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"{what} has the key {quoted(key)} twice")
        found[key] = value
    return found


def _parse_json5(text: str, what: str, build_object: Callable[[Any], Any]) -> Any:
    import json5

    if not text.strip():
        raise InputError(f"{what} is not valid JSON: it holds no value")
    value, fault, place = json5.parse(text, object_pairs_hook=build_object)
    if fault:
        raise InputError(_in_plain_words(fault, text, place, what))
    return json.loads(json.dumps(value))  # json5 leaves an escaped emoji in two halves


def _without_notes(text: str) -> str:
    """Blank out what people put round the JSON, keeping the line numbers."""
    return _TITLE.sub(lambda title: "\n" * title[0].count("\n"), _NOTE.sub("", text))


def _in_plain_words(fault: str, text: str, place: int, what: str) -> str:
    if fault.startswith(what):  # our own, about a doubled key
        return fault
    if "int_max_str_digits" in fault:
        return f"{what} holds a number that is too long"
    line, column = text.count("\n", 0, place) + 1, place - text.rfind("\n", 0, place)
    found = f"{text[place]!r} is unexpected" if place < len(text) else "it ends too soon"
    return f"{what} is not valid JSON at line {line}, column {column}: {found}"


def _depth(value: Any) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)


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
