"""The public names. Each is imported when it is first used, so that small commands start quickly."""

from .ask.answers.answer import Answer, Judgement
from .ask.atlas.atlas import Atlas, atlas
from .ask.atlas.combinations import Collection
from .ask.check import check
from .ask.exports import CpSatModel, cpsat_model, dimacs
from .ask.listing.count import Count, count
from .ask.listing.puzzle import Puzzle, puzzle
from .ask.listing.solutions import Solutions, solutions
from .ask.possible import possible
from .ask.verify import Verification, verify
from .draw.picture import Picture
from .model.board import Lines
from .model.goals.achievements import ACHIEVEMENTS, Achievement
from .model.goals.constraints import (
    ColoursApart,
    Constraint,
    DistinctColours,
    DistinctPips,
    EqualTotals,
    Holes,
    Striped,
    Symmetric,
)
from .model.layout import Layout
from .model.pattern import Pattern
from .model.play.deal import Deal
from .model.play.moves import Move
from .model.readings import READINGS, Rules
from .solitaire.game import Game
from .solitaire.hint import Hint, hint
from .solitaire.odds import Estimate, Odds, odds

__all__ = [
    "ACHIEVEMENTS",
    "READINGS",
    "Achievement",
    "Answer",
    "Atlas",
    "Collection",
    "ColoursApart",
    "Constraint",
    "Count",
    "CpSatModel",
    "Deal",
    "DistinctColours",
    "DistinctPips",
    "EqualTotals",
    "Estimate",
    "Game",
    "Hint",
    "Holes",
    "Judgement",
    "Layout",
    "Lines",
    "Move",
    "Odds",
    "Pattern",
    "Picture",
    "Puzzle",
    "Rules",
    "Solutions",
    "Striped",
    "Symmetric",
    "Verification",
    "atlas",
    "check",
    "count",
    "cpsat_model",
    "dimacs",
    "hint",
    "odds",
    "possible",
    "puzzle",
    "solutions",
    "verify",
]
