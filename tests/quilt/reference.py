"""Every win of a small set, by brute force and the plain checker."""

import functools
import itertools

from quiltsolve.quilt.model.play.stitches import at_origin
from quiltsolve.quilt.model.tiles import parse_tile_set
from quiltsolve.quilt.proof.checkers.layout_checker import examine, stitchable


def steps(rules):
    return [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if (r or c) and (rules.corners or not (r and c))]


@functools.cache
def wins_in_any_shape(tiles, rules):
    """Found by stitching on tiles in every way."""
    tile_set = parse_tile_set(tiles)
    every, sides = set(tile_set), steps(rules)
    quilts = {frozenset([((0, 0), min(every))])}
    for _ in range(len(every) - 1):
        grown = set()
        for quilt in map(dict, quilts):
            for tile, ((row, column), old) in itertools.product(every - set(quilt.values()), quilt.items()):
                if stitchable(tile, old, tile_set, rules):
                    cells = [(row + r, column + c) for r, c in sides]
                    grown |= {frozenset([*quilt.items(), (at, tile)]) for at in cells if at not in quilt}
        quilts = grown
    return [at_origin(quilt) for quilt in map(dict, quilts) if not examine(quilt, tile_set, rules).fault]


def wins_in(cells, tiles, rules):
    tile_set = parse_tile_set(tiles)
    quilts = (dict(zip(cells, order, strict=True)) for order in itertools.permutations(tile_set))
    return [quilt for quilt in quilts if not examine(quilt, tile_set, rules).fault]


def pip_grid(quilt):
    return frozenset((row, column, tile.pip) for (row, column), tile in quilt.items())
