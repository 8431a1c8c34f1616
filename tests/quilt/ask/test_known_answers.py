"""Verdicts from plain programs that share no code with this package."""

import itertools

import pytest

from quiltsolve.quilt import Rules, check, possible

READINGS = [
    Rules(neighbours=neighbours, corners=corners, wrap=wrap)
    for neighbours, corners, wrap in itertools.product(["one", "all"], [False, True], [False, True])
]
# A letter for each reading: as written, wrap, corners, both; then the same with neighbours "all".
SQUARES = {
    "small-square": "nyyy nynn",
    "baby-sudoku": "nyyy nynn",
    "magic-sudoku": "nnyy nnnn",
    "large-square": "yyyy nynn",
    "sudoku": "yyyy nynn",
    "mind-wrecking-sudoku": "nnyy nnnn",
}
VERDICTS = {"y": "possible", "n": "impossible"}


@pytest.mark.parametrize("method", ["auto", "dfs", "cpsat"])
@pytest.mark.parametrize("name", SQUARES)
def test_square_achievements_in_every_reading(name, method):
    answers = [possible(name, rules=rules, method=method) for rules in READINGS]
    assert [answer.verdict for answer in answers] == [VERDICTS[x] for x in SQUARES[name].replace(" ", "")]
    for rules, answer in zip(READINGS, answers, strict=True):
        if answer.verdict == "possible":
            assert name in check(answer.layout, rules=rules).achievements


@pytest.mark.parametrize(
    ("name", "shape", "as_written"),
    [
        ("rectangle", (6, 10), "possible"),
        ("magic-rectangle", (6, 10), "possible"),
        ("candy-striped", (6, 10), "impossible"),
        ("candy-striped", (10, 6), "possible"),
    ],
)
def test_nestortiles_rectangles(name, shape, as_written):
    assert possible(name, shape=shape).verdict == as_written
    assert possible(name, shape=shape, rules=Rules(neighbours="all")).verdict == "impossible"
