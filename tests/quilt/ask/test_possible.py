import json
import threading

import pytest

from quiltsolve import InputError
from quiltsolve.quilt import Layout, Rules, check, possible
from quiltsolve.quilt.model.board import Lines
from quiltsolve.quilt.model.goals.achievements import ACHIEVEMENTS, Achievement
from quiltsolve.quilt.model.layout import tiles_of
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.solvers.cpsat import solver as cpsat
from quiltsolve.quilt.solvers.portfolio import settle
from quiltsolve.quilt.solvers.presolve import refute_board
from quiltsolve.runtime.limit import Limit


def test_the_order_can_be_played():
    answer = possible("Mind_Wrecking sudoku", rules=Rules(corners=True))
    assert sorted(answer.order) == [(row, column) for row in range(6) for column in range(6)]
    for step, (row, column) in enumerate(answer.order[1:], 1):
        colour, pip = answer.layout[row][column]
        sewn = [
            answer.layout[r][c] for r, c in answer.order[:step] if max(abs(r - row), abs(c - column)) == 1
        ]
        assert any(other[0] != colour and abs(int(other[1]) - int(pip)) == 1 for other in sewn)


def test_an_answer_as_json():
    answer = possible(tiles="3x2", shape="2x3")
    data = json.loads(json.dumps(answer.to_dict()))
    assert list(data)[:6] == ["verdict", "layout", "order", "reason", "method", "seconds"]
    assert Layout(data["layout"]) == answer.layout
    assert data["order"] == [list(cell) for cell in answer.order]


@pytest.mark.parametrize(
    ("names", "options", "words"),
    [
        (["mind-wrecking-sudoku"], {}, "a long diagonal has 6 cells of one shade"),
        (["small-square"], {}, "15 odd and 10 even tiles"),
        (["small-square"], {"tiles": "piecepack:5"}, "15 odd and 10 even tiles"),
        (["magic-rows"], {"shape": (10, 6), "tiles": "12x5"}, "36 odd and 24 even"),
        (["magic-rows"], {"shape": (4, 3), "tiles": "3x4"}, "30, which 4 rows cannot share"),
        (["magic-rows"], {"shape": (2, 3), "tiles": "1x6"}, "same colour"),
        (["magic-columns"], {"shape": (3, 4), "tiles": "6x2"}, "18, which 4 columns"),
        (["candy-striped"], {"shape": (6, 10)}, "no sum of such shares makes 6"),
        (["sudoku"], {"rules": Rules(neighbours="all")}, "every 1 on the tour lies between two 2s"),
        (["sudoku"], {"rules": Rules(neighbours="all", corners=True)}, "2x2 block"),
        (["sudoku", "donut"], {}, "no hole"),
        (["ghost"], {"shape": (6, 10), "method": "cpsat"}, "no hole"),
        (["sudoku"], {"shape": (4, 9)}, "no square"),
    ],
)
def test_reasons(names, options, words):
    answer = possible(*names, **options)
    assert (answer.verdict, answer.method) == ("impossible", "argument")
    assert (answer.layout, answer.order) == (None, None)
    assert words in answer.reason


@pytest.mark.parametrize(
    ("name", "tiles", "used"),
    [
        ("sudoku", "4x4", {colour + pip for colour in "ABCD" for pip in "1234"}),
        ("small-square", "6x6", {colour + pip for colour in "ABCDEF" for pip in "123456"}),
        ("small-square", "7x8", {colour + pip for colour in "ABCDE" for pip in "12345"}),
        ("large-square", "piecepack:6", {colour + pip for colour in "ABCDEF" for pip in "012345"}),
        ("small-square", "piecepack:6", {colour + pip for colour in "ABCDE" for pip in "12345"}),
    ],
)
def test_which_tiles_a_square_is_played_with(name, tiles, used):
    rules = Rules(wrap=True)
    layout = possible(name, tiles=tiles, rules=rules).layout
    assert {tile for row in layout for tile in row} == used
    assert name in check(layout, rules=rules, tiles=tiles).achievements


def test_colours_go_on_past_z():
    layout = possible(tiles="28x2", shape=(7, 8)).layout
    assert {"Z2", "AA1", "AB2"} <= {tile for row in layout for tile in row}
    assert check(str(layout)).win


