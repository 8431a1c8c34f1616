"""Finding a quilt's rows in text, among titles, comments and labels.

Only what cannot be a row is skipped. Anything doubtful stays, so that its first bad cell gets a message.
"""

import re
import textwrap
from collections import Counter
from itertools import pairwise

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.grids import (
    SPREADSHEET_ERROR,
    Numbered,
    TextLine,
    counts_up,
    is_column_letters,
    numbered_lines,
    read_grid,
    words_in,
)
from quiltsolve.quilt.notation.digits import spaced_digits
from quiltsolve.quilt.notation.names import CELL_WORD, read_written
from quiltsolve.quilt.notation.printed_rows import is_printed, printed_rows

EMPTY_MARKS = {"", ".", "..", "-", "--", "_", "__", "\u00b7", "\u2013", "\u2014"}

Margins = tuple[int, int, int, int]  # blank lines above, below, left and right
NO_MARGINS = (0, 0, 0, 0)

_TILE_WIDTH = len("A1 ")
_MISTYPED_TILE = re.compile(r"[0-9]{1,3}[A-Z]|([A-Z]{1,2}[0-9]+)+\S?", re.IGNORECASE)  # 4C, A1B2
_LIKELY_NOTE = re.compile(r"v[0-9]|\w+ [0-9]")  # v2, row 2
_SPREADSHEET_TITLE = re.compile(r"(sheet|table|quilt|layout|pattern|puzzle) ?[0-9]+", re.IGNORECASE)


class _Vocabulary:
    """The tiles that a text names. They tell a row such as `red 2` from a title such as `Attempt 2`."""

    def __init__(self, lines: Numbered, is_pattern: bool) -> None:
        self._is_pattern = is_pattern
        words = Counter(word for _, text in lines for word in words_in(text, CELL_WORD))
        self._tiles: Counter[tuple[str, int | None]] = Counter()
        self._colours: Counter[str] = Counter()
        self._spaced = 0  # how many tiles are written with a space
        for word, count in words.items():
            if (tile := read_written(word)) and tile.colour:
                self._tiles[tile.colour.casefold(), tile.pip] += count
                self._colours[tile.colour.casefold()] += count
                self._spaced += count if " " in word else 0

    def could_be_cell(self, word: str) -> bool:
        """Whether the word is a cell, or a near miss at one."""
        if word in EMPTY_MARKS or _MISTYPED_TILE.fullmatch(word):
            return True
        tile = read_written(word)
        if tile is None:
            return word.strip("0123456789?").casefold() in self._colours and len(word) > 2
        if tile.colour is None:
            return self._is_pattern or "?" in word
        is_lone_phrase = self._spaced == 1 and " " in word and not tile.pip_word
        if self._colours[tile.colour.casefold()] == 1 and is_lone_phrase:
            return False
        return not _SPREADSHEET_TITLE.fullmatch(word)

    def is_needed(self, word: str) -> bool:
        """Whether the word is a tile that stands nowhere else, and is like C4 or has a colour in use."""
        tile = read_written(word)
        if tile is None or tile.colour is None or _SPREADSHEET_TITLE.fullmatch(word):
            return False
        colour = tile.colour.casefold()
        is_likely = self._colours[colour] > 1 or bool(re.fullmatch("[A-U][0-9?]", word))  # V2 is a version
        return self._tiles[colour, tile.pip] == 1 and is_likely


def typed_rows(text: str, what: str, *, is_pattern: bool) -> tuple[list[TextLine], Margins]:
    """The rows, and the blank margins round them."""
    lines = as_typed = numbered_lines(text, what)
    if is_printed(lines):
        return printed_rows(lines, what, is_pattern=is_pattern), NO_MARGINS
    vocabulary = _Vocabulary(lines, is_pattern)
    lines = [(number, _without_comment(number, line, vocabulary, what)) for number, line in lines]
    rows = read_grid(spaced_digits(lines) if is_pattern else lines, what, CELL_WORD)
    rows = _without_closing_words(_without_titles(rows, vocabulary), vocabulary)
    rows, margins = _without_margins(_without_labels(rows, is_pattern))
    if any(row.delimiter for row in rows):
        _refuse_double_tabs(rows, what)
    else:
        _refuse_misaligned(rows, what)
        _refuse_blank_line_in_column(rows, as_typed, what)
    return rows, margins


def _without_comment(number: int, line: str, vocabulary: _Vocabulary, what: str) -> str:
    if line.lstrip().startswith("//"):
        return ""
    before, mark, rest = line.partition("#")
    if mark and _could_be_cells(before, mark + rest, vocabulary):
        column = len(words_in(before, CELL_WORD)) + 1
        raise InputError(
            f"{what}, line {number}: {quoted(words_in(mark + rest)[0])} (column {column}) could be a cell "
            "or the start of a comment; write . for an empty cell, and begin a comment with a word"
        )
    return before


def _could_be_cells(before: str, comment: str, vocabulary: _Vocabulary) -> bool:
    """Whether a comment's `#` could be a cell, as in `D2 # A2`, so that cutting it off could lose tiles."""
    if SPREADSHEET_ERROR.match(comment):
        return True
    if not before.strip() and comment.count("#") > 1 and set(words_in(comment)) == {"#"}:
        return True
    words = words_in(comment.lstrip("# \t,;|").partition("#")[0], CELL_WORD)
    cells = [
        word
        for word in words
        if vocabulary.is_needed(word) or (vocabulary.could_be_cell(word) and not _LIKELY_NOTE.match(word))
    ]
    if not cells:
        return False
    follows_delimiter = before.rstrip(" ").endswith((",", ";", "|"))
    return follows_delimiter or (words[0] == cells[0] and 2 * len(cells) > len(words))


