import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import Game, best_move, evaluate, placement_values
from quiltsolve.patchwork.analysis.named_moves import moves_to_list
from quiltsolve.patchwork.engine.results import Choice
from quiltsolve.patchwork.model.moves import decision_of
from tests.patchwork.reference import move_values, random_ending, random_game


@pytest.mark.parametrize("seed", range(30))
def test_named_moves_get_their_exact_values_best_first(seed):
    game = random_ending(seed)
    values = move_values(game)
    named = random.Random(seed).sample(sorted(values), min(len(values), 1 + seed % 4))
    found = best_move(game, nodes=500_000, moves=named)
    listed = [found, *found.alternatives]
    assert sorted(each.move for each in listed) == sorted(named)
    assert [values[each.move] for each in listed] == sorted((values[move] for move in named), reverse=True)
    for each in listed:
        value = values[each.move]
        assert (each.margin, each.exact, each.proven) == (int(value), True, "win" if value > 0 else "loss")
    if len(named) == 1 and len(values) > 1:
        assert values[found.comparison.moves[0].move] == max(values.values())

    for patch in {move.patch for move in game.legal_moves()} - {None}:
        best = max(value for move, value in values.items() if move.startswith(f"{patch}:"))
        placed = best_move(game, nodes=500_000, moves=[patch])
        assert (placed.move.patch, values[placed.move], placed.alternatives) == (patch, best, [])


@pytest.mark.parametrize("seed", range(40))
def test_top_adds_the_best_placements_of_a_named_patch_or_else_the_best_other_moves(seed):
    game = random_ending(seed)
    values = move_values(game)

    def listed(moves, top):
        found = best_move(game, nodes=1_000_000, moves=moves, top=top, hash_mb=2)
        every = [found, *found.alternatives]
        assert all(each.exact and each.margin == int(values[each.move]) for each in every)
        assert len({each.move for each in every}) == len(every)
        return [each.move for each in every]

    for patch in {move.patch for move in game.legal_moves()} - {None}:
        placed = sorted(
            (value for move, value in values.items() if move.startswith(f"{patch}:")), reverse=True
        )
        assert [values[move] for move in listed([patch], 3) if move.patch == patch] == placed[:3]
    worst, *_ = ranked = sorted(values, key=values.get)
    own, *others = listed([worst], 3)
    assert (own, len(others)) == (worst, min(len(values), 3) - 1)
    assert not others or values[others[0]] == values[ranked[-1]]
    assert [values[move] for move in listed(ranked[:4], 2)] == [values[move] for move in ranked[:4][::-1][:2]]


@pytest.mark.parametrize("search", ["alphabeta", "mcts"])
def test_top_with_named_moves_keeps_to_one_limit_in_an_opening(search):
    found = best_move(Game.new(1), nodes=6000, moves=[15, "advance"], top=5, search=search)
    assert sorted(each.move.patch or 0 for each in [found, *found.alternatives]) == [0, 15, 15, 15, 15]
    assert 6000 <= found.nodes < 6500


def test_a_patch_keeps_its_own_line_beside_a_named_placement_that_is_valued_higher():
    assert moves_to_list([7, 3], [Choice.of(7), Choice(decision_of(7))], top=1) == ([7, 3], [7, 3])


def test_any_iterable_names_its_moves():
    game = Game.new(seed=1)

    def judged(moves):
        return {**best_move(game, nodes=500, moves=moves).to_dict(), "seconds": 0}

    plain = judged(["15", "22"])
    for moves in (np.array([15, 22]), np.array(["15", "22"]), iter([15, "22"]), ("first", "1/2/0", "slot 2")):
        assert judged(moves) == plain
    assert judged("pass") == judged(["advance"])
    for empty in ([], np.array([]), iter(())):
        with pytest.raises(InputError, match="name from 1 to 20 moves"):
            judged(empty)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"moves": ["11"]}, "'11' is illegal: patch 11 costs 7"),
        ({"moves": ["leather"]}, "has no leather"),
        ({"moves": ["2"]}, "not on offer"),
        ({"moves": [None]}, "whole number"),
        ({"moves": ["pass"], "search": "classic"}, "cannot be told"),
        ({"moves": Game.new(1).legal_moves()}, "name from 1 to 20"),
    ],
)
def test_moves_that_cannot_be_judged(options, cause):
    with pytest.raises(InputError, match=cause):
        best_move(Game.new(1), nodes=1, **options)


def test_the_picture_shows_the_candidates_and_a_heat_map_for_each_bare_patch():
    found = best_move(Game.new(1), nodes=2000, moves=[15, "22:d1,a2,b2,c2,d2,a3"])
    words = [each.text for each in ElementTree.fromstring(found._repr_svg_()).iter()]
    for picture in (words, [part.strip() for part in str(found).replace("   ", "\n").splitlines()]):
        assert {found.move, found.alternatives[0].move, "Patch 15: points by cell"} <= set(picture)
        assert "Patch 22: points by cell" not in picture
    assert pickle.loads(pickle.dumps(found)).why == found.why


def test_placement_values_cover_every_placement_best_first():
    game = Game.new(1)
    values = placement_values(game, 15, nodes=1)
    assert sorted(values) == sorted(move for move in game.legal_moves() if move.patch == 15)
    assert list(values.values()) == sorted(values.values(), reverse=True)
    assert values["15:a1,a2,a3,b3,a4"] > values["15:e3,e4,e5,f5,e6"]
    with pytest.raises(InputError, match="without its cells"):
        placement_values(game, "pass")


def test_evaluate_is_the_movers_margin():
    data = random_ending(3).to_dict()
    level = evaluate(Game.from_dict(data))
    data["start"]["players"][data["start"]["to_move"]]["buttons"] += 20
    assert evaluate(Game.from_dict(data)) > level + 10
    over = random_game(1)
    assert evaluate(over) == over.scores()[over.to_move] - over.scores()[1 - over.to_move]
