import json
import random
import re
import shutil
import threading

import pytest

from quiltsolve import InputError
from quiltsolve.proofs import verifying
from quiltsolve.quilt import Achievement, Deal, DistinctPips, Rules, atlas, possible, verify
from quiltsolve.quilt.ask.answers.answering import answer_to
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.solvers import portfolio
from quiltsolve.runtime.limit import Limit
from tests.proofs.folders import TAMPERING, edit_certificate, outsider_accepts, script_accepts

WRAP = Rules(wrap=True)
SLOW = ["magic-sudoku", "--wrap"]


def answer(goals, tiles, rules=None, **asked):
    return answer_to(parse_problem(goals, rules or Rules(), tiles, **asked), "auto", Limit(), 0)


@pytest.fixture(scope="module")
def searched(tmp_path_factory):
    """A free shape, with cases of both kinds."""
    folder = tmp_path_factory.mktemp("proofs") / "proof"
    answer(["donut", "magic-rows", "symmetric:mirror"], "3x3", WRAP, within="4x4").write_proof(folder)
    return folder


def test_a_searched_no_passes_every_checker(searched, monkeypatch, cli):
    cases = json.loads((searched / "certificate.json").read_text())["cases"]
    assert {"lemmas" in each for each in cases.values()} == {True, False}
    assert script_accepts(searched) and outsider_accepts(searched)
    monkeypatch.setattr(portfolio, "attempt", None)
    for small in (verifying._PLAIN_BYTES, 0):
        monkeypatch.setattr(verifying, "_PLAIN_BYTES", small)
        result = cli("quilt", "verify", searched, "--json").json
        assert (result["valid"], result["searched"]) == (True, False) and "DRAT" in result["reason"]
    assert verify(searched / "certificate.json").valid and verify(searched, time_limit=1e-9).valid is None


@pytest.mark.parametrize("tamper", TAMPERING)
def test_tampering_is_rejected(searched, tamper, tmp_path, monkeypatch):
    folder = shutil.copytree(searched, tmp_path / "proof")
    tamper(folder, random.Random(tamper.__name__))
    assert verify(folder).valid is False and not script_accepts(folder)
    monkeypatch.setattr(verifying, "_PLAIN_BYTES", 0)
    assert verify(folder).valid is False


@pytest.mark.parametrize(
    "change",
    [
        {"corners": True},
        {"wrap": False},
        {"with": []},
        {"within": [5, 5]},
        {"tiles": "4x3"},
        {"achievements": ["donut"]},
    ],
    ids=str,
)
def test_a_proof_does_not_suit_another_question(searched, change, tmp_path):
    folder = shutil.copytree(searched, tmp_path / "proof")
    edit_certificate(folder, lambda certificate: certificate["question"].update(change))
    assert verify(folder).valid is False and not script_accepts(folder)


