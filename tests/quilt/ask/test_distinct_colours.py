"""One condition through every solver. `solvers/test_conditions.py` sets all of them against brute force."""

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

from quiltsolve.quilt import Deal, DistinctColours, Rules, dimacs, possible


@pytest.mark.parametrize("method", ["dfs", "cpsat"])
@pytest.mark.parametrize("deal", [None, Deal.new("4x3", seed=1)], ids=["any deal", "one deal"])
def test_a_row_holds_each_colour_at_most_once(method, deal):
    asked = {"tiles": "4x3", "rules": Rules(wrap=True, corners=True), "deal": deal, "method": method}
    layout = possible(DistinctColours("rows"), shape=(3, 4), **asked).layout
    assert [sorted(tile[0] for tile in row) for row in layout] == [list("ABCD")] * 3
    assert possible("distinct-colours:rows", shape=(2, 6), **asked).verdict == "impossible"


@pytest.mark.parametrize(("shape", "satisfiable"), [("3x2", True), ("1x6", False)])
def test_the_formula(shape, satisfiable):
    formula = dimacs("distinct-colours:rows", tiles="3x2", shape=shape)
    with Solver(bootstrap_with=CNF(from_string=formula)) as solver:
        assert solver.solve() == satisfiable
