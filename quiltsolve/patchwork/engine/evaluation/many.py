"""Evaluating positions for a caller in Python, any number in one call."""

from typing import Any

from quiltsolve.native.jit import kernel
from quiltsolve.patchwork.engine.evaluation.network import Evaluator
from quiltsolve.patchwork.engine.evaluation.value import POINT, value_of
from quiltsolve.patchwork.model.codec import read_state


@kernel
def evaluate_rows(evaluator: Evaluator, rows: Any, points: Any) -> None:
    """Put the mover's margin in `points` for each row (see `model.codec`)."""
    for i in range(len(rows)):
        points[i] = value_of(evaluator, read_state(rows[i])) / POINT
