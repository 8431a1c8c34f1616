"""A question, checked and put in the terms that the solvers read."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from quiltsolve.quilt.model.board import Board, Cell, Lines, Pair
from quiltsolve.quilt.model.goals.achievements import Achievement, Goal, is_published, primitives_of
from quiltsolve.quilt.model.goals.constraints import Pinned
from quiltsolve.quilt.model.goals.primitives import (
    Alternate,
    Bound,
    Differ,
    Enclose,
    Fill,
    Groups,
    Primitive,
    SameTotal,
    Symmetry,
    Trait,
)
from quiltsolve.quilt.model.readings import Rules, stitchable_pips
from quiltsolve.quilt.model.tiles import Tile, TileSet

Quilt = dict[Cell, Tile]
P = TypeVar("P", bound=Primitive)

NO_BOARD = Board(0, 0)
_STRAIGHT = (Lines.ROWS, Lines.COLUMNS)


@dataclass(frozen=True)
class Problem:
    """Can `tiles` make a win that meets all the `goals`?

    With no `board`, any shape will do. On a board, the `gaps` stay empty. If that leaves more cells than
    tiles, the board is the quilt's bounding box, and a search picks more gaps, though none of `covered`.

    In the solitaire, `laid` is the quilt so far, in an order in which it can be played; it may lie anywhere
    in the final shape. `stacks` is the whole deal, with the tiles that are laid.
    """

    tiles: TileSet
    rules: Rules
    goals: tuple[Goal, ...] = ()
    board: Board = NO_BOARD
    gaps: frozenset[Cell] = frozenset()
    covered: frozenset[Cell] = frozenset()
    laid: Quilt = field(default_factory=dict, hash=False)
    stacks: tuple[tuple[Tile, ...], ...] | None = None
    note: str = field(default="", compare=False)  # how a pattern was read, if that could be in doubt

    # The goals.

    @property
    def achievements(self) -> list[Achievement]:
        return [goal for goal in self.goals if isinstance(goal, Achievement)]

    @property
    def pins(self) -> list[Pinned]:
        return [goal for goal in self.goals if isinstance(goal, Pinned)]

    @property
    def has_pattern(self) -> bool:
        return bool(self.gaps or self.pins)

    @property
    def is_published(self) -> bool:
        """Whether it asks only for achievements of the rules, in any shape or in a full rectangle."""
        return not self.gaps and all(map(is_published, self.goals))

    @property
    def subject(self) -> str:
        return " + ".join(goal.name for goal in self.goals if not isinstance(goal, Pinned)) or "a plain win"

    # What they lower to.

    @cached_property
    def primitives(self) -> tuple[Primitive, ...]:
        return tuple(dict.fromkeys(each for goal in self.goals for each in primitives_of(goal)))

    def each(self, kind: type[P]) -> list[P]:
        return [primitive for primitive in self.primitives if type(primitive) is kind]

    def has(self, *kinds: type[Primitive]) -> bool:
        return any(type(primitive) in kinds for primitive in self.primitives)

    def require(self, *known: type[Primitive]) -> None:
        """A solver that can rule a problem out names the primitives it reads, so that it overlooks none."""
        for primitive in self.primitives:
            if type(primitive) not in known:
                raise NotImplementedError(f"bug in quiltsolve: a solver does not know {primitive}")

    def keeps(self, symmetry: Symmetry) -> bool:
        """Whether the change turns each quilt that meets the goals into another."""
        if symmetry is Symmetry.TURN_PIPS and not self.rules.wrap:
            return False
        if symmetry is Symmetry.FLIP_PIPS and self.spare and self.has(SameTotal):
            return False  # the lines may turn out to differ in length
        primitives = set(self.primitives)
        return all(primitive.under(symmetry, self.groups) in primitives for primitive in primitives)

    def distinct(self, trait: Trait) -> list[Groups]:
        return [each.groups for each in self.each(Differ) if each.trait is trait]

    @cached_property
    def distinct_pips(self) -> list[Lines]:
        return [groups for groups in self.distinct(Trait.PIP) if isinstance(groups, Lines)]

    @cached_property
    def equal_totals(self) -> list[Lines]:
        """Those of rows and columns that must share the pips equally."""
        return [family for each in self.each(SameTotal) for family in _STRAIGHT if each.groups is family]

    @cached_property
    def striped(self) -> list[Lines]:
        """Those of rows and columns that must be striped."""
        return [family for each in self.each(Alternate) for family in _STRAIGHT if each.groups is family]

    @cached_property
    def holes(self) -> int:
        return max((each.holes for each in self.each(Enclose)), default=0)

    @property
    def needs_rectangle(self) -> bool:
        return self.has(Fill)

    @property
    def within(self) -> Board | None:
        boxes = [each.box for each in self.each(Bound)]
        return Board(*map(min, zip(*boxes, strict=True))) if boxes else None

    # The tiles.

    @cached_property
    def stitchable(self) -> dict[int, list[int]]:
        return stitchable_pips(self.tiles.pips, self.rules)

    @property
    def stitches_flip_parity(self) -> bool:
        return all((a + b) % 2 for a, others in self.stitchable.items() for b in others)

    @property
    def pip_total(self) -> int:
        return self.tiles.colours * sum(self.tiles.pips)

    def values(self, trait: Trait) -> range:
        return self.tiles.pips if trait is Trait.PIP else range(self.tiles.colours)

    # The board.

    @property
    def is_free(self) -> bool:
        return self.board == NO_BOARD

    def on(self, board: Board) -> "Problem":
        return replace(self, board=board)

    @cached_property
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

    @cached_property
    def frame(self) -> tuple[Cell, Board]:
        """The top left cell and the size of the quilt's bounding box. A pattern may have empty margins."""
        if not self.gaps:
            return (0, 0), self.board
        rows, columns = zip(*self.cells, strict=True)
        return (min(rows), min(columns)), Board(max(rows) - min(rows) + 1, max(columns) - min(columns) + 1)

    def groups(self, groups: Groups) -> list[list[Cell]]:
        """The cells of each group, without the gaps. A group that is all gaps is left out."""
        if not isinstance(groups, Lines):
            lines = [list(group) for group in groups]
        elif not self.gaps:
            return self.board.lines(groups)
        else:
            (top, left), box = self.frame
            lines = [[(top + row, left + column) for row, column in line] for line in box.lines(groups)]
        return [kept for line in lines if (kept := [cell for cell in line if cell not in self.gaps])]

    def touching_pairs(self) -> list[Pair]:
        return [pair for pair in self.board.touching_pairs(self.rules) if self.gaps.isdisjoint(pair)]

    def parts(self, groups: Groups) -> int | None:
        """How many groups there are, if each cell lies in exactly one."""
        if groups in _STRAIGHT and not self.gaps:
            return self.board.rows if groups is Lines.ROWS else self.board.columns
        lines = self.groups(groups)
        return len(lines) if sorted(cell for line in lines for cell in line) == self.cells else None

    def line_total(self, groups: Groups) -> int | None:
        """If the groups part the quilt between them, each one's equal share of the pips, rounded down."""
        parts = self.parts(groups)
        return self.pip_total // parts if parts else None

    @property
    def totals_divide(self) -> bool:
        return all(self.pip_total % (self.parts(each.groups) or 1) == 0 for each in self.each(SameTotal))

    @property
    def every_pair_is_stitched(self) -> bool:
        """A strip falls apart at any pair that is no stitch, whatever the reading."""
        return self.rules.neighbours == "all" or self.board.is_strip

    @property
    def parity_follows_shade(self) -> bool:
        """Whether each stitch joins an odd and an even pip, and also the two shades of a checkerboard."""
        return (not self.rules.corners or self.board.is_strip) and self.stitches_flip_parity

    # The solitaire.

    @property
    def is_under_way(self) -> bool:
        """Whether the order of play matters, because there is a deal or some tiles are laid."""
        return bool(self.laid or self.stacks)

    def on_any_deal(self) -> "Problem":
        """The same goals, with an empty table."""
        return replace(self, laid={}, stacks=None)

    def waiting(self) -> list[list[Tile]]:
        """The tiles not yet laid: the rest of each stack, or with no deal each tile as a stack of its own."""
        used = set(self.laid.values())
        stacks = self.stacks or [(tile,) for tile in self.tiles]
        return [rest for stack in stacks if (rest := [tile for tile in stack if tile not in used])]
