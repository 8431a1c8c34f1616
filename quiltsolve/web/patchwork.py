"""The routes for Patchwork. Each takes a request's JSON and returns the answer's."""

from typing import Any

from fastapi import APIRouter

from quiltsolve import patchwork
from quiltsolve.files.values import fields
from quiltsolve.patchwork import LEVELS, Game, best_move, engine_move
from quiltsolve.patchwork.draw.picture import patch_colour
from quiltsolve.patchwork.game.file import MAX_BUTTONS, MAX_INCOME
from quiltsolve.patchwork.game.game import picture_of
from quiltsolve.patchwork.model.patches import INCOME_SPACES, LAST_SPACE, LEATHER_SPACES, ON_OFFER
from quiltsolve.patchwork.model.worth import patch_table
from quiltsolve.patchwork.studies.review.review import QUICK_SECONDS
from quiltsolve.web.guard import Asked
from quiltsolve.web.searches import Stop, think_time

_RACE_SECONDS = 1
_NOISE = 0.5  # points; searches of two equally good moves differ by about this much

router = APIRouter()


def facts() -> dict[str, Any]:
    return {
        "patches": {row["id"]: row | {"colour": patch_colour(row["id"])} for row in patch_table()},
        "levels": list(LEVELS),
        "track": {"last": LAST_SPACE, "income": INCOME_SPACES},
        "highest": {"buttons": MAX_BUTTONS, "income": MAX_INCOME, "time": LAST_SPACE},
    }


def _view(game: Game) -> dict[str, Any]:
    lead = max(player.time for player in game.players)
    players = [
        player._asdict()
        | {
            "score": score.total,
            "breakdown": score._asdict(),
            "pieces": [each._asdict() for each in seat.pieces],
        }
        for player, score, seat in zip(game.players, game.breakdown(), picture_of(game).seats, strict=True)
    ]
    return {
        "game": game.to_dict(),
        "players": players,
        "offer": game.circle[:ON_OFFER],
        "rest": game.circle[ON_OFFER:],
        "leather": [space for space in LEATHER_SPACES[game.edition] if space > lead],
        "to_move": game.to_move,
        "leather_due": game.leather_due,
        "winner": game.winner(),
        "legal": game.legal_moves(),
        "movers": game.movers,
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
    moves = [each.to_dict() for each in (found, *found.alternatives)]
    return {"moves": moves, "exact": found.exact}


@router.post("/value")
def value(asked: Asked, stop: Stop) -> dict[str, Any]:
    """One move, and what it loses against the engine's choice."""
    given = fields(asked, "the request", ["game", "move", "seconds"])
    game, seconds = Game.from_dict(given["game"]), think_time(given["seconds"])
    found = best_move(game, seconds, moves=[given["move"]], stop=stop)
    best = found.comparison.moves[0] if found.comparison else found
    loss = max(best.margin - found.margin, 0)
    throws_a_win = (best.proven, found.proven) == ("win", "loss")
    return found.to_dict() | {
        "loss": loss,
        "throws_a_win": throws_a_win,
        "is_good": loss < _NOISE and not throws_a_win,
    }


@router.post("/race")
def race(asked: Asked, stop: Stop) -> dict[str, Any]:
    return patchwork.race(Game.from_dict(asked), time_limit=_RACE_SECONDS, stop=stop).to_dict()


@router.post("/reply")
def reply(asked: Asked, stop: Stop) -> dict[str, Any]:
    given = fields(asked, "the request", ["game", "level"])
    game = Game.from_dict(given["game"])
    game.push(engine_move(game, given["level"], stop))
    return _view(game)


@router.post("/review")
def review(asked: Asked, stop: Stop) -> dict[str, Any]:
    return patchwork.review(Game.from_dict(asked), QUICK_SECONDS, stop=stop).to_dict()
