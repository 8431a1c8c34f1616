"""`Adviser`: one question about a game against the Automa, shared between the exact search and the other."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from quiltsolve.native.jit import is_loaded
from quiltsolve.patchwork.automa import weights
from quiltsolve.patchwork.automa.context import MOST_SHORTLISTED, Context, new_context
from quiltsolve.patchwork.automa.endgame import solve
from quiltsolve.patchwork.automa.expectimax import deepen
from quiltsolve.patchwork.engine.lending import Lender
from quiltsolve.patchwork.engine.results import Choices
from quiltsolve.patchwork.model.automa import HIDDEN, SHOWING, Solo, told, typed
from quiltsolve.patchwork.model.bitboard import placements_on
from quiltsolve.patchwork.model.moves import NO_MOVE
from quiltsolve.patchwork.model.state import spaces_left
from quiltsolve.runtime.clock import run_until
from quiltsolve.runtime.limit import Limit

NODES_A_SECOND = 1_500_000  # roughly; it only sizes the search

_MOST_ENTRIES, _LEAST_ENTRIES = 1 << 20, 1 << 12
_SOLVING_SHARE = 0.4
_SOLVING_SPACES = 1.4  # for each doubling of the nodes, the exact search is tried this much sooner
_WIDE_NODES = 20_000  # a longer search looks at more placements
_CHANCE_A_POINT = 0.01  # in ranking estimates, so that points still count in a game that seems decided
_LAST_DATE = 1 << 22


class ValuedMove(NamedTuple):
    """A move, and what the person can expect after it."""

    move: int
    margin: float
    chance: float


class Advice(NamedTuple):
    moves: list[ValuedMove]  # the best for the person first
    exact: bool
    nodes: int
    seconds: float


class Adviser:
    """Its clock starts once its kernels are compiled. No answer depends on an earlier question."""

    def __init__(self, data: bytes) -> None:
        self._context = new_context(weights.from_bytes(data)[0], _MOST_ENTRIES)

    def think(
        self, solo: Solo, limit: Limit, choices: Choices = (), width: int = 1, fair: bool = False
    ) -> Advice:
        """Value the person's `choices` or, with none, each card or budget that may come now.

        A patch without a place stands for its best `width` placements or more, and if exact for all.
        Unless the search is `fair`, it spends less on moves that look bad.
        """
        if self._context.worker.date > _LAST_DATE:
            self._context = new_context(self._context.network, _MOST_ENTRIES)
        if choices and solo.automa.budget == SHOWING:  # nobody has said what it shows
            solo = solo._replace(automa=told(solo.automa, HIDDEN))
        solo, nodes = typed(solo), limit.expected_nodes(NODES_A_SECOND)
        entries = min(max(1 << (nodes // 4).bit_length(), _LEAST_ENTRIES), _MOST_ENTRIES)
        context = self._context._replace(table=self._context.table[:entries])
        worker = context.worker

        named = [choice.move for choice in choices if choice.move != NO_MOVE]
        patches = [choice.decision for choice in choices if choice.move == NO_MOVE]
        shortlisted, kept = (32, 6) if nodes > _WIDE_NODES else (12, 3)
        sizes = min(max(shortlisted, 2 * width), MOST_SHORTLISTED), max(kept, width)
        estimating = partial(deepen, context, solo, sum(1 << patch for patch in set(patches)), *sizes)
        solving = partial(solve, context, solo)
        is_near_the_end = spaces_left(solo.state) <= _SOLVING_SPACES * math.log2(nodes + 1)
        for task in (estimating, solving)[: 1 + is_near_the_end]:
            if not is_loaded(task.func):
                context.flag[0] = 1
                _ask(context, named)
                task()

        limit, worker.nodes, worker.fair = limit.restarted(), 0, fair
        exact = False
        if is_near_the_end:
            _ask(
                context,
                named + [move for patch in patches for move in placements_on(solo.state.mover.quilt, patch)],
            )
            exact = _run(context, solving, limit, _SOLVING_SHARE)
        if not exact:
            _ask(context, named)
            _run(context, estimating, limit, 1)
        frame = worker.stack[0] if exact else worker.root
        columns = (frame[name][: frame["size"]].tolist() for name in ("moves", "margins", "chances"))
        found = {
            move: ValuedMove(move, margin, chance) for move, margin, chance in zip(*columns, strict=True)
        }
        ranked = sorted(found.values(), key=partial(merit, exact=exact), reverse=True)
        return Advice(ranked, exact, int(worker.nodes), limit.spent())


def merit(valued: ValuedMove, exact: bool) -> tuple[float, float]:
    """The chance to win comes first. Exact chances are equal if they differ only by rounding."""
    chance = round(valued.chance, 12) if exact else valued.chance + _CHANCE_A_POINT * valued.margin
    return chance, valued.margin


def _ask(context: Context, moves: Sequence[int]) -> None:
    """Set the root's moves, and forget what earlier searches found."""
    worker, frame, moves = context.worker, context.worker.stack[0], list(dict.fromkeys(moves))
    frame["size"], frame["moves"][: len(moves)], frame["margins"][: len(moves)] = len(moves), moves, 0
    worker.date += 1


def _run(context: Context, task: Callable[[], Any], limit: Limit, share: float) -> Any:
    """Until that share of the limit is spent."""
    context.worker.node_limit = limit.nodes_for(share)
    return run_until([task], context.flag, limit.deadline_for(share), limit.stop)[0]


borrowed_adviser = Lender(Adviser)
