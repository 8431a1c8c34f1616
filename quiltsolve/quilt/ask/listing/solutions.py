"""`solutions`: one layout for each grid of pips that `count` counts, as the search finds them."""

import contextlib
import math
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from quiltsolve.errors import InputError
from quiltsolve.files.values import flattened, whole_number
from quiltsolve.quilt.ask.answers.pictures import layout_for, picture_of, quilt_fields
from quiltsolve.quilt.ask.parameters import Drawing, Goals, Size
from quiltsolve.quilt.draw.gallery import gallery_page, thumbnail
from quiltsolve.quilt.draw.picture import Picture
from quiltsolve.quilt.model.layout import Layout, tiles_of
from quiltsolve.quilt.model.parse import parse_problem, squarest_board
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.model.readings import AS_WRITTEN, Rules
from quiltsolve.quilt.proof.arguments import refute_every_shape
from quiltsolve.quilt.proof.judge import order_if_right, question_of
from quiltsolve.quilt.solvers import shapes
from quiltsolve.quilt.solvers.presolve import refute_board
from quiltsolve.runtime.limit import GaveUp, Limit, read_limit

_SECONDS_FOR_ONE_MORE = 1.0  # after the last layout that was asked for, to see whether there is another

PipGrid = tuple[bytes, ...]  # rows of pip counts plus one, with 0 for a gap


def every_board(problem: Problem) -> list[Problem]:
    """Boards that hold each of the problem's quilts just once between them."""
    if not problem.is_free:
        boards = [problem]
    elif refute_every_shape(problem, counting=True):
        boards = []
    elif problem.needs_rectangle:
        boards = shapes.rectangles(problem)
    elif shapes.are_exhaustive(problem):
        boards = shapes.rectangles(problem) + shapes.boxes(problem)
    else:
        raise InputError(
            f"going through every shape takes at most {shapes.MAX_EXHAUSTIVE_TILES} tiles; give a pattern, "
            f"a box to stay within, or a rectangle, such as --shape {squarest_board(problem.tiles)}",
            kind="too-many-shapes",
            field="shape",
        )
    return [board for board in boards if not refute_board(board)]


def _pip_grid(quilt: Quilt) -> PipGrid:
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*quilt, strict=True))
    return tuple(
        bytes([quilt[row, column].pip + 1 if (row, column) in quilt else 0 for column in columns])
        for row in rows
    )


def _turned_and_mirrored(grid: PipGrid) -> Iterator[PipGrid]:
    for _ in range(4):
        yield grid
        yield grid[::-1]
        grid = tuple(bytes(column) for column in zip(*grid[::-1], strict=True))


def _quilts(boards: list[Problem], limit: Limit) -> Iterator[Quilt]:
    """When the search of one board stalls, the next board has a turn. A pip grid may come up twice."""
    from quiltsolve.quilt.solvers.dfs.solver import each_quilt

    searches = deque(each_quilt(board, limit) for board in boards)
    while searches:
        search = searches.popleft()
        for quilt in search:
            if quilt is None:
                searches.append(search)
                break
            yield quilt


class Solutions(Iterator[Layout]):
    """The layouts of a question. Each is searched for when it is wanted.

    found: how many there have been so far.
    complete: whether they are known to be all. It is False until the iteration has ended.
    cut_short: whether the time limit or `stop` ended it.
    """

    def __init__(self, problem: Problem, most: int | None, up_to_symmetry: bool, limit: Limit) -> None:
        self.found, self.complete, self.cut_short = 0, False, False
        self._problem, self._up_to_symmetry = problem, up_to_symmetry
        self._drawing = False
        self._stated = picture_of(problem)
        self._layouts = self._search(every_board(problem), most, limit)

    def __next__(self) -> Layout:
        return next(self._layouts)

    def __repr__(self) -> str:
        state = "that is all" if self.complete else "iterate to search"
        return f"<Solutions of {self._problem.subject}: {self.found:,} so far; {state}>"

    def _search(self, boards: list[Problem], most: int | None, limit: Limit) -> Iterator[Layout]:
        limit, seen, question = limit.restarted(), set(), question_of(self._problem)
        try:
            for quilt in _quilts(boards, limit):
                grid = _pip_grid(quilt)
                if self._up_to_symmetry:
                    grid = min(_turned_and_mirrored(grid))
                if grid in seen:
                    continue
                if self.found == most:
                    return
                seen.add(grid)
                order_if_right(question, quilt)
                self.found += 1
                # The caller's time is not the search's, but drawing a gallery is ours.
                with contextlib.nullcontext() if self._drawing else limit.paused():
                    yield layout_for(self._problem, quilt)
                if self.found == most:
                    limit.seconds = min(limit.seconds, limit.spent() + _SECONDS_FOR_ONE_MORE)
        except GaveUp:
            self.cut_short = self.found != most
        else:
            self.complete = True

    def to_dict(self) -> dict[str, Any]:
        """Search for all the layouts that are still to come."""
        return {"layouts": [layout.to_list() for layout in self], "complete": self.complete}

    @property
    def summary(self) -> str:
        """How many layouts there have been, and whether those are all."""
        each = "each set of turns and mirror images" if self._up_to_symmetry else "each grid of pips"
        if self.complete:
            words = f"These are all: one layout for {each}." if self.found else "There is no such quilt."
        else:
            why = "The search was cut short" if self.cut_short else "No more were asked for"
            words = f"{why}, so there may be more. There is one layout for {each}."
        return f"{words} {self._problem.note}".strip()

    def heading(self) -> Picture:
        """The question, with how many layouts there have been."""
        verdict = "1 solution" if self.found == 1 else f"{self.found:,} solutions"
        good = True if self.found else False if self.complete else None
        return picture_of(self._problem, verdict=verdict, good=good, reason=self.summary)

    def picture(self, layout: Layout) -> Picture:
        """One of the layouts, with its stitches."""
        quilt = tiles_of(layout, self._problem.tiles)
        return Picture(pattern=self._stated.pattern, **quilt_fields(self._problem, quilt))

    def to_html(self, layouts: Iterable[Layout] | None = None) -> str:
        """A gallery as one page: of these layouts, or else of all that are still to come.

        Each is drawn as it comes, so the time limit covers the drawing of those that are searched for.
        """
        self._drawing = True
        try:
            drawings = [thumbnail(self.picture(layout)) for layout in (self if layouts is None else layouts)]
        finally:
            self._drawing = False
        return gallery_page(self.heading(), drawings)


def solutions(
    *achievements: Goals,
    rules: Rules = AS_WRITTEN,
    tiles: str | None = None,
    shape: Size | None = None,
    pattern: Drawing | None = None,
    within: Size | None = None,
    limit: int | None = None,
    up_to_symmetry: bool = False,
    time_limit: float | None = None,
    stop: threading.Event | None = None,
) -> Solutions:
    """A lazy iterator of layouts. The question's arguments are those of `possible`.

    limit: give at most this many. up_to_symmetry: give one of each set of turns and mirror images.
    time_limit: seconds of search, by default without end. The result's `complete` says whether all came.
    """
    problem = parse_problem(flattened(achievements), rules, tiles, shape, pattern=pattern, within=within)
    most = None if limit is None else whole_number(limit, "the limit", 1, sys.maxsize)
    clock = Limit(math.inf, stop) if time_limit is None else read_limit(time_limit, stop)
    return Solutions(problem, most, bool(up_to_symmetry), clock)
