"""The `quiltsolve quilt` commands that judge a file: check and verify."""

from typing import Annotated

import typer

from quiltsolve.cli.common import CHECK_FAILED, AsJson, TimeLimit, print_json, show, stop_on_ctrl_c
from quiltsolve.cli.proofs import report
from quiltsolve.cli.quilt.options import TILE_SETS, Corners, Neighbours, Wrap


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
    certificate: Annotated[
        str, typer.Argument(metavar="PROOF", help="A folder from `possible --proof`, a certificate, or -.")
    ],
    time_limit: TimeLimit = 60,
    as_json: AsJson = False,
) -> None:
    """Check a proof or a certificate.

    Exits with 1 if it is wrong, and with 3 if it holds no evidence or the time runs out.
    """
    from quiltsolve import quilt

    with stop_on_ctrl_c() as stop:
        result = quilt.verify(certificate, time_limit=time_limit, stop=stop)
    report(result, as_json)
