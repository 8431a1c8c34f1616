"""Timing and reporting for the benchmarks."""

import os
import platform
import time
from collections.abc import Callable
from importlib.metadata import version
from typing import TypeVar

T = TypeVar("T")


def describe_machine() -> None:
    packages = ", ".join(f"{name} {version(name)}" for name in ("quiltsolve", "numba", "ortools"))
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, {packages}")


def timed(job: Callable[[], T]) -> tuple[float, T]:
    started = time.perf_counter()
    result = job()
    return time.perf_counter() - started, result


def report(name: str, figure: str, target: str = "", met: bool | None = None) -> None:
    verdict = "" if met is None else f"  [{'met' if met else 'MISSED'}: {target}]"
    print(f"{name:<40} {figure}{verdict}", flush=True)
