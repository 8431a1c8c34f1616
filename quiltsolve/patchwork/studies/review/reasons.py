"""Explaining moves that have been searched already."""

from quiltsolve.errors import InputError
from quiltsolve.patchwork.analysis import automa
from quiltsolve.patchwork.analysis.best_move import read_settings
from quiltsolve.patchwork.analysis.candidate import Candidate
from quiltsolve.patchwork.analysis.grading import NOISE
from quiltsolve.patchwork.analysis.why import Explanation, compare, placement_merits, sentence
from quiltsolve.patchwork.engine.engine import borrowed_engine
from quiltsolve.patchwork.game.game import Game, is_solo, read_game, solo_of, state_of
from quiltsolve.patchwork.game.notation import cell_names
from quiltsolve.patchwork.model.state import State
from quiltsolve.patchwork.studies.review.remarks import Remark, points_in_words


def explain(game: Game, better: Candidate, worse: Candidate) -> Explanation:
    """The sentences, the ledger and the table for two moves of one analysis of this position."""
    read_game(game, "explain")
    for each in (better, worse):
        if not isinstance(each, Candidate) or each.line[:1] != [each.move]:
            raise InputError("explain takes two moves as best_move lists them, each with its line")
        replay = game.copy()
        for move in each.line:
            replay.push(move)
    if (worse.win_chance, worse.margin) > (better.win_chance, better.margin):
        better, worse = worse, better
    if is_solo(game):
        if game.to_move:
            raise InputError("it is the Automa's turn, so there is no move to explain")
        return automa.compare(solo_of(game), better, worse)
    with borrowed_engine(read_settings()) as engine:
        return compare(engine, state_of(game), better, worse)


def decision_or_placement(state: State, fault: Remark) -> list[str]:
    """Which of the two was wrong, and by how much if both were."""
    merits = []
    placing = points_in_words(fault.lost_by_placement, fault.exact)
    if state.leather_due:
        words = "there was no decision to make, so the placement was the fault"
    elif fault.fault == "placement" and fault.best.patch == fault.move.patch:
        words = "the decision was right, and the placement wrong"
    elif fault.fault == "placement":
        place = cell_names(fault.best_placement.cells)
        does = "wins" if fault.threw_a_win else f"does {placing} better"
        words = f"the placement was the main fault: on {place} the same patch {does}"
        merits = placement_merits(state, fault.best_placement, fault.move)
    elif fault.threw_a_win and fault.move.cells:
        keeps = "keeps" if fault.exact else "was found to keep"
        words = f"the fault was the decision: no placement {keeps} the win"
    elif fault.lost_by_placement >= NOISE:
        words = f"the decision was the main fault, and the placement lost {placing} of the total"
    else:
        words = "the fault was the decision" + (", not the placement" if fault.move.cells else "")
    return [sentence(each) for each in (words, *merits)]
