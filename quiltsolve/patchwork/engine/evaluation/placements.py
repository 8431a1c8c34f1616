"""Which few of a patch's hundreds of placements are worth a search.

The outline picks a shortlist. A linear score over the quilt features, fitted to imitate the network,
then orders it. Neither looks beyond the quilt, so the answer can be memoised.
"""

from typing import Any

from quiltsolve.native.bits import NOTHING, Wide, count, hash_wide, lowest, without_lowest
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.engine.evaluation.features import quilt_features
from quiltsolve.patchwork.engine.evaluation.network import FILL_STAGES
from quiltsolve.patchwork.model.bitboard import (
    FIRST_SHAPE,
    anchors,
    cells_of,
    empty_cells,
    outline,
    seven_square,
)
from quiltsolve.patchwork.model.state import NO_MOVE

REMEMBERED = 4
_SHORTLIST = 8


@inline
def insert_sorted(items: Any, size: int, item: int) -> None:
    """Put `item` into the ascending `items[:size]`, overwriting `items[size]`."""
    while size and items[size - 1] > item:
        items[size] = items[size - 1]
        size -= 1
    items[size] = item


@inline
def _nearest_seven(empty: Wide) -> Wide:
    """The cells that the most nearly covered 7x7 lacks."""
    nearest = empty
    for index in range(9):
        if count(empty & seven_square(index)) < count(nearest):
            nearest = empty & seven_square(index)
    return nearest


@subroutine
def shortlist(quilt: Wide, patch: int, racing: bool, out: Any, most: int) -> int:
    """Put the `most` snuggest placements in the low 16 bits of `out`; return how many there are.

    While `racing` for the bonus, cells of the nearest 7x7 count too.
    """
    empty = empty_cells(quilt)
    wanted = _nearest_seven(empty) if racing else NOTHING
    size = 0
    for shape in range(FIRST_SHAPE[patch], FIRST_SHAPE[patch + 1]):
        found = anchors(empty, shape)
        while found:
            placement = shape << 7 | lowest(found)
            left = empty & ~cells_of(placement)
            lacking = count(wanted & left)
            item = (outline(left) + (lacking + 20 if lacking else 0)) << 16 | placement
            if size < most or item < out[most - 1]:
                insert_sorted(out, min(size, most - 1), item)
                size = min(size + 1, most)
            found = without_lowest(found)
    return size


@inline
def stage_of(quilt: Wide, racing: bool) -> int:
    """Which set of placement weights applies."""
    return 2 * min(count(quilt) // 14, FILL_STAGES - 1) + racing


@subroutine
def rank_placements(network: Any, memo: Any, quilt: Wide, patch: int, racing: bool, most: int) -> int:
    """Put up to `most` placements, best first, in the low 16 bits of `memo.ranked`; return how many."""
    size = shortlist(quilt, patch, racing, memo.ranked, most)
    stage = stage_of(quilt, racing)
    for i in range(size if size > 1 else 0):
        placement = memo.ranked[i] & 0xFFFF
        points = 0.0
        for j in range(quilt_features(quilt | cells_of(placement), memo.features[0])[0]):
            points += network.placement[stage, memo.features[0, j]]
        insert_sorted(memo.ranked, i, int(-1024 * points) << 16 | placement)
    return size


@subroutine
def best_placements(network: Any, memo: Any, known: Any, quilt: Wide, patch: int, racing: bool) -> int:
    """The best `REMEMBERED` placements, packed for `nth`."""
    key = hash_wide(quilt, 2 * patch + racing + 1)
    slot = key & len(known.rankings) - 1
    packed = known.rankings[slot, 1]
    if known.rankings[slot, 0] ^ packed != key:
        size = rank_placements(network, memo, quilt, patch, racing, _SHORTLIST)
        packed = 0
        for rank in range(REMEMBERED):
            packed |= (memo.ranked[rank] & 0xFFFF if rank < size else NO_MOVE) << 16 * rank
        known.rankings[slot, 0], known.rankings[slot, 1] = key ^ packed, packed
    return packed


@inline
def nth(packed: int, rank: int) -> int:
    """The placement of that rank, or `NO_MOVE`."""
    return packed >> 16 * rank & 0xFFFF
