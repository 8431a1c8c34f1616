"""Which counting arguments to try on a board before any search."""

from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.proof.arguments import no_stitch, refute
from quiltsolve.quilt.proof.finding import Refutation
from quiltsolve.quilt.proof.lattice import lattice
from quiltsolve.quilt.proof.outlines import overfull, refute_outline, wrong_shape
from quiltsolve.quilt.proof.permutations import permutation_parity


def refute_board(problem: Problem, counting: bool = True) -> Refutation | None:
    """The plainest reason first. Without `counting`, only a plain contradiction."""
    arguments = [
        overfull,
        refute if problem.is_rectangle else no_stitch,
        refute_outline,
        lattice,
        permutation_parity,
    ]
    found = (argument(problem) for argument in [wrong_shape, *(arguments if counting else [])])
    return next(filter(None, found), None)
