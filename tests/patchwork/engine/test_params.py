import itertools

import pytest

from quiltsolve import InputError
from quiltsolve.bench.cases import position
from quiltsolve.patchwork.analysis.best_move import read_settings
from quiltsolve.patchwork.analysis.candidate import candidate_of
from quiltsolve.patchwork.engine.engine import Engine
from quiltsolve.patchwork.engine.params import TUNABLES, Params, read_params
from quiltsolve.patchwork.game.game import state_of
from quiltsolve.runtime.limit import Limit

ONLY_WITH_THREADS = {"abdada_depth", "abdada_spaces", "virtual_loss"}


@pytest.fixture(scope="module")
def engines():
    return {search: Engine(read_settings(search, 1, 2)) for search in ("alphabeta", "mcts")}


def answers(engine, params, questions):
    engine.params = params
    for game, nodes, top in questions:
        result = engine.think(state_of(game), Limit(nodes=nodes), top)
        yield [candidate_of(engine, game, line) for line in result.lines], result.nodes  # it checks each line


@pytest.mark.parametrize("name", sorted(TUNABLES.keys() - ONLY_WITH_THREADS - {"widening_shortlist"}))
def test_each_tunable_changes_the_search_and_is_safe_at_both_ends_of_its_range(name, engines):
    _, low, high, _, search = TUNABLES[name]
    engine = engines["mcts" if search == "mcts" else "alphabeta"]
    starts = itertools.product((1, 2, 3), (37, 39, 42, 45)) if search == "solver" else [(1, 0)]
    questions = [(position(seed, space), 4000, 3) for seed, space in starts]
    base = {"wide_root": {"wide_root_nodes": 0}, "crowded_depth": {"crowded_cells": 0}}.get(name, {})
    at_low, at_high = (list(answers(engine, Params(**base | {name: end}), questions)) for end in (low, high))
    assert at_low != at_high


@pytest.mark.parametrize("end", ["low", "high"])
@pytest.mark.parametrize("search", ["alphabeta", "mcts"])
def test_no_setting_changes_an_exact_value(end, search, engines):
    extreme = {name: getattr(tunable, end) for name, tunable in TUNABLES.items() if "reach" not in name}
    crowded = Engine(read_settings(search, 2, 2))
    questions = [(position(seed, 45), 2_000_000, 1) for seed in range(4)]
    usual = [(lines[0].margin, True) for lines, _ in answers(engines[search], Params(), questions)]
    found = answers(crowded, Params(**extreme | {"exact_percent": 80, "guess_nodes": 1000}), questions)
    assert [(lines[0].margin, lines[0].exact) for lines, _ in found] == usual
    assert len(next(answers(crowded, Params(**extreme), [(position(1, 0), 5000, 20)]))[0]) == 20


def test_parameters_are_read_as_people_type_them():
    params = read_params({"Futility-Margin": "40", "widening": 16.0})
    assert params == Params(futility_margin=40) and params.changed() == {"futility_margin": 40}
    assert Engine(read_settings(hash_mb=1, params={"widening": 3})).params.widening == 3
    for wrong, cause in [({"futility": 1}, "did you mean"), ({"beam_width": 65}, "1 to 64"), (5, "object")]:
        with pytest.raises(InputError, match=cause):
            read_params(wrong)