def _without_titles(lines: list[TextLine], vocabulary: _Vocabulary) -> list[TextLine]:
    first = 0
    for at, line in enumerate(lines):
        if line.filled and not _is_title(words_in("\t".join(line.filled), CELL_WORD), vocabulary):
            return lines[first:]
        first = at + 1 if line.filled else first
    return lines


def _is_title(words: list[str], vocabulary: _Vocabulary) -> bool:
    if _is_column_labels(words):
        return False
    cells = [word for word in words if vocabulary.could_be_cell(word)]
    if words[0] in cells or len(cells) >= max(2, len(words) / 2) or any(map(vocabulary.is_needed, cells)):
        return False
    return any(len(word) > 2 for word in words)


def _without_closing_words(lines: list[TextLine], vocabulary: _Vocabulary) -> list[TextLine]:
    """A paragraph may follow the quilt after a blank line, as it does when `solutions` prints one."""
    starts = [at for at in range(1, len(lines)) if lines[at].number > lines[at - 1].number + 1]
    if not starts:
        return lines
    words = [word for line in lines[starts[-1] :] for word in words_in(line.text, CELL_WORD)]
    cells = [word for word in words if vocabulary.could_be_cell(word)]
    is_prose = sum(word.isalpha() and len(word) > 2 for word in words) > max(2, 2 * len(cells))
    return lines[: starts[-1]] if is_prose and not any(map(vocabulary.is_needed, cells)) else lines


def _is_column_labels(words: list[str]) -> bool:
    return is_column_letters(words) or (len(words) > 1 and counts_up(words))


def _without_labels(lines: list[TextLine], is_pattern: bool) -> list[TextLine]:
    """Without letters or numbers above the columns, and numbers before the rows.

    In a pattern a number is a cell, so there numbers are labels only under letters that leave them out.
    """
    top = next((at for at, line in enumerate(lines[:-1]) if line.filled), -1)
    heading = lines[top].filled if top >= 0 else []
    has_letters = is_column_letters(heading)
    if has_letters or (not is_pattern and _is_column_labels(heading)):
        lines = lines[top + 1 :]
    if is_pattern and not (has_letters and any(len(line.cells) > len(heading) for line in lines)):
        return lines
    labels = ["".join(line.filled[:1]) for line in _without_margins(lines)[0]]
    if (len(labels) < 2 and not has_letters) or not counts_up(labels):
        return lines
    return [line.without_label() for line in lines if line.filled]


def _without_margins(lines: list[TextLine]) -> tuple[list[TextLine], Margins]:
    """A table may lie anywhere in a spreadsheet. Cells written as `.` stay."""
    used = [(down, at) for down, line in enumerate(lines) for at, cell in enumerate(line.cells) if cell]
    if not used:
        return [], NO_MARGINS
    (top, bottom), (left, right) = ((min(axis), max(axis) + 1) for axis in zip(*used, strict=True))
    margins = top, len(lines) - bottom, left, max(len(line.cells) for line in lines) - right
    return [line._replace(cells=line.cells[left:right]) for line in lines[top:bottom]], margins


def _refuse_double_tabs(lines: list[TextLine], what: str) -> None:
    if any("." in line.cells for line in lines):
        for line in lines:
            if re.search(r"\S\t\t+\S", line.text):
                raise InputError(
                    f"{what}, line {line.number}: two tabs in a row could be spacing or an empty cell; "
                    "use one tab between cells and . for each empty one"
                )


def _refuse_misaligned(lines: list[TextLine], what: str) -> None:
    """Refuse text in which a run of spaces may stand for an empty cell."""
    texts = textwrap.dedent("\n".join(line.text for line in lines)).expandtabs().split("\n")
    if not any(re.search(rf"(^|\S ) {{{_TILE_WIDTH}}}", text) for text in texts):
        return
    spans = [[word.span() for word in CELL_WORD.finditer(text)] for text in texts]
    longest = max(spans, key=len)
    for line, words in zip(lines, spans, strict=True):
        if any(start >= b or end <= a for (start, end), (a, b) in zip(words, longest, strict=False)):
            raise InputError(
                f"{what}, line {line.number}: the cells do not line up with those of line "
                f"{lines[spans.index(longest)].number}, so the spaces could be gaps; "
                "write . for each empty cell and one space between cells"
            )


def _refuse_blank_line_in_column(lines: list[TextLine], as_typed: Numbered, what: str) -> None:
    """A spreadsheet saves the empty cell of a single column as a blank line."""
    if any(len(line.cells) > 1 for line in lines):
        return
    blank = {number for number, line in as_typed if not line.strip()}
    gaps = [upper.number + 1 for upper, _ in pairwise(lines) if upper.number + 1 in blank]
    if 0 < len(gaps) < len(lines) - 1 and not any("/" in line for _, line in as_typed):
        raise InputError(
            f"{what}, line {gaps[0]}: in a single column a blank line could be an empty cell; "
            "remove it, or write . on it"
        )
