"""The arguments and options that the `patchwork` commands share."""

from typing import Annotated

import typer

GameFile = Annotated[str, typer.Argument(metavar="GAME", help="A game file, or - for standard input.")]
Svg = Annotated[str | None, typer.Option(metavar="FILE", help="Also write the picture as SVG.")]
Edition = Annotated[
    str, typer.Option(metavar="NAME", help="current or older; they differ in the leather spaces.")
]
