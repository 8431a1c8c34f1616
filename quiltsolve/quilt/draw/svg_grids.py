"""The grid in an SVG picture: a quilt, a pattern, or the board of an argument."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from quiltsolve.markup.svg import Attribute, add, element
from quiltsolve.quilt.draw.colours import INK
from quiltsolve.quilt.draw.picture import Cell, Picture

PAPER, FAINT, RED = "#fdfbf6", "#5f5b53", "#b3261e"

_TILE, _GAP = 52, 14
_PITCH = _TILE + _GAP
_SQUARE, _SHADES = 32, ("#ffffff", "#cfc9bb")  # a cell of an argument's board
_STAR = "M0 -11l3 8h8l-6.5 5 2.5 8.5-7-5-7 5 2.5-8.5-6.5-5h8z"
_BAND = "#f2a79f"
_BANDS_LEGEND = "Red bands show the lines or boxes that the clashing conditions are about."

# A long strip is cut into pieces. They lie far apart and in steps, so that they look like no rectangle.
_PIECE, _LONGEST_UNCUT = 10, 12
_PIECE_PITCH, _PIECE_STEP, _LOOP = 104, 26, 22

Point = tuple[int, int]


class DrawnGrid(NamedTuple):
    group: Element
    width: int
    height: int
    legend: str


def draw_grid(picture: Picture) -> DrawnGrid:
    """Its height is 0 if the picture has no grid."""
    group = element("g", text_anchor="middle", fill=INK)
    if picture.tiles or picture.pattern:
        return _tiled(picture, group)
    if picture.board_legend or picture.marked_groups:
        return _board(picture, group)
    return DrawnGrid(group, 0, 0, "")


class _Places:
    """Where the cells of a quilt lie on the paper."""

    def __init__(self, shape: tuple[int, int]) -> None:
        self.is_cut = min(shape) == 1 and max(shape) > _LONGEST_UNCUT
        self._is_upright = shape[1] == 1
        self._length = max(shape)
        rows, columns = shape
        ends = [(rows - 1, columns - 1)]
        if self.is_cut:
            ends = list(itertools.product(range(rows), range(columns)))
        rim = _TILE // 2 + (_LOOP if self.is_cut else 0)
        self.width, self.height = (max(axis) + rim for axis in zip(*map(self.centre, ends), strict=True))

    def centre(self, cell: Cell) -> Point:
        if not self.is_cut:
            return cell[1] * _PITCH + _TILE // 2, cell[0] * _PITCH + _TILE // 2
        piece, place = divmod(max(cell), _PIECE)
        return self._turned(
            place * _PITCH + piece * _PIECE_STEP + _TILE // 2, piece * _PIECE_PITCH + _TILE // 2
        )

    def route(self, first: Cell, second: Cell) -> list[Point]:
        """The corners of a line from one cell to the next. Across a cut it runs back between the pieces."""
        start, end = self.centre(first), self.centre(second)
        if not self.is_cut or max(first) // _PIECE == max(second) // _PIECE:
            return [start, end]
        (x1, y1), (x2, y2) = self._turned(*start), self._turned(*end)
        out, back, between = x1 + _TILE // 2 + _LOOP, x2 - _TILE // 2 - _LOOP, (y1 + y2) // 2
        corners = [(x1, y1), (out, y1), (out, between), (back, between), (back, y2), (x2, y2)]
        return [self._turned(*corner) for corner in corners]

    def cuts(self) -> list[tuple[Cell, Cell]]:
        starts = range(_PIECE, self._length, _PIECE) if self.is_cut else ()
        return [(self._turned(0, start - 1), self._turned(0, start)) for start in starts]

    def legend(self) -> str:
        line = "column" if self._is_upright else "row"
        return (
            f"This is a strip: one {line} of {self._length} cells, cut at the dotted lines to fit the page."
        )

    def _turned(self, along: int, across: int) -> Point:
        return (across, along) if self._is_upright else (along, across)


def _tiled(picture: Picture, group: Element) -> DrawnGrid:
    places = _Places(picture.shape)
    _draw_bands(group, picture.marked_groups, places.centre, _TILE + 8)
    cuts = places.cuts()
    for cut in cuts:
        dots: dict[str, Attribute] = {
            "stroke": INK,
            "stroke_width": 2.5,
            "stroke_dasharray": "0.1 7",
            "stroke_linecap": "round",
        }
        add(group, "polyline", points=_points(places.route(*cut)), fill="none", **dots)
    for stitch in picture.stitches:
        if stitch not in cuts:
            (x1, y1), (x2, y2) = places.route(*stitch)
            add(group, "line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=INK, stroke_width=3)
    _draw_tiles(picture, group, places)
    return DrawnGrid(group, places.width, places.height, " ".join(_legend(picture, places)))


def _draw_tiles(picture: Picture, group: Element, places: _Places) -> None:
    fills, steps, givens, marked = picture.fills, picture.steps, picture.givens, set(picture.marked)
    for cell, label in (picture.tiles or picture.pattern).items():
        x, y = places.centre(cell)
        is_open = not picture.tiles and cell not in givens
        paint = _SHADES[picture.shaded and sum(cell) % 2] if label.colour is None else fills[label.colour]
        add(
            group,
            "rect",
            x=x - _TILE // 2,
            y=y - _TILE // 2,
            width=_TILE,
            height=_TILE,
            rx=8,
            fill=paint,
            stroke=RED if cell in marked else FAINT if is_open else INK,
            stroke_width=4 if cell in marked or (picture.tiles and cell in givens) else None,
            stroke_dasharray="4 3" if is_open and cell not in marked else None,
        )
        if not is_open:
            _write_name(group, str(label), x, y - 4 if steps else y)
        if cell in steps:
            add(group, "text", str(steps[cell]), x=x, y=y + 21, font_size=11)
        if cell in marked:
            _draw_star(group, x + _TILE // 2 - 4, y - _TILE // 2 + 4)


def _write_name(group: Element, name: str, x: int, y: int) -> None:
    """A name such as C4 fills the tile. A colour that is a word stands above its pips."""
    name = name.removeprefix("?")
    colour = name.partition(" ")[0].rstrip("0123456789?")
    if name == colour or (len(colour) <= 2 and " " not in name):
        add(group, "text", name, x=x, y=y + 7, font_size=min(20, 62 // len(name)), font_weight="bold")
        return
    pips = name.removeprefix(colour).strip()
    size = min(12, 86 // len(colour))
    add(group, "text", colour, x=x, y=y - 6, font_size=size)
    add(group, "text", pips, x=x, y=y + 12, font_size=18 if len(pips) < 4 else 16, font_weight="bold")


def _legend(picture: Picture, places: _Places) -> Iterable[str]:
    if places.is_cut:
        yield places.legend()
    if picture.order:
        yield "Lines are stitches. Small numbers give the stitching order."
    if picture.tiles and picture.givens and picture.heading:
        yield "A thick frame marks a given."
    if picture.pattern_title:
        yield f"{picture.pattern_title}."
    elif not picture.tiles and picture.heading:
        yield "A dashed cell takes any tile."
        if any(picture.pattern[cell].colour is None for cell in picture.givens):
            yield "A number alone gives the pips."
        if picture.shaded:
            yield "Dark cells are shaded."
    if picture.marked:
        yield "Stars mark the cells that matter."
    if picture.marked_groups:
        yield _BANDS_LEGEND


def _board(picture: Picture, group: Element) -> DrawnGrid:
    def centre(cell: Cell) -> Point:
        return cell[1] * _SQUARE + _SQUARE // 2, cell[0] * _SQUARE + _SQUARE // 2

    rows, columns = picture.shape
    for row, column in itertools.product(range(rows), range(columns)):
        shade = _SHADES[picture.shaded and (row + column) % 2]
        corner = {"x": column * _SQUARE, "y": row * _SQUARE}
        add(group, "rect", **corner, width=_SQUARE, height=_SQUARE, fill=shade, stroke=FAINT)
    _draw_bands(group, picture.marked_groups, centre, _SQUARE - 14)
    for cell in picture.marked:
        _draw_star(group, *centre(cell))
    if picture.tour:
        add(
            group,
            "polygon",
            points=_points(map(centre, picture.tour)),
            fill="none",
            stroke=RED,
            stroke_width=3,
        )
    legend = f"{picture.board_legend} {_BANDS_LEGEND}" if picture.marked_groups else picture.board_legend
    return DrawnGrid(group, columns * _SQUARE, rows * _SQUARE, legend.strip())


def _draw_bands(
    group: Element, cell_groups: Sequence[Sequence[Cell]], centre: Callable[[Cell], Point], width: int
) -> None:
    """A frame round each row, column or box, and a line through any other group, such as a diagonal."""
    style: dict[str, Attribute] = {"stroke": RED, "stroke_width": 1.5, "fill": _BAND, "fill_opacity": 0.3}
    for cells in filter(None, cell_groups):
        rows, columns = ({cell[axis] for cell in cells} for axis in (0, 1))
        if len(cells) == len(rows) * len(columns):
            (left, top), (right, bottom) = centre(min(cells)), centre(max(cells))
            pad = width / 2 + (3 if len(rows) > 1 and len(columns) > 1 else 0)  # a box clears the lines in it
            corner = {"x": left - pad, "y": top - pad}
            add(
                group,
                "rect",
                **corner,
                width=right - left + 2 * pad,
                height=bottom - top + 2 * pad,
                rx=9,
                **style,
            )
        else:
            line: dict[str, Attribute] = {
                "stroke": RED,
                "stroke_opacity": 0.5,
                "stroke_width": 8,
                "stroke_linecap": "round",
            }
            add(group, "polyline", points=_points(map(centre, sorted(cells))), fill="none", **line)


def _draw_star(group: Element, x: int, y: int) -> None:
    add(group, "path", d=_STAR, transform=f"translate({x} {y})", fill=RED, stroke=PAPER)


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{x},{y}" for x, y in points)
