"""What the page may ask about the quilt. Each function takes a request's JSON and returns the answer's."""

from dataclasses import asdict
from typing import Any

from fastapi import APIRouter

from quiltsolve import quilt
from quiltsolve.files.json_files import json_by_lines
from quiltsolve.files.values import fields
from quiltsolve.quilt.ask.atlas import chart
from quiltsolve.quilt.draw.picture import Picture, fill
from quiltsolve.quilt.model.achievements import ACHIEVEMENTS
from quiltsolve.quilt.model.readings import READINGS
from quiltsolve.quilt.model.tiles import MAX_COLOURS, colour_name
from quiltsolve.web.guard import Asked
from quiltsolve.web.searches import MAX_SECONDS, Stop

_QUESTION = ["neighbours", "wrap", "corners", "tiles", "shape"]
_ATLAS_SECONDS = 2  # a question

router = APIRouter()


def facts() -> dict[str, Any]:
    return {
        "achievements": {name: goal.summary for name, goal in ACHIEVEMENTS.items()},
        "readings": [asdict(rules) for rules in READINGS],
        "fills": {colour_name(colour): fill(colour) for colour in range(MAX_COLOURS)},
    }


def _question(asked: Any, *more: str) -> tuple[Any, dict[str, Any]]:
    """The goals, and the keywords of `possible` or `Game.new`."""
    given = fields(asked, "the request", [], ["goals", *_QUESTION, *more])
    rules = quilt.Rules(**{key: given.pop(key) for key in _QUESTION[:3] if key in given})
    return given.pop("goals", []), given | {"rules": rules}


def _drawing(picture: Picture) -> dict[str, Any]:
    cells = picture.order or list(picture.tiles)
    return {
        "shape": picture.shape,
        "tiles": [[*cell, str(picture.tiles[cell])] for cell in cells],
        **{key: getattr(picture, key) for key in ("stitches", "marked", "tour", "shaded", "board_legend")},
        **{key: getattr(picture, key) for key in ("verdict", "subject", "setting", "reason", "good")},
        "sequel": picture.sequel and _drawing(picture.sequel),
    }


@router.post("/possible")
def possible(asked: Asked, stop: Stop) -> dict[str, Any]:
    goals, options = _question(asked)
    return _drawing(quilt.possible(goals, **options, time_limit=MAX_SECONDS, stop=stop).picture)


@router.post("/atlas")
def atlas(asked: Asked, stop: Stop) -> dict[str, Any]:
    """For each achievement, the verdicts in the order of the readings."""
    tiles = fields(asked, "the request", ["tiles"])["tiles"]
    answers = chart(tiles, _ATLAS_SECONDS, 0, False, lambda done: None, stop).as_list()
    verdicts = {(row["achievement"], *(row[key] for key in _QUESTION[:3])): row["verdict"] for row in answers}
    return {
        name: [verdicts.get((name, *asdict(rules).values()), "unknown") for rules in READINGS]
        for name in ACHIEVEMENTS
    }


def _view(game: quilt.Game) -> dict[str, Any]:
    return {
        "game": game.to_dict(),
        "file": json_by_lines(game.to_dict()),
        "drawing": _drawing(game.picture),
        "left": {colour: len(tiles) for colour, tiles in game.unlaid.items()},
        "pips": game.pips,
        "legal": [{"move": str(move), "tile": move.tile, "cell": move.cell} for move in game.legal_moves()],
    }


@router.post("/new")
def new(asked: Asked) -> dict[str, Any]:
    goals, options = _question(asked, "seed")
    return _view(quilt.Game.new(goals, **options))


@router.post("/view")
def view(asked: Asked) -> dict[str, Any]:
    """`asked` is a game file."""
    return _view(quilt.Game.from_dict(asked))


@router.post("/move")
def move(asked: Asked) -> dict[str, Any]:
    """The game after the move, or else the tiles that could turn up, for the page to ask about."""
    given = fields(asked, "the request", ["game", "move"], ["turned_up"])
    game = quilt.Game.from_dict(given["game"])
    if not given.get("turned_up") and (could := game.could_turn_up(given["move"])):
        return {"could_turn_up": could}
    game.push(given["move"], given.get("turned_up"))
    return _view(game)


@router.post("/undo")
def undo(asked: Asked) -> dict[str, Any]:
    game = quilt.Game.from_dict(asked)
    game.pop()
    return _view(game)


@router.post("/hint")
def hint(asked: Asked, stop: Stop) -> dict[str, Any]:
    return quilt.hint(quilt.Game.from_dict(asked), stop=stop).to_dict()


@router.post("/checklist")
def checklist(asked: Asked, stop: Stop) -> dict[str, Any]:
    return quilt.Game.from_dict(asked).checklist()
