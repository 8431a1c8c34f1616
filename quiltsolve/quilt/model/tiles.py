"""Tiles, tile sets and their names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import choose, whole_number

MAX_TILES = 1000
MAX_COLOURS = 100
MAX_PIPS = 100

TILE_NAME = re.compile(r"([A-Za-z]{1,2})([0-9]{1,3})")
_PRODUCT = re.compile(r"\s*([0-9]{1,30})\s*[xX*\u00d7]\s*([0-9]{1,30})\s*")


def colour_name(colour: int) -> str:
    """A to Z, then AA, AB and so on, like a spreadsheet's columns."""
    rounds, letter = divmod(colour, 26)
    return (ascii_uppercase[rounds - 1] if rounds else "") + ascii_uppercase[letter]


_COLOURS = {colour_name(colour): colour for colour in range(MAX_COLOURS)}


class Tile(NamedTuple):
    colour: int
    pip: int

    def __str__(self) -> str:
        return f"{colour_name(self.colour)}{self.pip}"


def parse_tile(name: str) -> Tile:
    match = TILE_NAME.fullmatch(name)
    if not match:
        raise InputError(f"{quoted(name)} is not a tile; write a colour letter and a pip count, such as C4")
    if match[1].upper() not in _COLOURS or int(match[2]) > MAX_PIPS:
        last = colour_name(MAX_COLOURS - 1)
        raise InputError(f"{quoted(name)} is not a tile; colours end at {last} and pips at {MAX_PIPS}")
    return Tile(_COLOURS[match[1].upper()], int(match[2]))


@dataclass(frozen=True)
class TileSet:
    """One tile for each colour and pip count."""

    colours: int
    pips: range

    def __post_init__(self) -> None:
        whole_number(self.colours, "the number of colours", 1, MAX_COLOURS)
        whole_number(self.pips.stop - self.pips.start, "the number of pip counts", 1, MAX_PIPS)
        if len(self) > MAX_TILES:
            raise InputError(f"a set of {self} has {len(self):,} tiles, and the limit is {MAX_TILES:,}")

    def __len__(self) -> int:
        return self.colours * len(self.pips)

    def __iter__(self) -> Iterator[Tile]:
        return (Tile(colour, pip) for colour in range(self.colours) for pip in self.pips)

    def __contains__(self, tile: Tile) -> bool:
        return tile.colour < self.colours and tile.pip in self.pips

    def __str__(self) -> str:
        colours = "1 colour" if self.colours == 1 else f"{self.colours} colours"
        return f"{colours} x pips {self.pips[0]}" + (f"-{self.pips[-1]}" if len(self.pips) > 1 else "")

    @property
    def side(self) -> int | None:
        """N for the set `NxN`, which gives the square achievements that size."""
        return self.colours if self.pips == range(1, self.colours + 1) else None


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
