import functools
import random

import numpy as np
import pytest

from quiltsolve.native.bits import Wide
from quiltsolve.native.jit import kernel
from quiltsolve.native.lanes import new_record
from quiltsolve.patchwork import Game, best_move
from quiltsolve.patchwork.engine.baselines.greedy import greedy_move
from quiltsolve.patchwork.engine.context import new_context
from quiltsolve.patchwork.engine.endgame.fitting import can_complete_seven, can_pack
from quiltsolve.patchwork.engine.endgame.order import note_success
from quiltsolve.patchwork.engine.endgame.solver import Question, prove
from quiltsolve.patchwork.engine.evaluation.network import NETWORK, new_evaluator
from quiltsolve.patchwork.game.game import state_of
from quiltsolve.patchwork.game.notation import write_move
from quiltsolve.patchwork.model.bag import EMPTY_BAG, NO_BAG, add_to_bag
from quiltsolve.patchwork.model.bitboard import from_cells
from quiltsolve.patchwork.model.moves import ADVANCE
from quiltsolve.patchwork.model.state import MAX_MOVES, is_over, list_moves, margin, outcome, play, typed
from quiltsolve.runtime.limit import NO_LIMIT
from tests.patchwork import reference
from tests.patchwork.reference import cases, move_values, random_ending


def check_against_minimax(game):
    values = move_values(game)
    analysis = best_move(game, nodes=1_000_000, top=3, hash_mb=2)
    assert analysis.exact
    assert values[analysis.move] == max(values.values())
    assert len(analysis.alternatives) == min(len(values), 3) - 1
    for found in (analysis, *analysis.alternatives):
        assert (found.margin, found.win_chance) == (int(values[found.move]), values[found.move] > 0)
        end = game.copy()
        for move in found.line:
            end.push(move)
        assert end.scores()[game.to_move] - end.scores()[1 - game.to_move] == found.margin
        assert (end.winner() == game.to_move) == found.win_chance


@pytest.mark.parametrize("search", ["alphabeta", "mcts"])
@pytest.mark.parametrize("case", cases("endings"))
def test_known_endings(case, search):
    analysis = best_move(Game.from_dict(case["game"]), nodes=1_000_000, search=search)
    assert (analysis.exact, analysis.margin) == (True, case["margin"])
    assert analysis.move in case.get("winning_moves", case["best_moves"])


@pytest.mark.parametrize("first", range(0, 400, 50))
def test_small_endings_match_minimax(first):
    for seed in range(first, first + 50):
        check_against_minimax(random_ending(seed))


@kernel
def _plain_alphabeta(state, alpha, beta, moves, ply):
    """Every legal move, with no table and no bags; it reaches further than the reference."""
    if is_over(state):
        return outcome(margin(state))
    for i in range(list_moves(state, moves[ply])):
        child = play(state, moves[ply, i])
        if child.seat == state.seat:
            alpha = max(alpha, _plain_alphabeta(child, alpha, beta, moves, ply + 1))
        else:
            alpha = max(alpha, -_plain_alphabeta(child, -beta, -alpha, moves, ply + 1))
        if alpha >= beta:
            break
    return alpha


@pytest.mark.parametrize("seed", range(40))
def test_the_ends_of_real_games_match_a_plain_search(seed):
    game = Game.new(seed)
    while sum(player.time for player in game.players) < 93:
        game.push(write_move(greedy_move(state_of(game))))
    value = _plain_alphabeta(typed(state_of(game)), -999, 999, np.zeros((40, MAX_MOVES), np.int16), 0)
    analysis = best_move(game, nodes=1_000_000, hash_mb=2)
    assert (analysis.exact, analysis.margin, analysis.win_chance) == (True, int(value / 2), value > 0)


def test_a_proof_cut_short_is_not_exact():
    game = Game.from_dict(cases("endings")[2]["game"])
    assert not best_move(game, nodes=4).exact
    assert not best_move(game, nodes=1_000_000, search="classic").exact


def packings(empty, pieces):
    """What each way of sewing all the pieces leaves empty."""
    left = {empty}
    for piece in pieces:
        left = {rest - cells for rest in left for cells in reference.fitting(reference.ALL - rest, piece)}
    return left


@kernel
def _ask_about(context, empty, bag):
    return can_pack(context, empty, bag), can_complete_seven(context, empty, bag)


def test_packing_matches_brute_force():
    context = new_context(new_evaluator(new_record(NETWORK)), np.zeros(8, np.int64))
    dice, answers = random.Random(0), set()
    for _ in range(120):
        empty = frozenset((r, c) for r in range(4, 9) for c in range(4, 9) if dice.random() < 0.7)
        pieces = dice.sample(range(1, 14), dice.randint(1, 4)) + [0] * dice.randint(0, 2)
        ways = packings(empty, pieces)
        found = _ask_about(context, Wide(from_cells(empty)), functools.reduce(add_to_bag, pieces, EMPTY_BAG))
        assert found == (bool(ways), any(not left & square for left in ways for square in reference.SEVENS))
        answers.add(found)
    assert len(answers) == 3


def test_a_packing_question_cut_short_leaves_nothing_false_in_the_table():
    """Only buying patch 10 reaches the goal. It is tried last, and takes a search to fit beside the bag."""
    players = [
        {"quilt": ["." * 9] * 9, "buttons": 6, "income": 0, "time": 52},
        {"quilt": ["." * 9] * 9, "buttons": 6, "income": 0, "time": 53},
    ]
    game = Game.from_dict({"circle": [10], "start": {"to_move": 0, "bonus": None, "players": players}})
    state, bag = typed(state_of(game)), add_to_bag(EMPTY_BAG, 33)
    for nodes in range(1, 8):
        context = new_context(new_evaluator(new_record(NETWORK)), np.zeros(64, np.int64))
        context.worker.oldest = context.worker.generation = 1
        note_success(context, state, ADVANCE, True)
        for limit in (nodes, NO_LIMIT):
            context.worker.stopped, context.worker.node_limit = 0, limit
            value = prove(context, Question(state, bag, NO_BAG, 2 * 20, True), 1)
        assert value == 2 * (2 * 8 + 2 * 4 - 6 + 2)
