"""Patchwork.

model   patches, bitboard, circle, state (the rules), notation, gamefile, game
search  evaluation/ (learned), search/ (alpha-beta, MCTS, exact endgame)
front   best, protocol, arena/ (matches), training/ (self-play)
"""

from quiltsolve.patchwork.best import Analysis, Candidate, best_move
from quiltsolve.patchwork.game import Game
from quiltsolve.patchwork.notation import Move

__all__ = ["Analysis", "Candidate", "Game", "Move", "best_move"]
