"""Grids of cells in text: typed with spaces, saved by a spreadsheet, or copied from a Markdown table.

This module only cuts text into cells. What a cell means, and so what is a title, is for each game to say.
"""

import csv
import re
import unicodedata
from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

from quiltsolve.errors import InputError

MAX_LINES = 10_000

Numbered = list[tuple[int, str]]  # lines of text, counted from 1

DOTS = {".", "\u00b7"}
PLAIN_WORD = re.compile(r"\S+")
SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])", re.IGNORECASE)

_DELIMITERS = ",;|\t"  # by rank, so that a tab beside a comma is only spacing
_QUOTES = "\"'\u2018\u2019\u201c\u201d"
_PUNCTUATION_TO_SPACES = str.maketrans(dict.fromkeys(",;|" + _QUOTES, " "))
_EMPTY_QUOTES = re.compile(r"""(?<!\S)(""|'')(?![^\s,;|])""")
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\ufe0f]")
_FENCE_OR_TABLE_RULE = re.compile(r"\s*```.*|(?=.*---)(?=.*[|+])[\s|+:-]+")


class TextLine(NamedTuple):
    """A line of text, and the cells on it."""

    number: int
    text: str
    cells: list[str]
    delimiter: str = ""  # if one parts the cells, a blank cell is ""; with spaces there are none

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def without_label(self) -> "TextLine":
        """Without its first filled cell, and the blank ones before that."""
        label = self.filled[0]
        cells = self.cells[self.cells.index(label) + 1 :]
        return self._replace(cells=cells, text=self.text.replace(label, " " * len(label), 1))


def plain_characters(text: str) -> str:
    """Without what a word processor adds, such as wide letters and invisible marks."""
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))


def numbered_lines(text: str, what: str) -> Numbered:
    """The lines, without Markdown's fences and the rules of its tables."""
    lines = plain_characters(text).rstrip("\n").splitlines()
    if len(lines) > MAX_LINES:
        raise InputError(f"{what} has {len(lines):,} lines, and the limit is {MAX_LINES:,}")
    return [
        (number, line) for number, line in enumerate(lines, 1) if not _FENCE_OR_TABLE_RULE.fullmatch(line)
    ]


def words_in(text: str, word: re.Pattern[str] = PLAIN_WORD) -> list[str]:
    """The words, whatever stands between them."""
    return word.findall(text.translate(_PUNCTUATION_TO_SPACES))


def read_grid(lines: Numbered, what: str, word: re.Pattern[str] = PLAIN_WORD) -> list[TextLine]:
    """Cut lines into cells. A single line may part its rows with `/`.

    Blank lines are left out, but a line of bare delimiters is a row of blank cells.
    `word` matches one cell, for a game whose cells may hold a space.
    """
    written = [(number, text) for number, text in lines if text.strip()]
    if len(written) == 1:
        lines = list(enumerate(written[0][1].strip().split("/"), 1))
    grid = [_cut(number, text.rstrip(" "), what, word) for number, text in lines]
    if len(grid) == 1 and _is_mixed(grid[0]):
        raise InputError(f"{what} parts its cells in two ways on one line; write / between the rows")
    has_tabs = any(line.delimiter == "\t" and line.filled for line in grid)
    return [line for line in grid if line.text.strip() or (has_tabs and line.cells) or _is_tab_row(line)]


def _cut(number: int, text: str, what: str, word: re.Pattern[str]) -> TextLine:
    # What stands between cells counts first, then what stands before them: a comma at the end may be stray.
    parts = text.strip(" " + _DELIMITERS), text.rstrip(" " + _DELIMITERS), text
    delimiter = next((mark for part in parts for mark in _DELIMITERS if mark in part), "")
    by_spaces = TextLine(number, text, words_in(_EMPTY_QUOTES.sub(".", text), word))
    if not delimiter:
        return by_spaces
    try:
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"{what}, line {number}: {error}") from None
    if delimiter == "|" and not fields[0].strip() and not fields[-1].strip() and len(fields) > 2:
        fields = fields[1:-1]  # a Markdown table's frame
    words = [words_in(field, word) for field in fields]
    cells = [" ".join(found) for found in words]
    filled = [at for at, cell in enumerate(cells) if cell]
    if any(len(found) > 1 for found in words) and all(cells[filled[0] : filled[-1]]):
        return by_spaces  # spaces part cells here too, and no blank cell is lost by that
    return TextLine(number, text, cells, delimiter)


def _is_mixed(line: TextLine) -> bool:
    inner = line.text.strip(" " + _DELIMITERS)
    return not line.delimiter and any(mark in inner for mark in ",;|")


def _is_tab_row(line: TextLine) -> bool:
    """A copied spreadsheet may have nothing in it but tabs. One or two of them are stray spacing."""
    return len(line.cells) > 3 and " " not in line.text


def is_column_letters(cells: Sequence[str]) -> bool:
    """Whether the cells are a, b, c and so on, as above a board or a spreadsheet."""
    return len(cells) > 1 and [cell.lower() for cell in cells] == list(ascii_lowercase[: len(cells)])


def plain_number(cell: str) -> str:
    """`1` for `1.0`, `1E+00` or the label `1:`. A cell that is no number stays as it is."""
    if re.fullmatch(r"[0-9]+(\.[0-9]*|:|(\.[0-9]+)?[eE][+-][0-9]+)", cell):
        return f"{float(cell.rstrip(':')):g}"
    return cell


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells are 1, 2, 3 and so on, or the same from 0."""
    numbers = [plain_number(cell) for cell in cells]
    return any(numbers == [str(first + step) for step in range(len(cells))] for first in (0, 1))
