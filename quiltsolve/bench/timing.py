"""Timing the cases, and comparing two runs."""

import contextlib
import platform
import re
import statistics
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from quiltsolve import __version__
from quiltsolve.bench.cases import CASES, Case, Job
from quiltsolve.bench.signature import signature
from quiltsolve.errors import InputError, quoted
from quiltsolve.files import kinds
from quiltsolve.files.values import check_format, choose, fields, flattened
from quiltsolve.runtime.limit import read_stop
from quiltsolve.runtime.progress import read_report
from quiltsolve.runtime.workers import usable_cores

FORMAT = 1
_TOLERANCE = 0.15  # a smaller loss is taken for noise
_SHORTEST_TIMING = 0.3  # seconds; a quicker job is repeated

Results = dict[str, Any]


def machine() -> dict[str, Any]:
    processor = platform.processor() or platform.machine()
    with contextlib.suppress(OSError, IndexError):
        processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[0]
    return {"processor": processor, "cores": usable_cores(), "system": platform.system()}


def versions() -> dict[str, str]:
    packages = {name: version(name) for name in ("numba", "ortools")}
    return {"quiltsolve": __version__, "python": platform.python_version(), **packages}


def chosen(names: Sequence[object], full: bool) -> list[str]:
    named = [choose(name, CASES, "benchmark") for name in names]
    return list(dict.fromkeys(named)) or [name for name, case in CASES.items() if full or case.quick]


def _rate(job: Job) -> float:
    started, done = time.perf_counter(), 0.0
    while (seconds := time.perf_counter() - started) < _SHORTEST_TIMING:
        done += job()
    return float(done) / seconds


def _measure(case: Case, repeats: int, stop: threading.Event) -> dict[str, Any] | None:
    """Medians of interleaved runs. The first round only compiles and loads."""
    rounds = []
    for _ in range(repeats + 1):
        rounds.append([_rate(job) for job in (case.job, case.baseline) if not stop.is_set()])
        if stop.is_set():
            return None
    ours, theirs = zip(*rounds[1:], strict=True)
    rate, baseline_rate = statistics.median(ours), statistics.median(theirs)
    return {
        "unit": f"{case.unit} a second",
        "rate": rate,
        "spread": (max(ours) - min(ours)) / rate,
        "baseline": case.baseline_name,
        "baseline_rate": baseline_rate,
        "ratio": rate / baseline_rate,
    }


def run(
    *names: str | Iterable[str],
    full: bool = False,
    compare: Results | None = None,
    report: Callable[[str], None] | None = None,
    stop: threading.Event | None = None,
) -> Results:
    """Time the named cases, or with no names the usual ones. Returns what `quiltsolve bench --json` prints.

    compare: an earlier result, to find regressions from. report: called with each name as its turn comes.
    """
    report = read_report(report)
    cases = chosen(flattened(names), full)
    old = None if compare is None else read_results(compare, "the old run")
    stop = read_stop(stop) or threading.Event()
    results = {}
    for name in cases:
        report(name)
        if found := _measure(CASES[name], 9 if full else 3, stop):
            results[name] = found
    new = {
        "format": FORMAT,
        "machine": machine(),
        "versions": versions(),
        "signature": None if stop.is_set() else signature(),
        "results": results,
    }
    return new | {"regressions": regressions(new, old) if old else {}}


def read_results(data: object, what: str) -> Results:
    kinds.check_kind(data, what, kinds.BENCH)
    check_format(data, what, FORMAT)
    given = fields(data, what, ["format", "machine", "results"], ["versions", "signature", "regressions"])
    rows = given["results"]
    for name, row in rows.items() if isinstance(rows, dict) else [("results", None)]:
        numbers = [row.get(key) if isinstance(row, dict) else None for key in ("rate", "ratio", "spread")]
        if not all(isinstance(number, int | float) and 0 <= number < 1e30 for number in numbers):
            raise InputError(f"{what} holds no figures for {quoted(name)}")
    return given


def regressions(new: Results, old: Results) -> dict[str, float]:
    """What each clearly slower case has kept of its rate; or of its ratio, if the machine is another."""
    key, found = "rate" if new["machine"] == old["machine"] else "ratio", {}
    for name, row in new["results"].items():
        before = old["results"].get(name)
        if before and row[key] < before[key] * (1 - max(_TOLERANCE, (row["spread"] + before["spread"]) / 2)):
            found[name] = row[key] / before[key]
    return found
