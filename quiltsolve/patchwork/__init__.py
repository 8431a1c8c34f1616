"""Patchwork.

model   patches, worth, bitboard, circle, state (the rules), notation, gamefile, game, encoding, batch
search  evaluation/ (learned), search/ (alpha-beta, MCTS, exact endgame)
front   best, levels, reviewing, protocol, packing/, record/, arena/ (matches), training/ (self-play)
"""

from quiltsolve.patchwork.engine.analysis import Analysis
from quiltsolve.patchwork.engine.best_move import best_move, evaluate, placement_values
from quiltsolve.patchwork.engine.candidate import Candidate
from quiltsolve.patchwork.engine.levels import LEVELS, engine_move
from quiltsolve.patchwork.engine.why import Comparison
from quiltsolve.patchwork.game.batch import Batch
from quiltsolve.patchwork.game.game import Game, Player, Score
from quiltsolve.patchwork.game.notation import Move
from quiltsolve.patchwork.game.turns import Turn
from quiltsolve.patchwork.studies.packing.pack import Packing, pack
from quiltsolve.patchwork.studies.race.race import Prospect, Race, race
from quiltsolve.patchwork.studies.record.highest import Record, highest_score
from quiltsolve.patchwork.studies.remarks import Remark, Review
from quiltsolve.patchwork.studies.review import review

__all__ = [
    "LEVELS",
    "Analysis",
    "Batch",
    "Candidate",
    "Comparison",
    "Game",
    "Move",
    "Packing",
    "Player",
    "Prospect",
    "Race",
    "Record",
    "Remark",
    "Review",
    "Score",
    "Turn",
    "best_move",
    "engine_move",
    "evaluate",
    "highest_score",
    "pack",
    "placement_values",
    "race",
    "review",
]
