"""Combinations of achievements.

Usage: python -m benchmarks.quilt_combinations [pairs] [triples] [optimising]
"""

import contextlib
import itertools
import sys
from collections import defaultdict
from functools import partial

from benchmarks.common import describe_machine, report
from quiltsolve import InputError
from quiltsolve.quilt import ACHIEVEMENTS, READINGS, Rules, possible
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.model.readings import switches
from quiltsolve.quilt.proof.judge import checked_order
from quiltsolve.quilt.solvers.portfolio import settle
from quiltsolve.runtime.limit import Limit
from quiltsolve.runtime.workers import open_workers

SECONDS = 10
WORKERS = 2
SECONDS_TO_OPTIMISE = 3


def _settled(problem: Problem) -> tuple[Problem, str, float]:
    limit = Limit(SECONDS)
    finding = settle(problem, "auto", limit, 0)
    if finding.quilt:
        checked_order(problem, finding.quilt)
    return problem, finding.verdict, limit.spent()


def _same_search(problem: Problem) -> object:
    """Equal for, say, `donut ghost sudoku` and `ghost large-square sudoku`, which are searched only once."""
    return problem.tiles, problem.rules, problem.board, frozenset(problem.primitives)


def combinations(size: int, name: str, share: float) -> None:
    alike = defaultdict(list)
    for names, rules in itertools.product(itertools.combinations(ACHIEVEMENTS, size), READINGS):
        with contextlib.suppress(InputError):  # a 5x5 with a 6x6
            problem = parse_problem(names, rules, "nestortiles", None)
            alike[_same_search(problem)].append(problem)
    verdicts = dict.fromkeys(["possible", "impossible", "unknown"], 0)
    times = []
    with open_workers(WORKERS) as workers:
        for problem, verdict, seconds in workers.run(_settled, [first for first, *_ in alike.values()]):
            verdicts[verdict] += len(alike[_same_search(problem)])
            asked = f"{problem.subject} {switches(problem.rules)}".strip()
            if verdict == "unknown":
                print(f"  unknown: {asked}")
            else:
                times.append((seconds, asked))
    total = sum(verdicts.values())
    settled = total - verdicts["unknown"]
    figure = f"{settled} of {total} settled ({verdicts['possible']} possible)"
    report(f"{name} of achievements", figure, f"{share:.0%} in {SECONDS} s each", settled >= share * total)
    report("the slowest of those", "{:.1f} s: {}".format(*max(times)))


def optimising() -> None:
    questions = [
        ("most holes", Rules(), partial(possible, maximise="holes")),
        ("most holes", Rules(corners=True), partial(possible, maximise="holes")),
        ("most stitches", Rules(), partial(possible, maximise="stitches")),
        ("most stitches", Rules(wrap=True), partial(possible, maximise="stitches")),
        ("least area of a ghost", Rules(neighbours="all"), partial(possible, "ghost", minimise="area")),
    ]
    for name, rules, ask in questions:
        answer = ask(rules=rules, time_limit=SECONDS_TO_OPTIMISE)
        report(f"{name} {switches(rules)}", f"{answer.value}, bound {answer.bound}, {answer.seconds:.1f} s")


def main() -> None:
    parts = {
        "pairs": partial(combinations, 2, "pairs", 1),
        "triples": partial(combinations, 3, "triples", 0.99),
        "optimising": optimising,
    }
    if not set(sys.argv[1:]) <= set(parts):
        raise SystemExit(__doc__)
    describe_machine()
    possible("sudoku")  # compile, or load the cache
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == "__main__":
    main()
