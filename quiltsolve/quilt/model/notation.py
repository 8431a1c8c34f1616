"""Reading a layout from JSON, from typed text or from a spreadsheet's export."""

import re
import textwrap
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.json_files import parse_json
from quiltsolve.files.values import check_format
from quiltsolve.quilt.model.tiles import MAX_TILES, TILE_NAME, Tile, parse_tile

MAX_SIDE = MAX_TILES
MAX_CELLS = 100_000

Grid = list[list[Tile | None]]

_EMPTY = {"", ".", "..", "-", "--", "_", "\u00b7", "\u2013", "\u2014"}
_DELIMITER = re.compile(r"[,;|\t]")
_QUOTES = "\"'\u2018\u2019\u201c\u201d"
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060]")
_NOTE = re.compile(r"^[ \t]*(#|//|```).*", re.MULTILINE)  # a comment line or a Markdown fence
_TILE_WIDTH = len("A1 ")


class _Line(NamedTuple):
    number: int
    text: str
    cells: list[str]


def parse_layout(source: object, what: str) -> Grid:
    """Rows of equal length, from text or from lists of tile names. `what` names the source in messages."""
    if isinstance(source, str):
        source = _NOTE.sub("", _INVISIBLE.sub("", unicodedata.normalize("NFKC", source)))
        if re.match(r"\s*(\{|\[\s*[][])", source):
            source = _json_rows(parse_json(source, what), what)
    rows = _text_rows(source, what) if isinstance(source, str) else _listed_rows(source, what)
    width = max((len(cells) for _, cells in rows), default=0)
    if max(len(rows), width) > MAX_SIDE or len(rows) * width > MAX_CELLS:
        raise InputError(
            f"{what} has {len(rows):,} rows and {width:,} columns; "
            f"the limits are {MAX_SIDE:,} of each and {MAX_CELLS:,} cells"
        )
    grid = [
        [_cell(cell, f"{what}, {place}") for cell in cells] + [None] * (width - len(cells))
        for place, cells in rows
    ]
    count = sum(tile is not None for row in grid for tile in row)
    if count == 0:
        raise InputError(f"{what} holds no tiles; write a row a line, such as: A1 B2 . C1")
    if count > MAX_TILES:
        raise InputError(f"{what} holds {count:,} tiles, and the limit is {MAX_TILES:,}")
    return grid


def _cell(cell: object, place: str) -> Tile | None:
    if cell is None or (isinstance(cell, str) and cell.strip() in _EMPTY):
        return None
    if not isinstance(cell, str):
        raise InputError(f'{place}: a cell is a tile such as "C4", or null, not {quoted(cell)}')
    try:
        return parse_tile(cell.strip())
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _json_rows(value: object, what: str) -> object:
    """The layout in an answer. Its other keys say nothing that the checker would take on trust."""
    if not isinstance(value, Mapping):
        return value
    check_format(value, what, 1)
    found = [item for key, item in value.items() if key.strip().lower() == "layout"]
    if len(found) != 1:
        raise InputError(f"{what} must have the key 'layout' once, but its keys are {quoted(list(value))}")
    if found[0] is None:
        raise InputError(f"{what} has a null layout; only a 'possible' answer holds one")
    return found[0]


def _listed_rows(rows: object, what: str) -> list[tuple[str, list]]:
    if not isinstance(rows, list | tuple):
        raise InputError(f"{what} must be text or a list of rows, not {quoted(rows)}")
    if rows and all(isinstance(row, str) for row in rows):
        return _text_rows("\n".join(rows), what)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list | tuple):
            raise InputError(f"{what}, row {number}: a row is a list of tiles, not {quoted(row)}")
    return [(f"row {number}", list(row)) for number, row in enumerate(rows, 1)]


def _text_rows(text: str, what: str) -> list[tuple[str, list]]:
    texts = text.splitlines() if len(text.strip().splitlines()) > 1 else text.strip().split("/")
    texts = [line.partition("#")[0].rstrip(" ") for line in texts]
    lines = [_Line(number, line, _split(line)) for number, line in enumerate(texts, 1)]
    lines = [line for line in lines if any(line.cells)]
    titles = next((count for count, line in enumerate(lines) if not _is_title(line)), 0)
    lines = lines[titles:]
    if any(_is_delimited(line.text) for line in lines):
        rows = _without_blank_margins(lines, what)
    else:
        _check_alignment(lines, what)
        rows = [line.cells for line in lines]
    return [(f"line {line.number}", cells) for line, cells in zip(lines, rows, strict=True)]


def _is_delimited(text: str) -> bool:
    """Whether delimiters part the cells, so that a blank field is an empty cell."""
    fields = _DELIMITER.split(text)
    return len(fields) > 1 and all(len(field.strip().strip(_QUOTES).split()) <= 1 for field in fields)


def _split(text: str) -> list[str]:
    if _is_delimited(text):
        # A tab beside a comma is only spacing.
        fields = re.split(r"[,;|]" if re.search(r"[,;|]", text) else r"\t", text)
    else:
        fields = _DELIMITER.sub(" ", text).split()
    return [field.strip().strip(_QUOTES).strip() for field in fields]


def _is_title(line: _Line) -> bool:
    """Words such as "My quilt v2". A row with a typing mistake is no title, so that it gets its message."""
    words = [cell for cell in line.cells if cell]
    is_cell = [bool(TILE_NAME.fullmatch(word)) or word in _EMPTY for word in words]
    if re.fullmatch(r"[^\W\d]{2,}:?", words[0]) and any(len(word) > 3 and word.isalpha() for word in words):
        return sum(is_cell) < max(2, len(words) / 2)
    return not any(TILE_NAME.search(word) or word in _EMPTY for word in words)


def _without_blank_margins(lines: list[_Line], what: str) -> list[list[str]]:
    """A table may start in a spreadsheet's second column. Cells written as `.` stay."""
    if any("." in line.cells for line in lines):
        for line in lines:
            if re.search(r"\S\t\t+\S", line.text):
                raise InputError(
                    f"{what}, line {line.number}: two tabs in a row could be spacing or an empty cell; "
                    "use one tab between cells and . for each empty one"
                )
    used = [at for line in lines for at, cell in enumerate(line.cells) if cell]
    first, last = min(used), max(used)
    return [line.cells[first : last + 1] for line in lines]


def _check_alignment(lines: list[_Line], what: str) -> None:
    """Refuse text in which a run of spaces may stand for an empty cell."""
    texts = textwrap.dedent("\n".join(line.text for line in lines)).expandtabs().splitlines()
    if not any(re.search(rf"(^|\S ) {{{_TILE_WIDTH}}}", text) for text in texts):
        return
    spans = [[word.span() for word in re.finditer(r"\S+", text)] for text in texts]
    longest = max(spans, key=len)
    for line, words in zip(lines, spans, strict=True):
        if any(start >= b or end <= a for (start, end), (a, b) in zip(words, longest, strict=False)):
            raise InputError(
                f"{what}, line {line.number}: the cells do not line up with those of line "
                f"{lines[spans.index(longest)].number}, so the spaces could be gaps; "
                "write . for each empty cell and one space between cells"
            )
