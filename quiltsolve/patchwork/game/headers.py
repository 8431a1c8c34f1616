"""What a game file says about its game, beside the moves. No rule depends on it."""

import copy
from collections.abc import Callable, Mapping
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import choose, fields, whole_number


def _names(value: Any) -> list[str]:
    if not isinstance(value, list | tuple) or [isinstance(name, str) for name in value] != [True, True]:
        raise InputError(f'"players" must be two names, such as ["Ada", "Ben"], not {quoted(value)}')
    return list(value)


def _play(value: Any) -> dict[str, Any]:
    """The person's seat and the engine's level, so that `play` resumes as it was."""
    given = fields(value, '"play"', ["seat", "level"])
    return {"seat": whole_number(given["seat"], "the seat", 0, 1), "level": str(given["level"])}


def _mirrored(value: Any) -> bool:
    """Whether the Automa's cards turn up at a real table, so that `play` asks for them."""
    return choose(value, ["true", "false"], 'value of "mirrored":') == "true"


_READERS: dict[str, Callable[[Any], Any]] = {
    "players": _names,
    "date": copy.deepcopy,  # kept however it is written
    "notes": copy.deepcopy,
    "resigned": lambda value: whole_number(value, '"resigned"', 0, 1),
    "play": _play,
    "mirrored": _mirrored,
}
KEYS = list(_READERS)


def read_headers(given: Mapping[str, Any]) -> dict[str, Any]:
    return {key: read(given[key]) for key, read in _READERS.items() if given.get(key) is not None}
