"""What a winning quilt may also have to satisfy. Each constraint is a value that lowers to primitives.

The constraints that users can name are called conditions. `proof/goal_checker.py` states each once more.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import choose, whole_number
from quiltsolve.quilt.model.board import Board, Cell, Lines
from quiltsolve.quilt.model.goals.groups import read_groups
from quiltsolve.quilt.model.goals.primitives import (
    Alternate,
    Apart,
    Bound,
    Differ,
    Enclose,
    Fill,
    Groups,
    OneOf,
    Primitive,
    SameTotal,
    Stitched,
    Trait,
    Twinned,
)

MAX_HOLES = 500


@dataclass(frozen=True)
class Constraint(ABC):
    """A demand on a winning quilt. It goes wherever an achievement goes."""

    kind: ClassVar[str]  # the word that people type
    takes: ClassVar[str] = ""  # what follows it after a colon

    @property
    def name(self) -> str:
        return self.kind

    @property
    @abstractmethod
    def summary(self) -> str:
        """The demand in words that stand alone."""

    @abstractmethod
    def _lower(self) -> list[Primitive]: ...

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, init=False)
class OnLines(Constraint):
    """A condition on named lines ("rows", "columns", "diagonals", "boxes"), or on lists of (row, column)."""

    takes = "LINES"
    lines: tuple[Groups, ...]

    def __init__(self, lines: object, *more: object) -> None:
        object.__setattr__(self, "lines", read_groups([lines, *more]))

    @property
    def chosen_cells(self) -> list[tuple[Cell, ...]]:
        """The groups that were given cell by cell."""
        return [group for family in self.lines if not isinstance(family, Lines) for group in family]

    @property
    def name(self) -> str:
        named = ",".join(family.plural for family in self.lines if isinstance(family, Lines))
        count = len(self.chosen_cells)
        return f"{self.kind}:{named or ('1 group' if count == 1 else f'{count} groups')}"

    def _one(self, joiner: str) -> str:
        """Such as "row or column"."""
        *others, last = [each.value for each in self.lines if isinstance(each, Lines)] or ["chosen group"]
        return f"{', '.join(others)} {joiner} {last}" if others else last


class DistinctPips(OnLines):
    """No pip count twice in any of these lines."""

    kind = "distinct-pips"

    @property
    def summary(self) -> str:
        return f"no pip count twice in a {self._one('or')}"

    def _lower(self) -> list[Primitive]:
        return [Differ(family, Trait.PIP) for family in self.lines]


class DistinctColours(OnLines):
    """No colour twice in any of these lines."""

    kind = "distinct-colours"

    @property
    def summary(self) -> str:
        return f"no colour twice in a {self._one('or')}"

    def _lower(self) -> list[Primitive]:
        return [Differ(family, Trait.COLOUR) for family in self.lines]


class EqualTotals(OnLines):
    """One pip total for the lines of each kind. Diagonals share that of the lines named with them."""

    kind = "equal-totals"

    @property
    def summary(self) -> str:
        if len(self.lines) > 1 and Lines.DIAGONALS not in self.lines:
            return f"one pip total for every {self._one('and one for every')}"
        return f"one pip total in every {self._one('and')}"

    def _lower(self) -> list[Primitive]:
        others = [each for each in self.lines if isinstance(each, Lines) and each is not Lines.DIAGONALS]
        return [
            SameTotal(family, like=others[0] if others and family is Lines.DIAGONALS else None)
            for family in self.lines
        ]


class Striped(OnLines):
    """Two colours alternate along each of these lines. Gaps are skipped."""

    kind = "striped"

    @property
    def summary(self) -> str:
        return f"two colours alternate along each {self._one('and')}"

    def _lower(self) -> list[Primitive]:
        return [Alternate(family) for family in self.lines]


@dataclass(frozen=True)
class Holes(Constraint):
    """At least this many holes."""

    kind, takes = "holes", "N"
    at_least: int

    def __post_init__(self) -> None:
        at_least = whole_number(self.at_least, "the least number of holes", 1, MAX_HOLES)
        object.__setattr__(self, "at_least", at_least)

    @property
    def name(self) -> str:
        return f"holes:{self.at_least}"

    @property
    def summary(self) -> str:
        return "at least one hole" if self.at_least == 1 else f"at least {self.at_least} holes"

    def _lower(self) -> list[Primitive]:
        return [Enclose(self.at_least)]


@dataclass(frozen=True)
class ColoursApart(Constraint):
    """No two touching tiles share a colour. The reading says whether corners touch."""

    kind = "colours-apart"

    @property
    def summary(self) -> str:
        return "no two touching tiles share a colour"

    def _lower(self) -> list[Primitive]:
        return [Apart()]


@dataclass(frozen=True)
class Symmetric(Constraint):
    """The outline looks the same in a "mirror", which swaps left and right, or after a "half-turn"."""

    kind, takes = "symmetric", "mirror|half-turn"
    by: Any

    def __post_init__(self) -> None:
        object.__setattr__(self, "by", choose(self.by, self.takes.split("|"), "symmetry"))

    @property
    def name(self) -> str:
        return f"symmetric:{self.by}"

    @property
    def summary(self) -> str:
        change = "with left and right swapped" if self.by == "mirror" else "after a half turn"
        return f"the outline is the same {change}"

    def _lower(self) -> list[Primitive]:
        return [Twinned(self.by)]


@dataclass(frozen=True)
class Full(Constraint):
    """A full rectangle or square, as achievements ask."""

    kind = "full"
    square: bool = False

    @property
    def summary(self) -> str:
        return "a full square" if self.square else "a full rectangle"

    def _lower(self) -> list[Primitive]:
        return [Fill(self.square)]


@dataclass(frozen=True)
class Within(Constraint):
    """The quilt fits in this box, without being turned."""

    kind = "within"
    box: tuple[int, int]

    @property
    def name(self) -> str:
        return f"within {Board(*self.box)}"

    @property
    def summary(self) -> str:
        return f"the quilt fits in a box of {Board(*self.box)}"

    def _lower(self) -> list[Primitive]:
        return [Bound(Board(*self.box))]


@dataclass(frozen=True)
class Pinned(Constraint):
    """What a pattern says of one cell: the colour of its tile, the pip count, or both."""

    kind = "pin"
    cell: Cell
    colour: int | None
    pip: int | None
    written: str = field(default="", compare=False)  # such as "C?"

    @property
    def name(self) -> str:
        return f"{self.written} in row {self.cell[0] + 1}, column {self.cell[1] + 1}"

    @property
    def summary(self) -> str:
        return self.name

    def _lower(self) -> list[Primitive]:
        values = {Trait.COLOUR: self.colour, Trait.PIP: self.pip}
        return [OneOf(self.cell, trait, frozenset([at])) for trait, at in values.items() if at is not None]


@dataclass(frozen=True)
class PipAmong(Constraint):
    """A cell holds one of these pip counts. It is how a puzzle asks for a second solution."""

    kind = "pip-among"
    cell: Cell
    pips: frozenset[int]

    @property
    def summary(self) -> str:
        return f"one of the pip counts {sorted(self.pips)} in cell {self.cell}"

    def _lower(self) -> list[Primitive]:
        return [OneOf(self.cell, Trait.PIP, self.pips)]


@dataclass(frozen=True)
class Stitches(Constraint):
    """At least this many stitches. It is how the optimiser asks for more."""

    kind, summary = "stitches", "enough stitches"
    at_least: int

    def _lower(self) -> list[Primitive]:
        return [Stitched(self.at_least)]


def lower(constraint: Constraint) -> list[Primitive]:
    """The primitives that together demand just what the constraint does."""
    return constraint._lower()


CONDITIONS: dict[str, Any] = {
    each.kind: each
    for each in (DistinctPips, DistinctColours, EqualTotals, Striped, Holes, ColoursApart, Symmetric)
}


def parse_condition(text: object) -> Constraint:
    """A condition as it is typed, such as `distinct-pips:rows,boxes`."""
    word, colon, rest = str(text).partition(":")
    condition = CONDITIONS[choose(word, CONDITIONS, "condition")]
    if not condition.takes:
        if colon:
            raise InputError(f"{condition.kind} takes nothing after it, not {quoted(rest)}")
        return condition()
    if not rest.strip():
        raise InputError(f"{condition.kind} needs more; write {condition.kind}:{condition.takes}")
    return condition(rest)
