"""The `quiltsolve quilt` commands."""

from quiltsolve.cli.common import new_group
from quiltsolve.cli.quilt import atlas, judging, listing, possible, solitaire
from quiltsolve.cli.quilt.options import ListsGoals

app = new_group("Psychedelic Quilt: is it possible, and what should I stitch?")

app.command(cls=ListsGoals)(possible.possible)
app.command()(judging.check)
app.command()(judging.verify)
app.command(cls=ListsGoals)(listing.count)
app.command(cls=ListsGoals)(listing.solutions)
app.command(cls=ListsGoals)(listing.puzzle)
app.command()(atlas.atlas)
app.command()(solitaire.deal)
app.command()(solitaire.hint)
app.command(cls=ListsGoals)(solitaire.odds)
app.command(cls=ListsGoals)(solitaire.play)
