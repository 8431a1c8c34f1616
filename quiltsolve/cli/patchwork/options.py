"""The arguments and options that the `patchwork` commands share, and what they do."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from quiltsolve.cli.common import print_json, show
from quiltsolve.errors import InputError
from quiltsolve.files.outputs import Outputs

if TYPE_CHECKING:
    from quiltsolve.patchwork import Game

GameFile = Annotated[str, typer.Argument(metavar="GAME", help="A game file, or - for standard input.")]
Svg = Annotated[str | None, typer.Option(metavar="FILE", help="Also write the picture as SVG.")]
Edition = Annotated[
    str,
    typer.Option(
        metavar="NAME", help="current, older (other leather spaces) or halloween (other price tags)."
    ),
]
Circle = Annotated[
    str | None, typer.Option(metavar="IDS", help="The 33 patches in their order, as ids or price tags.")
]
Automa = Annotated[str | None, typer.Option(metavar="LEVEL", help="Play alone, against the Automa: 1 to 5.")]
Deck = Annotated[
    str | None, typer.Option(metavar="NAME", help="The Automa's: normal (the default) or tactical.")
]
At = Annotated[int | None, typer.Option(metavar="N", help="Go to the position after N moves.")]
Number = Annotated[int | None, typer.Option(metavar="N", help="Open this game of a match's results file.")]


def open_game(path: str, number: int | None = None, at: int | None = None) -> "Game":
    from quiltsolve.patchwork import Game, saved_game
    from quiltsolve.patchwork.lab.arena.results import is_results_file

    if number is None and is_results_file(path):
        raise InputError(f"{path} holds the games of a match: choose one with --number, counted from 0")
    game = Game.load(path) if number is None else saved_game(path, number)
    return game if at is None else game.at(at)


def answer_with(outputs: Outputs, answer: Any, as_json: bool) -> None:
    """Write `--svg`, and print the answer unless the picture has taken its place."""
    outputs.write({"--svg": answer._repr_svg_})
    if as_json:
        print_json(answer.to_dict())
    elif not outputs.quiet:
        show(answer)
