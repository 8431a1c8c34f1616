"""Moves as people write them: `advance`, `leather:e5`, `2:a1,b1,a2`."""

import functools
import re
from collections.abc import Iterable

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import choose
from quiltsolve.patchwork.draw.names import box_of, full_name, move_in_words
from quiltsolve.patchwork.model.bitboard import BOARD, from_cells, list_placements, to_cells
from quiltsolve.patchwork.model.moves import ADVANCE, cells_of, patch_of
from quiltsolve.patchwork.model.patches import PATCHES, STANDARD, Cell
from quiltsolve.patchwork.model.state import MAX_MOVES


class Move(str):
    """A move. It is a string in the standard notation, with its parts as attributes."""

    __slots__ = ()

    @property
    def patch(self) -> int | None:
        """The id of the patch bought; None for an advance or leather."""
        head = self.partition(":")[0]
        return int(head) if head.isdigit() else None

    @property
    def cells(self) -> list[Cell]:
        """The cells covered, as (row, column) from 0."""
        return [_read_cell(name) for name in self.partition(":")[2].split(",") if name and not name.isdigit()]

    @property
    def card(self) -> int | None:
        """The number of the Automa's card; None for any other move."""
        head, _, number = self.partition(":")
        return int(number) if head == "card" else None


def cell_names(cells: Iterable[Cell]) -> str:
    return ",".join(f"{chr(ord('a') + column)}{row + 1}" for row, column in cells)


def _read_cell(name: str) -> Cell:
    if not re.fullmatch("[a-i][1-9]", name):
        raise InputError(f"{quoted(name)} is not a cell: write a column a-i and a row 1-9, such as e5")
    return int(name[1]) - 1, ord(name[0]) - ord("a")


@functools.cache
def write_move(move: int) -> Move:
    if move == ADVANCE:
        return Move("advance")
    return write_placement(patch_of(move), cells_of(move))


def write_placement(patch: int, cells: int) -> Move:
    """Patch 0 is leather."""
    return Move(f"{patch or 'leather'}:{cell_names(to_cells(cells))}")


@functools.cache
def _placement_by_cells(patch: int) -> dict[int, int]:
    found = [0] * MAX_MOVES
    return {cells_of(move): move for move in found[: list_placements(~BOARD, patch, found, 0)]}


def read_move(text: object, box: int = STANDARD) -> int:
    """The move that `text` names, whether or not it is legal anywhere. Only errors depend on the box."""
    words = re.findall(r"[^\s:,;]+", text.lower()) if isinstance(text, str) else []
    if not words:
        raise InputError("a move is text such as advance, leather:e5 or 2:a1,b1,a2")
    head, names = words[0], words[1:]
    if re.fullmatch("[0-9]+", head):
        patch = int(head[:9])
        if patch not in PATCHES:
            raise InputError(f"there is no patch {head[:9]}: ids run from 1 to {len(PATCHES)}")
        what, size = full_name(patch, box), PATCHES[patch].size
    elif choose(head, ["advance", "leather"], "move") == "leather":
        patch, what, size = 0, "leather", 1
    elif names:
        raise InputError("advance takes no cells")
    else:
        return ADVANCE
    cells = [_read_cell(name) for name in names]
    if len(set(cells)) != len(cells):
        raise InputError(f"the cell {max(names, key=names[:82].count)} is named twice")
    if len(cells) != size:
        raise InputError(f"{what} covers {size} cell{'s' * (size > 1)}, not {len(cells)}")
    move = _placement_by_cells(patch).get(from_cells(cells))
    if move is None:
        raise InputError(f"those cells do not have the shape of {what}, which is {PATCHES[patch].shape}")
    return move


def move_name(move: str, edition: str = "current") -> str:
    """A move in words, as in "the long L (10/3/2) on a8,a9,b9,c9,d9"."""
    box = box_of(edition)
    return move_in_words(write_move(read_move(move, box)), box)
