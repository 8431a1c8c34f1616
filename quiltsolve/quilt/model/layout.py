"""Tiles on the table, held as one bitboard for each colour and each pip count."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from quiltsolve.files.text import FilePath, label, read_text
from quiltsolve.quilt.draw.picture import Picture
from quiltsolve.quilt.draw.svg import draw_svg
from quiltsolve.quilt.model.board import Board, Cell, Pair
from quiltsolve.quilt.model.notation import parse_layout
from quiltsolve.quilt.model.readings import Rules, stitchable_pips, touching_steps
from quiltsolve.quilt.model.tiles import Tile, TileSet

Row = list[str | None]


class Layout:
    """A grid of tiles and empty cells. It need not be a win: `check` says whether it is.

    Make one from text, as in `Layout("A1 B2 / . C1")`, or from rows, as in
    `Layout([["A1", "B2"], [None, "C1"]])`. `layout[row][column]` is a tile's name or None.
    """

    def __init__(self, rows: "str | Sequence[Sequence[str | None]] | Layout") -> None:
        self._read(rows.to_list() if isinstance(rows, Layout) else rows, "the layout")

    @classmethod
    def load(cls, path: FilePath) -> "Layout":
        """Read a layout file, or standard input for `-`."""
        layout = cls.__new__(cls)
        layout._read(read_text(path), label(path))
        return layout

    def _read(self, source: object, what: str) -> None:
        grid = parse_layout(source, what)
        self._board = Board(len(grid), len(grid[0]))
        self._stride = self._board.columns + 1  # the spare bit keeps a shift from reaching the next row
        colours: dict[int, int] = defaultdict(int)
        pips: dict[int, int] = defaultdict(int)
        for row, column in self._board.cells():
            if tile := grid[row][column]:
                bit = 1 << (row * self._stride + column)
                colours[tile.colour] |= bit
                pips[tile.pip] |= bit
        self._colours, self._pips = dict(colours), dict(pips)

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows and of columns."""
        return self._board.rows, self._board.columns

    def to_list(self) -> list[Row]:
        """The rows, as in JSON."""
        rows: list[Row] = [[None] * self._board.columns for _ in range(self._board.rows)]
        for (row, column), tile in tiles_of(self).items():
            rows[row][column] = str(tile)
        return rows

    def __getitem__(self, row: int) -> Row:
        return self.to_list()[row]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.to_list())

    def __len__(self) -> int:
        return self._board.rows

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Layout) and self.to_list() == other.to_list()

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        return f"Layout({' / '.join(' '.join(name or '.' for name in row) for row in self)!r})"

    def __str__(self) -> str:
        width = max(len(name or "") for row in self for name in row)
        return "\n".join(" ".join((name or ".").ljust(width) for name in row).rstrip() for row in self)

    def _repr_svg_(self) -> str:
        return draw_svg(Picture(shape=self.shape, tiles=tiles_of(self)))

    def _cells(self, bits: int) -> Iterator[Cell]:
        while bits:
            yield divmod((bits & -bits).bit_length() - 1, self._stride)
            bits &= bits - 1


def layout_of(quilt: dict[Cell, Tile]) -> Layout:
    rows, columns = (range(max(axis) + 1) for axis in zip(*quilt, strict=True))
    return Layout([[str(quilt.get((row, column), ".")) for column in columns] for row in rows])


def tiles_of(layout: Layout) -> dict[Cell, Tile]:
    """The tile in each covered cell, in reading order."""
    pips = {cell: pip for pip, bits in layout._pips.items() for cell in layout._cells(bits)}
    colours = {cell: colour for colour, bits in layout._colours.items() for cell in layout._cells(bits)}
    return {cell: Tile(colours[cell], pips[cell]) for cell in sorted(pips)}


def stitches_of(layout: Layout, tiles: TileSet, rules: Rules) -> list[Pair]:
    """Every touching pair that is a stitch, with the cell that comes first in reading order first."""
    stitchable = stitchable_pips(tiles.pips, rules)
    pairs = []
    for down, across in touching_steps(rules):
        shift, starts = down * layout._stride + across, 0
        for pip, bits in layout._pips.items():
            for other in stitchable.get(pip, []):
                starts |= bits & layout._pips.get(other, 0) >> shift
        for bits in layout._colours.values():
            starts &= ~(bits & bits >> shift)
        pairs += [((row, column), (row + down, column + across)) for row, column in layout._cells(starts)]
    return pairs
