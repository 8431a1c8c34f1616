"""Patchwork in the terminal. Everything reads as well without colour."""

import itertools
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from rich.text import Text

from quiltsolve.patchwork.draw.names import move_in_words, patches_named, seat_name, short_name
from quiltsolve.patchwork.draw.picture import (
    Advice,
    HeatMap,
    Piece,
    Sketch,
    Table,
    holdings,
    patch_colour,
    price_tag,
    standing,
)
from quiltsolve.patchwork.model.patches import BOXES, INCOME_SPACES, LAST_SPACE, ON_OFFER, PATCHES, SIDE, Cell

_WIDTH = 78
_QUILT_WIDTH, _PATCH_WIDTH, _SMALL_PATCH_WIDTH = 38, 26, 13
_LONGEST_BAR = 16
_COLUMN_WIDTH = _WIDTH // 3
_COMING = _WIDTH // _SMALL_PATCH_WIDTH  # how many patches after the offer are drawn

Block = list[Text]


def stack(lines: Iterable[Text | str]) -> Text:
    return Text("\n").join(Text(line) if isinstance(line, str) else line for line in lines)


def paragraph(words: str) -> str:
    return textwrap.fill(words, _WIDTH)


def entry(words: str) -> str:
    """Wrapped with a hanging indent, as an item of a list."""
    return textwrap.fill(words, _WIDTH, subsequent_indent="  ")


def heading(words: str) -> Text:
    return Text(words, "bold")


def _side_by_side(blocks: Sequence[Block], width: int) -> Block:
    """As many blocks in a row as there is room for, and an empty line between the rows."""
    lines, across = [], _WIDTH // width
    for first in range(0, len(blocks), across):
        if first:
            lines.append(Text())
        for parts in itertools.zip_longest(*blocks[first : first + across], fillvalue=Text()):
            line = Text().join(part + " " * (width - len(part)) for part in parts)
            line.rstrip()
            lines.append(line)
    return lines


def _grid(marks: dict[Cell, Text]) -> Block:
    empty = Text(" . ", "dim")
    rows = [
        Text.assemble(f"{row + 1} ", *(marks.get((row, column), empty) for column in range(SIDE)))
        for row in range(SIDE)
    ]
    return [Text("   " + "  ".join("abcdefghi")), *rows]


def quilt_lines(pieces: list[Piece], new: Sequence[Cell] = ()) -> Block:
    marks = {
        cell: Text(f"{piece.label or '#':>2} ", f"black on {piece.colour}")
        for piece in pieces
        for cell in piece.cells
    }
    return _grid(marks | {cell: Text("[*]", "bold reverse") for cell in new})


def _shape(patch: int) -> Block:
    cloth = Text("##", f"{patch_colour(patch)} on {patch_colour(patch)}")
    return [Text.assemble(*(cloth if mark == "#" else "  " for mark in row)) for row in PATCHES[patch].rows]


def _patch(number: int, box: int) -> Block:
    patch = BOXES[box][number]
    price = Text(f"cost {patch.cost} time {patch.time} income {patch.income}")
    return [heading(f"Patch {number}"), price, *_shape(number)]


def _circle(circle: list[int], box: int) -> list[Text | str]:
    offer, rest = circle[:ON_OFFER], circle[ON_OFFER:]
    lines: list[Text | str] = [*_side_by_side([_patch(patch, box) for patch in offer], _PATCH_WIDTH)]
    if rest:
        coming = [[Text(f"{patch}: {price_tag(patch, box)}"), *_shape(patch)] for patch in rest[:_COMING]]
        lines += ["", "Then:", *_side_by_side(coming, _SMALL_PATCH_WIDTH)]
    if later := rest[_COMING:]:
        lines.append(entry("Later: " + ", ".join(short_name(patch, box) for patch in later)))
    return lines


def pictures_for(text: str) -> Block:
    """The pictures of the patches that a text names."""
    named = [[Text(f"{patch}: {name}"), *_shape(patch)] for patch, name in patches_named(text).items()]
    return _side_by_side(named, _PATCH_WIDTH)


def _track(table: Table) -> list[str]:
    """A letter for each space, with player 0's token above it and player 1's below."""
    marks = dict.fromkeys(INCOME_SPACES, "o") | dict.fromkeys(table.leather, "L")
    spaces = "".join(marks.get(space, ".") for space in range(LAST_SPACE + 1))
    first, second = (" " * seat.time for seat in table.seats)
    return [f"{first}v player 0", f"{spaces}  o payday, L leather", f"{second}^ player 1"]


