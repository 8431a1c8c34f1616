import random

import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import Game
from quiltsolve.patchwork.game.game import game_at, state_of


def joined(times, edition="current", rows=0, income=0, circle=(1, 2), **start):
    quilt = ["#" * 9] * rows + ["." * 9] * (9 - rows)
    players = [{"quilt": quilt, "buttons": 5, "income": income, "time": time} for time in times]
    return Game({"edition": edition, "circle": circle, "start": {"to_move": 0, "players": players, **start}})


def test_a_bonus_needs_its_square():
    joined((9, 9), rows=7, bonus=1).check_start()
    with pytest.raises(InputError, match="player 1 holds the bonus"):
        joined((9, 9), rows=6, bonus=1).check_start()


def test_leather_is_due_only_past_a_leather_space():
    joined((20, 18), "older", leather_due=True).check_start()
    for times in ((20, 18), (28, 26)):
        with pytest.raises(InputError, match="leather is due"):
            joined(times, leather_due=True).check_start()


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"times": (9, 9), "income": 1}, "an empty quilt"),
        ({"times": (0, 9), "rows": 1}, "still on space 0"),
        ({"times": (9, 9), "rows": 1, "income": 20}, "incomes add up"),
        ({"times": (9, 9), "rows": 1, "circle": range(2, 34)}, "more than the 2 cells"),
    ],
)
def test_quilts_hold_only_what_has_left_the_circle(position, cause):
    with pytest.raises(InputError, match=cause):
        joined(**position).check_start()


@pytest.mark.parametrize("edition", ["current", "older"])
def test_every_position_of_a_real_game_passes(edition):
    game, chance = Game.new(seed=5, edition=edition), random.Random(5)
    while not game.is_over():
        game.push(chance.choice(game.legal_moves()))
        game_at(state_of(game), edition).check_start()
    assert sum(move.startswith("leather") for move in game.moves) == 5


def test_the_mask_marks_just_the_legal_moves():
    game = Game.new(seed=3)
    while not game.is_over():
        moves = game.legal_moves()
        assert game.action_mask().sum() == len(moves) and game.action_mask()[game.action(moves[-1])]
        game.push(moves[-1])
    assert not game.action_mask().any()
