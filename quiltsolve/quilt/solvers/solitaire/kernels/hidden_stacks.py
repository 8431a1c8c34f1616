"""Judging moves when only the face-up tiles are known: by sampled games, or exactly."""

from typing import Any

from quiltsolve.native.bits import ONE, count, hash_wide, lowest, mix, random_below, without_lowest
from quiltsolve.native.jit import kernel, subroutine
from quiltsolve.quilt.solvers.solitaire.kernels.goals import breaks_rule, is_hopeless, is_won
from quiltsolve.quilt.solvers.solitaire.kernels.policy import best_of, list_moves
from quiltsolve.quilt.solvers.solitaire.kernels.stitching import follow, lay, lift
from quiltsolve.quilt.solvers.solitaire.kernels.table import (
    COLUMNS,
    MEMO,
    NO_TILE,
    ROWS,
    Table,
    get,
    move_tile,
    toggle,
)

UNSETTLED = -1.0
NO_MOVE = -1
REWARD, WINS, GAMES = 0, 1, 2

# Where wins are rare, a game that gets further is the better sign.
_NEAR_MISS, _EACH_TILE_LEFT = 0.4, 0.85
_MOVES_A_NODE = 4  # listing this many costs the exact search about as much as laying a tile
_ROUNDING = 1e-12


@subroutine
def _shuffle(t: Table) -> None:
    """Put each colour's unseen tiles under its face-up one, in a random order."""
    tops = get(t.stacks.showing, 0)
    while tops:
        tile = lowest(tops)
        tops = without_lowest(tops)
        unseen = get(t.stacks.left, 0) & get(t.tiles.of_colour, t.tiles.colour[tile]) & ~(ONE << tile)
        while unseen:
            rest = unseen
            for _ in range(random_below(t.search.seed, count(unseen))):
                rest = without_lowest(rest)
            t.stacks.under[tile] = lowest(rest)
            tile = lowest(rest)
            unseen ^= ONE << tile
        t.stacks.under[tile] = NO_TILE


@subroutine
def _lay_best(t: Table) -> bool:
    """Make the policy's move, if any. Where lines constrain a rectangle, it looks out for dead ends."""
    careful = (
        t.plan.full
        and t.goals.totals[ROWS]
        | t.goals.totals[COLUMNS]
        | t.goals.distinct_pips[ROWS]
        | t.goals.distinct_pips[COLUMNS]
    )
    end = list_moves(t)
    for at in range(end):
        lay(t, best_of(t, at, end))
        if not (careful and is_hopeless(t)):
            return True
        lift(t)
        t.search.nodes += 1
    return False


@subroutine
def _play_out(t: Table, move: int) -> float:
    """Make the move, if any, and then the policy's. Returns 1 for a win and restores the table."""
    start = t.quilt.laid
    if move != NO_MOVE:
        lay(t, move)
    while _lay_best(t):
        pass
    reward = 1.0 if is_won(t) else _NEAR_MISS * _EACH_TILE_LEFT ** (t.tiles.size - t.quilt.laid)
    t.search.nodes += t.quilt.laid - start + 1
    while t.quilt.laid > start:
        lift(t)
    return reward


@kernel
def sample(t: Table, plans: Any, moves: Any, first_deal: int, deals: int, tallies: Any) -> int:
    """Play each plan with its first move on the same numbered deals. Returns the nodes used."""
    t.search.nodes = 0
    for choice in range(len(moves)):
        follow(t, plans[choice])
        for deal in range(first_deal, first_deal + deals):
            t.search.seed[0] = mix(deal)
            _shuffle(t)
            reward = _play_out(t, moves[choice])
            tallies[choice, REWARD] += reward
            tallies[choice, WINS] += reward == 1
            tallies[choice, GAMES] += 1
    return t.search.nodes


@kernel
def promising_moves(t: Table, plan: Any, found: Any) -> int:
    """Fill `found` with the policy's best moves that leave the plan some hope, and count them."""
    follow(t, plan)
    kept = 0
    end = 0 if is_hopeless(t) else list_moves(t)
    for at in range(end):
        if kept == len(found):
            break
        found[kept] = best_of(t, at, end)
        lay(t, found[kept])
        kept += not (breaks_rule(t) or is_hopeless(t))
        lift(t)
    return kept


@kernel
def _expectimax(t: Table) -> float:
    """The chance to win with perfect play, or UNSETTLED once the nodes are spent. Sets `best_move`."""
    if t.quilt.laid == t.tiles.size:
        return 1.0 if is_won(t) else 0.0
    key = hash_wide(get(t.stacks.showing, 0), t.quilt.key) | 1
    slot = key >> 1 & MEMO - 1
    if t.search.memo_key[slot] == key:
        return t.search.memo_chance[slot]
    start, best, best_move = t.search.first_move, 0.0, NO_MOVE
    end = start if is_hopeless(t) else list_moves(t)
    t.search.nodes -= 1 + (end - start) // _MOVES_A_NODE
    if t.search.nodes < 0 or end < 0:
        return UNSETTLED
    t.search.first_move = end
    for at in range(start, end):
        move = best_of(t, at, end)
        lay(t, move)
        unseen = get(t.stacks.left, 0) & get(t.tiles.of_colour, t.tiles.colour[move_tile(move)])
        ways = max(count(unseen), 1)
        chance = 0.0 if breaks_rule(t) else 1.0  # an upper bound, which each tile turned up lowers
        for _ in range(ways):
            if chance <= best or t.search.nodes < 0:
                break
            tile = lowest(unseen) if unseen else NO_TILE
            unseen = without_lowest(unseen)
            if tile != NO_TILE:
                toggle(t.stacks.showing, 0, tile)
            chance -= (1 - _expectimax(t)) / ways
            if tile != NO_TILE:
                toggle(t.stacks.showing, 0, tile)
        lift(t)
        if chance > best + _ROUNDING:
            best, best_move = chance, move
        if best == 1 or t.search.nodes < 0:
            break
    t.search.first_move, t.search.best_move = start, best_move
    if t.search.nodes < 0:
        return UNSETTLED
    t.search.memo_key[slot], t.search.memo_chance[slot] = key, best
    return best


@kernel
def exact_chance(t: Table, plan: Any, nodes: int) -> float:
    """Call it once, and before `sample`: it needs a table whose stacks hold only their face-up tiles."""
    follow(t, plan)
    t.search.nodes = nodes
    return _expectimax(t)
