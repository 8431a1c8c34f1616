"""A user's own questions: known answers, reasons, listing, puzzles, exports and bad input."""

import itertools
import json
import threading
from pathlib import Path

import numpy as np
import pytest
from ortools.sat.python import cp_model
from pysat.formula import CNF
from pysat.solvers import Solver

from quiltsolve import InputError
from quiltsolve.quilt import (
    Deal,
    DistinctColours,
    DistinctPips,
    EqualTotals,
    Game,
    Holes,
    Rules,
    Striped,
    check,
    count,
    cpsat_model,
    dimacs,
    possible,
    puzzle,
    solutions,
    verify,
)
from quiltsolve.quilt.solvers.dfs import solver
from quiltsolve.runtime import cpsat
from quiltsolve.runtime.limit import GaveUp

KNOWN = json.loads(Path(__file__).with_name("known_patterns.json").read_text())
CORNERS = Rules(corners=True)


def square(side, pins):
    return [[pins.get((row, column), "?") for column in range(side)] for row in range(side)]


def pips(layout):
    return tuple(tuple(tile and int(tile[1:]) for tile in row) for row in layout)


@pytest.mark.parametrize("case", KNOWN)
def test_known_answers(case):
    rules = Rules(**{key: case[key] for key in ("neighbours", "wrap", "corners")})
    asked = {"rules": rules, "tiles": case["tiles"], "pattern": case["pattern"]}
    assert count(case["with"], **asked).pip_grids == case["pip_grids"]
    assert len(set(map(pips, solutions(case["with"], **asked)))) == case["pip_grids"]
    answer = possible(case["with"], **asked)
    assert answer.verdict == ("possible" if case["pip_grids"] else "impossible")
    assert verify(answer.certificate()).valid is not False


def test_cells_stay_where_they_are_drawn():
    answer = possible("rectangle", tiles="3x2", pattern=". . . . / . ? B2 ? / . ? ? ? / . . . .")
    assert answer.layout.shape == (4, 4) and answer.layout[1][2] == "B2" and answer.order[0] == (1, 1)
    assert verify(answer.certificate()).valid


def test_a_grid_of_numbers_is_coloured():
    grid = pips(possible("sudoku").layout)
    assert pips(possible(pattern=np.array(grid)).layout) == grid
    assert possible(pattern="1 2 2 1 / 1 . . 2").verdict == "impossible"


def test_own_colour_names_come_back():
    answer = possible(tiles="3x2", pattern="red1 green? ? / blue? ? ?")
    assert answer.layout[0][0] == "red1" and check(answer.layout).win and verify(answer.certificate()).valid


def test_diagonals_share_the_total_of_the_rows():
    asked = {"tiles": "4x4", "shape": "4x4", "rules": CORNERS}
    grid = np.array(pips(possible(EqualTotals("rows,diagonals"), **asked).layout))
    assert {*grid.sum(axis=1), grid.trace(), grid[::-1].trace()} == {10}


def test_boxes_are_two_rows_by_three_columns():
    grid = np.array(pips(possible("sudoku", "distinct-pips:boxes").layout))
    assert {len(set(grid[r : r + 2, c : c + 3].flat)) for r in (0, 2, 4) for c in (0, 3)} == {6}


@pytest.mark.parametrize("method", ["dfs", "cpsat"])
def test_many_holes_in_a_symmetric_outline(method):
    layout = possible("holes:2", "symmetric:mirror", tiles="8x2", within="4x5", method=method).layout
    assert "ghost" in check(layout).achievements
    assert all(list(map(bool, row)) == list(map(bool, row[::-1])) for row in layout)


