"""`Params`: every tunable of the searches and the solver. They are read at run time, so none costs a compile.

All are whole numbers. Values count in 16ths of a point, and depths in 8ths of a move.
No setting makes a proof false.
"""

from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

import numpy as np

from quiltsolve.files import values


class Tunable(NamedTuple):
    default: int
    low: int
    high: int
    meaning: str
    search: str  # "alphabeta" or "mcts", or "solver" for what both call near the end


def _of(search: str) -> Any:
    return lambda *spec: field(default=spec[0], metadata={"tunable": Tunable._make((*spec, search))})


_alphabeta, _mcts, _solver = _of("alphabeta"), _of("mcts"), _of("solver")


@dataclass(frozen=True)
class Params:
    futility_margin: int = _alphabeta(48, 0, 320, "a move valued this far outside the window is not searched")
    futility_slope: int = _alphabeta(14, 0, 64, "added to that margin for each move of depth")
    correction_percent: int = _alphabeta(50, 0, 100, "of the error in look-alike positions that is believed")
    reduction_slope: int = _alphabeta(2, 0, 16, "reduction for each point that a move looks below the best")
    window_slope: int = _alphabeta(3, 0, 16, "and for each point beyond the first that it looks below alpha")
    rank_reduction: int = _alphabeta(2, 0, 16, "and for each move that looks better, up to four")
    second_reduction: int = _alphabeta(21, 0, 64, "further reduction of a patch's second placement")
    later_reduction: int = _alphabeta(26, 0, 64, "further reduction of its later placements")
    placement_depth: int = _alphabeta(56, 8, 240, "each such depth earns a patch one more placement")
    crowded_cells: int = _alphabeta(30, 0, 81, "a quilt with more cells sewn is crowded")
    crowded_depth: int = _alphabeta(2, 0, 16, "each further cell counts as this depth towards placements")
    narrow_root: int = _alphabeta(7, 1, 20, "placements of each patch at the root of a short search")
    wide_root: int = _alphabeta(16, 1, 20, "placements of each patch at the root of a long search")
    wide_root_nodes: int = _alphabeta(50_000, 0, 1_000_000, "a search of more nodes is a long one")
    root_shortlist: int = _alphabeta(3, 1, 8, "placements that are scored for each one that the root keeps")
    first_plan_depth: int = _alphabeta(32, 8, 240, "no plans before this depth: lines have too few patches")
    last_plan_depth: int = _alphabeta(240, 0, 480, "no plans after this depth")
    plan_patches: int = _alphabeta(4, 1, 7, "patches that a plan places together, besides leather")
    plan_positions: int = _alphabeta(5, 0, 20, "positions of the best line from which plans start")
    beam_width: int = _alphabeta(24, 1, 64, "quilts that a plan keeps at each step")
    beam_branches: int = _alphabeta(6, 1, 32, "placements that a plan tries on each of them")
    abdada_depth: int = _alphabeta(16, 8, 160, "from this depth, threads put off each other's moves")

    decision_exploration: int = _mcts(48, 0, 320, "the exploration constant among decisions")
    placement_exploration: int = _mcts(12, 0, 160, "the exploration constant among placements")
    widening: int = _mcts(16, 1, 256, "a patch with n placements gets another after this times n^3 visits")
    widening_shortlist: int = _mcts(24, 20, 64, "the most placements that a patch gets")
    caution: int = _mcts(96, 0, 640, "the constant of the lower confidence bound that picks the answer")
    virtual_loss: int = _mcts(16, 0, 160, "how much worse a node looks while another thread is below it")

    solver_reach: int = _solver(35, 0, 60, "spaces left from which it seeks the margin, given 200,000 nodes")
    reach_slope: int = _solver(18, 0, 40, "tenths of a space that each doubling of the limit adds")
    least_reach: int = _solver(20, 0, 40, "its reach however short the limit")
    winner_reach: int = _solver(6, 0, 20, "further spaces from which it seeks only who wins")
    exact_percent: int = _solver(80, 5, 95, "of the limit, for seeking the margin")
    winner_percent: int = _solver(25, 5, 95, "of the limit, for seeking only who wins")
    guess_percent: int = _solver(1, 0, 25, "of the limit at most, for the search that gives its first guess")
    guess_nodes: int = _solver(40_000, 0, 1_000_000, "at most, for that search")
    check_percent: int = _solver(5, 0, 25, "of the limit, to check the search's move against the proofs")
    static_bound_spaces: int = _solver(20, 0, 60, "with more spaces left, no static bound is tried")
    network_spaces: int = _solver(21, 0, 60, "from this many spaces left, the network orders decisions")
    abdada_spaces: int = _solver(14, 0, 60, "from this many spaces left, threads put off each other's tries")

    def __post_init__(self) -> None:
        for name, (_, low, high, *_) in TUNABLES.items():  # kernels check no index
            object.__setattr__(self, name, values.whole_number(getattr(self, name), name, low, high))

    def changed(self) -> dict[str, int]:
        """Those that differ from their defaults."""
        return {name: value for name, value in vars(self).items() if value != TUNABLES[name].default}


TUNABLES: dict[str, Tunable] = {each.name: each.metadata["tunable"] for each in fields(Params)}
PARAMS = np.dtype([(name, np.int64) for name in TUNABLES])  # as kernels read them
DEFAULTS = Params()


def read_params(given: object) -> Params:
    """From a mapping of names to numbers, both as people type them."""
    return Params(**values.fields(given, "the parameters", (), TUNABLES))
