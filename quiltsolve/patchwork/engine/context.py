"""The memory that a search thread works in, with a record for each job. Kernels cannot allocate."""

from typing import Any, NamedTuple

import numpy as np

from quiltsolve.native.bits import is_set
from quiltsolve.native.jit import inline
from quiltsolve.native.lanes import new_record
from quiltsolve.patchwork.engine.evaluation.network import Evaluator
from quiltsolve.patchwork.engine.params import DEFAULTS, PARAMS, TUNABLES
from quiltsolve.patchwork.engine.root import ALL_DECISIONS, MAX_TOP, ROOT
from quiltsolve.patchwork.model.codec import WORDS
from quiltsolve.patchwork.model.moves import MAX_PLACEMENTS, NO_MOVE
from quiltsolve.patchwork.model.state import DECISIONS, MAX_MOVES, MAX_PLIES
from quiltsolve.runtime.limit import NO_LIMIT

MAX_BEAM, BEAM_STEPS = TUNABLES["beam_width"].high, 7
_MOST_SEWN = 22  # more patches than fit on one quilt
_DATE_AT = 40  # above the bits of a key that choose its slot


def _record(**shapes: Any) -> np.dtype:
    """Of int64 arrays with these shapes; `()` is one number."""
    return np.dtype([(name, np.int64, shape) for name, shape in shapes.items()])


# A position in alpha-beta's tree (see `search.nodes`).
NODE = _record(
    state=(WORDS,),
    key=(),
    likeness=(),  # see `search.corrections`
    is_over=(),
    leather_due=(),
    evaluation=(),  # for its own mover
    # As its parent sees it:
    move=(),
    sign=(),  # 1 if the same player moves again, or else -1
    estimate=(),
    reduction=(),
)
# What a search keeps for one ply, which is a move's distance from the root.
_FRAME = np.dtype(
    [
        ("child_count", np.int64),
        ("decisions", np.int64, (DECISIONS,)),
        ("moves", np.int64, (MAX_PLACEMENTS + 1,)),
        ("children", NODE, (DECISIONS * MAX_TOP,)),
        ("tries", np.int64, (2 * (MAX_MOVES + 2 * DECISIONS),)),  # see `endgame.tries`
    ]
)
# See `search.plans`.
_BEAM = _record(items=(BEAM_STEPS + 1, MAX_BEAM), quilts=(BEAM_STEPS + 1, MAX_BEAM, 2))
# The next unused node of the tree, and the nodes from the root to the leaf.
_MCTS = _record(free_node=(), path=(MAX_PLIES + 1,))
# Whether some line was cut off before the end of the game, and a cache of placements.
_CLASSIC = _record(horizon=(), snuggest=(1 << 19,))
# See `endgame.fitting`.
_PACKER = _record(
    options=(_MOST_SEWN**2 * MAX_PLACEMENTS // 2, 2), starts=(_MOST_SEWN, _MOST_SEWN), fits=(1 << 12, 2)
)

# One thread's own.
WORKER = np.dtype(
    [
        ("thread", np.int64),
        ("threads", np.int64),
        ("generation", np.int64),  # of what this search finds out
        ("oldest", np.int64),  # the oldest generation that it believes
        ("nodes", np.int64),
        ("node_limit", np.int64),
        ("stopped", np.int64),
        ("depth", np.int64),  # of the last iteration that was finished
        ("root_width", np.int64),  # how many placements of each patch alpha-beta tries at the root
        ("params", PARAMS),
        ("root", ROOT),
        ("root_node", NODE),
        ("chosen", np.int64, (DECISIONS * MAX_TOP,)),  # see `search.movepick`
        ("stack", _FRAME, (MAX_PLIES + 1,)),
        ("beam", _BEAM),
        ("mcts", _MCTS),
        ("classic", _CLASSIC),
        ("packer", _PACKER),
    ]
)

# What the threads of one search tell each other. The last four are caches whose keys are `dated`.
SHARED = _record(
    flag=(8,),  # the first word ends the search; the rest fill its cache line
    busy=(1 << 12,),  # see `search.tt`
    corrections=(1 << 17,),  # see `search.corrections`
    favourites=(1 << 16,),  # see `search.favourites`
    killers=(1 << 16,),  # see `endgame.order`
    packings=(1 << 18,),  # see `endgame.fitting`
)


class Context(NamedTuple):
    evaluator: Evaluator
    worker: Any  # a `WORKER` record
    shared: Any  # a `SHARED` record
    tt: Any  # the transposition table


def new_context(evaluator: Evaluator, tt: np.ndarray, shared: Any = None) -> Context:
    """With the default parameters, no limit and no restriction of the root."""
    worker = new_record(WORKER)
    worker.params = tuple(vars(DEFAULTS).values())
    worker.threads, worker.node_limit, worker.root_width = 1, NO_LIMIT, worker.params.narrow_root
    worker.root.decisions, worker.root.only_move = ALL_DECISIONS, NO_MOVE
    return Context(evaluator, worker, new_record(SHARED) if shared is None else shared, tt)


@inline
def dated(context: Context, key: int) -> int:
    """The key for a cache that affects the count of nodes, and so is forgotten along with the table."""
    return key ^ context.worker.oldest << _DATE_AT


@inline
def must_stop(context: Context) -> bool:
    """Whether the search has reached its limit. From then on `worker.stopped` is set, and values are void."""
    worker = context.worker
    if worker.nodes >= worker.node_limit or is_set(context.shared.flag):
        worker.stopped = 1
    return worker.stopped != 0
