"""A quick judgement of moves, which orders the searches and plays the sampled games. It sees no stack."""

from quiltsolve.native.bits import NOTHING, ONE, Wide, count, lowest, random_below, without_lowest
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.quilt.solvers.solitaire.kernels.stitching import fits, stripe_faults, takes
from quiltsolve.quilt.solvers.solitaire.kernels.table import (
    COLUMNS,
    MAX_MOVES,
    MAX_TILES,
    MIDDLE,
    NO_TOTAL,
    ROWS,
    SIDE,
    Table,
    get,
    line_length,
    line_of,
    move_of,
    put,
)

# A move's score is a weighted sum of these features. Each name is the place of its weight.
# The risk of a cell that must be covered. Each has four weights: for 0, 1, 2 and more empty neighbours.
HEMMED = 0
UNOFFERED = 4  # it grows as fewer tiles can be stitched there
# The cell:
NARROW = 8  # few tiles fit it
OPENS = 9  # it has empty neighbours that can take a tile
CROWDS = 10  # other tiles have hardly any other place
# The tile:
TALL = 11  # its stack is tall
PLENTY = 12  # many tiles with its pip count are left
OUTER = 13  # it has the lowest or the highest pip count, and so few partners
FIRST_PLACE = 14  # it gives a place to tiles that had none
SECOND_PLACE = 15  # or only one
FREES = 16  # it gives a first place to face-up tiles
# A line that needs a total:
CLOSES = 17  # the move meets it
CRAMPS = 18  # nearly meets it
SKEWS = 19  # leaves the line off course
ROOMY = 20  # leaves it far off
# A striped line:
NEW_LINE = 21  # the move begins it
SECOND_IN_LINE = 22
FAULT = 23  # see `stripe_faults`

_DEAD = 50.0  # the risk of a cell that nothing can fill
_NOISE_STEPS = 1024


@inline
def _risk(t: Table, options: int, pool: int, empties: int) -> float:
    """How hard a cell will be to fill, if `options` of the `pool` of tiles can be stitched there now."""
    if not options and not empties:
        return _DEAD
    kind, unoffered = min(empties, 3), 1 - options / max(pool, 1)
    return t.policy.weights[HEMMED + kind] + t.policy.weights[UNOFFERED + kind] * unoffered * unoffered


@inline
def _empties(t: Table, cell: int) -> int:
    room = t.needs.beside[cell] if t.plan.full else t.reading.step_count
    return max(int(room) - int(t.quilt.touching[cell]), 0)


@subroutine
def _line_score(t: Table, cell: int, tile: int) -> float:
    score, w = 0.0, t.policy.weights
    for family in range(2):
        line = line_of(cell, family)
        if t.plan.total[family] != NO_TOTAL:
            before = t.plan.total[family] - t.lines.total[line]
            room = before - t.tiles.lowest_pip - t.tiles.rank[tile]
            score += w[CRAMPS] / room if room else w[CLOSES]
            score += w[ROOMY] * room / (t.plan.total[family] + 1)
            if t.plan.full:
                empty, mean = (
                    line_length(t, family) - t.lines.count[line],
                    t.tiles.lowest_pip + (t.tiles.ranks - 1) / 2,
                )
                skew = (room - mean * (empty - 1)) ** 2 / (empty - 0.5)
                score -= w[SKEWS] * (skew - (before - mean * empty) ** 2 / (empty + 0.5))
        if t.goals.striped[family] and t.lines.count[line] < 2:
            score += w[NEW_LINE + t.lines.count[line]]
    if t.goals.striped[ROWS] | t.goals.striped[COLUMNS]:
        score -= w[FAULT] * stripe_faults(t, cell, tile)
    return score


@inline
def _score_tiles(t: Table) -> None:
    """What speaks for each face-up tile, wherever it goes."""
    w, left, showing = t.policy.weights, get(t.stacks.left, 0), get(t.stacks.showing, 0)
    while showing:
        tile = lowest(showing)
        showing = without_lowest(showing)
        score = w[TALL] * count(left & get(t.tiles.of_colour, t.tiles.colour[tile])) / t.tiles.ranks
        score += (
            w[PLENTY]
            * count(left & get(t.tiles.of_rank, t.tiles.rank[tile]))
            * t.tiles.ranks
            / (t.tiles.size - t.quilt.laid)
        )
        score += w[OUTER] * (
            not t.reading.wrap and (t.tiles.rank[tile] == 0 or t.tiles.rank[tile] == t.tiles.ranks - 1)
        )
        t.policy.tile_score[tile] = score


