"""A quick judgement of moves, which orders the searches and plays the sampled games. It sees no stack."""

from quiltsolve.native.bits import NOTHING, ONE, Wide, count, lowest, random_below, without_lowest
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.quilt.model.position import MAX_TILES
from quiltsolve.quilt.solvers.play.stitching import fits, stripe_faults, takes
from quiltsolve.quilt.solvers.play.table import (
    COLUMNS,
    FULL,
    MAX_MOVES,
    MIDDLE,
    ROWS,
    SIDE,
    TOTAL,
    Table,
    get,
    line_length,
    line_of,
    put,
)

# The weights. The first two kinds have one each for 0, 1, 2 and more empty neighbours.
HEMMED, UNOFFERED = 0, 4  # the risk of a cell that must be covered; more if few tiles can be stitched there
NARROW, OPENS, CROWDS = 8, 9, 10  # a cell: few tiles fit it; it has empty neighbours; it takes others' place
TALL, PLENTY, OUTER = 11, 12, 13  # a tile: its stack is tall; its pip is plentiful; it has few partners
FIRST_PLACE, SECOND_PLACE, FREES = 14, 15, 16  # it gives other tiles a first or second place; face-up ones
CLOSES, CRAMPS, SKEWS, ROOMY = 17, 18, 19, 20  # a line's total is met; nearly; is off course; is far off
NEW_LINE, SECOND_IN_LINE, FAULT = 21, 22, 23

_DEAD = 50.0


@inline
def _risk(t: Table, options: int, pool: int, empties: int) -> float:
    if not options and not empties:
        return _DEAD
    kind, unoffered = min(empties, 3), 1 - options / max(pool, 1)
    return t.weights[HEMMED + kind] + t.weights[UNOFFERED + kind] * unoffered * unoffered


@inline
def _empties(t: Table, cell: int) -> int:
    room = t.needed_beside[cell] if t.plan[FULL] else t.step_count
    return max(int(room) - int(t.touching[cell]), 0)


@subroutine
def _line_score(t: Table, cell: int, tile: int) -> float:
    score, w = 0.0, t.weights
    for family in range(2):
        line = line_of(cell, family)
        if t.plan[TOTAL + family] >= 0:
            before = t.plan[TOTAL + family] - t.line_sum[line]
            room = before - t.lowest_pip - t.rank[tile]
            score += w[CRAMPS] / room if room else w[CLOSES]
            score += w[ROOMY] * room / (t.plan[TOTAL + family] + 1)
            if t.plan[FULL]:
                empty, mean = line_length(t, family) - t.line_count[line], t.lowest_pip + (t.ranks - 1) / 2
                skew = (room - mean * (empty - 1)) ** 2 / (empty - 0.5)
                score -= w[SKEWS] * (skew - (before - mean * empty) ** 2 / (empty + 0.5))
        if t.striped[family] and t.line_count[line] < 2:
            score += w[NEW_LINE + t.line_count[line]]
    if t.striped[ROWS] | t.striped[COLUMNS]:
        score -= w[FAULT] * stripe_faults(t, cell, tile)
    return score


@inline
def _score_tiles(t: Table) -> None:
    """What speaks for each face-up tile, wherever it goes."""
    w, left, showing = t.weights, get(t.left, 0), get(t.showing, 0)
    while showing:
        tile = lowest(showing)
        showing = without_lowest(showing)
        score = w[TALL] * count(left & get(t.of_colour, t.colour[tile])) / t.ranks
        score += w[PLENTY] * count(left & get(t.of_rank, t.rank[tile])) * t.ranks / (t.size - t.laid)
        score += w[OUTER] * (not t.wrap and (t.rank[tile] == 0 or t.rank[tile] == t.ranks - 1))
        t.tile_score[tile] = score


@subroutine
def _score_cell(t: Table, cell: int, options: Wide, once: Wide, twice: Wide, end: int) -> int:
    """Add the moves into one cell to the list. `once` and `twice` are the tiles with that many places."""
    w, left, showing = t.weights, get(t.left, 0), get(t.showing, 0)
    each = 1 / (t.size - t.laid)
    base = w[CROWDS] * count(options & ~twice) * each
    if t.needed[cell]:
        pool = count(left & get(t.on_shade, cell & 1))
        base += _risk(t, count(options), pool, _empties(t, cell))
        base += w[NARROW] * (1 - count(fits(t, cell)) / pool)
    opened, needy = NOTHING, 0
    for step in range(t.step_count):
        beside = cell + t.steps[step]
        tiles = NOTHING if t.tile[beside] else fits(t, beside)
        if tiles:
            opened |= tiles
            base += w[OPENS]
        if t.needed[beside] and not t.tile[beside]:
            offered = tiles & get(t.offer, beside)
            pool, empties = count(left & get(t.on_shade, beside & 1)), _empties(t, beside)
            base += _risk(t, count(offered), pool, empties)
            put(t.beside, 2 * needy, tiles)
            put(t.beside, 2 * needy + 1, offered)
            t.scratch[1, needy], t.scratch[2, needy] = pool, empties - 1
            needy += 1
    playable = options & showing
    while playable:
        tile = lowest(playable)
        playable = without_lowest(playable)
        partners, score = get(t.partners, tile), base + t.tile_score[tile]
        for at in range(needy):
            offered = get(t.beside, 2 * at) & partners
            if not t.stitch_all:
                offered |= get(t.beside, 2 * at + 1) & ~(ONE << tile)
            score -= _risk(t, count(offered), t.scratch[1, at], t.scratch[2, at])
        gained = partners & opened
        score += (w[FIRST_PLACE] * count(gained & ~once) + w[SECOND_PLACE] * count(gained & ~twice)) * each
        score += w[FREES] * count(gained & showing & ~once) / count(showing)
        if t.totals[ROWS] | t.totals[COLUMNS] | t.striped[ROWS] | t.striped[COLUMNS]:
            score += _line_score(t, cell, tile)
        if t.noise:
            score += t.noise * random_below(t.seed, 1024) / 1024
        t.moves[end], t.scores[end] = cell * MAX_TILES + tile, score
        end += 1
    return end


@subroutine
def list_moves(t: Table) -> int:
    """Write each move that the plan allows, with its score, from `first_move` on. Returns their end.

    That is -1 if the list is full.
    """
    _score_tiles(t)
    if not t.laid:
        first = MIDDLE * SIDE + MIDDLE
        return _score_cell(t, first, takes(t, first), NOTHING, NOTHING, t.first_move)
    once, twice, end = NOTHING, NOTHING, t.first_move
    for at in range(t.rim_size[t.laid]):
        options = takes(t, t.rim[at])
        put(t.options, at, options)
        twice |= once & options
        once |= options
    for at in range(t.rim_size[t.laid]):
        options = get(t.options, at)
        if options & get(t.showing, 0):
            if end + MAX_TILES > MAX_MOVES:
                return -1
            end = _score_cell(t, t.rim[at], options, once, twice, end)
    return end


@subroutine
def best_of(t: Table, start: int, end: int) -> int:
    """Bring the best move of a stretch of the list to its front, and return it."""
    best = start
    for at in range(start + 1, end):
        if t.scores[at] > t.scores[best]:
            best = at
    t.moves[start], t.moves[best] = t.moves[best], t.moves[start]
    t.scores[start], t.scores[best] = t.scores[best], t.scores[start]
    return t.moves[start]
