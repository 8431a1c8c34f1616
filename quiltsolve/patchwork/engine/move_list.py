"""Lists of moves kept in order inside a kernel, which can hold only numbers.

An *item* is a move with its cost, packed so that sorting the numbers puts the cheapest move first:

    63                      16 15         0
    |      cost (signed)      |    move    |
"""

from typing import Any

from quiltsolve.native.jit import inline
from quiltsolve.patchwork.model.moves import MOVE_BITS, MOVE_MASK


@inline
def item_of(cost: int, move: int) -> int:
    return cost << MOVE_BITS | move


@inline
def cost_in(item: int) -> int:
    return item >> MOVE_BITS


@inline
def move_in(item: int) -> int:
    return item & MOVE_MASK


@inline
def insert_sorted(items: Any, size: int, item: int) -> None:
    """Put `item` into the ascending `items[:size]`, overwriting `items[size]`."""
    while size and items[size - 1] > item:
        items[size] = items[size - 1]
        size -= 1
    items[size] = item


@inline
def keep_least(items: Any, size: int, most: int, item: int) -> int:
    """Offer `item` to the ascending `items[:size]`, which keep only the `most` least. Returns their size."""
    if size < most or item < items[most - 1]:
        insert_sorted(items, min(size, most - 1), item)
    return min(size + 1, most)


@inline
def bring_to_front(items: Any, index: int) -> None:
    """Make `items[index]` the first, and keep the order of the rest."""
    item = items[index]
    for at in range(index, 0, -1):
        items[at] = items[at - 1]
    items[0] = item
