"""What a picture of Psychedelic Quilt holds. It is plain data: nothing here knows how to solve or judge."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from quiltsolve.quilt.draw.colours import fills_for

Cell = tuple[int, int]


class Labelled(Protocol):
    """A tile, or a cell of a pattern, which may leave its colour or pips open. `str` gives its name."""

    @property
    def colour(self) -> int | None: ...

    @property
    def pip(self) -> int | None: ...


class Reading(Protocol):
    """A reading of the rules."""

    @property
    def neighbours(self) -> str: ...

    @property
    def wrap(self) -> bool: ...

    @property
    def corners(self) -> bool: ...


@dataclass(frozen=True, kw_only=True)
class Picture:
    """A heading, a grid and a reason. Any of them may be missing.

    The grid is the quilt in `tiles`; without one, the `pattern`; and without that, the board of an argument.
    """

    verdict: str = ""
    good: bool | None = None
    subject: str = ""
    setting: str = ""
    reason: str = ""
    shape: tuple[int, int] = (0, 0)
    tiles: Mapping[Cell, Labelled] = field(default_factory=dict)
    stitches: Sequence[tuple[Cell, Cell]] = ()
    order: Sequence[Cell] = ()
    pattern: Mapping[Cell, Labelled] = field(default_factory=dict)
    pattern_title: str = ""  # if the pattern is no outline, but a deal or a start
    marked: Sequence[Cell] = ()  # the cells of an argument, or the pins that clash
    marked_groups: Sequence[Sequence[Cell]] = ()  # the lines or boxes of the conditions that clash
    tour: Sequence[Cell] = ()
    shaded: bool = False  # like a checkerboard
    reading: Reading | None = None  # with the demands, it lets a saved picture state its rules
    demands: Sequence[str] = ()  # what is asked beyond a win, each a phrase that can stand alone
    sequel: "Picture | None" = None  # drawn after this one

    @property
    def heading(self) -> str:
        return ": ".join(part for part in (self.verdict, self.subject) if part)

    @property
    def steps(self) -> dict[Cell, int]:
        return {cell: step for step, cell in enumerate(self.order, 1)}

    @property
    def tour_steps(self) -> list[tuple[Cell, Cell]]:
        """Like `stitches`: each pair in reading order."""
        following = [*self.tour[1:], *self.tour[:1]]
        return [(min(pair), max(pair)) for pair in zip(self.tour, following, strict=True)]

    @property
    def givens(self) -> set[Cell]:
        """The cells in which the pattern pins something."""
        return {cell for cell, pin in self.pattern.items() if pin.colour is not None or pin.pip is not None}

    @property
    def fills(self) -> dict[int, str]:
        """The paint for each colour. One that is called red is red."""
        labels = [*self.tiles.values(), *self.pattern.values()]
        return fills_for({each.colour: str(each) for each in labels if each.colour is not None})

    @property
    def board_legend(self) -> str:
        """What the marks on the board of an argument mean. It is empty if there is no such board."""
        notes = []
        if self.shaded:
            notes.append("Dark cells are shaded.")
        if self.marked:
            notes.append("Stars mark the cells that matter.")
        if self.tour:
            notes.append("The line is the tour.")
        return " ".join(notes)
