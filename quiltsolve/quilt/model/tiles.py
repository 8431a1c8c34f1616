"""Tiles and tile sets."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.grids import words_in
from quiltsolve.files.values import choose, whole_number
from quiltsolve.quilt.limits import MAX_TILES
from quiltsolve.quilt.notation.names import (
    CELL_WORD,
    MAX_COLOURS,
    MAX_PIPS,
    Names,
    Written,
    colour_letter,
    names_for_part_of_set,
    read_tile,
    read_written,
)

_PRODUCT = re.compile(r"\s*([0-9]{1,30})\s*[xX*\u00d7]\s*([0-9]{1,30})\s*")
_MOST_COLOURS_LISTED = 10

Place = TypeVar("Place")


class Tile(NamedTuple):
    colour: int
    pip: int

    def __str__(self) -> str:
        return f"{colour_letter(self.colour)}{self.pip}"


class _NamedTile(Tile):
    """A tile that prints in its owner's words. It equals the plain tile with the same numbers."""

    name: str

    def __str__(self) -> str:
        return self.name


def _named_tile(colour: int, pip: int, colour_name: str, names: Names) -> Tile:
    tile = _NamedTile(colour, pip)
    tile.name = names.spell(colour_name, pip)
    return tile


def numbered(written: Mapping[Place, Written], names: Names) -> dict[Place, Tile]:
    """Whole tiles with the numbers that `names` gives their colours. Others get numbers that no set has."""
    strangers: dict[str, int] = {}
    tiles = {}
    for place, (name, pip, _) in written.items():
        assert name is not None and pip is not None
        colour = names.number(name)
        if colour is None:
            colour = strangers.setdefault(name.casefold(), MAX_COLOURS + len(strangers))
        else:
            name = names.colour(colour)
        tiles[place] = _named_tile(colour, pip, name, names)
    return tiles


def parse_tile(name: str) -> Tile:
    return numbered({0: read_tile(name)}, Names())[0]


def split_tiles(text: str) -> list[str]:
    """The names in a typed list, such as `red1, Moons ace C4`."""
    return words_in(text, CELL_WORD)


@dataclass(frozen=True)
class TileSet:
    """One tile for each colour and pip count. Sets that differ only in their names are equal."""

    colours: int
    pips: range
    names: Names = field(default=Names(), compare=False)

    def __post_init__(self) -> None:
        whole_number(self.colours, "the number of colours", 1, MAX_COLOURS)
        whole_number(self.pips.stop - self.pips.start, "the number of pip counts", 1, MAX_PIPS)
        if len(self) > MAX_TILES:
            raise InputError(f"a set of {self} has {len(self):,} tiles, and the limit is {MAX_TILES:,}")

    def __len__(self) -> int:
        return self.colours * len(self.pips)

    def __iter__(self) -> Iterator[Tile]:
        tiles = (Tile(colour, pip) for colour in range(self.colours) for pip in self.pips)
        return map(self._with_name, tiles) if self.has_own_names else tiles

    def __contains__(self, tile: Tile) -> bool:
        return tile.colour < self.colours and tile.pip in self.pips

    def __str__(self) -> str:
        colours = "1 colour" if self.colours == 1 else f"{self.colours} colours"
        pips = f"{self.pips[0]}-{self.pips[-1]}" if len(self.pips) > 1 else f"{self.pips[0]}"
        if self.names.colours and self.colours <= _MOST_COLOURS_LISTED:
            return f"{colours} x pips {pips} ({', '.join(self.names.colours[: self.colours])})"
        return f"{colours} x pips {pips}"

    @property
    def side(self) -> int | None:
        """N for the set `NxN`, which gives the square achievements that size."""
        return self.colours if self.pips == range(1, self.colours + 1) else None

    @property
    def has_own_names(self) -> bool:
        return bool(self.names.colours or self.names.null_and_ace)

    def part(self, colours: int, pips: range) -> "TileSet":
        """The first colours, with these pips and the same names."""
        return TileSet(colours, pips, self.names)

    def named_after(self, *sources: Iterable[Any] | None) -> "TileSet":
        """This set in the words of some layouts, patterns or lists of tile names."""
        written = [tile for name in _names_in(sources) if (tile := read_written(name))]
        return replace(self, names=names_for_part_of_set(written, self.colours)) if written else self

    def colour_name(self, colour: int) -> str:
        return self.names.colour(colour)

    def tile(self, name: object) -> Tile:
        """The tile that a user's word means. It need not be in the set."""
        return numbered({0: read_tile(str(name))}, self.names)[0]

    def named(self, quilt: Mapping[Place, Tile]) -> dict[Place, Tile]:
        """A solver's tiles, made to print with this set's names."""
        if not self.has_own_names:
            return dict(quilt)
        return {place: self._with_name(tile) for place, tile in quilt.items()}

    def _with_name(self, tile: Tile) -> Tile:
        return _named_tile(tile.colour, tile.pip, self.names.colour(tile.colour), self.names)


def _names_in(items: Iterable[Any]) -> Iterator[str]:
    for item in items:
        if isinstance(item, str | Tile):
            yield str(item)
        elif isinstance(item, Iterable):
            yield from _names_in(item)


def parse_product(text: str) -> tuple[int, int] | None:
    """The two numbers of a text such as `6x10`."""
    match = _PRODUCT.fullmatch(text)
    return (int(match[1]), int(match[2])) if match else None


def parse_tile_set(name: object) -> TileSet:
    """The set called `nestortiles`, `piecepack`, `piecepack:SUITS` or `CxP`."""
    if isinstance(name, TileSet):
        return name
    if isinstance(name, str) and (product := parse_product(name)):
        return TileSet(product[0], range(1, product[1] + 1))
    if not isinstance(name, str) or not name.strip()[:1].isalpha() or name.lower() == "cxp":
        raise InputError(
            f"unknown tile set {quoted(name)}; give nestortiles, piecepack[:SUITS], "
            "or colours x pips such as '4x6'"
        )
    family, colon, suits = name.partition(":")
    if choose(family, ["nestortiles", "piecepack"], "tile set") == "piecepack":
        return TileSet(whole_number(suits, "the number of suits", 1, MAX_COLOURS) if colon else 4, range(6))
    if colon:
        raise InputError("nestortiles takes no number; for other sizes give colours x pips, such as '4x6'")
    return TileSet(10, range(1, 7))