@subroutine
def _score_cell(t: Table, cell: int, options: Wide, once: Wide, twice: Wide, end: int) -> int:
    """Add the moves into one cell to the list. `once` and `twice` are the tiles with that many places."""
    w, left, showing = t.policy.weights, get(t.stacks.left, 0), get(t.stacks.showing, 0)
    each = 1 / (t.tiles.size - t.quilt.laid)
    base = w[CROWDS] * count(options & ~twice) * each
    if t.needs.needed[cell]:
        pool = count(left & get(t.quilt.on_shade, cell & 1))
        base += _risk(t, count(options), pool, _empties(t, cell))
        base += w[NARROW] * (1 - count(fits(t, cell)) / pool)
    opened, needy = NOTHING, 0
    for step in range(t.reading.step_count):
        beside = cell + t.reading.steps[step]
        tiles = NOTHING if t.quilt.tile[beside] else fits(t, beside)
        if tiles:
            opened |= tiles
            base += w[OPENS]
        if t.needs.needed[beside] and not t.quilt.tile[beside]:
            offered = tiles & get(t.quilt.offer, beside)
            pool, empties = count(left & get(t.quilt.on_shade, beside & 1)), _empties(t, beside)
            base += _risk(t, count(offered), pool, empties)
            put(t.policy.fitting, needy, tiles)
            put(t.policy.offered, needy, offered)
            t.policy.pool[needy], t.policy.empties[needy] = pool, empties - 1
            needy += 1
    playable = options & showing
    while playable:
        tile = lowest(playable)
        playable = without_lowest(playable)
        partners, score = get(t.tiles.partners, tile), base + t.policy.tile_score[tile]
        for at in range(needy):
            offered = get(t.policy.fitting, at) & partners
            if not t.reading.stitch_all:
                offered |= get(t.policy.offered, at) & ~(ONE << tile)
            score -= _risk(t, count(offered), t.policy.pool[at], t.policy.empties[at])
        gained = partners & opened
        score += (w[FIRST_PLACE] * count(gained & ~once) + w[SECOND_PLACE] * count(gained & ~twice)) * each
        score += w[FREES] * count(gained & showing & ~once) / count(showing)
        if t.goals.totals[ROWS] | t.goals.totals[COLUMNS] | t.goals.striped[ROWS] | t.goals.striped[COLUMNS]:
            score += _line_score(t, cell, tile)
        if t.policy.noise:
            score += t.policy.noise * random_below(t.search.seed, _NOISE_STEPS) / _NOISE_STEPS
        t.search.moves[end], t.search.scores[end] = move_of(cell, tile), score
        end += 1
    return end


@subroutine
def list_moves(t: Table) -> int:
    """Write each move that the plan allows, with its score, from `first_move` on. Returns their end.

    That is -1 if the list is full.
    """
    _score_tiles(t)
    if not t.quilt.laid:
        first = MIDDLE * SIDE + MIDDLE
        return _score_cell(t, first, takes(t, first), NOTHING, NOTHING, t.search.first_move)
    once, twice, end = NOTHING, NOTHING, t.search.first_move
    for at in range(t.quilt.rim_size[t.quilt.laid]):
        options = takes(t, t.quilt.rim[at])
        put(t.policy.options, at, options)
        twice |= once & options
        once |= options
    for at in range(t.quilt.rim_size[t.quilt.laid]):
        options = get(t.policy.options, at)
        if options & get(t.stacks.showing, 0):
            if end + MAX_TILES > MAX_MOVES:
                return -1
            end = _score_cell(t, t.quilt.rim[at], options, once, twice, end)
    return end


@subroutine
def best_of(t: Table, start: int, end: int) -> int:
    """Bring the best move of a stretch of the list to its front, and return it."""
    best = start
    for at in range(start + 1, end):
        if t.search.scores[at] > t.search.scores[best]:
            best = at
    t.search.moves[start], t.search.moves[best] = t.search.moves[best], t.search.moves[start]
    t.search.scores[start], t.search.scores[best] = t.search.scores[best], t.search.scores[start]
    return t.search.moves[start]
