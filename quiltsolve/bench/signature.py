"""A number that changes only when a search does."""

import zlib

from quiltsolve import patchwork, quilt
from quiltsolve.bench.cases import position


def signature() -> str:
    """The nodes of some fixed searches, and a checksum of what these and the other searches found."""
    analyses = [
        patchwork.best_move(position(seed, space), nodes=100_000, search=search)
        for seed, space in ((1, 0), (2, 25), (3, 44), (4, 46))
        for search in ("alphabeta", "mcts")
    ]
    found = [
        [(each.line, each.margin) for each in analyses],
        patchwork.pack(goal="full").moves,
        quilt.possible("sudoku").layout,
        quilt.possible("rectangle", deal=quilt.Deal.new(seed=1)).moves,
        quilt.hint(quilt.Game.new("donut", seed=1), nodes=10_000).chance,
    ]
    return f"{sum(each.nodes for each in analyses)}-{zlib.crc32(repr(found).encode()):08x}"
