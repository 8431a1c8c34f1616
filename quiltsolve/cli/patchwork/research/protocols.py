"""The command that answers other programs."""

import sys
from typing import Annotated

import typer

from quiltsolve.cli.common import (
    AsJson,
    print_json,
    stop_on_ctrl_c,
)
from quiltsolve.errors import InputError
from quiltsolve.files.values import choose

_CODINGAME_SECONDS = 0.08  # of the 0.1 that it allows


def engine(
    protocol: Annotated[
        str, typer.Option(metavar="NAME", help="json, or codingame to play as its bots do.")
    ] = "json",
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="For codingame: who plays.  [default: alphabeta]")
    ] = None,
    time: Annotated[
        float | None, typer.Option(metavar="S", help="For codingame: seconds a move.  [default: 0.08]")
    ] = None,
    nodes: Annotated[
        int | None, typer.Option(metavar="N", help="For codingame: nodes a move instead.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Answer another program's requests for moves."""
    from quiltsolve import patchwork
    from quiltsolve.patchwork.lab.players import codingame
    from quiltsolve.patchwork.lab.players.protocol import answer, read_requests

    if choose(protocol, ["json", "codingame"], "protocol") == "codingame":
        seconds = _CODINGAME_SECONDS if time is None and nodes is None else time
        bot = patchwork.player(player or "alphabeta", seconds=seconds, nodes=nodes)
        lines = (line.decode("utf-8-sig", errors="replace") for line in sys.stdin.buffer)
        for line in codingame.play_as_bot(lines, bot):
            print(line, flush=True)
    elif (player, time, nodes) != (None, None, None):
        raise InputError(
            "--player, --time and --nodes go with --protocol codingame; a JSON request has its own"
        )
    else:
        for request in read_requests(sys.stdin.buffer):
            with stop_on_ctrl_c() as stop:
                print_json(answer(request, stop))
