"""Moves, named as a player would say them at the table: `C4 right of B3`."""

import re

from quiltsolve.errors import InputError, quoted
from quiltsolve.quilt.model.board import Cell
from quiltsolve.quilt.model.play.stitches import is_stitch, touching
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.model.tiles import Tile, TileSet, split_tiles

_SIDES = {
    (0, 1): "right of",
    (0, -1): "left of",
    (1, 0): "below",
    (-1, 0): "above",
    (1, 1): "below right of",
    (1, -1): "below left of",
    (-1, 1): "above right of",
    (-1, -1): "above left of",
}
_WORDS = {
    word: step
    for step, words in {
        (0, 1): "right r",
        (0, -1): "left l",
        (1, 0): "below b under down d",
        (-1, 0): "above a over up u",
    }.items()
    for word in words.split()
}
# The words between two tiles, with the marks that join them, as in `c4-right-of-b3` and `C4 above 2 of Suns`.
_DIRECTION = re.compile(
    rf"(?<![^ _-])({'|'.join(_WORDS)}|to|the)(?:[ _-]of)?(?:[ _-](?![0-9]|(?:ace|null|blank)\b))",
    re.IGNORECASE,
)


class Move(str):
    """A move. It is a string such as "C4 right of B3", with its parts as attributes."""

    cell: Cell  # (row, column) in the quilt as it is before the move; -1 is above or left of it

    @property
    def tile(self) -> str:
        return split_tiles(self)[0]


def name_move(tile: Tile, cell: Cell, quilt: Quilt, problem: Problem) -> Move:
    """A legal move, named after a tile that it is stitched to."""
    sides = (
        f"{tile} {_SIDES[cell[0] - other[0], cell[1] - other[1]]} {quilt[other]}"
        for other in touching(cell, problem.rules)
        if other in quilt and is_stitch(tile, quilt[other], problem)
    )
    move = Move(next(sides, tile))
    move.cell = cell
    return move


def read_move(move: object, quilt: Quilt, tiles: TileSet) -> tuple[Tile, Cell]:
    """The tile and the cell that a move names. It need not be legal."""
    words = [word for word in _words(str(move)) if word.lower() not in ("of", "to", "the")]
    if len(words) == 1 and not quilt:
        return tiles.tile(words[0]), (0, 0)
    steps = [_WORDS.get(word.lower(), (0, 0)) for word in words[1:-1]]
    down, across = (sum(step[axis] for step in steps) for axis in (0, 1))
    if (down, across) not in _SIDES or abs(down) + abs(across) != len(steps):
        example = "'C4 right of B3' or 'C4 below B3'" if quilt else "'C4' for the first tile"
        raise InputError(f"{quoted(str(move))} is not a move; write it like {example}")
    tile, anchor = tiles.tile(words[0]), tiles.tile(words[-1])
    for (row, column), there in quilt.items():
        if there == anchor:
            return tile, (row + down, column + across)
    raise InputError(f"{anchor} is not in the quilt, so {tile} cannot lie beside it")


def _words(move: str) -> list[str]:
    """A tile's name is one word, even as `Moons ace` or `light-blue4`. Elsewhere `-` and `_` are spaces."""
    spaced = _DIRECTION.sub(lambda found: f" {found[1]} ", " ".join(move.replace(":", " ").split()))
    return [word.strip("_-") for word in split_tiles(" ".join(spaced.split()))]
