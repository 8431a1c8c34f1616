"""A Psychedelic Quilt picture as SVG. Each tile shows its name, and its step in the stitching order."""

import textwrap
from html import escape

from quiltsolve.render.quilt import INK, Cell, Picture, fill

_TILE, _PITCH, _MARGIN = 52, 66, 24
_MIN_TEXT_WIDTH = 390
_LETTER_WIDTH = 0.62  # of the font size; generous, because the viewer picks the font
_PAPER, _FAINT = "#fdfbf6", "#5f5b53"
_VERDICT_INKS = {True: "#176b3a", False: "#b3261e", None: "#8a5a00"}
_LEGEND = "Lines are stitches. Small numbers give the stitching order."


def draw_svg(picture: Picture) -> str:
    rows, columns = picture.shape
    quilt_width, quilt_height = (max(0, count * _PITCH - (_PITCH - _TILE)) for count in (columns, rows))
    width = max(quilt_width, _MIN_TEXT_WIDTH if picture.heading else 0)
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
        parts += [*_stitches(picture), *_tiles(picture), "</g>"]
        y += quilt_height + space
    write(_LEGEND if picture.order else "", 10, f'fill="{_FAINT}"')
    y += 6 if picture.order else 0
    write(picture.reason, 13, f'fill="{INK}"')
    across, down = width + 2 * _MARGIN, y + _MARGIN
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


def _centre(cell: Cell) -> tuple[int, int]:
    return cell[1] * _PITCH + _TILE // 2, cell[0] * _PITCH + _TILE // 2


def _stitches(picture: Picture) -> list[str]:
    ends = [(*_centre(a), *_centre(b)) for a, b in picture.stitches]
    return [
        f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="{INK}" stroke-width="3"/>'
        for x1, y1, x2, y2 in ends
    ]


def _tiles(picture: Picture) -> list[str]:
    parts, steps = [], picture.steps
    for cell, tile in picture.tiles.items():
        x, y = _centre(cell)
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
