"""The `quiltsolve patchwork` commands that play many games: `match` and `train`."""

from collections.abc import Mapping
from typing import Annotated, Any

import typer

from quiltsolve.cli.common import (
    AsJson,
    Nodes,
    Scheduler,
    Seed,
    Workers,
    print_json,
    progress,
    show,
    stop_on_ctrl_c,
)
from quiltsolve.cli.patchwork.options import Edition

Player = Annotated[str, typer.Argument(metavar="PLAYER", show_default=False)]


def match(
    first: Player,
    second: Player,
    games: Annotated[
        int, typer.Option(metavar="N", help="An even number: each circle is played twice.")
    ] = 100,
    time: Annotated[float | None, typer.Option(metavar="S", help="Seconds a move.  [default: 0.1]")] = None,
    nodes: Nodes = None,
    sprt: Annotated[
        tuple[float, float] | None,
        typer.Option(
            metavar="ELO0 ELO1", help="Stop once it is clear which of these gains the first player has."
        ),
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    out: Annotated[
        str | None, typer.Option(metavar="FILE", help="Append results here; resume from it.")
    ] = None,
    edition: Edition = "current",
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Play a match between two players.

    A PLAYER is random, greedy, classic, alphabeta or mcts, with options as in
    alphabeta:time=0.4,threads=2,weights=FILE; or "program:COMMAND" for one that speaks the engine protocol.
    """
    from quiltsolve.patchwork.draw.text import draw_match
    from quiltsolve.patchwork.lab.arena.match import play_match

    with stop_on_ctrl_c() as stop, progress("Games", games) as update:

        def report(results: Mapping[int, Any]) -> None:
            losses = sum(result.winner for result in results.values())
            update(len(results), f"({len(results) - losses} to {losses})")

        summary = play_match(
            first,
            second,
            games=games,
            seconds=time,
            nodes=nodes,
            seed=seed,
            edition=edition,
            sprt=sprt,
            workers=workers,
            scheduler=scheduler,
            out=out,
            report=report,
            stop=stop,
        )
    print_json(summary) if as_json else show(draw_match(summary))


def train(
    out: Annotated[str, typer.Argument(metavar="WEIGHTS", help="The file to write after each round.")],
    start: Annotated[
        str | None, typer.Option("--from", metavar="FILE", help="Go on from these weights.")
    ] = None,
    rounds: Annotated[int, typer.Option(metavar="N", help="Rounds of playing and fitting.")] = 160,
    games: Annotated[int, typer.Option(metavar="N", help="Games a round.")] = 3000,
    nodes: Annotated[int, typer.Option(metavar="N", help="Nodes a move.")] = 150,
    rate: Annotated[float, typer.Option(metavar="R", help="The first round's learning rate.")] = 0.003,
    workers: Workers = None,
    scheduler: Scheduler = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Chooses the circles and the first weights.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Fit the evaluation by self-play."""
    from quiltsolve.patchwork.lab.training import loop

    with stop_on_ctrl_c() as stop, progress("Rounds", rounds) as update:
        training = loop.train(
            out,
            start=start,
            rounds=rounds,
            games=games,
            nodes=nodes,
            rate=rate,
            seed=seed,
            workers=workers,
            scheduler=scheduler,
            report=lambda done, error: update(done, f"(error {error:.2f})"),
            stop=stop,
        )
    if as_json:
        print_json(training.to_dict())
    else:
        show(f"Wrote {out} after {training.rounds} of {rounds} rounds.")
