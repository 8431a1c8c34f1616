"""The routes for reviews, reports and positions to solve."""

from typing import Any

from fastapi import APIRouter

from quiltsolve import patchwork
from quiltsolve.files.values import fields
from quiltsolve.patchwork import Exercise, Game, Review
from quiltsolve.patchwork.studies.review.review import QUICK_NODES
from quiltsolve.web.guard import Asked, listed
from quiltsolve.web.searches import Stop

router = APIRouter()


@router.post("/review")
def review(asked: Asked, stop: Stop) -> dict[str, Any]:
    return patchwork.review(Game.from_dict(asked), nodes=QUICK_NODES, stop=stop).to_dict()


@router.post("/report")
def report(asked: Asked) -> dict[str, Any]:
    """`asked` lists games, the oldest first, each with its review and the player's seat."""
    games = [fields(each, "a game", ["game", "review", "seat"]) for each in listed(asked, "games")]
    reviews = [Review.from_dict(each["review"], Game.from_dict(each["game"])) for each in games]
    return patchwork.review_games(reviews, [each["seat"] for each in games]).to_dict()


@router.post("/exercise")
def exercise(asked: Asked) -> dict[str, Any]:
    """A review's fault as a position to solve."""
    given = fields(asked, "the request", ["game", "remark"])
    return Exercise.of(Game.from_dict(given["game"]), given["remark"]).to_dict()


@router.post("/drill")
def drill(asked: Asked, stop: Stop) -> dict[str, Any] | None:
    seed = fields(asked, "the request", ["seed"])["seed"]
    return next((each.to_dict() for each in patchwork.drill(count=1, seed=seed, stop=stop)), None)


@router.post("/judge")
def judge(asked: Asked, stop: Stop) -> dict[str, Any]:
    given = fields(asked, "the request", ["exercise", "move"])
    return Exercise.from_dict(given["exercise"]).judge(given["move"], nodes=QUICK_NODES, stop=stop).to_dict()
