"""Reading the grid of a layout or a pattern: from JSON, from lists, or from text (see `typed_rows`)."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from quiltsolve.errors import InputError, quoted
from quiltsolve.files import kinds
from quiltsolve.files.grids import TextLine, plain_characters, plain_number
from quiltsolve.files.json_files import parse_json
from quiltsolve.files.values import check_format
from quiltsolve.quilt.limits import MAX_TILES
from quiltsolve.quilt.notation.names import Written
from quiltsolve.quilt.notation.typed_rows import EMPTY_MARKS, NO_MARGINS, Margins, typed_rows

MAX_SIDE = MAX_TILES
MAX_CELLS = 100_000

Cell = tuple[int, int]

_JSON_START = re.compile(r"""^[ \t]*(\{|\[\s*[]["'])""", re.MULTILINE)


class Notation(NamedTuple):
    """What sets the files of layouts and of patterns apart."""

    keys: tuple[str, ...]  # where a JSON object holds the grid; the first that is there counts
    kinds: tuple[str, ...]  # of the files that hold one; the first is its own
    read_cell: Callable[[str], Written]
    example: str
    takes_numbers: bool  # whether a bare number is a cell


class Grid(NamedTuple):
    shape: tuple[int, int]
    cells: dict[Cell, Written]  # the covered ones, in reading order
    margins: Margins = NO_MARGINS
    short_row: str | None = None  # where one was filled up with empty cells, in text that writes them out


def read_grid_of(notation: Notation, source: Any, what: str) -> Grid:
    """`what` names the source in messages."""
    if isinstance(source, str) and _JSON_START.search(plain := plain_characters(source)):
        source = parse_json(plain, what)
    if isinstance(source, Mapping):
        source = _under_key(source, notation, what)
    if is_list(source) and (source := list(source)) and all(isinstance(row, str) for row in source):
        source = "\n".join(source)
    if isinstance(source, str):
        unit, (rows, margins) = "line", typed_rows(source, what, is_pattern=notation.takes_numbers)
    else:
        unit, rows, margins = "row", _listed_rows(source, what), NO_MARGINS
    width = max((len(row.cells) for row in rows), default=0)
    if max(len(rows), width) > MAX_SIDE or len(rows) * width > MAX_CELLS:
        raise InputError(
            f"{what} has {len(rows):,} rows and {width:,} columns; "
            f"the limits are {MAX_SIDE:,} of each and {MAX_CELLS:,} cells"
        )
    cells = {}
    for down, row in enumerate(rows):
        for across, cell in enumerate(row.cells):
            try:
                if written := _read_cell(cell, notation):
                    cells[down, across] = written
            except InputError as error:
                cause, _, advice = str(error).rpartition("; ")
                raise InputError(
                    f"{what}, {unit} {row.number}: {cause} (column {across + 1}); {advice}"
                ) from None
    if not cells:
        raise InputError(f"{what} holds no tiles; write a row a line, such as: {notation.example}")
    if len(cells) > MAX_TILES:
        raise InputError(f"{what} holds {len(cells):,} tiles, and the limit is {MAX_TILES:,}")
    short_rows = (f"{unit} {row.number}" for row in rows if len(row.cells) < width and not row.delimiter)
    return Grid((len(rows), width), cells, margins, next(short_rows, None))


def _read_cell(cell: object, notation: Notation) -> Written | None:
    if cell is None or cell != cell or (isinstance(cell, str) and cell.strip() in EMPTY_MARKS):
        return None
    if not isinstance(cell, str) and not notation.takes_numbers:
        raise InputError(f'a cell is a tile or null, not {quoted(cell)}; write one like "C4"')
    return notation.read_cell(plain_number(str(cell).strip()))


def _under_key(value: Mapping[object, object], notation: Notation, what: str) -> object:
    """The grid in an answer. Its other keys say nothing that the checker would take on trust."""
    kinds.check_kind(value, what, *notation.kinds)
    is_certificate = "question" in value  # which states its layout in the same way in every format
    if not is_certificate:
        check_format(value, what, 1)
    for wanted in notation.keys:
        found = [item for key, item in value.items() if str(key).strip().lower() == wanted]
        if found == [None]:
            raise InputError(f"{what} has a null {wanted}; only a 'possible' answer holds one")
        if len(found) == 1:
            return found[0]
    raise InputError(
        f"{what} must have the key {notation.keys[0]!r} once, but its keys are {quoted(list(value))}"
    )


def is_list(value: object) -> bool:
    return (
        isinstance(value, Iterable)
        and not isinstance(value, str | bytes | Mapping)
        and getattr(value, "ndim", 1) > 0
    )


def _listed_rows(source: Any, what: str) -> list[TextLine]:
    if not is_list(source):
        raise InputError(f"{what} must be text or a list of rows, not {quoted(source)}")
    for number, row in enumerate(source, 1):
        if not is_list(row):
            raise InputError(f"{what}, row {number}: a row is a list of tiles, not {quoted(row)}")
    return [TextLine(number, "", list(row)) for number, row in enumerate(source, 1)]
