"""The achievements, as data. The solvers read these fields and know no achievement by name."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import choose, whole_number
from quiltsolve.quilt.model.board import Lines

MAX_HOLES = 8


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
            "square": None if self.square is None else whole_number(self.square, "a square's side", 1, 31),
            "rectangle": bool(self.rectangle),
            "holes": whole_number(self.holes, "the number of holes", 0, MAX_HOLES),
            "equal_totals": _lines(self.equal_totals, diagonals=False),
            "distinct_pips": _lines(self.distinct_pips, diagonals=self.square is not None),
            "striped": _lines(self.striped, diagonals=False),
        }
        for field, value in checked.items():
            object.__setattr__(self, field, value)

    @property
    def _is_published(self) -> bool:
        return ACHIEVEMENTS.get(self.name) == self


def _lines(given: object, diagonals: bool) -> tuple[Lines, ...]:
    names = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    known = ["rows", "columns", "diagonals"][: 2 + diagonals]
    chosen = {choose(name.name if isinstance(name, Lines) else name, known, "kind of line") for name in names}
    return tuple(family for family in Lines if family.name.lower() in chosen)


_ROWS, _COLUMNS = (Lines.ROWS,), (Lines.COLUMNS,)
_BOTH = _ROWS + _COLUMNS
_ALL = (*_BOTH, Lines.DIAGONALS)

ACHIEVEMENTS = {
    achievement.name: achievement
    for achievement in (
        Achievement("rectangle", "a full rectangle", rectangle=True),
        Achievement("magic-rows", "one pip total in every row", equal_totals=_ROWS),
        Achievement("magic-columns", "one pip total in every column", equal_totals=_COLUMNS),
        Achievement("magic-rectangle", "a rectangle with both", rectangle=True, equal_totals=_BOTH),
        Achievement("small-square", "a 5x5 square", square=5),
        Achievement("baby-sudoku", "5x5, no pip twice in a row or column", square=5, distinct_pips=_BOTH),
        Achievement("magic-sudoku", "5x5, nor on a long diagonal", square=5, distinct_pips=_ALL),
        Achievement("large-square", "a 6x6 square", square=6),
        Achievement("sudoku", "6x6, no pip twice in a row or column", square=6, distinct_pips=_BOTH),
        Achievement("mind-wrecking-sudoku", "6x6, nor on a long diagonal", square=6, distinct_pips=_ALL),
        Achievement("candy-striped", "two colours alternate along each row", striped=_ROWS),
        Achievement("donut", "at least one hole", holes=1),
        Achievement("ghost", "at least two holes", holes=2),
    )
}


def find_achievement(name: object) -> Achievement:
    if isinstance(name, Achievement):
        return name
    return ACHIEVEMENTS[choose(name, ACHIEVEMENTS, "achievement")]
