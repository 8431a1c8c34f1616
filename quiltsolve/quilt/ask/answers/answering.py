"""From a finding to an answer: check the quilt, explain the verdict, draw it and certify it."""

from dataclasses import replace
from typing import Any

from quiltsolve.quilt.ask.answers import reasons
from quiltsolve.quilt.ask.answers.answer import Answer, with_moves
from quiltsolve.quilt.ask.answers.clash import led_by, with_argued_clash
from quiltsolve.quilt.ask.answers.pictures import layout_for, picture_of, quilt_fields, without_flags
from quiltsolve.quilt.ask.answers.tables import table_clash
from quiltsolve.quilt.model.play.moves import name_move
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.proof.certificate import evidence_for
from quiltsolve.quilt.proof.finding import Finding
from quiltsolve.quilt.proof.judge import checked_order
from quiltsolve.quilt.solvers.portfolio import settle
from quiltsolve.runtime.limit import Limit


def answer_to(problem: Problem, method: str, limit: Limit, seed: int) -> Answer:
    """The verdict and its reason, without a look at other readings."""
    return answer_from(problem, settle(problem, method, limit, seed), limit)


def answer_from(problem: Problem, finding: Finding, limit: Limit, reason: str | None = None) -> Answer:
    """By default the finding is put into words too."""
    quilt = problem.tiles.named(finding.quilt or {})
    order = checked_order(problem, quilt) if quilt else None
    layout = layout_for(problem, quilt) if quilt else None
    moves = _moves(problem, quilt) if quilt and problem.is_under_way else None
    reason = reason or reasons.explain(problem, finding, limit)
    wide = answer_from(problem, finding.wide, limit) if finding.wide else None
    picture = picture_of(
        problem,
        verdict=finding.verdict.capitalize(),
        good={"possible": True, "impossible": False}.get(finding.verdict),
        reason=with_moves(without_flags(reason), moves),
        order=order or [],
        sequel=wide and wide.picture,
        **quilt_fields(problem, quilt),
        **_argument_fields(problem, finding),
    )
    if finding.strips_aside:
        picture = replace(
            picture, setting=f"{problem.tiles}; at least two rows and two columns; {problem.rules}"
        )
    answer = Answer(
        verdict=finding.verdict,
        layout=layout,
        order=order,
        moves=moves,
        reason=reason,
        method=finding.method,
        seconds=limit.spent(),
        rules=problem.rules,
        marked=list(picture.marked or picture.tour),
        without_strips=wide,
        picture=picture,
        _evidence=evidence_for(problem, finding, layout),
    )
    return _with_blame(answer, problem, finding, limit) if finding.verdict == "impossible" else answer


def _with_blame(answer: Answer, problem: Problem, finding: Finding, limit: Limit) -> Answer:
    """What can be said of the clash without a search."""
    if problem.is_under_way:
        words, fields = table_clash(problem)
        return led_by(words, answer, **fields)
    argument = finding.argument if problem.is_free else reasons.main_argument(finding)
    if argument and (len(problem.goals) > 1 or problem.has_pattern):
        return with_argued_clash(answer, problem, argument, limit)
    return answer


def _moves(problem: Problem, quilt: Quilt) -> list[str]:
    moves: list[str] = []
    table: Quilt = {}
    for cell, tile in quilt.items():
        if len(table) >= len(problem.laid):
            moves.append(str(name_move(tile, cell, table, problem)))
        table[cell] = tile
    return moves


def _argument_fields(problem: Problem, finding: Finding) -> dict[str, Any]:
    shown = reasons.main_argument(finding)
    if shown is None or shown.board is None:
        return {}
    if problem.is_free and not (finding.argument or problem.needs_rectangle):  # the reason is not about it
        return {}
    return {
        "shape": shown.board,
        "marked": shown.marked,
        "tour": shown.tour,
        "shaded": shown.name in ("parity", "permutation"),
    }


def extended(answer: Answer, words: str, **fields: Any) -> Answer:
    """The answer with more to its reason, and with these fields in its picture."""
    picture = replace(answer.picture, reason=f"{answer.picture.reason} {without_flags(words)}", **fields)
    return replace(answer, reason=f"{answer.reason} {words}", picture=picture)
