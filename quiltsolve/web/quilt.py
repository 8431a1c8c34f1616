"""The routes for Psychedelic Quilt. Each takes a request's JSON and returns the answer's."""

import shutil
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Response

from quiltsolve import quilt
from quiltsolve.errors import InputError
from quiltsolve.files.json_files import json_by_lines
from quiltsolve.files.values import fields, whole_number
from quiltsolve.quilt import ACHIEVEMENTS, READINGS
from quiltsolve.quilt.draw.colours import fills_for
from quiltsolve.quilt.draw.picture import Cell, Labelled, Picture
from quiltsolve.web.guard import Asked, listed
from quiltsolve.web.searches import MAX_SECONDS, Stop, think_time

_READING = ["neighbours", "wrap", "corners"]
_OWN_QUESTION = ["conditions", "pattern", "within"]
_ATLAS_SECONDS = 2  # a question
_PROOF_SECONDS = 60
_MAX_BATCH = 100  # solutions in one answer
_THEN = ", then "  # on a mirrored table, the page's moves name the tile that turned up

router = APIRouter()


def facts() -> dict[str, Any]:
    return {
        "achievements": {name: goal.summary for name, goal in ACHIEVEMENTS.items()},
        "readings": [asdict(rules) for rules in READINGS],
    }


def _question(asked: Any, *more: str) -> tuple[list[Any], dict[str, Any]]:
    """The goals, and the keywords of `possible` or `Game.new`. A null means the default."""
    given = fields(asked, "the request", [], ["goals", *_READING, "tiles", "shape", *more])
    given = {key: value for key, value in given.items() if value is not None}
    rules = quilt.Rules(**{key: given.pop(key) for key in _READING if key in given})
    return [given.pop("goals", []), given.pop("conditions", [])], given | {"rules": rules}


def _drawing(picture: Picture, fills: dict[int, str] | None = None) -> dict[str, Any]:
    fills = fills or picture.fills

    def row(cell: Cell, tile: Labelled) -> list[Any]:
        return [*cell, str(tile), None if tile.colour is None else fills[tile.colour], tile.pip]

    return {
        "shape": picture.shape,
        "tiles": [row(cell, picture.tiles[cell]) for cell in picture.order or picture.tiles],
        "pattern": [row(cell, pin) for cell, pin in picture.pattern.items()],
        "marked_groups": picture.marked_groups,
        **{key: getattr(picture, key) for key in ("stitches", "marked", "tour", "shaded", "board_legend")},
        **{key: getattr(picture, key) for key in ("verdict", "subject", "setting", "reason", "good")},
        "sequel": picture.sequel and _drawing(picture.sequel),
    }


def _can_list(goals: list[Any], options: dict[str, Any]) -> bool:
    """`solutions` refuses at once what it cannot list, and searches only when it is iterated."""
    try:
        quilt.solutions(*goals, **options)
    except InputError:
        return False
    return True


@router.post("/possible")
def possible(asked: Asked, stop: Stop) -> dict[str, Any]:
    goals, options = _question(asked, *_OWN_QUESTION, "seconds")
    seconds = think_time(options.pop("seconds", MAX_SECONDS))
    answer = quilt.possible(*goals, **options, time_limit=seconds, stop=stop)
    clash = {"subject": " + ".join(answer.clash)} if answer.clash else {}
    can_list = answer.verdict == "possible" and _can_list(goals, options)
    return _drawing(answer.picture) | clash | {"can_list": can_list}


@router.post("/proof")
def proof(asked: Asked, stop: Stop) -> Response:
    """The folder that `write_proof` writes, as a zip."""
    goals, options = _question(asked, *_OWN_QUESTION)
    answer = quilt.possible(*goals, **options, time_limit=MAX_SECONDS, stop=stop)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "proof")
        answer.write_proof(folder, time_limit=_PROOF_SECONDS, stop=stop)
        archive = shutil.make_archive(str(folder), "zip", scratch, folder.name)
        return Response(Path(archive).read_bytes(), media_type="application/zip")


