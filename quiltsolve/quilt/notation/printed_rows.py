"""Reading back a quilt or a pattern that `draw.text` printed, with its stitches and the words round it."""

import re
from collections.abc import Iterator

from quiltsolve.errors import InputError
from quiltsolve.files.grids import DOTS, Numbered, TextLine
from quiltsolve.quilt.draw.text import ORDER_TITLE, PATTERN_TITLE, QUILT_TITLE
from quiltsolve.quilt.notation.names import CELL_WORD, read_written

_TITLE = re.compile(rf"\s*({QUILT_TITLE}|{PATTERN_TITLE}|{ORDER_TITLE})(?:, columns ([0-9]+)-[0-9]+)?(?!\S)")
_STITCH = re.compile(r"[\u2500\u2502\u2571\u2572\u2573|\\/X]+|[=-]{1,2}")
_STITCH_BETWEEN_TILES = re.compile(r"\w +(\u2500{1,2}|={1,2}) +\w")
_STITCHES_BETWEEN_ROWS = re.compile(r"(?!//)[ \u2502\u2571\u2572\u2573|\\/]+")


def is_printed(lines: Numbered) -> bool:
    """Whether the text has one of our titles, or stitches."""
    texts = [text for _, text in lines]
    rows = [text for text in texts if _cells(text)]
    if any(map(_TITLE.match, texts)):
        return True
    if any(_STITCH_BETWEEN_TILES.search(text) and not _is_prose(_cells(text)) for text in rows):
        return True
    has_stitch_line = any(_STITCHES_BETWEEN_ROWS.fullmatch(text.strip()) for text in texts)
    return has_stitch_line and not any(re.search(r"[|\u2502]", text) for text in rows)


def printed_rows(lines: Numbered, what: str, *, is_pattern: bool) -> list[TextLine]:
    """The first quilt. A wide one is printed in bands of columns, which are joined again."""
    titles = [(at, title) for at, (_, text) in enumerate(lines) if (title := _TITLE.match(text))]
    shown = {title[1] for _, title in titles}
    wanted = (
        PATTERN_TITLE if PATTERN_TITLE in shown and (is_pattern or QUILT_TITLE not in shown) else QUILT_TITLE
    )
    bands = [(at + 1, int(title[2] or 1)) for at, title in titles if title[1] == wanted] or [(0, 1)]
    rows: list[TextLine] = []
    for start, first_column in bands:
        if rows and first_column == 1:
            break  # the answer to another question follows
        band = _without_order(list(_band(lines[start:])))
        if rows and (len(band) != len(rows) or first_column != len(rows[0].cells) + 1):
            raise InputError(
                f"{what}, line {lines[start - 1][0]}: these columns do not fit those before them"
            )
        for line in band:
            if len(line.cells) != len(band[0].cells):
                raise InputError(
                    f"{what}, line {line.number}: the row has {len(line.cells)} cells, but line "
                    f"{band[0].number} has {len(band[0].cells)}; write . for each empty cell"
                )
        if rows:
            band = [
                left._replace(cells=left.cells + right.cells) for left, right in zip(rows, band, strict=True)
            ]
        rows = band
    return rows


def _cells(text: str) -> list[str]:
    unmarked = re.sub(r"[()*]", " ", text)  # the marks of a clash
    return [word for word in CELL_WORD.findall(unmarked) if not _STITCH.fullmatch(word)]


def _is_prose(words: list[str]) -> bool:
    """A row with one typing mistake is no prose, so that it gets its message."""
    strange = [word for word in words if word not in DOTS and read_written(word) is None]
    return len(strange) > 1 and any(word.isalpha() and len(word) > 2 for word in strange)


def _band(lines: Numbered) -> Iterator[TextLine]:
    """The rows up to the next title or paragraph."""
    has_begun = False
    for number, text in lines:
        cells = _cells(text)
        if _TITLE.match(text) or _is_prose(cells):
            if has_begun:
                return
        elif cells:
            has_begun = True
            yield TextLine(number, text, cells)


def _without_order(rows: list[TextLine]) -> list[TextLine]:
    """The stitching order stands to the right of the quilt, with a number wherever that has a tile."""
    for row in rows:
        half = len(row.cells) // 2
        tiles, steps = row.cells[:half], row.cells[half:]
        if len(tiles) != len(steps) or any(map(str.isdigit, tiles)):
            return rows
        if not all(step.isdigit() or step in DOTS for step in steps):
            return rows
    if not any(cell.isdigit() for row in rows for cell in row.cells):
        return rows
    return [row._replace(cells=row.cells[: len(row.cells) // 2]) for row in rows]