def test_out_of_time_is_unknown():
    answer = possible("sudoku", time_limit=1e-9)
    assert answer.verdict == "unknown"
    assert "--time-limit" in answer.reason


def test_a_stop_during_the_search_is_unknown(monkeypatch):
    stop, solve = threading.Event(), cpsat.cp_model.CpSolver.solve

    def stop_and_solve(*arguments):
        stop.set()
        return solve(*arguments)

    monkeypatch.setattr(cpsat.cp_model.CpSolver, "solve", stop_and_solve)
    # Only the parity argument settles this one; a search would not end.
    answer = possible("large-square", tiles="11x11", method="cpsat", stop=stop)
    assert answer.verdict == "unknown"
    assert "stopped" in answer.reason


def test_a_colouring_that_runs_out_of_effort_is_no_verdict(monkeypatch):
    monkeypatch.setattr(cpsat, "_COLOURING_EFFORT", 0.0)
    assert possible("sudoku", tiles="4x4", method="cpsat").verdict == "possible"


def test_a_seed_repeats_the_layout():
    assert possible("sudoku", seed=5).layout == possible("sudoku", seed=5).layout


@pytest.mark.parametrize("wrong", ["A1 A2 / B1 B2", "A1 B2 / A1 B2", "A1 B1 / B2 A2", "A1 B2"])
def test_a_solvers_mistake_never_reaches_the_user(wrong, monkeypatch):
    monkeypatch.setattr(cpsat, "search", lambda *_, **__: tiles_of(Layout(wrong)))
    with pytest.raises(RuntimeError, match="checker rejects"):
        possible("magic-rows", tiles="2x2", shape=(2, 2), method="cpsat")


def test_the_solvers_read_a_new_definition(monkeypatch):
    monkeypatch.setitem(ACHIEVEMENTS, "pinstripes", Achievement("pinstripes", "", striped=(Lines.COLUMNS,)))
    assert (
        "striped column of 10" in refute_board(parse_problem(["pinstripes"], Rules(), "10x6", (10, 6))).reason
    )
    for method in ("dfs", "cpsat"):
        quilt = settle(parse_problem(["pinstripes"], Rules(), "10x6", (6, 10)), method, Limit(600), 0).quilt
        assert all(quilt[row, at].colour == quilt[row + 2, at].colour for row in range(4) for at in range(10))


@pytest.mark.parametrize(
    ("names", "options", "words"),
    [
        (["sudoko"], {}, "did you mean 'sudoku'"),
        ([7], {}, "unknown achievement 7"),
        (["sudoku", "small-square"], {}, "one size at a time"),
        (["sudoku"], {"tiles": "piecepack"}, "needs 6 colours"),
        ([], {"shape": (6, 9)}, "54 cells, but there are 60 tiles"),
        ([], {"shape": (-6, -10)}, "each side"),
        ([], {"shape": 60}, "rows x columns"),
        ([], {"shape": "6 by 10"}, "rows x columns"),
        ([], {"tiles": "nestortile"}, "did you mean 'nestortiles'"),
        ([], {"tiles": "nestortiles:3"}, "takes no number"),
        ([], {"tiles": "piecepack:0"}, "number of suits"),
        ([], {"tiles": (6, 6)}, "unknown tile set"),
        ([], {"tiles": "0x6"}, "number of colours"),
        ([], {"tiles": "2x" + "9" * 25}, "number of pip counts"),
        ([], {"tiles": "40x40"}, "the limit is 1,000"),
        ([], {"time_limit": float("nan")}, "time limit"),
        ([], {"method": "guess"}, "unknown method"),
        ([], {"seed": "x"}, "seed"),
        ([], {"rules": "corners"}, "must be a Rules"),
        ([], {"stop": True}, "threading.Event"),
    ],
)
def test_bad_questions(names, options, words):
    with pytest.raises(InputError, match=words):
        possible(*names, **options)


@pytest.mark.parametrize("options", [{"neighbours": "some"}, {"wrap": "no"}, {"corners": None}])
def test_bad_readings(options):
    with pytest.raises(InputError, match=next(iter(options))):
        Rules(**options)
