"""A question, checked and put in the terms that the solvers read."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import whole_number
from quiltsolve.quilt.model.achievements import Achievement, find_achievement
from quiltsolve.quilt.model.board import Board, Cell, Lines, Pair, boards_of
from quiltsolve.quilt.model.readings import Rules, checked_rules, stitchable_pips
from quiltsolve.quilt.model.tiles import MAX_TILES, TileSet, parse_product, parse_tile_set


@dataclass(frozen=True)
class _Goals:
    achievements: tuple[Achievement, ...]
    rules: Rules
    tiles: TileSet

    @property
    def is_published(self) -> bool:
        """Files name achievements, so they cannot hold a user's own."""
        return all(goal._is_published for goal in self.achievements)

    @property
    def subject(self) -> str:
        return " + ".join(goal.name for goal in self.achievements) or "a plain win"

    @cached_property
    def equal_totals(self) -> list[Lines]:
        return _merged(goal.equal_totals for goal in self.achievements)

    @property
    def distinct_pips(self) -> list[Lines]:
        return _merged(goal.distinct_pips for goal in self.achievements)

    @property
    def striped(self) -> list[Lines]:
        return _merged(goal.striped for goal in self.achievements)

    @property
    def holes(self) -> int:
        return max((goal.holes for goal in self.achievements), default=0)

    @property
    def needs_rectangle(self) -> bool:
        return any(goal.rectangle or goal.square for goal in self.achievements)

    @cached_property
    def stitchable(self) -> dict[int, list[int]]:
        return stitchable_pips(self.tiles.pips, self.rules)

    @property
    def pip_total(self) -> int:
        return self.tiles.colours * sum(self.tiles.pips)


@dataclass(frozen=True)
class Question(_Goals):
    """Can `tiles` make a win with all the `achievements`, whose bounding box is `board`?

    A user's board is full. On a larger one `gaps` stay empty, `covered` do not, and a search picks the rest.
    """

    board: Board
    gaps: frozenset[Cell] = frozenset()
    covered: frozenset[Cell] = frozenset()

    @property
    def cells(self) -> list[Cell]:
        """Where a tile may lie."""
        return [cell for cell in self.board.cells() if cell not in self.gaps]

    @property
    def spare(self) -> int:
        """How many more gaps the search must choose."""
        return self.board.rows * self.board.columns - len(self.gaps) - len(self.tiles)

    @property
    def is_rectangle(self) -> bool:
        return not self.gaps and not self.spare

    def lines(self, family: Lines) -> list[list[Cell]]:
        return [[cell for cell in line if cell not in self.gaps] for line in self.board.lines(family)]

    def touching_pairs(self) -> list[Pair]:
        return [pair for pair in self.board.touching_pairs(self.rules) if self.gaps.isdisjoint(pair)]

    def _line_count(self, family: Lines) -> int:
        return {Lines.ROWS: self.board.rows, Lines.COLUMNS: self.board.columns}[family]

    def line_total(self, family: Lines) -> int:
        """Each row's or column's equal share of the pips, rounded down."""
        return self.pip_total // self._line_count(family)

    @property
    def totals_divide(self) -> bool:
        return all(self.pip_total % self._line_count(family) == 0 for family in self.equal_totals)

    @property
    def every_pair_is_stitched(self) -> bool:
        """A strip falls apart at any pair that is no stitch, whatever the reading."""
        return self.rules.neighbours == "all" or self.board.is_strip

    @property
    def parity_follows_shade(self) -> bool:
        """Whether each stitch joins an odd and an even pip, and also the two shades of a checkerboard."""
        flips_shade = not self.rules.corners or self.board.is_strip
        return flips_shade and all((a + b) % 2 for a, others in self.stitchable.items() for b in others)


@dataclass(frozen=True)
class FreeQuestion(_Goals):
    """The same question, for a quilt of any shape."""

    def on(self, board: Board) -> Question:
        return Question(self.achievements, self.rules, self.tiles, board)


def _merged(groups: Iterable[tuple[Lines, ...]]) -> list[Lines]:
    return list(dict.fromkeys(family for group in groups for family in group))


def names_in(arguments: Iterable[object]) -> list[object]:
    """Achievements given one by one, in lists, or both."""
    names: list[object] = []
    for item in arguments:
        names.extend(item if isinstance(item, Iterable) and not isinstance(item, str) else [item])
    return names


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
    return boards_of(len(tiles))[0]
