"""`Engine`: the questions that the searches answer, and how they share a question's limit."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from quiltsolve.errors import InputError
from quiltsolve.native.jit import is_loaded
from quiltsolve.native.lanes import new_array
from quiltsolve.patchwork.engine.baselines import classic
from quiltsolve.patchwork.engine.context import Context
from quiltsolve.patchwork.engine.endgame import solver
from quiltsolve.patchwork.engine.endgame.driver import Driver, ask_goal
from quiltsolve.patchwork.engine.evaluation import weights
from quiltsolve.patchwork.engine.evaluation.many import evaluate_rows
from quiltsolve.patchwork.engine.evaluation.value import POINT
from quiltsolve.patchwork.engine.lending import Lender
from quiltsolve.patchwork.engine.params import DEFAULTS, Params
from quiltsolve.patchwork.engine.results import (
    WIN,
    Choice,
    Choices,
    Proof,
    Result,
    RootMove,
    every_placement,
    in_order,
)
from quiltsolve.patchwork.engine.root import restrict
from quiltsolve.patchwork.engine.search import alphabeta, mcts
from quiltsolve.patchwork.engine.threads import NODES_A_SECOND, Threads
from quiltsolve.patchwork.model.bitboard import count_placements
from quiltsolve.patchwork.model.codec import WORDS, state_words
from quiltsolve.patchwork.model.moves import NO_MOVE
from quiltsolve.patchwork.model.state import State, count_decisions, count_moves, spaces_left, typed
from quiltsolve.runtime.limit import Limit

SEARCHES: dict[str, Callable[..., Any]] = {
    "alphabeta": alphabeta.deepen,
    "mcts": mcts.grow,
    "classic": classic.deepen,
}

_TREE_SHARE = 0.75  # of the hash size, for MCTS


class Settings(NamedTuple):
    search: str
    threads: int
    megabytes: int
    weights: bytes
    params: Params = DEFAULTS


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
            tt = new_array((size - tree_size) // 8, np.int64)
            self._tree = new_array(tree_size // mcts.NODE.itemsize, mcts.NODE)
        except MemoryError:
            raise InputError(
                f"there is not enough memory for a hash size of {settings.megabytes} MB"
            ) from None
        self._threads = Threads(self.network, settings.threads, tt, settings.params)

    @property
    def params(self) -> Params:
        return self.settings.params

    @params.setter
    def params(self, params: Params) -> None:
        self.settings = self.settings._replace(params=params)
        self._threads.tune(params)

    def think(
        self,
        state: State,
        limit: Limit,
        top: int = 1,
        *,
        choices: Choices = (),
        among: Choices = (),
        remember: bool = False,
    ) -> Result:
        """The `top` best lines of a game that goes on, or one line for each of some legal `choices`.

        `among` limits the best lines to the placements of some patches.
        """
        state, threads, params = typed(state), self._threads, self.params
        if top > 1:
            placements = sum(count_placements(state.mover.quilt, choice.decision) for choice in among)
            top = min(top, placements or count_moves(state))
        driver = Driver(threads, state, limit, top, choices, among)
        solving = self.settings.search != "classic" and driver.is_worth_trying
        task = self._load_search(state, top, choices, among)
        if solving:
            self._load_solver(state)

        def search(share: float) -> list[RootMove]:
            self._tree[:1] = 0
            return threads.run(task, share)

        threads.begin(limit, remember)
        if solving:
            most = params.guess_nodes / limit.expected_nodes(NODES_A_SECOND)
            lines = search(min(params.guess_percent / 100, most))
            driver.solve(lines)
            if not driver.exact and not limit.stopped:
                lines = search(1 - params.check_percent / 100 if driver.has_sure_move else 1)
            lines = driver.merged_with(lines)
        else:
            lines = search(1)
        return Result(in_order(lines, best_first=not choices), threads.nodes, threads.seconds)

    def prove(
        self, state: State, limit: Limit, *, choice: Choice | None = None, remember: bool = False
    ) -> Proof:
        """Whether the mover wins a game that goes on, by any move or by the one `choice`."""
        state = typed(state)
        self._load_solver(state)
        self._threads.begin(limit, remember)
        bounds = self._threads.run(partial(ask_goal, state, [choice] if choice else [], WIN))
        return Proof(bounds.wins, bounds.move, self._threads.nodes)

    def evaluate(self, state: State) -> float:
        """The mover's final margin, as the network sees it with no search."""
        if not is_loaded(alphabeta.deepen):
            return float(self.evaluate_many([state])[0])
        context = self._threads.contexts[0]  # this spares a first answer the compile of one more kernel
        alphabeta.deepen(context, typed(state), 0)
        return int(context.worker.root.evaluation) / POINT

    def evaluate_many(self, states: Iterable[State]) -> np.ndarray:
        rows = np.fromiter(map(state_words, states), (np.int64, WORDS))
        evaluate_rows(self._threads.contexts[0].evaluator, rows, points := np.empty(len(rows)))
        return points

    def placement_values(self, state: State, patch: int, limit: Limit) -> dict[int, float]:
        """The estimated margin after each placement of a patch that the mover may sew now."""
        if not (choices := every_placement(state, patch)):
            return {}
        task = self._load_search(typed(state), 1, choices)
        self._threads.begin(limit)
        return {line.moves[0]: line.points for line in self._threads.run(task)}

    def win_chance(self, points: float, state: State) -> float:
        """The chance to win of a player who expects this final margin here."""
        return weights.win_chance(self.network, points, spaces_left(state))

    def _load_solver(self, state: State) -> None:
        self._threads.load(solver.prove, partial(ask_goal, state, [], WIN))

    def _load_search(
        self, state: State, top: int, choices: Choices, among: Choices = ()
    ) -> Callable[[Context], list[RootMove]]:
        """A task that gives a line for each choice in turn, or else the `top` lines with the best first."""
        search = SEARCHES["alphabeta" if choices or among else self.settings.search]
        tree = (self._tree,) if search is mcts.grow else ()
        distinct = top > 1 and (len(among) or count_decisions(state))

        def task(context: Context) -> list[RootMove]:
            root = context.worker.root
            restrict(root, among)
            root.length, root.distinct = len(choices), distinct
            if choices:
                named = root.moves[: root.length]
                named["decision"], named["only_move"] = zip(*choices, strict=True)
            search(context, state, top, *tree)
            found = root.moves[: root.length]
            pairs = zip(found["value"].tolist(), found["line"].tolist(), strict=True)
            return [RootMove(value / POINT, line[: line.index(NO_MOVE)]) for value, line in pairs]

        self._threads.load(search, task)
        return task


borrowed_engine = Lender(Engine)
