"""The arguments and options that the `patchwork` commands share."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from quiltsolve.patchwork import Game

GameFile = Annotated[str, typer.Argument(metavar="GAME", help="A game file, or - for standard input.")]
Svg = Annotated[str | None, typer.Option(metavar="FILE", help="Also write the picture as SVG.")]
Edition = Annotated[
    str, typer.Option(metavar="NAME", help="current or older; they differ in the leather spaces.")
]
At = Annotated[int | None, typer.Option(metavar="N", help="Go to the position after N moves.")]


def open_game(path: str, at: int | None = None) -> "Game":
    from quiltsolve.patchwork import Game

    game = Game.load(path)
    return game if at is None else game.at(at)
