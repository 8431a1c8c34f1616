"""Patchwork as SVG."""

import math
import re
import textwrap
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from quiltsolve.markup.svg import Attribute, add, element, new_svg, to_text
from quiltsolve.patchwork.draw.names import patches_named, seat_name, short_name
from quiltsolve.patchwork.draw.picture import (
    Advice,
    HeatMap,
    Piece,
    Sketch,
    Table,
    holdings,
    loose_piece,
    price_tag,
    standing,
)
from quiltsolve.patchwork.model.patches import BOXES, INCOME_SPACES, LAST_SPACE, ON_OFFER, SIDE, Cell

WIDTH = 660
INK, RULE = "#2b2b33", "#d8d2c4"
SEAT_COLOURS = ("#0b6aa2", "#b8480a")

_MARGIN, _LINE = 40, 18
_LETTERS_ACROSS = 86
_CELL, _SMALL_CELL = 30, 19
_SMALL_QUILTS_ACROSS, _COMING = 3, 9
_NAMED_ACROSS, _LONGEST_BAR = 4, 200
_HOTTEST_LOSS = 5  # points; a heat map draws all greater losses alike


class Sheet:
    """A picture that grows downwards."""

    def __init__(self, title: str, width: int = WIDTH) -> None:
        self._title, self._width = title, width
        self._parts: list[Element] = []
        self._bottom = 12

    def band(self, height: int, left: int = _MARGIN) -> Element:
        """A new stretch below the others, with its own origin."""
        self._parts.append(element("g", transform=f"translate({left} {self._bottom})"))
        self._bottom += height
        return self._parts[-1]

    def heading(self, words: str, left: int = _MARGIN) -> None:
        add(self.band(24, left), "text", words, y=16, font_size=16, font_weight="bold")

    def paragraph(self, words: str, letters: int = _LETTERS_ACROSS, left: int = _MARGIN) -> None:
        for line in textwrap.wrap(words, letters):
            add(self.band(_LINE, left), "text", line, y=13)

    def to_text(self) -> str:
        height = self._bottom + 12
        root = new_svg(self._width, height, self._title, font_family="sans-serif", font_size=13, fill=INK)
        add(root, "rect", width="100%", height="100%", rx=10, fill="#fbf8f1")
        root.extend(self._parts)
        return to_text(root)


def centred(parent: Element, x: float, y: float, words: str, size: int = 12, **more: Attribute) -> None:
    add(parent, "text", words, x=x, y=y + size * 0.36, font_size=size, text_anchor="middle", **more)


def _moved(parent: Element, left: float, top: float) -> Element:
    return add(parent, "g", transform=f"translate({left:g} {top:g})")


