import functools
import itertools
import random

import pytest

from quiltsolve.patchwork.lab.arena.statistics import SequentialTest, elo, ratings, win_share
from quiltsolve.runtime.intervals import Estimate, mean_of


def pairs(dice, count, chance, seat_luck=0.0):
    """Pairs in which a share `seat_luck` of the circles decide the game by themselves."""
    return [
        0.5 if dice.random() < seat_luck else ((dice.random() < chance) + (dice.random() < chance)) / 2
        for _ in range(count)
    ]


@pytest.mark.parametrize(("chance", "seat_luck"), [(0.5, 0), (0.9, 0), (0.7, 0.6)])
def test_the_interval_holds_the_true_share_19_times_in_20(chance, seat_luck):
    dice, truth = random.Random(1), seat_luck / 2 + (1 - seat_luck) * chance
    found = [win_share(pairs(dice, 100, chance, seat_luck)) for _ in range(400)]
    assert 372 <= sum(low <= truth <= high for _, low, high in found) <= 392


def test_split_pairs_narrow_the_interval_and_a_clean_sweep_is_not_certain():
    assert win_share([0.5] * 80 + [0, 1] * 10).low > win_share([0, 1] * 50).low
    assert win_share([1] * 50) == pytest.approx((1, 0.9287, 1), abs=1e-4)
    assert win_share([0.5] * 5).low < 0.4


def test_elo_and_mean():
    assert elo(Estimate(0.5, 1 / 11, 1)) == (0, pytest.approx(-400), None)
    assert mean_of([1, 2, 3, 4, 5, 6]) == pytest.approx((3.5, 1.537, 5.463), abs=0.005)
    assert mean_of([2]) == (2, None, None)


def verdict(test, draw):
    while test.state.verdict == "undecided":
        test.add(draw())
    return test.state.verdict


@pytest.mark.parametrize(("gain", "right"), [(0, "not better"), (50, "better")])
def test_the_sequential_test_keeps_its_error_rate(gain, right):
    dice = random.Random(2)
    verdicts = [
        verdict(SequentialTest.of_elo(0, 50), lambda: pairs(dice, 1, 1 / (1 + 10 ** (-gain / 400)))[0])
        for _ in range(400)
    ]
    assert verdicts.count(right) >= 370


@pytest.mark.parametrize(("spread", "high"), [(3, 0.5), (3, 5), (15, 5), (25, 20)])
def test_the_test_on_margins_keeps_its_error_rate(spread, high):
    dice = random.Random(2)
    for mean, right in ((0, "not better"), (high, "better")):
        draw = functools.partial(dice.gauss, mean, spread)
        assert [verdict(SequentialTest(0, high, True), draw) for _ in range(400)].count(right) >= 370


def test_wilsons_interval_for_a_fractional_number_of_games():
    # These pairs are worth 2.4 games, so the bounds solve (p - 0.75)^2 = z^2 p (1 - p) / 2.4.
    _, *bounds = win_share([1, 0.5])
    assert bounds[0] < 0.75 < bounds[1]
    assert [(p - 0.75) ** 2 for p in bounds] == pytest.approx(
        [3.8415 * p * (1 - p) / 2.4 for p in bounds], 1e-4
    )


def test_rating_intervals_hold_the_true_ratings_19_times_in_20():
    dice, truth, held = random.Random(3), [-150, -50, 40, 160], 0
    for _ in range(150):
        scores = {
            (a, b): pairs(dice, 40, 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400)))
            for a, b in itertools.combinations(range(4), 2)
        }
        held += sum(
            low <= true <= high for true, (_, low, high) in zip(truth, ratings(4, scores), strict=True)
        )
    assert 555 <= held <= 590


def test_two_ratings_differ_by_the_elo_of_their_match_and_a_sweep_is_finite():
    first, second = ratings(2, {(0, 1): [1, 0.5] * 500})
    assert first.value == pytest.approx(-second.value) == pytest.approx(190.8 / 2, abs=0.2)
    assert 0 < ratings(2, {(0, 1): [1] * 10})[0].value < 400
