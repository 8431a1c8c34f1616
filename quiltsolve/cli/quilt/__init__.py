"""The `quiltsolve quilt` commands."""

import json
import sys
import textwrap
from typing import Annotated

import typer

from quiltsolve.cli.common import (
    CHECK_FAILED,
    UNKNOWN,
    AsJson,
    Seed,
    TimeLimit,
    new_group,
    print_json,
    progress,
    show,
    stop_on_ctrl_c,
    takes_output,
)
from quiltsolve.cli.quilt import solitaire as quilt_solitaire
from quiltsolve.cli.quilt.options import (
    TILE_SETS,
    Achievements,
    Corners,
    DealFile,
    ListsAchievements,
    Neighbours,
    Shape,
    Tiles,
    TilesOrDeal,
    Wrap,
)
from quiltsolve.errors import InputError
from quiltsolve.files.atomic import write_atomically
from quiltsolve.files.json_files import read_json

app = new_group("Psychedelic Quilt: is it even possible, and what should I stitch?")


@app.command(cls=ListsAchievements)
def possible(
    achievements: Achievements = None,
    neighbours: Neighbours = "one",
    wrap: Wrap = False,
    corners: Corners = False,
    tiles: TilesOrDeal = None,
    shape: Shape = None,
    deal: DealFile = None,
    start: Annotated[
        str | None, typer.Option("--from", metavar="LAYOUT", help="Go on from this quilt on the table.")
    ] = None,
    time_limit: TimeLimit = 60,
    method: Annotated[
        str, typer.Option(metavar="auto|dfs|cpsat", help="auto tries arguments, then the DFS, then CP-SAT.")
    ] = "auto",
    confirm: Annotated[
        bool, typer.Option("--confirm", help="Have a second method repeat an impossible.")
    ] = False,
    svg: Annotated[str | None, typer.Option(metavar="FILE", help="Also draw the answer as SVG.")] = None,
    certificate: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write the evidence for `verify`.")
    ] = None,
    dimacs: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write the question for a SAT solver.")
    ] = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Find a winning layout, or the reason that none exists.

    Exits with 0 for possible and for impossible, and with 3 for unknown.
    """
    from quiltsolve import quilt

    quiet = takes_output({"--svg": svg, "--certificate": certificate, "--dimacs": dimacs}, as_json)
    rules = quilt.Rules(neighbours=neighbours, wrap=wrap, corners=corners)
    if deal == start == "-":
        raise InputError("--deal and --from cannot both read standard input; give a file")
    dealt = None if deal is None else quilt.Deal.load(deal)
    laid, formula = None if start is None else quilt.Layout.load(start), None
    if dimacs is not None:
        from quiltsolve.quilt.model.problem import pose
        from quiltsolve.quilt.solvers.dimacs import to_dimacs

        if dealt or laid:
            raise InputError("--dimacs writes the question for any deal, so it takes no --deal or --from")
        formula = to_dimacs(pose(achievements or [], rules, tiles or "nestortiles", shape))
    with stop_on_ctrl_c() as stop:
        answer = quilt.possible(
            achievements or [],
            rules=rules,
            tiles=tiles,
            shape=shape,
            deal=dealt,
            start=laid,
            time_limit=time_limit,
            method=method,
            confirm=confirm,
            seed=seed,
            stop=stop,
        )
    if dimacs is not None and formula:
        write_atomically(dimacs, formula)
    if svg is not None:
        write_atomically(svg, answer.to_svg())
    if certificate is not None:
        if evidence := answer.certificate():
            write_atomically(certificate, json.dumps(evidence) + "\n")
        else:
            print("No certificate was written, because the verdict is unknown.", file=sys.stderr)
    if as_json:
        print_json(answer.to_dict())
    elif not quiet:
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
        typer.Option(metavar="SET", help=f"{TILE_SETS} By default, the smallest that holds the layout."),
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


@app.command()
def verify(
    certificate: Annotated[str, typer.Argument(metavar="CERTIFICATE", help="A file from `possible`, or -.")],
    time_limit: TimeLimit = 60,
    as_json: AsJson = False,
) -> None:
    """Check a certificate.

    Exits with 1 if it is wrong, and with 3 if it needs a search that does not finish.
    """
    from quiltsolve import quilt

    with stop_on_ctrl_c() as stop:
        result = quilt.verify(read_json(certificate), time_limit=time_limit, stop=stop)
    heading = {True: "Valid", False: "Not valid", None: "Unknown"}[result.valid]
    print_json(result.to_dict()) if as_json else print(textwrap.fill(f"{heading}. {result.reason}", 80))
    if not result.valid:
        raise typer.Exit(UNKNOWN if result.valid is None else CHECK_FAILED)


@app.command(cls=ListsAchievements)
def count(
    achievements: Achievements = None,
    neighbours: Neighbours = "one",
    wrap: Wrap = False,
    corners: Corners = False,
    tiles: Tiles = "nestortiles",
    shape: Shape = None,
    time_limit: TimeLimit = 60,
    as_json: AsJson = False,
) -> None:
    """Count the pip grids that can be coloured into a win.

    Turns and mirror images count apart. Exits with 3 if time runs out.
    """
    from quiltsolve import quilt

    rules = quilt.Rules(neighbours=neighbours, wrap=wrap, corners=corners)
    with stop_on_ctrl_c() as stop:
        total = quilt.count(
            achievements or [], rules=rules, tiles=tiles, shape=shape, time_limit=time_limit, stop=stop
        )
    if as_json:
        print_json(total.to_dict())
    elif total.pip_grids is None:
        print(f"Unknown: the count did not finish. There are at least {total.at_least:,} pip grids.")
    else:
        print(f"{total.pip_grids:,} pip grid{'s' * (total.pip_grids != 1)} can be coloured into a win.")
    if total.pip_grids is None:
        raise typer.Exit(UNKNOWN)


@app.command()
def atlas(
    tiles: Tiles = "nestortiles",
    html: Annotated[
        str | None, typer.Option(metavar="FILE", help="Also write a page with every picture.")
    ] = None,
    time_limit: Annotated[float, typer.Option(metavar="S", help="Seconds for each question.")] = 10,
    together: Annotated[
        bool, typer.Option("--together", help="With --json: list the most achievements in one quilt instead.")
    ] = False,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Settle every achievement in every reading.

    Exits with 3 if any is unknown.
    """
    from quiltsolve.quilt.ask.atlas import STEPS, chart
    from quiltsolve.quilt.ask.atlas_chart import chart_of
    from quiltsolve.quilt.draw.atlas import atlas_page, atlas_table

    quiet = takes_output({"--html": html}, as_json)
    with stop_on_ctrl_c() as stop, progress("Questions", STEPS) as update:
        with_records = together or html is not None or not as_json
        found = chart(tiles, time_limit, seed, with_records, lambda done: update(done, ""), stop)
    if html is not None:
        write_atomically(html, atlas_page(chart_of(found)))
    if as_json:
        print_json(found.records_as_list() if together else found.as_list())
    elif not quiet:
        show(atlas_table(chart_of(found)))
    if any(answer.verdict == "unknown" for answer in found.answers.values()):
        raise typer.Exit(UNKNOWN)


app.command()(quilt_solitaire.deal)
app.command()(quilt_solitaire.hint)
app.command(cls=ListsAchievements)(quilt_solitaire.odds)
app.command(cls=ListsAchievements)(quilt_solitaire.play)
