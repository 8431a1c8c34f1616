"""The plain checker of counting arguments: does a certificate's data meet each argument's premises?

Like `checker`, it shares no logic with the search or with the achievements' definitions.
"""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple

from quiltsolve.quilt.model.readings import Rules
from quiltsolve.quilt.model.tiles import Tile, TileSet
from quiltsolve.quilt.proof.checkers.layout_checker import stitchable

Cell = tuple[int, int]

_DIAGONAL = {"magic-sudoku", "mind-wrecking-sudoku"}
_LATIN = _DIAGONAL | {"baby-sudoku", "sudoku"}
_SQUARE = _LATIN | {"small-square", "large-square"}
_FULL = _SQUARE | {"rectangle", "magic-rectangle"}
_HOLED = {"donut", "ghost"}


class Claim(NamedTuple):
    """No win earns all the `goals`: on this full rectangle or, if `shape` is None, in any shape."""

    goals: set[str]
    rules: Rules
    tiles: TileSet
    shape: tuple[int, int] | None

    def rows(self) -> list[list[Cell]]:
        rows, columns = self.shape or (0, 0)
        return [[(row, column) for column in range(columns)] for row in range(rows)]

    def columns(self) -> list[list[Cell]]:
        return [list(column) for column in zip(*self.rows(), strict=True)]

    def cells(self) -> list[Cell]:
        return [cell for row in self.rows() for cell in row]

    def pip_pairs(self) -> set[tuple[int, int]]:
        pips = self.tiles.pips
        return {
            (a, b) for a in pips for b in pips if stitchable(Tile(0, a), Tile(1, b), self.tiles, self.rules)
        }

    def magic_family(self, line: list[Cell]) -> list[list[Cell]]:
        """The lines that must share one total with `line`; none if it need not have any."""
        for name, lines in (("magic-rows", self.rows()), ("magic-columns", self.columns())):
            if self.goals & {name, "magic-rectangle"} and line in lines and len(lines) > 1:
                return lines
        return []

    def pip_total(self) -> int:
        return self.tiles.colours * sum(self.tiles.pips)


def _cells(value: Any) -> list[Cell]:
    return [(row, column) for row, column in value]


def _split(claim: Claim, data: dict[str, Any]) -> bool:
    every = [Tile(colour, pip) for colour in range(claim.tiles.colours) for pip in claim.tiles.pips]
    lot = [tile for tile in every if str(tile) in data["tiles"]]
    rest = [tile for tile in every if tile not in lot]
    joined = any(stitchable(a, b, claim.tiles, claim.rules) for a in lot for b in rest)
    return len(lot) == len(data["tiles"]) and bool(lot and rest) and not joined


def _no_hole(claim: Claim, data: dict[str, Any]) -> bool:
    return data["achievement"] in claim.goals & _HOLED and bool(claim.shape or claim.goals & _FULL)


def _no_square(claim: Claim, data: dict[str, Any]) -> bool:
    return data["achievement"] in claim.goals & _SQUARE and len(claim.rows()) != len(claim.columns())


def _parity(claim: Claim, data: dict[str, Any]) -> bool:
    if not claim.shape or (claim.rules.corners and min(claim.shape) > 1):
        return False
    if any(a % 2 == b % 2 for a, b in claim.pip_pairs()):
        return False
    light, dark = data["clashes"]
    return _clash(claim, 0, light) and _clash(claim, 1, dark)


def _clash(claim: Claim, odd_shade: int, data: dict[str, Any]) -> bool:
    def odd(cells: list[Cell]) -> int:
        return len([cell for cell in cells if (cell[0] + cell[1]) % 2 == odd_shade])

    odd_pips = len([pip for pip in claim.tiles.pips if pip % 2])
    if "distinct" in data:
        line, side = _cells(data["distinct"]), len(claim.rows())
        lines = claim.rows() + claim.columns() if claim.goals & _LATIN else []
        if claim.goals & _DIAGONAL:
            lines += [[(i, i) for i in range(side)], [(i, side - 1 - i) for i in range(side)]]
        return line in lines and (
            odd(line) > odd_pips or len(line) - odd(line) > len(claim.tiles.pips) - odd_pips
        )
    return data["odd_cells"] == odd(claim.cells()) != odd_pips * claim.tiles.colours == data["odd_tiles"]


