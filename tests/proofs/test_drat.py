"""Both checkers of refutations, against unit propagation written as slowly as can be."""

import collections
import io
import random
import threading

import pytest
from pysat.solvers import Solver

from quiltsolve.proofs import compiled
from quiltsolve.proofs.plain import drat
from quiltsolve.proofs.plain.formula import Formula
from quiltsolve.runtime.limit import GaveUp, Limit


def follows(clauses, lemma):
    true = {-literal for literal in lemma}
    while not any(-literal in true for literal in true):
        open_ = [
            {each for each in clause if -each not in true} for clause in clauses if true.isdisjoint(clause)
        ]
        if not all(open_):
            return True
        if not (forced := set().union(*(clause for clause in open_ if len(clause) == 1))):
            return False
        true |= forced
    return True


def formula_of(variables, clauses):
    built = Formula()
    built.variables, built.clauses = variables, clauses
    return built


def verdicts(built, lines):
    text = "".join(f"{line}\n" for line in lines).encode()
    return {drat.refutes(built, io.BytesIO(text)), compiled.refutes(built, io.BytesIO(text), Limit())}


def random_formula(chance, variables, size):
    lengths = chance.choices([1, 2, 3, 4], [0.3, 4, 80, 8], k=size)
    every = [*range(-variables, 0), *range(1, variables + 1)]
    return formula_of(variables, [chance.choices(every, k=length) for length in lengths])


def refutation(built):
    with Solver("glucose4", built.clauses, with_proof=True) as solver:
        return None if solver.solve() else [*solver.get_proof(), "0"]


def test_they_accept_just_the_steps_that_follow():
    chance, seen = random.Random(1), collections.Counter()
    for _ in range(150):
        built = random_formula(chance, 20, 115)
        steps = [step for step in refutation(built) or ["0"] if step[0] != "d"]
        if len(steps) > 2 and chance.random() < 0.7:
            at = chance.randrange(len(steps) - 1)
            steps[at : at + 1] = chance.choice(
                [[], [steps[at].partition(" ")[2] or "0"], ["3 -3 0", "7 7 0"]]
            )
        lemmas = [list(map(int, step.split()))[:-1] for step in steps]
        lemmas = lemmas[: lemmas.index([]) + 1]
        expected = all(follows(built.clauses + lemmas[:at], lemma) for at, lemma in enumerate(lemmas))
        assert verdicts(built, steps) == {expected}
        seen[expected] += 1
    assert min(seen[True], seen[False]) > 30


def test_a_long_refutation_with_deletions(monkeypatch):
    monkeypatch.setattr(compiled, "_BYTES_A_CALL", 500)
    holes = range(6)
    clauses = [[1 + 6 * pigeon + hole for hole in holes] for pigeon in range(7)]
    clauses += [[-a, -b] for a in range(1, 43) for b in range(a + 6, 43, 6)]
    with Solver("cadical195", clauses, with_proof=True) as solver:
        assert not solver.solve()
        steps = [*solver.get_proof(), "0"]
    assert sum(step[0] == "d" for step in steps) > 100
    assert verdicts(formula_of(42, clauses), steps) == {True}
    assert verdicts(formula_of(42, clauses[1:]), steps) == {False}
    assert verdicts(formula_of(42, clauses), [*steps[: len(steps) // 2], "0"]) == {False}
    stop = threading.Event()
    stop.set()
    with pytest.raises(GaveUp):
        compiled.refutes(formula_of(42, clauses), io.BytesIO("\n".join(steps).encode()), Limit(stop=stop))


@pytest.mark.parametrize(
    ("steps", "holds"),
    [
        (["1 0", "0"], True),
        (["", "d 1 2 -2 0", "1 1 0", "d 2 1 0", "0"], True),
        (["1 0"], False),
        (["0"], False),
        ([], False),
        (["1 3 0", "1 0", "0"], False),
        (["1 -99999999999 0", "1 0", "0"], False),
        (["1 0", "2"], False),
    ],
)
def test_small_refutations(steps, holds):
    assert verdicts(formula_of(2, [[1, 2], [1, -2], [-1, 2], [-1, -2]]), steps) == {holds}
