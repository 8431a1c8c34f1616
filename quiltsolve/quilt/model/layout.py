"""Tiles on the table."""

from collections.abc import Iterable, Mapping

from quiltsolve.files import kinds
from quiltsolve.files.text import FilePath, label, read_text
from quiltsolve.quilt.draw.picture import Picture
from quiltsolve.quilt.draw.svg import draw_svg
from quiltsolve.quilt.model.board import Cell, Pair
from quiltsolve.quilt.model.readings import Rules, stitchable_pips, touching_steps
from quiltsolve.quilt.model.rows import NamedRows
from quiltsolve.quilt.model.tiles import Tile, TileSet, numbered
from quiltsolve.quilt.notation.grids import Notation, read_grid_of
from quiltsolve.quilt.notation.names import Written, names_as_written, names_for_whole_set, read_tile

_NOTATION = Notation(
    keys=("layout",),
    kinds=("a layout", kinds.ANSWER, kinds.CERTIFICATE, kinds.PATTERN),
    read_cell=read_tile,
    example="A1 B2 . C1",
    takes_numbers=False,
)


class Layout(NamedRows):
    """A grid of tiles and empty cells. It need not be a win: `check` says whether it is.

    Make one from text, as in `Layout("A1 B2 / . C1")`, or from rows, as in
    `Layout([["A1", "B2"], [None, "C1"]])`. `layout[row][column]` is a tile's name or None.
    Colours may have any names, as in `Layout("red1 green2")`.
    """

    _tiles: dict[Cell, Tile]  # in reading order

    def __init__(self, rows: "str | Iterable[Iterable[str | None]] | Layout") -> None:
        if isinstance(rows, Layout):
            self._shape, self._tiles = rows._shape, rows._tiles
        else:
            self._read(rows, "the layout")

    @classmethod
    def load(cls, path: FilePath) -> "Layout":
        """Read a layout file, or standard input for `-`."""
        layout = cls.__new__(cls)
        layout._read(read_text(path), label(path))
        return layout

    def _read(self, source: object, what: str) -> None:
        self._shape, written, *_ = read_grid_of(_NOTATION, source, what)
        self._tiles = numbered(written, names_as_written(list(written.values())))

    def _labels(self) -> Mapping[Cell, Tile]:
        return self._tiles

    def _repr_svg_(self) -> str:
        return draw_svg(Picture(shape=self._shape, tiles=self._tiles))


def layout_of(quilt: Mapping[Cell, Tile], shape: tuple[int, int] | None = None) -> Layout:
    """The layout whose top left cell is (0, 0). Without a shape, it ends at the last tiles."""
    layout = Layout.__new__(Layout)
    rows, columns = shape or (max(row for row, _ in quilt) + 1, max(column for _, column in quilt) + 1)
    layout._shape = rows, columns
    layout._tiles = dict(sorted(quilt.items()))
    return layout


def _written(layout: Layout) -> dict[Cell, Written]:
    return {cell: read_tile(str(tile)) for cell, tile in layout._tiles.items()}


def tiles_of(layout: Layout, tiles: TileSet | None = None) -> dict[Cell, Tile]:
    """The tile in each covered cell, in reading order. The colours are numbered as in `tiles`."""
    return dict(layout._tiles) if tiles is None else numbered(_written(layout), tiles.names)


def smallest_set(layout: Layout) -> TileSet:
    """The smallest set that holds the layout. Its pips start at 1, or at 0 as in a piecepack."""
    written = _written(layout)
    names = names_for_whole_set(list(written.values()))
    colours, pips = zip(*numbered(written, names).values(), strict=True)
    return TileSet(max(colours) + 1, range(min(1, *pips), max(pips) + 1), names)


def stitches_of(layout: Layout, tiles: TileSet, rules: Rules) -> list[Pair]:
    """Every touching pair that is a stitch, with the cell that comes first in reading order first."""
    stitchable = stitchable_pips(tiles.pips, rules)
    pairs = []
    for down, across in touching_steps(rules):
        for (row, column), tile in layout._tiles.items():
            beside = row + down, column + across
            other = layout._tiles.get(beside)
            if other and other.colour != tile.colour and other.pip in stitchable.get(tile.pip, ()):
                pairs.append(((row, column), beside))
    return pairs
