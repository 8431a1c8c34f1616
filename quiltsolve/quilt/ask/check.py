"""`check`: work out which tiles a user's layout is played with, and put it to the judge."""

from collections.abc import Iterable

from quiltsolve.quilt.ask.answers.answer import Judgement
from quiltsolve.quilt.draw.picture import Picture
from quiltsolve.quilt.model.goals.achievements import ACHIEVEMENTS
from quiltsolve.quilt.model.layout import Layout, layout_of, smallest_set, stitches_of, tiles_of
from quiltsolve.quilt.model.parse import square_part
from quiltsolve.quilt.model.readings import AS_WRITTEN, Rules, checked_rules
from quiltsolve.quilt.model.tiles import TileSet, parse_tile_set
from quiltsolve.quilt.proof.checkers.layout_checker import examine
from quiltsolve.quilt.proof.judge import earned

_SQUARE_SIDES = {goal.square for goal in ACHIEVEMENTS.values() if goal.square}


def check(
    layout: Layout | str | Iterable[Iterable[str | None]],
    *,
    rules: Rules = AS_WRITTEN,
    tiles: str | None = None,
) -> Judgement:
    """Is this layout a win, and which achievements does it earn?

    tiles: the set that is played with; by default the smallest one that holds the layout.
    """
    layout, rules = Layout(layout), checked_rules(rules)
    if tiles is None:
        tile_set, resized = smallest_set(layout), False
    else:
        whole_set = parse_tile_set(tiles)
        resized = whole_set.side is not None
        tile_set = (whole_set if resized else _played_with(layout, whole_set)).named_after(layout)
    quilt = tiles_of(layout, tile_set)
    fault, order = examine(quilt, tile_set, rules)
    achievements = [] if fault else earned(quilt, tile_set, rules, resized)
    reason = fault or "Every tile of the set is used once, and the stitches connect them all."
    picture = Picture(
        verdict="No win" if fault else "Win",
        good=not fault,
        subject=", ".join(achievements),
        setting=f"{tile_set}; {rules}",
        reading=rules,
        reason=reason,
        shape=layout.shape,
        tiles=quilt,
        stitches=stitches_of(layout_of(quilt), tile_set, rules),
        order=order,
    )
    return Judgement(
        win=not fault, achievements=achievements, order=order or None, reason=reason, picture=picture
    )


def _played_with(layout: Layout, tiles: TileSet) -> TileSet:
    """The set or, if the layout is the square of an achievement, the part that it is played with."""
    quilt = tiles_of(layout)
    rows, columns = (len(set(axis)) for axis in zip(*quilt, strict=True))
    is_square = rows == columns and len(quilt) == rows * columns
    if is_square and rows in _SQUARE_SIDES and rows <= min(tiles.colours, len(tiles.pips)):
        return square_part(tiles, rows, lowest_pips=any(tile.pip == 0 for tile in quilt.values()))
    return tiles
