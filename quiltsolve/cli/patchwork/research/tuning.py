"""The command that tunes a search's parameters."""

from typing import Annotated

import typer

from quiltsolve.cli.common import AsJson, Scheduler, Seed, Workers, print_json, progress, show
from quiltsolve.cli.patchwork.options import Edition
from quiltsolve.cli.patchwork.research.runs import (
    AllGames,
    SamePlayers,
    Search,
    TimeInstead,
    keywords,
    stop_on_signals,
)


def tune(
    context: typer.Context,
    parameters: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME[:STEP]]...", help="With none, list them all.", show_default=False),
    ] = None,
    player: Search = "alphabeta",
    games: AllGames = 10_000,
    time: TimeInstead = None,
    nodes: Annotated[int | None, typer.Option(metavar="N", help="Nodes a move.  [default: 20000]")] = None,
    rate: Annotated[float, typer.Option(metavar="R", help="The learning rate.")] = 0.04,
    batch: Annotated[int, typer.Option(metavar="N", help="Games that are played at once.")] = 64,
    workers: Workers = None,
    scheduler: Scheduler = None,
    out: Annotated[
        str | None, typer.Option(metavar="FILE", help="Keep the run here; resume from it.")
    ] = None,
    same_players: SamePlayers = False,
    edition: Edition = "current",
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Tune a search's parameters by SPSA."""
    if not parameters:
        return _list_tunables(as_json)
    with stop_on_signals() as stop:
        from quiltsolve.patchwork import tune

        with progress("Games", games) as update:
            options = keywords(context, "parameters")
            tuning = tune(parameters, **options, report=lambda so_far: update(so_far.games, ""), stop=stop)
        print_json(tuning.to_dict()) if as_json else show(str(tuning))


def _list_tunables(as_json: bool) -> None:
    from quiltsolve.patchwork.engine.params import TUNABLES

    if as_json:
        return print_json({name: each._asdict() for name, each in TUNABLES.items()})
    for name, each in TUNABLES.items():
        show(f"{name}={each.default}  ({each.low} to {each.high}; {each.search})", f"    {each.meaning}")
    show("Values count in 16ths of a point, and depths in 8ths of a move.")
