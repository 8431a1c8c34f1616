import collections
import json
import random
import shutil

import pytest
from pysat.solvers import Solver

from quiltsolve import InputError
from quiltsolve.patchwork import pack, verify
from quiltsolve.patchwork.studies.packing.proof import encoding
from quiltsolve.patchwork.studies.packing.proof.certificate import question_of
from quiltsolve.proofs.proving import argument_for
from tests.proofs.folders import TAMPERING, edit_certificate, outsider_accepts, script_accepts


def window(rows, columns, top=0, left=0):
    return [
        "".join("#."[0 <= r - top < rows and 0 <= c - left < columns] for c in range(9)) for r in range(9)
    ]


@pytest.fixture(scope="module")
def searched(tmp_path_factory):
    folder = tmp_path_factory.mktemp("proofs") / "proof"
    pack(5, 6, 7, 8, 10, on=window(4, 5)).write_proof(folder)
    return folder


def test_a_searched_no_passes_every_checker(searched, cli):
    assert script_accepts(searched) and outsider_accepts(searched)
    result = cli("patchwork", "verify", searched, "--json").json
    assert (result["valid"], result["searched"]) == (True, False) and "DRAT" in result["reason"]


@pytest.mark.parametrize("tamper", TAMPERING)
def test_tampering_is_rejected(searched, tamper, tmp_path):
    folder = shutil.copytree(searched, tmp_path / "proof")
    tamper(folder, random.Random(tamper.__name__))
    assert verify(folder).valid is False and not script_accepts(folder)


@pytest.mark.parametrize(
    "change", [{"patches": [5, 6, 7, 8]}, {"quilt": window(5, 5)}, {"goal": "seven"}], ids=str
)
def test_a_proof_does_not_suit_another_question(searched, change, tmp_path):
    folder = shutil.copytree(searched, tmp_path / "proof")
    edit_certificate(folder, lambda certificate: certificate["question"].update(change))
    assert verify(folder).valid is False and not script_accepts(folder)


@pytest.mark.parametrize(
    ("patches", "asked", "evidence"),
    [
        ([1, 2], {"leather": 1}, "moves"),
        (None, {"goal": "seven"}, "moves"),
        (range(1, 34), {}, "area"),
        ([18], {"on": window(4, 4)}, "out-of-reach"),
        ([5, 6, 7], {"on": window(3, 3), "goal": "full"}, "pocket"),
    ],
)
def test_a_yes_and_an_argued_no(patches, asked, evidence, tmp_path):
    pack(patches, **asked).write_proof(tmp_path)
    assert f'"{evidence}"' in (tmp_path / "certificate.json").read_text()
    assert script_accepts(tmp_path) and verify(tmp_path).valid and not list(tmp_path.glob("*.cnf"))
    change = {"patches": [1], "leather": 9 if asked.get("goal") == "full" else 0}
    edit_certificate(tmp_path, lambda each: each["question"].update(change))
    assert verify(tmp_path).valid is False


def test_formulas_and_arguments_agree_with_the_search():
    chance, seen = random.Random(1), collections.Counter()
    for _ in range(120):
        goal, side = chance.choice(["fit", "seven", "full"]), chance.choice([3, 4, 5])
        rows = window(side, 3, chance.choice([0, 3, (9 - side) // 2]), chance.choice([0, 3, 3]))
        if goal == "seven":
            rows = [row[:8] + chance.choice("#.") for row in rows[:8]] + [chance.choice([rows[0], "#" * 9])]
        patches = chance.sample(range(1, 21), chance.randint(2, 3 if goal == "fit" else 6))
        answer = pack(patches, goal=goal, on=rows, leather=chance.choice([0, 0, 1, 2]))
        theory, exists = encoding.theory_of(question_of(answer._puzzle)), False
        for case in theory.cases().values():
            with Solver(
                "cadical195", theory.formula(case, chance.choice([[], ["mirror"]])).clauses
            ) as solver:
                if solver.solve():
                    exists = True
                    assert not argument_for(theory) and not argument_for(theory, case)
        assert exists == (answer.verdict == "possible"), answer._puzzle
        seen[goal, exists] += 1
    assert len(seen) == 6 and min(seen.values()) > 5


def test_the_command(cli, tmp_path):
    quilt = tmp_path / "quilt.txt"
    quilt.write_text("\n".join(window(4, 5)))
    assert "over the input" in cli("patchwork", "pack", 1, "--on", quilt, "--svg", quilt).complaint
    assert cli("patchwork", "pack", 1, "--on", quilt, "--proof", tmp_path / "p").code == 0
    assert cli("patchwork", "verify", tmp_path / "p").out.startswith("Valid.")
    assert "quiltsolve patchwork verify" in cli("quilt", "verify", tmp_path / "p").complaint
    certificate = json.loads((tmp_path / "p" / "certificate.json").read_text())
    with pytest.raises(InputError, match="format 9"):
        verify(certificate | {"format": 9})
