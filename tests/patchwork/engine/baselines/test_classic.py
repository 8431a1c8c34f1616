import numpy as np
import pytest

from quiltsolve.native.jit import kernel
from quiltsolve.patchwork import Game, best_move
from quiltsolve.patchwork.engine.baselines import classic
from quiltsolve.patchwork.engine.evaluation import weights
from quiltsolve.patchwork.engine.threads import Threads
from quiltsolve.patchwork.game.game import state_of
from quiltsolve.patchwork.model.bitboard import snuggest_placement
from quiltsolve.patchwork.model.moves import ADVANCE
from quiltsolve.patchwork.model.state import is_over, offered, play, typed
from quiltsolve.runtime.limit import Limit
from tests.patchwork.reference import random_game


@kernel
def classic_search(context, state, depth):
    return classic.search(context, state, depth, -30000, 30000, 0)


def fresh_context():
    threads = Threads(weights.from_bytes(weights.shipped()), 1, np.zeros(1 << 16, np.int64))
    threads.begin(Limit(1))
    return threads.contexts[0]


def plain_classic(state, depth):
    if is_over(state) or (depth == 0 and not state.leather_due):
        return classic.evaluate_plainly(state)
    patches = [offered(state, slot) for slot in range(3)]
    moves = [snuggest_placement(state.mover.quilt, patch) for patch in patches if patch >= 0]
    children = [play(state, move) for move in moves + [ADVANCE] * (not state.leather_due) if move >= 0]
    left = depth - (not state.leather_due)
    return max((1 if child.seat == state.seat else -1) * plain_classic(child, left) for child in children)


@pytest.mark.parametrize("plies", [8, 20, 30])
def test_classic_matches_plain_minimax(plies):
    state = typed(state_of(random_game(plies, plies)))
    context = fresh_context()
    assert classic_search(context, state, 4) == plain_classic(state, 4)


def test_the_yardstick_never_changes():
    context, counts = fresh_context(), []
    for seed in range(3):
        context.worker.nodes = 0
        context.worker.root.moves["line"] = 0
        value = classic_search(context, typed(state_of(random_game(seed, 8 * seed))), 10)
        counts.append((int(context.worker.nodes), value))
    game = Game.new(7)
    while not game.is_over():
        game.push(best_move(game, nodes=5000, search="classic").move)
    assert counts == [(3368, 60), (1415, -240), (4446, 760)]
    assert game.scores() == (3, 6)