@pytest.mark.parametrize(
    ("goals", "asked", "words"),
    [
        ([], {"tiles": "3x2", "pattern": "? ? ? . ? ? ?"}, "pieces that do not touch"),
        (["donut"], {"tiles": "3x2", "pattern": "? ? ? ? / ? . . ?"}, "has 0 holes"),
        (["symmetric:mirror"], {"tiles": "3x2", "pattern": "? ? ? ? / ? . ? ."}, "no twin"),
        (["sudoku"], {"within": "5x8"}, "does not fit within 5x8"),
        (["distinct-pips:rows"], {"shape": "6x10", "rules": CORNERS}, "only 6 pip counts"),
        (["equal-totals:rows"], {"tiles": "3x2", "pattern": "? ? ? ? / ? . . ?"}, "2 rows cannot share"),
        (["sudoku"], {"pattern": square(6, {(0, 0): "1", (0, 1): "3"})}, "wrong shade"),
    ],
)
def test_arguments(goals, asked, words):
    answer = possible(goals, **asked)
    assert (answer.verdict, answer.method) == ("impossible", "argument") and words in answer.reason
    assert verify(answer.certificate()).valid


def test_the_clash_is_minimal_and_marked():
    pins = {(0, 0): "A?", (0, 1): "B2", (3, 0): "A3", (2, 2): "?1", (3, 3): "C?"}
    goals, asked = ["distinct-pips:rows", "distinct-colours:columns"], {"tiles": "4x4", "rules": CORNERS}
    answer = possible(goals, pattern=square(4, pins), **asked)
    assert answer.clash == [goals[1], "A? in row 1, column 1", "A3 in row 4, column 1"]
    assert answer.marked == list(answer.picture.marked) == [(0, 0), (3, 0)]
    assert "Drop any one" in answer.reason and len(answer.picture.marked_groups) == 4
    for dropped in answer.marked:
        rest = {cell: pins[cell] for cell in answer.marked if cell != dropped}
        assert possible(goals[1], pattern=square(4, rest), **asked).verdict == "possible"


def test_eulers_officers_cannot_be_stitched():
    assert count("sudoku", DistinctColours("rows", "columns")).pip_grids == 0


def test_a_certificate_holds_the_whole_question():
    asked = {"tiles": "3x2", "pattern": "A1 ? ? / ? ? ?", "within": "3x3"}
    evidence = possible(Striped([(0, 0), (1, 0)]), "equal-totals:columns", **asked).certificate()
    assert (evidence["format"], evidence["verdict"]) == (2, "possible") and verify(evidence).valid
    assert verify({"format": 2, "question": evidence["question"], "verdict": "impossible"}).valid is False
    changes = [{"pattern": "B1 ? ? / ? ? ?"}, {"pattern": "A1 ? ? ? / ? ? . ."}, {"within": [3, 2]}]
    for change in [*changes, {"with": ["distinct-pips:rows"]}]:
        assert verify(evidence | {"question": evidence["question"] | change}).valid is False
    assert possible("sudoku").certificate()["format"] == 1


def test_sudoku_has_136_grids_in_19_classes():
    every, classes = solutions("sudoku"), solutions("sudoku", up_to_symmetry=True)
    assert (len(set(map(pips, every))), len(list(classes)), every.complete) == (136, 19, True)


def test_solutions_are_lazy_and_say_whether_they_are_all():
    endless = solutions("rectangle")
    assert len(list(itertools.islice(endless, 3))) == 3 and not endless.complete
    for limit, complete in ((11, False), (12, True), (13, True)):
        found = solutions("sudoku", tiles="4x4", limit=limit)
        assert (len(list(found)), found.complete, found.cut_short) == (min(limit, 12), complete, False)
    stop = threading.Event()
    found = solutions("sudoku", stop=stop)
    next(found), stop.set()
    assert len(list(found)) < 135 and found.cut_short and not found.complete


def test_a_listing_that_stalls_gives_each_grid_once(monkeypatch):
    monkeypatch.setattr(solver, "_PATIENCE", 5)
    listed = [pips(layout) for layout in solutions("sudoku", tiles="4x4")]
    assert len(listed) == len(set(listed)) == 12


