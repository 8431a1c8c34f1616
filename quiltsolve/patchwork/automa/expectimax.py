"""Expectimax with iterative deepening. A line is followed the further, the likelier it is to be played.

Each halving of a line's probability costs `HALVING` of its depth. So does each point by which one of the
person's moves looks worse than the best, until it proves better. Only the best few placements are tried, and
cards that do the same just now count as one. So nothing here is a proof; `endgame` is.
"""

from typing import Any

import numpy as np

from quiltsolve.native.bits import hash_wide
from quiltsolve.native.jit import inline, kernel, not_literal, subroutine
from quiltsolve.patchwork.automa.context import (
    Context,
    Value,
    append,
    backed_up,
    dated,
    is_up_to_chance,
    list_chance_moves,
    must_stop,
    result_of,
    solo_key,
)
from quiltsolve.patchwork.automa.network import predict, win_chance
from quiltsolve.patchwork.engine.evaluation.placements import CACHED_PLACEMENTS, nth
from quiltsolve.patchwork.engine.evaluation.shortlist import shortlist
from quiltsolve.patchwork.engine.move_list import insert_sorted, item_of, move_in
from quiltsolve.patchwork.model.automa import (
    AUTOMA,
    CARD,
    DECK_SIZE,
    Solo,
    chosen_patch,
    collected,
    landing,
    play,
)
from quiltsolve.patchwork.model.moves import ADVANCE, MOVE_BITS, NO_MOVE, decision_of
from quiltsolve.patchwork.model.patches import ON_OFFER
from quiltsolve.patchwork.model.state import bonus_is_open, is_over, offered, spaces_left

HALVING = 4
_A_MOVE, _A_CARD = 4, 1  # of depth, besides
_ANOTHER_PLACEMENT = 3  # of the same patch
_DEPTH_A_PLACEMENT = 12  # with each this much, one more placement is tried
_SHORTLISTED, _SHORTLISTED_DEEP, _DEEP = 6, 16, 20  # placements ranked in the tree: more from this depth on
_MAX_DEPTH, _DEEPENING = 1000, 6  # each iteration takes about 2.5 times as long as the last
_STEPS_A_POINT = 1024  # for sorting

# The depth that a chance move costs, by the cards that it stands for and all that may come.
_CARDS = np.arange(DECK_SIZE + 1).clip(1)
_SURPRISE = _A_CARD + np.rint(HALVING * np.log2(_CARDS[None, :] / _CARDS[:, None])).astype(np.int64)


@subroutine
def estimate(context: Context, solo: Solo) -> Value:
    """The value with no search."""
    context.worker.nodes += 1
    if is_over(solo.state):
        return result_of(solo)
    key = dated(context, solo_key(solo))
    entry = context.worker.estimates[key & len(context.worker.estimates) - 1]
    if entry.key != key:
        entry.key, entry.margin = key, predict(context.network, context.scratch, solo)
        entry.chance = win_chance(context.network, entry.margin, spaces_left(solo.state))
    return Value(entry.margin, entry.chance)


@subroutine
def rank_placements(context: Context, solo: Solo, patch: int, most: int) -> int:
    """Put the `most` snuggest placements in `worker.shortlist`, the best valued first; return how many."""
    items, state = context.worker.shortlist, solo.state
    size = shortlist(context.scratch, state.mover.quilt, patch, bonus_is_open(state), items, most)
    for i in range(size):
        move = move_in(items[i])
        insert_sorted(
            items, i, item_of(int(-_STEPS_A_POINT * estimate(context, play(solo, move)).margin), move)
        )
    return size


@inline
def _best_placements(context: Context, solo: Solo, patch: int, most: int) -> int:
    """A few in one word. The same quilt comes up after every card, so it is ranked only the first time."""
    worker = context.worker
    key = dated(
        context, hash_wide(solo.state.mover.quilt, (most << 6 | patch) << 1 | bonus_is_open(solo.state))
    )
    slot = key & len(worker.placements) - 1
    if worker.placements[slot, 0] != key:
        size, word = rank_placements(context, solo, patch, most), 0
        for rank in range(CACHED_PLACEMENTS):
            word |= (move_in(worker.shortlist[rank]) if rank < size else NO_MOVE) << MOVE_BITS * rank
        worker.placements[slot, 0], worker.placements[slot, 1] = key, word
    return worker.placements[slot, 1]


