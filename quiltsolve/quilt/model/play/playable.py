"""Which questions the solitaire's search can take. It does not know where the quilt will lie on a board."""

from quiltsolve.errors import InputError
from quiltsolve.quilt.limits import MAX_PLAYED_HOLES
from quiltsolve.quilt.model.board import Lines
from quiltsolve.quilt.model.goals.achievements import primitives_of
from quiltsolve.quilt.model.goals.primitives import (
    Alternate,
    Apart,
    Differ,
    Enclose,
    Fill,
    Primitive,
    SameTotal,
    Trait,
)
from quiltsolve.quilt.model.play.deal import check_playable
from quiltsolve.quilt.model.problem import Problem


def _is_playable(primitive: Primitive) -> bool:
    match primitive:
        case Differ(Lines.DIAGONALS, Trait.PIP) | Apart() | Fill():
            return True
        case Differ(groups) | SameTotal(groups) | Alternate(groups):
            return groups in (Lines.ROWS, Lines.COLUMNS)
        case Enclose(holes):
            return holes <= MAX_PLAYED_HOLES
    return False


def check_for_play(problem: Problem) -> None:
    check_playable(problem.tiles)
    refusal = "cannot be asked with a deal or a quilt under way"
    if problem.has_pattern:
        raise InputError(f"a pattern {refusal}", field="pattern")
    for goal in problem.goals:
        if not all(map(_is_playable, primitives_of(goal))):
            raise InputError(f"{goal.name} {refusal}", field="conditions")
