"""Tight packings against plain CP-SAT and xcover. Usage: python -m benchmarks.patchwork_packing

xcover comes with the extra [bench]. Each solver has CAP seconds a question, and running out counts as CAP.
Building the baselines' models is not timed.
"""

import multiprocessing
import random
from collections.abc import Iterator
from functools import partial
from statistics import geometric_mean
from typing import Any

from ortools.sat.python import cp_model

from benchmarks.common import describe_machine, report, timed
from quiltsolve.patchwork import pack
from quiltsolve.patchwork.model.bitboard import BOARD, to_cells
from quiltsolve.patchwork.model.patches import PATCHES
from quiltsolve.patchwork.studies.packing.puzzle import placements

CAP, QUESTIONS = 2.0, 50


def questions() -> Iterator[list[int]]:
    """Sets of 76 to 81 cells. Half have only patches of 5 cells or more, which makes them hard."""
    chance = random.Random(1)
    for number in range(QUESTIONS):
        area, patches = 81 - number // 4 % 6, []
        while sum(PATCHES[patch].size for patch in patches) != area:
            pool = range((1, 12, 1, 17)[number % 4], 34)
            patches = chance.sample(pool, chance.randint(12, min(len(pool), 18)))
        yield sorted(patches)


def options_of(patches: list[int]) -> list[list[Any]]:
    return [[patch, *to_cells(cells)] for patch in patches for cells in placements(0, patch)]


def by_cpsat(patches: list[int]) -> tuple[float, str]:
    model, options = cp_model.CpModel(), options_of(patches)
    flags = [model.new_bool_var("") for _ in options]
    full = sum(PATCHES[patch].size for patch in patches) == 81
    for item in [*patches, *to_cells(BOARD)]:
        add = model.add_exactly_one if full or item in patches else model.add_at_most_one
        add(flag for flag, option in zip(flags, options, strict=True) if item in option)
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = CAP
    seconds, status = timed(partial(solver.solve, model))
    return seconds, {cp_model.OPTIMAL: "possible", cp_model.INFEASIBLE: "impossible"}.get(status, "unknown")


def _run_xcover(patches: list[int], pipe: Any) -> None:
    import xcover

    options = [list(map(str, option)) for option in options_of(patches)]
    names, cells = list(map(str, patches)), list(map(str, to_cells(BOARD)))
    full = sum(PATCHES[patch].size for patch in patches) == 81
    items = {"primary": names + cells} if full else {"primary": names, "secondary": cells}
    pipe.send("ready")
    seconds, found = timed(lambda: next(xcover.covers(options, **items), None))
    pipe.send((seconds, "impossible" if found is None else "possible"))


def by_xcover(patches: list[int]) -> tuple[float, str]:
    """In a forked process, because it cannot be interrupted."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("fork").Process(target=_run_xcover, args=(patches, theirs))
    process.start()
    ours.recv()
    result = ours.recv() if ours.poll(CAP) else (CAP, "unknown")
    process.kill()
    process.join()
    return result


def by_us(patches: list[int]) -> tuple[float, str]:
    seconds, answer = timed(partial(pack, patches, time_limit=CAP))
    return seconds, answer.verdict


def main() -> None:
    describe_machine()
    pack(1)  # compile both, or load their caches
    ends = multiprocessing.Pipe()
    _run_xcover([1], ends[0])
    solvers = {"pack": by_us, "plain CP-SAT": by_cpsat, "xcover": by_xcover}
    results = {name: [solver(patches) for patches in questions()] for name, solver in solvers.items()}
    for name, rows in results.items():
        verdicts = [verdict for _, verdict in rows]
        figure = ", ".join(f"{verdicts.count(each)} {each}" for each in ("possible", "impossible", "unknown"))
        report(name, f"{figure}; geometric mean {1000 * geometric_mean(min(s, CAP) for s, _ in rows):.1f} ms")
    for name in list(solvers)[1:]:
        pairs = list(zip(results["pack"], results[name], strict=True))
        if any({ours[1], theirs[1]} == {"possible", "impossible"} for ours, theirs in pairs):
            raise SystemExit(f"pack and {name} disagree")
        ratio = geometric_mean(min(theirs[0], CAP) / ours[0] for ours, theirs in pairs)
        missed = sum(ours[1] == "unknown" != theirs[1] for ours, theirs in pairs)
        report(
            f"against {name}",
            f"{ratio:.0f}x; {missed} that only it decides",
            "10x, none",
            ratio >= 10 and not missed,
        )


if __name__ == "__main__":
    main()
