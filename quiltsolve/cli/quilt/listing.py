"""The `quiltsolve quilt` commands that go through many solutions: count, solutions and puzzle."""

import contextlib
import sys
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from quiltsolve.cli.common import (
    UNKNOWN,
    AsJson,
    Scheduler,
    Seed,
    TimeLimit,
    Workers,
    print_json,
    progress,
    show,
    stop_on_ctrl_c,
)
from quiltsolve.cli.quilt.options import (
    Achievements,
    Conditions,
    Corners,
    Neighbours,
    PatternFile,
    Shape,
    TilesOrPattern,
    Within,
    Wrap,
    question,
)
from quiltsolve.errors import InputError
from quiltsolve.files.outputs import Outputs

_MOST_IN_A_GALLERY = 5000

UpToSymmetry = Annotated[
    bool, typer.Option("--up-to-symmetry", help="Take one of each set of turns and mirror images.")
]


def count(
    achievements: Achievements = None,
    neighbours: Neighbours = "one",
    wrap: Wrap = False,
    corners: Corners = False,
    tiles: TilesOrPattern = None,
    shape: Shape = None,
    pattern: PatternFile = None,
    within: Within = None,
    conditions: Conditions = None,
    up_to_symmetry: UpToSymmetry = False,
    time_limit: TimeLimit = 60,
    workers: Workers = None,
    scheduler: Scheduler = None,
    checkpoint: Annotated[
        str | None, typer.Option(metavar="FILE", help="Keep the finished pieces here, and go on from them.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Count the arrangements of pips that can be coloured into a win.

    Exits with 3 if time runs out.
    """
    from quiltsolve import quilt

    Outputs({"--checkpoint": checkpoint}, reads=[pattern])
    goals, asked = question(
        achievements, conditions, neighbours, wrap, corners, tiles, shape, pattern, within
    )
    with stop_on_ctrl_c() as stop, progress("Per cent", 100) as update:
        total = quilt.count(
            goals,
            **asked,
            up_to_symmetry=up_to_symmetry,
            time_limit=time_limit,
            workers=workers,
            scheduler=scheduler,
            checkpoint=checkpoint,
            report=lambda now: update(100 * now.pieces_done // now.pieces, f"(at least {now.at_least:,})"),
            stop=stop,
        )
    if as_json:
        print_json(total.to_dict())
    else:
        print(total)
    if total.pip_grids is None:
        raise typer.Exit(UNKNOWN)


def solutions(
    achievements: Achievements = None,
    neighbours: Neighbours = "one",
    wrap: Wrap = False,
    corners: Corners = False,
    tiles: TilesOrPattern = None,
    shape: Shape = None,
    pattern: PatternFile = None,
    within: Within = None,
    conditions: Conditions = None,
    limit: Annotated[int | None, typer.Option(metavar="N", help="Stop after this many layouts.")] = None,
    up_to_symmetry: UpToSymmetry = False,
    html: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Draw the layouts on one page, instead of printing them."),
    ] = None,
    time_limit: TimeLimit = 60,
    as_json: AsJson = False,
) -> None:
    """List the winning layouts, one for each arrangement of the pips.

    Exits with 3 if time runs out.
    """
    from quiltsolve import quilt

    outputs = Outputs({"--html": html}, reads=[pattern], as_json=as_json)
    goals, asked = question(
        achievements, conditions, neighbours, wrap, corners, tiles, shape, pattern, within
    )
    if html is not None:
        if limit is not None and limit > _MOST_IN_A_GALLERY:
            raise InputError(f"--html draws at most {_MOST_IN_A_GALLERY:,} layouts; give a lower --limit")
        limit = _MOST_IN_A_GALLERY if limit is None else limit
    streaming, layouts = html is None and not as_json, []
    # On a terminal, streamed layouts are the progress.
    silent: Any = contextlib.nullcontext(lambda done, note: None)
    watching = silent if streaming and sys.stdout.isatty() else progress("Solutions", limit)
    with stop_on_ctrl_c() as stop, watching as update:
        found = quilt.solutions(
            goals, **asked, limit=limit, up_to_symmetry=up_to_symmetry, time_limit=time_limit, stop=stop
        )

        def watched() -> Iterator[Any]:
            for layout in found:
                if as_json:
                    layouts.append(layout)
                update(found.found, "")
                yield layout

        page = None if html is None else found.to_html(watched())
        for layout in watched():
            if streaming:
                print(layout, end="\n\n", flush=True)
    outputs.write({"--html": lambda: page})
    if as_json:
        print_json({"layouts": [layout.to_list() for layout in layouts], "complete": found.complete})
    elif not outputs.quiet:
        print(f"{found.heading().verdict}. {found.summary}")
    if found.cut_short:
        raise typer.Exit(UNKNOWN)


def puzzle(
    achievements: Achievements = None,
    neighbours: Neighbours = "one",
    wrap: Wrap = False,
    corners: Corners = False,
    tiles: TilesOrPattern = None,
    shape: Shape = None,
    pattern: PatternFile = None,
    within: Within = None,
    conditions: Conditions = None,
    svg: Annotated[str | None, typer.Option(metavar="FILE", help="Also draw the puzzle as SVG.")] = None,
    solution: Annotated[bool, typer.Option("--solution", help="Print the solution too.")] = False,
    time_limit: TimeLimit = 60,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Make a puzzle with just enough pips for one solution.

    Exits with 3 if time runs out.
    """
    from quiltsolve import quilt

    outputs = Outputs({"--svg": svg}, reads=[pattern], as_json=as_json)
    goals, asked = question(
        achievements, conditions, neighbours, wrap, corners, tiles, shape, pattern, within
    )
    with stop_on_ctrl_c() as stop:
        made = quilt.puzzle(goals, **asked, time_limit=time_limit, seed=seed, stop=stop)
    outputs.write({"--svg": made.to_svg})
    if as_json:
        print_json(made.to_dict())
    elif not outputs.quiet:
        show(made)
        if solution and made.layout:
            show("", "The solution:", str(made.layout))
    if not made.minimal and made.verdict != "impossible":
        raise typer.Exit(UNKNOWN)
