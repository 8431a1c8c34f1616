"""Which few of a patch's hundreds of placements are worth a search.

The snuggest make a `shortlist`. It is ranked by the *flaw* of the quilt that each leaves: minus a linear
score of its inputs, fitted to imitate the network. Neither looks beyond the quilt, so it can be cached.
"""

from quiltsolve.native.bits import Wide, count, hash_wide
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.native.lanes import prefetch
from quiltsolve.patchwork.engine.evaluation.features import quilt_inputs
from quiltsolve.patchwork.engine.evaluation.network import FILL_STAGES, Evaluator
from quiltsolve.patchwork.engine.evaluation.shortlist import shortlist
from quiltsolve.patchwork.engine.move_list import insert_sorted, item_of, move_in
from quiltsolve.patchwork.model.moves import MOVE_BITS, MOVE_MASK, NO_MOVE, cells_of
from quiltsolve.patchwork.model.patches import ON_OFFER
from quiltsolve.patchwork.model.state import State, bonus_is_open, offered

CACHED_PLACEMENTS = 4  # as many moves as fit in a word; a longer shortlist seldom holds a better one
POINTS_AN_EDGE = 0.2  # about what each edge of the outline costs
_CELLS_A_STAGE = 14


@inline
def stage_of(quilt: Wide, racing: bool) -> int:
    """Which set of placement weights applies: by how full the quilt is, and whether the bonus is open."""
    return 2 * min(count(quilt) // _CELLS_A_STAGE, FILL_STAGES - 1) + racing


@inline
def flaw_of(evaluator: Evaluator, quilt: Wide, stage: int) -> int:
    """`FLAW_A_POINT` to a point. Only differences between quilts of one size and stage mean anything."""
    flaw, inputs = 0, evaluator.scratch.inputs[0]
    for i in range(quilt_inputs(quilt, stage % 2 == 1, inputs)[0]):
        flaw -= evaluator.caches.placement[stage, inputs[i]]
    return flaw


@subroutine
def rank_placements(evaluator: Evaluator, state: State, patch: int, most: int) -> int:
    """Put up to `most` of the mover's placements, best first, in `scratch.ranked`; return how many."""
    quilt, racing, ranked = state.mover.quilt, bonus_is_open(state), evaluator.scratch.ranked
    size = shortlist(evaluator.scratch, quilt, patch, racing, ranked, most)
    if size > 1:
        for i in range(size):
            placement = move_in(ranked[i])
            flaw = flaw_of(evaluator, quilt | cells_of(placement), stage_of(quilt, racing))
            insert_sorted(ranked, i, item_of(flaw, placement))
    return size


@inline
def _cache_key(state: State, patch: int) -> int:
    """The slots of one quilt lie close together, since they are read together."""
    return hash_wide(state.mover.quilt, 1 + bonus_is_open(state)) ^ patch


@inline
def prefetch_placements(evaluator: Evaluator, state: State) -> None:
    """Prepare for `best_placements` of the patches on offer."""
    best = evaluator.caches.best
    for slot in range(ON_OFFER):
        if offered(state, slot) >= 0:
            prefetch(best[_cache_key(state, offered(state, slot)) & len(best) - 1], 0)


@subroutine
def best_placements(evaluator: Evaluator, state: State, patch: int) -> int:
    """The mover's best `CACHED_PLACEMENTS` placements of the patch, side by side in one word (see `nth`).

    The cache holds `key ^ word` and `word`, so a slot torn by two threads matches no key.
    """
    key = _cache_key(state, patch)
    slot = evaluator.caches.best[key & len(evaluator.caches.best) - 1]
    word = slot[1]
    if slot[0] ^ word != key:
        size, word = rank_placements(evaluator, state, patch, CACHED_PLACEMENTS), 0
        for rank in range(CACHED_PLACEMENTS):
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
