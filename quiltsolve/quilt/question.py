"""A question, checked and put in the terms that the solvers read."""

from collections.abc import Iterable
from dataclasses import dataclass

from quiltsolve.errors import InputError, quoted
from quiltsolve.quilt.achievements import Achievement, find_achievement
from quiltsolve.quilt.board import Board, Lines
from quiltsolve.quilt.rules import Rules, checked_rules, stitchable_pips
from quiltsolve.quilt.tiles import MAX_TILES, TileSet, parse_product, parse_tile_set
from quiltsolve.values import whole_number


@dataclass(frozen=True)
class Question:
    """Can `tiles` fill `board` as a win that earns all the `achievements`?"""

    achievements: tuple[Achievement, ...]
    rules: Rules
    tiles: TileSet
    board: Board

    @property
    def equal_totals(self) -> list[Lines]:
        return _merged(goal.equal_totals for goal in self.achievements)

    @property
    def distinct_pips(self) -> list[Lines]:
        return _merged(goal.distinct_pips for goal in self.achievements)

    @property
    def striped(self) -> list[Lines]:
        return _merged(goal.striped for goal in self.achievements)

    @property
    def stitchable(self) -> dict[int, list[int]]:
        return stitchable_pips(self.tiles.pips, self.rules)

    @property
    def every_pair_is_stitched(self) -> bool:
        """A strip falls apart at any pair that is no stitch, whatever the reading."""
        return self.rules.neighbours == "all" or self.board.is_strip

    @property
    def parity_follows_shade(self) -> bool:
        """Whether each stitch joins an odd and an even pip, and also the two shades of a checkerboard."""
        flips_shade = all(sum(a + b) % 2 for a, b in self.board.touching_pairs(self.rules))
        return flips_shade and all((a + b) % 2 for a, others in self.stitchable.items() for b in others)


@dataclass(frozen=True)
class FreeQuestion:
    """The same question, for a quilt of any shape."""

    achievements: tuple[Achievement, ...]
    rules: Rules
    tiles: TileSet


def _merged(groups: Iterable[tuple[Lines, ...]]) -> list[Lines]:
    return list(dict.fromkeys(family for group in groups for family in group))


def pose(names: Iterable[object], rules: object, tiles: object, shape: object) -> Question | FreeQuestion:
    """The question that a user's words mean."""
    achievements = tuple(dict.fromkeys(map(find_achievement, names)))
    reading, tile_set = checked_rules(rules), parse_tile_set(tiles)
    squares = {goal.square: goal.name for goal in achievements if goal.square}
    if squares and not tile_set.side:
        tile_set = _cut_to_square(tile_set, squares)
    if shape is not None:
        return Question(achievements, reading, tile_set, _board(shape, tile_set))
    if squares:
        return Question(achievements, reading, tile_set, Board(tile_set.colours, tile_set.colours))
    return FreeQuestion(achievements, reading, tile_set)


def _cut_to_square(tiles: TileSet, squares: dict[int, str]) -> TileSet:
    if len(squares) > 1:
        sizes = " but ".join(f"{name} is {side}x{side}" for side, name in squares.items())
        raise InputError(f"{sizes}; ask for one size at a time")
    [(side, name)] = squares.items()
    if min(tiles.colours, len(tiles.pips)) < side:
        raise InputError(f"{name} needs {side} colours and {side} pip counts, but the set has {tiles}")
    return TileSet(side, tiles.pips[:side])


def _board(shape: object, tiles: TileSet) -> Board:
    sides = parse_product(shape) if isinstance(shape, str) else shape
    if not isinstance(sides, tuple | list) or len(sides) != 2:
        raise InputError(f"a shape is rows x columns, such as '6x10', not {quoted(shape)}")
    board = Board(*(whole_number(side, "each side of the shape", 1, MAX_TILES) for side in sides))
    if board.rows * board.columns != len(tiles):
        raise InputError(
            f"the shape {board} has {board.rows * board.columns} cells, but there are {len(tiles)} tiles "
            f"({tiles}); {squarest_board(tiles)} would hold them"
        )
    return board


def squarest_board(tiles: TileSet) -> Board:
    count = len(tiles)
    rows = max(rows for rows in range(1, count + 1) if count % rows == 0 and rows * rows <= count)
    return Board(rows, count // rows)
