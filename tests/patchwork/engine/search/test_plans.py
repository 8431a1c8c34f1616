import numpy as np

from quiltsolve.native.jit import kernel
from quiltsolve.patchwork import Game
from quiltsolve.patchwork.engine.baselines.greedy import greedy_move
from quiltsolve.patchwork.engine.context import new_context
from quiltsolve.patchwork.engine.evaluation import weights
from quiltsolve.patchwork.engine.evaluation.network import new_evaluator
from quiltsolve.patchwork.engine.search.favourites import favourite_placement
from quiltsolve.patchwork.engine.search.plans import make_plans
from quiltsolve.patchwork.engine.search.tt import EXACT, Entry, store
from quiltsolve.patchwork.game.game import state_of
from quiltsolve.patchwork.model.bitboard import empty_cells, outline
from quiltsolve.patchwork.model.moves import ADVANCE, NO_MOVE, cells_of, patch_of
from quiltsolve.patchwork.model.state import key_of, play, typed


def test_planned_placements_are_legal_and_leave_a_shorter_outline_than_the_snuggest_one_by_one():
    context = new_context(new_evaluator(weights.from_bytes(weights.shipped())), np.zeros(1 << 20, np.int64))
    plan, edges_saved = kernel(make_plans), []
    for seed in range(1, 21):
        context.worker.oldest = context.worker.generation = seed
        start = state = state_of(Game.new(seed))
        bought = []
        while len(bought) < 3:
            move = greedy_move(state)
            store(context.tt, seed, key_of(state), Entry(EXACT, 0, 0, move))
            if state.seat == 0 and move != ADVANCE:
                bought.append(move)
            state = play(state, move)
        plan(context, typed(start), greedy_move(start))

        planned = one_by_one = 0
        for move in bought:
            placement = int(favourite_placement(context, planned, patch_of(move)))
            assert placement != NO_MOVE and patch_of(placement) == patch_of(move)
            assert not cells_of(placement) & planned
            planned, one_by_one = planned | cells_of(placement), one_by_one | cells_of(move)
        edges_saved.append(outline(empty_cells(one_by_one)) - outline(empty_cells(planned)))
    assert np.mean(edges_saved) > 1
