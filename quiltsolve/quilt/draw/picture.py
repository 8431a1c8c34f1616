"""What a Psychedelic Quilt picture holds, and the colours that its text and SVG forms share."""

import colorsys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

Cell = tuple[int, int]


class DrawnTile(Protocol):
    """A tile; `str` gives its name."""

    @property
    def colour(self) -> int: ...


@dataclass(frozen=True, kw_only=True)
class Picture:
    """A heading, a quilt and a reason. Any of them may be missing."""

    verdict: str = ""
    good: bool | None = None
    subject: str = ""
    setting: str = ""
    shape: tuple[int, int] = (0, 0)
    tiles: Mapping[Cell, DrawnTile] = field(default_factory=dict)
    stitches: Sequence[tuple[Cell, Cell]] = ()
    order: Sequence[Cell] = ()
    reason: str = ""
    # Without tiles: the board of an argument.
    marked: Sequence[Cell] = ()
    tour: Sequence[Cell] = ()
    shaded: bool = False
    sequel: "Picture | None" = None  # drawn below

    @property
    def tour_steps(self) -> list[tuple[Cell, Cell]]:
        """Like `stitches`: each pair in reading order."""
        following = [*self.tour[1:], *self.tour[:1]]
        return [(min(pair), max(pair)) for pair in zip(self.tour, following, strict=True)]

    @property
    def board_legend(self) -> str:
        notes = {"Dark cells are shaded.": self.shaded, "Stars mark the cells that matter.": self.marked}
        return " ".join(words for words, on in (notes | {"The line is the tour.": self.tour}).items() if on)

    @property
    def heading(self) -> str:
        return ": ".join(part for part in (self.verdict, self.subject) if part)

    @property
    def steps(self) -> dict[Cell, int]:
        return {cell: step for step, cell in enumerate(self.order, 1)}


INK = "#1c1c1c"

# All light enough to carry dark text. A tile's letter, not its fill, is what tells its colour.
_FILLS = "#ff7b72 #5cb8f0 #f7dc4a #4fcf97 #cf9bf5 #ffa53d #ffb3d9 #9be8e8 #b5d94c #c9c2b4".split()
_GOLDEN_TURN = 0.381966


def fill(colour: int) -> str:
    if colour < len(_FILLS):
        return _FILLS[colour]
    channels = colorsys.hls_to_rgb(colour * _GOLDEN_TURN % 1, 0.68 + 0.07 * (colour % 3), 0.7)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)
