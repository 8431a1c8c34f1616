"""What the text and SVG pictures of a Patchwork game have in common."""

import colorsys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from quiltsolve.patchwork.model.patches import Cell

if TYPE_CHECKING:
    from quiltsolve.patchwork import Candidate, Game, Move


class Piece(NamedTuple):
    label: str
    colour: str
    cells: list[Cell]


def patch_colour(patch: int) -> str:
    # Steps of the golden ratio keep near ids far apart in hue.
    shades = colorsys.hls_to_rgb(patch * 0.618034 % 1, 0.62 + 0.06 * (patch % 3), 0.55)
    return "#" + "".join(f"{round(255 * shade):02x}" for shade in shades)


def _piece_of(move: "Move") -> Piece:
    if move.patch:
        return Piece(str(move.patch), patch_colour(move.patch), move.cells)
    return Piece("L", "#c69c6d", move.cells)


def pieces_of(rows: Sequence[str], moves: Iterable["Move"]) -> list[Piece]:
    """What the moves sew, and as one grey piece what was there before."""
    cells = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "#"]
    return [*(_piece_of(move) for move in moves if move.cells), Piece("", "#a8a8a8", cells)]


def sewn_pieces(game: "Game") -> list[list[Piece]]:
    """Each player's pieces."""
    rewound, moves = game.copy(), []
    while rewound.moves:
        moves.append((rewound.pop(), rewound.to_move))
    return [
        pieces_of(player.quilt, (move for move, mover in moves if mover == seat))
        for seat, player in enumerate(rewound.players)
    ]


def status(game: "Game") -> str:
    if not game.is_over():
        return f"Player {game.to_move} to {'sew a leather patch' if game.leather_due else 'move'}."
    high, low = sorted(game.scores(), reverse=True)
    return f"Player {game.winner()} wins, {high} to {low}" + (", by finishing first." if high == low else ".")


def outlook(candidate: "Candidate", exact: bool) -> str:
    if exact:
        return f"margin {candidate.margin:+.0f}, a proven {'win' if candidate.win_chance else 'loss'}"
    chance = min(max(candidate.win_chance, 0.01), 0.99)
    return f"expected margin {candidate.margin:+.1f}, win chance {chance:.0%}"
