"""Why a question is impossible: the pins and conditions that clash, with none to spare."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from quiltsolve.quilt.ask.answers.answer import Answer
from quiltsolve.quilt.model.goals.achievements import Goal, constraints_of
from quiltsolve.quilt.model.goals.constraints import OnLines, Pinned
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.proof.arguments import refute_every_shape
from quiltsolve.quilt.proof.finding import Refutation, Verdict
from quiltsolve.quilt.solvers.portfolio import settle
from quiltsolve.quilt.solvers.presolve import refute_board
from quiltsolve.runtime.limit import Limit

_SECONDS = 10.0
_SECONDS_A_TRY = 2.0
_MOST_NAMED = 20  # in the reason


def _smallest(problem: Problem, ask: Callable[[Problem], Verdict], limit: Limit) -> tuple[list[Goal], bool]:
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
        verdict = ask(replace(problem, goals=tuple(rest)))
        if verdict == "impossible":
            kept = rest
        elif len(run) > 1:
            runs += [run[: len(run) // 2], run[len(run) // 2 :]]
        elif verdict == "unknown":
            minimal = False
    return kept, minimal


def _in_words(problem: Problem, goals: list[Goal]) -> str:
    names = "; ".join(goal.name for goal in goals[:_MOST_NAMED])
    if len(goals) > _MOST_NAMED:
        names += f"; and {len(goals) - _MOST_NAMED} more"
    if len(goals) > 1:
        return f"These clash: {names}."
    where = "On this table" if problem.is_under_way else "With these tiles"
    if not (problem.is_free or problem.is_under_way):
        where += " in this outline"
    if goals:
        return f"{where}, one demand is enough to rule it out: {names}."
    return f"{where} there is no win, even with no pin and no condition."


def led_by(words: str, answer: Answer, **fields: Any) -> Answer:
    """The answer with these words before its reason, and with these fields in its picture."""
    picture = replace(answer.picture, reason=f"{words} {answer.picture.reason}".lstrip(), **fields)
    return replace(answer, reason=f"{words} {answer.reason}".lstrip(), picture=picture)


def with_clash(answer: Answer, problem: Problem, limit: Limit, seed: int) -> Answer:
    """An impossible answer that leads with the smallest clash that search finds, and marks it."""
    part = limit.part(_SECONDS)
    goals, minimal = _smallest(
        problem, lambda less: settle(less, "auto", part.part(_SECONDS_A_TRY), seed).verdict, part
    )
    words, marked = _in_words(problem, goals), [goal.cell for goal in goals if isinstance(goal, Pinned)]
    if len(goals) > 1:
        words += " Drop any one, and the others can be met." if minimal else " Perhaps fewer would clash too."
    fields: dict[str, Any] = {}
    if not (problem.is_free or problem.is_under_way):
        conditions = [each for goal in goals for each in constraints_of(goal) if isinstance(each, OnLines)]
        groups = [group for each in conditions for family in each.lines for group in problem.groups(family)]
        fields = {"shape": problem.board, "marked": marked, "marked_groups": groups}
    return replace(led_by(words, answer, **fields), clash=[goal.name for goal in goals], marked=marked)


def with_argued_clash(answer: Answer, problem: Problem, argument: Refutation, limit: Limit) -> Answer:
    """The answer with the goals that its argument needs. For a pattern they lead the reason."""

    def ask(less: Problem) -> Verdict:
        again = refute_every_shape(less, counting=True) if less.is_free else refute_board(less)
        return "impossible" if again and again.reason == argument.reason else "unknown"

    goals, _ = _smallest(problem, ask, limit.part(_SECONDS))
    if problem.has_pattern and problem.goals:
        answer = led_by(_in_words(problem, goals), answer)
    elif not goals:  # the outline is to blame, and a square achievement may have given that
        return answer
    return replace(answer, clash=[goal.name for goal in goals])
