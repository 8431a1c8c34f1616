"""The few kinds of demand that solvers know. Every achievement and condition lowers to these.

A primitive also says what each symmetry turns it into. A solver may skip layouts that a symmetry maps onto
each other only if the symmetry turns the problem's set of primitives into itself.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Literal

from quiltsolve.quilt.model.board import Board, Cell, Lines

# Named lines, or groups of cells that a user chose. Either kind skips the quilt's gaps.
Groups = Lines | tuple[tuple[Cell, ...], ...]
CellsOf = Callable[[Groups], list[list[Cell]]]


class Trait(Enum):
    """One of the two things that a tile has."""

    PIP = "pip count"
    COLOUR = "colour"


class Symmetry(Enum):
    """A change to a whole quilt that keeps its stitches."""

    RECOLOUR = auto()  # swap any colours
    FLIP_PIPS = auto()  # the lowest pip count for the highest, the second lowest for the second highest, ...
    TURN_PIPS = auto()  # add one to each pip count; it keeps stitches only where pips wrap round
    MIRROR = auto()  # swap left and right, or top and bottom
    TRANSPOSE = auto()  # swap rows and columns


_MOVES_CELLS = (Symmetry.MIRROR, Symmetry.TRANSPOSE)
_TRANSPOSED = {Lines.ROWS: Lines.COLUMNS, Lines.COLUMNS: Lines.ROWS, Lines.DIAGONALS: Lines.DIAGONALS}


@dataclass(frozen=True)
class Primitive(ABC):
    @abstractmethod
    def under(self, symmetry: Symmetry, cells_of: CellsOf) -> "Primitive | None":
        """What a quilt that meets this one is sure to meet after the change, if anything."""


@dataclass(frozen=True)
class OnGroups(Primitive):
    """A demand on each of some groups of cells, which compares values but names none."""

    groups: Groups

    def under(self, symmetry: Symmetry, cells_of: CellsOf) -> Primitive | None:
        if symmetry not in _MOVES_CELLS:
            return self
        if not isinstance(self.groups, Lines):
            return None
        if symmetry is Symmetry.MIRROR:
            return self
        return replace(self, groups=_TRANSPOSED[self.groups]) if self.groups in _TRANSPOSED else None


@dataclass(frozen=True)
class Differ(OnGroups):
    """No two tiles of a group share the trait."""

    trait: Trait


@dataclass(frozen=True)
class Alternate(OnGroups):
    """Two colours take turns along each group."""


@dataclass(frozen=True)
class SameTotal(OnGroups):
    """The groups have one pip total. If `like` names other lines, it is their total too."""

    like: Lines | None = None

    def under(self, symmetry: Symmetry, cells_of: CellsOf) -> Primitive | None:
        if symmetry is Symmetry.TURN_PIPS:
            return None
        if symmetry is Symmetry.FLIP_PIPS:  # a group's total t becomes length * (lowest + highest) - t
            groups = cells_of(self.groups) + cells_of(self.like or ())
            return self if len({len(group) for group in groups}) <= 1 else None
        if symmetry is Symmetry.TRANSPOSE and self.like:
            return None
        return super().under(symmetry, cells_of)


@dataclass(frozen=True)
class OneOf(Primitive):
    """The tile in this cell has one of these colours, or of these pip counts."""

    cell: Cell
    trait: Trait
    values: frozenset[int]

    def under(self, symmetry: Symmetry, cells_of: CellsOf) -> Primitive | None:
        changed = Trait.COLOUR if symmetry is Symmetry.RECOLOUR else Trait.PIP
        return None if symmetry in _MOVES_CELLS or self.trait is changed else self


@dataclass(frozen=True)
class _Even(Primitive):
    """A demand that treats all values and all directions alike."""

    def under(self, symmetry: Symmetry, cells_of: CellsOf) -> Primitive | None:
        return self


@dataclass(frozen=True)
class Apart(_Even):
    """No two touching tiles share a colour."""


@dataclass(frozen=True)
class Enclose(_Even):
    """The quilt has at least this many holes."""

    holes: int


@dataclass(frozen=True)
class Stitched(_Even):
    """The quilt has at least this many stitches."""

    at_least: int


@dataclass(frozen=True)
class Fill(_Even):
    """The quilt is a full rectangle, or even a square."""

    square: bool = False


@dataclass(frozen=True)
class Bound(Primitive):
    """The quilt has no more rows and columns than this box."""

    box: Board

    def under(self, symmetry: Symmetry, cells_of: CellsOf) -> Primitive | None:
        return Bound(Board(self.box.columns, self.box.rows)) if symmetry is Symmetry.TRANSPOSE else self


@dataclass(frozen=True)
class Twinned(Primitive):
    """Each covered cell has a covered twin: across the upright middle line, or across the centre."""

    by: Literal["mirror", "half-turn"]

    def twin(self, cell: Cell, board: Board) -> Cell:
        row = cell[0] if self.by == "mirror" else board.rows - 1 - cell[0]
        return row, board.columns - 1 - cell[1]

    def under(self, symmetry: Symmetry, cells_of: CellsOf) -> Primitive | None:
        return None if symmetry is Symmetry.TRANSPOSE and self.by == "mirror" else self
