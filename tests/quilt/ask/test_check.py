import pytest

from quiltsolve.quilt import Rules, check, possible
from quiltsolve.quilt.model.goals.achievements import ACHIEVEMENTS

RING = "A1 B2 C1 / D2 . A2 / B1 C2 D1"
TWO_RINGS = "A1 B2 C1 D2 E1 / G2 . F2 . A2 / F1 E2 D1 C2 B1 / . . . G1 ."


def test_a_plain_win():
    result = check("A1 B2 C1 A2 / . . . B1 / . . . C2")
    assert result.to_dict() == {
        "win": True,
        "achievements": [],
        "order": [[0, 0], [0, 1], [0, 2], [0, 3], [1, 3], [2, 3]],
        "reason": result.reason,
    }


@pytest.mark.parametrize(
    ("layout", "options", "words"),
    [
        ("A1 A2 / B1 B2", {}, "4 pieces"),
        ("A1 B2 . A2 B1", {}, "2 pieces"),
        ("A1 B2 A1 B1", {}, "A1 (row 1, column 1) is used 2 times"),
        ("A1 B2", {}, "lacks A2, B1"),
        (RING, {"tiles": "3x2"}, "D2 (row 2, column 1) is not in the set"),
        (RING, {"tiles": "nestortiles"}, "and 46 more"),
        (RING, {"rules": Rules(neighbours="all", corners=True)}, "B2 (row 1, column 2) touches"),
        ("A1 B1", {"rules": Rules(wrap=True)}, "2 pieces"),
    ],
)
def test_faults(layout, options, words):
    result = check(layout, **options)
    assert (result.win, result.achievements, result.order) == (False, [], None)
    assert words in result.reason


def test_each_switch_matters():
    wrapped = "A1 B2 A3 B1 A2 B3"
    assert (check(wrapped).win, check(wrapped, rules=Rules(wrap=True)).win) == (False, True)
    stairs = "A1 B2 C1 . . . / . . . A2 B1 C2"
    assert (check(stairs).win, check(stairs, rules=Rules(corners=True)).win) == (False, True)
    block = "A1 B2 C1 / C2 B1 A2"
    assert (check(block).win, check(block, rules=Rules(neighbours="all")).win) == (True, False)


@pytest.mark.parametrize(
    ("layout", "holes"),
    [
        (RING, ["donut"]),
        (TWO_RINGS, ["donut", "ghost"]),
        (". D1 . / A1 B2 C1 / C2 . A2 / B1 D2 .", []),
        ("A1 B2 C1 D2 / G2 . E2 B1 / F1 C2 . A2 / F2 E1 D1 G1", ["donut"]),
    ],
)
def test_holes_join_and_leak_through_corners(layout, holes):
    result = check(layout, rules=Rules(corners=True))
    assert result.win, result.reason
    assert [name for name in result.achievements if name in ("donut", "ghost")] == holes


def test_stripes_skip_gaps_and_pass_a_lone_tile():
    assert (
        "candy-striped"
        in check("A1 . B1 / . C2 A2 / . . C1 / . . B2", rules=Rules(corners=True)).achievements
    )
    assert "candy-striped" not in check("A1 B2 C1 A2 B1 C2").achievements


def test_a_strip_earns_the_magic_of_its_one_line():
    assert check("A1 B2 C1 A2 B1 C2").achievements == ["rectangle", "magic-rows"]


def test_a_square_earns_the_achievements_of_its_size():
    rules = Rules(corners=True)
    layout = possible("mind-wrecking-sudoku", rules=rules).layout
    for tiles in (None, "nestortiles"):
        earned = set(check(layout, rules=rules, tiles=tiles).achievements)
        assert {"magic-rectangle", "large-square", "sudoku", "mind-wrecking-sudoku"} <= earned
        assert not {"small-square", "baby-sudoku", "magic-sudoku"} & earned
    sudoku = check(possible("sudoku").layout).achievements
    assert "sudoku" in sudoku
    assert "mind-wrecking-sudoku" not in sudoku


def test_the_checker_and_the_definitions_know_the_same_achievements():
    assert {*check("A1").achievements, *check(TWO_RINGS).achievements} == set(ACHIEVEMENTS)
