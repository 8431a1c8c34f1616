"""The beam, against the depth-first search, and on combinations that only it settles soon."""

import threading

import pytest

from quiltsolve.quilt import READINGS, Rules, check, possible, solutions
from quiltsolve.quilt.model.board import Board
from quiltsolve.quilt.model.goals.primitives import Twinned
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.proof.judge import judge
from quiltsolve.quilt.solvers.beam import solver as beam
from quiltsolve.quilt.solvers.beam.boxes import narrow_boxes
from quiltsolve.quilt.solvers.beam.route import Route
from quiltsolve.quilt.solvers.beam.search import Beam
from quiltsolve.runtime.limit import GaveUp, Limit, TooHard

MAGIC = ["magic-rows", "magic-columns"]


def grid_of(layout):
    rows = enumerate(layout.to_list())
    return {(r, c): int(name[1:]) for r, row in rows for c, name in enumerate(row) if name}


@pytest.mark.parametrize("rules", READINGS[::2], ids=str)
@pytest.mark.parametrize(
    "names", [["magic-rows"], MAGIC, ["magic-rows", "candy-striped"], ["magic-columns"]], ids=str
)
def test_a_broad_beam_gets_through_whenever_a_quilt_exists(names, rules):
    problem = parse_problem(names, rules, "4x2", None).on(Board(4, 3))
    wins = [
        grid_of(layout) for layout in solutions(names, rules=rules, tiles="4x2", within="4x3", time_limit=600)
    ]
    wins = [grid for grid in wins if max(grid)[0] == 3 and max(column for _, column in grid) == 2]
    for twinned in (None, Twinned("half-turn"), Twinned("mirror")):
        grids = list(Beam(Route(problem, twinned, None), 10_000, 0).finished_grids(Limit()))
        if twinned:
            expected = [g for g in wins if all(g.get(twinned.twin(c, problem.board)) == g[c] for c in g)]
        else:
            expected = wins
        assert grids or not expected
        for grid in grids:
            assert sorted(grid.values()) == [1] * 4 + [2] * 4
            if "magic-rows" in names:
                assert all(sum(pip for (r, _), pip in grid.items() if r == row) == 3 for row in range(4))
            if names == MAGIC and not twinned:
                assert grid in wins


@pytest.mark.parametrize(
    ("names", "rules", "effort"),
    [
        (MAGIC, Rules(neighbours="all"), 4),
        ([*MAGIC, "candy-striped"], Rules(neighbours="all", corners=True), 12),
        ([*MAGIC, "ghost"], Rules(), 4),
        (["candy-striped", "ghost"], Rules(corners=True), 1),
        (["symmetric:mirror", "holes:4", "colours-apart"], Rules(), 1),
    ],
    ids=str,
)
def test_hard_combinations(names, rules, effort):
    problem = parse_problem(names, rules, "nestortiles", None)
    quilt = next(quilt for box in narrow_boxes(problem) for quilt in beam.quilts(box, Limit(600), 0, effort))
    assert judge(problem, quilt).fault is None


def test_possible_turns_to_the_beam():
    rules = Rules(neighbours="all")
    answer = possible(MAGIC, rules=rules, time_limit=600)
    assert answer.method == "sweep" and set(MAGIC) <= set(check(answer.layout, rules=rules).achievements)


def test_it_never_rules_a_board_out_and_stops_when_told():
    with pytest.raises(TooHard):
        beam.search(parse_problem(["donut"], Rules(), "3x3", None).on(Board(3, 4)), Limit(600), 0, 1)
    stop = threading.Event()
    stop.set()
    with pytest.raises(GaveUp):
        beam.search(parse_problem([], Rules(), "10x6", None).on(Board(8, 8)), Limit(600, stop), 0, 1)