def _totals(claim: Claim, data: dict[str, Any]) -> bool:
    shares = len(claim.magic_family(_cells(data["line"])))
    return shares > 0 and data["pips"] == claim.pip_total() and claim.pip_total() % shares != 0


def _lattice(claim: Claim, data: dict[str, Any]) -> bool:
    rows, columns = claim.rows(), claim.columns()
    if not (claim.shape and claim.magic_family(rows[0]) and claim.magic_family(columns[0])):
        return False
    if claim.rules.corners or any(a % 2 == b % 2 for a, b in claim.pip_pairs()):
        return False
    odd_total = claim.tiles.colours * sum(pip for pip in claim.tiles.pips if pip % 2)
    sums = []
    for odd_shade in (0, 1):
        lines = [(row, Fraction(claim.pip_total(), len(rows))) for row in rows[::2]]
        lines += [
            (column, Fraction(claim.pip_total(), len(columns))) for column in columns[1 - odd_shade :: 2]
        ]
        times = Counter(cell for line, _ in lines for cell in line)
        if any(
            (times[row, column] == 1) != ((row + column) % 2 == odd_shade) for row, column in claim.cells()
        ):
            return False
        sums.append(sum(total for _, total in lines))
    return data["sums"] == sums and all((total - odd_total) % 4 for total in sums)


def _stripes(claim: Claim, data: dict[str, Any]) -> bool:
    line, stack = _cells(data["line"]), len(claim.tiles.pips)
    more, fewer = len(line[::2]), len(line[1::2])
    sums = {a * more + b * fewer for a in range(stack + 1) for b in range(stack + 1)}
    striped = "candy-striped" in claim.goals and line in claim.rows()
    return striped and data["shares"] == [more, fewer] and stack not in sums


def _clique(claim: Claim, cells: list[Cell]) -> bool:
    """Whether the cells all touch each other, and no pips can stitch them all."""
    pairs = claim.pip_pairs()
    cliques: list[tuple[int, ...]] = [()]
    for _ in cells:
        cliques = [
            (*old, new) for old in cliques for new in claim.tiles.pips if all((p, new) in pairs for p in old)
        ]
    touching = all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in combinations(cells, 2))
    return claim.rules.neighbours == "all" and claim.rules.corners and touching and not cliques


def _block(claim: Claim, data: dict[str, Any]) -> bool:
    cells = _cells(data["cells"])
    return len(cells) == 4 and set(cells) <= set(claim.cells()) and _clique(claim, cells)


def _corner(claim: Claim, data: dict[str, Any]) -> bool:
    cells = _cells(data["cells"])
    return bool(claim.goals & _HOLED) and cells == [(0, 0), (0, 1), (1, 0)] and _clique(claim, cells)


def _tour(claim: Claim, data: dict[str, Any]) -> bool:
    tour = _cells(data["tour"])
    closed = all(
        abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in zip(tour, tour[1:] + tour[:1], strict=True)
    )
    one_partner = len([pair for pair in claim.pip_pairs() if pair[0] == data["pip"]]) == 1
    whole = len(tour) > 2 and sorted(tour) == claim.cells()
    return claim.rules.neighbours == "all" and whole and closed and one_partner and len(claim.tiles.pips) > 2


def _few_tiles(claim: Claim, data: dict[str, Any]) -> bool:
    needs = [8] * bool(claim.goals & _HOLED) + [13] * ("ghost" in claim.goals)
    return data["needed"] in needs and len(claim.tiles) < data["needed"]


CHECKS: dict[str, Callable[[Claim, dict[str, Any]], bool]] = {
    "split": _split,
    "no-hole": _no_hole,
    "no-square": _no_square,
    "parity": _parity,
    "totals": _totals,
    "lattice": _lattice,
    "stripes": _stripes,
    "block": _block,
    "corner": _corner,
    "tour": _tour,
    "few-tiles": _few_tiles,
}


def _unquoted(value: Any) -> Any:
    """The data with numbers in place of numbers in quotes."""
    if isinstance(value, dict):
        return {key: _unquoted(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_unquoted(item) for item in value]
    return int(value) if isinstance(value, str) and value.strip().isdecimal() else value


def proves(claim: Claim, argument: Any, data: Any) -> bool:
    """Whether the argument, with this data, proves the claim. Malformed data proves nothing."""
    try:
        return CHECKS[argument](claim, _unquoted(data))
    except (KeyError, TypeError, ValueError):
        return False


def needs_rectangle(claim: Claim) -> bool:
    return bool(claim.goals & _FULL)
