"""Psychedelic Quilt: is an achievement possible, what does a layout earn, and what should I stitch?

model      tiles, rules, board, achievements, question, notation, layout, and the two plain checkers
search     counting arguments, the DFS and CP-SAT; numba and OR-Tools load only when they run
solitaire  the game with its stacks, in the same three layers
front      solving (`possible`), checking, counting, verifying, the atlas, and their answers
"""

from quiltsolve.quilt.ask.answer import Answer, Judgement
from quiltsolve.quilt.ask.check import check
from quiltsolve.quilt.ask.count import count
from quiltsolve.quilt.ask.possible import possible
from quiltsolve.quilt.ask.verify import verify
from quiltsolve.quilt.model.achievements import Achievement
from quiltsolve.quilt.model.deal import Deal
from quiltsolve.quilt.model.layout import Layout
from quiltsolve.quilt.model.moves import Move
from quiltsolve.quilt.model.readings import Rules
from quiltsolve.quilt.solitaire.game import Game
from quiltsolve.quilt.solitaire.hint import Hint, hint
from quiltsolve.quilt.solitaire.odds import Odds, odds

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
