import copy
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pysat.formula import CNF
from pysat.solvers import Solver

from quiltsolve import InputError
from quiltsolve.quilt import Rules, count, possible, verify
from quiltsolve.quilt.ask.answers.answering import answer_to
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.solvers import portfolio, presolve
from quiltsolve.runtime.limit import Limit

SAVED = Path(__file__).parents[2] / "samples"
SAMPLES = json.loads((SAVED / "quilt/certificates_v1.json").read_text())
ALL, CROWDED = Rules(neighbours="all"), Rules(neighbours="all", corners=True)
# An impossible question, and a change that makes it possible.
ARGUED = [
    ((["mind-wrecking-sudoku"], Rules(), "nestortiles", None), {"corners": True}),
    ((["mind-wrecking-sudoku"], Rules(), "nestortiles", None), {"achievements": ["sudoku"]}),
    ((["small-square"], Rules(), "nestortiles", None), {"wrap": True}),
    ((["magic-columns"], Rules(), "4x6", (3, 8)), {"achievements": []}),
    ((["candy-striped"], Rules(), "10x6", (6, 10)), {"shape": [10, 6]}),
    ((["large-square"], ALL, "10x6", None), {"wrap": True}),
    ((["large-square"], CROWDED, "10x6", None), {"neighbours": "one"}),
    ((["sudoku"], Rules(), "10x6", (4, 9)), {"achievements": []}),
    ((["rectangle", "donut"], Rules(), "10x6", None), {"achievements": ["donut"]}),
    ((["donut"], CROWDED, "10x6", None), {"corners": False}),
    ((["ghost"], Rules(), "3x4", None), {"achievements": ["donut"]}),
    (([], Rules(), "2x3", None), {"wrap": True}),
    ((["magic-rectangle"], ALL, "10x6", None), {"achievements": ["rectangle"]}),
]


def certificate_of(*question):
    return answer_to(parse_problem(*question), "auto", Limit(600), 0).certificate()


@pytest.mark.parametrize(("question", "change"), ARGUED, ids=str)
def test_an_argument_is_checked_without_a_solver_and_only_for_its_own_question(question, change, monkeypatch):
    certificate = certificate_of(*question)
    monkeypatch.setattr(portfolio, "attempt", None)
    assert (verify(certificate).valid, verify(certificate).searched) == (True, False)
    assert verify(certificate | {"verdict": "possible"}).valid is False
    certificate["question"] |= change
    assert verify(certificate).valid is False


@pytest.mark.parametrize("version", [1, 2])
def test_saved_certificates_keep_opening(version):
    for sample in json.loads((SAVED / f"quilt/certificates_v{version}.json").read_text()):
        result, has_evidence = verify(sample), '"search"' not in json.dumps(sample)
        assert (result.valid, result.searched) == ((True, False) if has_evidence else (None, True)), sample


def test_a_tampered_layout_is_rejected():
    certificate = possible("sudoku").certificate()
    assert verify(certificate).valid
    assert verify(certificate | {"verdict": "impossible"}).valid is False
    harder = copy.deepcopy(certificate)
    harder["question"]["achievements"] = ["mind-wrecking-sudoku"]
    assert "does not earn" in verify(harder).reason
    certificate["layout"][0][:2] = certificate["layout"][0][1::-1]
    assert verify(certificate).valid is False


def test_an_empty_margin_cannot_move_a_layout_away_from_the_cells_that_are_named():
    certificate = possible(tiles="3x2", shape=(2, 3), rules=Rules(corners=True)).certificate()
    top_row, layout = [[0, 0], [0, 1], [0, 2]], certificate["layout"]
    certificate["layout"] = [[None] * 3, *layout]
    assert verify(certificate).valid
    for demand in (
        {"with": [{"condition": "distinct-pips", "groups": [top_row]}]},  # three cells, but two pip counts
        {"pattern": [["?"] * 3, layout[0]]},
    ):
        forged = certificate | {"format": 2, "question": certificate["question"] | demand}
        assert verify(forged).valid is False


def test_a_layout_without_diagonals_is_rejected_for_its_outline():
    certificate = possible(tiles="3x3", shape=(1, 9), rules=Rules(wrap=True)).certificate()
    certificate["question"] |= {"shape": [3, 3], "with": ["distinct-pips:diagonals"]}
    assert "is no 3x3 rectangle" in verify(certificate).reason and verify(certificate).valid is False


