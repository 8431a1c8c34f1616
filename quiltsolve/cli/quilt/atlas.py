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
from quiltsolve.errors import InputError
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
    fewest: Annotated[
        bool, typer.Option("--fewest", help="With --json: list the fewest quilts that earn them all instead.")
    ] = False,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Settle every achievement in every reading of the rules.

    It also finds the fewest quilts that earn them all. Exits with 3 if any is unknown.
    """
    from quiltsolve import quilt

    if together and fewest and as_json:
        raise InputError("--json prints one list, so give --together or --fewest, not both")
    quiet = takes_output({"--html": html}, as_json)
    drawn = html is not None or not as_json
    with stop_on_ctrl_c() as stop, progress("Per cent", 100) as update:
        found = quilt.atlas(
            tiles,
            together=together or drawn,
            fewest=fewest or drawn,
            time_limit=time_limit,
            seed=seed,
            stop=stop,
            progress=lambda done, steps: update(100 * done // steps, ""),
        )
    if html is not None:
        write_atomically(html, found.to_html())
    if as_json:
        print_json(found.to_dict()["together" if together else "fewest" if fewest else "answers"])
    elif not quiet:
        show(found)
    if any(answer.verdict == "unknown" for answer in found.answers.values()):
        raise typer.Exit(UNKNOWN)
