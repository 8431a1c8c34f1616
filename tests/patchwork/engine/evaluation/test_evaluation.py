import numpy as np
import pytest

from quiltsolve.native.jit import kernel
from quiltsolve.patchwork import Game
from quiltsolve.patchwork.engine.evaluation import network, placements, weights
from quiltsolve.patchwork.engine.move_list import move_in
from quiltsolve.patchwork.game.game import state_of
from quiltsolve.patchwork.game.notation import write_move
from quiltsolve.patchwork.model.bitboard import from_cells, to_cells
from quiltsolve.patchwork.model.state import typed
from tests.patchwork import reference
from tests.patchwork.engine.evaluation.plain_network import nearest_sevens, plain_prediction
from tests.patchwork.reference import random_game
from tests.release.test_saved_files import SAVED

NET = weights.from_bytes(weights.shipped())
EVALUATOR = network.new_evaluator(NET)
predict, rank_placements = kernel(network.predict), kernel(placements.rank_placements)
GAMES = [game for n in range(0, 36, 2) if not (game := random_game(n, n)).leather_due]
STATES = [typed(state_of(game)) for game in GAMES]
ENDINGS = [reference.random_ending(seed, ("current", "halloween")[seed % 2]) for seed in range(12)]
ENDINGS += [Game.new(seed, edition="halloween") for seed in range(2)]
FILES = {
    "shipped": weights.SHIPPED,
    "format 1": SAVED / "weights.npz",
    "format 2": SAVED / "weights_format_2.npz",
}


@pytest.mark.parametrize("path", FILES.values(), ids=FILES)
def test_the_compiled_network_matches_a_plain_one(path):
    evaluator, arrays = network.new_evaluator(weights.from_bytes(path.read_bytes())), dict(np.load(path))
    arrays["rows"] = np.rint(arrays["rows"] * 1024) / 1024  # as a search rounds them
    expected = [plain_prediction(reference.Table.of(game), arrays) for game in GAMES + ENDINGS]
    found = [predict(evaluator, typed(state_of(game))) for game in GAMES + ENDINGS]
    assert found == pytest.approx(expected, abs=0.001)


# Between 7x7s that are as promising, the network takes the first, which a turn would change.
@pytest.mark.parametrize(
    "state", [state for state in STATES if len(nearest_sevens(frozenset(to_cells(state.mover.quilt)))) == 1]
)
def test_turning_or_flipping_a_quilt_changes_nothing(state):
    for turn in (lambda r, c: (c, r), lambda r, c: (8 - r, c)):
        quilt = from_cells(turn(*cell) for cell in to_cells(state.mover.quilt))
        turned = state._replace(mover=state.mover._replace(quilt=quilt))
        assert predict(EVALUATOR, turned) == pytest.approx(predict(EVALUATOR, state), abs=1e-3)


@pytest.mark.parametrize("state", STATES[2::2])
@pytest.mark.parametrize("patch", [0, 2, 14, 33])
def test_ranked_placements_are_legal_distinct_and_as_many_as_asked(state, patch):
    legal = reference.fitting(frozenset(to_cells(state.mover.quilt)), patch)
    size = rank_placements(EVALUATOR, state, patch, 24)
    ranked = {frozenset(write_move(move_in(item)).cells) for item in EVALUATOR.scratch.ranked[:size].tolist()}
    assert ranked <= set(legal) and len(ranked) == min(24, len(legal))


def test_threads_share_rankings_but_believe_no_torn_entry():
    mine, best_placements = network.new_evaluator(NET), kernel(placements.best_placements)
    best, yours = best_placements(mine, STATES[1], 14), network.new_evaluator(NET, mine.caches)
    assert best_placements(yours, STATES[1], 14) == best
    assert not yours.scratch.ranked.any()
    mine.caches.best[:, 1] += 1
    assert best_placements(yours, STATES[1], 14) == best
