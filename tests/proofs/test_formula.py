import itertools

import pytest
from pysat.card import CardEnc
from pysat.solvers import Solver

from quiltsolve.proofs.plain import formula
from quiltsolve.proofs.plain.formula import FALSE, TRUE, Formula


def allowed(clauses, variables, choices):
    with Solver("minisat22", clauses) as solver:
        return [solver.solve([v if v in chosen else -v for v in variables]) for chosen in choices]


@pytest.mark.parametrize(("least", "most"), [(0, 0), (0, 2), (1, 1), (2, 4), (3, 3), (5, 5)])
def test_the_counter_allows_what_the_counter_of_pysat_does(least, most):
    ours = Formula()
    variables = [ours.new() for _ in range(5)]
    ours.between(least + 1, most + 1, [*variables, TRUE, FALSE])
    theirs = (
        CardEnc.atleast(variables, least, top_id=10).clauses
        + CardEnc.atmost(variables, most, top_id=99).clauses
    )
    choices = [chosen for size in range(6) for chosen in itertools.combinations(variables, size)]
    expected = [least <= len(chosen) <= most for chosen in choices]
    assert allowed(ours.clauses, variables, choices) == allowed(theirs, variables, choices) == expected


@pytest.mark.parametrize("size", [1, 5, 17, 70])
def test_exactly_one(size):
    built = Formula()
    variables = [built.new() for _ in range(size)]
    built.exactly_one(variables)
    choices = [chosen for size in range(3) for chosen in itertools.combinations(variables, size)]
    assert allowed(built.clauses, variables, choices) == [len(chosen) == 1 for chosen in choices]


def test_a_formula_cannot_grow_without_end(monkeypatch):
    monkeypatch.setattr(formula, "MOST_VARIABLES", 10)
    with pytest.raises(OverflowError, match="at most 10 variables"):
        Formula().between(1, 5, range(2, 9))
