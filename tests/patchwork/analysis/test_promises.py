"""What holds of every answer: certainty only with a proof, no later change, and one-line errors."""

import copy
from pathlib import Path

import numpy as np
import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import (
    Candidate,
    Game,
    best_move,
    evaluate,
    evaluate_many,
    patch_table,
    placement_values,
    race,
)
from quiltsolve.patchwork.analysis.candidate import held_below, percent
from tests.patchwork.reference import move_values, random_ending, random_game
from tests.release.test_saved_files import SAVED


def check_certainty(game, answer):
    values = move_values(game)
    for each in [answer, *answer["alternatives"], *(answer.get("comparison") or {"moves": []})["moves"]]:
        assert {0: "loss", 1: "win"}.get(each["win_chance"]) == each["proven"]
        assert each["proven"] in (None, "win" if values[each["move"]] > 0 else "loss")
        assert not each["exact"] or each["margin"] == int(values[each["move"]])


@pytest.mark.parametrize("options", [{}, {"top": 3}, {"search": "mcts"}, {"search": "classic"}])
def test_a_chance_is_0_or_1_only_with_a_true_proof(options):
    for game in map(random_ending, range(25)):
        for nodes in (5, 40, 119):
            check_certainty(
                game, best_move(game, nodes=nodes, hash_mb=1, **options).to_dict(why=nodes == 119)
            )
        if "search" not in options:
            named = best_move(game, nodes=60, moves=game.legal_moves()[-1:], hash_mb=1, **options)
            check_certainty(game, named.to_dict(why=False))


def test_the_rival_of_a_proven_loss_has_no_chance_only_with_a_proof(cli):
    path = Path(__file__).with_name("cases") / "lost_ending.json"
    answer = cli("patchwork", "best", path, "--nodes", 119, "--json").json
    assert answer["proven"] == "loss" and len(answer["comparison"]["moves"]) == 2
    check_certainty(Game.load(path), answer)


def test_a_rival_held_below_a_loss_is_lost_only_if_all_moves_are():
    lost, rival = Candidate("a", -3, 0.0, [], True, "loss"), Candidate("b", 1, 0.7, [], False, None)
    assert held_below(rival, lost, True) == Candidate("b", -3, 0.0, [], False, "loss")
    assert held_below(rival, lost, False) == Candidate("b", -3, 0.7, [], False, None)


def test_only_certainty_is_printed_as_0_or_100_percent():
    assert [*map(percent, (0, 0.001, 0.42, 0.999, 1))] == ["0%", "1%", "42%", "99%", "100%"]
    assert Candidate("a", 90, 0.999, [], False, None).outlook.endswith("99%")


@pytest.mark.parametrize("wrong", [print, 0, 2.5, b"weights.npz", [], {}, "", "a\0b", np.zeros(2)])
def test_weights_that_are_no_path_are_refused(wrong):
    game = Game.new(1)
    for ask in (best_move, evaluate, lambda game, **options: evaluate_many([game], **options)):
        with pytest.raises(InputError, match="file"):
            ask(game, weights=wrong)


@pytest.mark.parametrize("wrong", [print, object(), {"a": 1}, [[None]]])
def test_every_option_refuses_a_value_of_the_wrong_kind(wrong):
    game = Game.new(1)
    options = {
        best_move: "game seconds nodes moves search top threads hash_mb stop",
        placement_values: "game patch seconds nodes stop",
        race: "game time_limit stop",
        evaluate: "game",
        evaluate_many: "games",
        patch_table: "at sort",
    }
    for function, names in options.items():
        for name in names.split():
            usual = {key: value for key, value in {"game": game, "patch": 15}.items() if key in names.split()}
            with pytest.raises(InputError):
                function(**usual | {name: wrong})


def test_no_answer_changes_after_later_questions_or_moves():
    def answers(game):
        patch = game.legal_moves()[-1].patch
        return [
            best_move(game, nodes=2000, top=3),
            best_move(game, nodes=2000, moves=[patch], top=2),
            placement_values(game, patch, nodes=1),
            evaluate_many([game, game.at(0)]),
        ]

    def plain(found):
        return [found[0].to_dict(), found[1].to_dict(), found[2], found[3].tolist()]

    game = Game.new(1)
    kept = answers(game)
    expected = plain(copy.deepcopy(kept))
    game.push(kept[0].move)
    answers(Game.new(2))
    assert plain(kept) == expected


def test_many_positions_are_evaluated_as_each_is_alone():
    game, old = random_game(3), SAVED / "weights.npz"
    positions = [game.at(moves) for moves in range(len(game.moves) + 1)]
    assert any(position.leather_due for position in positions)
    assert evaluate_many(positions).tolist() == [evaluate(position) for position in positions]
    assert evaluate_many(positions[:3], weights=old).tolist() == [
        evaluate(it, weights=old) for it in positions[:3]
    ]
    assert evaluate_many([]).shape == (0,)

    def one_game_as_it_goes():
        replay = game.at(0)
        for move in game.moves:
            yield replay
            replay.push(move)

    assert (evaluate_many(one_game_as_it_goes()) == evaluate_many(positions[:-1])).all()
