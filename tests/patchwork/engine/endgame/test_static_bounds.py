import numpy as np
import pytest

from quiltsolve.native.lanes import new_record
from quiltsolve.patchwork.engine.context import new_context
from quiltsolve.patchwork.engine.endgame.static_bounds import static_bound
from quiltsolve.patchwork.engine.evaluation.network import NETWORK, new_evaluator
from quiltsolve.patchwork.game.game import Game, state_of
from quiltsolve.patchwork.model.bag import NO_BAG
from tests.patchwork.reference import move_values, random_ending

CONTEXT = new_context(new_evaluator(new_record(NETWORK)), np.zeros(8, np.int64))


@pytest.mark.parametrize("edition", ["current", "halloween"])
def test_a_static_bound_never_contradicts_minimax(edition):
    tight = 0
    for seed in range(400, 460):
        game = random_ending(seed, edition)
        value = round(2 * max(move_values(game).values()))
        for goal in range(value - 6, value + 7):
            decided, bound = static_bound(CONTEXT, state_of(game), NO_BAG, NO_BAG, goal)
            assert not decided or goal <= bound <= value or value <= bound < goal
            tight += decided and bound == value
    assert tight > 100


@pytest.mark.parametrize(("circle", "decided"), [([33, 32, 31, 1], True), ([33, 32, 1, 31], False)])
def test_a_patch_behind_three_that_do_not_fit_counts_for_nothing(circle, decided):
    quilt = ["..#######", *["#########"] * 8]
    players = [{"quilt": quilt, "buttons": 9, "income": 0, "time": time} for time in (51, 52)]
    state = state_of(
        Game.from_dict({"circle": circle, "start": {"to_move": 0, "bonus": 0, "players": players}})
    )
    lead = 7 + 1  # the bonus, and one more space to advance
    assert static_bound(CONTEXT, state, NO_BAG, NO_BAG, 2 * lead + 1)[0] == decided
