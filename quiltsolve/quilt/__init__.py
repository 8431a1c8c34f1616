"""Psychedelic Quilt: is an achievement possible, and what does a layout earn?

model   tiles, rules, board, achievements, question, notation, layout, and the two plain checkers
search  counting arguments, the DFS and CP-SAT; numba and OR-Tools load only when they run
front   solving (`possible`), checking, counting, verifying, the atlas, and their answers
"""

from quiltsolve.quilt.answer import Answer, Judgement
from quiltsolve.quilt.checking import check
from quiltsolve.quilt.counting import count
from quiltsolve.quilt.layout import Layout
from quiltsolve.quilt.rules import Rules
from quiltsolve.quilt.solving import possible
from quiltsolve.quilt.verifying import verify

__all__ = ["Answer", "Judgement", "Layout", "Rules", "check", "count", "possible", "verify"]
