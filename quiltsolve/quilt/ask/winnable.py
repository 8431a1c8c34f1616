"""`possible` for a known deal, a quilt under way, or both."""

from dataclasses import asdict
from typing import Any

from quiltsolve.quilt.ask.answer import Answer
from quiltsolve.quilt.ask.reasons import SOLVERS
from quiltsolve.quilt.draw.picture import Picture
from quiltsolve.quilt.model.layout import layout_of, stitches_of
from quiltsolve.quilt.model.moves import name_move
from quiltsolve.quilt.model.position import Position, Quilt, at_origin
from quiltsolve.quilt.model.problem import Question
from quiltsolve.quilt.model.tiles import colour_name
from quiltsolve.quilt.proof.certificate import FORMAT, name_of_set
from quiltsolve.quilt.proof.layout_checker import examine, play_fault, unearned
from quiltsolve.quilt.solvers.play.schedule import Outcome, settle
from quiltsolve.runtime.limit import Limit


def witness_fault(position: Position, quilt: Quilt) -> str | None:
    """What the plain checker has against a quilt, in the order laid, as the end of this position."""
    question = position.question
    found = examine(quilt, question.tiles, question.rules, any_square=question.tiles.side is not None)
    fault = found.fault or play_fault(quilt, position.laid, position.stacks, question.tiles, question.rules)
    lacking = unearned(quilt, found, question.achievements)
    if isinstance(question, Question) and sorted(at_origin(quilt)) != question.board.cells():
        lacking.append(str(question.board))
    return fault or (f"It is no {' '.join(lacking)}." if lacking else None)


def answer_for(position: Position, method: str, confirm: bool, limit: Limit, seed: int) -> Answer:
    question, outcome = position.question, settle(position, method, limit, seed)
    quilt = at_origin(outcome.quilt or {})
    if quilt and (fault := witness_fault(position, quilt)):
        raise RuntimeError(f"bug in quiltsolve: the checker rejects {layout_of(quilt)!r}. {fault}")
    layout, turns = layout_of(quilt) if quilt else None, list(quilt.items())
    moves = [
        str(name_move(tile, cell, dict(turns[:turn]), question))
        for turn, (cell, tile) in enumerate(turns)
        if turn >= len(position.laid)
    ]
    reason, confirmed_by = _reason(position, outcome), None
    if confirm and outcome.verdict == "impossible":
        second = "cpsat" if outcome.method == "dfs" else "dfs"
        again = settle(position, second, limit, seed)
        if again.quilt:
            raise RuntimeError(f"bug in quiltsolve: {second} found {layout_of(at_origin(again.quilt))!r}")
        if again.verdict == "unknown":
            reason += f" {SOLVERS[second]} did not finish, so it has not confirmed this."
        elif again.method == second:
            reason, confirmed_by = f"{reason} {SOLVERS[second]} confirms it.", second
    given = ["this deal"] * bool(position.stacks) + [f"{len(position.laid)} laid"] * bool(position.laid)
    shape = f"shape {question.board}" if isinstance(question, Question) else "any shape"
    picture = Picture(
        verdict=outcome.verdict.capitalize(),
        good={"possible": True, "impossible": False}.get(outcome.verdict),
        subject=question.subject,
        setting="; ".join([str(question.tiles), *given, shape, str(question.rules)]),
        reason=reason + (f" The moves: {', '.join(moves)}." if moves else ""),
        shape=layout.shape if layout else (0, 0),
        tiles=quilt,
        stitches=stitches_of(layout, question.tiles, question.rules) if layout else [],
        order=list(quilt),
    )
    return Answer(
        verdict=outcome.verdict,  # type: ignore[arg-type]
        layout=layout,
        order=list(quilt) or None,
        moves=moves if quilt else None,
        reason=reason,
        method=outcome.method,
        seconds=limit.spent(),
        rules=question.rules,
        marked=[],
        confirmed_by=confirmed_by,
        _picture=picture,
        _certificate=_certificate(position, outcome),
    )


def _reason(position: Position, outcome: Outcome) -> str:
    if outcome.reason:
        return outcome.reason
    solver = SOLVERS[outcome.method]
    if outcome.quilt:
        when = "" if position.stacks else " It wins if the tiles turn up in this order."
        return f"{solver} found these moves and the checker replayed them.{when}"
    ways = "to play this deal" if position.stacks else "to finish this quilt, in any order of the tiles"
    return f"This rests on search alone. {solver} rules out every way {ways}."


def _certificate(position: Position, outcome: Outcome) -> dict[str, Any] | None:
    question, stacks = position.question, position.stacks
    if outcome.verdict == "unknown" or not question.is_published:
        return None
    asked = {
        "achievements": [goal.name for goal in question.achievements],
        **asdict(question.rules),
        "tiles": None if stacks else name_of_set(question.tiles),
        "shape": list(question.board) if isinstance(question, Question) else None,
        "deal": stacks and {colour_name(c): [tile.pip for tile in stack] for c, stack in enumerate(stacks)},
        "from": layout_of(position.laid).to_list() if position.laid else None,
    }
    evidence: dict[str, Any] = {"search": "auto"}
    if outcome.quilt:
        quilt = at_origin(outcome.quilt)
        evidence = {"layout": layout_of(quilt).to_list(), "order": [str(tile) for tile in quilt.values()]}
    return {"format": FORMAT, "question": asked, "verdict": outcome.verdict, **evidence}
