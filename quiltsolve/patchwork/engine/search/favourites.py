"""The placement of a patch that last proved good on a quilt, in a plan (see `plans`) or for the solver.

The same quilt comes up in many positions of a search, and the same patches follow in most of them. So a
favourite knows what the ranking of placements cannot: what must still fit.
"""

from quiltsolve.native.bits import Wide, hash_wide
from quiltsolve.native.jit import inline
from quiltsolve.patchwork.engine.cache import MISS, cache_get, cache_put
from quiltsolve.patchwork.engine.context import Context, dated
from quiltsolve.patchwork.model.moves import NO_MOVE, patch_of


@inline
def _key(context: Context, quilt: Wide, patch: int) -> int:
    """The slots of one quilt lie close together, since they are read together."""
    return dated(context, hash_wide(quilt, 0) ^ patch)


@inline
def note_favourite(context: Context, quilt: Wide, placement: int) -> None:
    cache_put(context.shared.favourites, _key(context, quilt, patch_of(placement)), placement)


@inline
def favourite_placement(context: Context, quilt: Wide, patch: int) -> int:
    """`NO_MOVE` if there is none yet."""
    placement = cache_get(context.shared.favourites, _key(context, quilt, patch))
    return NO_MOVE if placement == MISS else placement
