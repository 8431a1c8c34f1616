"""Which few of a patch's hundreds of placements are worth a search.

Those that leave the shortest outline make a *shortlist*. A linear score of the quilt's inputs, fitted to
imitate the network, then ranks it. Neither looks beyond the quilt, so the answer can be memoised.
"""

from typing import Any

from quiltsolve.native.bits import NOTHING, Wide, count, hash_wide, lowest, without_lowest
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.native.lanes import prefetch
from quiltsolve.patchwork.engine.evaluation.features import quilt_inputs
from quiltsolve.patchwork.engine.evaluation.network import FILL_STAGES, Evaluator
from quiltsolve.patchwork.engine.ranking import insert_sorted, item_of, move_in
from quiltsolve.patchwork.model.bitboard import anchors, empty_cells, nearest_seven, outline
from quiltsolve.patchwork.model.moves import (
    FIRST_SHAPE,
    MOVE_BITS,
    MOVE_MASK,
    NO_MOVE,
    cells_of,
    placement_of,
)
from quiltsolve.patchwork.model.patches import ON_OFFER
from quiltsolve.patchwork.model.state import State, bonus_is_open, offered

REMEMBERED = 4  # as many moves as fit in a word; a longer shortlist seldom holds a better one
POINTS_AN_EDGE = 0.2  # about what each edge of the outline costs
_SEVEN_EDGES = 20  # completing the 7x7 is worth this much outline
_CELLS_A_STAGE = 14
_COSTS_A_POINT = 1024


@subroutine
def shortlist(quilt: Wide, patch: int, racing: bool, items: Any, most: int) -> int:
    """Put the `most` snuggest placements in `items` (see `ranking`), and return how many there are.

    While `racing` for the bonus, each cell that the nearest 7x7 still lacks counts as one more edge.
    """
    empty = empty_cells(quilt)
    wanted = nearest_seven(empty) if racing else NOTHING
    size = 0
    for shape in range(FIRST_SHAPE[patch], FIRST_SHAPE[patch + 1]):
        found = anchors(empty, shape)
        while found:
            placement = placement_of(shape, lowest(found))
            left = empty & ~cells_of(placement)
            lacking = count(wanted & left)
            item = item_of(outline(left) + (lacking + _SEVEN_EDGES if lacking else 0), placement)
            if size < most or item < items[most - 1]:
                insert_sorted(items, min(size, most - 1), item)
                size = min(size + 1, most)
            found = without_lowest(found)
    return size


@inline
def stage_of(quilt: Wide, racing: bool) -> int:
    """Which set of placement weights applies: by how full the quilt is, and whether the bonus is open."""
    return 2 * min(count(quilt) // _CELLS_A_STAGE, FILL_STAGES - 1) + racing


@inline
def quilt_points(evaluator: Evaluator, quilt: Wide, stage: int) -> float:
    """The linear score of a quilt. Only differences between quilts of one size and stage mean anything."""
    points, inputs = 0.0, evaluator.scratch.inputs[0]
    for i in range(quilt_inputs(quilt, inputs)[0]):
        points += evaluator.network.placement[stage, inputs[i]]
    return points


@subroutine
def rank_placements(evaluator: Evaluator, state: State, patch: int, most: int) -> int:
    """Put up to `most` of the mover's placements, best first, in `scratch.ranked`; return how many."""
    quilt, racing, ranked = state.mover.quilt, bonus_is_open(state), evaluator.scratch.ranked
    size = shortlist(quilt, patch, racing, ranked, most)
    if size > 1:
        for i in range(size):
            placement = move_in(ranked[i])
            points = quilt_points(evaluator, quilt | cells_of(placement), stage_of(quilt, racing))
            insert_sorted(ranked, i, item_of(int(-_COSTS_A_POINT * points), placement))
    return size


@inline
def _ranking_key(state: State, patch: int) -> int:
    return hash_wide(state.mover.quilt, 2 * patch + bonus_is_open(state) + 1)


@inline
def prefetch_placements(evaluator: Evaluator, state: State) -> None:
    """Prepare for `best_placements` of the patches on offer."""
    rankings = evaluator.memos.rankings
    for slot in range(ON_OFFER):
        if offered(state, slot) >= 0:
            prefetch(rankings[_ranking_key(state, offered(state, slot)) & len(rankings) - 1], 0)


@subroutine
def best_placements(evaluator: Evaluator, state: State, patch: int) -> int:
    """The mover's best `REMEMBERED` placements of the patch, side by side in one word (see `nth`).

    The memo holds `key ^ word` and `word`, so a slot torn by two threads matches no key.
    """
    key = _ranking_key(state, patch)
    slot = evaluator.memos.rankings[key & len(evaluator.memos.rankings) - 1]
    word = slot[1]
    if slot[0] ^ word != key:
        size, word = rank_placements(evaluator, state, patch, REMEMBERED), 0
        for rank in range(REMEMBERED):
            move = move_in(evaluator.scratch.ranked[rank]) if rank < size else NO_MOVE
            word |= move << MOVE_BITS * rank
        slot[0], slot[1] = key ^ word, word
    return word


@inline
def nth(placements: int, rank: int) -> int:
    """The placement of that rank among `best_placements`, or `NO_MOVE`."""
    return placements >> MOVE_BITS * rank & MOVE_MASK


@inline
def likeliest_placement(evaluator: Evaluator, state: State, patch: int) -> int:
    return nth(best_placements(evaluator, state, patch), 0)