def _piece(parent: Element, piece: Piece, step: int, seam: float = 1.2) -> None:
    if not piece.cells:
        return
    cloth = edges = ""
    for row, column in piece.cells:
        x, y = step * column, step * row
        cloth += f"M{x} {y}h{step}v{step}h-{step}z"
        for beside, edge in (
            ((row - 1, column), f"M{x} {y}h{step}"),
            ((row + 1, column), f"M{x} {y + step}h{step}"),
            ((row, column - 1), f"M{x} {y}v{step}"),
            ((row, column + 1), f"M{x + step} {y}v{step}"),
        ):
            if beside not in piece.cells:
                edges += edge
    add(parent, "path", d=cloth, fill=piece.colour)
    add(parent, "path", d=edges, stroke=INK, stroke_width=seam, stroke_linecap="round")
    if piece.label:
        row, column = piece.cells[len(piece.cells) // 2]
        centred(parent, step * (column + 0.5), step * (row + 0.5), piece.label, min(12, step // 2))


def _quilt(parent: Element, pieces: list[Piece], new: Sequence[Cell], step: int) -> None:
    side = SIDE * step
    add(
        parent,
        "path",
        d="".join(f"M{i} 0v{side}M0 {i}h{side}" for i in range(0, side + 1, step)),
        stroke=RULE,
    )
    for i in range(SIDE):
        centred(parent, step * (i + 0.5), -9, "abcdefghi"[i], 11)
        centred(parent, -9, step * (i + 0.5), str(i + 1), 11)
    for piece in pieces:
        _piece(parent, piece, step)
    _piece(parent, Piece("new", "#ffe14d", list(new)), step, seam=step / 8)


def _track(parent: Element, table: Table) -> None:
    def x(space: int) -> float:
        return (WIDTH - 70) * space / LAST_SPACE

    add(parent, "path", d=f"M0 0H{x(LAST_SPACE):g}", stroke="#b9b2a2", stroke_width=2)
    for space in INCOME_SPACES:
        add(parent, "circle", cx=x(space), r=4, fill="#6b7280")
    for space in table.leather:
        add(parent, "rect", x=x(space) - 5, y=-5, width=10, height=10, fill="#a4713b")
    for seat, colour, y in zip(table.seats, SEAT_COLOURS, (-16, 16), strict=True):
        add(parent, "circle", cx=x(seat.time), cy=y, r=10, fill=colour)
        centred(parent, x(seat.time), y, str(seat.time), 10, fill="#fff")


def _circle(sheet: Sheet, circle: list[int], box: int) -> None:
    offer = sheet.band(92)
    for slot, patch in enumerate(BOXES[box][number] for number in circle[:ON_OFFER]):
        card = _moved(offer, 205 * slot, 0)
        add(card, "text", f"Patch {patch.id}", y=11, font_weight="bold")
        for line, words in enumerate((f"cost {patch.cost}", f"time {patch.time}", f"income {patch.income}")):
            add(card, "text", words, y=28 + 16 * line, font_size=12)
        _piece(_moved(card, 78, 0), loose_piece(patch.id), 16)
    if coming := circle[ON_OFFER : ON_OFFER + _COMING]:
        strip = sheet.band(72)
        for place, number in enumerate(coming):
            card = _moved(strip, 66 * place, 0)
            add(card, "text", f"{number}: {price_tag(number, box)}", y=10, font_size=10)
            _piece(_moved(card, 0, 17), loose_piece(number), 9, seam=0.8)
    if rest := circle[ON_OFFER + _COMING :]:
        sheet.paragraph("Later: " + ", ".join(short_name(patch, box) for patch in rest))


def _table(sheet: Sheet, table: Table, new: Sequence[Cell]) -> None:
    both = sheet.band(84 + SIDE * _CELL)
    for number, seat in enumerate(table.seats):
        side = _moved(both, 320 * number, 0)
        name = seat_name(number, seat) + ", 7x7 bonus" * seat.has_bonus
        add(side, "text", name, y=20, font_size=14, font_weight="bold", fill=SEAT_COLOURS[number])
        for row, words in enumerate(seat.panel or (holdings(seat), standing(seat))):
            for column, part in enumerate(re.split("  +", words.strip())):
                add(side, "text", part, x=120 * column or None, y=38 + _LINE * row)
        if not seat.panel:
            _quilt(_moved(side, 0, 82), seat.pieces, new if number == table.to_move else (), _CELL)
    _track(_moved(sheet.band(82), 0, 40), table)
    if table.to_move is None:
        for line in table.ending:
            sheet.paragraph(line)
    elif table.circle:
        _circle(sheet, table.circle, table.box)


def _small_quilts(sheet: Sheet, titles: list[str], height: int) -> list[Element]:
    """A titled place for each of several quilts, side by side."""
    places = []
    for number, title in enumerate(titles):
        if number % _SMALL_QUILTS_ACROSS == 0:
            row = sheet.band(52 + SIDE * _SMALL_CELL + height)
        place = _moved(row, 205 * (number % _SMALL_QUILTS_ACROSS), 0)
        add(place, "text", title, y=24, font_weight="bold")
        places.append(_moved(place, 0, 48))
    return places


def _sketches(sheet: Sheet, sketches: list[Sketch]) -> None:
    notes = [textwrap.wrap(sketch.note, 28) for sketch in sketches]
    height = 16 * max(map(len, notes), default=0)
    places = _small_quilts(sheet, [sketch.title for sketch in sketches], height)
    for place, sketch, note in zip(places, sketches, notes, strict=True):
        _quilt(place, sketch.pieces, sketch.new, _SMALL_CELL)
        for line, words in enumerate(note, 1):
            add(place, "text", words, y=SIDE * _SMALL_CELL + 16 * line, font_size=12)


def _heat_maps(sheet: Sheet, maps: list[HeatMap]) -> None:
    step = _SMALL_CELL
    for place, heat in zip(_small_quilts(sheet, [heat.title for heat in maps], 20), maps, strict=True):
        for (row, column), loss in heat.losses.items():
            x, y = step * column, step * row
            warmth = math.exp(-3 * min(loss, _HOTTEST_LOSS) / _HOTTEST_LOSS)
            add(place, "rect", x=x, y=y, width=step, height=step, fill="#2fa84f", fill_opacity=warmth)
            centred(place, x + step / 2, y + step / 2, str(-round(loss)), 10)
        _quilt(place, [piece._replace(label="", colour="#d0cdc6") for piece in heat.pieces], (), step)
        add(place, "text", heat.note, y=SIDE * step + 16, font_size=12)


def _pictures_for(sheet: Sheet, text: str) -> None:
    for number, (patch, name) in enumerate(patches_named(text).items()):
        if number % _NAMED_ACROSS == 0:
            strip = sheet.band(76)
        card = _moved(strip, 150 * (number % _NAMED_ACROSS), 0)
        add(card, "text", name, y=11, font_size=12)
        _piece(_moved(card, 0, 18), loose_piece(patch), 10, seam=0.8)


def _ledger(sheet: Sheet, entries: list[tuple[str, float]]) -> None:
    if entries:
        add(sheet.band(_LINE + 4), "text", "Ledger, in points for the better move", y=13, font_weight="bold")
        scale = _LONGEST_BAR / max(4, *(abs(points) for _, points in entries))
        for name, points in entries:
            band, zero = sheet.band(_LINE), 150 + _LONGEST_BAR
            add(band, "text", name, y=13)
            add(band, "text", f"{points:+.1f}", x=130, y=13, text_anchor="end")
            x, colour = zero + scale * min(points, 0), SEAT_COLOURS[points < 0]
            add(band, "rect", x=x, y=3, width=scale * abs(points), height=12, fill=colour)
            add(band, "path", d=f"M{zero} 0v{_LINE}", stroke=INK)
        sheet.band(10)


def _comparison(sheet: Sheet, rows: list[list[str]]) -> None:
    for number, row in enumerate(rows):
        cells = [textwrap.wrap(words, 30) for words in row]
        height = _LINE * max(map(len, cells)) + 2
        band = sheet.band(height)
        for x, lines in zip((0, 170, 380), cells, strict=True):
            for line, words in enumerate(lines):
                add(band, "text", words, x=x, y=14 + _LINE * line, font_weight=None if number else "bold")
        add(band, "path", d=f"M0 {height}H{WIDTH - 70}", stroke=RULE)


def draw_table(
    table: Table, new: Sequence[Cell] = (), candidates: Sequence[Sketch] = (), text: str = ""
) -> str:
    """`new` is marked on the mover's quilt. Below stand the candidates, and the patches that `text` names."""
    sheet = Sheet(table.status)
    sheet.heading(table.status)
    _table(sheet, table, new)
    _sketches(sheet, list(candidates))
    _pictures_for(sheet, text)
    return sheet.to_text()


def draw_advice(advice: Advice) -> str:
    sheet = Sheet(advice.title)
    for line in textwrap.wrap(advice.title, 60):
        sheet.heading(line)
    sheet.paragraph(advice.outlook)
    _table(sheet, advice.table, advice.new)
    sheet.band(8)
    sheet.paragraph(" ".join(advice.why))
    sheet.band(8)
    _pictures_for(sheet, " ".join([advice.title, *advice.why]))
    _ledger(sheet, advice.ledger)
    _comparison(sheet, advice.comparison)
    _sketches(sheet, advice.candidates)
    _heat_maps(sheet, advice.heat_maps)
    for note in advice.notes:
        sheet.paragraph(note)
    return sheet.to_text()


def draw_sketches(title: str, note: str, sketches: list[Sketch]) -> str:
    sheet = Sheet(title, 60 + 205 * min(len(sketches), _SMALL_QUILTS_ACROSS))
    sheet.heading(title)
    sheet.paragraph(note, letters=60)
    _sketches(sheet, sketches)
    return sheet.to_text()


def draw_sketch(sketch: Sketch) -> str:
    sheet = Sheet(sketch.title, 320)
    sheet.heading(sketch.title, left=12)
    _quilt(_moved(sheet.band(28 + SIDE * _CELL, left=30), 0, 18), sketch.pieces, sketch.new, _CELL)
    sheet.paragraph(sketch.note, letters=42, left=12)
    return sheet.to_text()
