"""Which counting arguments to try on a board before any search."""

from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.proof.arguments import no_stitch, refute
from quiltsolve.quilt.proof.finding import Refutation
from quiltsolve.quilt.proof.lattice import lattice
from quiltsolve.quilt.proof.outlines import overfull, refute_outline, wrong_shape


def refute_board(problem: Problem, counting: bool = True) -> Refutation | None:
    """Without `counting`, only a plain contradiction.

    A published question gets only the arguments that its certificate can carry.
    """
    refutation = wrong_shape(problem)
    if refutation or not counting:
        return refutation
    if not problem.is_published and (refutation := overfull(problem)):  # the plainest reason first
        return refutation
    if problem.is_rectangle and (refutation := refute(problem)):
        return refutation
    if not problem.is_published and (refutation := no_stitch(problem) or refute_outline(problem)):
        return refutation
    return lattice(problem)
