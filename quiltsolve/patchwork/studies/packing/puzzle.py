"""A packing question, checked and put in the terms that the solvers read."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from quiltsolve.errors import InputError
from quiltsolve.files.values import choose, flattened, whole_number
from quiltsolve.patchwork.model.bitboard import BOARD, placements_on, seven_square
from quiltsolve.patchwork.model.moves import cells_of
from quiltsolve.patchwork.model.patches import PATCHES, SIDE

GOALS = ("fit", "seven", "full")


class PackingPuzzle(NamedTuple):
    goal: str
    patches: tuple[int, ...]
    quilt: int  # a bitboard
    leather: int

    @property
    def empty(self) -> int:
        return BOARD & ~self.quilt

    @property
    def area(self) -> int:
        """Of all the patches and the leather."""
        return sum(PATCHES[patch].size for patch in self.patches) + self.leather

    @property
    def holes(self) -> int:
        """How many of a target's cells may stay without a patch."""
        return self.empty.bit_count() - self.area + self.leather if self.goal == "fit" else self.leather

    def targets(self) -> list[int]:
        """The cells to cover: any one of these sets will do. The smallest come first."""
        if self.goal != "seven":
            return [self.empty]
        squares = range(9) if self.quilt else (0, 1, 4)  # on an empty quilt the others mirror these
        return sorted(dict.fromkeys(self.empty & seven_square(at) for at in squares), key=int.bit_count)


def placements(quilt: int, patch: int) -> list[int]:
    """The cells of each way to sew the patch."""
    return [cells_of(placement) for placement in placements_on(quilt, patch)]


def read_patches(given: Sequence[object]) -> tuple[int, ...] | None:
    """Ids given one by one, in any iterables, or as text. None if there is no argument other than None."""
    if all(item is None for item in given):
        return None
    words: list[object] = []
    for item in flattened(given):
        words.extend(re.findall(r"[^\s,;]+", item) if isinstance(item, str) else [item])
    ids: list[int] = []
    for word in words:
        ids.append(whole_number(word, "a patch id", 1, len(PATCHES)))
        if ids[-1] in ids[:-1]:
            raise InputError(f"patch {ids[-1]} is named twice, but the box holds only one")
    return tuple(sorted(ids))


def pose(
    patches: Sequence[int] | None, goal: object, quilt: int, leather: object, stock: Iterable[int] = PATCHES
) -> PackingPuzzle:
    """With None for the patches, a square may be covered with any from the `stock`."""
    goal = choose(goal, GOALS, "goal")
    leather = whole_number(leather, "the number of leather patches", 0, SIDE * SIDE)
    if goal == "fit" and not patches and not leather:
        raise InputError("name the patches that should fit, or choose the goal seven or full")
    if patches is None:
        patches = [] if goal == "fit" else sorted(stock)
    return PackingPuzzle(goal, tuple(patches), quilt, leather)
