"""The `quiltsolve patchwork` commands."""

import sys

from quiltsolve.cli.common import AsJson, new_group, print_json, stop_on_ctrl_c
from quiltsolve.cli.patchwork import analysis, games, packing, play, research

app = new_group("Patchwork, for two players: keep a game, find the best move, run matches.")

app.command()(games.new)
app.command()(games.patches)
app.command("show")(games.show_game)
app.command()(games.move)
app.command()(games.undo)
app.command()(play.play)
app.command()(analysis.best)
app.command()(analysis.review)
app.command()(analysis.race)
app.command()(packing.pack)
app.command()(packing.record)
app.command()(games.perft)


@app.command()
def engine(as_json: AsJson = False) -> None:
    """Answer JSON requests, one a line, for other programs."""
    from quiltsolve.patchwork.lab import protocol

    for request in protocol.read_requests(sys.stdin.buffer):
        with stop_on_ctrl_c() as stop:
            print_json(protocol.answer(request, stop))


app.command()(research.match)
app.command()(research.train)
