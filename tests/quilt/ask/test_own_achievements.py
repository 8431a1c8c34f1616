import random
from dataclasses import replace

import pytest

from quiltsolve import InputError
from quiltsolve.quilt import Achievement, Game, Rules, possible
from quiltsolve.quilt.model.goals.achievements import ACHIEVEMENTS
from quiltsolve.quilt.model.layout import tiles_of
from quiltsolve.quilt.model.tiles import parse_tile_set
from quiltsolve.quilt.proof.checkers.goal_checker import Finished
from quiltsolve.quilt.proof.judge import earned, meets
from tests.quilt.reference import wins_in_any_shape

LINES = [(), (), (), "rows", "columns", ["rows", "columns"]]


def own(chance, **more):
    return Achievement(
        "own", **{key: chance.choice(LINES) for key in ("equal_totals", "distinct_pips", "striped")}, **more
    )


def test_every_solver_agrees_with_brute_force():
    chance, verdicts = random.Random(1), set()
    for goal in {own(chance, rectangle=chance.random() < 0.2): 0 for _ in range(40)}:
        verdict = (
            "possible"
            if any(meets(Finished(quilt, False), goal) for quilt in wins_in_any_shape("3x2", Rules()))
            else "impossible"
        )
        for options in ({}, {"method": "dfs"}, {"method": "cpsat"}, {"start": "A1"}):
            assert possible(goal, tiles="3x2", **options).verdict == verdict, (goal, options)
        verdicts.add(verdict)
    assert verdicts == {"possible", "impossible"}


def test_both_searches_agree_on_larger_rectangles():
    chance = random.Random(2)
    for _ in range(30):
        goal, rules = own(chance), Rules(wrap=chance.random() < 0.5, corners=chance.random() < 0.5)
        asked = {
            "tiles": chance.choice(["3x4", "4x3"]),
            "shape": chance.choice(["3x4", "6x2"]),
            "rules": rules,
        }
        assert (
            len({possible(goal, **asked, method=method).verdict for method in ("auto", "dfs", "cpsat")}) == 1
        ), goal


def test_the_checker_reads_fields_as_it_reads_names():
    for name in ("ghost", "magic-rectangle", "candy-striped", "sudoku"):
        layout = possible(name).layout
        tiles = parse_tile_set("6x6" if name == "sudoku" else "nestortiles")
        finished = Finished(tiles_of(layout), False)
        by_fields = [key for key, goal in ACHIEVEMENTS.items() if meets(finished, replace(goal, name="own"))]
        assert by_fields == earned(tiles_of(layout), tiles, Rules(), resized=True)


def test_what_an_own_achievement_cannot_do():
    eyes = Achievement("ghost", holes=3)
    assert possible(eyes).certificate() is None
    with pytest.raises(InputError, match="13 achievements"):
        Game.new(eyes)
    with pytest.raises(InputError, match="kind of line"):
        Achievement("cross", distinct_pips="diagonals")


def test_an_own_square_keeps_its_size():
    assert possible(Achievement("x", square=3), tiles="4x4", rules=Rules(wrap=True)).layout.shape == (3, 3)
    with pytest.raises(InputError, match="one size at a time"):
        possible(Achievement("x", square=3), "sudoku", tiles="4x4")
