"""The engine's answers about named moves and about who wins, against plain minimax."""

import random

import pytest

from quiltsolve.patchwork import Game
from quiltsolve.patchwork.engine.baselines.greedy import greedy_move
from quiltsolve.patchwork.engine.engine import Engine, Settings
from quiltsolve.patchwork.engine.evaluation import weights
from quiltsolve.patchwork.engine.results import Choice
from quiltsolve.patchwork.game.game import state_of
from quiltsolve.patchwork.game.notation import read_move, write_move
from quiltsolve.patchwork.model.moves import decision_of
from quiltsolve.patchwork.model.state import is_over, play, spaces_left
from quiltsolve.runtime.limit import Limit
from tests.patchwork.reference import move_values, random_ending, random_game

AMPLE = Limit(nodes=1_000_000)


@pytest.fixture(scope="module")
def engine():
    return Engine(Settings("alphabeta", 1, 2, weights.shipped()))


def endings(count):
    for game in map(random_ending, range(count)):
        yield state_of(game), {read_move(move): value for move, value in move_values(game).items()}


def greedy_states(seed):
    state = state_of(Game.new(seed))
    while not is_over(state):
        yield state
        state = play(state, greedy_move(state))


@pytest.mark.parametrize("threads", [1, 2])
def test_named_moves_and_bare_patches_get_their_exact_values(threads):
    engine, dice = Engine(Settings("alphabeta", threads, 2, weights.shipped())), random.Random(0)
    for state, values in endings(40):
        named, bare = dice.choice(list(values)), decision_of(dice.choice(list(values)))
        best_of_bare = max(value for move, value in values.items() if decision_of(move) == bare)
        result = engine.think(state, AMPLE, choices=[Choice.of(named), Choice(bare)])
        assert [line.points for line in result.lines] == sorted([values[named], best_of_bare], reverse=True)
        assert all(values[line.moves[0]] == line.points for line in result.lines)
        assert named in [line.moves[0] for line in result.lines]
        assert result.exact and result.wins == (result.lines[0].points > 0)


def test_the_winner_is_proven_with_a_winning_move(engine):
    for state, values in endings(150):
        proof, worst = engine.prove(state, AMPLE), min(values, key=values.get)
        assert proof.wins == (max(values.values()) > 0)
        assert not proof.wins or values[proof.move] > 0
        assert engine.prove(state, AMPLE, choice=Choice.of(worst), remember=True).wins == (values[worst] > 0)


def test_whatever_is_proven_in_a_search_cut_short_is_true(engine):
    kinds = set()
    for state, values in endings(60):
        bare = [Choice(decision) for decision in {decision_of(move) for move in values}]
        for nodes in (10, 40, 150):
            for result in (
                engine.think(state, Limit(nodes=nodes), 3),
                engine.think(state, Limit(nodes=nodes), choices=bare),
            ):
                kinds.add((result.exact, result.wins))
                assert result.wins in (None, max(values.values()) > 0)
                assert not result.wins or result.lines[0].wins
                assert len({line.moves[0] for line in result.lines}) == len(result.lines)
                for line in result.lines:
                    assert line.wins in (None, values[line.moves[0]] > 0)
                    assert line.wins in (None, line.points > 0)
                    assert not line.exact or line.points == values[line.moves[0]]
    assert len(kinds) == 5


def test_going_backwards_reuses_proofs(engine):
    states = [state for state in greedy_states(3) if spaces_left(state) <= 22][::-1]
    afresh = [engine.think(state, AMPLE) for state in states]
    onwards = [engine.think(state, AMPLE, remember=state != states[0]) for state in states]
    assert [result.lines[0].points for result in onwards] == [result.lines[0].points for result in afresh]
    assert engine.prove(states[-1], AMPLE, remember=True).nodes < engine.prove(states[-1], AMPLE).nodes


def test_named_moves_are_valued_in_the_middle_of_a_game(engine):
    state, limit = list(greedy_states(1))[12], Limit(nodes=30_000)
    best = engine.think(state, limit).lines[0]
    patch = decision_of(greedy_move(state))
    values = engine.placement_values(state, patch, limit)
    worst = min(values, key=values.get)
    lines = engine.think(state, limit, choices=[Choice.of(worst), Choice.of(best.moves[0])]).lines
    assert [line.moves[0] for line in lines] == [best.moves[0], worst]
    assert lines[0].points == pytest.approx(best.points, abs=2)
    assert engine.think(state, limit, choices=[Choice(patch)]).lines[0].points > lines[1].points


def test_every_placement_gets_a_value(engine):
    game = Game.new(1)
    patch = game.legal_moves()[-1].patch
    values = engine.placement_values(state_of(game), patch, Limit(nodes=1))
    assert set(map(write_move, values)) == {move for move in game.legal_moves() if move.patch == patch}
    for move in list(values)[::40]:
        assert values[move] == -engine.evaluate(play(state_of(game), move))


def test_a_finished_game_is_evaluated_by_its_scores(engine):
    game = random_game(1)
    assert engine.evaluate(state_of(game)) == game.scores()[game.to_move] - game.scores()[1 - game.to_move]


def test_threads_and_a_kept_table_change_no_exact_value(engine):
    """These endings are deep enough for threads to put off each other's tries."""
    crowded = Engine(Settings("alphabeta", 3, 1, weights.shipped()))
    for seed in range(4):
        for state in (state for state in greedy_states(seed) if 14 <= spaces_left(state) <= 24):
            alone, together = engine.think(state, AMPLE), crowded.think(state, Limit(100))
            assert alone.exact and together.exact
            assert alone.lines[0].points == together.lines[0].points