@inline
def _list_choices(context: Context, solo: Solo, depth: int, frame: Any) -> None:
    """The person's moves that are worth a search, each with its estimate."""
    frame.size = 0
    if not solo.state.leather_due:
        append(frame, ADVANCE, 0)
    for slot in range(ON_OFFER):
        patch = offered(solo.state, slot)
        if patch >= 0:
            placements = _best_placements(
                context, solo, patch, _SHORTLISTED_DEEP if depth >= _DEEP else _SHORTLISTED
            )
            for rank in range(min(1 + depth // _DEPTH_A_PLACEMENT, CACHED_PLACEMENTS)):
                if nth(placements, rank) != NO_MOVE:
                    append(frame, nth(placements, rank), 0)
    for i in range(frame.size):
        frame.margins[i], frame.chances[i] = estimate(context, play(solo, frame.moves[i]))


@inline
def _merge_cards(solo: Solo, frame: Any) -> None:
    """Let one card stand for all that take the same patch and collect the same buttons."""
    listed, frame.size = frame.size, 0
    for i in range(listed):
        card = frame.moves[i] - CARD
        patch = chosen_patch(solo.state, card)
        effect, same = patch + 0.01 * collected(solo.state, card, landing(solo.state, patch)), 0
        while same < frame.size and frame.margins[same] != effect:
            same += 1
        if same == frame.size:
            append(frame, CARD + card, 0)
        frame.margins[same] = effect  # until the search puts its value there
        frame.weights[same] += 1
        if frame.weights[same] == 2:  # cards are numbered by budget, so the first is the least typical
            frame.moves[same] = CARD + card


@inline
def _best_of(frame: Any) -> int:
    best = 0
    for i in range(frame.size):
        if frame.margins[i] > frame.margins[best]:
            best = i
    return best


@subroutine
def search(context: Context, solo: Solo, depth: int, ply: int) -> Value:
    """The value of a position. The ply's frame gets that of each move; at ply 0 the caller lists them."""
    worker, frame = context.worker, context.worker.stack[ply]
    if depth <= 0 or is_over(solo.state):
        return estimate(context, solo)
    if worker.depth and must_stop(context):
        return Value(0.0, 0.0)
    key = dated(context, solo_key(solo))
    entry = context.table[key & len(context.table) - 1]
    if ply and entry.key == key and entry.depth >= depth:
        return Value(entry.margin, entry.chance)

    by_chance = is_up_to_chance(solo)
    if by_chance:
        list_chance_moves(solo, frame)
        if ply and solo.state.seat == AUTOMA:
            _merge_cards(solo, frame)
        cards = 0
        for i in range(frame.size):
            cards += frame.weights[i]
        for i in range(frame.size):
            left = depth - _SURPRISE[frame.weights[i], cards]
            frame.margins[i], frame.chances[i] = search(context, play(solo, frame.moves[i]), left, ply + 1)
    else:
        if ply:
            _list_choices(context, solo, depth, frame)
        first, full = _best_of(frame), depth - _A_MOVE
        hoped, best = frame.margins[first], -np.inf
        for turn in range(frame.size):
            i = (first + turn) % frame.size
            left = full
            if turn and (ply or not worker.fair):
                left -= int(HALVING * (hoped - frame.margins[i]))
                if i and decision_of(frame.moves[i]) == decision_of(frame.moves[i - 1]):
                    left -= _ANOTHER_PLACEMENT
            while True:  # a move that was cut short and beats the best is searched again in full
                value = search(context, play(solo, frame.moves[i]), left, ply + 1)
                if left == full or value.margin <= best:
                    break
                left = full
            frame.margins[i], frame.chances[i], best = value.margin, value.chance, max(best, value.margin)

    value = backed_up(frame, by_chance)
    if ply and not worker.stopped:
        entry.key, entry.depth, entry.margin, entry.chance = key, depth, value.margin, value.chance
    return value


@subroutine
def add_placements(context: Context, solo: Solo, patch: int, shortlisted: int, kept: int) -> None:
    """Add a patch's best placements to the root's moves."""
    worker = context.worker
    for rank in range(min(rank_placements(context, solo, patch, shortlisted), kept)):
        append(worker.stack[0], move_in(worker.shortlist[rank]), 0)


@kernel
def deepen(context: Context, solo: Solo, patches: int, shortlisted: int, kept: int) -> None:
    """Value the moves in the first frame, and the best placements of a set of patches, into `worker.root`.

    The first iteration ends whatever the limit says.
    """
    worker, frame, root = context.worker, context.worker.stack[0], context.worker.root
    worker.stopped = worker.depth = 0
    for slot in range(ON_OFFER):
        patch = offered(solo.state, slot)
        if patch >= 0 and patches >> patch & 1:
            add_placements(context, solo, patch, shortlisted, kept)
    for depth in range(1, _MAX_DEPTH, _DEEPENING):
        search(context, solo, depth, not_literal(0))
        if worker.stopped:
            break
        worker.depth, root.size = depth, frame.size
        for i in range(frame.size):
            root.moves[i], root.margins[i], root.chances[i] = (
                frame.moves[i],
                frame.margins[i],
                frame.chances[i],
            )
