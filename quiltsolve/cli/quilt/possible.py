"""`quiltsolve quilt possible`."""

import json
import sys
from functools import partial
from typing import Annotated, Any

import typer

from quiltsolve.cli.common import (
    UNKNOWN,
    AsJson,
    Seed,
    TimeLimit,
    print_json,
    show,
    stop_on_ctrl_c,
)
from quiltsolve.cli.proofs import ProofFolder, prove
from quiltsolve.cli.quilt.options import (
    Achievements,
    Conditions,
    Corners,
    DealFile,
    Neighbours,
    PatternFile,
    Shape,
    TilesOrDeal,
    Within,
    Wrap,
    question,
)
from quiltsolve.errors import InputError
from quiltsolve.files.outputs import Outputs


def _certificate(answer: Any) -> str | None:
    if evidence := answer.certificate():
        return json.dumps(evidence) + "\n"
    print("No certificate was written, because the verdict is unknown.", file=sys.stderr)
    return None


def possible(
    achievements: Achievements = None,
    neighbours: Neighbours = "one",
    wrap: Wrap = False,
    corners: Corners = False,
    tiles: TilesOrDeal = None,
    shape: Shape = None,
    pattern: PatternFile = None,
    within: Within = None,
    conditions: Conditions = None,
    deal: DealFile = None,
    start: Annotated[
        str | None, typer.Option("--from", metavar="LAYOUT", help="Go on from this quilt on the table.")
    ] = None,
    maximise: Annotated[
        str | None,
        typer.Option(
            "--maximise",
            "--maximize",
            metavar="holes|stitches",
            help="Find the layout with the most of these.",
        ),
    ] = None,
    minimise: Annotated[
        str | None,
        typer.Option(
            "--minimise", "--minimize", metavar="area", help="Find the layout with the smallest bounding box."
        ),
    ] = None,
    time_limit: TimeLimit = 60,
    method: Annotated[
        str,
        typer.Option(
            metavar="auto|dfs|cpsat", help="auto tries all; dfs is depth-first search alone, cpsat OR-Tools."
        ),
    ] = "auto",
    confirm: Annotated[
        bool, typer.Option("--confirm", help="Have a second method repeat an impossible.")
    ] = False,
    svg: Annotated[str | None, typer.Option(metavar="FILE", help="Also draw the answer as SVG.")] = None,
    certificate: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write the evidence for `verify`.")
    ] = None,
    proof: ProofFolder = None,
    dimacs: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write the question for a SAT solver.")
    ] = None,
    break_symmetry: Annotated[
        bool, typer.Option("--break-symmetry", help="With --dimacs: give the first cell the first colour.")
    ] = False,
    seed: Seed = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="Processes that join a long search.  [default: 1]")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Find a winning layout, or the reason that none exists.

    Exits with 0 for possible and for impossible, and with 3 for unknown.
    """
    from quiltsolve import quilt

    outputs = Outputs(
        {"--svg": svg, "--certificate": certificate, "--dimacs": dimacs},
        folders={"--proof": proof},
        reads=[pattern, deal, start],
        as_json=as_json,
    )
    goals, asked = question(
        achievements, conditions, neighbours, wrap, corners, tiles, shape, pattern, within
    )
    dealt = None if deal is None else quilt.Deal.load(deal)
    laid = None if start is None else quilt.Layout.load(start)
    if dimacs is not None and (dealt or laid):
        raise InputError("--dimacs writes the question for any deal, so it takes no --deal or --from")
    if break_symmetry and dimacs is None:
        raise InputError("--break-symmetry is about the formula, so it needs --dimacs")
    formula = None if dimacs is None else quilt.dimacs(goals, **asked, break_symmetry=break_symmetry)
    with stop_on_ctrl_c() as stop:
        answer = quilt.possible(
            goals,
            **asked,
            deal=dealt,
            start=laid,
            maximise=maximise,
            minimise=minimise,
            time_limit=time_limit,
            method=method,
            confirm=confirm,
            seed=seed,
            workers=workers,
            stop=stop,
        )
        outputs.write(
            {
                "--dimacs": lambda: formula,
                "--svg": answer.to_svg,
                "--certificate": partial(_certificate, answer),
            },
            folders={"--proof": partial(prove, answer, time_limit, stop)},
        )
    if as_json:
        print_json(answer.to_dict())
    elif not outputs.quiet:
        show(answer)
    if answer.verdict == "unknown":
        raise typer.Exit(UNKNOWN)
