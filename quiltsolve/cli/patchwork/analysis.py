"""The `quiltsolve patchwork` commands that judge a position: `best` and `race`."""

from typing import Annotated

import typer

from quiltsolve.cli.common import (
    UNKNOWN,
    AsJson,
    Nodes,
    stop_on_ctrl_c,
)
from quiltsolve.cli.patchwork.options import At, GameFile, Number, Svg, answer_with, open_game
from quiltsolve.cli.patchwork.spoken import drawing_candidates
from quiltsolve.files.outputs import Outputs


def best(
    path: GameFile,
    moves: Annotated[
        list[str] | None,
        typer.Option(
            "--move",
            metavar="MOVE",
            help="Judge this move, or this patch at its best place; give it again for more.",
        ),
    ] = None,
    at: At = None,
    number: Number = None,
    time: Annotated[float | None, typer.Option(metavar="S", help="Seconds to think.  [default: 1]")] = None,
    nodes: Nodes = None,
    search: Annotated[str, typer.Option(metavar="NAME", help="alphabeta, mcts or classic.")] = "alphabeta",
    top: Annotated[int, typer.Option(metavar="K", help="How many moves to list.")] = 1,
    threads: Annotated[int, typer.Option(metavar="N", help="Threads to search on.")] = 1,
    hash_mb: Annotated[
        int, typer.Option("--hash", metavar="MB", help="Memory for the positions that the search keeps.")
    ] = 128,
    weights: Annotated[str | None, typer.Option(metavar="FILE", help="Weights written by `train`.")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="No effect: no search uses chance.")] = None,
    svg: Svg = None,
    as_json: AsJson = False,
) -> None:
    """Find the best move, or judge your own, and say why."""
    from quiltsolve.patchwork import best_move

    outputs = Outputs({"--svg": svg}, reads=[path, weights], as_json=as_json)
    game = open_game(path, number, at)
    with stop_on_ctrl_c() as stop, drawing_candidates():
        analysis = best_move(
            game,
            time,
            nodes=nodes,
            moves=moves or None,
            search=search,
            top=top,
            threads=threads,
            hash_mb=hash_mb,
            weights=weights,
            stop=stop,
        )
    answer_with(outputs, analysis, as_json)


def race(
    path: GameFile,
    at: At = None,
    number: Number = None,
    time_limit: Annotated[float, typer.Option(metavar="S", help="Say what is proven after S seconds.")] = 5,
    svg: Svg = None,
    as_json: AsJson = False,
) -> None:
    """Say who has the 7x7 bonus, can force it, or can reach it.

    Exits with 3 if a status is unknown.
    """
    from quiltsolve import patchwork

    outputs = Outputs({"--svg": svg}, reads=[path], as_json=as_json)
    game = open_game(path, number, at)
    with stop_on_ctrl_c() as stop:
        found = patchwork.race(game, time_limit=time_limit, stop=stop)
    answer_with(outputs, found, as_json)
    if any(prospect.status == "unknown" for prospect in found.players):
        raise typer.Exit(UNKNOWN)
