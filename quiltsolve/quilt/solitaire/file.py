"""Reading and writing the solitaire's game file."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import check_format, fields
from quiltsolve.quilt.model.deal import Deal, as_deal
from quiltsolve.quilt.model.position import Position, at_origin, in_playing_order, objection, set_out
from quiltsolve.quilt.model.readings import Rules
from quiltsolve.quilt.model.tiles import Tile, colour_name, parse_tile

FORMAT = 1
_KEYS = [
    "format",
    "tiles",
    "neighbours",
    "wrap",
    "corners",
    "goals",
    "shape",
    "quilt",
    "face_up",
    "played",
    "deal",
]


class Table(NamedTuple):
    position: Position
    face_up: dict[int, Tile]  # by colour
    played: int  # how many of the last tiles can be taken back
    tiles: str | None
    deal: Deal | None


def _listed(value: object, key: str) -> list[Any]:
    if isinstance(value, str):
        return re.findall(r"[^,;]*[^,;\s]" if key == "goals" else r"[^,;\s]+", value)
    if not isinstance(value, list | tuple | None):
        raise InputError(f'"{key}" must be a list, not {quoted(value)}')
    return list(value or [])


def _tiles(value: object, key: str) -> list[Tile]:
    return [parse_tile(str(name).strip()) for name in _listed(value, key)]


def read_table(data: object, what: str) -> Table:
    check_format(data, what, FORMAT)
    given = fields(data, what, [], _KEYS)
    rules = Rules(**{key: given[key] for key in ("neighbours", "wrap", "corners") if key in given})
    deal = None if given.get("deal") is None else as_deal(given["deal"])
    goals, tiles = _listed(given.get("goals"), "goals"), given.get("tiles")
    position = set_out(goals, rules, tiles, given.get("shape"), deal, given.get("quilt") or None)
    if not position.question.is_published:
        raise InputError("the goals of a game must be among the 13 achievements")
    played = _tiles(given.get("played"), "played")
    face_up = _face_up(position, _tiles(given.get("face_up"), "face_up"))
    return Table(_ending_with(position, played), face_up, len(played), tiles, deal)


def _face_up(position: Position, named: Iterable[Tile]) -> dict[int, Tile]:
    waiting = [tile for stack in position.waiting() for tile in stack]
    shown: dict[int, Tile] = {}
    for tile in named:
        if tile not in waiting:
            laid = tile in position.laid.values()
            where = "in the quilt too" if laid else f"not in the set of {position.question.tiles}"
            raise InputError(f"{tile} is face up, but it is {where}")
        if tile.colour in shown:
            raise InputError(f"{shown[tile.colour]} and {tile} are both face up, but a colour has one stack")
        shown[tile.colour] = tile
    for colour in sorted({tile.colour for tile in waiting}):
        rest = [tile for tile in waiting if tile.colour == colour]
        if position.stacks or len(rest) == 1:
            if shown.setdefault(colour, rest[0]) != rest[0]:
                raise InputError(f"{shown[colour]} is face up, but the deal turns up {rest[0]}")
        elif colour not in shown:
            names = ", ".join(map(str, rest))
            raise InputError(f'"face_up" lacks the tile of colour {colour_name(colour)}: one of {names}')
    return dict(sorted(shown.items()))


def _ending_with(position: Position, played: list[Tile]) -> Position:
    """The position with its quilt in an order whose last tiles are these."""
    cells = {tile: cell for cell, tile in position.laid.items()}
    for tile in played:
        if tile not in cells or played.count(tile) > 1:
            raise InputError(
                f'"played" names {tile}' + (" twice" if tile in cells else ", which is not in the quilt")
            )
    earlier = {cell: tile for cell, tile in position.laid.items() if tile not in played}
    laid = in_playing_order(earlier, position.question, position.stacks)
    for tile in played:
        fault = objection(tile, cells[tile], laid, position.question)
        if not any(stack[0] == tile for stack in replace(position, laid=laid).waiting()):
            fault = f"{tile} was not face up"
        if fault:
            raise InputError(f'"played" is in no legal order: {fault}')
        laid[cells[tile]] = tile
    return replace(position, laid=at_origin(laid))
