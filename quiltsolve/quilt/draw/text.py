"""A Psychedelic Quilt picture as text: the quilt with its stitches, and the stitching order beside it."""

import textwrap
from collections.abc import Mapping
from typing import TYPE_CHECKING

from quiltsolve.quilt.draw.picture import INK, Cell, Picture, fill

if TYPE_CHECKING:
    from rich.text import Text

Span = tuple[str, str]  # text, and its rich style
Line = list[Span]

_TEXT_WIDTH = 80
_MARGIN, _GUTTER = "  ", 6
_ACROSS, _DOWN, _FALLING, _RISING, _CROSSED, _EMPTY, _DARK = _GLYPHS = (
    "\u2500\u2502\u2572\u2571\u2573\u00b7\u2591"
)
_TO_ASCII = str.maketrans(_GLYPHS, "-|\\/X.#")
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
    if not picture.board_legend or len(_MARGIN) + 4 * columns > width:
        return []
    marked, steps, lines = set(picture.marked), set(picture.tour_steps), []
    for row in range(rows):
        cells: Line = [(_MARGIN, "")]
        below = _MARGIN
        for column in range(columns):
            cloth = _DARK if picture.shaded and (row + column) % 2 else " "
            star = (row, column) in marked
            middle = "*" if star else "o" if steps else cloth if cloth != " " else _EMPTY
            if steps:
                cells.append(
                    (middle + (_ACROSS if ((row, column), (row, column + 1)) in steps else " ") * 3, "")
                )
                below += (_DOWN if ((row, column), (row + 1, column)) in steps else " ") + "   "
            else:
                cells += [(cloth, ""), (middle, "bold red" if star else ""), (cloth, "")]
        lines += [_trimmed(cells)] + [_trimmed([(below, "")])] * bool(steps and row + 1 < rows)
    return [[*lines, [(_MARGIN + picture.board_legend, "dim")]]]


def _grids(picture: Picture, width: int) -> list[list[Line]]:
    """The quilt and the order: side by side if they fit, and in bands of columns if even one does not."""
    if not picture.tiles:
        return _board(picture, width)
    names = {cell: str(tile) for cell, tile in picture.tiles.items()}
    panels = {"Quilt and stitches": names}
    if picture.order:
        panels["Stitching order"] = {cell: str(step) for cell, step in picture.steps.items()}
    size = 2 + max(len(text) for labels in panels.values() for text in labels.values())
    columns = range(picture.shape[1])
    fit = max(1, (width - len(_MARGIN)) // (size + 2))
    bands = [columns[start : start + fit] for start in columns[::fit]]
    blocks = []
    for title, labels in panels.items():
        for band in bands:
            part = f", columns {band[0] + 1}-{band[-1] + 1}" if len(bands) > 1 else ""
            blocks.append([[(title + part, "dim")], *_grid(picture, labels, band, size)])
    if len(blocks) == 2 and len(bands) == 1:
        left = max(map(_length, blocks[0])) + _GUTTER
        if len(_MARGIN) + left + max(map(_length, blocks[1])) <= width:
            blocks = [[[*a, (" " * (left - _length(a)), ""), *b] for a, b in zip(*blocks, strict=True)]]
    return [[_trimmed([(_MARGIN, ""), *line]) for line in block] for block in blocks]


def _grid(picture: Picture, labels: Mapping[Cell, str], columns: range, size: int) -> list[Line]:
    stitches = set(picture.stitches)
    gap = 2 - size % 2  # so that a diagonal stitch can lie halfway between two upright ones
    lines = []
    for row in range(picture.shape[0]):
        tiles: Line = []
        below = ""
        for column in columns:
            cell, right = (row, column), (row, column + 1)
            if tile := picture.tiles.get(cell):
                tiles.append((f"{labels[cell]:>{size - 1}} ", f"bold {INK} on {fill(tile.colour)}"))
            else:
                tiles.append((_EMPTY.center(size), ""))
            tiles.append(((_ACROSS if (cell, right) in stitches else " ") * gap, ""))
            falling = (cell, (row + 1, column + 1)) in stitches
            rising = (right, (row + 1, column)) in stitches
            upright = _DOWN if (cell, (row + 1, column)) in stitches else " "
            diagonal = (" ", _FALLING, _RISING, _CROSSED)[falling + 2 * rising]
            below += (" " * (size // 2) + upright).ljust(size) + diagonal.rjust(gap)
        lines += [_trimmed(tiles), _trimmed([(below, "")])]
    return lines[:-1]


def _length(line: Line) -> int:
    return sum(len(text) for text, _ in line)


def _trimmed(line: Line) -> Line:
    """Without the unstyled spaces at its end."""
    while line and not line[-1][1]:
        if text := line[-1][0].rstrip():
            return [*line[:-1], (text, "")]
        line = line[:-1]
    return line
