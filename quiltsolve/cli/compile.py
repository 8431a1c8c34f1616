"""`quiltsolve compile`, and the notice that any command gives when it must compile."""

import functools
import sys

import typer

from quiltsolve.cli.common import INTERRUPTED, AsJson, print_json, progress, stop_on_ctrl_c
from quiltsolve.precompile import JOBS, compile_searches, title_of


def announce(module: str) -> None:
    _announce_once(title_of(module))


@functools.cache
def _announce_once(title: str) -> None:
    first = _announce_once.cache_info().currsize == 0
    tip = " `quiltsolve compile` builds everything ahead." if first else ""
    print(f"Compiling {title} for this machine.{tip}", file=sys.stderr)


def compile(as_json: AsJson = False) -> None:
    """Compile every search now, so that no later command waits."""
    done: list[str] = []
    with stop_on_ctrl_c() as stop, progress("Compiling", len(JOBS)) as update:

        def report(title: str) -> None:
            done.append(title)
            update(len(done), f"(ready: {title})")

        ready = compile_searches(report=report, stop=stop)
    if as_json:
        print_json(ready)
    else:
        print(f"{len(ready)} of {len(JOBS)} searches are ready; {sum(ready.values())} had to be compiled.")
    if len(ready) < len(JOBS):
        raise typer.Exit(INTERRUPTED)