@router.post("/solutions")
def solutions(asked: Asked, stop: Stop) -> dict[str, Any]:
    """Up to `limit` solutions after the first `skip`, and how many are known."""
    goals, options = _question(asked, *_OWN_QUESTION, "skip", "limit")
    skip = whole_number(options.pop("skip", 0), "skip", 0, 10**6)
    end = skip + whole_number(options.pop("limit", _MAX_BATCH), "limit", 1, _MAX_BATCH)
    # One more than is shown, so that the page knows whether there is a next.
    found = quilt.solutions(*goals, **options, limit=end + 1, time_limit=MAX_SECONDS, stop=stop)
    layouts = list(found)
    return {
        "drawings": [_drawing(found.picture(layout)) for layout in layouts[skip:end]],
        "count": len(layouts),
        "complete": found.complete,
    }


@router.post("/atlas")
def atlas(asked: Asked, stop: Stop) -> dict[str, Any]:
    """For each achievement, the verdicts in the order of the readings."""
    tiles = fields(asked, "the request", ["tiles"])["tiles"]
    answers = quilt.atlas(tiles, time_limit=_ATLAS_SECONDS, stop=stop).to_list()
    verdicts = {(row["achievement"], *(row[key] for key in _READING)): row["verdict"] for row in answers}
    return {
        name: [verdicts.get((name, *asdict(rules).values()), "unknown") for rules in READINGS]
        for name in ACHIEVEMENTS
    }


def _stacks(game: quilt.Game, fills: dict[int, str]) -> list[dict[str, Any]]:
    """For each colour, the tiles that are not yet laid, and which of them is face up."""
    laid = {(tile.colour, tile.pip) for tile in game.picture.tiles.values()}
    stacks = []
    for number, (colour, names) in enumerate(game.unlaid.items()):
        pips = [pip for pip in game.pips if (number, pip) not in laid]
        tiles = [
            {"name": name, "fill": fills[number], "pip": pip} for name, pip in zip(names, pips, strict=True)
        ]
        top = next((tile for tile in tiles if tile["name"] in game.face_up), None)
        stacks.append({"colour": colour, "fill": fills[number], "tiles": tiles, "top": top})
    return stacks


def _view(game: quilt.Game) -> dict[str, Any]:
    fills = fills_for(dict(enumerate(game.unlaid)))  # of the whole set, so that none changes during the game
    return {
        "game": game.to_dict(),
        "file": json_by_lines(game.to_dict()),
        "drawing": _drawing(game.picture, fills),
        "stacks": _stacks(game, fills),
        "pips": game.pips,
        "legal": [{"move": str(move), "tile": move.tile, "cell": move.cell} for move in game.legal_moves()],
    }


@router.post("/new")
def new(asked: Asked) -> dict[str, Any]:
    goals, options = _question(asked, "conditions", "seed")
    return _view(quilt.Game.new(*goals, **options))


def _replayed(asked: Any) -> quilt.Game:
    given = fields(asked, "the request", ["start", "moves"])
    game = quilt.Game.from_dict(given["start"])
    for step in listed(given["moves"], "moves", least=0):
        move, _, turned_up = str(step).partition(_THEN)
        game.push(move, turned_up or None)
    return game


@router.post("/replay")
def replay(asked: Asked) -> dict[str, Any]:
    """The game after these moves from a start."""
    return _view(_replayed(asked))


@router.post("/standing")
def standing(asked: Asked) -> dict[str, Any]:
    game = _replayed(asked)
    verdict = game.picture.verdict if game.is_over() else None
    return {"subject": game.picture.subject, "verdict": verdict, "left": game.tiles_left}


@router.post("/unwind")
def unwind(asked: Asked) -> dict[str, Any]:
    """A game file as the start and the moves that `replay` takes."""
    game, moves = quilt.Game.from_dict(asked), []
    table = game.to_dict()
    for _ in table["played"]:
        shown = set(game.face_up)
        move = game.pop()
        turned_up = () if table["deal"] else shown - set(game.face_up)
        moves.append(_THEN.join([move, *turned_up]))
    return {"start": game.to_dict(), "moves": moves[::-1]}


@router.post("/hint")
def hint(asked: Asked, stop: Stop) -> dict[str, Any]:
    return quilt.hint(quilt.Game.from_dict(asked), stop=stop).to_dict()


@router.post("/checklist")
def checklist(asked: Asked, stop: Stop) -> dict[str, Any]:
    """It takes `stop` so that it waits for the kernels, like a search."""
    return quilt.Game.from_dict(asked).checklist()
