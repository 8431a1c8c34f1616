"""The `engine` protocol: a JSON request a line in, a JSON answer a line out."""

import json
import threading
from collections.abc import Iterator
from typing import IO, Any

from quiltsolve.errors import InputError
from quiltsolve.files.json_files import parse_json
from quiltsolve.files.text import MAX_BYTES
from quiltsolve.files.values import fields
from quiltsolve.patchwork.analysis.best_move import best_move
from quiltsolve.patchwork.game.game import Game, box_in
from quiltsolve.patchwork.model.patches import BOXES, LEATHER_SPACES
from quiltsolve.runtime.limit import Limit


def write_request(game: Game, limit: Limit, with_position: bool) -> str:
    """With the position and the legal moves, a program can play without knowing the rules."""
    request: dict[str, Any] = {"game": game.to_dict()}
    request |= {"nodes": limit.nodes} if limit.nodes else {"seconds": limit.seconds}
    if with_position:
        request |= {"position": _position(game), "legal_moves": game.legal_moves()}
    return json.dumps(request)


def _position(game: Game) -> dict[str, Any]:
    lead = max(player.time for player in game.players)
    return {
        "to_move": game.to_move,
        "leather_due": bool(game.leather_due),
        "players": [
            {key: getattr(player, key) for key in ("quilt", "buttons", "income", "time", "has_bonus")}
            for player in game.players
        ],
        "circle": [
            {"id": each.id, "shape": each.rows, "cost": each.cost, "time": each.time, "income": each.income}
            for each in (BOXES[box_in(game)][patch] for patch in game.circle)
        ],
        "leather": [space for space in LEATHER_SPACES[game.edition] if space > lead],
    }


def move_in(line: str) -> str | None:
    """The move that an answer holds, if any."""
    try:
        found = parse_json(line, "the answer")
    except InputError:
        return None
    return found["move"] if isinstance(found, dict) and isinstance(found.get("move"), str) else None


def read_requests(stream: IO[bytes]) -> Iterator[bytes]:
    """The lines that are not blank. One past the size limit is cut short, and its rest skipped."""
    while line := stream.readline(MAX_BYTES + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_BYTES)
        if line.strip():
            yield line


def answer(line: bytes, stop: threading.Event | None = None) -> dict[str, Any]:
    try:
        if len(line) > MAX_BYTES:
            raise InputError(f"the request is larger than the limit of {MAX_BYTES:,} bytes")
        options = ["seconds", "nodes", "search", "threads", "top", "hash_mb"]
        data = parse_json(line, "the request")
        request = fields(data, "the request", ["game"], [*options, "position", "legal_moves"])
        given = {name: request[name] for name in options if request.get(name) is not None}
        return best_move(Game.from_dict(request["game"]), **given, stop=stop).to_dict(why=False)
    except InputError as error:
        return {"error": str(error)}
