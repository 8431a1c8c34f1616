"""Finding a quilt on one board by local search."""

import math
import random

from quiltsolve.native.jit import is_loaded
from quiltsolve.quilt.model.goals.primitives import SameTotal
from quiltsolve.quilt.model.play.stitches import at_origin
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.solvers.local.moves import sweep
from quiltsolve.quilt.solvers.local.setting import Setting, Style
from quiltsolve.runtime.limit import Limit, TooHard

# Short lines need a quilt that never breaks their rules, but grows at one end while it shrinks at another.
_CREEPING = (
    Style(root=40, in_hand=1.5, line=40, total=0, outline=1, rise=0.005, decay=0.0005),
    Style(root=40, in_hand=2, line=40, total=0, outline=3, rise=0.02, decay=0.005),
    Style(root=12, in_hand=4, line=12, total=0, outline=4, rise=0.1, decay=0.02),
)
_PACKING = Style(root=16, in_hand=5, line=16, total=3, outline=4, rise=0.1, decay=0.02)
_ONE_WAY = (
    Style(root=30, in_hand=2, line=30, total=0.7, outline=2, rise=0.1, decay=0.01, exact_totals=True),
    _PACKING,
)
_BOTH_WAYS = (
    _PACKING,
    Style(root=20, in_hand=3.5, line=20, total=1, outline=4, rise=0.006, decay=0.002, exact_totals=True),
)
_TILE_SWEEPS_A_SLICE = 10_000  # between looks at the clock, and for each unit of effort


def search(problem: Problem, limit: Limit, seed: int, effort: float) -> Quilt:
    """A winning quilt, or else `TooHard`. More effort makes both more runs and longer ones."""
    setting, dice = Setting(problem), random.Random(seed)
    if not is_loaded(sweep):
        with limit.paused():  # compile, or load from the cache
            sweep(setting.table, 0, 0.0, 0.0)
    totals, slices, faults = len(problem.each(SameTotal)), max(int(effort), 1), []
    styles = [_CREEPING, _ONE_WAY, _BOTH_WAYS][min(totals, 2)]
    runs = max(math.isqrt(slices) // (2 if totals else 1), 1)  # totals take longer to settle
    for run in range(runs):
        style = styles[run % len(styles)]
        setting.restart(style, dice)
        for _ in range(slices // runs):
            limit.check()
            if sweep(setting.table, _TILE_SWEEPS_A_SLICE // len(problem.tiles), style.rise, style.decay):
                return at_origin(setting.quilt()) if problem.spare else setting.quilt()
        faults.append(int(setting.table.facts.fewest_faults))
    raise TooHard(min(faults))
