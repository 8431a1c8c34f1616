"""`possible`: try the methods cheapest first, and check what they find."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from quiltsolve.files.values import choose, read_seed
from quiltsolve.quilt.ask import reasons
from quiltsolve.quilt.ask.answer import Answer, Verdict
from quiltsolve.quilt.ask.winnable import answer_for
from quiltsolve.quilt.draw.picture import Picture
from quiltsolve.quilt.model.achievements import Achievement
from quiltsolve.quilt.model.board import Cell
from quiltsolve.quilt.model.deal import Deal, as_deal
from quiltsolve.quilt.model.layout import Layout, layout_of, stitches_of
from quiltsolve.quilt.model.position import set_out
from quiltsolve.quilt.model.problem import FreeQuestion, Question, names_in, pose
from quiltsolve.quilt.model.readings import AS_WRITTEN, READINGS, Rules, changes
from quiltsolve.quilt.proof.certificate import write_certificate
from quiltsolve.quilt.proof.layout_checker import examine, unearned
from quiltsolve.quilt.solvers.schedule import METHODS, Finding, Quilt, settle
from quiltsolve.runtime.limit import Limit, read_limit

DEFAULT_SECONDS = 60
_SECONDS_A_READING = 2.0  # in the look for one that makes an impossible question possible


def possible(
    *achievements: str | Achievement | Iterable[str | Achievement],
    rules: Rules = AS_WRITTEN,
    tiles: str | None = None,
    shape: tuple[int, int] | str | None = None,
    deal: Deal | Mapping[str, Any] | None = None,
    start: Layout | str | Sequence[Sequence[str | None]] | None = None,
    time_limit: float = DEFAULT_SECONDS,
    method: str = "auto",
    confirm: bool = False,
    seed: int | None = None,
    stop: threading.Event | None = None,
) -> Answer:
    """Is there a deal on which a player can win with all these achievements in one quilt?

    achievements: names, or lists of names. None at all asks for a plain win.
    tiles: "nestortiles", "piecepack", "piecepack:SUITS" or "CxP". By default the deal's, or the first.
    shape: the rows and columns of a full rectangle. Without it, any shape will do.
    deal: ask about this deal alone. start: a quilt under way, which may lie anywhere in the final shape.
    time_limit: in seconds. After it, or once `stop` is set, the verdict is "unknown".
    method: "auto" tries counting arguments, then the DFS, then CP-SAT; "dfs" and "cpsat" use that alone.
    confirm: have a second method repeat an "impossible".
    seed: the same seed gives the same layout. None is 0.

    Raises `InputError` for a question that makes no sense or is too large.
    """
    limit = read_limit(time_limit, stop)
    method = choose(method, METHODS, "method")
    seed = read_seed(seed)
    names = names_in(achievements)
    if deal is not None or start is not None:
        position = set_out(names, rules, tiles, shape, None if deal is None else as_deal(deal), start)
        return answer_for(position, method, confirm, limit, seed)
    question = pose(names, rules, "nestortiles" if tiles is None else tiles, shape)
    answer = answer_to(question, method, limit, seed)
    if answer.verdict == "impossible":
        if confirm:
            answer = _confirmed(answer, question, limit, seed)
        answer = _with_alternative(answer, question, method, limit, seed)
    return replace(answer, seconds=limit.spent())


def answer_to(question: Question | FreeQuestion, method: str, limit: Limit, seed: int) -> Answer:
    """The verdict and its reason, without a look at other readings."""
    return answer_from(question, settle(question, method, limit, seed), limit)


def answer_from(question: Question | FreeQuestion, finding: Finding, limit: Limit) -> Answer:
    verdict: Verdict = "possible" if finding.quilt else "unknown" if finding.unsettled else "impossible"
    quilt = finding.quilt or {}
    order = _checked_order(question, quilt) if quilt else None
    layout = layout_of(quilt) if quilt else None
    shown = reasons.main_argument(finding)
    picture = Picture(
        verdict=verdict.capitalize(),
        good={"possible": True, "impossible": False}.get(verdict),
        subject=question.subject,
        setting=f"{question.tiles}; {reasons.shapes_of(question, finding)}; {question.rules}",
        reason=reasons.explain(question, finding, limit),
        shape=layout.shape if layout else shown.board if shown and shown.board else (0, 0),
        tiles=quilt,
        stitches=stitches_of(layout, question.tiles, question.rules) if layout else [],
        order=order or [],
        marked=shown.marked if shown else (),
        tour=shown.tour if shown else (),
        shaded=shown is not None and shown.name == "parity",
    )
    wide = answer_from(question, finding.wide, limit) if finding.wide else None
    return Answer(
        verdict=verdict,
        layout=layout,
        order=order,
        reason=picture.reason,
        method=finding.method,
        seconds=limit.spent(),
        rules=question.rules,
        marked=list(picture.marked or picture.tour),
        without_strips=wide,
        _picture=replace(picture, sequel=wide._picture) if wide else picture,
        _certificate=write_certificate(question, finding, layout),
    )


def _checked_order(question: Question | FreeQuestion, quilt: Quilt) -> list[Cell]:
    """The stitching order of a solver's quilt, which no user sees unless the plain checker accepts it."""
    found = examine(quilt, question.tiles, question.rules, any_square=question.tiles.side is not None)
    lacking = unearned(quilt, found, question.achievements)
    if isinstance(question, Question) and sorted(quilt) != question.board.cells():
        lacking.append(str(question.board))
    if found.fault or lacking:
        fault = found.fault or f"It is no {' '.join(lacking)}."
        raise RuntimeError(f"bug in quiltsolve: the checker rejects {layout_of(quilt)!r}. {fault}")
    return found.order


