"""`Threads`: a search's threads with their memory, and the limit that they keep to."""

import functools
import mmap
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from quiltsolve.native.jit import is_loaded
from quiltsolve.native.lanes import new_record
from quiltsolve.patchwork.engine.context import SHARED, Context, new_context
from quiltsolve.patchwork.engine.evaluation.network import new_caches, new_evaluator
from quiltsolve.patchwork.engine.params import DEFAULTS, Params
from quiltsolve.patchwork.engine.search.tt import GENERATIONS
from quiltsolve.runtime.clock import run_until
from quiltsolve.runtime.limit import Limit

T = TypeVar("T")

NODES_A_SECOND = 3_000_000  # roughly; it only sizes the table and picks when to try the solver
_TABLE_WORDS_A_NODE = 2
_LEAST_TABLE_WORDS = 1 << 16
_PAGED_IN_WORDS = 1 << 20


class Threads:
    def __init__(self, network: Any, threads: int, tt: np.ndarray, params: Params = DEFAULTS) -> None:
        self._tt, self._shared, caches = tt, new_record(SHARED), new_caches(network)
        self.contexts = [
            new_context(new_evaluator(network, caches), tt, self._shared) for _ in range(threads)
        ]
        for thread, context in enumerate(self.contexts):
            context.worker.thread, context.worker.threads = thread, threads
        self._oldest = self._generation = 1  # see `search.tt`
        self._is_paged_in = False
        self._limit = Limit(1)
        self.tune(params)

    def tune(self, params: Params) -> None:
        self.params = params
        for context in self.contexts:
            context.worker.params = tuple(vars(params).values())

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
                self._tt[:] = 0
                self._oldest = self._generation = 1
            if limit.nodes:
                self._oldest = self._generation
        nodes, params = limit.expected_nodes(NODES_A_SECOND), self.params
        # A short search is faster in a table that fits the processor's cache.
        words = max(_TABLE_WORDS_A_NODE * nodes * len(self.contexts), _LEAST_TABLE_WORDS)
        tt = self._tt if remember else self._tt[:words]
        self.contexts = [context._replace(tt=tt) for context in self.contexts]
        for worker in (context.worker for context in self.contexts):
            worker.oldest, worker.generation, worker.nodes = self._oldest, self._generation, 0
            worker.root_width = params.wide_root if nodes > params.wide_root_nodes else params.narrow_root
        if not limit.nodes and not self._is_paged_in:
            self._page_in()
        self._limit = limit.restarted()

    def _page_in(self) -> None:
        """Touch the memory of a short search, so that its first time is not spent on page faults."""
        for evaluator, _, shared, tt in self.contexts:
            caches, scratch = evaluator.caches, evaluator.scratch
            quilts = scratch.quilt_sums, scratch.snugness, scratch.quilts, scratch.circle_sums
            for array in (tt[:_PAGED_IN_WORDS], caches.values, caches.best, shared.corrections, *quilts):
                array.reshape(-1)[:: mmap.PAGESIZE // array.itemsize] |= 0
        self._is_paged_in = True

    def run(self, task: Callable[[Context], T], share: float = 1) -> T:
        """Run the task on every thread until that share of the limit is spent; return thread 0's answer."""
        limit = self._limit
        for worker in (context.worker for context in self.contexts):
            worker.node_limit, worker.stopped = limit.nodes_for(share / len(self.contexts)), 0
        tasks = [functools.partial(task, context) for context in self.contexts]
        return run_until(tasks, self._shared.flag, limit.deadline_for(share), limit.stop)[0]

    @property
    def nodes(self) -> int:
        return sum(int(context.worker.nodes) for context in self.contexts)

    @property
    def seconds(self) -> float:
        return self._limit.spent()

    @property
    def share_spent(self) -> float:
        return min(self._limit.share_spent(self.nodes), 1)
