"""Reading a player's quilt: typed, saved by a spreadsheet, or pasted from a board that we printed."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.grids import (
    DOTS,
    SPREADSHEET_ERROR,
    TextLine,
    is_column_letters,
    numbered_lines,
    plain_characters,
    plain_number,
    read_grid,
)
from quiltsolve.files.json_files import parse_json
from quiltsolve.native.bits import Wide
from quiltsolve.patchwork.model.bitboard import from_cells
from quiltsolve.patchwork.model.patches import PATCHES, SIDE

Rows = list[list[str]]  # the mark in each cell; "" is a blank one

# These mean "empty" only in a quilt without dots. Beside dots, every other mark is a covered cell.
_OTHER_EMPTY_MARKS = {"0", "false", "_", "-", "\u2013", "\u2014", "\u25a1", "\u2b1c"}
_COVERED_MARKS = {"#", "x", "*", "@", "1", "true", "\u2588", "\u25a0", "\u2b1b"}
_WORDS_FOR_NOTHING = {"nan", "n/a", "none", "null", "empty", "free", "no"}
_LARGEST_PATCH = max(patch.size for patch in PATCHES.values())
_SUGGESTED = "[*]"  # on a printed board: a cell of a move that is not yet made
_PRINTED_PLAYERS = re.compile(r"\s*Player 0\b.*   Player 1\b")
_PRINTED_MOVER = re.compile(r"Player ([01]) \(to move\)")


def read_quilt(given: Any, what: str, player: int | None = None) -> Wide:
    """From a list of rows, or from text with a row a line.

    player: which of two printed boards to read. By default it is the mover's.
    """
    if isinstance(given, str) and re.match(r"""\s*\[\s*["'[]""", given):
        given = parse_json(given, what)
    rows = _text_rows(given, what, player) if isinstance(given, str) else _listed_rows(given, what)
    rows = [[plain_number(mark).lower() for mark in row] for row in rows]
    empty = _empty_marks(Counter(mark for row in rows for mark in row), what)
    cells = ((row, column) for row in range(SIDE) for column in range(SIDE))
    return from_cells([(row, column) for row, column in cells if rows[row][column] not in empty])


def _empty_marks(marks: Counter[str], what: str) -> set[str]:
    if doubtful := _doubtful_marks(marks):
        raise InputError(
            f"{what} has {quoted(doubtful[0])}, which could mean empty or covered; "
            "write . for an empty cell and # for a covered one"
        )
    return {""} | (DOTS if DOTS & marks.keys() else _OTHER_EMPTY_MARKS)


def _doubtful_marks(marks: Counter[str]) -> list[str]:
    if words := [mark for mark in marks if mark in _WORDS_FOR_NOTHING or SPREADSHEET_ERROR.fullmatch(mark)]:
        return words
    if DOTS & marks.keys() or marks.keys() <= {"", "0", "1"}:
        return []
    other_empties = sorted(_OTHER_EMPTY_MARKS & marks.keys())
    if "" in marks:
        return other_empties  # the blank cells are the empty ones already
    if other_empties:
        return []
    # The quilt seems full. That is believable if each mark is a usual one, or could name one patch.
    return [mark for mark, count in marks.items() if mark not in _COVERED_MARKS and count > _LARGEST_PATCH]


def _listed_rows(given: Any, what: str) -> Rows:
    if not isinstance(given, Iterable) or isinstance(given, Mapping | bytes):
        raise InputError(f"{what} must be a list of {SIDE} rows")
    listed = list(given)
    if len(listed) != SIDE:
        raise InputError(f"{what} must be a list of {SIDE} rows, not {len(listed)}")
    rows = []
    for number, row in enumerate(listed, 1):
        marks = _listed_marks(row, what)
        if len(marks) != SIDE:
            raise InputError(
                f"row {number} of {what} must be {SIDE} characters, with . for empty, not {quoted(row)}"
            )
        rows.append(marks)
    return rows


def _listed_marks(row: Any, what: str) -> list[str]:
    if isinstance(row, str):
        if len(row) == SIDE and not re.search(r"\s", row) and row.strip(",;"):
            return list(row)
        return [mark for line in read_grid([(1, plain_characters(row))], what) for mark in _marks(line)]
    if isinstance(row, Iterable) and not isinstance(row, Mapping):
        return ["" if cell is None else str(cell).strip() for cell in row]
    return []


def _marks(line: TextLine) -> list[str]:
    """A line's cells. Where fewer than nine are parted, as in `###......`, each character is one."""
    characters = "".join(line.cells)
    if len(line.filled) == 1 and len(characters) >= SIDE:
        return list(characters)
    if len(line.cells) >= SIDE or (line.delimiter and len(characters) < SIDE):
        return line.cells
    return list(characters)


def _text_rows(text: str, what: str, player: int | None) -> Rows:
    lines = read_grid(numbered_lines(text.replace(_SUGGESTED, " . "), what), what)
    numbered = _numbered_rows(lines, what)
    if numbered and all(len(row) == 2 * SIDE + 1 and row[SIDE].isdigit() for row in numbered):
        first = (SIDE + 1) * _whose_board(text, what, player)
        return [row[first : first + SIDE] for row in numbered]
    if player is not None:
        raise InputError(f"{what} is one quilt, so there is no player to choose")
    return numbered or _unnumbered_rows(lines, what)


def _whose_board(text: str, what: str, player: int | None) -> int:
    if player is not None:
        return player
    if mover := _PRINTED_MOVER.search(text):
        return int(mover[1])
    raise InputError(f"{what} shows two quilts, and neither is to move; choose one with --player")


def _numbered_rows(lines: list[TextLine], what: str) -> Rows:
    """The rows on nine lines that begin with 1 to 9, if there are such. The text round them is no data."""
    starts = [
        start
        for start in range(len(lines) - SIDE + 1)
        if all(_begins_with(line, row) for row, line in enumerate(lines[start : start + SIDE], 1))
    ]
    if not starts:
        return []
    above, board, below = lines[: starts[0]], lines[starts[0] :][:SIDE], lines[starts[0] + SIDE :]
    # An analysis prints the players' quilts first, and its suggestions below them.
    tables = [line for line in lines if _PRINTED_PLAYERS.match(line.text)]
    if len(starts) > 1 and not (len(tables) == 1 and tables[0] in above):
        raise InputError(f"{what} holds {len(starts)} boards, one below another; keep only one")
    has_letters = any(map(_is_heading, above))
    if not has_letters and all(len(_marks(line)) == SIDE for line in board):
        return []  # the numbers are the cells of the first column
    if below and _begins_with(below[0], SIDE + 1) and len(_marks(below[0])) > SIDE:
        raise InputError(f"{what}, line {below[0].number}: a quilt has only {SIDE} rows")
    return [_after_number(line, has_letters, what) for line in board]


def _begins_with(line: TextLine, row: int) -> bool:
    first = "".join(line.filled[:1])
    return plain_number(first) == str(row) or (len(first) == SIDE + 1 and first[0] == str(row))


def _after_number(line: TextLine, has_letters: bool, what: str) -> list[str]:
    first = line.filled[0]
    if len(first) == SIDE + 1 and len(line.filled) == 1:
        return list(first[1:])
    marks = _marks(line.without_label())
    if line.delimiter and not any(marks[SIDE:]) and (has_letters or len(marks) > SIDE):
        return (marks + [""] * SIDE)[:SIDE]  # spreadsheets add and omit blank cells at the end of a row
    if len(marks) not in (SIDE, 2 * SIDE + 1):
        raise _wrong_length(line, len(marks), what)
    return marks


def _is_heading(line: TextLine) -> bool:
    letters = list("".join(line.filled[-SIDE:]))
    return len(letters) == SIDE and is_column_letters(letters)


def _is_title(line: TextLine) -> bool:
    """Words, and not a row whose patches are marked with letters, such as `AAABB....`."""
    marks = _marks(line)
    if len(marks) != SIDE and not line.delimiter:
        return bool(re.search(r"[^\W\dxX]{3}", line.text)) and ".." not in line.text
    has_word = any(len(set(run)) > 2 for run in re.findall(r"[^\W\d]+", line.text))
    return has_word and not DOTS & set(marks)


def _unnumbered_rows(lines: list[TextLine], what: str) -> Rows:
    heading, has_title = None, False
    while lines:
        first = next((at for at, line in enumerate(lines) if line.filled), 0)
        if _is_heading(lines[first]) and len(lines) > SIDE:
            heading = lines[first]
        elif _is_title(lines[first]) and len(lines) > SIDE:
            has_title = True
        else:
            break
        lines = lines[first + 1 :]
    if has_title and not heading and len(lines) == SIDE + 1 and not lines[0].filled:
        lines = lines[1:]  # the empty row that sets a title apart
    rows = [_marks(line) for line in lines]
    for line, row in zip(lines, rows, strict=True):
        if len(row) != SIDE and any(row) and (len(row) < SIDE or sum(map(bool, row)) > SIDE):
            raise _wrong_length(line, len(row), what)
    width = max(map(len, rows), default=0)
    rows = [row + [""] * (max(width, SIDE) - len(row)) for row in rows]
    if sum(all(row[:SIDE]) or all(row[-SIDE:]) for row in rows) == SIDE == sum(map(any, rows)):
        rows = [row for row in rows if any(row)]  # every cell is written, so a blank row is none of them
    top = 0 if heading else None
    left = _marks(heading).index(heading.filled[-SIDE:][0][0]) if heading and heading.delimiter else None
    columns = _transposed(_nine(rows, top, "rows", what))
    return _transposed(_nine(columns, left, "columns", what))


def _transposed(rows: Rows) -> Rows:
    return [list(column) for column in zip(*rows, strict=True)]


def _nine(lines: Rows, first: int | None, name: str, what: str) -> Rows:
    """The quilt's nine rows, or columns, among blank ones. They begin at `first`, if a heading says so."""
    starts = range(len(lines) - SIDE + 1)
    choices = [
        lines[start : start + SIDE]
        for start in starts
        if first in (None, start) and not any(map(any, lines[:start] + lines[start + SIDE :]))
    ]
    if not choices:
        raise InputError(f"{what} must have {SIDE} {name}, not {len(lines)}")
    if any(choice != choices[0] for choice in choices):
        raise InputError(
            f"{what} has {len(lines)} {name}, and the blank ones could lie on either side of the quilt; "
            "write . in the empty cells, or add the letters a-i and the numbers 1-9"
        )
    return choices[0]


def _wrong_length(line: TextLine, cells: int, what: str) -> InputError:
    return InputError(
        f"{what}, line {line.number}: a row has {SIDE} cells, with . for an empty one, "
        f"but {quoted(line.text.strip())} has {cells}"
    )
