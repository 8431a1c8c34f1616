"""JSON as people save and edit it."""

import json
import re
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.text import FilePath, label, read_text

MAX_NESTING = 20

_STRING = r'"(?:[^"\\]|\\.)*+"?'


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
