"""`possible`: settle a question, and for an "impossible" say what is at fault and what would help."""

import threading
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from quiltsolve.files.values import choose, flattened, read_seed, whole_number
from quiltsolve.quilt.ask.answers import reasons
from quiltsolve.quilt.ask.answers.answer import Answer
from quiltsolve.quilt.ask.answers.answering import answer_from, extended
from quiltsolve.quilt.ask.answers.clash import with_clash
from quiltsolve.quilt.ask.optimising import best_answer, read_objective
from quiltsolve.quilt.ask.parameters import DEFAULT_SECONDS, Drawing, Goals, Size
from quiltsolve.quilt.model.goals.primitives import Apart
from quiltsolve.quilt.model.layout import Layout, layout_of
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.model.play.deal import Deal
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.model.readings import AS_WRITTEN, READINGS, Rules, changes
from quiltsolve.quilt.solvers.portfolio import METHODS, settle
from quiltsolve.runtime.limit import Limit, read_limit
from quiltsolve.runtime.workers import MAX_WORKERS

_SECONDS_A_READING = 2.0  # in the look for one that makes an impossible question possible


def possible(
    *achievements: Goals,
    rules: Rules = AS_WRITTEN,
    tiles: str | None = None,
    shape: Size | None = None,
    pattern: Drawing | None = None,
    within: Size | None = None,
    deal: Deal | Mapping[str, Any] | None = None,
    start: Layout | str | Iterable[Iterable[str | None]] | None = None,
    maximise: str | None = None,
    minimise: str | None = None,
    time_limit: float = DEFAULT_SECONDS,
    method: str = "auto",
    confirm: bool = False,
    seed: int | None = None,
    workers: int | None = None,
    stop: threading.Event | None = None,
) -> Answer:
    """Is there a deal on which a player can win with all these achievements and conditions in one quilt?

    achievements: names, conditions, or lists of them. None at all asks for a plain win.
    tiles: "nestortiles", "piecepack", "piecepack:SUITS" or "CxP". By default the deal's, or Nestortiles.
    shape: the rows and columns of a full rectangle. Without it, any shape will do.
    pattern: the quilt's outline, with anything that is pinned in it. within: a box that it must fit in.
    deal: ask about this deal alone. start: a quilt under way, which may lie anywhere in the final shape.
    maximise: "holes" or "stitches". minimise: "area", that of the bounding box. The answer then has the best
        layout found within the time, its `value`, and a `bound` that no layout can beat.
    time_limit: in seconds. After it, or once `stop` is set, the verdict is "unknown".
    method: "auto" tries counting arguments, then each solver in turn; "dfs" and "cpsat" use that alone.
    confirm: have a second method repeat an "impossible".
    seed: the same seed gives the same layout. None is 0.
    workers: processes that join a search after its first second; by default one. They change only the time.

    Raises `InputError` for a question that makes no sense or is too large.
    """
    limit = read_limit(time_limit, stop)
    method, seed = choose(method, METHODS, "method"), read_seed(seed)
    if workers is not None:
        workers = whole_number(workers, "the number of workers", 0, MAX_WORKERS)
    problem = parse_problem(
        flattened(achievements), rules, tiles, shape, pattern=pattern, within=within, deal=deal, start=start
    )
    objective = read_objective(maximise, minimise, problem, method)
    finding = settle(problem, method, limit, seed, workers)
    if objective and finding.quilt:
        answer = best_answer(problem, objective, finding, method, limit, seed)
    else:
        answer = answer_from(problem, finding, limit)
    if answer.verdict == "impossible":
        if confirm:
            answer = _confirmed(answer, problem, limit, seed)
        argued = finding.argument if problem.is_free else reasons.main_argument(finding)
        if not (problem.is_published or argued):
            answer = with_clash(answer, problem, limit, seed)
        if not problem.is_under_way:
            answer = _with_alternative(answer, problem, method, limit, seed)
    return replace(extended(answer, problem.note) if problem.note else answer, seconds=limit.spent())


def _confirmed(answer: Answer, problem: Problem, limit: Limit, seed: int) -> Answer:
    second = "cpsat" if answer.method == "dfs" else "dfs"
    finding = settle(problem, second, limit, seed)
    if finding.quilt:
        raise RuntimeError(f"bug in quiltsolve: {second} found {layout_of(finding.quilt)!r}. {answer.reason}")
    if finding.unsettled:
        return extended(answer, f"{reasons.SOLVERS[second]} did not finish, so it has not confirmed this.")
    if finding.method != second:  # the goals contradict each other, so there was nothing to search
        return answer
    return replace(extended(answer, f"{reasons.SOLVERS[second]} confirms it."), confirmed_by=second)


def _easier_readings(problem: Problem) -> list[Rules]:
    """The readings that may allow more than this one, the fewest switches away first."""
    rules = problem.rules
    easier = [other for other in READINGS if other != rules and other.wrap >= rules.wrap]
    if rules.neighbours == "one":
        easier = [other for other in easier if other.neighbours == "one"]
        if not problem.has(Apart):  # which asks more where more tiles touch
            easier = [other for other in easier if other.corners >= rules.corners]
    return sorted(easier, key=lambda other: len(changes(rules, other)))


def _with_alternative(answer: Answer, problem: Problem, method: str, limit: Limit, seed: int) -> Answer:
    all_settled = True
    for rules in _easier_readings(problem):
        changed, part = replace(problem, rules=rules), limit.part(_SECONDS_A_READING)
        finding = settle(changed, method, part, seed)
        if finding.quilt:
            other = answer_from(changed, finding, part)
            how = " and ".join(changes(problem.rules, rules))
            lead = "The smallest change of reading: it" if all_settled else "It"
            answer = extended(answer, f"{lead} is possible {how}.", sequel=other.picture)
            return replace(answer, alternative=other)
        all_settled &= not finding.unsettled
    return extended(answer, "No other reading makes it possible.") if all_settled else answer
