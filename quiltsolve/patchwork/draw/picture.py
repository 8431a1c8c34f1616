"""What there is to draw, as plain data. The text, the SVG and the web page all start from these."""

import colorsys
from collections.abc import Sequence
from typing import NamedTuple

from quiltsolve.patchwork.model.patches import (
    BONUS_POINTS,
    BOXES,
    EMPTY_CELL_PENALTY,
    INCOME_SPACES,
    PATCHES,
    SIDE,
    Cell,
)

_LEATHER_COLOUR, _CLOTH_COLOUR = "#c69c6d", "#a8a8a8"
_GOLDEN_RATIO = 0.618034


class Piece(NamedTuple):
    label: str
    colour: str
    cells: list[Cell]


class Seat(NamedTuple):
    """One player's side of the table."""

    pieces: list[Piece]
    buttons: int
    income: int
    time: int
    has_bonus: bool
    name: str = ""
    panel: Sequence[str] = ()  # the Automa has these lines in place of a quilt


class Table(NamedTuple):
    status: str
    seats: list[Seat]
    to_move: int | None  # None once the game is over
    circle: list[int]
    leather: list[int]  # the spaces that still hold a leather patch
    ending: list[str]  # how the final scores come about; empty while the game goes on
    box: int


class Sketch(NamedTuple):
    """One quilt, with a move marked on it."""

    title: str
    note: str
    pieces: list[Piece]
    new: Sequence[Cell] = ()


class HeatMap(NamedTuple):
    """For each cell that a patch can cover, the points that its best placement there gives up."""

    title: str
    pieces: list[Piece]
    losses: dict[Cell, float]
    note: str


class Advice(NamedTuple):
    """A move on its table, with the reasons for it."""

    title: str
    outlook: str
    table: Table
    new: Sequence[Cell]
    why: list[str]
    ledger: list[tuple[str, float]]  # in favour of the first move of the comparison
    comparison: list[list[str]]  # rows of a name and two values, under a row of titles
    turns: list[str]
    candidates: list[Sketch]
    heat_maps: list[HeatMap]
    notes: list[str]


class Diagram(NamedTuple):
    """One move of a review: the table before it, and the move beside a better one if there is one."""

    text: str
    why: str
    is_fault: bool
    is_turning_point: bool
    table: Table
    moves: list[Sketch]  # the move played comes first


class ChanceGraph(NamedTuple):
    """Player 0's chance to win before the first move and after each one."""

    chances: list[float]
    proven: list[bool]
    turning_points: list[int]
    changes_of_mind: list[int]


def patch_colour(patch: int) -> str:
    # Steps of the golden ratio keep near ids far apart in hue.
    shades = colorsys.hls_to_rgb(patch * _GOLDEN_RATIO % 1, 0.62 + 0.06 * (patch % 3), 0.55)
    return "#" + "".join(f"{round(255 * shade):02x}" for shade in shades)


def sewn_piece(patch: int | None, cells: list[Cell]) -> Piece:
    """A patch on a quilt. With no id it is leather."""
    if patch:
        return Piece(str(patch), patch_colour(patch), cells)
    return Piece("L", _LEATHER_COLOUR, cells)


def plain_cloth(rows: Sequence[str]) -> Piece:
    """The covered cells of a quilt whose patches are not known."""
    return Piece("", _CLOTH_COLOUR, _marked(rows))


def loose_piece(patch: int) -> Piece:
    """A patch as it lies in the circle."""
    return Piece("", patch_colour(patch), _marked(PATCHES[patch].rows))


def price_tag(patch: int, box: int) -> str:
    """Cost, time and income, as in 2/1/0."""
    printed = BOXES[box][patch]
    return f"{printed.cost}/{printed.time}/{printed.income}"


def holdings(seat: Seat) -> str:
    return f"space {seat.time}, buttons {seat.buttons}, income {seat.income}"


def standing(seat: Seat) -> str:
    """The score if the game ended now, and what the paydays ahead will add to it."""
    empty = SIDE * SIDE - sum(len(piece.cells) for piece in seat.pieces)
    score = seat.buttons + BONUS_POINTS * seat.has_bonus - EMPTY_CELL_PENALTY * empty
    to_come = seat.income * sum(space > seat.time for space in INCOME_SPACES)
    return f"score {score}, with {to_come} income to come" if to_come else f"score {score}"


def _marked(rows: Sequence[str]) -> list[Cell]:
    return [
        (row, column) for row, marks in enumerate(rows) for column, mark in enumerate(marks) if mark == "#"
    ]
