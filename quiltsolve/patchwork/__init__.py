"""Patchwork. Each layer imports only those above it here.

model     the patches and the rules, as kernels can compile them
draw      text and SVG, from plain pictures
game      `Game`, its notation, its file and its encoding for learners
engine    the searches and the evaluation
analysis  `best_move`, its reasons and the levels
studies   reviews and drills, the race, packing and the highest score
lab       matches and tournaments, batches and data sets, training, and the protocols for outside programs
"""

from quiltsolve.patchwork.analysis.best_move import best_move, evaluate, evaluate_many, placement_values
from quiltsolve.patchwork.analysis.candidate import Candidate
from quiltsolve.patchwork.analysis.grading import Grade, grade
from quiltsolve.patchwork.analysis.ledger import Entry
from quiltsolve.patchwork.analysis.levels import LEVEL_NOTES, LEVELS, engine_move
from quiltsolve.patchwork.analysis.result import Analysis
from quiltsolve.patchwork.analysis.why import Comparison, Explanation
from quiltsolve.patchwork.draw.names import patch_name
from quiltsolve.patchwork.engine.params import TUNABLES
from quiltsolve.patchwork.game.game import Game, Player, Score
from quiltsolve.patchwork.game.notation import Move, move_name
from quiltsolve.patchwork.game.turns import Turn
from quiltsolve.patchwork.lab.arena.match import Fault, Match, match
from quiltsolve.patchwork.lab.arena.results import MatchGame, read_results, saved_game
from quiltsolve.patchwork.lab.arena.statistics import Sprt
from quiltsolve.patchwork.lab.arena.tournament import Rating, Tournament, tournament
from quiltsolve.patchwork.lab.arena.tuning import Tuning, tune
from quiltsolve.patchwork.lab.learning.batch import Batch
from quiltsolve.patchwork.lab.learning.dataset import selfplay
from quiltsolve.patchwork.lab.learning.reader import DataSet, read_data_set
from quiltsolve.patchwork.lab.players.bot import Bot, player
from quiltsolve.patchwork.lab.training.loop import Training, train
from quiltsolve.patchwork.model.patches import PATCHES, Patch
from quiltsolve.patchwork.model.worth import patch_table
from quiltsolve.patchwork.studies.packing.pack import Packing, pack
from quiltsolve.patchwork.studies.packing.proof.certificate import verify
from quiltsolve.patchwork.studies.race.race import Prospect, Race, race
from quiltsolve.patchwork.studies.record.highest import Record, highest_score
from quiltsolve.patchwork.studies.review.drill import drill
from quiltsolve.patchwork.studies.review.exercise import Attempt, Exercise
from quiltsolve.patchwork.studies.review.reasons import explain
from quiltsolve.patchwork.studies.review.remarks import Remark, Review
from quiltsolve.patchwork.studies.review.report import Loss, Report, ReviewedGame, Trend, review_games
from quiltsolve.patchwork.studies.review.review import look_again, review
from quiltsolve.proofs.verifying import Verification
from quiltsolve.runtime.intervals import Estimate

__all__ = [
    "LEVELS",
    "LEVEL_NOTES",
    "PATCHES",
    "TUNABLES",
    "Analysis",
    "Attempt",
    "Batch",
    "Bot",
    "Candidate",
    "Comparison",
    "DataSet",
    "Entry",
    "Estimate",
    "Exercise",
    "Explanation",
    "Fault",
    "Game",
    "Grade",
    "Loss",
    "Match",
    "MatchGame",
    "Move",
    "Packing",
    "Patch",
    "Player",
    "Prospect",
    "Race",
    "Rating",
    "Record",
    "Remark",
    "Report",
    "Review",
    "ReviewedGame",
    "Score",
    "Sprt",
    "Tournament",
    "Training",
    "Trend",
    "Tuning",
    "Turn",
    "Verification",
    "best_move",
    "drill",
    "engine_move",
    "evaluate",
    "evaluate_many",
    "explain",
    "grade",
    "highest_score",
    "look_again",
    "match",
    "move_name",
    "pack",
    "patch_name",
    "patch_table",
    "placement_values",
    "player",
    "race",
    "read_data_set",
    "read_results",
    "review",
    "review_games",
    "saved_game",
    "selfplay",
    "tournament",
    "train",
    "tune",
    "verify",
]
