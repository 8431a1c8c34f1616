"""Reasons that a position is lost which need no search of the table."""

import functools

from quiltsolve.quilt.model.board import Board
from quiltsolve.quilt.model.position import Position, is_stitch
from quiltsolve.quilt.model.problem import FreeQuestion, Question
from quiltsolve.quilt.model.tiles import Tile
from quiltsolve.quilt.proof.arguments import refute, refute_every_shape, wrong_shape
from quiltsolve.quilt.solvers import shapes as frames
from quiltsolve.quilt.solvers.play.plans import is_rectangular, rectangle_plans


def _rectangles(question: Question | FreeQuestion, counting: bool) -> dict[Board, str | None]:
    """Each full rectangle, the squarest first, with the reason that no deal can fill it if there is one."""
    found: dict[Board, str | None] = {}
    for each in [question] if isinstance(question, Question) else frames.rectangles(question):
        refutation = wrong_shape(each) or (refute(each) if counting or not each.totals_divide else None)
        found[each.board] = refutation and refutation.reason
    return found


@functools.lru_cache(16)
def boards_for(question: Question | FreeQuestion, counting: bool = True) -> tuple[Board, ...]:
    return tuple(board for board, reason in _rectangles(question, counting).items() if not reason)


def refute_position(position: Position, counting: bool = True) -> str | None:
    """Without `counting`, only a plain contradiction."""
    question = position.question
    if isinstance(question, FreeQuestion) and (refutation := refute_every_shape(question, counting)):
        return f"No deal allows it. {refutation.reason}"
    if is_rectangular(question):
        boards = boards_for(question, counting)
        if not boards:
            reasons = _rectangles(question, counting)
            board, reason = next(iter(reasons.items()))
            return (
                "No deal allows it"
                + (f", in any rectangle. Take {board}" * (len(reasons) > 1))
                + f". {reason}"
            )
        if not rectangle_plans(position, boards):
            rows, columns = (max(axis) + 1 for axis in zip(*position.laid, strict=True))
            shapes = ", ".join(map(str, boards))
            return f"The quilt spans {rows}x{columns} already, and so fits none of {shapes}."
    return _stuck(position) if counting and position.stacks else None


def _furthest(position: Position, stacks: list[list[Tile]], first: Tile | None) -> list[Tile]:
    """The tiles that stay in the stacks even if every tile had room for any number of neighbours."""
    laid = [*position.laid.values(), *([first] if first else [])]
    stacks, before = [stack[stack[0] == first :] for stack in stacks], 0
    while len(laid) > before:
        before = len(laid)
        for stack in stacks:
            while stack and any(is_stitch(stack[0], tile, position.question) for tile in laid):
                laid.append(stack.pop(0))
    return [tile for stack in stacks for tile in stack]


def _stuck(position: Position) -> str | None:
    stacks, best = position.waiting(), None
    for first in [None] if position.laid else [stack[0] for stack in stacks]:
        rest = _furthest(position, stacks, first)
        if not rest:
            return None
        best = min(best or (rest, first), (rest, first), key=lambda run: len(run[0]))
    assert best
    rest, first = best
    showing = ", ".join(map(str, sorted({tile.colour: tile for tile in reversed(rest)}.values())))
    lead = f"Every start gets stuck, and {first} gets furthest. Even" if first else "Even"
    return (
        f"{lead} with room for every stitch, play ends with {len(rest)} left in the stacks: "
        f"none of the face-up tiles ({showing}) can be stitched to any tile laid by then."
    )
