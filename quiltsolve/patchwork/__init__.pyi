from .analysis.best_move import best_move, evaluate, evaluate_many, placement_values
from .analysis.candidate import Candidate
from .analysis.grading import Grade, grade
from .analysis.ledger import Entry
from .analysis.levels import LEVEL_NOTES, LEVELS, engine_move
from .analysis.result import Analysis
from .analysis.why import Comparison, Explanation
from .draw.names import patch_name
from .engine.params import TUNABLES
from .game.automa import AutomaScore, AutomaSide
from .game.game import Game, Player, Score
from .game.notation import Move, move_name
from .game.turns import Turn
from .lab.arena.match import Estimate, Fault, Match, match
from .lab.arena.results import MatchGame, read_results, saved_game
from .lab.arena.statistics import Sprt
from .lab.arena.tournament import Rating, Tournament, tournament
from .lab.arena.tuning import Tuning, tune
from .lab.automa.training import train_automa
from .lab.learning.batch import Batch
from .lab.learning.dataset import selfplay
from .lab.learning.reader import DataSet, read_data_set
from .lab.players.bot import Bot, player
from .lab.training.loop import Training, train
from .model.automa import CARDS, Card
from .model.patches import PATCHES, Patch
from .model.worth import patch_table
from .studies.packing.pack import Packing, pack
from .studies.packing.proof.certificate import Verification, verify
from .studies.race.race import Prospect, Race, race
from .studies.record.highest import Record, highest_score
from .studies.review.drill import drill
from .studies.review.exercise import Attempt, Exercise
from .studies.review.reasons import explain
from .studies.review.remarks import Remark, Review
from .studies.review.report import Loss, Report, ReviewedGame, Trend, review_games
from .studies.review.review import look_again, review

__all__ = [
    "CARDS",
    "LEVELS",
    "LEVEL_NOTES",
    "PATCHES",
    "TUNABLES",
    "Analysis",
    "Attempt",
    "AutomaScore",
    "AutomaSide",
    "Batch",
    "Bot",
    "Candidate",
    "Card",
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
    "train_automa",
    "tune",
    "verify",
]
