"""What all commands share: exit codes, output, progress and Ctrl-C."""

import contextlib
import json
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Annotated, Any

import typer

from quiltsolve.native import compiling

CHECK_FAILED, BAD_INPUT, UNKNOWN, INTERRUPTED = 1, 2, 3, 130

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Make the run repeatable.")]
Nodes = Annotated[
    int | None,
    typer.Option(metavar="N", help="Positions to search a move, in place of a time; every run then agrees."),
]
Workers = Annotated[int | None, typer.Option(metavar="N", help="Local processes.  [default: fill the cores]")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster instead.")]
TimeLimit = Annotated[float, typer.Option(metavar="S", help="Answer unknown after S seconds.")]


def new_group(summary: str, completion: bool = False) -> typer.Typer:
    # Plain help, because loading rich would double the time that --help takes.
    return typer.Typer(
        help=summary,
        no_args_is_help=True,
        add_completion=completion,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={
            "help_option_names": ["-h", "--help"],
            "token_normalize_func": lambda token: token.lower().replace("_", "-"),
        },
    )


def print_json(value: Any) -> None:
    print(json.dumps(value), flush=True)


def show(*parts: Any) -> None:
    """Print strings or rich renderables, each on its own line. Strings are never read as markup."""
    from rich.console import Console

    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    for part in parts:
        console.print(part)


@contextlib.contextmanager
def progress(title: str, total: int | None) -> Iterator[Callable[[int, str], None]]:
    """A progress bar on stderr, if that is a terminal. Yields `update(done, note)`."""
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
    )
    with bars.Progress(
        *columns,
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=2,
        disable=not sys.stderr.isatty(),
    ) as bar:
        task = bar.add_task(title, total=total)
        yield lambda done, note: bar.update(task, completed=done, description=f"{title} {note}".strip())


@contextlib.contextmanager
def stop_on_ctrl_c() -> Iterator[threading.Event]:
    """An event that Ctrl-C sets, so that a search can end and give its best answer so far."""
    stop = threading.Event()

    def interrupt(*_: object) -> None:
        if compiling.in_progress():  # there is no answer yet, and LLVM swallows exceptions
            os._exit(INTERRUPTED)
        if stop.is_set():
            raise KeyboardInterrupt
        stop.set()

    before = signal.signal(signal.SIGINT, interrupt)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, before)
