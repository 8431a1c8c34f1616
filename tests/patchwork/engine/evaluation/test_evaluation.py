import io

import numpy as np
import pytest

from quiltsolve import InputError
from quiltsolve.native.bits import Wide
from quiltsolve.native.jit import kernel
from quiltsolve.native.lanes import new_record
from quiltsolve.patchwork.engine.evaluation import features, network, placements, weights
from quiltsolve.patchwork.game.game import state_of
from quiltsolve.patchwork.game.notation import write_move
from quiltsolve.patchwork.model.bitboard import from_cells, to_cells
from quiltsolve.patchwork.model.state import typed
from tests.patchwork import reference
from tests.patchwork.reference import random_game

NET = weights.from_bytes(weights.shipped())
MEMO = new_record(network.MEMO)
predict, rank_placements = kernel(network.predict), kernel(placements.rank_placements)
STATES = [typed(state_of(game)) for n in range(0, 36, 2) if not (game := random_game(n, n)).leather_due]


def plain_prediction(state):
    lists = [[0] * features.MAX_ACTIVE for _ in range(2)]
    sides = [(p, *features.quilt_features(p.quilt, out)) for p, out in zip(state[:2], lists, strict=True)]
    sums = []
    for side, out in enumerate(lists):
        (me, size, mine), (you, _, yours) = sides[side], sides[1 - side]
        size = features.table_features(state, side, me, you, mine, yours, out, size)
        sums.append(NET.rows[out[:size]].sum(axis=0).clip(0))
    phase = network.phase_of(state)
    hidden = (np.concatenate(sums) @ NET.hidden + NET.hidden_bias[phase]).clip(0)
    plain = network.plain_points(state.mover) - network.plain_points(state.other)
    return plain + network.OUTPUT_POINTS * hidden @ NET.output[phase]


@pytest.mark.parametrize("state", STATES)
def test_the_compiled_network_matches_matrix_algebra(state):
    assert predict(NET, MEMO, state) == pytest.approx(plain_prediction(state), abs=1e-3)


@pytest.mark.parametrize("state", STATES[3::3])
def test_turning_or_flipping_a_quilt_changes_nothing(state):
    for turn in (lambda r, c: (c, r), lambda r, c: (8 - r, c)):
        quilt = from_cells(turn(*cell) for cell in to_cells(state.mover.quilt))
        turned = state._replace(mover=state.mover._replace(quilt=quilt))
        assert predict(NET, MEMO, turned) == pytest.approx(predict(NET, MEMO, state), abs=1e-3)


@pytest.mark.parametrize("state", STATES[2::2])
@pytest.mark.parametrize("patch", [0, 2, 14, 33])
def test_ranked_placements_are_legal_distinct_and_as_many_as_asked(state, patch):
    legal = reference.fitting(frozenset(to_cells(state.mover.quilt)), patch)
    size = rank_placements(NET, MEMO, Wide(state.mover.quilt), patch, True, 24)
    ranked = {frozenset(write_move(item & 0xFFFF).cells) for item in MEMO.ranked[:size].tolist()}
    assert ranked <= set(legal) and len(ranked) == min(24, len(legal))


def test_threads_share_rankings_but_believe_no_torn_entry():
    known, quilt, best_placements = new_record(network.KNOWN), Wide(0b111), kernel(placements.best_placements)
    best, other_memo = best_placements(NET, MEMO, known, quilt, 14, True), new_record(network.MEMO)
    assert best_placements(NET, other_memo, known, quilt, 14, True) == best
    assert not other_memo.ranked.any()
    known.rankings[:, 1] += 1
    assert best_placements(NET, other_memo, known, quilt, 14, True) == best


def test_the_shipped_weights_are_small_and_their_curve_makes_sense():
    assert weights.SHIPPED.stat().st_size < 5_000_000
    assert (
        weights.win_chance(NET, 0, 50)
        == 0.5
        < weights.win_chance(NET, 3, 100)
        < weights.win_chance(NET, 3, 10)
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "format 2"),
        ({"rows": np.zeros(3)}, "not a weights"),
        ({"spread": [np.nan, 1]}, "not a weights"),
    ],
)
def test_bad_weights_are_refused(change, cause):
    archive = io.BytesIO()
    np.savez(archive, **{**np.load(weights.SHIPPED), **change})
    with pytest.raises(InputError, match=cause):
        weights.from_bytes(archive.getvalue())
