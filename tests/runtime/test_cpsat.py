import pytest

from quiltsolve.quilt import cpsat_model


@pytest.mark.parametrize(("large", "small"), [(1, 1e-5), (1, 1e-9), (1 / 3, 1e-12), (1e-18, 1e-21)])
def test_the_best_is_best_in_its_smallest_terms(large, small):
    built = cpsat_model(tiles="3x2", shape="2x3")
    built.model.maximize(large * built.pip[0, 0] + small * (built.colour[0, 0] + 2 * built.colour[1, 1]))
    exact = cpsat_model(tiles="3x2", shape="2x3")
    exact.model.maximize(100 * exact.pip[0, 0] + exact.colour[0, 0] + 2 * exact.colour[1, 1])
    answer, wanted = built.solve(), exact.solve().layout
    assert "proven best" in answer.reason
    assert (answer.layout[0][0], answer.layout[1][1][0]) == (wanted[0][0], wanted[1][1][0])
