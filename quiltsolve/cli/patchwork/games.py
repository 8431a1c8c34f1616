"""The `quiltsolve patchwork` commands that make, show and change a game."""

from typing import Annotated

import typer

from quiltsolve.cli.common import UNKNOWN, AsJson, Seed, print_json, show, stop_on_ctrl_c
from quiltsolve.cli.patchwork.options import (
    At,
    Automa,
    Circle,
    Deck,
    Edition,
    GameFile,
    Number,
    Svg,
    open_game,
)
from quiltsolve.cli.patchwork.spoken import drawing_candidates, play_spoken, told_moves
from quiltsolve.files.atomic import check_writable
from quiltsolve.files.outputs import Outputs


def new(
    seed: Seed = None,
    circle: Circle = None,
    edition: Edition = "current",
    automa: Automa = None,
    deck: Deck = None,
    as_json: AsJson = False,
) -> None:
    """Print the file of a new game."""
    from quiltsolve.patchwork import Game

    with drawing_candidates():
        print_json(Game.new(seed, circle=circle, edition=edition, automa=automa, deck=deck).to_dict())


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
        solo = {"automa": game.automa._asdict()} if game.automa else {}
        turn = {"to_move": game.to_move, "leather_due": game.leather_due, "over": game.is_over()}
        result = {"scores": game.scores(), "winner": game.winner(), "tie_reason": game.tie_reason()}
        print_json(
            {**turn, **result, "breakdown": [score._asdict() for score in game.breakdown()], **table, **solo}
        )
    elif not outputs.quiet:
        show(game)


def _change(path: str, moves: list[str] | None, as_json: bool) -> None:
    """Play the moves, or take one back, and save. A game from standard input goes to standard output."""
    from quiltsolve.patchwork import Game

    game = Game.load(path)
    check_writable(path)
    if moves is None:
        game.pop()
    before = len(game.moves)
    with drawing_candidates():
        for text in moves or []:
            play_spoken(game, text)
    if path != "-":
        game.save(path)
    if as_json or path == "-":
        print_json(game.to_dict())
    else:
        show(*told_moves(game, before, "Played", as_typed=moves or []), game)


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

    For the Automa, name the card that turned up, as in card:7, or say draw for shuffled ones.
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
