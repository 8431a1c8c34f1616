"""`count`: how many pip grids can be coloured into a win."""

import contextlib
import itertools
import math
import threading
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import Any

from quiltsolve.errors import InputError
from quiltsolve.files.atomic import check_writable, is_stream
from quiltsolve.files.lock import locked
from quiltsolve.files.text import FilePath, file_name
from quiltsolve.files.values import flattened, whole_number
from quiltsolve.quilt.ask.listing.checkpoint import read_checkpoint, write_checkpoint
from quiltsolve.quilt.ask.listing.solutions import Solutions, every_board
from quiltsolve.quilt.ask.parameters import DEFAULT_SECONDS, Drawing, Goals, Size
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.model.readings import AS_WRITTEN, Rules
from quiltsolve.runtime.limit import GaveUp, read_limit
from quiltsolve.runtime.progress import read_report
from quiltsolve.runtime.workers import MAX_WORKERS, open_workers

_SECONDS_ALONE = 1.0  # a count that is over by then is not worth starting workers for
_SECONDS_A_SAVE = 5.0


@dataclass(frozen=True)
class Count:
    """`pip_grids` is None if the count did not finish; `at_least` is how far it came.

    A long count is cut into `pieces`, of which `pieces_done` are finished.
    """

    pip_grids: int | None
    at_least: int
    up_to_symmetry: bool = False
    note: str = ""
    pieces: int = field(default=0, compare=False)
    pieces_done: int = field(default=0, compare=False)

    def __str__(self) -> str:
        grids = "1 pip grid" if self.at_least == 1 else f"{self.at_least:,} pip grids"
        words = (
            f"{grids} can be coloured into a win{', up to turns and mirror images' * self.up_to_symmetry}."
        )
        if self.pip_grids is None:
            done = f", with {self.pieces_done:,} of {self.pieces:,} pieces done" if self.pieces else ""
            so_far = f"So far, at least {words}" if self.at_least else "No pip grid was found so far."
            words = f"Unknown: the count did not finish{done}. {so_far}"
        return f"{words} {self.note}".strip()

    def to_dict(self) -> dict[str, Any]:
        so_far = {"at_least": self.at_least} if self.pip_grids is None else {}
        return {"pip_grids": self.pip_grids} | so_far | ({"note": self.note} if self.note else {})


def count(
    *achievements: Goals,
    rules: Rules = AS_WRITTEN,
    tiles: str | None = None,
    shape: Size | None = None,
    pattern: Drawing | None = None,
    within: Size | None = None,
    up_to_symmetry: bool = False,
    time_limit: float = DEFAULT_SECONDS,
    workers: int | None = None,
    scheduler: str | None = None,
    checkpoint: FilePath | None = None,
    report: Callable[[Count], None] | None = None,
    stop: threading.Event | None = None,
) -> Count:
    """Count the grids of pips. The question's arguments are those of `possible`.

    up_to_symmetry: count each set of turns and mirror images once, as `solutions` lists it.
    workers: local processes for a count of over a second; 0 starts none. scheduler: a Dask cluster instead.
    checkpoint: a file that keeps the finished pieces. The same count goes on from it.
    report: called with the count so far after each piece.
    """
    from quiltsolve.quilt.ask.listing.tally import Tally, terms_of  # numpy is slow to load

    report = read_report(report)
    limit, up_to_symmetry = read_limit(time_limit, stop), bool(up_to_symmetry)
    if workers is not None:  # checked here too, since a short count opens none
        workers = whole_number(workers, "the number of workers", 0, MAX_WORKERS)
    problem = parse_problem(flattened(achievements), rules, tiles, shape, pattern=pattern, within=within)
    if checkpoint is not None and is_stream(file_name(checkpoint)):
        raise InputError("a checkpoint is read and written, so it must be a file")
    if (terms := terms_of(every_board(problem), up_to_symmetry)) is None:
        if checkpoint is not None:
            raise InputError(
                "this question tells turns apart, so its count up to symmetry takes no checkpoint"
            )
        listing = Solutions(problem, None, True, limit)
        found = sum(1 for _ in listing)
        return Count(found if listing.complete else None, found, True, problem.note)

    def so_far(is_planned: bool) -> Count:
        total = tally.at_least if is_planned and not tally.left else None
        return Count(
            total, tally.at_least, up_to_symmetry, problem.note, tally.pieces, tally.pieces - tally.left
        )

    def save() -> None:
        if checkpoint is not None:
            write_checkpoint(checkpoint, problem, tally.counted)

    def on_workers() -> Generator[None, None, None]:
        if tally.left and not limit.stopped and limit.left() > 0:
            with open_workers(workers, scheduler) as pool:
                yield from tally.count_here(limit) if pool.in_this_process else tally.count_on(pool, limit)

    with contextlib.ExitStack() as stack:
        if checkpoint is not None:
            check_writable(checkpoint)
            stack.enter_context(locked(checkpoint, f"another count is using {checkpoint}"))
        tally = Tally({} if checkpoint is None else read_checkpoint(checkpoint, problem))
        stack.callback(save)
        try:
            for grids, weight in terms:
                tally.add(grids, weight, limit)
        except GaveUp:
            return so_far(False)
        alone, saved_at = limit.part(math.inf if workers == 0 else _SECONDS_ALONE), limit.spent()
        for _ in itertools.chain(
            tally.count_here(alone), stack.enter_context(contextlib.closing(on_workers()))
        ):
            report(so_far(True))
            if limit.spent() > saved_at + _SECONDS_A_SAVE:
                save()
                saved_at = limit.spent()
    return so_far(True)
