"""The `quiltsolve patchwork` commands."""

from quiltsolve.cli.common import new_group
from quiltsolve.cli.patchwork import analysis, coaching, games, packing, play, research

app = new_group("Patchwork: keep a game, find the best move, run matches.")

app.command()(games.new)
app.command()(games.patches)
app.command("show")(games.show_game)
app.command()(games.move)
app.command()(games.undo)
app.command()(play.play)
app.command()(analysis.best)
app.command()(coaching.review)
app.command()(coaching.drill)
app.command()(analysis.race)
app.command()(packing.pack)
app.command()(packing.verify)
app.command()(packing.record)
app.command()(games.perft)
app.command()(research.match)
app.command()(research.tournament)
app.command()(research.tune)
app.command()(research.selfplay)
app.command()(research.train)
app.command()(research.train_automa)
app.command()(research.engine)
