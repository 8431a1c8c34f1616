"""Why a user's own question is impossible: pins and conditions that clash, with none to spare."""

from dataclasses import replace

from quiltsolve.quilt.ask.answers.answer import Answer
from quiltsolve.quilt.ask.answers.answering import extended
from quiltsolve.quilt.model.goals.achievements import Goal, constraints_of
from quiltsolve.quilt.model.goals.constraints import OnLines, Pinned
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.solvers.portfolio import settle
from quiltsolve.runtime.limit import Limit

_SECONDS = 10.0
_SECONDS_A_TRY = 2.0
_MOST_NAMED = 20  # in the reason


def smallest_clash(problem: Problem, limit: Limit, seed: int) -> tuple[list[Goal], bool]:
    """Goals that are impossible together, and whether each was shown to be needed.

    The tiles and the outline stay. Try to drop a run of goals at once; if the rest is then possible, try
    each half of the run.
    """
    kept, minimal = list(problem.goals), True
    runs = [kept[:]]
    while runs:
        if limit.stopped or limit.left() <= 0:
            return kept, False
        run = runs.pop()
        dropped = set(run)
        rest = [goal for goal in kept if goal not in dropped]
        verdict = settle(
            replace(problem, goals=tuple(rest)), "auto", limit.part(_SECONDS_A_TRY), seed
        ).verdict
        if verdict == "impossible":
            kept = rest
        elif len(run) > 1:
            runs += [run[: len(run) // 2], run[len(run) // 2 :]]
        elif verdict == "unknown":
            minimal = False
    return kept, minimal


def _in_words(problem: Problem, goals: list[Goal], minimal: bool) -> str:
    where = "With these tiles"
    if problem.is_under_way:
        where = "On this table"
    elif not problem.is_free:
        where += " in this outline"
    names = "; ".join(goal.name for goal in goals[:_MOST_NAMED])
    if len(goals) > _MOST_NAMED:
        names += f"; and {len(goals) - _MOST_NAMED} more"
    if not goals:
        return f"{where} there is no win, even with no pin and no condition."
    if len(goals) == 1:
        return f"{where}, one demand is enough to rule it out: {names}."
    needed = "Drop any one, and the others can be met." if minimal else "Perhaps fewer would clash too."
    return f"{where}, these clash: {names}. {needed}"


def with_clash(answer: Answer, problem: Problem, limit: Limit, seed: int) -> Answer:
    """An impossible answer, with the clash named in its reason and marked in its picture."""
    goals, minimal = smallest_clash(problem, limit.part(_SECONDS), seed)
    marked = [goal.cell for goal in goals if isinstance(goal, Pinned)]
    fields = {}
    if not (problem.is_free or problem.is_under_way):
        conditions = [each for goal in goals for each in constraints_of(goal) if isinstance(each, OnLines)]
        groups = [group for each in conditions for family in each.lines for group in problem.groups(family)]
        fields = {"shape": problem.board, "marked": marked, "marked_groups": groups}
    answer = extended(answer, _in_words(problem, goals, minimal), **fields)
    return replace(answer, clash=[goal.name for goal in goals], marked=marked)
