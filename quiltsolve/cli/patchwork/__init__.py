"""The `quiltsolve patchwork` commands that keep a game and search it."""

import sys
from typing import Annotated

import typer

from quiltsolve.cli.common import UNKNOWN, AsJson, Nodes, Seed, new_group, print_json, show, stop_on_ctrl_c
from quiltsolve.cli.patchwork import play as patchwork_play
from quiltsolve.cli.patchwork import questions as patchwork_questions
from quiltsolve.cli.patchwork import research as patchwork_research
from quiltsolve.cli.patchwork.options import Edition, GameFile, Svg
from quiltsolve.files.atomic import write_atomically

app = new_group("Patchwork, for two players: keep a game, find the best move, run matches.")


@app.command()
def new(
    seed: Seed = None,
    circle: Annotated[
        str | None, typer.Option(metavar="IDS", help="The 33 patch ids from the pawn on, ending with 1.")
    ] = None,
    edition: Edition = "current",
    as_json: AsJson = False,
) -> None:
    """Print the file of a new game."""
    from quiltsolve.patchwork import Game

    print_json(Game.new(seed, circle=circle, edition=edition).to_dict())


@app.command()
def patches(
    at: Annotated[
        int | None, typer.Option(metavar="SPACE", help="Add each patch's worth if bought here.")
    ] = None,
    sort: Annotated[
        str | None,
        typer.Option(metavar="KEY", help="id, size, cost, time, income, or with --at: points or per-time."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Draw the patches with their ids."""
    from quiltsolve.patchwork.draw.text import draw_patches
    from quiltsolve.patchwork.model.worth import patch_table

    rows = patch_table(at, sort)
    print_json(rows) if as_json else show(draw_patches(rows))


@app.command("show")
def show_game(path: GameFile, svg: Svg = None, as_json: AsJson = False) -> None:
    """Draw a game."""
    from quiltsolve.patchwork import Game

    game = Game.load(path)
    if svg is not None:
        write_atomically(svg, game._repr_svg_())
    if as_json:
        table = {"players": [player._asdict() for player in game.players], "circle": game.circle}
        turn = {"to_move": game.to_move, "leather_due": game.leather_due, "over": game.is_over()}
        print_json({**turn, "scores": game.scores(), "winner": game.winner(), **table})
    elif svg != "-":
        show(game)


def _change(path: str, moves: list[str] | None, as_json: bool) -> None:
    """Play the moves, or take one back, and save. A game from standard input goes to standard output."""
    from quiltsolve.patchwork import Game

    game = Game.load(path)
    if moves is None:
        game.pop()
    for text in moves or []:
        game.push(text)
    if path != "-":
        game.save(path)
    if as_json or path == "-":
        print_json(game.to_dict())
    else:
        show(game)


@app.command()
def move(
    path: GameFile,
    moves: Annotated[list[str], typer.Argument(metavar="MOVE...", help="advance, leather:e5 or 2:a1,b1,a2")],
    as_json: AsJson = False,
) -> None:
    """Play moves and save the game."""
    _change(path, moves, as_json)


@app.command()
def undo(path: GameFile, as_json: AsJson = False) -> None:
    """Take back the last move and save the game."""
    _change(path, None, as_json)


@app.command()
def best(
    path: GameFile,
    time: Annotated[float | None, typer.Option(metavar="S", help="Seconds to think.  [default: 1]")] = None,
    nodes: Nodes = None,
    search: Annotated[str, typer.Option(metavar="NAME", help="alphabeta, mcts or classic.")] = "alphabeta",
    top: Annotated[int, typer.Option(metavar="K", help="How many moves to list.")] = 1,
    threads: Annotated[int, typer.Option(metavar="N", help="Threads to search on.")] = 1,
    hash_mb: Annotated[int, typer.Option("--hash", metavar="MB", help="Memory for the table or tree.")] = 128,
    weights: Annotated[str | None, typer.Option(metavar="FILE", help="Weights written by `train`.")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="No effect: no search uses chance.")] = None,
    svg: Svg = None,
    as_json: AsJson = False,
) -> None:
    """Find the best move."""
    from quiltsolve.patchwork import Game, best_move

    game = Game.load(path)
    with stop_on_ctrl_c() as stop:
        analysis = best_move(
            game,
            time,
            nodes=nodes,
            search=search,
            top=top,
            threads=threads,
            hash_mb=hash_mb,
            weights=weights,
            stop=stop,
        )
    if svg is not None:
        write_atomically(svg, analysis._repr_svg_())
    if as_json:
        print_json(analysis.to_dict())
    elif svg != "-":
        show(analysis)


@app.command()
def perft(
    path: GameFile, depth: Annotated[int, typer.Argument(metavar="DEPTH")], as_json: AsJson = False
) -> None:
    """Count the move sequences of exactly DEPTH moves."""
    from quiltsolve.patchwork import Game

    game = Game.load(path)
    with stop_on_ctrl_c() as stop:
        total = game.perft(depth, stop=stop)
    if stop.is_set():
        print_json({"depth": depth, "perft": None, "at_least": total}) if as_json else print(
            f"at least {total}"
        )
        raise typer.Exit(UNKNOWN)
    print_json({"depth": depth, "perft": total} if as_json else total)


@app.command()
def engine(as_json: AsJson = False) -> None:
    """Answer JSON requests, one a line, for other programs."""
    from quiltsolve.patchwork.lab import protocol

    for request in protocol.read_requests(sys.stdin.buffer):
        with stop_on_ctrl_c() as stop:
            print_json(protocol.answer(request, stop))


app.command()(patchwork_play.play)
app.command()(patchwork_questions.review)
app.command()(patchwork_questions.pack)
app.command()(patchwork_questions.record)
app.command()(patchwork_research.match)
app.command()(patchwork_research.train)
