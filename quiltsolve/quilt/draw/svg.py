"""A Psychedelic Quilt picture as SVG. Each tile shows its name, and its step in the stitching order."""

import itertools
import textwrap
from html import escape

from quiltsolve.quilt.draw.picture import INK, Cell, Picture, fill

_TILE, _PITCH, _MARGIN = 52, 66, 24
_SQUARE, _SHADES = 32, ("#ffffff", "#cfc9bb")  # a cell of an argument's board
_STAR = "M16 5l3 8h8l-6.5 5 2.5 8.5-7-5-7 5 2.5-8.5-6.5-5h8z"
_FOLD = 10  # tiles of a long strip in one line
_MIN_TEXT_WIDTH = 390
_LETTER_WIDTH = 0.62  # of the font size; generous, because the viewer picks the font
_PAPER, _FAINT = "#fdfbf6", "#5f5b53"
_VERDICT_INKS = {True: "#176b3a", False: "#b3261e", None: "#8a5a00"}
_LEGEND = "Lines are stitches. Small numbers give the stitching order."


def draw_svg(picture: Picture) -> str:
    parts, across, down = [], 0, 0
    panel: Picture | None = picture
    left = top = 0
    while panel:
        drawn, width, height = _panel(panel)
        parts += [f'<g transform="translate({left} {top})">', *drawn, "</g>"]
        across, down = max(across, left + width), max(down, top + height)
        # What follows a quilt goes below it, and what follows a reason beside it.
        left, top = (left, top + height) if panel.tiles else (left + width + _MARGIN, top)
        panel = panel.sequel
    across, down = across + 2 * _MARGIN, down + _MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" '
            f'viewBox="0 0 {across} {down}" font-family="Helvetica, Arial, sans-serif" role="img">',
            f"<title>{escape(picture.heading or 'A quilt')}</title>",
            f'<rect width="{across}" height="{down}" rx="10" fill="{_PAPER}"/>',
            *parts,
            "</svg>\n",
        ]
    )


def _panel(picture: Picture) -> tuple[list[str], int, int]:
    """One picture without its sequel: its elements, width and height."""
    rows, columns = picture.shape
    folded = bool(picture.tiles) and rows == 1 and columns > _FOLD + 2
    if folded:
        rows, columns = -(-columns // _FOLD), _FOLD
    quilt_width, quilt_height = (max(0, count * _PITCH - (_PITCH - _TILE)) for count in (columns, rows))
    width = max(
        quilt_width if picture.tiles else columns * _SQUARE, _MIN_TEXT_WIDTH if picture.heading else 0
    )
    parts, y = [], _MARGIN

    def write(text: str, size: int, style: str) -> None:
        nonlocal y
        for line in textwrap.wrap(text, max(1, int(width / size / _LETTER_WIDTH)), break_on_hyphens=False):
            parts.append(
                f'<text x="{_MARGIN}" y="{y + size}" font-size="{size}" {style}>{escape(line)}</text>'
            )
            y += round(size * 1.45)

    write(picture.heading, 19, f'font-weight="bold" fill="{_VERDICT_INKS[picture.good]}"')
    write(picture.setting, 12, f'fill="{_FAINT}"')
    space = 14 if picture.heading else 0
    y += space
    if picture.tiles:
        parts.append(f'<g transform="translate({_MARGIN} {y})" text-anchor="middle" fill="{INK}">')
        parts += [*_stitches(picture, folded), *_tiles(picture, folded), "</g>"]
        y += quilt_height + space
    elif picture.board_legend:
        parts += [f'<g transform="translate({_MARGIN} {y})" text-anchor="middle">', *_board(picture), "</g>"]
        y += rows * _SQUARE + space
    legend = _LEGEND if picture.order else picture.board_legend
    legend += " The strip goes on from each line to the next." * folded
    write(legend, 10, f'fill="{_FAINT}"')
    y += 6 if legend else 0
    write(picture.reason, 13, f'fill="{INK}"')
    return parts, width, y


def _board(picture: Picture) -> list[str]:
    parts, marked = [], set(picture.marked)
    for row, column in itertools.product(*map(range, picture.shape)):
        x, y, shade = column * _SQUARE, row * _SQUARE, _SHADES[picture.shaded and (row + column) % 2]
        parts.append(
            f'<rect x="{x}" y="{y}" width="{_SQUARE}" height="{_SQUARE}" fill="{shade}" stroke="{_FAINT}"/>'
        )
        if (row, column) in marked:
            parts.append(f'<path transform="translate({x} {y})" d="{_STAR}" fill="{_VERDICT_INKS[False]}"/>')
    if picture.tour:
        points = " ".join(
            f"{(column + 0.5) * _SQUARE},{(row + 0.5) * _SQUARE}" for row, column in picture.tour
        )
        parts.append(
            f'<polygon points="{points}" fill="none" stroke="{_VERDICT_INKS[False]}" stroke-width="3"/>'
        )
    return parts


def _centre(cell: Cell, folded: bool) -> tuple[int, int]:
    cell = divmod(cell[1], _FOLD) if folded else cell
    return cell[1] * _PITCH + _TILE // 2, cell[0] * _PITCH + _TILE // 2


def _stitches(picture: Picture, folded: bool) -> list[str]:
    ends = []
    for a, b in picture.stitches:
        (x1, y1), (x2, y2), stub = _centre(a, folded), _centre(b, folded), _PITCH - _TILE // 2
        across_fold = folded and y1 != y2
        ends += [(x1, y1, x1 + stub, y1), (x2 - stub, y2, x2, y2)] if across_fold else [(x1, y1, x2, y2)]
    return [
        f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="{INK}" stroke-width="3"/>'
        for x1, y1, x2, y2 in ends
    ]


def _tiles(picture: Picture, folded: bool) -> list[str]:
    parts, steps = [], picture.steps
    for cell, tile in picture.tiles.items():
        x, y = _centre(cell, folded)
        name = str(tile)
        size = min(20, 62 // len(name))
        parts += [
            f'<rect x="{x - _TILE // 2}" y="{y - _TILE // 2}" width="{_TILE}" height="{_TILE}" rx="8" '
            f'fill="{fill(tile.colour)}" stroke="{INK}"/>',
            f'<text x="{x}" y="{y + (3 if steps else 7)}" font-size="{size}" font-weight="bold">'
            f"{escape(name)}</text>",
        ]
        if cell in steps:
            parts.append(f'<text x="{x}" y="{y + 19}" font-size="11">{steps[cell]}</text>')
    return parts
