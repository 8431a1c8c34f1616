"""Reasons that a position is lost which need no search of the table."""

import functools

from quiltsolve.quilt.model.board import Board
from quiltsolve.quilt.model.play.stitches import is_stitch
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.model.tiles import Tile
from quiltsolve.quilt.proof.arguments import refute_every_shape
from quiltsolve.quilt.solvers import shapes
from quiltsolve.quilt.solvers.presolve import refute_board
from quiltsolve.quilt.solvers.solitaire.plans import is_rectangular, rectangle_plans


def _rectangles(problem: Problem, counting: bool) -> dict[Board, str | None]:
    """Each full rectangle, the squarest first, with the reason that no deal can fill it if there is one."""
    found: dict[Board, str | None] = {}
    for each in shapes.rectangles(problem) if problem.is_free else [problem]:
        refutation = refute_board(each, counting or not each.totals_divide)
        found[each.board] = refutation and refutation.reason
    return found


def boards_for(problem: Problem, counting: bool = True) -> tuple[Board, ...]:
    """The full rectangles that some deal might fill."""
    return _open_boards(problem.on_any_deal(), counting)


@functools.lru_cache(32)
def _open_boards(problem: Problem, counting: bool) -> tuple[Board, ...]:
    return tuple(board for board, reason in _rectangles(problem, counting).items() if not reason)


def refute_position(problem: Problem, counting: bool = True) -> str | None:
    """Without `counting`, only a plain contradiction."""
    if problem.is_free and (refutation := refute_every_shape(problem, counting)):
        return f"No deal allows it. {refutation.reason}"
    if is_rectangular(problem):
        boards = boards_for(problem, counting)
        if not boards:
            reasons = _rectangles(problem.on_any_deal(), counting)
            board, reason = next(iter(reasons.items()))
            where = f", in any rectangle. Take {board}" if len(reasons) > 1 else ""
            return f"No deal allows it{where}. {reason}"
        if not rectangle_plans(problem, boards):
            rows, columns = (max(axis) + 1 for axis in zip(*problem.laid, strict=True))
            sizes = ", ".join(map(str, boards))
            return f"The quilt spans {rows}x{columns} already, and so fits none of {sizes}."
    return _stuck(problem) if counting and problem.stacks else None


def _furthest(problem: Problem, stacks: list[list[Tile]], first: Tile | None) -> list[Tile]:
    """The tiles that stay in the stacks even if every tile had room for any number of neighbours."""
    laid = [*problem.laid.values(), *([first] if first else [])]
    stacks, before = [[tile for tile in stack if tile != first] for stack in stacks], 0
    while len(laid) > before:
        before = len(laid)
        for stack in stacks:
            while stack and any(is_stitch(stack[0], tile, problem) for tile in laid):
                laid.append(stack.pop(0))
    return [tile for stack in stacks for tile in stack]


def _stuck(problem: Problem) -> str | None:
    stacks, best = problem.waiting(), None
    for first in [None] if problem.laid else [stack[0] for stack in stacks]:
        rest = _furthest(problem, stacks, first)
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
