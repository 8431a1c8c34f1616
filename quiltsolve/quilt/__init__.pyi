"""The public names. Each is imported when it is first used, so that small commands start quickly."""

from .ask.answer import Answer, Judgement
from .ask.atlas import Atlas, atlas
from .ask.check import check
from .ask.combinations import Collection
from .ask.count import Count, count
from .ask.exports import CpSatModel, cpsat_model, dimacs
from .ask.possible import possible
from .ask.puzzle import Puzzle, puzzle
from .ask.solutions import Solutions, solutions
from .ask.verify import Verification, verify
from .draw.picture import Picture
from .model.achievements import ACHIEVEMENTS, Achievement
from .model.board import Lines
from .model.constraints import (
    ColoursApart,
    Constraint,
    DistinctColours,
    DistinctPips,
    EqualTotals,
    Holes,
    Striped,
    Symmetric,
)
from .model.deal import Deal
from .model.layout import Layout
from .model.moves import Move
from .model.pattern import Pattern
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
