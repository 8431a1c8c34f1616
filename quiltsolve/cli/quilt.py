"""The `quiltsolve quilt` commands."""

from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from quiltsolve.cli.common import (
    CHECK_FAILED,
    UNKNOWN,
    AsJson,
    Seed,
    new_group,
    print_json,
    show,
    stop_on_ctrl_c,
)
from quiltsolve.errors import InputError

app = new_group("Psychedelic Quilt: is it even possible?")

Neighbours = Annotated[
    str,
    typer.Option(metavar="one|all", help="How many of the tiles that a new tile touches must be stitchable."),
]
Wrap = Annotated[bool, typer.Option("--wrap", help="The highest and the lowest pip count are one apart.")]
Corners = Annotated[bool, typer.Option("--corners", help="Tiles also touch at corners.")]
_TILE_SETS = "nestortiles, piecepack[:SUITS], or CxP for C colours x pips 1-P."


class _ListsAchievements(TyperCommand):
    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        from quiltsolve.quilt.achievements import ACHIEVEMENTS

        with formatter.section("Achievements"):
            formatter.write_dl([(goal.name, goal.summary) for goal in ACHIEVEMENTS.values()])


@app.command(cls=_ListsAchievements)
def possible(
    achievements: Annotated[
        list[str] | None,
        typer.Argument(metavar="ACHIEVEMENT", help="All in one quilt. None asks for a plain win."),
    ] = None,
    neighbours: Neighbours = "one",
    wrap: Wrap = False,
    corners: Corners = False,
    tiles: Annotated[str, typer.Option(metavar="SET", help=_TILE_SETS)] = "nestortiles",
    shape: Annotated[
        str | None,
        typer.Option(metavar="ROWSxCOLUMNS", help="Fill this rectangle. The square achievements need none."),
    ] = None,
    time_limit: Annotated[float, typer.Option(metavar="S", help="Answer unknown after S seconds.")] = 60,
    method: Annotated[
        str, typer.Option(metavar="auto|cpsat", help="auto tries counting arguments before it searches.")
    ] = "auto",
    svg: Annotated[str | None, typer.Option(metavar="FILE", help="Also draw the answer as SVG.")] = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Find a winning layout, or the reason that none exists.

    Exits with 0 for possible and for impossible, and with 3 for unknown.
    """
    from quiltsolve import quilt
    from quiltsolve.files import write_atomically

    if svg == "-" and as_json:
        raise InputError("--svg - and --json both write to standard output; give --svg a file")
    with stop_on_ctrl_c() as stop:
        answer = quilt.possible(
            achievements or [],
            rules=quilt.Rules(neighbours=neighbours, wrap=wrap, corners=corners),
            tiles=tiles,
            shape=shape,
            time_limit=time_limit,
            method=method,
            seed=seed,
            stop=stop,
        )
    if svg is not None:
        write_atomically(svg, answer.to_svg())
    if as_json:
        print_json(answer.to_dict())
    elif svg != "-":
        show(answer)
    if answer.verdict == "unknown":
        raise typer.Exit(UNKNOWN)


@app.command()
def check(
    layout: Annotated[
        str,
        typer.Argument(
            metavar="LAYOUT", help="A file with a row a line (A1 B2 . C1), a JSON answer, or - for stdin."
        ),
    ],
    neighbours: Neighbours = "one",
    wrap: Wrap = False,
    corners: Corners = False,
    tiles: Annotated[
        str | None,
        typer.Option(metavar="SET", help=f"{_TILE_SETS} By default, the smallest that holds the layout."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Say whether a layout is a win, and what it earns.

    Exits with 1 if it is no win.
    """
    from quiltsolve import quilt

    rules = quilt.Rules(neighbours=neighbours, wrap=wrap, corners=corners)
    judgement = quilt.check(quilt.Layout.load(layout), rules=rules, tiles=tiles)
    if as_json:
        print_json(judgement.to_dict())
    else:
        show(judgement)
    if not judgement.win:
        raise typer.Exit(CHECK_FAILED)
