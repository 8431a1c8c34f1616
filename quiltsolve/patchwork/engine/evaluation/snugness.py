"""How snugly patches fit, worked out for all anchors at once.

A *price map* is a row of bytes (see `native.lanes`) with a price for each cell, and `FULL_BYTE` where
nothing can be sewn. A placement's price is the sum over its cells. If each cell costs its number of empty
neighbours, that counts the patch's inner edges twice and its *bare* edges, which touch nothing, once.
"""

from typing import Any

import numpy as np

from quiltsolve.native.bits import NOTHING, Wide
from quiltsolve.native.jit import inline, instruction, subroutine
from quiltsolve.native.lanes import (
    BYTE_LANES,
    FULL_BYTE,
    Lanes,
    bytes_from,
    bytes_where,
    capped_sum,
    lesser,
    set_row,
)
from quiltsolve.patchwork.engine.evaluation.race import wanted_cells
from quiltsolve.patchwork.model.bitboard import empty_cells
from quiltsolve.patchwork.model.moves import ROW, SHAPES
from quiltsolve.patchwork.model.patches import PIECES, SIDE

_INNER_EDGES = np.array(
    [
        sum((r + y, c + x) in piece.cells for r, c in piece.cells for y, x in ((0, 1), (1, 0)))
        for piece in PIECES
    ]
)
# Adding this to a row of bytes by patch id takes each patch's inner edges off twice, as bytes wrap round.
_LESS_INNER_EDGES = np.resize(-2 * _INNER_EDGES, BYTE_LANES).astype(np.uint8)
SPILL_AT = 4  # see `describe`
MOST_BARE_EDGES = (1 << SPILL_AT) - 1
_CHUNK = 64  # anchors that are priced together; more would not fit the processor's registers


@inline
def price_map(empty: Wide, a_neighbour: int, wanted: Wide, unwanted: int) -> Lanes:
    """An empty cell costs `a_neighbour` for each empty one beside it, and `unwanted` if it is not wanted."""
    across = bytes_where(empty << 1, a_neighbour) + bytes_where(empty >> 1, a_neighbour)
    down = bytes_where(empty << ROW, a_neighbour) + bytes_where(empty >> ROW, a_neighbour)
    return capped_sum(across + down + bytes_where(~wanted, unwanted), bytes_where(~empty, FULL_BYTE))


def lowest_prices(prices: Lanes) -> Lanes:
    """For each patch id, the price of its cheapest placement, or `FULL_BYTE` if it has none."""
    padded = np.concatenate([prices, np.full(BYTE_LANES, FULL_BYTE)])
    lowest = np.zeros(BYTE_LANES, np.uint8)
    lowest[: len(PIECES)] = FULL_BYTE
    for patch, bits in SHAPES:
        by_anchor = np.sum([padded[bit : bit + BYTE_LANES] for bit in bits], axis=0)
        lowest[patch] = min(lowest[patch], by_anchor.min())
    return lowest


def _emit_lowest_prices(builder: Any, prices: Any) -> Any:
    # Unrolled over all shapes, so that shifts are constant and shapes that start alike share their sums.
    from llvmlite import ir

    from quiltsolve.native.lowering.lanes import call_on_bytes

    index = ir.IntType(32)

    def chunk(start: int) -> Any:
        lanes = ir.VectorType(index, _CHUNK)([min(start + lane, BYTE_LANES - 1) for lane in range(_CHUNK)])
        return builder.shuffle_vector(prices, prices, lanes)

    # The answers are gathered in words: some processors take very long to insert a byte into a vector.
    word = ir.IntType(64)
    words = [word(0)] * (BYTE_LANES // 8)
    for piece in PIECES:
        cheapest = chunk(BYTE_LANES)
        for bits in (bits for patch, bits in SHAPES if patch == piece.id):
            for start in range(0, SIDE * ROW - bits[-1] + bits[0] - 1, _CHUNK):
                here = chunk(start)
                for bit in bits[1:]:
                    here = call_on_bytes(builder, "uadd.sat", here, chunk(start + bit - bits[0]))
                cheapest = call_on_bytes(builder, "umin", cheapest, here)
        price = builder.zext(call_on_bytes(builder, "vector.reduce.umin", cheapest), word)
        at, byte = divmod(piece.id, 8)
        words[at] = builder.or_(words[at], builder.shl(price, word(8 * byte)))
    lowest = ir.VectorType(word, len(words))(None)
    for at, bits in enumerate(words):
        lowest = builder.insert_element(lowest, bits, index(at))
    return builder.bitcast(lowest, prices.type)


instruction(lowest_prices, bytes, (bytes,), _emit_lowest_prices)


@subroutine
def _lowest_prices(prices: Lanes) -> Lanes:
    """An instruction is written out at each use, and this long one is better compiled once."""
    return lowest_prices(prices)


@subroutine
def describe(quilt: Wide, racing: bool, rows: Any, index: int) -> None:
    """Make `rows[index]` the quilt's *snugness*: a byte for each patch id, meaningless unless the patch fits.

    The *spill* is the fewest of a patch's cells that must lie outside the wanted ones (see `race`).

        7        4 3                 0
        |  spill  | fewest bare edges |
    """
    empty = empty_cells(quilt)
    bare_edges = _lowest_prices(price_map(empty, 1, empty, 0)) + bytes_from(_LESS_INNER_EDGES, 0)
    snugness = lesser(bare_edges, bytes_where(~NOTHING, MOST_BARE_EDGES))
    if racing:
        snugness += _lowest_prices(price_map(empty, 0, wanted_cells(empty), 1 << SPILL_AT))
    set_row(rows, index, snugness)
