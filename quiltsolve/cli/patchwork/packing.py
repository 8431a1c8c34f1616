"""The `quiltsolve patchwork` commands about what fits on a quilt: `pack`, `verify` and `record`."""

from functools import partial
from typing import Annotated, Any

import typer

from quiltsolve.cli.common import (
    UNKNOWN,
    AsJson,
    TimeLimit,
    print_json,
    show,
    stop_on_ctrl_c,
)
from quiltsolve.cli.patchwork.options import At, Edition, Number, Svg, open_game
from quiltsolve.cli.proofs import ProofFolder, prove, report
from quiltsolve.errors import InputError
from quiltsolve.files.json_files import parse_json
from quiltsolve.files.outputs import Outputs
from quiltsolve.files.text import label, read_text


def _quilt_or_game(path: str | None, number: int | None, at: int | None) -> Any:
    """A `Game`, the text of a quilt, or None."""
    from quiltsolve.patchwork import Game
    from quiltsolve.patchwork.lab.arena.results import is_results_file

    if path is not None and (number is not None or is_results_file(path)):
        return open_game(path, number, at)
    source = None if path is None else read_text(path)
    if source and "{" in source:
        game = Game.from_dict(parse_json(source, label(str(path))))
        return game if at is None else game.at(at)
    if number is not None or at is not None:
        raise InputError("--at and --number need a game file for --on")
    return source


def pack(
    ids: Annotated[list[str] | None, typer.Argument(metavar="ID", help="Patch ids; see `patches`.")] = None,
    goal: Annotated[
        str,
        typer.Option(metavar="fit|seven|full", help="Sew them all, or cover a 7x7 or the quilt with any."),
    ] = "fit",
    on: Annotated[
        str | None, typer.Option(metavar="QUILT", help="A file of nine rows, or a game file.")
    ] = None,
    player: Annotated[
        int | None, typer.Option(metavar="0|1", help="Whose quilt.  [default: the mover's]")
    ] = None,
    at: At = None,
    number: Number = None,
    leather: Annotated[int, typer.Option(metavar="N", help="Leather patches to go with them.")] = 0,
    minimise: Annotated[
        str | None,
        typer.Option("--minimise", "--minimize", metavar="cost|time|patches", help="Use the least."),
    ] = None,
    edition: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose price tags.  [default: the game's, or current]")
    ] = None,
    count: Annotated[bool, typer.Option("--count", help="Count the packings.")] = False,
    method: Annotated[str, typer.Option(metavar="dfs|cpsat", help="cpsat is a slow second opinion.")] = "dfs",
    time_limit: TimeLimit = 60,
    svg: Svg = None,
    proof: ProofFolder = None,
    as_json: AsJson = False,
) -> None:
    """Say whether patches fit, cover a 7x7 or fill the quilt.

    It judges geometry alone; for the 7x7 in a real game, see `race`.
    Exits with 3 if the verdict or the count is unknown.
    """
    from quiltsolve import patchwork

    outputs = Outputs({"--svg": svg}, folders={"--proof": proof}, reads=[on], as_json=as_json)
    quilt = _quilt_or_game(on, number, at)
    with stop_on_ctrl_c() as stop:
        answer = patchwork.pack(
            ids or None,
            goal=goal,
            on=quilt,
            player=player,
            leather=leather,
            minimise=minimise,
            edition=edition,
            count=count,
            method=method,
            time_limit=time_limit,
            stop=stop,
        )
        outputs.write(
            {"--svg": answer._repr_svg_}, folders={"--proof": partial(prove, answer, time_limit, stop)}
        )
    if as_json:
        print_json(answer.to_dict())
    elif not outputs.quiet:
        show(answer)
    if answer.verdict == "unknown" or (count and answer.count is None):
        raise typer.Exit(UNKNOWN)


def verify(
    proof: Annotated[str, typer.Argument(metavar="FOLDER", help="A folder from `pack --proof`.")],
    time_limit: TimeLimit = 60,
    as_json: AsJson = False,
) -> None:
    """Check the proof of a packing's verdict.

    Exits with 1 if it is wrong, and with 3 if the time runs out.
    """
    from quiltsolve.patchwork.studies.packing.proof import certificate

    with stop_on_ctrl_c() as stop:
        result = certificate.verify(proof, time_limit=time_limit, stop=stop)
    report(result, as_json)


def record(
    edition: Edition = "current",
    afresh: Annotated[
        bool, typer.Option("--afresh", help="Search for the game too, in place of the stored one.")
    ] = False,
    time_limit: Annotated[
        float, typer.Option(metavar="S", help="Give the best bounds after S seconds.")
    ] = 60,
    as_json: AsJson = False,
) -> None:
    """Show the highest score there can be, and prove a bound on it."""
    from quiltsolve.patchwork import highest_score

    with stop_on_ctrl_c() as stop:
        found = highest_score(edition=edition, afresh=afresh, time_limit=time_limit, stop=stop)
    print_json(found.to_dict()) if as_json else show(found)
    if found.game is None or found.bound is None:
        raise typer.Exit(UNKNOWN)
