"""The parity argument for groups that must hold each colour, or each pip count, just once.

If the cells that lie in an odd number of k such groups are one shade of the checkerboard, then each value
has k cells on that shade, give or take an even number. The stitches say how many it really has.
"""

from quiltsolve.quilt.model.board import Cell, shade
from quiltsolve.quilt.model.goals.primitives import Trait
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.proof.finding import Refutation
from quiltsolve.quilt.proof.outlines import CHECKERBOARD


def _adding_up_to(target: int, masks: list[int]) -> list[int] | None:
    """Which masks to XOR, by Gaussian elimination."""
    basis: dict[int, tuple[int, int]] = {}  # highest bit: a sum, and the masks in it
    for number, mask in enumerate([*masks, target]):
        used = 1 << number
        while mask and mask.bit_length() in basis:
            other, others = basis[mask.bit_length()]
            mask, used = mask ^ other, used ^ others
        if mask:
            basis[mask.bit_length()] = mask, used
    return None if mask else [number for number in range(len(masks)) if used >> number & 1]


def permutation_parity(problem: Problem) -> Refutation | None:
    """For a known outline."""
    tiles = problem.tiles
    if problem.spare or len(tiles.pips) < 2 or not problem.parity_follows_shade:
        return None
    bits = {cell: 1 << at for at, cell in enumerate(problem.cells)}
    for trait in Trait:
        whole = len(problem.values(trait))
        groups = [
            group
            for lines in problem.distinct(trait)
            for group in problem.groups(lines)
            if len(group) == whole
        ]
        masks = [sum(map(bits.__getitem__, group)) for group in groups]
        for wanted in (0, 1) if groups else ():
            cells = [cell for cell in problem.cells if shade(cell) == wanted]
            chosen = _adding_up_to(sum(map(bits.__getitem__, cells)), masks)
            if chosen is not None and (clash := _clash(problem, trait, len(chosen))):
                return _refutation(problem, trait, len(chosen), cells, clash)
    return None


def _clash(problem: Problem, trait: Trait, groups: int) -> str | None:
    tiles = problem.tiles
    odd = sum(pip % 2 for pip in tiles.pips)
    counts = sorted({odd, len(tiles.pips) - odd} if trait is Trait.COLOUR else {0, tiles.colours})
    wrong = [count for count in counts if (count - groups) % 2]
    if trait is Trait.PIP:
        return f"some pip count has {wrong[0]} of its tiles there" if wrong else None
    return f"each colour has {' or '.join(map(str, counts))} tiles there" if wrong == counts else None


def _refutation(problem: Problem, trait: Trait, groups: int, cells: list[Cell], clash: str) -> Refutation:
    reason = (
        f"{CHECKERBOARD} Now take {groups} lines or groups, each with every {trait.value} just once, "
        "that cover each marked cell an odd number of times and each other cell an even number. So each "
        f"{trait.value} has an {'odd' if groups % 2 else 'even'} number of tiles on the marked shade. "
        f"But by the stitches, {clash}."
    )
    return Refutation("permutation", reason, board=problem.board, marked=cells)
