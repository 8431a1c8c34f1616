"""`compile_searches`: build every kernel now, so that no later question waits for a compile.

A kernel is compiled for the types that it is called with, so each job asks a small real question.
"""

import threading
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from quiltsolve.native import compiling
from quiltsolve.runtime.progress import read_report


class Job(NamedTuple):
    title: str
    package: str  # where its kernels lie
    run: Callable[[], object]


def _search(name: str) -> object:
    from quiltsolve.patchwork import Game, best_move

    return best_move(Game.new(seed=1), nodes=1, search=name)


def _engine() -> object:
    from quiltsolve.patchwork import Game, evaluate_many

    return _search("alphabeta"), evaluate_many([Game.new(seed=1)])


def _endgame() -> object:
    from quiltsolve.bench.cases import position
    from quiltsolve.patchwork import best_move

    return best_move(position(1, 48), nodes=1000)


def _training() -> object:
    import tempfile

    from quiltsolve.patchwork import train

    with tempfile.TemporaryDirectory() as folder:
        return train(f"{folder}/weights.npz", rounds=1, games=8, nodes=1, workers=0)


def _automa() -> object:
    import tempfile

    from quiltsolve.patchwork import Game, best_move, train_automa

    game = Game.new(seed=1, automa=1)
    while not game.is_over():
        game.push(best_move(game, nodes=100).move)
        game.deal()
    with tempfile.TemporaryDirectory() as folder:
        return train_automa(f"{folder}/weights.npz", rounds=1, games=2, workers=0)


def _grids() -> object:
    from quiltsolve.quilt import possible

    return possible("sudoku")


def _late_solvers() -> object:
    from quiltsolve.quilt.solvers.warm_up import load_late_solvers

    return load_late_solvers()


def _solitaire() -> object:
    from quiltsolve.quilt import Deal, Game, hint, possible

    possible("rectangle", deal=Deal.new(seed=1), method="dfs")
    return hint(Game.new(seed=1), nodes=100), hint(Game.new(tiles="3x2", seed=1))


def _packing() -> object:
    from quiltsolve.patchwork import pack

    return pack(1, 2)


def _proofs() -> object:
    import io

    from quiltsolve.proofs.compiled import refutes
    from quiltsolve.proofs.plain.formula import Formula
    from quiltsolve.runtime.limit import Limit

    return refutes(Formula(), io.BytesIO(b"0\n"), Limit())


def _counting_moves() -> object:
    from quiltsolve.bench.cases import position, random_games

    return position(1, 48).perft(2), random_games(1)


def _batches() -> object:
    from quiltsolve.patchwork import Batch, Game, player

    batch = Batch(1, seed=1, opponent="greedy")
    return batch.step([0]), batch.observations(), batch.scores(), player("greedy")(Game.new(seed=1))


# In an order that keeps two cores from compiling the same kernel: some jobs use those of an earlier one.
JOBS = [
    Job("Patchwork's search", "patchwork.engine", _engine),
    Job("the solitaire's search", "quilt.solvers.solitaire", _solitaire),
    Job("the quilt search", "quilt.solvers.dfs", _grids),
    Job("Patchwork's MCTS", "patchwork.engine.search.mcts", partial(_search, "mcts")),
    Job("Patchwork's exact solver", "patchwork.engine.endgame", _endgame),
    Job("Patchwork's training", "patchwork.lab.training", _training),
    Job("Patchwork's classic search", "patchwork.engine.baselines.classic", partial(_search, "classic")),
    Job("the search against the Automa", "patchwork.automa", _automa),
    Job("the quilt's local searches", "quilt.solvers", _late_solvers),
    Job("the packing search", "patchwork.studies.packing", _packing),
    Job("the proof checker", "proofs", _proofs),
    Job("batches of games", "patchwork.lab.learning", _batches),
    Job("Patchwork's move counter", "patchwork.model", _counting_moves),
]


def title_of(module: str) -> str:
    """What to call the kernels of a module, for a user who waits for them."""
    around = [job for job in JOBS if module.startswith(f"quiltsolve.{job.package}")]
    return max(around, key=lambda job: len(job.package)).title if around else "a search"


def _run(number: int) -> tuple[str, bool]:
    compiled: list[str] = []
    compiling.on_start(compiled.append)
    JOBS[number].run()
    return JOBS[number].title, bool(compiled)


def compile_searches(
    *, report: Callable[[str], None] | None = None, stop: threading.Event | None = None
) -> dict[str, bool]:
    """Compile every search into the cache, on all cores. It takes a minute or two, once for each machine.

    Returns, for each search that is ready, whether it had to be compiled. `report` is called with each one's
    title as it gets ready. Raises `InputError` if the cache cannot be written.
    """
    from quiltsolve.native.cache_folder import check_writable
    from quiltsolve.runtime.limit import read_stop
    from quiltsolve.runtime.workers import open_workers, usable_cores

    report = read_report(report)
    check_writable()
    ready = {}
    with open_workers(min(usable_cores(), len(JOBS))) as workers:
        for title, compiled in workers.run(_run, range(len(JOBS)), read_stop(stop)):
            ready[title] = compiled
            report(title)
    return ready
