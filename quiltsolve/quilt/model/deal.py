"""A deal: the order of each colour's stack."""

import json
import random
import re
from collections.abc import Mapping
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.atomic import write_atomically
from quiltsolve.files.json_files import read_json
from quiltsolve.files.text import FilePath, label
from quiltsolve.files.values import check_format, fields, read_seed, whole_number
from quiltsolve.quilt.model.tiles import MAX_PIPS, Tile, TileSet, colour_name, parse_tile, parse_tile_set

FORMAT = 1

Stacks = tuple[tuple[Tile, ...], ...]


class Deal:
    """Each colour's pips, the face-up tile first, as in `Deal({"A": [3, 1, 2], "B": [2, 3, 1]})`."""

    def __init__(self, stacks: Mapping[str, Any]) -> None:
        self._stacks = _read_stacks(stacks)
        self._tiles = _complete_set(self._stacks)

    @classmethod
    def new(cls, tiles: str = "nestortiles", seed: int | None = None) -> "Deal":
        """Shuffle. One seed gives one deal."""
        return shuffled(parse_tile_set(tiles), random.Random(None if seed is None else read_seed(seed)))

    @classmethod
    def from_dict(cls, data: object, what: str = "the deal") -> "Deal":
        check_format(data, what, FORMAT)
        return cls(fields(data, what, ["stacks"], ["format"])["stacks"])

    @classmethod
    def load(cls, path: FilePath) -> "Deal":
        """Read a deal file, or standard input for `-`."""
        return cls.from_dict(read_json(path), label(path))

    @property
    def stacks(self) -> dict[str, list[int]]:
        return {colour_name(stack[0].colour): [tile.pip for tile in stack] for stack in self._stacks}

    def to_dict(self) -> dict[str, Any]:
        return {"format": FORMAT, "stacks": self.stacks}

    def save(self, path: FilePath) -> None:
        write_atomically(path, json.dumps(self.to_dict()) + "\n")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deal) and self._stacks == other._stacks

    def __hash__(self) -> int:
        return hash(self._stacks)

    def __repr__(self) -> str:
        return f"Deal({self.stacks})"

    def __str__(self) -> str:
        return "\n".join(" ".join(map(str, stack)) for stack in self._stacks)


def shuffled(tiles: TileSet, chance: random.Random) -> Deal:
    return Deal({colour_name(c): chance.sample(tiles.pips, len(tiles.pips)) for c in range(tiles.colours)})


def as_deal(given: object) -> Deal:
    """A `Deal`, from itself, a deal file's data or just its stacks."""
    if isinstance(given, Deal):
        return given
    if isinstance(given, Mapping) and given and all(len(str(key).strip()) <= 2 for key in given):
        return Deal(given)
    return Deal.from_dict(given)


def set_of(deal: Deal) -> TileSet:
    return deal._tiles


def stacks_of(deal: Deal, tiles: TileSet) -> Stacks:
    """The stacks without the tiles that a square achievement leaves in the box."""
    return tuple(tuple(t for t in stack if t.pip in tiles.pips) for stack in deal._stacks[: tiles.colours])


def _read_stacks(given: object) -> Stacks:
    if not isinstance(given, Mapping) or not given:
        raise InputError(
            f'"stacks" gives each colour its pips, such as {{"A": [3, 1, 2]}}, not {quoted(given)}'
        )
    stacks: dict[int, tuple[Tile, ...]] = {}
    for key, pips in given.items():
        name = str(key).strip().upper()
        if not re.fullmatch("[A-Z]{1,2}", name):
            raise InputError(f"a stack is named by its colour letter, such as A, not {quoted(key)}")
        colour = parse_tile(f"{name}1").colour
        if colour in stacks:
            raise InputError(f"the deal has stack {name} twice")
        pips = re.findall(r"[^\s,;]+", pips) if isinstance(pips, str) else pips
        if not isinstance(pips, list | tuple) or len(pips) > MAX_PIPS + 1:
            raise InputError(f"stack {name} must be a list of at most {MAX_PIPS} pips, not {quoted(pips)}")
        pips = [pip.strip().upper().removeprefix(name) if isinstance(pip, str) else pip for pip in pips]
        stacks[colour] = tuple(
            Tile(colour, whole_number(p, f"a pip of stack {name}", 0, MAX_PIPS)) for p in pips
        )
    return tuple(stacks.get(colour, ()) for colour in range(max(stacks) + 1))


def _complete_set(stacks: Stacks) -> TileSet:
    """The set that most of the stacks agree on. Each of its tiles must be there once."""
    for colour, stack in enumerate(stacks):
        if not stack:
            raise InputError(f"the deal has no tiles for stack {colour_name(colour)}")
    spans = [range(min(1, min(stack).pip), max(stack).pip + 1) for stack in stacks]
    pips = max(spans, key=lambda span: (spans.count(span), len(span)))
    for colour, stack in enumerate(stacks):
        missing = [Tile(colour, pip) for pip in pips if Tile(colour, pip) not in stack]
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
    return TileSet(len(stacks), pips)
