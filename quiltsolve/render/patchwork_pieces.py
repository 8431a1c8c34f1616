"""What the text and SVG pictures of a Patchwork game have in common."""

import colorsys
from typing import TYPE_CHECKING, NamedTuple

from quiltsolve.patchwork.patches import Cell

if TYPE_CHECKING:
    from quiltsolve.patchwork import Candidate, Game


class Piece(NamedTuple):
    label: str
    colour: str
    cells: list[Cell]


def patch_colour(patch: int) -> str:
    # Steps of the golden ratio keep near ids far apart in hue.
    shades = colorsys.hls_to_rgb(patch * 0.618034 % 1, 0.62 + 0.06 * (patch % 3), 0.55)
    return "#" + "".join(f"{round(255 * shade):02x}" for shade in shades)


def sewn_pieces(game: "Game") -> list[list[Piece]]:
    """Each player's pieces. What was sewn before a `start` position is one grey piece."""
    rewound = game.copy()
    pieces: list[list[Piece]] = [[], []]
    while rewound.moves:
        move = rewound.pop()
        if move.patch:
            pieces[rewound.to_move].append(Piece(str(move.patch), patch_colour(move.patch), move.cells))
        elif move.cells:
            pieces[rewound.to_move].append(Piece("L", "#c69c6d", move.cells))
    for seat, player in enumerate(rewound.players):
        cells = [(r, c) for r, row in enumerate(player.quilt) for c, mark in enumerate(row) if mark == "#"]
        pieces[seat].append(Piece("", "#a8a8a8", cells))
    return pieces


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
