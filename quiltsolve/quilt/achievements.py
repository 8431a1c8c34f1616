"""The achievements, as data. The solvers read these fields and know no achievement by name."""

from dataclasses import dataclass

from quiltsolve.quilt.board import Lines
from quiltsolve.values import choose


@dataclass(frozen=True)
class Achievement:
    """What a winning quilt must also satisfy."""

    name: str
    summary: str
    square: int | None = None  # a full square of this side, played with as many colours and pip counts
    rectangle: bool = False
    holes: int = 0  # at least this many
    equal_totals: tuple[Lines, ...] = ()  # all rows, or all columns, have one pip total
    distinct_pips: tuple[Lines, ...] = ()  # no line has a pip count twice
    striped: tuple[Lines, ...] = ()  # each line alternates between two colours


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
    return ACHIEVEMENTS[choose(name, ACHIEVEMENTS, "achievement")]
