"""`hint`: the best stitch, judged from what a player can see."""

import threading
from dataclasses import dataclass, replace
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import duration, read_seed, whole_number
from quiltsolve.quilt.model.board import Cell
from quiltsolve.quilt.model.play.moves import Move, name_move
from quiltsolve.quilt.model.play.stitches import objection
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.model.tiles import Tile
from quiltsolve.quilt.solitaire.game import Game, problem_of
from quiltsolve.runtime.limit import Limit

MAX_NODES = 10**12
# By default a hint takes about the same time for any goal. A node costs more where lines must be watched.
_NODES_WITH_STRIPES, _NODES_WITH_LINES, _NODES = 16_000, 28_000, 42_000


@dataclass(frozen=True, kw_only=True)
class Hint:
    """`chance` is that of reaching the goals after `move`.

    If `exact`, it is the chance with perfect play, and no move is better. Otherwise it is the share of
    sampled deals that a quick player won from there, so a player who goes on asking does better.
    `nodes` is how many tiles were laid in thought.
    """

    move: Move
    chance: float
    exact: bool
    reason: str
    seconds: float
    nodes: int

    def to_dict(self) -> dict[str, Any]:
        return {
            "move": str(self.move),
            "tile": self.move.tile,
            "cell": list(self.move.cell),
            "chance": round(self.chance, 6),
            "exact": self.exact,
            "reason": self.reason,
            "seconds": round(self.seconds, 3),
            "nodes": self.nodes,
        }

    def __str__(self) -> str:
        return f"Stitch {self.move}.\n{self.reason}"


def _default_nodes(problem: Problem) -> int:
    if problem.striped:
        return _NODES_WITH_STRIPES
    return _NODES_WITH_LINES if problem.equal_totals or problem.distinct_pips else _NODES


def hint(
    game: Game,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    seed: int | None = None,
    stop: threading.Event | None = None,
) -> Hint:
    """The best stitch for the game's goals. It never looks at the order of the stacks.

    Give `seconds` or `nodes`, which count tiles laid in thought. With `nodes` or neither, one table
    and seed give one hint. Once `stop` is set, it finishes in a moment with what it has.
    Raises `InputError` if the game is over.
    """
    if not isinstance(game, Game):
        raise InputError(f"a hint needs a quilt Game, not {quoted(game)}")
    if seconds is not None and nodes is not None:
        raise InputError("give a time or a number of nodes, not both")
    seen, seed = replace(problem_of(game), stacks=None), read_seed(seed)
    if game.is_over():
        raise InputError(
            "the game is over: " + ("no tile can be stitched" if game.tiles_left else "all is laid")
        )
    from quiltsolve.quilt.solvers.solitaire.choosing import choose_move

    if seconds is not None:
        limit = Limit(duration(seconds, "the time"), stop)
    elif nodes is not None:
        limit = Limit(stop=stop, nodes=whole_number(nodes, "the number of nodes", 1, MAX_NODES))
    else:
        limit = Limit(stop=stop, nodes=_default_nodes(seen))
    face_up = [seen.tiles.tile(name) for name in game.face_up]
    choice = fallback = choose_move(seen, face_up, limit, seed)
    used = choice.nodes
    if choice.move is None:
        plain = Problem(seen.tiles, seen.rules, laid=seen.laid)
        if plain != seen:
            fallback = choose_move(plain, face_up, limit, seed)
            used += fallback.nodes
        reason = "The goals are out of reach, whatever turns up. This move plays for a plain win."
        reason = reason if fallback.move else "The game is lost, whatever turns up."
    elif choice.exact:
        reason = f"With perfect play the chance to reach the goals is exactly {100 * choice.chance:.4g}%."
    else:
        deals = "1 sampled deal" if choice.games == 1 else f"{choice.games:,} sampled deals"
        reason = f"Quick play from there won {choice.chance:.0%} of {deals}."
        if limit.stopped:
            reason += " The search was stopped early."
    move = _named(*fallback.move, seen) if fallback.move else game.legal_moves()[0]
    chance, spent = float(choice.chance), limit.spent()
    return Hint(move=move, chance=chance, exact=choice.exact, reason=reason, seconds=spent, nodes=used)


def _named(cell: Cell, tile: Tile, problem: Problem) -> Move:
    if fault := objection(tile, cell, problem.laid, problem):
        raise RuntimeError(f"bug in quiltsolve: the hint is illegal: {fault}")
    return name_move(problem.tiles.named({cell: tile})[cell], cell, problem.laid, problem)