def _extended(answer: Answer, words: str) -> Answer:
    reason = f"{answer.reason} {words}"
    return replace(answer, reason=reason, _picture=replace(answer._picture, reason=reason))


def _confirmed(answer: Answer, question: Question | FreeQuestion, limit: Limit, seed: int) -> Answer:
    second = "cpsat" if answer.method == "dfs" else "dfs"
    finding = settle(question, second, limit, seed)
    if finding.quilt:
        raise RuntimeError(f"bug in quiltsolve: {second} found {layout_of(finding.quilt)!r}. {answer.reason}")
    if finding.unsettled:
        return _extended(answer, f"{reasons.SOLVERS[second]} did not finish, so it has not confirmed this.")
    if finding.method != second:  # the achievements contradict each other, so there was nothing to search
        return answer
    return replace(_extended(answer, f"{reasons.SOLVERS[second]} confirms it."), confirmed_by=second)


def _easier_readings(rules: Rules) -> list[Rules]:
    """The readings that may allow more than this one, the fewest switches away first."""

    if rules.neighbours == "one":
        easier = [
            r
            for r in READINGS
            if r.neighbours == "one" and r.wrap >= rules.wrap and r.corners >= rules.corners
        ]
    else:
        easier = [r for r in READINGS if r.wrap >= rules.wrap]
    return sorted((other for other in easier if other != rules), key=lambda other: len(changes(rules, other)))


def _with_alternative(
    answer: Answer, question: Question | FreeQuestion, method: str, limit: Limit, seed: int
) -> Answer:
    all_settled = True
    for rules in _easier_readings(question.rules):
        changed, part = replace(question, rules=rules), limit.part(_SECONDS_A_READING)
        finding = settle(changed, method, part, seed)
        if finding.quilt:
            other = answer_from(changed, finding, part)
            how = " and ".join(changes(question.rules, rules))
            lead = "The smallest change of reading: it" if all_settled else "It"
            answer = _extended(answer, f"{lead} is possible {how}.")
            return replace(
                answer, alternative=other, _picture=replace(answer._picture, sequel=other._picture)
            )
        all_settled &= not finding.unsettled
    return _extended(answer, "No other reading makes it possible.") if all_settled else answer
