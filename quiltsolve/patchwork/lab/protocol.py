"""The `engine` protocol: a JSON request a line in, a JSON answer a line out."""

import threading
from collections.abc import Iterator
from typing import IO, Any

from quiltsolve.errors import InputError
from quiltsolve.files.json_files import parse_json
from quiltsolve.files.text import MAX_BYTES, decode
from quiltsolve.files.values import fields
from quiltsolve.patchwork.engine.best_move import best_move
from quiltsolve.patchwork.game.game import Game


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
        request = fields(parse_json(decode(line), "the request"), "the request", ["game"], options)
        given = {name: request[name] for name in options if request.get(name) is not None}
        return best_move(Game.from_dict(request["game"]), **given, stop=stop).to_dict()
    except InputError as error:
        return {"error": str(error)}
