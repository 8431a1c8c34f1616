import json
import random
import threading
from pathlib import Path

import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import Exercise, Game, review
from tests.patchwork.reference import move_values
from tests.patchwork.studies.review.test_review import close_ending

CLOSE_GAME = Path(__file__).parents[4] / "docs" / "close-game.json"


@pytest.fixture(scope="module")
def thrown():
    game = Game.load(CLOSE_GAME)
    return Exercise.of(game, review(game, nodes=8000).moves[30].to_dict())


def test_another_winning_move_is_accepted(thrown):
    assert thrown.must_win and thrown.best.split(":")[1] not in thrown.task
    attempt = thrown.judge("2:h5,i5,i6", nodes=20_000)
    assert (attempt.verdict, attempt.proven) == ("good", "win")
    assert [thrown.judge(move, nodes=20_000).verdict for move in (thrown.best, thrown.played)] == [
        "good",
        "bad",
    ]
    assert Exercise.from_dict(json.loads(json.dumps(thrown.to_dict()))) == thrown


def test_a_search_that_ends_too_soon_does_not_judge(thrown):
    stop = threading.Event()
    stop.set()
    assert thrown.judge("2:h5,i5,i6", nodes=1).verdict == "unknown"
    assert thrown.judge("2:h5,i5,i6", stop=stop).verdict == "unknown"


def test_bad_attempts_and_exercises_are_refused(thrown):
    with pytest.raises(InputError, match="not on offer"):
        thrown.judge("1")
    with pytest.raises(InputError, match="must_win"):
        Exercise.from_dict(thrown.to_dict() | {"must_win": "perhaps"})
    with pytest.raises(InputError, match="no fault"):
        Exercise.of(thrown.game, review(thrown.game, nodes=50).moves[9])


def test_every_move_is_judged_as_plain_minimax_judges_it():
    seen = set()
    for seed in range(14):
        game, dice = close_ending(seed), random.Random(seed)
        while not game.is_over():
            game.push(dice.choice(game.legal_moves()))
        for remark in [remark for remark in review(game, nodes=100_000).moves if remark.fault][:2]:
            exercise = Exercise.of(game, remark)
            values = move_values(exercise.game)
            best = max(values.values())
            for move, value in values.items():
                near = int(best) - int(value) <= exercise.allowance and (value > 0) == (best > 0)
                is_good = value > 0 if remark.threw_a_win else near
                attempt = exercise.judge(move, nodes=100_000)
                assert attempt.verdict == ("good" if is_good else "bad")
                assert attempt.better is None or (is_good and value < best)
                seen.add((remark.threw_a_win, is_good, value == best))
    assert seen >= {(True, True, True), (True, False, False), (False, False, False)}
