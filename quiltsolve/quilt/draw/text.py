"""A picture as text: the quilt with its stitches, and the stitching order beside it.

`model.printed_rows` reads these grids back, and finds them by their titles.
"""

import textwrap
from collections.abc import Mapping
from typing import TYPE_CHECKING

from quiltsolve.quilt.draw.colours import INK
from quiltsolve.quilt.draw.picture import Cell, Picture

if TYPE_CHECKING:
    from rich.text import Text

Span = tuple[str, str]  # text, and its rich style
Line = list[Span]

QUILT_TITLE, ORDER_TITLE, PATTERN_TITLE = "Quilt and stitches", "Stitching order", "Outline and givens"

_TEXT_WIDTH = 80
_SHORTEST_NAME = len("A1")
_MARGIN, _GUTTER = "  ", 6
_ACROSS, _DOWN, _FALLING, _RISING, _CROSSED, _EMPTY, _DARK = _GLYPHS = (
    "\u2500\u2502\u2572\u2571\u2573\u00b7\u2591"
)
_TO_ASCII = str.maketrans(_GLYPHS, "=|\\/X.#")  # not "-", which people type for an empty cell
_GROUPS_LEGEND = "Brackets mark the cells that the clashing conditions are about."
_VERDICT_STYLES = {True: "bold green", False: "bold red", None: "bold yellow"}


def plain_text(picture: Picture) -> str:
    return "\n".join("".join(text for text, _ in line).rstrip() for line in _lines(picture, _TEXT_WIDTH))


def coloured_text(picture: Picture, *, width: int, ascii_only: bool) -> "Text":
    from rich.text import Text

    table = _TO_ASCII if ascii_only else {}
    return Text("\n").join(
        Text.assemble(*((text.translate(table), style) for text, style in line))
        for line in _lines(picture, width)
    )


def _lines(picture: Picture, width: int) -> list[Line]:
    def paragraph(text: str, style: str = "") -> list[Line]:
        wrapped = textwrap.wrap(text, max(20, min(width, _TEXT_WIDTH)), break_on_hyphens=False)
        return [[(line, style)] for line in wrapped]

    heading = paragraph(picture.heading, "bold")
    if heading:
        rest = heading[0][0][0].removeprefix(picture.verdict)
        heading[0] = [(picture.verdict, _VERDICT_STYLES[picture.good]), (rest, "bold")]
    blocks = [heading + paragraph(picture.setting, "dim"), *_grids(picture, width), paragraph(picture.reason)]
    if picture.sequel:
        blocks.append(_lines(picture.sequel, width))
    return [line for block in blocks if block for line in [[], *block]][1:]


def _board(picture: Picture, width: int) -> list[list[Line]]:
    """The board of an argument, if there is one and it fits."""
    rows, columns = picture.shape
    grouped = _grouped(picture)
    legend = f"{picture.board_legend} {_GROUPS_LEGEND}".strip() if grouped else picture.board_legend
    if not legend or len(_MARGIN) + 4 * columns > width:
        return []
    lines = (
        _tour_lines(picture) if picture.tour else [_board_row(picture, row, grouped) for row in range(rows)]
    )
    return [[*map(_trimmed, lines), *_legend(legend, width)]]


def _board_row(picture: Picture, row: int, grouped: set[Cell]) -> Line:
    line: Line = [(_MARGIN, "")]
    for column in range(picture.shape[1]):
        is_dark = picture.shaded and (row + column) % 2
        left, middle, right = (_DARK, _DARK, _DARK) if is_dark else (" ", _EMPTY, " ")
        if (row, column) in grouped:
            left, right = "(", ")"
        centre = ("*", "bold red") if (row, column) in picture.marked else (middle, "")
        line += [(left, ""), centre, (right, "")]
    return line


def _tour_lines(picture: Picture) -> list[Line]:
    (rows, columns), steps = picture.shape, set(picture.tour_steps)
    lines: list[Line] = []
    for row in range(rows):
        stops = below = _MARGIN
        for column in range(columns):
            cell = row, column
            stops += "*" if cell in picture.marked else "o"
            stops += (_ACROSS if (cell, (row, column + 1)) in steps else " ") * 3
            below += (_DOWN if (cell, (row + 1, column)) in steps else " ") + "   "
        lines += [[(stops, "")], [(below, "")]]
    return lines[:-1]


def _grouped(picture: Picture) -> set[Cell]:
    """The cells of the clashing conditions, unless they are all the cells and so single out nothing."""
    cells = {cell for group in picture.marked_groups for cell in group}
    return set() if len(cells) >= (len(picture.pattern) or picture.shape[0] * picture.shape[1]) else cells