def table_lines(table: Table, new: Sequence[Cell] = ()) -> list[Text | str]:
    """Both quilts, with `new` marked on the mover's, and the track and circle while the game goes on."""
    blocks = []
    for number, seat in enumerate(table.seats):
        name, moving = seat_name(number, seat), number == table.to_move
        if moving:
            name += " (to move)"
        if seat.has_bonus:
            name += ", 7x7"
        quilt = quilt_lines(seat.pieces, new if moving else ())
        own = [Text(line) for line in seat.panel] or [Text(holdings(seat)), Text(standing(seat)), *quilt]
        blocks.append([heading(name), *own])
    lines: list[Text | str] = [*_side_by_side(blocks, _QUILT_WIDTH)]
    if table.to_move is None:
        lines += ["", *map(entry, table.ending)]
    else:
        lines += ["", *_track(table), *(["", *_circle(table.circle, table.box)] if table.circle else [])]
    return lines


def draw_table(table: Table) -> Text:
    return stack([heading(table.status), "", *table_lines(table)])


def draw_move(who: str, move: str, box: int) -> Text:
    """A move in words, over the picture of its patch."""
    words = move_in_words(move, box)
    return stack([f"{who}: {words}.", *(line for patch in patches_named(words) for line in _shape(patch))])


def _sketch(sketch: Sketch) -> Block:
    note = textwrap.wrap(sketch.note, _QUILT_WIDTH - 2)
    return [heading(sketch.title), *quilt_lines(sketch.pieces, sketch.new), *map(Text, note)]


def sketch_lines(sketches: Sequence[Sketch]) -> Block:
    return _side_by_side([_sketch(sketch) for sketch in sketches], _QUILT_WIDTH)


def _heat_map(heat: HeatMap) -> Block:
    marks = {cell: Text(" # ", "dim") for piece in heat.pieces for cell in piece.cells}
    for cell, loss in heat.losses.items():
        points = min(round(loss), 9)
        style = "black on green" if points == 0 else "black on yellow" if points < 3 else "none"
        marks[cell] = Text(f"{-points:2} ", style)
    return [heading(heat.title), *_grid(marks), *([Text(heat.note)] if heat.note else [])]


def _columns(rows: list[list[str]]) -> list[str]:
    lines = []
    for row in rows:
        cells = (textwrap.wrap(words, _COLUMN_WIDTH - 2) for words in row)
        for parts in itertools.zip_longest(*cells, fillvalue=""):
            lines.append("".join(part.ljust(_COLUMN_WIDTH) for part in parts).rstrip())
    return lines


def _ledger(entries: list[tuple[str, float]]) -> list[str]:
    """A bar for each entry: to the right if it favours the better move."""
    scale = min(_LONGEST_BAR / max([1, *(abs(points) for _, points in entries)]), 2)
    lines = ["Ledger, in points for the better move:"] if entries else []
    for name, points in entries:
        bar = "=" * round(scale * abs(points))
        left, right = (bar, "") if points < 0 else ("", bar)
        lines.append(f"  {name:8}{points:+6.1f} {left:>{_LONGEST_BAR}}|{right}")
    return lines


def loss_lines(title: str, rows: Sequence[tuple[str, float, int]]) -> list[str]:
    """Rows of a name, the points lost and the number of faults, each with a bar."""
    scale = min(2 * _LONGEST_BAR / max([1, *(points for _, points, _ in rows)]), 2)
    bars = [
        f"  {name:18}{points:6.1f}{faults:8}  {'=' * round(scale * points)}" for name, points, faults in rows
    ]
    return [f"{title:20}Points  Faults", *map(str.rstrip, bars)]


def draw_advice(advice: Advice) -> Text:
    outlook = f"{advice.outlook} The move is marked [*]." if advice.new else advice.outlook
    sections: list[Sequence[Text | str]] = [
        [heading(entry(advice.title)), outlook],
        table_lines(advice.table, advice.new),
        [paragraph(" ".join(advice.why))] if advice.why else [],
        pictures_for(" ".join([advice.title, *advice.why])),
        _ledger(advice.ledger),
        _columns(advice.comparison),
        ["Line:", *(entry(f"  {turn}") for turn in advice.turns)],
        sketch_lines(advice.candidates),
        _side_by_side([_heat_map(heat) for heat in advice.heat_maps], _QUILT_WIDTH),
        [entry(note) for note in advice.notes],
    ]
    return Text("\n\n").join(stack(section) for section in sections if section)


def draw_packing(sketch: Sketch, moves: Sequence[str]) -> Text:
    lines: list[Text | str] = [heading(sketch.title), ""]
    if any(piece.cells for piece in sketch.pieces):
        lines += [*quilt_lines(sketch.pieces), ""]
    if moves:
        lines.append(entry("Moves: " + " ".join(moves)))
    return stack([*lines, paragraph(sketch.note)])


def draw_patches(rows: list[dict[str, Any]], box: int) -> Text:
    """Rows with an "id", and perhaps the worth that `patch_table` adds."""
    blocks = [_patch(row["id"], box) for row in rows]
    for row, block in zip(rows, blocks, strict=True):
        if "points" in row:
            block.insert(2, Text(f"{row['points']} points, {row['per_time']:.2f} a step"))
    return stack(_side_by_side(blocks, _PATCH_WIDTH))
