"""What the page may ask about Patchwork. Each function takes a request's JSON and returns the answer's."""

from typing import Any

from fastapi import APIRouter

from quiltsolve.errors import InputError
from quiltsolve.files.json_files import json_by_lines
from quiltsolve.files.values import fields
from quiltsolve.patchwork import Game, best_move
from quiltsolve.patchwork import review as review_game
from quiltsolve.patchwork.draw.picture import patch_colour
from quiltsolve.patchwork.engine.levels import LEVELS, engine_move, read_level
from quiltsolve.patchwork.game.game import picture_of
from quiltsolve.patchwork.model.patches import INCOME_SPACES, LAST_SPACE, LEATHER_SPACES, ON_OFFER
from quiltsolve.patchwork.model.worth import patch_table
from quiltsolve.web.guard import Asked
from quiltsolve.web.searches import Stop, think_time

_REVIEW_SECONDS = 0.04

router = APIRouter()


def facts() -> dict[str, Any]:
    return {
        "patches": {row["id"]: row | {"colour": patch_colour(row["id"])} for row in patch_table()},
        "levels": list(LEVELS),
        "track": {"last": LAST_SPACE, "income": INCOME_SPACES},
    }


def _view(game: Game) -> dict[str, Any]:
    lead = max(player.time for player in game.players)
    movers, rewound = [], game.copy()
    while rewound.moves:
        rewound.pop()
        movers.append(rewound.to_move)
    return {
        "game": game.to_dict(),
        "file": json_by_lines(game.to_dict()),
        "players": [
            player._asdict() | {"score": score, "pieces": [piece._asdict() for piece in seat.pieces]}
            for player, score, seat in zip(game.players, game.scores(), picture_of(game).seats, strict=True)
        ],
        "offer": game.circle[:ON_OFFER],
        "rest": game.circle[ON_OFFER:],
        "leather": [space for space in LEATHER_SPACES[game.edition] if space > lead],
        "to_move": game.to_move,
        "leather_due": game.leather_due,
        "winner": game.winner(),
        "legal": game.legal_moves(),
        "movers": movers[::-1],
    }


@router.post("/new")
def new(asked: Asked) -> dict[str, Any]:
    return _view(Game.new(**fields(asked, "the request", [], ["seed", "edition"])))


@router.post("/view")
def view(asked: Asked) -> dict[str, Any]:
    """`asked` is a game file."""
    return _view(Game.from_dict(asked))


@router.post("/think")
def think(asked: Asked, stop: Stop) -> dict[str, Any]:
    given = fields(asked, "the request", ["game", "seconds"])
    found = best_move(
        Game.from_dict(given["game"]), think_time(given["seconds"]), top=ON_OFFER + 1, stop=stop
    )
    moves = [each.to_dict() | {"outlook": each.outlook} for each in (found, *found.alternatives)]
    return {"moves": moves, "exact": found.exact}


@router.post("/reply")
def reply(asked: Asked, stop: Stop) -> dict[str, Any]:
    given = fields(asked, "the request", ["game", "level"])
    game = Game.from_dict(given["game"])
    if game.is_over():
        raise InputError("the game is over")
    game.push(engine_move(game, read_level(given["level"]), stop))
    return _view(game)


@router.post("/review")
def review(asked: Asked, stop: Stop) -> dict[str, Any]:
    return review_game(Game.from_dict(asked), _REVIEW_SECONDS, stop=stop).to_dict()
