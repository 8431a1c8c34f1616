"""The `quiltsolve quilt` commands that judge a file: check and verify."""

import textwrap
from typing import Annotated

import typer

from quiltsolve.cli.common import CHECK_FAILED, UNKNOWN, AsJson, TimeLimit, print_json, show, stop_on_ctrl_c
from quiltsolve.cli.quilt.options import TILE_SETS, Corners, Neighbours, Wrap
from quiltsolve.files.json_files import read_json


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
