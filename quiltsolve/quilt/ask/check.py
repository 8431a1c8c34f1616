"""`check`: work out which tiles a user's layout is played with, and put it to the plain checker."""

from collections.abc import Collection, Sequence

from quiltsolve.quilt.ask.answer import Judgement
from quiltsolve.quilt.draw.picture import Picture
from quiltsolve.quilt.model.achievements import ACHIEVEMENTS
from quiltsolve.quilt.model.layout import Layout, stitches_of, tiles_of
from quiltsolve.quilt.model.readings import AS_WRITTEN, Rules, checked_rules
from quiltsolve.quilt.model.tiles import Tile, TileSet, parse_tile_set
from quiltsolve.quilt.proof.layout_checker import examine

_SQUARE_SIDES = {goal.square for goal in ACHIEVEMENTS.values() if goal.square}


def check(
    layout: Layout | str | Sequence[Sequence[str | None]],
    *,
    rules: Rules = AS_WRITTEN,
    tiles: str | None = None,
) -> Judgement:
    """Is this layout a win, and which achievements does it earn?

    tiles: the set that is played with; by default the smallest one that holds the layout.
    """
    layout, rules = Layout(layout), checked_rules(rules)
    quilt = tiles_of(layout)
    if tiles is None:
        tile_set = _smallest_set(quilt.values())
        any_square = tile_set.side is not None and tile_set.side not in _SQUARE_SIDES
    else:
        tile_set = parse_tile_set(tiles)
        any_square = tile_set.side is not None
        if not any_square:
            tile_set = _square_part(layout, tile_set) or tile_set
    found = examine(quilt, tile_set, rules, any_square=any_square)
    win = found.fault is None
    reason = found.fault or "Every tile of the set is used once, and the stitches connect them all."
    picture = Picture(
        verdict="Win" if win else "No win",
        good=win,
        subject=", ".join(found.achievements),
        setting=f"{tile_set}; {rules}",
        reason=reason,
        shape=layout.shape,
        tiles=quilt,
        stitches=stitches_of(layout, tile_set, rules),
        order=found.order,
    )
    return Judgement(
        win=win, achievements=found.achievements, order=found.order or None, reason=reason, _picture=picture
    )


def _smallest_set(used: Collection[Tile]) -> TileSet:
    """Pips start at 1, or at 0 as in a piecepack."""
    pips = [tile.pip for tile in used]
    return TileSet(max(tile.colour for tile in used) + 1, range(min(1, *pips), max(pips) + 1))


def _square_part(layout: Layout, tiles: TileSet) -> TileSet | None:
    """The part of the set that a square achievement is played with, if the layout is such a square."""
    cells = tiles_of(layout)
    rows, columns = (len(set(axis)) for axis in zip(*cells, strict=True))
    is_square = rows == columns and len(cells) == rows * columns
    if is_square and rows in _SQUARE_SIDES and rows <= min(tiles.colours, len(tiles.pips)):
        return TileSet(rows, tiles.pips[:rows])
    return None
