"""The one judge of what a quilt earns, and of whether it answers a problem. It asks the plain checkers."""

from quiltsolve.quilt.model.board import Cell, Lines
from quiltsolve.quilt.model.goals import constraints
from quiltsolve.quilt.model.goals.achievements import Goal, constraints_of, is_published
from quiltsolve.quilt.model.layout import layout_of
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.model.readings import Rules
from quiltsolve.quilt.model.tiles import TileSet
from quiltsolve.quilt.proof.checkers import goal_checker
from quiltsolve.quilt.proof.checkers.goal_checker import ACHIEVEMENTS, Finished, goals_of
from quiltsolve.quilt.proof.checkers.layout_checker import Examined, examine_answer
from quiltsolve.quilt.proof.checkers.outline import outline_of
from quiltsolve.quilt.proof.checkers.question import Question


def _plain(name: str, constraint: constraints.Constraint) -> goal_checker.Goal:
    match constraint:
        case constraints.OnLines(lines=lines):
            families = [family.plural if isinstance(family, Lines) else family for family in lines]
            return goal_checker.Goal(name, constraint.kind, families)
        case constraints.Holes(value) | constraints.Symmetric(value) | constraints.Within(value):
            return goal_checker.Goal(name, constraint.kind, value)
        case constraints.Full(square=True):
            return goal_checker.Goal(name, "square")
        case constraints.Pinned(cell, colour, pip):
            return goal_checker.Goal(name, "pin", (cell, colour, None if pip is None else [pip]))
        case constraints.PipAmong(cell, pips):
            return goal_checker.Goal(name, "pin", (cell, None, sorted(pips)))
    return goal_checker.Goal(name, constraint.kind)


def _plain_goals(goal: Goal) -> list[goal_checker.Goal]:
    """The checkers have their own statement of each published achievement."""
    return (
        goals_of(goal.name)
        if is_published(goal)
        else [_plain(goal.name, each) for each in constraints_of(goal)]
    )


def question_of(problem: Problem) -> Question:
    """The problem in the plain checkers' terms, with its own tiles."""
    goals = [each for goal in problem.goals for each in _plain_goals(goal)]
    outline = None if problem.is_free else outline_of(problem.cells)
    return Question(
        problem.tiles, problem.rules, goals, outline, problem.laid, list(map(list, problem.stacks or ()))
    )


def earned(win: Quilt, tiles: TileSet, rules: Rules, resized: bool = False) -> list[str]:
    """The achievements of a winning quilt.

    A 5x5 can earn the small square achievements, a 6x6 the large ones, and a set `NxN` of another size
    all six. So can a 5x5 or a 6x6 if the player has `resized` them by asking for that set.
    """
    finished = Finished(win, rules.corners)
    resized = resized or tiles.side not in (None, 5, 6)
    return [
        name
        for name, asks in ACHIEVEMENTS.items()
        if "square" not in asks
        or (tiles.colours == len(tiles.pips) and (resized or asks["square"] == tiles.colours))
        if all(map(finished.meets, goals_of(name)))
    ]


def meets(finished: Finished, goal: Goal) -> bool:
    """The size of a square is not looked at: a problem's set is cut to it."""
    return all(map(finished.meets, _plain_goals(goal)))


def judge(problem: Problem, quilt: Quilt) -> Examined:
    """The quilt's stitching order, or why it does not answer the problem.

    For a problem under way, the quilt must list its tiles in the order laid.
    """
    return examine_answer(question_of(problem), quilt)


def checked_order(problem: Problem, quilt: Quilt) -> list[Cell]:
    """The stitching order of a solver's quilt, which no user sees unless the plain checkers accept it."""
    return order_if_right(question_of(problem), quilt)


def order_if_right(question: Question, quilt: Quilt) -> list[Cell]:
    """`checked_order`, for one who checks many quilts against one question."""
    fault, order = examine_answer(question, quilt)
    if fault:
        raise RuntimeError(f"bug in quiltsolve: the checker rejects {layout_of(quilt)!r}. {fault}")
    return order
