"""Psychedelic Quilt: is an achievement possible, and what does a layout earn?

model   tiles, rules, board, achievements, question, notation, layout, and the plain checker
search  counting arguments and CP-SAT; OR-Tools loads only when a search runs
front   solving (`possible`), checking (`check`) and their answers
"""

from quiltsolve.quilt.answer import Answer, Judgement
from quiltsolve.quilt.checking import check
from quiltsolve.quilt.layout import Layout
from quiltsolve.quilt.rules import Rules
from quiltsolve.quilt.solving import possible

__all__ = ["Answer", "Judgement", "Layout", "Rules", "check", "possible"]
