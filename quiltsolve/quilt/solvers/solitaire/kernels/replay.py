"""Putting a quilt under way on the compiled table."""

from typing import Any

from quiltsolve.native.bits import ONE
from quiltsolve.native.jit import kernel
from quiltsolve.quilt.solvers.solitaire.kernels.goals import breaks_rule
from quiltsolve.quilt.solvers.solitaire.kernels.stitching import fits, follow, lay
from quiltsolve.quilt.solvers.solitaire.kernels.table import Table, move_cell, move_tile


@kernel
def lay_all(t: Table, any_shape: Any, moves: Any) -> bool:
    """Whether the goals survive these moves."""
    follow(t, any_shape)
    for move in moves:
        if not fits(t, move_cell(move)) & ONE << move_tile(move):
            return False
        lay(t, move)
    return not (t.quilt.laid and breaks_rule(t))
