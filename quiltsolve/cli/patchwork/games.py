"""The `quiltsolve patchwork` commands that make, show and change a game."""

from typing import Annotated

import typer

from quiltsolve.cli.common import UNKNOWN, AsJson, Seed, print_json, show, stop_on_ctrl_c
from quiltsolve.cli.patchwork.options import At, Edition, GameFile, Number, Svg, open_game
from quiltsolve.cli.patchwork.spoken import drawing_candidates, play_spoken
from quiltsolve.files.atomic import check_writable
from quiltsolve.files.outputs import Outputs


def new(
    seed: Seed = None,
    circle: Annotated[
        str | None, typer.Option(metavar="IDS", help="The 33 patches in their order, as ids or price tags.")
    ] = None,
    edition: Edition = "current",
    as_json: AsJson = False,
) -> None:
    """Print the file of a new game."""
    from quiltsolve.patchwork import Game

    with drawing_candidates():
        print_json(Game.new(seed, circle=circle, edition=edition).to_dict())


def patches(
    at: Annotated[
        int | None, typer.Option(metavar="SPACE", help="Add each patch's worth if bought here.")
    ] = None,
    sort: Annotated[
        str | None,
        typer.Option(metavar="KEY", help="id, size, cost, time, income, or with --at: points or per-time."),
    ] = None,
    edition: Edition = "current",
    as_json: AsJson = False,
) -> None:
    """Draw the patches with their ids."""
    from quiltsolve.patchwork.draw.names import box_of
    from quiltsolve.patchwork.draw.text import draw_patches
    from quiltsolve.patchwork.model.worth import patch_table

    rows = patch_table(at, sort, edition)
    print_json(rows) if as_json else show(draw_patches(rows, box_of(edition)))


def show_game(
    path: GameFile, at: At = None, number: Number = None, svg: Svg = None, as_json: AsJson = False
) -> None:
    """Draw a game."""
    outputs = Outputs({"--svg": svg}, reads=[path], as_json=as_json)
    game = open_game(path, number, at)
    outputs.write({"--svg": game._repr_svg_})
    if as_json:
        table = {"players": [player._asdict() for player in game.players], "circle": game.circle}
        turn = {"to_move": game.to_move, "leather_due": game.leather_due, "over": game.is_over()}
        result = {"scores": game.scores(), "winner": game.winner(), "tie_reason": game.tie_reason()}
        print_json({**turn, **result, "breakdown": [score._asdict() for score in game.breakdown()], **table})
    elif not outputs.quiet:
        show(game)


def _change(path: str, moves: list[str] | None, as_json: bool) -> None:
    """Play the moves, or take one back, and save. A game from standard input goes to standard output."""
    from quiltsolve.patchwork import Game
    from quiltsolve.patchwork.draw.text import draw_move
    from quiltsolve.patchwork.game.game import box_in

    game = Game.load(path)
    check_writable(path)
    if moves is None:
        game.pop()
    with drawing_candidates():
        played = [play_spoken(game, text) for text in moves or []]
    if path != "-":
        game.save(path)
    if as_json or path == "-":
        print_json(game.to_dict())
    elif played in ([], moves):
        show(game)
    else:
        show(*(draw_move("Played", move, box_in(game)) for move in played), game)


def move(
    path: GameFile,
    moves: Annotated[
        list[str],
        typer.Argument(metavar="MOVE...", help="advance, leather:e5, 2:a1,b1,a2, or as you would say it."),
    ],
    as_json: AsJson = False,
) -> None:
    """Play moves and save the game.

    A patch may be named by its id, its price tag (cost/time/income), its slot (first, second, third) or its
    cells alone. Without cells, it is sewn where the engine would sew it.
    """
    _change(path, moves, as_json)


def undo(path: GameFile, as_json: AsJson = False) -> None:
    """Take back the last move and save the game."""
    _change(path, None, as_json)


def perft(
    path: GameFile,
    depth: Annotated[int, typer.Argument(metavar="DEPTH", help="Moves in a sequence.")],
    as_json: AsJson = False,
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