def test_verify_never_runs_the_script_in_the_folder(searched, tmp_path):
    folder = shutil.copytree(searched, tmp_path / "proof")
    (folder / "check.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert verify(folder).valid
    next(folder.glob("*.drat")).write_text("")
    assert verify(folder).valid is False and not (tmp_path / "ran").exists()


SUITS = Deal({"Suns": ["null", "ace"], "Moons": ["ace", "null"], "Arms": ["ace", "null"]})


@pytest.mark.parametrize(
    ("goals", "tiles", "asked", "evidence"),
    [
        (["sudoku"], "10x6", {}, "layout"),
        (["small-square"], "piecepack:5", {"rules": WRAP}, "layout"),
        ([DistinctPips([(0, 1), (1, 1)])], "3x2", {"pattern": ". red1 green? ? / . blue? ? ?"}, "layout"),
        ([], None, {"pattern": "0 1 0 / 1 0 1"}, "layout"),
        ([], None, {"deal": SUITS, "start": [["Suns null", "Moons ace"]]}, "order"),
        (["mind-wrecking-sudoku"], "10x6", {}, "parity"),
        (["magic-rows"], "10x6", {"within": "8x8"}, "totals"),
        (["large-square", "distinct-colours:rows,columns"], "6x6", {}, "permutation"),
        ([], None, {"deal": Deal.new(seed=59)}, "stuck"),
        (["sudoku"], "6x6", {"start": "A1 B2 C1"}, "spoilt"),
        (["rectangle"], "3x2", {"start": "A1 B2 C1", "shape": "3x2"}, "no-room"),
        (["distinct-colours:rows"], "3x2", {"pattern": "red1 ? red? / ? ? ?"}, "lemmas"),
        (["donut"], "4x2", {"start": "A1 B2 C1 A2"}, "surroundings"),
        (["magic-rows"], "3x4", {"start": "A4 B3 C4 A3 B4 / . C2 . . ."}, "no-room"),
    ],
    ids=str,
)
def test_every_kind_of_question_has_a_proof(goals, tiles, asked, evidence, tmp_path):
    found = answer(goals, tiles, **asked)
    found.write_proof(tmp_path)
    assert f'"{evidence}"' in (tmp_path / "certificate.json").read_text()
    assert script_accepts(tmp_path) and verify(tmp_path).valid
    other = "possible" if found.verdict == "impossible" else "impossible"
    edit_certificate(tmp_path, lambda certificate: certificate.update(verdict=other))
    assert verify(tmp_path).valid is False


def test_the_script_checks_a_yes_against_its_question(tmp_path):
    possible("sudoku").write_proof(tmp_path)
    edit_certificate(tmp_path, lambda each: each["question"].update(achievements=["mind-wrecking-sudoku"]))
    assert not script_accepts(tmp_path)
    (tmp_path / "certificate.json").write_text("[")
    assert not script_accepts(tmp_path)


def test_without_a_proof_nothing_is_written(tmp_path):
    stop = threading.Event()
    stop.set()
    hard = answer(["magic-sudoku"], "5x5", WRAP)
    large = answer(["distinct-colours:rows"], "20x8", pattern=[["A?"] * 2 + ["?"] * 14] + [["?"] * 16] * 9)
    for found, limits, kind, words in [
        (hard, {"time_limit": 1e-3}, "no-proof", "longer time limit"),
        (hard, {"stop": stop}, "no-proof", "stopped"),
        (large, {}, "range", "at most 150 tiles"),
        (possible("sudoku", stop=stop), {}, "no-proof", "unknown"),
        (possible(Achievement("mine", holes=1), tiles="4x2"), {}, "no-proof", "cannot state"),
    ]:
        with pytest.raises(InputError, match=words) as raised:
            found.write_proof(tmp_path / "proof", **limits)
        assert raised.value.kind == kind and not list(tmp_path.iterdir())


def test_the_verdict_stands_without_a_proof(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("quiltsolve.quilt.proof.certificate.MAX_SEARCHED_PLACES", 100)
    ran = cli("quilt", "possible", *SLOW, "--proof", tmp_path / "p", "--svg", tmp_path / "a.svg", "--json")
    assert (ran.code, ran.json["verdict"]) == (0, "impossible") and "there is no proof" in ran.err
    assert [path.name for path in tmp_path.iterdir()] == ["a.svg"]


def test_the_command_loses_no_file(cli, tmp_path):
    pattern, formula = tmp_path / "p.txt", tmp_path / "f.cnf"
    for path in (pattern, formula):
        path.write_text("? ? ? / ? ? ?")
    for outputs, words in [
        (["--certificate", pattern], "over the input"),
        (["--svg", formula, "--certificate", formula], "both write"),
        (["--dimacs", formula, "--svg", tmp_path / "none" / "x.svg"], "no folder"),
        (["--proof", tmp_path], "holds files already"),
        (["--proof", formula], "not a folder"),
    ]:
        assert words in cli("quilt", "possible", "--tiles", "3x2", "--pattern", pattern, *outputs).complaint
    assert [path.read_text() for path in tmp_path.iterdir()] == ["? ? ? / ? ? ?"] * 2
    assert "no certificate.json" in cli("quilt", "verify", tmp_path).complaint
    assert cli("quilt", "possible", "mind-wrecking-sudoku", "--proof", tmp_path / "p").code == 0
    assert cli("quilt", "verify", tmp_path / "p").out.startswith("Valid.")


def test_the_atlas_links_each_cell_to_its_proof(cli, tmp_path):
    (tmp_path / "site").mkdir()
    page, folder = tmp_path / "site" / "atlas.html", tmp_path / "my proofs"
    assert cli("quilt", "atlas", "--tiles", "2x2", "--proof", folder, "--html", page).code == 0
    links = re.findall('class="proof" href="(.*?)"', (folder / "index.html").read_text())
    assert len(set(links)) == 104 and all(verify(folder / link).valid for link in links)
    assert re.findall('class="proof" href="../my%20proofs/(.*?)"', page.read_text()) == links
    assert "proof" not in re.sub("<style.*</style>", "", atlas("2x2").to_html(), flags=re.S)
