import numpy as np
import pytest

from quiltsolve.patchwork.engine.context import new_context
from quiltsolve.patchwork.engine.search import corrections
from quiltsolve.patchwork.engine.search.corrections import estimate_after, note_result
from quiltsolve.patchwork.engine.search.tt import EXACT, LOWER_BOUND, UPPER_BOUND
from quiltsolve.patchwork.game.game import Game, state_of
from quiltsolve.patchwork.game.notation import read_move
from quiltsolve.patchwork.model.state import play

GAME = Game.new(3)
STATE = state_of(GAME)
ADVANCE, SEARCHED, LOOK_ALIKE = (read_move(move) for move in GAME.legal_moves()[:3])


def made_up_value(_, state):
    return state.other.quilt % 97


@pytest.mark.parametrize(
    ("results", "correction"),
    [
        ([(EXACT, 40)], 40),
        ([(LOWER_BOUND, 40), (LOWER_BOUND, 20)], 40),
        ([(LOWER_BOUND, 40), (UPPER_BOUND, 20)], 20),
        ([(UPPER_BOUND, 40), (LOWER_BOUND, -40)], 0),
        ([(UPPER_BOUND, -40), (EXACT, 8)], 8),
    ],
)
def test_a_result_corrects_other_placements_only_as_far_as_its_bound_says(results, correction, monkeypatch):
    monkeypatch.setattr(corrections, "value_of", made_up_value)
    context, child = new_context(None, np.zeros(8, np.int64)), play(STATE, SEARCHED)
    context.worker.params.correction_percent = 50
    for bound, error in results:
        note_result(context, child, bound, made_up_value(None, child) + error)

    def shift(move):
        return estimate_after(context, STATE, move) + made_up_value(None, play(STATE, move))

    assert child.seat != STATE.seat
    assert (shift(SEARCHED), shift(LOOK_ALIKE), shift(ADVANCE)) == (-correction // 2, -correction // 2, 0)
    context.worker.oldest += 1
    assert shift(LOOK_ALIKE) == 0
