"""The kernels that price all placements at once, against plain ones that look at each."""

import numpy as np
import pytest

from quiltsolve.native.jit import kernel
from quiltsolve.native.lanes import new_record
from quiltsolve.patchwork.engine.evaluation.network import SCRATCH
from quiltsolve.patchwork.engine.evaluation.shortlist import shortlist
from quiltsolve.patchwork.engine.evaluation.snugness import describe
from quiltsolve.patchwork.engine.move_list import cost_in, move_in
from quiltsolve.patchwork.game.notation import write_move
from quiltsolve.patchwork.model.bitboard import from_cells
from tests.patchwork.engine.evaluation.plain_network import BESIDE, bare_edges, nearest_sevens
from tests.patchwork.reference import ALL, SEVENS, Table, fitting, random_game

ALMOST_SEVEN = SEVENS[0] - {(6, 5), (6, 6), (5, 6)} | {(7, 0), (8, 0), (8, 2)}
QUILTS = [*(Table.of(random_game(n, n)).sides[0].quilt for n in range(0, 42, 6)), ALMOST_SEVEN, ALL]
MEMORY = new_record(SCRATCH)
compiled_shortlist = kernel(shortlist)


@kernel
def compiled_describe(scratch, quilt, racing):
    describe(quilt, racing, scratch.snugness, 0)


def plain_cost(quilt, cells, racing):
    left = ALL - quilt - cells
    lacking = len(min((square - quilt for square in SEVENS), key=len) & left) if racing else 0
    outline = sum((r + y, c + x) not in left for r, c in left for y, x in BESIDE)
    return outline + (lacking + 20 if lacking else 0)


@pytest.mark.parametrize("quilt", QUILTS)
def test_snugness_is_that_of_the_best_placements(quilt):
    wanted, as_python = nearest_sevens(quilt)[0], np.zeros((1, 128), np.uint8)
    compiled_describe(MEMORY, from_cells(quilt), True)
    describe(from_cells(quilt), True, as_python, 0)
    for patch in range(34):
        if placements := fitting(quilt, patch):
            spill = min(len(cells - wanted) for cells in placements)
            bare = min(bare_edges(cells, ALL - quilt) for cells in placements)
            assert MEMORY.snugness[0, patch] == as_python[0, patch] == 16 * spill + min(bare, 15)


@pytest.mark.parametrize("quilt", QUILTS)
@pytest.mark.parametrize("racing", [False, True])
def test_a_shortlist_holds_the_cheapest_placements_and_a_long_one_holds_all(quilt, racing):
    items = np.zeros(448, np.int64)
    for patch in range(34):
        costs = {cells: plain_cost(quilt, cells, racing) for cells in fitting(quilt, patch)}
        for most in (1, 4, 24, 448):
            size = compiled_shortlist(MEMORY, from_cells(quilt), patch, racing, items, most)
            found = {
                frozenset(write_move(move_in(item)).cells): cost_in(item) for item in items[:size].tolist()
            }
            assert found.items() <= costs.items() and list(found.values()) == sorted(costs.values())[:most]
