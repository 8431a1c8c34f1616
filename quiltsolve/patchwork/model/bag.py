"""A *bag*: the pieces that a player has bought but not sewn, as one number.

       48     47           40 39                       0
    | in use | leather count | a bit for each patch id |

Putting off the sewing leaves a search just four moves a turn. It loses nothing, for any real way to sew the
pieces one by one is also a way to sew the bag. A player with `NO_BAG` sews each piece at once.
"""

from quiltsolve.native.bits import lowest, without_lowest
from quiltsolve.native.jit import inline
from quiltsolve.patchwork.model.bitboard import SIZE
from quiltsolve.patchwork.model.patches import LEATHER_ID

NO_BAG, EMPTY_BAG = 0, 1 << 48
_ONE_LEATHER = 1 << 40


@inline
def piece(patch: int) -> int:
    """What a patch adds to the number."""
    return _ONE_LEATHER if patch == LEATHER_ID else 1 << patch


@inline
def add_to_bag(bag: int, patch: int) -> int:
    return (bag | EMPTY_BAG) + piece(patch)


@inline
def patches_of(bag: int) -> int:
    return bag & _ONE_LEATHER - 1


@inline
def leather_of(bag: int) -> int:
    return (bag & EMPTY_BAG - 1) // _ONE_LEATHER


@inline
def area_of(bag: int) -> int:
    area, patches = leather_of(bag), patches_of(bag)
    while patches:
        area += int(SIZE[lowest(patches)])
        patches = without_lowest(patches)
    return area
