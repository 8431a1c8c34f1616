"""Which counting arguments to try on a board before any search."""

from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.proof.arguments import closed_tour, no_stitch, uneven_stripes
from quiltsolve.quilt.proof.finding import Refutation
from quiltsolve.quilt.proof.lattice import lattice
from quiltsolve.quilt.proof.outlines import crowded_block, overfull, parity, unshared_total, wrong_shape
from quiltsolve.quilt.proof.permutations import permutation_parity

_ON_A_BOX = (overfull, no_stitch, lattice)
_ON_AN_OUTLINE = (
    overfull,
    no_stitch,
    unshared_total,
    uneven_stripes,
    crowded_block,
    parity,
    closed_tour,
    lattice,
    permutation_parity,
)


def refute_board(problem: Problem, counting: bool = True) -> Refutation | None:
    """The plainest reason first. Without `counting`, only a plain contradiction."""
    arguments = _ON_A_BOX if problem.spare else _ON_AN_OUTLINE
    found = (argument(problem) for argument in [wrong_shape, *(arguments if counting else [])])
    return next(filter(None, found), None)
