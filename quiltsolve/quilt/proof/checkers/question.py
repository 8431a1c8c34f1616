"""Reading the question of a certificate."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any, NamedTuple

from quiltsolve.proofs.plain.cases import need
from quiltsolve.quilt.proof.checkers.goal_checker import Goal, goals_of
from quiltsolve.quilt.proof.checkers.outline import Cell, Outline, outline_of

KEYS = {"achievements", "neighbours", "wrap", "corners", "tiles", "shape"}
MORE_KEYS = {"with", "pattern", "within", "deal", "from"}
ON_LINES = ("distinct-pips", "distinct-colours", "equal-totals", "striped")
FAMILIES = ("rows", "columns", "diagonals", "boxes")
LETTERS = [first + second for first in ["", "A", "B", "C"] for second in ascii_uppercase]
PIP_WORDS = {"null": 0, "blank": 0, "ace": 1}
NAME = re.compile(r"(\?|[^\W\d_]+(?:[-_][^\W\d_]+)*)(\??|[0-9]+|(?:(?<=\?)| )(?:null|blank|ace))")


class Tile(NamedTuple):
    colour: Any
    pip: Any

    def __str__(self) -> str:
        return f"{self.colour}{self.pip}"


@dataclass
class TileSet:
    """One tile for each colour and pip count."""

    colours: list[str]
    pips: range

    def __iter__(self) -> Iterator[Tile]:
        return (Tile(colour, pip) for colour in self.colours for pip in self.pips)

    def __len__(self) -> int:
        return len(self.colours) * len(self.pips)

    def __str__(self) -> str:
        return f"{len(self.colours)} colours x pips {self.pips[0]}-{self.pips[-1]}"


class Reading(NamedTuple):
    """The three points that the published rules leave open."""

    neighbours: str  # a new tile must be stitchable to "one" of the tiles that it touches, or to "all"
    wrap: bool  # the highest and the lowest pip count are one apart
    corners: bool  # tiles touch at corners too


class Question(NamedTuple):
    """Can the `tiles` make a win that meets all the `goals`?"""

    tiles: Any  # like a TileSet
    rules: Any  # like a Reading
    goals: list[Goal]
    outline: Outline | None  # None if any shape will do
    start: dict[Cell, Any]  # the tiles on the table, which may lie anywhere in the final shape
    stacks: list[list[Any]]  # the deal, each stack from the top; none if any deal will do

    @property
    def colours(self) -> list[Any]:
        return list(dict.fromkeys(tile.colour for tile in self.tiles))

    def each(self, *kinds: str) -> list[Goal]:
        return [goal for goal in self.goals if goal.kind in kinds]


def read_tile(name: str) -> Tile:
    """Such as `C4`, `red4` or `Moons ace`. What a pattern leaves open with `?` is None."""
    found = NAME.fullmatch(name)
    if not found or not (found[2] or name == "?"):
        raise ValueError(f"{name} is no tile")
    colour, pip = found[1].casefold().upper(), found[2].strip()
    number = None if pip in ("", "?") else int(PIP_WORDS.get(pip, pip))
    return Tile(None if colour == "?" else colour, number)


def read_grid(rows: Iterable[Iterable[str | None]] | None) -> dict[Cell, Tile]:
    cells = (((r, c), name) for r, row in enumerate(rows or []) for c, name in enumerate(row))
    return {cell: read_tile(name) for cell, name in cells if name is not None}


def _read_condition(given: Any) -> Goal:
    if isinstance(given, dict):
        need(given["condition"] in ON_LINES, "It has an unknown condition.")
        groups = [[(int(row), int(column)) for row, column in group] for group in given["groups"]]
        return Goal(given["condition"], given["condition"], [groups])
    kind, _, rest = given.partition(":")
    if kind in ON_LINES:
        return Goal(given, kind, sorted(set(rest.split(",")), key=FAMILIES.index))
    if kind == "holes" and int(rest) > 0:
        return Goal(given, kind, int(rest))
    need(
        given in ("colours-apart", "symmetric:mirror", "symmetric:half-turn"), "It has an unknown condition."
    )
    return Goal(given, kind, rest)


def _size_of_set(name: str | None, stacks: list[list[Tile]]) -> tuple[int, range]:
    """`4x6` has 4 colours with pips 1 to 6, `4x0-3` has pips 0 to 3, and `piecepack:4` has pips 0 to 5."""
    if name is None:
        return len(stacks), range(min(stacks[0]).pip, max(stacks[0]).pip + 1)
    name = {"nestortiles": "10x6", "piecepack": "4x0-5"}.get(name, re.sub("^piecepack:(.*)", r"\1x0-5", name))
    colours, pips = name.split("x")
    return int(colours), range(0 if pips.startswith("0-") else 1, int(pips.removeprefix("0-")) + 1)


def _read_set(name: str | None, stacks: list[list[Tile]], goals: list[Goal], named: list[Tile]) -> TileSet:
    size, pips = _size_of_set(name, stacks)
    need(0 < size <= 100 and 0 < len(pips) <= 1000 // size and pips[0] in (0, 1), "It has no such set.")
    sides = {goal.value for goal in goals if goal.kind == "square"}
    if sides and pips != range(1, size + 1):  # a set NxN makes the square that size; any other is cut to it
        need(len(sides) == 1 and max(sides) <= min(size, len(pips)), "Its set does not suit its square.")
        size, pips = max(sides), pips[: max(sides)]
    colours = sorted({tile.colour for tile in named} - {None})
    need(len(colours) <= size, "It names more colours than the set has.")
    need(all(tile.pip is None or tile.pip in pips for tile in named), "It names a tile that the set lacks.")
    unnamed = [letter for letter in LETTERS if letter not in colours][: size - len(colours)]
    return TileSet(sorted(colours + unnamed), pips)


def read_question(asked: Mapping[str, Any], layout: Iterable[Tile] = ()) -> Question:
    """A `layout` may show what the colours are called."""
    need(KEYS <= set(asked) <= KEYS | MORE_KEYS, "It asks no question about Psychedelic Quilt.")
    rules = Reading(asked["neighbours"], asked["wrap"], asked["corners"])
    switches = (
        rules.neighbours in ("one", "all"),
        rules.wrap in (True, False),
        rules.corners in (True, False),
    )
    need(all(switches), "It has no such reading of the rules.")

    goals = [goal for name in asked["achievements"] for goal in goals_of(name)]
    goals += map(_read_condition, asked.get("with", []))
    if asked.get("within"):
        goals.append(Goal("within", "within", asked["within"]))
    pattern, start = read_grid(asked.get("pattern")), read_grid(asked.get("from"))
    for (row, column), pin in pattern.items():
        if pin != (None, None):
            value = (row, column), pin.colour, None if pin.pip is None else [pin.pip]
            goals.append(Goal(f"the pin in row {row + 1}, column {column + 1}", "pin", value))

    stacks = [
        [Tile(colour.casefold().upper(), PIP_WORDS.get(pip, pip)) for pip in pips]
        for colour, pips in (asked.get("deal") or {}).items()
    ]
    dealt = [tile for stack in stacks for tile in stack]
    tiles = _read_set(asked["tiles"], stacks, goals, [*pattern.values(), *start.values(), *dealt, *layout])
    need(not stacks or sorted(dealt) == list(tiles), "Its deal does not hold each tile once.")
    need(len(stacks) in (0, len(tiles.colours)), "Its deal does not have one stack for each colour.")
    need(len(set(start.values()) & set(tiles)) == len(start), "Its start is not made of the set's tiles.")

    outline = outline_of(pattern) if pattern else None
    need(not (pattern and asked["shape"]), "It has both a shape and a pattern.")
    if asked["shape"]:
        rows, columns = asked["shape"]
        outline = Outline(range(rows), range(columns))
    elif not pattern and any(goal.kind == "square" for goal in goals):
        outline = Outline(range(len(tiles.colours)), range(len(tiles.colours)))
    need(not outline or outline.size == len(tiles), "Its outline does not have one cell for each tile.")
    for family in (family for goal in goals if goal.kind in ON_LINES for family in goal.value):
        square = outline and len(outline.rows) == len(outline.columns)
        has_lines = square if family in ("diagonals", "boxes") else outline or family in ("rows", "columns")
        need(has_lines, "It has a condition on lines that its shape lacks.")
    return Question(tiles, rules, goals, outline, start, stacks)
