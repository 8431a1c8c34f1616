"""`Engine`: the memory of the searches, and the sharing of a move's limit between them."""

import functools
import math
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from quiltsolve.errors import InputError
from quiltsolve.native.lanes import new_record
from quiltsolve.patchwork.engine import alphabeta, classic, mcts
from quiltsolve.patchwork.engine.context import NARROW_ROOT, NO_LIMIT, SHARED, WIDE_ROOT, Context, new_context
from quiltsolve.patchwork.engine.endgame import solver as endgame
from quiltsolve.patchwork.engine.evaluation import weights
from quiltsolve.patchwork.engine.evaluation.network import MEMOS, new_evaluator
from quiltsolve.patchwork.engine.evaluation.value import POINT
from quiltsolve.patchwork.engine.table import GENERATIONS
from quiltsolve.patchwork.model.moves import NO_MOVE
from quiltsolve.patchwork.model.state import State, count_moves, spaces_left, typed
from quiltsolve.runtime.clock import run_until
from quiltsolve.runtime.limit import Limit

SEARCHES = ("alphabeta", "mcts", "classic")

NODES_A_SECOND = 2_000_000  # roughly; it only sizes the table and picks when to try the solver
_TABLE_WORDS_A_NODE = 2
_WRAP_UP_SECONDS = 0.001
_WIDE_ROOT_NODES = 50_000  # a shorter search cannot tell more placements apart
_GLANCE_NODES = 40_000  # for the solver's first guess

Step = Callable[[Context, State, int], None]


class Settings(NamedTuple):
    search: str
    threads: int
    megabytes: int
    weights: bytes


class Line(NamedTuple):
    points: float  # a tie is worth half a point to its winner
    moves: list[int]


class Result(NamedTuple):
    lines: list[Line]
    exact: bool
    nodes: int
    seconds: float


class Engine:
    """Serves one search at a time. No search depends on the ones before it."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.network = weights.from_bytes(settings.weights)
        size = settings.megabytes << 20
        tree_size = 3 * size // 4 if settings.search == "mcts" else 0
        try:
            self._table = np.zeros((size - tree_size) // 8, np.int64)
            self._tree = np.zeros(tree_size // mcts.NODE.itemsize, mcts.NODE)
        except MemoryError:
            raise InputError(
                f"there is not enough memory for a hash size of {settings.megabytes} MB"
            ) from None
        self._shared, memos = new_record(SHARED), new_record(MEMOS)
        self._contexts = [
            new_context(new_evaluator(self.network, memos), self._table, self._shared)
            for _ in range(settings.threads)
        ]
        self._generation = 0
        self._ready: set[Step] = set()

    def think(self, state: State, limit: Limit, top: int) -> Result:
        """The best lines of a game that goes on. The clock starts once the kernels are compiled."""
        state, top = typed(state), min(top, count_moves(state))
        solving = self.settings.search != "classic" and _within_reach(state, limit)
        self._warm_up(self._search, state)
        if solving:
            self._warm_up(self._solve, state)

        started = time.perf_counter()
        contexts = self._begin(limit)

        def run(first: Step, share: float) -> list[Line]:
            """Run `first` on thread 0, and the search on the others, up to that share of the limit."""
            for each in contexts:
                each.work.node_limit = (
                    math.ceil(share * limit.nodes / len(contexts)) if limit.nodes else NO_LIMIT
                )
            deadline = started + share * limit.seconds - _WRAP_UP_SECONDS if not limit.nodes else None
            self._tree[:1] = 0
            tasks = [functools.partial(first, contexts[0], state, top)]
            if first == self._search or self.settings.search == "alphabeta":  # a tree needs thread 0
                tasks += [functools.partial(self._search, each, state, top) for each in contexts[1:]]
            run_until(tasks, self._shared.flag, deadline, limit.stop)
            return _lines_of(contexts[0])

        lines, proven = [], []
        if solving:
            lines = run(self._search, min(0.02, _GLANCE_NODES / limit.expected_nodes(NODES_A_SECOND)))
            proven = run(self._solve, 0.5)
        if not proven and not (lines and limit.stopped):
            lines = run(self._search, 1)
        nodes = sum(int(each.work.nodes) for each in contexts)
        return Result(proven or lines, bool(proven), nodes, time.perf_counter() - started)

    def _begin(self, limit: Limit) -> list[Context]:
        self._generation = self._generation % (GENERATIONS - 1) + 1
        if self._generation == GENERATIONS - 1:
            self._table[:] = 0
        for thread, work in enumerate(context.work for context in self._contexts):
            work.thread, work.threads = thread, len(self._contexts)
            work.generation, work.nodes = self._generation, 0
            work.root_width = (
                WIDE_ROOT if limit.expected_nodes(NODES_A_SECOND) > _WIDE_ROOT_NODES else NARROW_ROOT
            )
        if limit.nodes:  # what is memoised saves the solver nodes, and a count must be repeatable
            self._contexts[0].work.packings = 0
        self._contexts[0].work.killers = 0
        # A short search is faster in a table that fits the processor's cache.
        table = self._table[
            : max(_TABLE_WORDS_A_NODE * limit.expected_nodes(NODES_A_SECOND) * len(self._contexts), 1 << 16)
        ]
        return [context._replace(table=table) for context in self._contexts]

    def _warm_up(self, step: Step, state: State) -> None:
        """Compile a search or load it from the cache, in the thread that hears Ctrl-C."""
        if step not in self._ready:
            context = self._begin(Limit(1))[0]
            self._shared.flag[0], self._tree[:1] = 1, 0
            step(context, state, 1)
            self._ready.add(step)

    def _search(self, context: Context, state: State, top: int) -> None:
        if self.settings.search == "mcts":
            mcts.grow(context, state, top, self._tree)
        elif self.settings.search == "classic":
            classic.deepen(context, state)
        else:
            alphabeta.deepen(context, state, top)

    def _solve(self, context: Context, state: State, top: int) -> None:
        endgame.solve(context, state, top, 2 * round(int(context.work.values[0]) / POINT))


def _lines_of(context: Context) -> list[Line]:
    work = context.work
    found = zip(work.values.tolist(), work.lines[: work.found].tolist(), strict=False)
    lines = [Line(value / POINT, moves[: moves.index(NO_MOVE)]) for value, moves in found]
    # An alternative has had less search than the best move, so it is not believed to beat it.
    others = [line._replace(points=min(line.points, lines[0].points)) for line in lines[1:]]
    return lines[:1] + sorted(others, key=lambda line: -line.points)


def _within_reach(state: State, limit: Limit) -> bool:
    """Whether the exact solver has a fair chance. Its work doubles with about every 1.8 spaces left."""
    return spaces_left(state) <= max(28 + 1.8 * math.log2(limit.expected_nodes(NODES_A_SECOND) / 200_000), 20)
