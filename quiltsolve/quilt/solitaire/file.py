"""Reading and writing the solitaire's game file."""

import re
from collections.abc import Iterable, Mapping, Sized
from dataclasses import replace
from typing import Any, NamedTuple

from quiltsolve.errors import InputError, quoted
from quiltsolve.files import kinds
from quiltsolve.files.values import check_format, fields
from quiltsolve.quilt.model.goals.achievements import Achievement, is_published
from quiltsolve.quilt.model.layout import Layout, tiles_of
from quiltsolve.quilt.model.parse import find_goal, parse_problem
from quiltsolve.quilt.model.play.deal import Deal, as_deal, deal_of, set_of
from quiltsolve.quilt.model.play.playable import check_for_play
from quiltsolve.quilt.model.play.stitches import at_origin, in_playing_order, objection
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.model.readings import Rules
from quiltsolve.quilt.model.tiles import Tile, parse_tile, parse_tile_set, split_tiles
from quiltsolve.quilt.proof.certificate import name_of_set

FORMAT = 3  # 2 adds people's own colour names; 3 adds conditions, a date and notes
_HEADERS = ["date", "notes"]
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
    *_HEADERS,
]
_GOAL = re.compile(r"[^,;]*[^,;\s](?:\s*,\s*(?:rows|columns|diagonals|boxes)\b)*", re.IGNORECASE)


class SavedGame(NamedTuple):
    problem: Problem
    face_up: dict[int, Tile]  # by colour
    played: int  # how many of the last tiles can be taken back
    tiles: str | None
    deal: Deal | None
    headers: dict[str, str]


def _listed(value: object, key: str) -> list[Any]:
    if isinstance(value, str):
        return _GOAL.findall(value) if key == "goals" else split_tiles(value)
    if not isinstance(value, Iterable | None) or isinstance(value, Mapping):
        raise InputError(f'"{key}" must be a list, not {quoted(value)}')
    return [] if value is None else list(value)


def _counts_from_zero(given: dict[str, Any], mentioned: list[str]) -> bool:
    """Whether a piecepack's small square is played with pips 0 to 4, as in older files, or with 1 to 5.

    The tiles in sight usually tell. If not, it is an older file if a program saved it: those hold "played",
    and newer ones call the set 5x5.
    """
    pips = {parse_tile(name).pip for name in mentioned}
    if _has_quilt(given):
        pips |= {tile.pip for tile in tiles_of(Layout(given["quilt"])).values()}
    return 0 in pips or (5 not in pips and "played" in given)


def _has_quilt(given: dict[str, Any]) -> bool:
    quilt = given.get("quilt")
    return quilt is not None and not (isinstance(quilt, Sized) and len(quilt) == 0)


def read_table(data: object, what: str) -> SavedGame:
    kinds.check_kind(data, what, kinds.SOLITAIRE_GAME)
    check_format(data, what, FORMAT)
    given = fields(data, what, [], _KEYS)
    rules = Rules(**{key: given[key] for key in ("neighbours", "wrap", "corners") if key in given})
    deal = None if given.get("deal") is None else as_deal(given["deal"])
    goals, tiles = [find_goal(name) for name in _listed(given.get("goals"), "goals")], given.get("tiles")
    for goal in goals:
        if isinstance(goal, Achievement) and not is_published(goal):
            message = (
                f"a game's goals must be conditions or among the 13 achievements, and {goal.name} is not"
            )
            raise InputError(message, field="goals")
    showing, played = (
        [str(name).strip() for name in _listed(given.get(key), key)] for key in ("face_up", "played")
    )
    from_zero = _counts_from_zero(given, showing + played)
    problem = parse_problem(
        goals,
        rules,
        tiles,
        given.get("shape"),
        deal=deal,
        start=given["quilt"] if _has_quilt(given) else None,
        lowest_pips=from_zero,
        mentioned=showing + played,
    )
    check_for_play(problem)
    whole_set = set_of(deal) if deal else parse_tile_set(tiles or "nestortiles")
    if problem.tiles.pips[0] != whole_set.pips[0]:  # the zeros stay in the box, and so out of the file
        tiles, deal = (
            name_of_set(problem.tiles),
            deal_of(problem.stacks, problem.tiles) if problem.stacks else None,
        )
    face_up = _face_up(problem, map(problem.tiles.tile, showing))
    problem = _ending_with(problem, [problem.tiles.tile(name) for name in played])
    headers = {key: given[key] for key in _HEADERS if given.get(key) is not None}
    for key, text in headers.items():
        if not isinstance(text, str):
            raise InputError(f'"{key}" must be text, not {quoted(text)}', kind="type", field=key)
    return SavedGame(problem, face_up, len(played), tiles, deal, headers)


def format_for(problem: Problem, headers: dict[str, str]) -> int:
    """The lowest that can hold the game."""
    if headers or len(problem.achievements) < len(problem.goals):
        return 3
    return 2 if problem.tiles.has_own_names else 1


def _face_up(problem: Problem, named: Iterable[Tile]) -> dict[int, Tile]:
    waiting = [tile for stack in problem.waiting() for tile in stack]
    shown: dict[int, Tile] = {}
    for tile in named:
        if tile not in waiting:
            laid = tile in problem.laid.values()
            where = "in the quilt too" if laid else f"not in the set of {problem.tiles}"
            raise InputError(f"{tile} is face up, but it is {where}")
        if tile.colour in shown:
            raise InputError(f"{shown[tile.colour]} and {tile} are both face up, but a colour has one stack")
        shown[tile.colour] = tile
    for colour in sorted({tile.colour for tile in waiting}):
        rest = [tile for tile in waiting if tile.colour == colour]
        if problem.stacks or len(rest) == 1:
            if shown.setdefault(colour, rest[0]) != rest[0]:
                raise InputError(f"{shown[colour]} is face up, but the deal turns up {rest[0]}")
        elif colour not in shown:
            names = ", ".join(map(str, rest))
            raise InputError(
                f'"face_up" lacks the tile of colour {problem.tiles.colour_name(colour)}: one of {names}'
            )
    return dict(sorted(shown.items()))


def _ending_with(problem: Problem, played: list[Tile]) -> Problem:
    """The problem with its quilt in an order whose last tiles are these."""
    cells = {tile: cell for cell, tile in problem.laid.items()}
    for tile in played:
        if tile not in cells or played.count(tile) > 1:
            raise InputError(
                f'"played" names {tile}' + (" twice" if tile in cells else ", which is not in the quilt")
            )
    earlier = {cell: tile for cell, tile in problem.laid.items() if tile not in played}
    laid = in_playing_order(earlier, problem)
    for tile in played:
        fault = objection(tile, cells[tile], laid, problem)
        if not any(stack[0] == tile for stack in replace(problem, laid=laid).waiting()):
            fault = f"{tile} was not face up"
        if fault:
            raise InputError(f'"played" is in no legal order: {fault}')
        laid[cells[tile]] = tile
    return replace(problem, laid=at_origin(laid))
