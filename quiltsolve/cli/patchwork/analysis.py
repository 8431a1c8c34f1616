"""The `quiltsolve patchwork` commands that judge a game: `best`, `review` and `race`."""

from typing import Annotated

import typer

from quiltsolve.cli.common import (
    UNKNOWN,
    AsJson,
    Nodes,
    print_json,
    progress,
    show,
    stop_on_ctrl_c,
    takes_output,
)
from quiltsolve.cli.patchwork.options import At, GameFile, Number, Svg, give_answer, open_game
from quiltsolve.cli.patchwork.spoken import drawing_candidates
from quiltsolve.files.atomic import write_atomically


def best(
    path: GameFile,
    moves: Annotated[
        list[str] | None,
        typer.Option(
            "--move",
            metavar="MOVE",
            help="Judge only this move, or this patch at its best place; give it again for more.",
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

    takes_output({"--svg": svg}, as_json)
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
    give_answer(analysis, svg, as_json)


def review(
    path: GameFile,
    number: Number = None,
    html: Annotated[
        str | None, typer.Option(metavar="FILE", help="Also write a page with the boards.")
    ] = None,
    time: Annotated[
        float | None,
        typer.Option(metavar="S", help="Seconds a position; a game takes 100 times that.  [default: 0.08]"),
    ] = None,
    nodes: Nodes = None,
    as_json: AsJson = False,
) -> None:
    """Show where a game was won and lost."""
    from quiltsolve import patchwork

    quiet, game = takes_output({"--html": html}, as_json), open_game(path, number)
    with stop_on_ctrl_c() as stop, progress("Moves", len(game.moves)) as update:
        found = patchwork.review(
            game, time, nodes=nodes, report=lambda remark: update(remark.number, ""), stop=stop
        )
    if html is not None:
        write_atomically(html, found.to_html())
    if as_json:
        print_json(found.to_dict())
    elif not quiet:
        show(str(found))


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

    takes_output({"--svg": svg}, as_json)
    game = open_game(path, number, at)
    with stop_on_ctrl_c() as stop:
        found = patchwork.race(game, time_limit=time_limit, stop=stop)
    give_answer(found, svg, as_json)
    if any(prospect.status == "unknown" for prospect in found.players):
        raise typer.Exit(UNKNOWN)
