"""Alpha-beta's nodes. Each is played, hashed and evaluated once, and kept in its parent's frame."""

from typing import Any

from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.engine.cache import prefetch_answer
from quiltsolve.patchwork.engine.context import Context
from quiltsolve.patchwork.engine.evaluation.network import prefetch_quilt
from quiltsolve.patchwork.engine.evaluation.value import value_by_key
from quiltsolve.patchwork.engine.search import tt
from quiltsolve.patchwork.engine.search.corrections import corrected, likeness
from quiltsolve.patchwork.model.codec import read_state, write_state
from quiltsolve.patchwork.model.moves import ADVANCE
from quiltsolve.patchwork.model.state import State, is_over, key_of, play


@inline
def set_node(context: Context, node: Any, state: State) -> None:
    write_state(state, node.state)
    node.key, node.likeness = key_of(state), likeness(context, state)
    node.is_over, node.leather_due = is_over(state), state.leather_due


@subroutine
def set_child(context: Context, child: Any, parent: Any, move: int, may_search: bool) -> None:
    """Play a move, and ask early for the memory that it will need, or much time would go on waiting."""
    before = read_state(parent.state)
    after = play(before, move)
    set_node(context, child, after)
    child.move, child.sign, child.reduction = move, 1 if after.seat == before.seat else -1, 0
    prefetch_answer(context.evaluator.caches.values, child.key)
    prefetch_answer(context.shared.corrections, child.likeness)
    if move != ADVANCE:
        prefetch_quilt(context.evaluator.scratch, after, before.seat)
    if may_search:
        tt.prefetch_entry(context.tt, child.key)


@inline
def estimate(context: Context, child: Any) -> int:
    """Give a move its corrected evaluation, which counts as a node."""
    context.worker.nodes += 1
    child.evaluation = value_by_key(context.evaluator, read_state(child.state), child.key)
    child.estimate = child.sign * corrected(context, child)
    return child.estimate
