import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import Game


def joined(times, edition="current", rows=0, **start):
    quilt = ["#" * 9] * rows + ["." * 9] * (9 - rows)
    players = [{"quilt": quilt, "buttons": 5, "income": 0, "time": time} for time in times]
    return Game({"edition": edition, "circle": [1, 2], "start": {"to_move": 0, "players": players, **start}})


def test_a_bonus_needs_its_square():
    joined((9, 9), rows=7, bonus=1).check_start()
    with pytest.raises(InputError, match="player 1 holds the bonus"):
        joined((9, 9), rows=6, bonus=1).check_start()


def test_leather_is_due_only_past_a_leather_space():
    joined((20, 18), "older", leather_due=True).check_start()
    for times in ((20, 18), (28, 26)):
        with pytest.raises(InputError, match="leather is due"):
            joined(times, leather_due=True).check_start()


def test_the_mask_marks_just_the_legal_moves():
    game = Game.new(seed=3)
    while not game.is_over():
        moves = game.legal_moves()
        assert game.action_mask().sum() == len(moves) and game.action_mask()[game.action(moves[-1])]
        game.push(moves[-1])
    assert not game.action_mask().any()
