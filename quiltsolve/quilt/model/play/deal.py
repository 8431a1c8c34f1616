"""A deal: the order of each colour's stack."""

import json
import random
from collections.abc import Iterable, Mapping
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.files import kinds
from quiltsolve.files.atomic import write_atomically
from quiltsolve.files.json_files import parse_json
from quiltsolve.files.text import FilePath, label, read_text
from quiltsolve.files.values import check_format, fields, read_seed, whole_number
from quiltsolve.quilt.limits import MAX_PLAYED_PIPS, MAX_PLAYED_TILES
from quiltsolve.quilt.model.tiles import Tile, TileSet, numbered, parse_tile_set, split_tiles
from quiltsolve.quilt.notation.grids import Notation, read_grid_of
from quiltsolve.quilt.notation.names import (
    MAX_PIPS,
    Names,
    Written,
    names_for_whole_set,
    read_colour,
    read_tile,
    read_written,
)

FORMAT = 2  # format 1 has only letters for colours and numbers for pips

Stacks = tuple[tuple[Tile, ...], ...]

_STACK_A_LINE = Notation(
    keys=("stacks",), kinds=(kinds.DEAL,), read_cell=read_tile, example="A3 A1 A2", takes_numbers=False
)


class Deal:
    """Each colour's pips, the face-up tile first, as in `Deal({"A": [3, 1, 2], "B": [2, 3, 1]})`.

    Colours may have any names, such as "red" or "Suns".
    """

    def __init__(self, stacks: Mapping[str, Any]) -> None:
        self._stacks, names = _read_stacks(stacks)
        self._tiles = _complete_set(self._stacks, names)

    @classmethod
    def new(cls, tiles: str = "nestortiles", seed: int | None = None) -> "Deal":
        """Shuffle. One seed gives one deal."""
        tile_set = parse_tile_set(tiles)
        check_playable(tile_set)
        return shuffled(tile_set, random.Random(None if seed is None else read_seed(seed)))

    @classmethod
    def from_dict(cls, data: object, what: str = "the deal") -> "Deal":
        kinds.check_kind(data, what, kinds.DEAL)
        check_format(data, what, FORMAT)
        return cls(fields(data, what, ["stacks"], ["format"])["stacks"])

    @classmethod
    def load(cls, path: FilePath) -> "Deal":
        """Read a deal file, or standard input for `-`."""
        text = read_text(path)
        if "{" in text or "[" in text:
            return as_deal(parse_json(text, label(path)), label(path))
        return cls(_stacks_in_text(text, label(path)))

    @property
    def stacks(self) -> dict[str, list[int]]:
        return {self._tiles.colour_name(at): [t.pip for t in stack] for at, stack in enumerate(self._stacks)}

    def to_dict(self) -> dict[str, Any]:
        stacks = {name: list(map(self._tiles.names.pip, pips)) for name, pips in self.stacks.items()}
        return {"format": FORMAT if self._tiles.has_own_names else 1, "stacks": stacks}

    def save(self, path: FilePath) -> None:
        write_atomically(path, json.dumps(self.to_dict()) + "\n")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deal) and list(self.stacks.items()) == list(other.stacks.items())

    def __hash__(self) -> int:
        return hash(self._stacks)

    def __repr__(self) -> str:
        return f"Deal({self.to_dict()['stacks']})"

    def __str__(self) -> str:
        return "\n".join(" ".join(map(str, stack)) for stack in self._stacks)


def check_playable(tiles: TileSet) -> None:
    """Refuse a set that is too large to be played from stacks."""
    if len(tiles) > MAX_PLAYED_TILES or len(tiles.pips) > MAX_PLAYED_PIPS:
        raise InputError(
            f"the solitaire is played with at most {MAX_PLAYED_TILES} tiles and {MAX_PLAYED_PIPS} pip "
            f"counts, not {tiles}"
        )


def shuffled(tiles: TileSet, chance: random.Random) -> Deal:
    orders = [chance.sample(tiles.pips, len(tiles.pips)) for _ in range(tiles.colours)]
    return deal_of([[Tile(colour, pip) for pip in pips] for colour, pips in enumerate(orders)], tiles)


def deal_of(stacks: Iterable[Iterable[Tile]], tiles: TileSet) -> Deal:
    """The deal with these stacks, which hold the whole set, one colour after another."""
    deal = Deal.__new__(Deal)
    deal._stacks = tuple(tuple(tiles.named(dict(enumerate(stack))).values()) for stack in stacks)
    deal._tiles = tiles
    return deal


def as_deal(given: object, what: str = "the deal") -> Deal:
    """A `Deal`, from itself, a deal file's data or just its stacks."""
    if isinstance(given, Deal):
        return given
    if isinstance(given, Mapping) and given and all(map(_is_stack, given.keys(), given.values())):
        return Deal(given)
    return Deal.from_dict(given, what)