def _legend(text: str, width: int) -> list[Line]:
    lines = textwrap.wrap(text, max(20, min(width, _TEXT_WIDTH)) - len(_MARGIN))
    return [[(_MARGIN + line, "dim")] for line in lines]


def _pattern(picture: Picture, width: int) -> list[list[Line]]:
    labels, grouped = {cell: str(pin) for cell, pin in picture.pattern.items()}, _grouped(picture)
    notes = []
    if picture.marked:
        labels |= {cell: f"{labels[cell]}*" for cell in picture.marked if cell in labels}
        notes.append("Stars mark the cells that matter.")
    if grouped:
        labels |= {cell: f"({labels[cell]})" for cell in grouped if cell in labels}
        notes.append(_GROUPS_LEGEND)
    blocks = _banded(picture, {picture.pattern_title or PATTERN_TITLE: labels}, width)
    return [*blocks, _legend(" ".join(notes), width)]


def _grids(picture: Picture, width: int) -> list[list[Line]]:
    if not picture.tiles:
        return _pattern(picture, width) if picture.pattern else _board(picture, width)
    panels = {QUILT_TITLE: {cell: str(tile) for cell, tile in picture.tiles.items()}}
    if picture.order:
        panels[ORDER_TITLE] = {cell: str(step) for cell, step in picture.steps.items()}
    return _banded(picture, panels, width)


def _banded(picture: Picture, panels: Mapping[str, Mapping[Cell, str]], width: int) -> list[list[Line]]:
    """Grids with their titles: side by side if they fit, and in bands of columns if even one does not."""
    columns, blocks = range(picture.shape[1]), []
    for title, labels in panels.items():
        size = 2 + max(_SHORTEST_NAME, *map(len, labels.values()))
        fit = max(1, (width - len(_MARGIN)) // (size + 2 if picture.tiles else size))
        bands = [columns[start : start + fit] for start in columns[::fit]]
        for band in bands:
            part = f", columns {band[0] + 1}-{band[-1] + 1}" if len(bands) > 1 else ""
            blocks.append([[(title + part, "dim")], *_grid(picture, labels, band, size)])
    if len(blocks) == len(panels) == 2:
        left = max(map(_length, blocks[0])) + _GUTTER
        if len(_MARGIN) + left + max(map(_length, blocks[1])) <= width:
            blocks = [[[*a, (" " * (left - _length(a)), ""), *b] for a, b in zip(*blocks, strict=True)]]
    return [[_trimmed([(_MARGIN, ""), *line]) for line in block] for block in blocks]


def _grid(picture: Picture, labels: Mapping[Cell, str], columns: range, size: int) -> list[Line]:
    """A line for each row. A quilt also has one between each two rows, for the stitches."""
    stitches, fills, shown = set(picture.stitches), picture.fills, picture.tiles or picture.pattern
    gap = 2 - size % 2 if picture.tiles else 0  # so that a diagonal stitch lies halfway between upright ones
    lines = []
    for row in range(picture.shape[0]):
        tiles: Line = []
        below = ""
        for column in columns:
            cell, right = (row, column), (row, column + 1)
            if cell in shown:
                colour = shown[cell].colour
                style = "bold" if colour is None else f"bold {INK} on {fills[colour]}"
                tiles.append((_centred(labels[cell], size), style))
            else:
                tiles.append((_EMPTY.center(size) if picture.tiles else _centred(_EMPTY, size), ""))
            tiles.append(((_ACROSS if (cell, right) in stitches else " ") * gap, ""))
            falling = (cell, (row + 1, column + 1)) in stitches
            rising = (right, (row + 1, column)) in stitches
            upright = _DOWN if (cell, (row + 1, column)) in stitches else " "
            diagonal = (" ", _FALLING, _RISING, _CROSSED)[falling + 2 * rising]
            below += (" " * (size // 2) + upright).ljust(size) + diagonal.rjust(gap)
        lines.append(_trimmed(tiles))
        if picture.tiles and row + 1 < picture.shape[0]:
            lines.append(_trimmed([(below, "")]))
    return lines


def _centred(label: str, size: int) -> str:
    """An odd space goes to the left, so that the pips of `?4` and `C4` stand above a lone `?`."""
    return (" " * ((size - len(label) + 1) // 2) + label).ljust(size)


def _length(line: Line) -> int:
    return sum(len(text) for text, _ in line)


def _trimmed(line: Line) -> Line:
    """Without the unstyled spaces at its end."""
    while line and not line[-1][1]:
        if text := line[-1][0].rstrip():
            return [*line[:-1], (text, "")]
        line = line[:-1]
    return line
