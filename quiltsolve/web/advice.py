"""The routes for the engine's advice. One list of candidates is the analysis of a position.

The server keeps nothing, so the page sends that list back with each question about it.
"""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter

from quiltsolve import patchwork
from quiltsolve.files.values import choose, fields
from quiltsolve.patchwork import Candidate, Game
from quiltsolve.patchwork.analysis.grading import Grade
from quiltsolve.patchwork.analysis.result import rival_of
from quiltsolve.patchwork.game.notation import read_move, write_move
from quiltsolve.patchwork.game.turns import turns_of
from quiltsolve.patchwork.model.patches import ON_OFFER
from quiltsolve.patchwork.studies.review.remarks import read_as
from quiltsolve.web.guard import Asked, listed
from quiltsolve.web.searches import Stop, think_time

_RACE_SECONDS = 1

router = APIRouter()


def _graded(best: Candidate, candidate: Candidate) -> dict[str, Any]:
    return Candidate.to_dict(candidate) | patchwork.grade(best, candidate).to_dict()


def _candidate(value: object) -> Candidate:
    """What `_graded` wrote."""
    keys = ["move", "margin", "win_chance", "line", "exact", "proven"]
    given = fields(value, "a candidate", keys, Grade._fields)
    line = [write_move(read_move(move)) for move in listed(given["line"], "line")]
    margin, chance = (read_as(float, given, key) for key in ("margin", "win_chance"))
    proven = None if given["proven"] is None else choose(given["proven"], ["win", "loss"], "outcome")
    return Candidate(line[0], margin, chance, line, read_as(bool, given, "exact"), proven)


def _candidates(value: object) -> list[Candidate]:
    return [_candidate(each) for each in listed(value, "listed")]


def _rescaled(own: Candidate, beside: Candidate, anchor: Candidate) -> Candidate:
    """`own`, as far behind the listed `anchor` as it was behind that move in their common search."""
    if own.exact:
        return own
    margin = round(anchor.margin - max(beside.margin - own.margin, 0), 2)
    if own.proven:
        return replace(own, margin=max(margin, 0) if own.proven == "win" else min(margin, 0))
    chance = anchor.win_chance - max(beside.win_chance - own.win_chance, 0)
    return replace(own, margin=margin, win_chance=min(max(chance, 0.001), 0.999))


def _turns(game: Game, line: list[patchwork.Move]) -> list[dict[str, Any]]:
    return [turn.to_dict() for turn in turns_of(game, line)]


@router.post("/think")
def think(asked: Asked, stop: Stop) -> dict[str, Any]:
    """The candidates, best first. With a review's remark on this position, they judge its move anew."""
    given = fields(asked, "the request", ["game", "seconds"], ["remark"])
    game, seconds = Game.from_dict(given["game"]), think_time(given["seconds"])
    answer: dict[str, Any] = {}
    if given.get("remark"):
        remark, moves = patchwork.look_again(game, given["remark"], seconds, stop=stop)
        answer["remark"] = remark.to_dict()
    else:
        found = patchwork.best_move(game, seconds, top=ON_OFFER + 1, stop=stop)
        moves = [found, *found.alternatives]
    exact = all(each.exact for each in moves)
    return answer | {"moves": [_graded(moves[0], each) for each in moves], "exact": exact}


@router.post("/value")
def value(asked: Asked, stop: Stop) -> dict[str, Any]:
    """A move that is not listed, on the list's scale.

    The list's longer search says what the patch is worth, so this one only finds what the place loses.
    """
    given = fields(asked, "the request", ["game", "move", "listed", "seconds"])
    game, moves = Game.from_dict(given["game"]), _candidates(given["listed"])
    move = write_move(read_move(given["move"]))
    anchor = next((each for each in moves if each.move.patch == move.patch), moves[0])
    found = patchwork.best_move(game, think_time(given["seconds"]), moves=[anchor.move, move], stop=stop)
    searched = {each.move: each for each in (found, *found.alternatives)}
    return _graded(moves[0], _rescaled(searched[move], searched[anchor.move], anchor))


@router.post("/explain")
def explain(asked: Asked) -> dict[str, Any]:
    """A candidate against the best one, or the best against its rival."""
    given = fields(asked, "the request", ["game", "move", "listed"])
    game, moves = Game.from_dict(given["game"]), _candidates(given["listed"])
    best, own = moves[0], _candidate(given["move"])
    other = rival_of(best, moves) if own.move == best.move else own
    if other is None:
        return {"why": ["It is the only move."], "ledger": None}
    explanation = patchwork.explain(game, best, other)
    lines = explanation.comparison.lines if explanation.comparison else []
    return explanation.to_dict() | {"lines": [_turns(game, line) for line in lines]}


@router.post("/race")
def race(asked: Asked, stop: Stop) -> dict[str, Any]:
    game = Game.from_dict(asked)
    prospects = patchwork.race(game, time_limit=_RACE_SECONDS, stop=stop).players
    return {"players": [each.to_dict() | {"turns": _turns(game, each.line)} for each in prospects]}
