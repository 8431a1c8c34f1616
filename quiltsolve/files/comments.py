"""Changing the values in a JSON file that a person has written comments into."""

import itertools
import json
import re
from collections.abc import Iterator
from typing import Any

from quiltsolve.errors import InputError
from quiltsolve.files.json_files import dumps, json_by_lines, parse_json, value_text, without_notes
from quiltsolve.files.values import plain

_TOKEN = re.compile(
    r"""(?P<comment> //[^\n]* | /\*.*?\*/ )
    | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*'
    | [][{}:,] | [^][{}:,\s/]+""",
    re.DOTALL | re.VERBOSE,
)

Tokens = list[re.Match[str]]
Edit = tuple[int, int, str]  # from, to, and the text to put there


def may_have_comments(content: bytes) -> bool:
    """Strict JSON has no room for any."""
    try:
        json.loads(content)
    except ValueError:
        return True
    return False


def rewritten(text: str, data: dict[str, Any], what: str) -> str:
    """`data` as JSON, with the title and comments of the object in `text` where they stood.

    It is refused if a comment stands inside a value that changes, unless that is a list which only grows.
    """
    tokens = [token for token in _TOKEN.finditer(without_notes(text)) if not token["comment"]]
    around = text[: tokens[0].start()] + text[tokens[-1].end() :]
    if not around.strip() and not _has_comment(text, tokens):
        return json_by_lines(data)
    unwritten, edits = {plain(key): key for key in data}, []
    for (written, old), value in zip(parse_json(text, what).items(), _values(tokens), strict=True):
        key = unwritten.pop(plain(written), written)
        if (new := data.get(key)) == old:
            continue
        if not _has_comment(text, value):
            edits.append((value[0].start(), value[-1].end(), value_text(key, new)))
        elif isinstance(old, list) and isinstance(new, list) and new[: len(old)] == old:
            edits += _appending(value, new[len(old) :])
        else:
            raise InputError(
                f'{what} has a comment inside "{key}", which this change would lose; move it above that key'
            )
    added = "".join(f'\n  "{key}": {value_text(key, data[key])},' for key in unwritten.values())
    first = tokens[0].end()
    for start, end, replacement in reversed([(first, first, added), *edits]):
        text = text[:start] + replacement + text[end:]
    return text


def _has_comment(text: str, tokens: Tokens) -> bool:
    return any(text[one.end() : other.start()].strip() for one, other in itertools.pairwise(tokens))


def _values(tokens: Tokens) -> Iterator[Tokens]:
    """The tokens of each value of an object."""
    member: Tokens = []
    depth = 0
    for token in tokens[1:]:
        if depth == 0 and token[0] in (",", "}"):
            if member:
                yield member[2:]  # after the key and its colon
            member = []
        else:
            depth += (token[0] in ("{", "[")) - (token[0] in ("}", "]"))
            member.append(token)


def _appending(value: Tokens, items: list[Any]) -> list[Edit]:
    """Add items to a list, after any comment on its last one."""
    last, closing = value[-2], value[-1]
    comma = "" if last[0] in ("[", ",") else ","
    return [(last.end(), last.end(), comma), (closing.start(), closing.start(), ", ".join(map(dumps, items)))]
