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
TilesOrPattern = Annotated[
    str | None, typer.Option(metavar="SET", help=f"{TILE_SETS}  [default: the pattern's, or nestortiles]")
]
DealFile = Annotated[str | None, typer.Option(metavar="FILE", help="Play this deal, a file from `deal`.")]
Achievements = Annotated[
    list[str] | None,
    typer.Argument(metavar="ACHIEVEMENT", help="All in one quilt. None asks for a plain win."),
]
Shape = Annotated[
    str | None, typer.Option(metavar="ROWSxCOLUMNS", help="Fill this rectangle.  [default: any shape]")
]
PatternFile = Annotated[
    str | None,
    typer.Option(
        metavar="FILE",
        help="Fill this grid: ? is any tile, C4, C? or 4 a pin, and . a gap, or open in a full shape.",
    ),
]
Within = Annotated[str | None, typer.Option(metavar="ROWSxCOLUMNS", help="Stay inside this box.")]
Conditions = Annotated[
    list[str] | None,
    typer.Option("--with", metavar="CONDITION", help="Also meet this; give it again for more."),
]


def goals_of(achievements: list[str] | None, conditions: list[str] | None) -> list[Any]:
    from quiltsolve.quilt.model.goals.constraints import parse_condition

    return [*(achievements or []), *map(parse_condition, conditions or [])]


def question(
    achievements: list[str] | None,
    conditions: list[str] | None,
    neighbours: str,
    wrap: bool,
    corners: bool,
    tiles: str | None,
    shape: str | None,
    pattern: str | None,
    within: str | None,
) -> tuple[list[Any], dict[str, Any]]:
    """The goals and the keywords that the functions of `quiltsolve.quilt` take."""
    from quiltsolve.quilt import Pattern, Rules

    return goals_of(achievements, conditions), {
        "rules": Rules(neighbours=neighbours, wrap=wrap, corners=corners),
        "tiles": tiles,
        "shape": shape,
        "pattern": None if pattern is None else Pattern.load(pattern),
        "within": within,
    }


class ListsAchievements(TyperCommand):
    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        from quiltsolve.quilt.model.goals.achievements import ACHIEVEMENTS

        with formatter.section("Achievements"):
            formatter.write_dl([(goal.name, goal.summary) for goal in ACHIEVEMENTS.values()])


class ListsGoals(ListsAchievements):
    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        from quiltsolve.quilt.model.goals.constraints import CONDITIONS

        super().format_epilog(ctx, formatter)
        with formatter.section("Conditions (LINES is a comma list of rows, columns, diagonals and boxes)"):
            formatter.write_dl(
                [
                    (f"{kind}:{each.takes}" if each.takes else kind, each.__doc__.partition(".")[0].lower())
                    for kind, each in CONDITIONS.items()
                ]
            )
