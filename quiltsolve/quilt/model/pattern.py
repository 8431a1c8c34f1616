"""A pattern: the outline of a quilt, with tiles, colours or pips pinned where they stand."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from quiltsolve.errors import InputError, quoted
from quiltsolve.files import kinds
from quiltsolve.files.text import FilePath, label, read_text
from quiltsolve.quilt.draw.picture import Picture
from quiltsolve.quilt.draw.svg import draw_svg
from quiltsolve.quilt.model.board import Cell
from quiltsolve.quilt.model.rows import NamedRows, rows_of
from quiltsolve.quilt.model.tiles import TileSet
from quiltsolve.quilt.notation.grids import Grid, Notation, read_grid_of
from quiltsolve.quilt.notation.names import (
    MAX_COLOURS,
    MAX_PIPS,
    Names,
    Written,
    names_as_written,
    read_written,
)

ZERO = Written(None, 0, "0")  # a bare 0: a pip count in a set that has it, and otherwise a blank


class Pin(NamedTuple):
    """What a cell of a pattern demands. None leaves the colour or the pip count open."""

    colour: int | None = None
    pip: int | None = None

    @property
    def is_free(self) -> bool:
        return self.colour is None and self.pip is None

    def __str__(self) -> str:
        return _spelt(self, Names())


class _NamedPin(Pin):
    """A pin that prints in its owner's words. It equals the plain pin with the same numbers."""

    names: Names

    def __str__(self) -> str:
        return _spelt(self, self.names)


class _Zero(Pin):
    def __str__(self) -> str:
        return "0"


def _spelt(pin: Pin, names: Names) -> str:
    if pin.colour is None:
        return "?" if pin.pip is None else f"?{names.pip(pin.pip)}"
    colour = names.colour(pin.colour)
    return f"{colour}?" if pin.pip is None else names.spell(colour, pin.pip)


def _named(pin: Pin, names: Names) -> Pin:
    named = _NamedPin(*pin)
    named.names = names
    return named


def _read_cell(text: str) -> Written:
    written = read_written(text.strip("()*"))  # a printed pattern marks cells with these
    if written is None or (written.pip or 0) > MAX_PIPS:
        raise InputError(
            f"{quoted(text)} is not a cell of a pattern; write . for no tile, ? for any, or C4, C? or ?4"
        )
    return ZERO if text == "0" else written


_NOTATION = Notation(
    keys=("pattern", "layout"),
    kinds=(kinds.PATTERN, kinds.ANSWER, kinds.CERTIFICATE),
    read_cell=_read_cell,
    example="? C4 . ?2",
    takes_numbers=True,
)


class Pattern(NamedRows):
    """A layout with open cells, as in `Pattern("? C4 / C? ?2")`. Its cells stay where they are drawn.

    `.` is no tile, `?` any tile, `C4` that tile, `C?` any of that colour, and `?4` or `4` any with four pips.
    Make one from text, from rows or from a `Layout`. In a question that leaves no room for gaps, `.` and `0`
    are open cells, as in a printed sudoku.
    """

    def __init__(self, rows: "str | Iterable[Iterable[str | int | None]]") -> None:
        self._hold(rows._grid if isinstance(rows, Pattern) else read_grid_of(_NOTATION, rows, "the pattern"))

    def _hold(self, grid: Grid) -> None:
        self._grid, self._shape, self._cells = grid, grid.shape, grid.cells

    @classmethod
    def load(cls, path: FilePath) -> "Pattern":
        """Read a pattern file, or standard input for `-`."""
        return pattern_from(read_grid_of(_NOTATION, read_text(path), label(path)))

    @property
    def cells(self) -> list[Cell]:
        """The (row, column) of each tile, in reading order."""
        return list(self._cells)

    def _labels(self) -> dict[Cell, Pin]:
        names = names_as_written(list(self._cells.values()))
        return {
            cell: _Zero(None, 0) if written == ZERO else _pin(written, names)
            for cell, written in self._cells.items()
        }

    def _repr_svg_(self) -> str:
        return draw_svg(Picture(shape=self._shape, pattern=self._labels()))


def pattern_from(grid: Grid) -> Pattern:
    pattern = Pattern.__new__(Pattern)
    pattern._hold(grid)
    return pattern


def grid_of(pattern: Pattern) -> Grid:
    return pattern._grid


def _pin(written: Written, names: Names) -> Pin:
    """A colour that `names` does not know gets a number that no set has."""
    if written.colour is None:
        return _named(Pin(None, written.pip), names)
    colour = names.number(written.colour)
    return _named(Pin(MAX_COLOURS if colour is None else colour, written.pip), names)


def pins_of(pattern: Pattern, tiles: TileSet) -> dict[Cell, Pin]:
    """What each covered cell demands, in reading order. The pattern must suit the set."""
    if len(pattern.cells) != len(tiles):
        raise InputError(
            f"the pattern has {len(pattern.cells)} cells, but there are {len(tiles)} tiles ({tiles}); "
            f"it needs a cell for each{_fitting_set(pattern)}",
            kind="tile-count",
            field="pattern",
        )
    pins = {cell: _pin(written, tiles.names) for cell, written in pattern._cells.items()}
    for (row, column), pin in pins.items():
        if (pin.colour or 0) >= tiles.colours or (pin.pip is not None and pin.pip not in tiles.pips):
            raise InputError(
                f"the pattern has {pattern[row][column]} in row {row + 1}, column {column + 1}, "
                f"but no such tile is in the set of {tiles}",
                field="pattern",
            )
    return pins


def _fitting_set(pattern: Pattern) -> str:
    """Advice: the squarest set that has a tile for each cell, and every pinned colour and pip count."""
    size, written = len(pattern.cells), pattern._cells.values()
    pinned_pips = [tile.pip for tile in written if tile.pip is not None]
    pinned_colours = {tile.colour.casefold() for tile in written if tile.colour}
    if 0 in pinned_pips:
        return f", or other tiles, such as piecepack:{size // 6}" if size % 6 == 0 else ""
    fitting = [
        (size // pips, pips)
        for pips in range(max([2, *pinned_pips]), size + 1)
        if size % pips == 0 and size // pips >= max(2, len(pinned_colours))
    ]
    if not fitting:
        return ""
    colours, pips = fitting[0] if len(pinned_pips) == size else min(fitting, key=max)
    return f", or other tiles, such as {colours}x{pips}"


def pattern_of(shape: tuple[int, int], pins: Mapping[Cell, Pin], tiles: TileSet) -> Pattern:
    """The pattern with these covered cells, in the names of the set."""
    return Pattern(rows_of(shape, {cell: _named(pin, tiles.names) for cell, pin in pins.items()}))
