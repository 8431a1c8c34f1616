"""Grids of digits as puzzle lovers type them: with rules round the boxes, and perhaps with no spaces."""

import re

_BARS = "|\u2502\u2503\u2551"
_BOX_RULE = re.compile(r"(?=.*([+\u2500-\u257f]|===))(?=.*[-=\u2500\u2501\u2550])[-=+|*:\s\u2500-\u257f]+")
_DASHES = re.compile(r"\s*-{3,}[-\s]*")
_DIGIT_ROW = re.compile(rf"(?=.*[0-9._?\u00b7-])[-0-9._?\u00b7/ {_BARS}]+\s*")
_WORD = re.compile(rf"[^/\s{_BARS}]+")


def spaced_digits(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """The lines of a grid of digits, without its box rules and with a space between its cells.

    Other lines stay as they are, and so do numbers that could be pip counts.
    """
    lines = [(number, text) for number, text in lines if not _BOX_RULE.fullmatch(text)]
    dashes = {number: text for number, text in lines if _DASHES.fullmatch(text)}
    rows = {number: text for number, text in lines if _DIGIT_ROW.fullmatch(text) and number not in dashes}
    words = [word for text in rows.values() for word in _WORD.findall(text)]
    is_even = len(set(map(len, words))) == 1 or len(words) == len(rows) > 1
    if is_even and not all(_is_one_cell(word, len(words)) for word in words):
        if any("-" in word for word in words):  # so a line of dashes is a blank row, and no rule
            rows |= dashes
        rows = {number: " ".join(re.sub(rf"[\s{_BARS}]", "", text)) for number, text in rows.items()}
    else:
        rows = {number: re.sub(f"[{_BARS}]", "|", text) for number, text in rows.items()}
    return [
        (number, rows.get(number, text)) for number, text in lines if number in rows or number not in dashes
    ]


def _is_one_cell(word: str, cells: int) -> bool:
    """A set has no more pip counts than tiles."""
    if re.fullmatch("[1-9][0-9]{1,2}", word):
        return int(word) <= cells
    return bool(re.fullmatch(r".|\.\.|--|\?\?|\?[0-9]{1,3}|[0-9]+\.0", word))
