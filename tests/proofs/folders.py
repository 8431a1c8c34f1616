"""Checking a proof folder in every way that there is, and tampering with one."""

import json
import subprocess
import sys

import dratify


def script_accepts(folder):
    """Without site-packages, so that it cannot lean on us."""
    ran = subprocess.run([sys.executable, "-I", "-S", folder / "check.py"], capture_output=True, text=True)
    assert (ran.returncode, ran.stdout.split(".")[0], ran.stderr) in [(0, "Valid", ""), (1, "Not valid", "")]
    return ran.returncode == 0


def outsider_accepts(folder):
    formulas = list(folder.glob("*.cnf"))
    return bool(formulas) and all(
        dratify.check_proof(dratify.parse_dimacs(cnf.read_text()), cnf.with_suffix(".drat").read_text()).ok
        for cnf in formulas
    )


def edit_certificate(folder, change):
    certificate = json.loads((folder / "certificate.json").read_text())
    change(certificate)
    (folder / "certificate.json").write_text(json.dumps(certificate))


def _a_case(folder, chance):
    return chance.choice(sorted(folder.glob("*.cnf")))


def drop_a_case(folder, chance):
    edit_certificate(folder, lambda each: each["cases"].pop(chance.choice(sorted(each["cases"]))))


def drop_a_file(folder, chance):
    _a_case(folder, chance).with_suffix(chance.choice([".cnf", ".drat"])).unlink()


def add_a_clause(folder, chance):
    """The formula and its refutation then still suit each other."""
    cnf = _a_case(folder, chance)
    heading, *clauses = cnf.read_text().splitlines()
    clauses.insert(chance.randrange(len(clauses)), f"{chance.randint(2, 9)} 0")
    cnf.write_text("\n".join([f"{heading.rpartition(' ')[0]} {len(clauses)}", *clauses, ""]))


def cut_a_refutation(folder, chance):
    drat = _a_case(folder, chance).with_suffix(".drat")
    steps = drat.read_text().splitlines(keepends=True)
    drat.write_text("".join(steps[: chance.randrange(len(steps))]))


def jump_to_the_end(folder, chance):
    max(folder.glob("*.drat"), key=lambda path: path.stat().st_size).write_text("0\n")


def garble_a_refutation(folder, chance):
    _a_case(folder, chance).with_suffix(".drat").write_bytes(b"\xff\xfe1 x 0\n0\n")


def make_up_a_lemma(folder, chance):
    edit_certificate(
        folder, lambda each: each["cases"][_a_case(folder, chance).stem]["lemmas"].append("trust")
    )


def make_up_an_argument(folder, chance):
    made_up = {_a_case(folder, chance).stem: {"argument": chance.choice(["parity", "area"]), "data": {}}}
    edit_certificate(folder, lambda each: each["cases"].update(made_up))


def turn_the_verdict(folder, chance):
    edit_certificate(folder, lambda each: each.update(verdict="possible"))


TAMPERING = [
    drop_a_case,
    drop_a_file,
    add_a_clause,
    cut_a_refutation,
    jump_to_the_end,
    garble_a_refutation,
    make_up_a_lemma,
    make_up_an_argument,
    turn_the_verdict,
]
