"""What a win may also have to show: the conditions, and the 13 achievements in terms of them."""

from collections.abc import Callable
from typing import Any, NamedTuple

from quiltsolve.quilt.proof.checkers.outline import Cell, Line, Outline, outline_of

ROWS_AND_COLUMNS = ("rows", "columns")
WITH_DIAGONALS = ("rows", "columns", "diagonals")
ACHIEVEMENTS: dict[str, dict[str, Any]] = {
    "rectangle": {"full": None},
    "magic-rows": {"equal-totals": ("rows",)},
    "magic-columns": {"equal-totals": ("columns",)},
    "magic-rectangle": {"full": None, "equal-totals": ROWS_AND_COLUMNS},
    "small-square": {"square": 5},
    "baby-sudoku": {"square": 5, "distinct-pips": ROWS_AND_COLUMNS},
    "magic-sudoku": {"square": 5, "distinct-pips": WITH_DIAGONALS},
    "large-square": {"square": 6},
    "sudoku": {"square": 6, "distinct-pips": ROWS_AND_COLUMNS},
    "mind-wrecking-sudoku": {"square": 6, "distinct-pips": WITH_DIAGONALS},
    "candy-striped": {"striped": ("rows",)},
    "donut": {"holes": 1},
    "ghost": {"holes": 2},
}


class Goal(NamedTuple):
    """One condition. `name` is that of the achievement, or whatever else asks for it."""

    name: str
    kind: str
    value: Any = None


def goals_of(achievement: str) -> list[Goal]:
    return [Goal(achievement, kind, value) for kind, value in ACHIEVEMENTS[achievement].items()]


# The conditions on the outline alone. A square gets its size from the tiles that it is played with.
OUTLINE_MEETS: dict[str, Callable[[Outline, Any], bool]] = {
    "full": lambda outline, _: not outline.gaps,
    "square": lambda outline, _: not outline.gaps and len(outline.rows) == len(outline.columns),
    "within": lambda outline, box: len(outline.rows) <= box[0] and len(outline.columns) <= box[1],
    "holes": lambda outline, at_least: outline.holes >= at_least,
    "symmetric": lambda outline, by: all(outline.twin(cell, by) in outline for cell in outline.cells),
}


def lines_of(outline: Outline, families: Any) -> list[Line]:
    return [line for family in families for line in outline.lines(family)]


def sharing_a_total(outline: Outline, families: Any) -> list[list[Line]]:
    """Each family has its own total. Diagonals share that of the first other, as in a magic square."""
    others = [family for family in families if family != "diagonals"]
    return [lines_of(outline, [each, *others[:1]] if each == "diagonals" else [each]) for each in families]


class Finished:
    """A winning quilt, as its goals see it. A tile is anything with a `colour` and a `pip`."""

    def __init__(self, quilt: dict[Cell, Any], corners: bool, outline: Outline | None = None) -> None:
        self.quilt, self.corners, self.outline = quilt, corners, outline or outline_of(quilt)

    @property
    def holes(self) -> int:
        return self.outline.holes

    def pips(self, line: Line) -> list[int]:
        return [self.quilt[cell].pip for cell in line]

    def colours(self, line: Line) -> list[Any]:
        return [self.quilt[cell].colour for cell in line]

    def meets(self, goal: Goal) -> bool:
        outline, value = self.outline, goal.value
        match goal.kind:
            case "distinct-pips":
                return all(len(set(self.pips(line))) == len(line) for line in lines_of(outline, value))
            case "distinct-colours":
                return all(len(set(self.colours(line))) == len(line) for line in lines_of(outline, value))
            case "equal-totals":
                sharing = sharing_a_total(outline, value)
                return all(len({sum(self.pips(line)) for line in lines}) <= 1 for lines in sharing)
            case "striped":
                stripes = (self.colours(line) for line in lines_of(outline, value) if len(line) > 1)
                return all(colours[0] != colours[1] and colours[2:] == colours[:-2] for colours in stripes)
            case "colours-apart":
                pairs = outline.touching(self.corners)
                return all(self.quilt[a].colour != self.quilt[b].colour for a, b in pairs)
            case "pin":  # None leaves the colour, or the pip counts, open
                cell, colour, pips = value
                tile = self.quilt[cell]
                return colour in (None, tile.colour) and (pips is None or tile.pip in pips)
        return OUTLINE_MEETS[goal.kind](outline, value)
