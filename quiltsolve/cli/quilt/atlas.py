"""`quiltsolve quilt atlas`."""

from typing import Annotated

import typer

from quiltsolve.cli.common import (
    UNKNOWN,
    AsJson,
    Seed,
    print_json,
    progress,
    show,
    stop_on_ctrl_c,
    takes_output,
)
from quiltsolve.cli.quilt.options import Tiles
from quiltsolve.files.atomic import write_atomically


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
