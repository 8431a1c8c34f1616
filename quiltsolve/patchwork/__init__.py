"""Patchwork.

model   patches, worth, bitboard, circle, state (the rules), notation, gamefile, game, encoding, batch
search  evaluation/ (learned), search/ (alpha-beta, MCTS, exact endgame)
front   best, levels, reviewing, protocol, packing/, record/, arena/ (matches), training/ (self-play)
"""

from quiltsolve.patchwork.batch import Batch
from quiltsolve.patchwork.best import Analysis, Candidate, best_move
from quiltsolve.patchwork.game import Game
from quiltsolve.patchwork.notation import Move
from quiltsolve.patchwork.packing.solving import Packing, pack
from quiltsolve.patchwork.record.highest import Record, highest_score
from quiltsolve.patchwork.reviewing import Remark, Review, review

__all__ = [
    "Analysis",
    "Batch",
    "Candidate",
    "Game",
    "Move",
    "Packing",
    "Record",
    "Remark",
    "Review",
    "best_move",
    "highest_score",
    "pack",
    "review",
]
