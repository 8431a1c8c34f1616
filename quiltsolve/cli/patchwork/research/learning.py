"""The commands that learn from self-play."""

import os
from typing import Annotated, Any

import typer

from quiltsolve.cli.common import (
    AsJson,
    Scheduler,
    Seed,
    Workers,
    print_json,
    progress,
    show,
)
from quiltsolve.cli.patchwork.options import Edition
from quiltsolve.cli.patchwork.research.runs import (
    AllGames,
    SamePlayers,
    Search,
    TimeInstead,
    keywords,
    stop_on_signals,
)

Weights = Annotated[
    str, typer.Argument(metavar="WEIGHTS", help="Written after each round; a run resumes from it.")
]
Start = Annotated[str | None, typer.Option("--from", metavar="FILE", help="Go on from these weights.")]
Rounds = Annotated[int, typer.Option(metavar="N", help="Rounds of playing and fitting.")]
GamesARound = Annotated[int, typer.Option(metavar="N", help="Games a round.")]
Rate = Annotated[float, typer.Option(metavar="R", help="The first round's learning rate.")]
TrainingSeed = Annotated[int, typer.Option(metavar="N", help="Chooses the circles and the first weights.")]


def selfplay(
    context: typer.Context,
    folder: Annotated[str, typer.Argument(metavar="FOLDER", help="Write the shards here; resume from them.")],
    games: AllGames = 1000,
    player: Search = "alphabeta",
    time: TimeInstead = None,
    nodes: Annotated[int | None, typer.Option(metavar="N", help="Nodes a move.  [default: 1000]")] = None,
    explore: Annotated[
        float, typer.Option(metavar="SHARE", help="Draw this share of moves from the four best.")
    ] = 0.0,
    workers: Workers = None,
    scheduler: Scheduler = None,
    same_players: SamePlayers = False,
    edition: Edition = "current",
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Write the engine's games against itself as a data set."""
    with stop_on_signals() as stop:
        from quiltsolve import patchwork

        with progress("Games", games) as update:
            written = patchwork.selfplay(**keywords(context), report=lambda done: update(done, ""), stop=stop)
        print_json(written.to_dict()) if as_json else show(str(written))


def train(
    context: typer.Context,
    out: Weights,
    start: Start = None,
    data: Annotated[
        str | None, typer.Option(metavar="FOLDER", help="Learn from the games that selfplay wrote here.")
    ] = None,
    rounds: Rounds = 160,
    games: GamesARound = 3000,
    nodes: Annotated[int, typer.Option(metavar="N", help="Nodes a move.")] = 150,
    rate: Rate = 0.003,
    workers: Workers = None,
    scheduler: Scheduler = None,
    seed: TrainingSeed = 1,
    as_json: AsJson = False,
) -> None:
    """Fit the evaluation by self-play."""
    from quiltsolve import patchwork

    with stop_on_signals() as stop, progress("Rounds", rounds) as update:
        training = patchwork.train(
            **keywords(context), report=lambda done, error: update(done, f"(error {error:.2f})"), stop=stop
        )
    _report(training, None if data else rounds, as_json)


def train_automa(
    context: typer.Context,
    out: Weights,
    start: Start = None,
    rounds: Rounds = 45,
    games: GamesARound = 2000,
    depth: Annotated[int, typer.Option(metavar="N", help="The search's; 4 more about double it.")] = 6,
    rate: Rate = 0.005,
    workers: Workers = None,
    scheduler: Scheduler = None,
    seed: TrainingSeed = 1,
    as_json: AsJson = False,
) -> None:
    """Fit the evaluation for games against the Automa."""
    from quiltsolve import patchwork

    with stop_on_signals() as stop, progress("Rounds", rounds) as update:
        training = patchwork.train_automa(
            **keywords(context), report=lambda done, error: update(done, f"(error {error:.2f})"), stop=stop
        )
    _report(training, rounds, as_json)


def _report(training: Any, rounds: int | None, as_json: bool) -> None:
    out, done = training.weights, f"{training.rounds} of {rounds}" if rounds is not None else training.rounds
    if as_json:
        print_json(training.to_dict())
    else:
        show(
            f"Wrote {out} after {done} rounds."
            if os.path.exists(out)
            else f"Stopped before {out} was written."
        )
