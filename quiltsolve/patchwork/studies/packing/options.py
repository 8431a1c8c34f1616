"""The options of the exact cover: each is one way to sew one patch, in a 128-bit word.

     127  126 125          124 123                 90 89                     0
    +--------+----------------+----------------------+------------------------+
    | images |     unused     | a bit for each patch | the cells, as a quilt  |
    +--------+----------------+----------------------+------------------------+

Cells and patches are the *items*, which no two chosen options may share. On a symmetrical quilt an option
also stands for its mirror images, and `images` is the binary logarithm of how many they are.
"""

from quiltsolve.native.bits import NOTHING, ONE, Wide, count, low_word, lowest, wide, without_lowest
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.model.moves import ROW
from quiltsolve.patchwork.model.patches import SIDE

_PATCHES_SHIFT = SIDE * ROW
_IMAGES_SHIFT = 126
ITEMS = Wide((1 << _IMAGES_SHIFT) - 1)

# A way to turn or mirror the quilt is any sum of these.
_FLIP_ROWS, _FLIP_COLUMNS, _TRANSPOSE = 1, 2, 4
_WAYS = 8
NO_SYMMETRY = 1  # as a set of ways, with a bit for each: only the one that changes nothing


@inline
def patch_item(patch: int) -> Wide:
    return ONE << _PATCHES_SHIFT + patch


@inline
def new_option(cells: Wide, patch: int, images: int) -> Wide:
    return cells | patch_item(patch) | wide(lowest(images), 0) << _IMAGES_SHIFT


@inline
def images_of(option: Wide) -> int:
    return 1 << low_word(option >> _IMAGES_SHIFT)


@inline
def patches_in(items: Wide) -> int:
    """A bit for the id of each patch among the items."""
    return low_word(items >> _PATCHES_SHIFT)


@subroutine
def _turned(cells: Wide, way: int) -> Wide:
    image = NOTHING
    while cells:
        row, column = divmod(lowest(cells), ROW)
        cells = without_lowest(cells)
        if way & _FLIP_ROWS:
            row = SIDE - 1 - row
        if way & _FLIP_COLUMNS:
            column = SIDE - 1 - column
        if way & _TRANSPOSE:
            row, column = column, row
        image |= ONE << ROW * row + column
    return image


@subroutine
def symmetries_of(cells: Wide) -> int:
    """A bit for each way to turn or mirror the quilt that leaves these cells as they are."""
    symmetries = 0
    for way in range(_WAYS):
        if _turned(cells, way) == cells:
            symmetries |= 1 << way
    return symmetries


@subroutine
def count_images(cells: Wide, symmetries: int) -> int:
    """How many placements this one stands for; 0 if another stands for it."""
    same = 0
    for way in range(_WAYS):
        if symmetries >> way & 1:
            differing = cells ^ _turned(cells, way)
            if not differing:
                same += 1
            elif not cells & ONE << lowest(differing):
                return 0
    return count(symmetries) // same