@pytest.mark.parametrize(("goal", "tiles"), [("sudoku", "6x6"), ("donut", "4x3"), ("colours-apart", "3x3")])
def test_a_puzzle_has_one_solution_and_no_given_to_spare(goal, tiles):
    made = puzzle(goal, tiles=tiles, rules=Rules(wrap=True), seed=2)
    asked, rows = {"tiles": tiles, "rules": Rules(wrap=True)}, made.pattern.to_list()
    assert made.minimal and made == puzzle(goal, **asked, seed=2)
    assert [pips(layout) for layout in solutions(goal, pattern=rows, **asked)] == [pips(made.layout)]
    for row, column in made.picture.givens:
        fewer = [
            [("?" if (r, c) == (row, column) else pin) for c, pin in enumerate(line)]
            for r, line in enumerate(rows)
        ]
        assert len(list(solutions(goal, pattern=fewer, limit=2, **asked))) == 2


def test_an_impossible_question_has_no_puzzle():
    made = puzzle("small-square")
    assert (made.verdict, made.pattern, made.layout) == ("impossible", None, None)


def test_a_solution_callback_can_read_layouts():
    built, layouts = cpsat_model(tiles="3x2", shape="2x3"), []

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            layouts.append(built.layout(self))

    cp_model.CpSolver().solve(built.model, Collector())
    assert layouts and check(layouts[0]).win


def test_an_objective_is_met_or_the_best_so_far_is_kept(monkeypatch):
    built = cpsat_model("sudoku", tiles="4x4")
    built.model.maximize(built.pip[1, 1] + built.colour[1, 1])
    answer = built.solve()
    assert answer.layout[1][1] == "D4" and "proven best" in answer.reason

    def solve_and_give_up(*arguments, **options):
        solve(*arguments, **options)
        raise GaveUp

    solve = cpsat.solve
    monkeypatch.setattr(cpsat, "solve", solve_and_give_up)
    assert built.solve().verdict == "possible" and "cut short" in built.solve().reason


def test_the_cpsat_model_of_an_outline_without_the_goals_lines_has_no_solution():
    built = cpsat_model("mind-wrecking-sudoku", tiles="4x4", shape="2x8")
    assert cp_model.CpSolver().solve(built.model) == cp_model.INFEASIBLE
    assert "no square" in built.solve().reason


def test_own_constraints_on_the_cpsat_model():
    built = cpsat_model("sudoku", tiles="4x4", rules=CORNERS)
    built.model.add(built.pip[0, 0] == built.pip[3, 3])
    built.model.add(built.colour[0, 0] == 2)
    layout = built.solve(time_limit=60).layout
    assert layout[0][0][1] == layout[3][3][1] and layout[0][0][0] == "C"
    built.model.add(built.pip[0, 0] == built.pip[0, 3])
    answer, own = built.solve(), cp_model.CpSolver()
    assert (answer.verdict, answer.certificate()) == ("impossible", None)
    own.solve(built.model)
    with pytest.raises(InputError, match="no solution"):
        built.layout(own)


@pytest.mark.parametrize("break_symmetry", [False, True])
def test_dimacs_breaks_symmetry_only_on_request(break_symmetry):
    text = dimacs("sudoku", tiles="4x4", break_symmetry=break_symmetry)
    [b1_first] = [int(line.split()[2]) for line in text.splitlines() if line.endswith(" 0 0 B1")]
    with Solver(bootstrap_with=CNF(from_string=text)) as sat:
        assert (sat.solve(), sat.solve([b1_first])) == (True, not break_symmetry)


def test_any_iterable_means_its_items():
    groups = [[(0, 0), (1, 1)], [(0, 1), (1, 2)]]
    assert DistinctPips(groups) == DistinctPips(np.array(groups)) == DistinctPips(*map(iter, groups))
    assert DistinctPips(groups[0]) == DistinctPips(groups[:1])
    assert Striped(np.array(["rows", "columns"])) == Striped("Columns, rows")
    rows, names = [["?", "?2", "?"], ["?", "?", "C?"]], ["rectangle", "colours-apart"]
    listed = {"tiles": "3x2", "shape": [2, 3], "pattern": rows, "within": [3, 3]}
    arrays = {key: value if key == "tiles" else np.array(value) for key, value in listed.items()}
    for ask in (count, dimacs, puzzle, lambda *goals, **asked: possible(*goals, **asked).layout):
        assert ask(np.array(names), **arrays) == ask(iter(names), [], **listed) == ask(*names, **listed)
    assert count(np.array([]), EqualTotals([]), **listed) == count(**listed)
    assert Game.new(np.array(names[:1]), shape=np.array([6, 10]), seed=1) == Game.new(
        names[0], shape="6x10", seed=1
    )


