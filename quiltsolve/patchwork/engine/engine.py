"""`Engine`: the questions that the searches answer, and how they share a question's limit."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from quiltsolve.errors import InputError
from quiltsolve.native.jit import kernel
from quiltsolve.native.lanes import new_array
from quiltsolve.patchwork.engine.baselines import classic
from quiltsolve.patchwork.engine.context import Context
from quiltsolve.patchwork.engine.endgame import solver
from quiltsolve.patchwork.engine.endgame.driver import Settling
from quiltsolve.patchwork.engine.endgame.mtdf import ANY_MOVE, WIN, Root, try_goal
from quiltsolve.patchwork.engine.evaluation import weights
from quiltsolve.patchwork.engine.evaluation.value import POINT, value_of
from quiltsolve.patchwork.engine.results import Choice, Line, Proof, Result
from quiltsolve.patchwork.engine.search import alphabeta, mcts
from quiltsolve.patchwork.engine.search.compare import compare, new_rivals
from quiltsolve.patchwork.engine.threads import NODES_A_SECOND, Crew
from quiltsolve.patchwork.model.bitboard import list_placements
from quiltsolve.patchwork.model.moves import MAX_PLACEMENTS, NO_MOVE
from quiltsolve.patchwork.model.state import State, count_moves, spaces_left, typed
from quiltsolve.runtime.limit import Limit

SEARCHES = ("alphabeta", "mcts", "classic")

_TREE_SHARE = 0.75  # of the hash size, for MCTS
_GLANCE_SHARE, _GLANCE_NODES = 0.02, 40_000  # at most, for the search that gives the solver its first guess
_CHECK_SHARE = 0.05  # kept back to check the search's move against what the solver has proven

_value_of = kernel(value_of)


class Settings(NamedTuple):
    search: str
    threads: int
    megabytes: int
    weights: bytes


class Engine:
    """Serves one question at a time. Its clock starts once the kernels that it needs are compiled.

    A question with a limit of nodes does not depend on earlier ones, unless it is asked to `remember` them.
    Then what they proved still counts, which helps most when going backwards through a game.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.network = weights.from_bytes(settings.weights)
        size = settings.megabytes << 20
        tree_size = int(_TREE_SHARE * size) if settings.search == "mcts" else 0
        try:
            table = new_array((size - tree_size) // 8, np.int64)
            self._tree = new_array(tree_size // mcts.NODE.itemsize, mcts.NODE)
        except MemoryError:
            raise InputError(
                f"there is not enough memory for a hash size of {settings.megabytes} MB"
            ) from None
        self._crew = Crew(self.network, settings.threads, table)

    def think(
        self,
        state: State,
        limit: Limit,
        top: int = 1,
        *,
        choices: Sequence[Choice] = (),
        remember: bool = False,
    ) -> Result:
        """The `top` best lines of a game that goes on, or one line for each of some legal `choices`."""
        state, top, crew = typed(state), min(top, count_moves(state)), self._crew
        settling = Settling(crew, state, limit, top, choices)
        solving = self.settings.search != "classic" and settling.is_worth_trying
        task = partial(_compare, state, choices) if choices else partial(self._search, state, top)
        crew.load(compare if choices else _KERNELS[self.settings.search], task)
        if solving:
            self._load_solver(state)

        def search(share: float) -> list[Line]:
            self._tree[:1] = 0
            lines = crew.run(task, share)
            return lines if choices else _best_first(lines)

        crew.begin(limit, remember)
        if solving:
            lines = search(min(_GLANCE_SHARE, _GLANCE_NODES / limit.expected_nodes(NODES_A_SECOND)))
            settling.solve(lines)
            if not settling.exact and not limit.stopped:
                lines = search(1 - _CHECK_SHARE if settling.has_sure_move else 1)
            lines = settling.merged_with(lines)
        else:
            lines = sorted(search(1), key=lambda line: -line.points)
        return Result(lines, settling.exact, settling.wins, crew.nodes, crew.seconds)

    def prove(
        self, state: State, limit: Limit, *, choice: Choice | None = None, remember: bool = False
    ) -> Proof:
        """Whether the mover wins a game that goes on, by any move or by the one `choice`."""
        root = Root(typed(state), ANY_MOVE if choice is None else choice)
        self._load_solver(root.state)
        self._crew.begin(limit, remember)
        bounds = self._crew.run(lambda context: try_goal(context, root, WIN))
        return Proof(bounds.wins, bounds.move, self._crew.nodes)

    def evaluate(self, state: State) -> float:
        """The mover's final margin, as the network sees it with no search."""
        return _value_of(self._crew.contexts[0].evaluator, typed(state)) / POINT

    def placement_values(self, state: State, patch: int, limit: Limit) -> dict[int, float]:
        """The estimated margin after each placement of a patch that the mover may sew now."""
        state, placements = typed(state), [NO_MOVE] * MAX_PLACEMENTS
        size = list_placements(state.mover.quilt, patch, placements, 0)
        choices = [Choice.of(move) for move in placements[:size]]
        if not choices:
            return {}

        def task(context: Context) -> dict[int, float]:
            rivals = new_rivals(choices)
            compare(context, state, rivals)
            return dict(zip(rivals["move"].tolist(), (rivals["value"] / POINT).tolist(), strict=True))

        self._crew.load(compare, task)
        self._crew.begin(limit)
        return self._crew.run(task)

    def win_chance(self, points: float, state: State) -> float:
        """The chance to win of a player who expects this final margin here."""
        return weights.win_chance(self.network, points, spaces_left(state))

    def _load_solver(self, state: State) -> None:
        self._crew.load(solver.prove, lambda context: try_goal(context, Root(state), WIN))

    def _search(self, state: State, top: int, context: Context) -> list[Line]:
        if self.settings.search == "mcts":
            mcts.grow(context, state, top, self._tree)
        elif self.settings.search == "classic":
            classic.deepen(context, state)
        else:
            alphabeta.deepen(context, state, top)
        return _lines_in(context)


_KERNELS: dict[str, Callable[..., None]] = {
    "alphabeta": alphabeta.deepen,
    "mcts": mcts.grow,
    "classic": classic.deepen,
}


def _compare(state: State, choices: Sequence[Choice], context: Context) -> list[Line]:
    compare(context, state, new_rivals(choices))
    return _lines_in(context)


def _lines_in(context: Context) -> list[Line]:
    work = context.work
    found = zip(work.values.tolist(), work.lines[: work.found].tolist(), strict=False)
    return [Line(value / POINT, moves[: moves.index(NO_MOVE)]) for value, moves in found]


def _best_first(lines: list[Line]) -> list[Line]:
    """An alternative has had less search than the best move, so it is not believed to beat it."""
    others = [line._replace(points=min(line.points, lines[0].points)) for line in lines[1:]]
    return lines[:1] + sorted(others, key=lambda line: -line.points)
