import threading

import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import Game, best_move
from quiltsolve.patchwork.analysis.best_move import read_settings
from quiltsolve.patchwork.engine.engine import Engine
from quiltsolve.patchwork.game.game import state_of
from quiltsolve.patchwork.game.notation import write_move
from quiltsolve.runtime.limit import Limit
from tests.patchwork.reference import move_values, random_ending, random_game

SEARCHES = ["alphabeta", "mcts", "classic"]


@pytest.mark.parametrize("search", ["alphabeta", "mcts"])
def test_the_searches_agree_with_minimax_in_small_endings(search):
    """They try only the likelier placements, so a few misses are allowed."""
    no_solver = {"solver_reach": 0, "least_reach": 0, "winner_reach": 0}
    engine, right, close = Engine(read_settings(search, 1, 4, None, no_solver)), 0, 0
    for seed in range(100):
        game = random_ending(seed)
        values, line = move_values(game), engine.think(state_of(game), Limit(nodes=5000)).lines[0]
        assert line.wins is None
        right += values[write_move(line.moves[0])] == max(values.values())
        close += abs(line.points - max(values.values())) < 1
    assert right >= 95 and close >= 85


@pytest.mark.parametrize("search", SEARCHES)
def test_a_node_budget_is_kept_and_repeats_whatever_came_before(search):
    game = random_game(2, plies=10)
    first = best_move(game, nodes=20_000, search=search).to_dict()
    best_move(random_game(3, plies=12), nodes=50_000, search=search)
    again = best_move(game, nodes=20_000, search=search).to_dict()
    assert first | {"seconds": 0} == again | {"seconds": 0}
    assert 20_000 <= first["nodes"] < 20_200 and not first["exact"]


@pytest.mark.parametrize("search", ["alphabeta", "mcts"])
@pytest.mark.parametrize("threads", [1, 3])
def test_every_position_of_a_game_gets_distinct_legal_moves(search, threads):
    game = Game.new(5)
    while not game.is_over():
        analysis = best_move(game, nodes=4000, search=search, top=5, threads=threads, hash_mb=1)
        found, legal = [analysis, *analysis.alternatives], game.legal_moves()
        assert len({each.move for each in found} & set(legal)) == min(5, len(legal))
        assert [each.margin for each in found] == sorted((each.margin for each in found), reverse=True)
        assert {each.move.patch for each in found} == {move.patch for move in legal}
        game.push(analysis.move)


def test_mcts_goes_on_in_a_full_tree():
    assert best_move(Game.new(5), nodes=150_000, search="mcts", hash_mb=1).nodes >= 150_000


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("plies", [0, 25])
def test_a_stopped_search_still_answers(search, plies):
    stop, game = threading.Event(), random_game(1, plies)
    stop.set()
    assert best_move(game, seconds=100_000, search=search, stop=stop).move in game.legal_moves()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seconds": 1, "nodes": 1}, "not both"),
        ({"seconds": 0}, "above 0"),
        ({"search": "mtcs"}, "did you mean 'mcts'"),
        ({"threads": 1000}, "threads"),
        ({"top": 0}, "moves to list"),
        ({"hash_mb": 10**9}, "hash size"),
        ({"weights": __file__}, "not a weights file"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(InputError, match=cause):
        best_move(Game.new(1), **options)


def test_a_hash_size_beyond_the_memory_is_refused():
    with pytest.raises(InputError, match="not enough memory"):
        Engine(read_settings("alphabeta", 1, 1, None)._replace(megabytes=1 << 40))


def test_a_finished_game_has_no_best_move():
    with pytest.raises(InputError, match="over"):
        best_move(random_game(1))
