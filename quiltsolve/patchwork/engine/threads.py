"""`Crew`: the threads of a search with their memory, and the limit that they work to."""

import functools
import math
import mmap
import time
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from quiltsolve.native.jit import is_loaded
from quiltsolve.native.lanes import new_record
from quiltsolve.patchwork.engine.context import NARROW_ROOT, NO_LIMIT, SHARED, WIDE_ROOT, Context, new_context
from quiltsolve.patchwork.engine.evaluation.network import new_evaluator, new_memos
from quiltsolve.patchwork.engine.search.tt import GENERATIONS
from quiltsolve.runtime.clock import run_until
from quiltsolve.runtime.limit import Limit

T = TypeVar("T")

NODES_A_SECOND = 3_000_000  # roughly; it only sizes the table and picks when to try the solver
_TABLE_WORDS_A_NODE = 2
_LEAST_TABLE_WORDS = 1 << 16
_PAGED_IN_WORDS = 1 << 20
_WIDE_ROOT_NODES = 50_000  # a shorter search cannot tell more placements apart
_WRAP_UP_SECONDS = 0.001


class Crew:
    def __init__(self, network: Any, threads: int, table: np.ndarray) -> None:
        self._table, self._shared, memos = table, new_record(SHARED), new_memos(network)
        self.contexts = [
            new_context(new_evaluator(network, memos), table, self._shared) for _ in range(threads)
        ]
        for thread, context in enumerate(self.contexts):
            context.work.thread, context.work.threads = thread, threads
        self._oldest = self._generation = 1  # see `table`
        self._is_paged_in = False
        self._limit = Limit(1)

    def load(self, kernel: Callable[..., Any], task: Callable[[Context], object]) -> None:
        """Have a task's kernel compiled or read from the cache: off the clock, and where Ctrl-C is heard."""
        if not is_loaded(kernel):
            self._shared.flag[0] = 1
            task(self.contexts[0])

    def begin(self, limit: Limit, remember: bool = False) -> None:
        """Start the clock and the count of nodes.

        A search by nodes must be repeatable, so it forgets the earlier ones unless told to `remember`.
        """
        if not remember:
            self._generation += 1
            if self._generation == GENERATIONS:
                self._table[:] = 0
                self._oldest = self._generation = 1
            if limit.nodes:
                self._oldest = self._generation
        nodes = limit.expected_nodes(NODES_A_SECOND)
        # A short search is faster in a table that fits the processor's cache.
        words = max(_TABLE_WORDS_A_NODE * nodes * len(self.contexts), _LEAST_TABLE_WORDS)
        table = self._table if remember else self._table[:words]
        self.contexts = [context._replace(table=table) for context in self.contexts]
        for work in (context.work for context in self.contexts):
            work.oldest, work.generation, work.nodes = self._oldest, self._generation, 0
            work.root_width = WIDE_ROOT if nodes > _WIDE_ROOT_NODES else NARROW_ROOT
        if not limit.nodes and not self._is_paged_in:
            self._page_in()
        self._limit = limit.restarted()

    def _page_in(self) -> None:
        """Touch the memory of a short search, so that its first time is not spent on page faults."""
        for evaluator, _, _, table in self.contexts:
            memos, scratch = evaluator.memos, evaluator.scratch
            quilts = scratch.quilt_sums, scratch.snugness, scratch.quilts
            for array in (table[:_PAGED_IN_WORDS], memos.values, memos.rankings, *quilts):
                array.reshape(-1)[:: mmap.PAGESIZE // array.itemsize] |= 0
        self._is_paged_in = True

    def run(self, task: Callable[[Context], T], share: float = 1) -> T:
        """Run the task on every thread until that share of the limit is spent; return thread 0's answer."""
        limit, deadline = self._limit, None
        for work in (context.work for context in self.contexts):
            work.node_limit = math.ceil(share * limit.nodes / len(self.contexts)) if limit.nodes else NO_LIMIT
            work.stopped = 0
        if not limit.nodes:
            deadline = time.perf_counter() + share * limit.seconds - limit.spent() - _WRAP_UP_SECONDS
        tasks = [functools.partial(task, context) for context in self.contexts]
        return run_until(tasks, self._shared.flag, deadline, limit.stop)[0]

    @property
    def nodes(self) -> int:
        return sum(int(context.work.nodes) for context in self.contexts)

    @property
    def seconds(self) -> float:
        return self._limit.spent()

    @property
    def share_spent(self) -> float:
        return min(self._limit.share_spent(self.nodes), 1)
