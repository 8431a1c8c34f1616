"""Turning and flipping a quilt changes nothing in the game, but it changes the order of a search.

So a review turns each player's quilt to one standard orientation, and turns its findings back.
"""

from quiltsolve.native.bits import Wide
from quiltsolve.patchwork.game.notation import read_move, write_placement
from quiltsolve.patchwork.model.bitboard import from_cells, to_cells
from quiltsolve.patchwork.model.moves import ADVANCE, cells_of, decision_of, patch_of
from quiltsolve.patchwork.model.patches import SIDE, Cell
from quiltsolve.patchwork.model.state import State

Symmetry = dict[Cell, Cell]


def _symmetries() -> list[Symmetry]:
    found = [{(row, column): (row, column) for row in range(SIDE) for column in range(SIDE)}]
    while len(found) < 4:
        found.append({cell: (column, SIDE - 1 - row) for cell, (row, column) in found[-1].items()})
    return found + [{cell: (column, row) for cell, (row, column) in turn.items()} for turn in found]


_SYMMETRIES = _symmetries()


def _turned(cells: Wide, symmetry: Symmetry) -> Wide:
    return from_cells(symmetry[cell] for cell in to_cells(cells))


def _turned_move(move: int, symmetry: Symmetry) -> int:
    if move == ADVANCE:
        return move
    return read_move(write_placement(patch_of(move), _turned(cells_of(move), symmetry)))


def are_alike(state: State, move: int, other: int) -> bool:
    """Whether two moves sew the same patch, and leave the same quilt but for a turn or a flip."""
    if move == other or decision_of(move) != decision_of(other):
        return move == other
    first, second = (state.mover.quilt | cells_of(each) for each in (move, other))
    return any(_turned(first, symmetry) == second for symmetry in _SYMMETRIES)


class Orientation:
    """For each seat, the symmetry that takes its first cloth, and then each patch, nearest to row 1."""

    def __init__(self, start: State, moves: list[int], movers: list[int]) -> None:
        self._there: dict[int, Symmetry] = {}
        for seat, player in ((start.seat, start.mover), (1 - start.seat, start.other)):
            own = [move for move, mover in zip(moves, movers, strict=True) if mover == seat]
            self._there[seat] = _standard(
                [player.quilt, *(cells_of(move) for move in own if move != ADVANCE)]
            )

    def state(self, state: State) -> State:
        mover = state.mover._replace(quilt=_turned(state.mover.quilt, self._there[state.seat]))
        other = state.other._replace(quilt=_turned(state.other.quilt, self._there[1 - state.seat]))
        return state._replace(mover=mover, other=other)

    def move(self, move: int, seat: int) -> int:
        return _turned_move(move, self._there[seat])

    def move_back(self, move: int, seat: int) -> int:
        return _turned_move(move, {image: cell for cell, image in self._there[seat].items()})


def _standard(pieces: list[Wide]) -> Symmetry:
    return min(_SYMMETRIES, key=lambda symmetry: [_turned(cells, symmetry) for cells in pieces])
