"""`quiltsolve quilt atlas`."""

import os
import shutil
import sys
import tempfile
from functools import partial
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
)
from quiltsolve.cli.quilt.options import Tiles
from quiltsolve.errors import InputError
from quiltsolve.files.outputs import Outputs


def atlas(
    tiles: Tiles = "nestortiles",
    html: Annotated[
        str | None, typer.Option(metavar="FILE", help="Also write a page with every picture.")
    ] = None,
    proof: Annotated[
        str | None,
        typer.Option(metavar="FOLDER", help="Also write every verdict's proof, and a page that links them."),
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
    outputs = Outputs({"--html": html}, folders={"--proof": proof}, as_json=as_json)
    drawn = html is not None or not as_json
    with stop_on_ctrl_c() as stop, tempfile.TemporaryDirectory() as scratch:
        with progress("Per cent", 100) as update:
            found = quilt.atlas(
                tiles,
                together=together or drawn,
                fewest=fewest or drawn,
                time_limit=time_limit,
                seed=seed,
                stop=stop,
                progress=lambda done, steps: update(100 * done // steps, ""),
            )
        written, links = os.path.join(scratch, "proofs"), {}
        if proof is not None:  # before the page is drawn, which links only the proofs that there are
            names = found.write_proof(written, time_limit=max(time_limit, 60), stop=stop)
            if html is not None:
                way = os.path.relpath(os.path.realpath(proof), os.path.dirname(os.path.realpath(html)))
                links = {key: os.path.join(way, name) for key, name in names.items()}
            if lacking := len(found.answers) - len(names):
                print(
                    f"There is no proof for {lacking} of the {len(found.answers)} answers.", file=sys.stderr
                )
        outputs.write(
            {"--html": partial(found.to_html, links)},
            folders={"--proof": partial(shutil.copytree, written, dirs_exist_ok=True)},
        )
    if as_json:
        print_json(found.to_dict()["together" if together else "fewest" if fewest else "answers"])
    elif not outputs.quiet:
        show(found)
    if any(answer.verdict == "unknown" for answer in found.answers.values()):
        raise typer.Exit(UNKNOWN)
