import numpy as np
import pytest

from quiltsolve.native.lanes import new_record
from quiltsolve.patchwork.engine.context import NODE, new_context
from quiltsolve.patchwork.engine.search.corrections import corrected, note_result
from quiltsolve.patchwork.engine.search.nodes import set_node
from quiltsolve.patchwork.engine.search.tt import EXACT, LOWER_BOUND, UPPER_BOUND
from quiltsolve.patchwork.game.game import Game, state_of
from quiltsolve.patchwork.game.notation import read_move
from quiltsolve.patchwork.model.state import play

GAME = Game.new(3)
STATE = state_of(GAME)
ADVANCE, SEARCHED, LOOK_ALIKE = (read_move(move) for move in GAME.legal_moves()[:3])


def node_after(context, move):
    node, state = new_record(NODE), play(STATE, move)
    set_node(context, node, state)
    node.evaluation = state.other.quilt % 97
    return node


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
def test_a_result_corrects_other_placements_only_as_far_as_its_bound_says(results, correction):
    context = new_context(None, np.zeros(8, np.int64))
    context.worker.params.correction_percent = 50
    searched = node_after(context, SEARCHED)
    for bound, error in results:
        note_result(context, searched, bound, searched.evaluation + error)

    def shift(move):
        node = node_after(context, move)
        return corrected(context, node) - node.evaluation

    assert (shift(SEARCHED), shift(LOOK_ALIKE), shift(ADVANCE)) == (correction // 2, correction // 2, 0)
    context.worker.oldest += 1
    assert shift(LOOK_ALIKE) == 0
