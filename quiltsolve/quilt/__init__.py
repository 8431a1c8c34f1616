"""Psychedelic Quilt: is an achievement possible, what does a layout earn, and what should I stitch?

The layers, from the bottom:

draw       a plain picture, as text, SVG or a page
model      tiles, readings, layouts, constraints and the one `Problem`
proof      the plain checkers, counting arguments and certificates
solvers    the DFS, CP-SAT, DIMACS and the solitaire's searches; numba and OR-Tools load only when they run
ask        `possible`, `check`, `count` and the other questions, with their answers
solitaire  the game with its stacks, hints and odds
"""

from quiltsolve.quilt.ask.answer import Answer, Judgement
from quiltsolve.quilt.ask.atlas import Atlas, atlas
from quiltsolve.quilt.ask.check import check
from quiltsolve.quilt.ask.combinations import Collection
from quiltsolve.quilt.ask.count import Count, count
from quiltsolve.quilt.ask.exports import CpSatModel, cpsat_model, dimacs
from quiltsolve.quilt.ask.possible import possible
from quiltsolve.quilt.ask.puzzle import Puzzle, puzzle
from quiltsolve.quilt.ask.solutions import Solutions, solutions
from quiltsolve.quilt.ask.verify import Verification, verify
from quiltsolve.quilt.draw.picture import Picture
from quiltsolve.quilt.model.achievements import ACHIEVEMENTS, Achievement
from quiltsolve.quilt.model.board import Lines
from quiltsolve.quilt.model.constraints import (
    ColoursApart,
    Constraint,
    DistinctColours,
    DistinctPips,
    EqualTotals,
    Holes,
    Striped,
    Symmetric,
)
from quiltsolve.quilt.model.deal import Deal
from quiltsolve.quilt.model.layout import Layout
from quiltsolve.quilt.model.moves import Move
from quiltsolve.quilt.model.pattern import Pattern
from quiltsolve.quilt.model.readings import READINGS, Rules
from quiltsolve.quilt.solitaire.game import Game
from quiltsolve.quilt.solitaire.hint import Hint, hint
from quiltsolve.quilt.solitaire.odds import Odds, odds
from quiltsolve.runtime.intervals import Estimate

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
