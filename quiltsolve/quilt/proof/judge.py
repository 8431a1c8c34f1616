"""The one judge of what a quilt earns, and of whether it answers a problem. It asks the plain checkers."""

from quiltsolve.quilt.model.board import Cell
from quiltsolve.quilt.model.goals.achievements import Goal, constraints_of, is_published
from quiltsolve.quilt.model.layout import layout_of
from quiltsolve.quilt.model.play.stitches import at_origin
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.model.readings import Rules
from quiltsolve.quilt.model.tiles import TileSet
from quiltsolve.quilt.proof.checkers.goal_checker import ACHIEVED, HOLDS, SIDES, Finished
from quiltsolve.quilt.proof.checkers.layout_checker import Examined, examine, play_fault


def earned(win: Quilt, tiles: TileSet, rules: Rules, resized: bool = False) -> list[str]:
    """The achievements of a winning quilt.

    A 5x5 can earn the small square achievements, a 6x6 the large ones, and a set `NxN` of another size
    all six. So can a 5x5 or a 6x6 if the player has `resized` them by asking for that set.
    """
    finished = Finished(win, rules.corners)
    resized = resized or tiles.side not in (None, *SIDES.values())
    return [
        name
        for name, holds in ACHIEVED.items()
        if (name not in SIDES or resized or SIDES[name] == tiles.colours) and holds(finished)
    ]


def meets(finished: Finished, goal: Goal) -> bool:
    """The size of a square is not looked at: a problem's set is cut to it."""
    if is_published(goal):
        return ACHIEVED[goal.name](finished)
    return all(HOLDS[constraint.kind](finished, constraint) for constraint in constraints_of(goal))


def judge(problem: Problem, quilt: Quilt) -> Examined:
    """The quilt's stitching order, or why it does not answer the problem.

    For a problem under way, the quilt must list its tiles in the order laid.
    """
    found = examine(quilt, problem.tiles, problem.rules)
    if found.fault:
        return found
    # Pins and chosen groups name cells of the board, so the quilt must lie on it before they are read.
    placed = quilt if problem.gaps else at_origin(quilt)
    if not problem.is_free and sorted(placed) != problem.cells:
        shape = "has another outline than the pattern" if problem.gaps else f"is no {problem.board} rectangle"
        return Examined(f"Its layout wins, but {shape}.", [])
    finished = Finished(placed, problem.rules.corners)
    if missing := [goal.name for goal in problem.goals if not meets(finished, goal)]:
        return Examined(f"Its layout wins, but does not earn {', '.join(missing)}.", [])
    if not problem.is_under_way:
        return found
    fault = play_fault(quilt, problem.laid, problem.stacks, problem.tiles, problem.rules)
    return Examined(fault, [] if fault else list(quilt))


def checked_order(problem: Problem, quilt: Quilt) -> list[Cell]:
    """The stitching order of a solver's quilt, which no user sees unless the plain checkers accept it."""
    fault, order = judge(problem, quilt)
    if fault:
        raise RuntimeError(f"bug in quiltsolve: the checker rejects {layout_of(quilt)!r}. {fault}")
    return order
