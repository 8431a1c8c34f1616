"""The achievements. Each is a named list of constraints, so no solver knows one by name."""

import unicodedata
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, lru_cache
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import choose, whole_number
from quiltsolve.quilt.limits import MAX_PLAYED_HOLES
from quiltsolve.quilt.model.board import Lines
from quiltsolve.quilt.model.goals.constraints import (
    Constraint,
    DistinctPips,
    EqualTotals,
    Full,
    Holes,
    Striped,
    lower,
)
from quiltsolve.quilt.model.goals.primitives import Primitive

_REORDERING = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


@dataclass(frozen=True)
class Achievement:
    """What a winning quilt must also satisfy. Lines are "rows", "columns", or a list of both.

    square: a full square of this side, played with as many colours and pip counts.
    holes: at least this many.
    equal_totals: all these lines have one pip total.
    distinct_pips: none has a pip count twice. On a square this may name "diagonals" too.
    striped: each alternates between two colours.
    """

    name: str
    summary: str = ""
    _: KW_ONLY
    square: int | None = None
    rectangle: bool = False
    holes: int = 0
    equal_totals: Any = ()
    distinct_pips: Any = ()
    striped: Any = ()

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.strip() or not isinstance(self.summary, str):
            raise InputError(f"an achievement's name and summary are text, not {quoted(self.name)}")
        checked = {
            "name": printable(self.name),
            "summary": printable(self.summary),
            "square": None if self.square is None else whole_number(self.square, "a square's side", 1, 31),
            "rectangle": bool(self.rectangle),
            "holes": whole_number(self.holes, "the number of holes", 0, MAX_PLAYED_HOLES),
            "equal_totals": _lines(self.equal_totals, diagonals=False),
            "distinct_pips": _lines(self.distinct_pips, diagonals=self.square is not None),
            "striped": _lines(self.striped, diagonals=False),
        }
        for field, value in checked.items():
            object.__setattr__(self, field, value)

    @cached_property
    def constraints(self) -> tuple[Constraint, ...]:
        found: list[Constraint] = []
        if self.square or self.rectangle:
            found.append(Full(square=bool(self.square)))
        if self.holes:
            found.append(Holes(self.holes))
        on_lines: dict[Any, Any] = {
            EqualTotals: self.equal_totals,
            DistinctPips: self.distinct_pips,
            Striped: self.striped,
        }
        return (*found, *(condition(lines) for condition, lines in on_lines.items() if lines))


def printable(text: str) -> str:
    """With escapes for the characters that would steer a terminal, as in a `repr`."""
    steering = ("Cc", "Cs", "Zl", "Zp")
    return "".join(
        ascii(each)[1:-1] if unicodedata.category(each) in steering or each in _REORDERING else each
        for each in text
    )


def _lines(given: object, diagonals: bool) -> tuple[Lines, ...]:
    names = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    known = ["rows", "columns", "diagonals"] if diagonals else ["rows", "columns"]
    chosen = {choose(name.name if isinstance(name, Lines) else name, known, "kind of line") for name in names}
    return tuple(family for family in Lines if family.plural in chosen)


_ROWS, _COLUMNS = (Lines.ROWS,), (Lines.COLUMNS,)
_BOTH = _ROWS + _COLUMNS
_ALL = (*_BOTH, Lines.DIAGONALS)

ACHIEVEMENTS = {
    achievement.name: achievement
    for achievement in (
        Achievement("rectangle", "a full rectangle", rectangle=True),
        Achievement("magic-rows", "one pip total in every row", equal_totals=_ROWS),
        Achievement("magic-columns", "one pip total in every column", equal_totals=_COLUMNS),
        Achievement(
            "magic-rectangle", "a rectangle with magic rows and columns", rectangle=True, equal_totals=_BOTH
        ),
        Achievement("small-square", "a 5x5 square", square=5),
        Achievement("baby-sudoku", "5x5, no pip twice in a row or column", square=5, distinct_pips=_BOTH),
        Achievement(
            "magic-sudoku",
            "5x5, no pip twice in a row, column or long diagonal",
            square=5,
            distinct_pips=_ALL,
        ),
        Achievement("large-square", "a 6x6 square", square=6),
        Achievement("sudoku", "6x6, no pip twice in a row or column", square=6, distinct_pips=_BOTH),
        Achievement(
            "mind-wrecking-sudoku",
            "6x6, no pip twice in a row, column or long diagonal",
            square=6,
            distinct_pips=_ALL,
        ),
        Achievement("candy-striped", "two colours alternate along each row", striped=_ROWS),
        Achievement("donut", "at least one hole", holes=1),
        Achievement("ghost", "at least two holes", holes=2),
    )
}


# What a user can ask of a quilt.
Goal = Achievement | Constraint


def is_published(goal: Goal) -> bool:
    """Whether it is one of the 13 achievements of the rules."""
    return isinstance(goal, Achievement) and ACHIEVEMENTS.get(goal.name) == goal


def constraints_of(goal: Goal) -> tuple[Constraint, ...]:
    return goal.constraints if isinstance(goal, Achievement) else (goal,)


@lru_cache(1024)
def primitives_of(goal: Goal) -> tuple[Primitive, ...]:
    return tuple(primitive for constraint in constraints_of(goal) for primitive in lower(constraint))
