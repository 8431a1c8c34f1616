"""What comes in the box: the patches and the time track.

All boxes have the same shapes under the same ids, and differ in their price tags.
An *edition* is a box with a time track.
"""

from typing import NamedTuple

SIDE = 9
LAST_SPACE = 53
START_BUTTONS = 5
BONUS_POINTS = 7
EMPTY_CELL_PENALTY = 2
ON_OFFER = 3
INCOME_SPACES = (5, 11, 17, 23, 29, 35, 41, 47, 53)

Cell = tuple[int, int]  # row and column, from 0


class Patch(NamedTuple):
    id: int
    shape: str  # rows joined by "/", with "#" for a cell
    cost: int
    time: int
    income: int

    @property
    def rows(self) -> list[str]:
        return self.shape.split("/")

    @property
    def size(self) -> int:
        return self.shape.count("#")

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The cells of the shape as it is drawn, row by row."""
        return tuple((r, c) for r, row in enumerate(self.rows) for c, mark in enumerate(row) if mark == "#")


LEATHER_ID = 0
LEATHER = Patch(LEATHER_ID, "#", cost=0, time=0, income=0)
PATCHES = {
    patch.id: patch
    for patch in (
        Patch(1, "##", cost=2, time=1, income=0),
        Patch(2, ".#/##", cost=1, time=3, income=0),
        Patch(3, "###", cost=2, time=2, income=0),
        Patch(4, ".#/##", cost=3, time=1, income=0),
        Patch(5, "###/.#.", cost=2, time=2, income=0),
        Patch(6, ".#/##/#.", cost=3, time=2, income=1),
        Patch(7, "####", cost=3, time=3, income=1),
        Patch(8, "#./#./##", cost=4, time=2, income=1),
        Patch(9, "#./#./##", cost=4, time=6, income=2),
        Patch(10, "##/##", cost=6, time=5, income=2),
        Patch(11, ".#/##/#.", cost=7, time=6, income=3),
        Patch(12, "#.#/###", cost=1, time=2, income=0),
        Patch(13, "##./###", cost=2, time=2, income=0),
        Patch(14, ".#/.#/##/#.", cost=2, time=3, income=1),
        Patch(15, "#./#./##/#.", cost=3, time=4, income=1),
        Patch(16, ".#./###/.#.", cost=5, time=4, income=2),
        Patch(17, "###/.#./.#.", cost=5, time=5, income=2),
        Patch(18, "#####", cost=7, time=1, income=1),
        Patch(19, "#./#./#./##", cost=10, time=3, income=2),
        Patch(20, "..#/.##/##.", cost=10, time=4, income=3),
        Patch(21, ".#./###/.#./.#.", cost=0, time=3, income=1),
        Patch(22, "...#/####/#...", cost=1, time=2, income=0),
        Patch(23, "#..#/####", cost=1, time=5, income=1),
        Patch(24, "..#./####/.#..", cost=2, time=1, income=0),
        Patch(25, "#.#/###/.#.", cost=3, time=6, income=2),
        Patch(26, "###./.###", cost=4, time=2, income=0),
        Patch(27, "###/.#./.#./.#.", cost=7, time=2, income=2),
        Patch(28, ".##./####", cost=7, time=4, income=2),
        Patch(29, ".##/.##/##.", cost=8, time=6, income=3),
        Patch(30, "##../####", cost=10, time=5, income=3),
        Patch(31, ".#./.#./###/.#./.#.", cost=1, time=4, income=1),
        Patch(32, "#.#/###/#.#", cost=2, time=3, income=0),
        Patch(33, ".##./####/.##.", cost=5, time=3, income=1),
    )
}
PIECES = [LEATHER, *PATCHES.values()]  # all that can be sewn, by id; ids rise with size

_HALLOWEEN_TAGS = {  # cost, time and income, where they are not the standard ones
    2: (0, 3, 0),
    6: (3, 3, 1),
    10: (6, 3, 2),
    11: (7, 5, 3),
    14: (2, 5, 1),
    16: (6, 3, 2),
    19: (9, 2, 2),
    20: (10, 2, 3),
    21: (1, 5, 1),
    24: (3, 1, 0),
    25: (5, 6, 2),
    29: (7, 6, 3),
    30: (9, 4, 3),
    31: (1, 6, 1),
}
STANDARD, HALLOWEEN = 0, 1
BOXES = (PIECES, [Patch(it.id, it.shape, *_HALLOWEEN_TAGS.get(it.id, it[2:])) for it in PIECES])


class Edition(NamedTuple):
    box: int  # which of `BOXES`
    leather: tuple[int, ...]  # the spaces

    @property
    def patches(self) -> dict[int, Patch]:
        return {patch.id: patch for patch in BOXES[self.box] if patch.id != LEATHER_ID}


EDITIONS = {
    "current": Edition(STANDARD, (26, 32, 38, 44, 50)),
    "older": Edition(STANDARD, (20, 26, 32, 44, 50)),
    "halloween": Edition(HALLOWEEN, (26, 32, 38, 44, 50)),
}
LEATHER_SPACES = {name: edition.leather for name, edition in EDITIONS.items()}


def orientations(patch: Patch) -> list[tuple[Cell, ...]]:
    """The distinct turns and flips of a patch, each pushed into the top left corner."""
    cells = list(patch.cells)
    found = set()
    for _ in range(4):
        cells = [(c, -r) for r, c in cells]
        for side in (cells, [(r, -c) for r, c in cells]):
            top, left = min(r for r, _ in side), min(c for _, c in side)
            found.add(tuple(sorted((r - top, c - left) for r, c in side)))
    return sorted(found)
