"""Checks for the names, numbers and keys that people type."""

import difflib
import math
import numbers
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from quiltsolve.errors import InputError, quoted


def plain(name: object) -> str:
    """A name without the differences that people do not mean: letter case, and spaces, `_` or `-`."""
    text = quoted(name) if isinstance(name, int) else str(name)
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", text).strip().lower())


def choose(name: object, options: Iterable[str], what: str) -> str:
    """The option that `name` means, whatever its letter case and its use of spaces, `_` or `-`."""
    known = {plain(option): option for option in options}
    if plain(name) in known:
        return known[plain(name)]
    close = difflib.get_close_matches(plain(name)[:100], known, n=1)
    hint = f"did you mean {known[close[0]]!r}?" if close else "choose from " + ", ".join(known.values())
    raise InputError(f"unknown {what} {quoted(name)}; {hint}", kind="unknown-name", field=what)


def whole_number(value: object, what: str, lowest: int, highest: int) -> int:
    """`value` as an int in range. Spreadsheets write 7 as 7.0 or "7", so those count too."""
    number: Any = value
    if isinstance(value, str) and re.fullmatch(r"\s*[+-]?[0-9]{1,30}(\.0)?\s*", value):
        number = int(value.split(".")[0])
    elif isinstance(value, float) and value.is_integer():
        number = int(value)
    if isinstance(number, bool) or not isinstance(number, numbers.Integral):
        raise InputError(f"{what} must be a whole number, not {quoted(value)}", kind="type", field=what)
    if not lowest <= int(number) <= highest:
        raise InputError(
            f"{what} must be from {lowest} to {highest}, not {quoted(value)}", kind="range", field=what
        )
    return int(number)


def flattened(arguments: Iterable[object]) -> list[object]:
    """Arguments that were given one by one, in iterables of any kind, or both. A string is one item."""
    items: list[object] = []
    for each in arguments:
        items.extend(each if isinstance(each, Iterable) and not isinstance(each, str) else [each])
    return items


def read_seed(seed: object) -> int:
    return 0 if seed is None else whole_number(seed, "the seed", -(2**63), 2**64 - 1)


MAX_SECONDS = 1_000_000


def duration(value: object, what: str) -> float:
    """`value` as a positive number of seconds."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or value != value:
        raise InputError(f"{what} must be a number of seconds, not {quoted(value)}", kind="type", field=what)
    number: Any = value
    if not 0 < number <= MAX_SECONDS or not math.isfinite(number):
        raise InputError(
            f"{what} must be above 0 and at most {MAX_SECONDS:,} seconds, not {quoted(value)}",
            kind="range",
            field=what,
        )
    return float(number)


def fields(value: object, what: str, required: Iterable[str], optional: Iterable[str] = ()) -> dict[str, Any]:
    """A JSON object with its keys in their proper spelling; a misspelt or missing key is an error."""
    if not isinstance(value, Mapping):
        raise InputError(f"{what} must be a JSON object, not {quoted(value)}", kind="type", field=what)
    needed = list(required)
    known = [*needed, *optional]
    found: dict[str, Any] = {}
    for key, item in value.items():
        name = choose(key, known, f"key in {what}:")
        if name in found:
            raise InputError(f"{what} has the key {name!r} twice")
        found[name] = item
    for name in needed:
        if name not in found:
            raise InputError(f"{what} lacks the key {name!r}", kind="missing", field=name)
    return found


def check_format(value: object, what: str, newest: int) -> None:
    """Refuse a file from a later release. Call it before `fields`: such a file may have new keys."""
    if not isinstance(value, Mapping):
        return
    for key, item in value.items():
        if plain(key) == "format" and (version := whole_number(item, '"format"', 1, 10**9)) > newest:
            raise InputError(
                f"{what} has format {version}, but this release reads up to {newest}: upgrade it",
                kind="newer-format",
                field="format",
            )
