import pytest

from quiltsolve.patchwork.engine.results import Bounds, RootMove, in_order


@pytest.mark.parametrize(
    ("tie", "guess", "margins"),
    [(-0.5, -0.5, [0, 0, -0.5]), (0.5, 0.5, [0, 0, 0]), (0.5, -0.25, [0, 0, -0.25])],
)
def test_proven_ties_and_estimates_are_listed_in_the_order_of_their_margins(tie, guess, margins):
    def solved(points, move):
        return RootMove(points, [move], Bounds(int(2 * points), int(2 * points), move), points > 0)

    listed = in_order([solved(tie, 1), RootMove(guess, [2]), solved(-0.5, 3)], best_first=True)
    assert [line.margin for line in listed] == margins and listed[0].moves == [1]


def test_an_estimate_does_not_pass_the_searched_best_and_loses_if_that_does():
    lost = RootMove(-2, [1]).within(Bounds(high=-3))
    listed = in_order([lost, RootMove(-7, [2]), RootMove(4, [3])], best_first=True)
    assert [(line.moves[0], line.points, line.wins) for line in listed] == [
        (1, -2, False),
        (3, -2, False),
        (2, -7, False),
    ]


def test_among_choices_a_proven_win_leads_with_the_move_that_proves_it():
    won = RootMove(-1, [1, 5]).within(Bounds(low=2, move=9))
    listed = in_order([RootMove(3, [2]), won, RootMove(6, [3])], best_first=False)
    assert [(line.moves, line.points) for line in listed] == [([9], 1), ([3], 6), ([2], 3)]


def test_a_lower_bound_belongs_only_to_the_move_that_reaches_it():
    bounds = Bounds(-8, 6, move=9)
    assert [RootMove(0, [move]).within(bounds).bounds for move in (9, 1)] == [bounds, Bounds(high=6)]
