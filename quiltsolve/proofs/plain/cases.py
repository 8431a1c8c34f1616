"""A proof by cases. Each case is ruled out by an argument, or by a formula and its refutation."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from quiltsolve.proofs.plain.drat import refutes
from quiltsolve.proofs.plain.formula import Formula

Facts = Iterator[dict[str, Any]]

# What a malformed certificate can raise. It then proves nothing.
MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


class Rejected(Exception):
    """The evidence does not prove the verdict. The message says why."""


def need(fact: object, complaint: str) -> None:
    if not fact:
        raise Rejected(complaint)


class Theory(NamedTuple):
    """What a game says about one question.

    cases: by name. Whatever answers the question falls under one of them.
    arguments: each takes a case, and yields the facts by which it rules that out, if it does. For None in
        place of a case, it must rule out the whole question.
    formula: takes a case and names of lemmas. It can be satisfied if the case holds an answer.
    """

    cases: Callable[[], Mapping[str, Any]]
    arguments: Mapping[str, Callable[[Any], Facts]]
    formula: Callable[[Any, list[str]], Formula]


def check_files(folder: Path, name: str, formula: Formula, checker: Callable[..., bool] = refutes) -> None:
    """NAME.cnf must be the formula, and NAME.drat must refute it."""
    cnf, drat = folder / f"{name}.cnf", folder / f"{name}.drat"
    for path in (cnf, drat):
        need(path.is_file(), f"{path.name} is missing.")
    lines = [line for line in cnf.read_bytes().splitlines() if line.strip() and not line.startswith(b"c")]
    need(lines == formula.dimacs().encode().splitlines(), f"{cnf.name} is not the formula of this question.")
    with drat.open("rb") as proof:
        need(checker(formula, proof), f"{drat.name} does not refute {cnf.name}.")


def _check_argument(theory: Theory, case: Any, evidence: Mapping[str, Any], what: str) -> str:
    name = str(evidence.get("argument"))
    found = theory.arguments[name](case) if name in theory.arguments else iter(())
    holds = any(json.loads(json.dumps(facts)) == evidence.get("data") for facts in found)
    need(holds, f"It holds no argument that rules out {what}.")
    return f"the {name} argument"


def check_impossible(
    theory: Theory, certificate: Mapping[str, Any], check_formula: Callable[[str, Formula], None]
) -> str:
    """Returns what the proof rests on. Raises `Rejected` unless every case is ruled out."""
    if "cases" not in certificate:
        return f"It follows from {_check_argument(theory, None, certificate, 'this question')}."
    cases, ways = theory.cases(), Counter[str]()
    for name in cases:
        need(name in certificate["cases"], f"It leaves out the case {name}.")
    for name, case in cases.items():
        evidence = certificate["cases"][name]
        if "lemmas" in evidence:
            check_formula(name, theory.formula(case, evidence["lemmas"]))
            ways["a DRAT refutation"] += 1
        else:
            ways[_check_argument(theory, case, evidence, f"the case {name}")] += 1
    if len(cases) < 2:
        return f"It follows from {next(iter(ways), 'the lack of any shape that fits')}."
    return f"All {len(cases)} cases are ruled out: {', '.join(f'{n} by {way}' for way, n in ways.items())}."


def run(check: Callable[..., str], folder: Path) -> int:
    """The exit code of `check.py`."""
    try:
        certificate = json.loads((folder / "certificate.json").read_bytes())
        reason = check(certificate, lambda name, formula: check_files(folder, name, formula))
    except Rejected as error:
        print("Not valid.", ascii(str(error))[1:-1])
        return 1
    except (OSError, *MALFORMED) as error:
        print(f"Not valid. The proof cannot be read: {error!a}")
        return 1
    print(f"Valid. This is {certificate['verdict']}: {json.dumps(certificate['question'])}\n{reason}")
    return 0
