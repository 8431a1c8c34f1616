"""Fitting the placement weights, so that they rank placements as the whole network does."""

from typing import Any

import numpy as np

from quiltsolve.native.jit import kernel, subroutine
from quiltsolve.native.lanes import new_record
from quiltsolve.patchwork.engine.evaluation.features import MAX_ACTIVE, quilt_inputs
from quiltsolve.patchwork.engine.evaluation.network import Evaluator, new_evaluator
from quiltsolve.patchwork.engine.evaluation.placements import stage_of
from quiltsolve.patchwork.engine.evaluation.shortlist import shortlist
from quiltsolve.patchwork.engine.evaluation.value import POINT, value_after
from quiltsolve.patchwork.engine.move_list import move_in
from quiltsolve.patchwork.model.codec import read_state
from quiltsolve.patchwork.model.moves import cells_of
from quiltsolve.patchwork.model.patches import LEATHER_ID, LEATHER_SPACES, ON_OFFER
from quiltsolve.patchwork.model.state import State, bonus_is_open, offered

_RATE = 0.001
_COMPARED = 16  # placements of a patch
_FIRST_LEATHER = min(min(spaces) for spaces in LEATHER_SPACES.values())

# The placements being compared.
_RIVALS = np.dtype(
    [
        ("items", np.int64, (_COMPARED,)),
        ("sizes", np.int64, (_COMPARED,)),
        ("inputs", np.int64, (_COMPARED, MAX_ACTIVE)),
        ("errors", np.float64, (_COMPARED,)),
    ]
)


@subroutine
def _imitate(evaluator: Evaluator, rivals: Any, state: State, patch: int, rate: float) -> None:
    """One step towards placement scores that differ from each other as the network's values do."""
    quilt, racing = state.mover.quilt, bonus_is_open(state)
    weights = evaluator.network.placement[stage_of(quilt, racing)]
    size = shortlist(evaluator.scratch, quilt, patch, racing, rivals.items, _COMPARED)
    mean_error = 0.0
    for i in range(size):
        placement = move_in(rivals.items[i])
        rivals.errors[i] = -value_after(evaluator, state, placement) / POINT
        rivals.sizes[i] = quilt_inputs(quilt | cells_of(placement), racing, rivals.inputs[i])[0]
        for active in rivals.inputs[i, : rivals.sizes[i]]:
            rivals.errors[i] += weights[active]
        mean_error += rivals.errors[i] / size
    for i in range(size):
        for active in rivals.inputs[i, : rivals.sizes[i]]:
            weights[active] -= rate * (rivals.errors[i] - mean_error)


@kernel
def _imitate_all(evaluator: Evaluator, rivals: Any, samples: Any) -> None:
    for i in range(len(samples)):
        state, rate = read_state(samples[i].state), _RATE * (1 - i / len(samples))
        for slot in range(ON_OFFER):
            if offered(state, slot) >= 0:
                _imitate(evaluator, rivals, state, offered(state, slot), rate)
        if state.leather and state.mover.time >= _FIRST_LEATHER:  # no sample has leather due, so pretend
            _imitate(evaluator, rivals, state, LEATHER_ID, rate)


def fit_placements(network: Any, samples: np.ndarray) -> None:
    _imitate_all(new_evaluator(network), new_record(_RIVALS), samples)