def _is_stack(key: object, value: object) -> bool:
    """Whether this is a colour with its pips, and no key of a deal file."""
    name = str(key).strip().lower()
    is_list = isinstance(value, Iterable) and not isinstance(value, Mapping)
    return len(name) <= 2 or (is_list and name not in ("stacks", "format"))


def set_of(deal: Deal) -> TileSet:
    return deal._tiles


def stacks_of(deal: Deal, tiles: TileSet) -> Stacks:
    """The stacks without the tiles that a square achievement leaves in the box."""
    return tuple(tuple(t for t in stack if t.pip in tiles.pips) for stack in deal._stacks[: tiles.colours])


def _stacks_in_text(text: str, what: str) -> dict[str, list[str | int | None]]:
    """From a stack a line, as a deal prints itself."""
    rows: dict[int, list[Written]] = {}
    for (row, _), tile in read_grid_of(_STACK_A_LINE, text, what).cells.items():
        rows.setdefault(row, []).append(tile)
    stacks: dict[str, list[str | int | None]] = {}
    for row, tiles in rows.items():
        name = str(tiles[0].colour)
        if name in stacks or any(str(tile.colour).casefold() != name.casefold() for tile in tiles):
            raise InputError(f"{what}, row {row + 1}: a deal in text has each colour on a line of its own")
        stacks[name] = [tile.pip_word or tile.pip for tile in tiles]
    return stacks


def _read_stacks(given: object) -> tuple[Stacks, Names]:
    if not isinstance(given, Mapping) or not given:
        raise InputError(
            f'"stacks" gives each colour its pips, such as {{"A": [3, 1, 2]}}, not {quoted(given)}'
        )
    written: dict[str, list[Written]] = {}
    for key, pips in given.items():
        name = read_colour(str(key))
        if name is None:
            raise InputError(f"a stack is named by its colour, such as A or red, not {quoted(key)}")
        if name.casefold() in written:
            raise InputError(f"the deal has stack {name} twice")
        written[name.casefold()] = _read_stack(name, pips)
    names = names_for_whole_set([tile for stack in written.values() for tile in stack], keep_order=True)
    by_colour = {}
    for stack in written.values():
        tiles = tuple(numbered(dict(enumerate(stack)), names).values())
        by_colour[tiles[0].colour] = tiles
    for colour in range(max(by_colour)):
        if colour not in by_colour:
            raise InputError(f"the deal has no tiles for stack {names.colour(colour)}")
    return tuple(by_colour[colour] for colour in sorted(by_colour)), names


def _read_stack(name: str, given: object) -> list[Written]:
    if not isinstance(given, Iterable) or isinstance(given, Mapping | bytes):
        raise InputError(f"stack {name} must be a list of pips, not {quoted(given)}")
    pips = split_tiles(given) if isinstance(given, str) else list(given)
    if not pips:
        raise InputError(f"the deal has no tiles for stack {name}")
    if len(pips) > MAX_PIPS + 1:
        raise InputError(f"stack {name} must be a list of at most {MAX_PIPS} pips, not {quoted(pips)}")
    return [_read_pip(name, pip) for pip in pips]


def _read_pip(name: str, given: object) -> Written:
    """A number, a word such as "ace", or the whole name of a tile of this stack."""
    tile = read_written(given) if isinstance(given, str) else None
    pip, word = given, ""
    if tile and tile.pip is not None and (tile.colour or name).casefold() == name.casefold():
        pip, word = tile.pip, tile.pip_word
    return Written(name, whole_number(pip, f"a pip of stack {name}", 0, MAX_PIPS), word)


def _complete_set(stacks: Stacks, names: Names) -> TileSet:
    """The set that most of the stacks agree on. Each of its tiles must be there once."""
    spans = [range(min(1, min(stack).pip), max(stack).pip + 1) for stack in stacks]
    pips = max(spans, key=lambda span: (spans.count(span), len(span)))
    for colour, stack in enumerate(stacks):
        missing = [names.spell(names.colour(colour), pip) for pip in pips if Tile(colour, pip) not in stack]
        for tile in stack:
            if stack.count(tile) > 1:
                raise InputError(
                    f"the deal has {tile} twice" + (f" and lacks {missing[0]}" if missing else "")
                )
            if tile.pip not in pips:
                raise InputError(
                    f"the deal has {tile}, but most of its stacks have pips {pips[0]}-{pips[-1]}"
                )
        if missing:
            raise InputError(f"the deal lacks {missing[0]}")
    return TileSet(len(stacks), pips, names)
