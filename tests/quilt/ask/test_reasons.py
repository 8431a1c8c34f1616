import random

import pytest

from quiltsolve.quilt import Deal, Rules, possible, verify
from quiltsolve.quilt.proof.checkers.outline import outline_of


@pytest.mark.parametrize(
    ("goal", "within", "words"),
    [
        ("magic-rows", "8x8", "The 60 tiles need all 8 rows of the box, which cannot share 210 pips"),
        ("magic-columns", "8x9", "The 60 tiles need 8 or 9 columns of the box"),
    ],
)
def test_a_box_that_cannot_share_the_pips(goal, within, words):
    answer = possible(goal, within=within)
    assert answer.reason.startswith(words) and verify(answer.certificate()).valid


def test_a_box_that_can_share_them_is_not_ruled_out():
    assert possible("magic-rows", tiles="4x3", within="5x3", rules=Rules(corners=True)).verdict == "possible"


@pytest.mark.parametrize("holes", [3, 4, 5, 7, 10])
def test_the_bound_on_holes_is_drawn_as_a_wall_that_meets_it(holes):
    answer = possible(f"holes:{holes}", tiles="4x4")
    assert (
        f"at least {len(answer.marked)} tiles" in answer.reason and outline_of(answer.marked).holes == holes
    )


def test_each_rectangle_is_named():
    reason = possible("magic-rectangle", rules=Rules(neighbours="all")).reason
    assert "6x10 and 2x30 (either way round)" in reason and "5x12, 4x15, 3x20 and 1x60 (either" in reason


def test_a_pattern_leads_with_its_clash():
    argued = possible("sudoku", tiles="4x4", pattern="1 3 ? ? / ? ? ? ? / ? ? 2 ? / ? 4 ? C?")
    assert argued.reason.startswith("These clash: ?1 in row 1, column 1; ?3 in row 1, column 2. Shade")
    searched = possible("distinct-colours:rows", tiles="3x2", pattern="A1 ? A? / B? ? ?")
    assert searched.reason.startswith("These clash: A1 in row 1, column 1; A? in row 1, column 3. Drop")
    assert (argued.marked, searched.marked) == ([(0, 0), (0, 1)], [(0, 0), (0, 2)])


def test_an_argument_names_only_the_goals_that_it_needs():
    answer = possible("distinct-colours:columns", "distinct-pips:rows", tiles="3x4", shape="4x3")
    assert answer.clash == ["distinct-colours:columns"]


def test_only_the_tiles_that_are_drawn_lose_a_deal():
    deal, chance = Deal.new(seed=59), random.Random(1)
    answer = possible(deal=deal)
    assert answer.reason.startswith("The top 21 tiles") and "A2*   A1   A?" in str(answer)
    shown = [row for (row, _), tile in answer.picture.pattern.items() if tile.pip]
    for _ in range(20):
        stacks = deal.stacks
        for row, pips in enumerate(stacks.values()):
            top = shown.count(row)
            pips[top:] = chance.sample(pips[top:], len(pips) - top)
        assert possible(deal=stacks).verdict == "impossible"


@pytest.mark.parametrize(("goal", "words"), [("sudoku", "B2 and D2"), ("candy-striped", "B2, C3 and D2")])
def test_a_start_leads_with_the_tiles_that_spoil_it(goal, words):
    answer = possible(goal, start="A1 B2 C3 D2 / . C1 . .")
    assert answer.reason.startswith(f"{words} clash with {goal}.") and "B2*" in str(answer)
    assert "On the table" in answer.to_svg() and verify(answer.certificate()).valid
