"""Placing a player's next few patches together, like a jigsaw, once a search has shown which they will be.

Alpha-beta places one patch at a time, and tries few ways. A beam search over the patches of the expected
line looks at thousands. Its placements become `favourites`, so the next iteration of alpha-beta tries them,
and keeps them only if they also hold up against the opponent's other replies.

The beam has a row of quilts for each step. A quilt's item (see `move_list`) holds the placement that made it,
and as its cost `raggedness * MAX_BEAM + parent`, where the parent is a quilt of the row before.
"""

import math

from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.engine.context import BEAM_STEPS, MAX_BEAM, Context, must_stop
from quiltsolve.patchwork.engine.evaluation.network import FLAW_A_POINT
from quiltsolve.patchwork.engine.evaluation.placements import POINTS_AN_EDGE, flaw_of, stage_of
from quiltsolve.patchwork.engine.evaluation.shortlist import shortlist
from quiltsolve.patchwork.engine.move_list import cost_in, item_of, keep_least, move_in
from quiltsolve.patchwork.engine.search.favourites import note_favourite
from quiltsolve.patchwork.engine.search.tt import probe
from quiltsolve.patchwork.model.bitboard import get_bits, put_bits
from quiltsolve.patchwork.model.moves import ADVANCE, NO_MOVE, cells_of, patch_of
from quiltsolve.patchwork.model.patches import LEATHER_ID
from quiltsolve.patchwork.model.state import State, bonus_is_open, key_of, play

_AN_EDGE = 8  # of raggedness
_NEITHER, _BOTH = -1, 2  # in place of a seat


@inline
def _parent_in(item: int) -> int:
    return cost_in(item) % MAX_BEAM


@inline
def _handed_down(item: int) -> int:
    """Half of a quilt's raggedness counts against its children, since the game may leave the plan there."""
    return cost_in(item) // MAX_BEAM // 2


@inline
def _extend(context: Context, step: int, size: int, patch: int, racing: bool) -> int:
    """Sew the patch on the `size` quilts of a row, and keep the best in the next; return how many."""
    beam, params, scratch = context.worker.beam, context.worker.params, context.evaluator.scratch
    quilts, items, width, kept = beam.quilts[step], beam.items[step + 1], params.beam_width, 0
    for parent in range(size):
        handed_down, most = _handed_down(beam.items[step, parent]), params.beam_branches if step else width
        for i in range(shortlist(scratch, get_bits(quilts, parent), patch, racing, scratch.ranked, most)):
            raggedness = _AN_EDGE * cost_in(scratch.ranked[i]) + handed_down
            item = item_of(raggedness * MAX_BEAM + parent, move_in(scratch.ranked[i]))
            kept = keep_least(items, kept, width, item)
    for i in range(kept):
        put_bits(
            beam.quilts[step + 1], i, get_bits(quilts, _parent_in(items[i])) | cells_of(move_in(items[i]))
        )
    context.worker.nodes += size // 2 + 1  # a shortlist takes about half as long as a node
    return kept


@inline
def _best_quilt(context: Context, step: int, size: int, racing: bool) -> int:
    """The index of a row's best quilt, by the flaw that ranks placements."""
    beam, best, least = context.worker.beam, 0, math.inf
    for i in range(size):
        parent = _parent_in(beam.items[step, i])
        stage = stage_of(get_bits(beam.quilts[step - 1], parent), racing)
        points = flaw_of(context.evaluator, get_bits(beam.quilts[step], i), stage) / FLAW_A_POINT
        points += POINTS_AN_EDGE * _handed_down(beam.items[step - 1, parent]) / _AN_EDGE
        if points < least:
            best, least = i, points
    return best


@inline
def expected_move(context: Context, state: State) -> int:
    """The best move that the table knows, or `NO_MOVE`."""
    return probe(context.tt, context.worker.oldest, key_of(state)).move


@subroutine
def _plan(context: Context, state: State, move: int, seat: int) -> None:
    """Make favourites of the best joint placements of what one player sews in the line that `move` starts."""
    beam, racing = context.worker.beam, bonus_is_open(state)
    put_bits(beam.quilts[0], 0, state.mover.quilt if state.seat == seat else state.other.quilt)
    steps, size, patches = 0, 1, 0
    while move != NO_MOVE and patches < context.worker.params.plan_patches and steps < BEAM_STEPS:
        if state.seat == seat and move != ADVANCE:
            kept = _extend(context, steps, size, patch_of(move), racing)
            if not kept:
                break
            steps, size = steps + 1, kept
            if patch_of(move) != LEATHER_ID:
                patches += 1
        state = play(state, move)
        move = expected_move(context, state)

    if steps > 1:
        index = _best_quilt(context, steps, size, racing)
        for step in range(steps, 0, -1):
            item = beam.items[step, index]
            index = _parent_in(item)
            note_favourite(context, get_bits(beam.quilts[step - 1], index), move_in(item))


@subroutine
def make_plans(context: Context, state: State, move: int) -> None:
    """Plan for both players along the line that `move` starts, and again from its next few positions."""
    sewer = _BOTH  # whose quilt has changed since the last plan
    for _ in range(context.worker.params.plan_positions):
        for seat in range(2):
            if (sewer == seat or sewer == _BOTH) and not must_stop(context):
                _plan(context, state, move, seat)
        sewer = _NEITHER if move == ADVANCE else state.seat
        state = play(state, move)
        move = expected_move(context, state)
        if move == NO_MOVE:
            break