DEAL = Deal.new("4x4", seed=1)


@pytest.mark.parametrize(
    ("goals", "asked", "words"),
    [
        (["distinct-pip:rows"], {}, "did you mean 'distinct-pips'"),
        (["colors-apart"], {}, "did you mean 'colours-apart'"),
        (["striped:rows,colums"], {}, "did you mean 'columns'"),
        (["striped"], {}, "write striped:LINES"),
        (["colours-apart:rows"], {}, "takes nothing"),
        (["holes:many"], {}, "'many'"),
        (["symmetric:round"], {}, "'round'"),
        (["striped:diagonals"], {}, "the shape is free"),
        (["striped:boxes"], {"shape": "6x10"}, "the quilt is 6x10"),
        (["small-square", "striped:boxes"], {}, "5x5 square cannot be cut"),
        ([Striped([(0, 0), (0, 1)])], {}, "needs a shape or a pattern"),
        (["sudoku", Striped([(0, 0), (0, 6)])], {}, r"\(0, 6\), which is outside"),
        ([], {"within": "60x60"}, "limit is 2,500"),
        ([], {"within": 7}, "rows x columns"),
        ([], {"pattern": "? ? / ? ?"}, "4 cells"),
        ([], {"tiles": "2x2", "pattern": "? ? / ? C1"}, "row 2, column 2"),
        ([], {"tiles": "2x2", "pattern": "? ? / ? ?", "shape": "1x4"}, "give only one"),
        ([], {"deal": DEAL, "pattern": square(4, {(0, 0): "1"})}, "a pattern cannot"),
        ([], {"deal": DEAL, "within": "5x5"}, "within 5x5 cannot"),
        (["symmetric:mirror"], {"deal": DEAL}, "symmetric:mirror cannot"),
        (["sudoku", "distinct-pips:boxes"], {"deal": DEAL}, "distinct-pips:boxes cannot"),
        ([Holes(9)], {"start": "A1"}, "holes:9 cannot"),
    ],
)
def test_bad_questions(goals, asked, words):
    with pytest.raises(InputError, match=words) as caught:
        possible(goals, **asked)
    assert caught.value.field and "\n" not in str(caught.value)


@pytest.mark.parametrize("lines", [3, [(0, 1, 2)], [(0, -1)], [(0, 0), (0, 0)], ["rows", [(0, 0)]]])
def test_bad_groups(lines):
    with pytest.raises(InputError):
        DistinctPips(lines)


def test_the_commands(cli, tmp_path):
    asked = ["sudoku", "--tiles", "4x4", "--with", "distinct-colours:rows"]
    made = cli("quilt", "puzzle", *asked, "--seed", 1, "--json")
    listed = cli(
        "quilt", "solutions", *asked, "--pattern", "-", "--json", stdin=json.dumps(made.json["pattern"])
    ).json
    assert listed["complete"] and list(map(pips, listed["layouts"])) == [pips(made.json["layout"])]
    printed = cli("quilt", "puzzle", *asked, "--seed", 1).out
    assert cli("quilt", "count", *asked, "--pattern", "-", "--json", stdin=printed).json == {"pip_grids": 1}
    page = tmp_path / "gallery.html"
    assert cli("quilt", "solutions", *asked, "--limit", 3, "--html", page).out.startswith("3 solutions")
    assert page.read_text().count("<svg") == 3
    assert cli("quilt", "solutions", "rectangle", "--time-limit", "1e-9").code == 3
    assert "unknown condition 'donut'" in cli("quilt", "possible", "--with", "donut").complaint
