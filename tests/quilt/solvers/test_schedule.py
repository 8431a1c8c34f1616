"""What the portfolio learns during a run, and that a helper changes no answer."""

from quiltsolve.quilt import Rules, possible
from quiltsolve.quilt.model.board import Board
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.solvers import portfolio
from quiltsolve.quilt.solvers.schedule import CPSAT, DFS, LOCAL, SAT, Schedule, Turn
from quiltsolve.quilt.solvers.tries import Planner
from quiltsolve.runtime import ahead
from quiltsolve.runtime.limit import Limit, TooHard


def levels(progress, leagues):
    """Each round's levels, if the solvers in each entry of `progress` make some in that round."""
    schedule, found = Schedule("auto", [Turn(DFS), Turn(SAT)], leagues), []
    for advancing, turns in zip(progress, schedule.rounds(), strict=False):
        found.append(dict(turns))
        for solver, _ in turns:
            schedule.note(solver, solver in advancing)
    return found


def test_a_solver_that_stalls_falls_behind_but_not_far_and_can_catch_up():
    found = levels([[SAT]] * 6 + [[DFS, SAT]] * 3, [(DFS, SAT)])
    assert [each.get(DFS) for each in found] == [0, None, 1, None, 2, 3, 4, 6, 8]
    assert [each[SAT] for each in found] == list(range(9))


def test_none_falls_behind_without_a_rival_that_does_better():
    even = [{DFS: level, SAT: level} for level in range(4)]
    assert levels([[]] * 4, [(DFS, SAT)]) == even == levels([[SAT]] * 4, [[DFS], [SAT]])


def test_the_effort_goes_to_the_prover_that_rules_boards_out(monkeypatch):
    highest = {}

    def attempt(solver, problem, limit, seed, level):
        highest[solver] = max(level, highest.get(solver, 0))
        if solver != SAT or level < sum(problem.board) - 6:
            raise TooHard

    monkeypatch.setattr(portfolio, "attempt", attempt)
    finding = portfolio.settle(parse_problem([], Rules(), "3x4", within="5x5"), "auto", Limit(600), 0)
    assert (finding.verdict, finding.method) == ("impossible", SAT)
    assert highest[SAT] == 4 > highest[CPSAT] + 1 and highest[DFS] <= 5  # it began three levels ahead


def test_the_local_search_turns_to_the_box_where_it_came_nearest():
    planner = Planner(parse_problem(["equal-totals:rows"], Rules(), "8x8"), True)
    first = list(planner.tries([(LOCAL, 2)], []))
    for tried in first:
        planner.came_nearer(tried, 3 if tried is first[-1] else 9)
    favourite, *_, last = planner.tries([(LOCAL, 3)], [])
    assert favourite.board == first[-1].board != first[0].board and favourite.level > last.level


def test_a_helper_changes_no_layout(monkeypatch):
    monkeypatch.setattr(ahead, "SECONDS_ALONE", 0)
    asked = {"tiles": "9x9", "seed": 3, "rules": Rules(wrap=True), "time_limit": 600}
    alone, helped = (
        possible("donut", "striped:rows", "magic-columns", **asked, workers=each) for each in (0, 1)
    )
    assert alone.layout == helped.layout and alone.method == helped.method != "argument"


def test_ruling_out_some_shapes_proves_nothing(monkeypatch):
    def attempt(solver, problem, limit, seed, level):
        if solver not in (DFS, SAT, CPSAT):
            raise TooHard(5)

    monkeypatch.setattr(portfolio, "attempt", attempt)
    finding = portfolio.settle(parse_problem([], Rules(), "5x5"), "auto", Limit(600), 0)
    assert finding.verdict == "unknown" and Board(5, 6) in {each.board for each in finding.ruled_out}
    assert finding.unsettled.endswith("Still open: the boxes that were not tried.")