def test_a_search_that_is_run_again_proves_nothing(cli):
    certificate = certificate_of(["magic-sudoku"], Rules(wrap=True), "10x6", None)
    result = verify(certificate)
    assert (result.valid, result.searched) == (None, True)
    assert "no evidence" in result.reason and "impossible too" in result.reason
    ran = cli("quilt", "verify", "-", stdin=json.dumps(certificate))
    assert ran.code == 3 and ran.out.startswith("Unproven.") and "Valid" not in ran.out
    assert "impossible too" not in verify(certificate, time_limit=1e-9).reason
    certificate["question"]["corners"] = True
    assert verify(certificate).valid is False


def test_a_missing_rectangle_is_noticed():
    certificate = certificate_of(["magic-rectangle"], ALL, "10x6", None)
    del certificate["cases"]["30x2"]
    assert "30x2" in verify(certificate).reason and verify(certificate).valid is False


@settings(max_examples=300)
@given(
    st.data(), st.sampled_from(SAMPLES), st.sampled_from([None, True, -1, 1.5, 10**30, "x", "", [], [[]], {}])
)
def test_a_damaged_certificate_gets_an_answer_or_one_line(data, sample, junk):
    holder = damaged = copy.deepcopy(sample)
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (isinstance(holder[key], dict | list) and holder[key]) or data.draw(st.integers(0, 3)) == 0:
            break
        holder = holder[key]
    holder[key] = junk
    try:
        assert verify(damaged, time_limit=5).reason
    except InputError as error:
        assert "\n" not in str(error)


def test_the_commands_write_and_check_evidence(cli, tmp_path):
    files = ["--certificate", tmp_path / "proof.json", "--dimacs", tmp_path / "question.cnf"]
    for arguments, satisfiable in ((["mind-wrecking-sudoku"], False), (["baby-sudoku", "--wrap"], True)):
        assert cli("quilt", "possible", *arguments, *files).code == 0
        assert cli("quilt", "verify", tmp_path / "proof.json").out.startswith("Valid")
        with Solver("cadical153", CNF(from_file=tmp_path / "question.cnf")) as solver:
            assert solver.solve() == satisfiable
    tampered = (tmp_path / "proof.json").read_text().replace('"wrap": true', '"wrap": false')
    assert cli("quilt", "verify", "-", stdin=tampered).code == 1
    assert "format 9" in cli("quilt", "verify", "-", stdin='{"format": 9}').complaint
    assert "fixed shape" in cli("quilt", "possible", "donut", *files).complaint


@pytest.mark.parametrize(("name", "pieces"), [("magic-sudoku", 9), ("mind-wrecking-sudoku", 8)])
def test_a_search_says_how_near_one_can_get(name, pieces):
    answer = possible(name, method="dfs", confirm=True)
    assert f"falls into {pieces} unstitched pieces" in answer.reason and answer.confirmed_by == "cpsat"


def test_an_impossible_answer_marks_its_cells_and_names_the_nearest_reading():
    answer = possible("mind-wrecking-sudoku")
    assert answer.marked == [(i, i) for i in range(6)] and str(answer).count("*") == 6
    assert answer.alternative.rules == Rules(corners=True) and "possible with --corners" in answer.reason
    assert answer.to_dict()["alternative"]["layout"] == answer.alternative.layout.to_list()
    two_away = possible("mind-wrecking-sudoku", rules=ALL)
    assert two_away.reason.endswith("possible with --neighbours one and with --corners.")
    assert "No other reading" in possible("sudoku", "donut").reason


def test_a_second_method_that_disagrees_is_never_hidden(monkeypatch):
    wrong = presolve.refute_board(parse_problem(["small-square"], Rules(), "10x6", None))
    monkeypatch.setattr(presolve, "_ON_AN_OUTLINE", [lambda question: wrong])
    with pytest.raises(RuntimeError, match="bug in quiltsolve"):
        possible("sudoku", confirm=True)


@pytest.mark.parametrize(
    ("arguments", "grids"),
    [
        ("sudoku --tiles 4x4", 12),
        ("sudoku --tiles 4x4 --corners", 410),
        ("magic-sudoku --corners", 272),
        ("mind-wrecking-sudoku --corners", 3160),
        ("mind-wrecking-sudoku", 0),
    ],
)
def test_known_counts(cli, arguments, grids):
    assert cli("quilt", "count", *arguments.split(), "--json").json == {"pip_grids": grids}


def test_a_count_that_cannot_finish_says_so(cli):
    assert count("large-square", time_limit=0.05).pip_grids is None
    assert "--shape 6x10" in cli("quilt", "count", "magic-rows").complaint


def test_numbers_in_quotes_are_still_numbers():
    for sample in SAMPLES:
        assert verify(json.loads(json.dumps(sample), parse_int=str)) == verify(sample)
