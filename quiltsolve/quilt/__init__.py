"""Psychedelic Quilt: is an achievement possible, what does a layout earn, and what should I stitch?

model      tiles, rules, board, achievements, question, notation, layout, and the two plain checkers
search     counting arguments, the DFS and CP-SAT; numba and OR-Tools load only when they run
solitaire  the game with its stacks, in the same three layers
front      solving (`possible`), checking, counting, verifying, the atlas, and their answers
"""

from quiltsolve.quilt.achievements import Achievement
from quiltsolve.quilt.answer import Answer, Judgement
from quiltsolve.quilt.checking import check
from quiltsolve.quilt.counting import count
from quiltsolve.quilt.layout import Layout
from quiltsolve.quilt.rules import Rules
from quiltsolve.quilt.solitaire.chances import Odds, odds
from quiltsolve.quilt.solitaire.deal import Deal
from quiltsolve.quilt.solitaire.game import Game
from quiltsolve.quilt.solitaire.hinting import Hint, hint
from quiltsolve.quilt.solitaire.moves import Move
from quiltsolve.quilt.solving import possible
from quiltsolve.quilt.verifying import verify

__all__ = [
    "Achievement",
    "Answer",
    "Deal",
    "Game",
    "Hint",
    "Judgement",
    "Layout",
    "Move",
    "Odds",
    "Rules",
    "check",
    "count",
    "hint",
    "odds",
    "possible",
    "verify",
]
