"""A puzzle as people type or export it is the puzzle with ? in its open cells."""

import numpy as np
import pytest

from quiltsolve import InputError
from quiltsolve.quilt import Pattern, count, dimacs, possible, puzzle, solutions
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.model.readings import AS_WRITTEN

ROWS = ["1..4..", ".1..4.", "..5..2", "4..1..", ".6..3.", "..4..1"]
HOLLOW = ["......", ".1..4.", "..5...", "4..1..", ".6..3.", "......"]  # nothing on three of its sides


def spaced(rows, blank, gap=" "):
    return "\n".join(gap.join(blank if cell == "." else cell for cell in row) for row in rows)


def boxed(rows, rule, bar, gap=" ", frame=""):
    lines = [f"{frame}{gap.join(row[:3])}{bar}{gap.join(row[3:])}{frame}" for row in rows]
    return "\n".join([*[rule][: len(frame)], *lines[:2], rule, *lines[2:4], rule, *lines[4:]])


def forms(rows):
    for blank in ".0_-?":
        yield from (spaced(rows, blank, gap) for gap in (" ", "", ","))
        yield "".join(rows).replace(".", blank)
    yield from (spaced(rows, "", gap) for gap in ",;\t")
    yield f"Puzzle 1,,,,,\n{spaced(rows, '', ',')}\n"
    yield "Grid 01\n" + spaced(rows, "0", "")
    yield " ".join("".join(rows))
    yield "/".join(rows)
    yield boxed(rows, "------+------", " | ")
    yield boxed(rows, "-------------", " | ")
    yield boxed(rows, "---+---", "|", "")
    yield boxed(rows, "- - -+- - -", " ", "")
    yield boxed(rows, "+=====+=====+", "|", frame="|")
    yield boxed(rows, "\u251c\u2500\u2500\u253c\u2500\u2500\u2524", " \u2502 ", frame="\u2502")
    yield rows
    numbers = np.array([[int(cell.replace(".", "0")) for cell in row] for row in rows])
    yield from (numbers, np.where(numbers, numbers, np.nan))


def parsed(goals, pattern, tiles=None, shape=None):
    return parse_problem(goals, AS_WRITTEN, tiles, shape, pattern=pattern)


@pytest.mark.parametrize("rows", [ROWS, HOLLOW])
@pytest.mark.parametrize(("goals", "tiles", "shape"), [(["sudoku"], None, None), ([], "6x6", "6x6")])
def test_in_a_full_shape_every_kind_of_blank_is_an_open_cell(rows, goals, tiles, shape):
    expected = parsed(goals, spaced(rows, "?"), "6x6")
    assert len(expected.pins) == sum(cell != "." for row in rows for cell in row)
    for form in forms(rows):
        assert parsed(goals, form, tiles, shape) == expected, form
        assert parsed(goals, Pattern(form), tiles, shape) == expected, form


def test_every_question_reads_blanks(cli, tmp_path):
    (tmp_path / "sudoku.txt").write_text(text := boxed(ROWS, "------+------", " | "))
    answer = cli("quilt", "possible", "sudoku", "--pattern", tmp_path / "sudoku.txt", "--json").json
    assert answer["verdict"] == "possible" and answer["layout"][2][2].endswith("5")
    assert "read as" not in answer["reason"]
    assert count("sudoku", pattern=text).pip_grids == len(list(solutions("sudoku", pattern=text))) > 0
    assert puzzle("sudoku", pattern=text).pattern[2][2] == "?5"
    assert dimacs("sudoku", pattern=text) == dimacs("sudoku", pattern=spaced(ROWS, "?"))


@pytest.mark.parametrize(
    "text", ["1... .... .3.. ....".replace(" ", "\n"), "1000000003000000", "1,,,\n,,,\n,3,,\n,,,4"]
)
def test_a_square_takes_its_size_from_the_puzzle(text, cli):
    assert str(parsed(["sudoku"], text).tiles) == "4 colours x pips 1-4"
    assert cli("quilt", "count", "sudoku", "--pattern", "-", stdin=text).code == 0


def test_blanks_that_could_be_either_are_explained():
    text = "2 . . 1 / . 1 2 . / . 4 3 . / 3 . . 4"
    for words in (possible(pattern=text).reason, str(count(pattern=text)), solutions(pattern=text).summary):
        assert "read as gaps" in words and "shape 4x4" in words
    assert "read as gaps" in puzzle(pattern=text).reason
    assert (
        parsed([], text, shape="4x4") == parsed([], text, "4x4") == parsed([], text.replace(".", "?"), "4x4")
    )
    assert "read as open cells" in possible(pattern=text, tiles="4x4").reason
    assert len(parsed([], text, "2x4").gaps) == 8 and not parsed([], text, "2x4").note


def test_zero_is_a_pip_count_of_a_piecepack():
    whole = [[(row + column) % 6 for column in range(6)] for row in range(6)]
    assert parsed(["sudoku"], whole).tiles.pips == range(6) and len(parsed(["sudoku"], whole).pins) == 36
    dotted = spaced(["0.....", *HOLLOW[1:4], "......", "......"], ".")
    assert parsed(["sudoku"], dotted, "piecepack:6").pins[0].pip == 0
    assert "0 was read as an open cell" in parsed(["sudoku"], dotted).note
    assert "0 was read as a pip count" in parsed(["sudoku"], dotted.replace(".", "0"), "piecepack:6").note
    with pytest.raises(InputError, match="no such tile"):
        parsed(["sudoku"], dotted.replace("0", "?0"), "6x6")
    assert eval(repr(Pattern("0 ?0"))).to_list() == [["0", "?0"]]


def test_margins_and_long_numbers_stay_what_they_are():
    assert parsed(["rectangle"], ". 1 2 / . 2 1").gaps == {(0, 0), (1, 0)}
    assert Pattern(" ".join(["12"] * 12)).shape == (1, 12)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (spaced([*ROWS[:2], "..5.2", *ROWS[3:]], "."), "line 3: the row is short"),
        (spaced([*ROWS[:2], "..5.2", *ROWS[3:]], ".", ""), "line 3: the row is short"),
        (spaced(["......", *HOLLOW], "", ","), "either side"),
        (spaced(ROWS[:5], "."), "needs"),
    ],
)
def test_a_doubtful_puzzle_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        parsed(["sudoku"], text)
