"""Patchwork as SVG."""

import html
import textwrap
from typing import TYPE_CHECKING

from quiltsolve.patchwork.draw.pieces import Piece, outlook, patch_colour, pieces_of, sewn_pieces, status
from quiltsolve.patchwork.model.patches import (
    INCOME_SPACES,
    LAST_SPACE,
    LEATHER_SPACES,
    ON_OFFER,
    PATCHES,
    SIDE,
    Cell,
)

if TYPE_CHECKING:
    from quiltsolve.patchwork import Analysis, Game, Packing

_CELL = 30
_WIDTH, _HEIGHT = 660, 600
_INK = "#2b2b33"
_SEAT_COLOURS = ("#0b6aa2", "#b8480a")


def _text(x: float, y: float, words: str, size: int = 13, more: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" font-size="{size}" {more}>{html.escape(words)}</text>'


def _centred(x: float, y: float, words: str, size: int = 12, more: str = "") -> str:
    return _text(x, y + size * 0.36, words, size, f'text-anchor="middle" {more}')


def _piece(piece: Piece, left: float, top: float, step: int, seam: float = 1.2) -> str:
    if not piece.cells:
        return ""
    cloth = edges = ""
    for row, column in piece.cells:
        x, y = left + step * column, top + step * row
        cloth += f"M{x} {y}h{step}v{step}h-{step}z"
        for beside, edge in (
            ((row - 1, column), f"M{x} {y}h{step}"),
            ((row + 1, column), f"M{x} {y + step}h{step}"),
            ((row, column - 1), f"M{x} {y}v{step}"),
            ((row, column + 1), f"M{x + step} {y}v{step}"),
        ):
            edges += "" if beside in piece.cells else edge
    row, column = piece.cells[len(piece.cells) // 2]
    return (
        f'<path d="{cloth}" fill="{piece.colour}"/>'
        f'<path d="{edges}" stroke="{_INK}" stroke-width="{seam}" stroke-linecap="round"/>'
        + _centred(left + step * (column + 0.5), top + step * (row + 0.5), piece.label)
    )


def _quilt(pieces: list[Piece], new: list[Cell], left: int, top: int) -> str:
    side = SIDE * _CELL
    grid = "".join(f"M{left + i} {top}v{side}M{left} {top + i}h{side}" for i in range(0, side + 1, _CELL))
    parts = [f'<path d="{grid}" stroke="#d8d2c4"/>']
    for i in range(SIDE):
        parts.append(_centred(left + _CELL * (i + 0.5), top - 10, "abcdefghi"[i], 11))
        parts.append(_centred(left - 10, top + _CELL * (i + 0.5), str(i + 1), 11))
    parts += [_piece(piece, left, top, _CELL) for piece in pieces]
    return "".join(parts) + _piece(Piece("new", "#ffe14d", new), left, top, _CELL, seam=4)


def _track(game: "Game", top: int) -> str:
    def x(space: int) -> float:
        return 40 + (_WIDTH - 70) * space / LAST_SPACE

    lead = max(player.time for player in game.players)
    parts = [f'<path d="M{x(0)} {top}H{x(LAST_SPACE)}" stroke="#b9b2a2" stroke-width="2"/>']
    parts += [f'<circle cx="{x(space):g}" cy="{top}" r="4" fill="#6b7280"/>' for space in INCOME_SPACES]
    for space in LEATHER_SPACES[game.edition]:
        if space > lead:
            parts.append(f'<rect x="{x(space) - 5:g}" y="{top - 5}" width="10" height="10" fill="#a4713b"/>')
    for seat, player in enumerate(game.players):
        y = top + (16 if seat else -16)
        parts.append(f'<circle cx="{x(player.time):g}" cy="{y}" r="10" fill="{_SEAT_COLOURS[seat]}"/>')
        parts.append(_centred(x(player.time), y, str(player.time), 10, 'fill="#fff"'))
    return "".join(parts)


def _offer(game: "Game", top: int) -> str:
    parts = []
    for slot, patch in enumerate(PATCHES[patch] for patch in game.circle[:ON_OFFER]):
        left = 40 + 205 * slot
        cells = [(r, c) for r, row in enumerate(patch.rows) for c, mark in enumerate(row) if mark == "#"]
        parts.append(_piece(Piece("", patch_colour(patch.id), cells), left + 78, top, 16))
        parts.append(_text(left, top + 11, f"Patch {patch.id}", 13, 'font-weight="bold"'))
        for line, words in enumerate(
            (f"cost {patch.cost}", f"time {patch.time}", f"income {patch.income}"), 1
        ):
            parts.append(_text(left, top + 12 + 16 * line, words, 12))
    if rest := game.circle[ON_OFFER:]:
        parts.append(_text(40, top + 102, "Then: " + " ".join(map(str, rest)), 11))
    return "".join(parts)


def draw_game(game: "Game", analysis: "Analysis | None" = None) -> str:
    """The table, with the analysis's move marked if there is one."""
    title = f"Best move: {analysis.move}" if analysis else status(game)
    parts = [_text(40, 28, title, 16, 'font-weight="bold"')]
    if analysis:
        parts.append(_text(40, 47, f"{status(game)} {outlook(analysis, analysis.exact).capitalize()}."))
    for seat, (player, pieces) in enumerate(zip(game.players, sewn_pieces(game), strict=True)):
        left = 40 + 320 * seat
        name = f"Player {seat}" + ", 7x7 bonus" * player.has_bonus
        parts.append(_text(left, 76, name, 14, f'font-weight="bold" fill="{_SEAT_COLOURS[seat]}"'))
        parts.append(
            _text(left, 94, f"space {player.time}, buttons {player.buttons}, income {player.income}")
        )
        parts.append(
            _quilt(pieces, analysis.move.cells if analysis and seat == game.to_move else [], left, 120)
        )
    parts += [_track(game, 432), "" if game.is_over() else _offer(game, 480)]
    return _document(title, parts, _WIDTH, _HEIGHT)


def draw_quilt(pieces: list[Piece], new: list[Cell], title: str, note: str = "") -> str:
    lines = textwrap.wrap(note, 42)
    parts = [_text(12, 22, title, 14, 'font-weight="bold"'), _quilt(pieces, new, 30, 52)]
    parts += [_text(12, 346 + 17 * row, line, 12) for row, line in enumerate(lines)]
    return _document(title, parts, 320, 340 + 17 * len(lines))


def draw_packing(packing: "Packing") -> str:
    return draw_quilt(
        pieces_of(packing._quilt, packing.moves or []), [], packing.verdict.capitalize(), packing.reason
    )


def _document(title: str, parts: list[str], width: int, height: int) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" fill="{_INK}" role="img">'
        f'<title>{html.escape(title)}</title><rect width="100%" height="100%" rx="10" fill="#fbf8f1"/>'
        + "".join(parts)
        + "</svg>\n"
    )
