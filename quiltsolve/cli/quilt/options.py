"""The arguments and options that the `quilt` commands share."""

from typing import Annotated, Any

import typer
from typer.core import TyperCommand

Neighbours = Annotated[
    str,
    typer.Option(metavar="one|all", help="How many of the tiles that a new tile touches must be stitchable."),
]
Wrap = Annotated[bool, typer.Option("--wrap", help="The highest and the lowest pip count are one apart.")]
Corners = Annotated[bool, typer.Option("--corners", help="Tiles also touch at corners.")]
TILE_SETS = "nestortiles, piecepack[:SUITS], or CxP for C colours x pips 1-P."
Tiles = Annotated[str, typer.Option(metavar="SET", help=TILE_SETS)]
TilesOrDeal = Annotated[
    str | None, typer.Option(metavar="SET", help=f"{TILE_SETS}  [default: the deal's, or nestortiles]")
]
DealFile = Annotated[str | None, typer.Option(metavar="FILE", help="Play this deal, a file from `deal`.")]
Achievements = Annotated[
    list[str] | None,
    typer.Argument(metavar="ACHIEVEMENT", help="All in one quilt. None asks for a plain win."),
]
Shape = Annotated[
    str | None, typer.Option(metavar="ROWSxCOLUMNS", help="Fill this rectangle.  [default: any shape]")
]


class ListsAchievements(TyperCommand):
    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        from quiltsolve.quilt.model.achievements import ACHIEVEMENTS

        with formatter.section("Achievements"):
            formatter.write_dl([(goal.name, goal.summary) for goal in ACHIEVEMENTS.values()])
