"""`hint`: the best stitch, judged from what a player can see."""

import threading
import time
from dataclasses import dataclass, replace
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import duration, read_seed, whole_number
from quiltsolve.quilt.model.moves import Move, name_move
from quiltsolve.quilt.model.position import objection
from quiltsolve.quilt.model.problem import FreeQuestion, Question
from quiltsolve.quilt.solitaire.game import Game

MAX_NODES = 10**12


@dataclass(frozen=True, kw_only=True)
class Hint:
    """`chance` is that of reaching the goals after `move`.

    If `exact`, it is the chance with perfect play, and no move is better. Otherwise it is the share of
    sampled deals that a quick player won from there, so a player who goes on asking does better.
    """

    move: Move
    chance: float
    exact: bool
    reason: str
    seconds: float

    def to_dict(self) -> dict[str, Any]:
        return {
            "move": str(self.move),
            "tile": self.move.tile,
            "cell": list(self.move.cell),
            "chance": round(self.chance, 6),
            "exact": self.exact,
            "reason": self.reason,
            "seconds": round(self.seconds, 3),
        }

    def __str__(self) -> str:
        return f"Stitch {self.move}.\n{self.reason}"


def _default_nodes(question: Question | FreeQuestion) -> int:
    """About the same time for any goal: a node costs more where lines must be watched."""
    if question.striped:
        return 16_000
    return 28_000 if question.equal_totals or question.distinct_pips else 42_000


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
    and seed give one hint. Raises `InputError` if the game is over.
    """
    if not isinstance(game, Game):
        raise InputError(f"a hint needs a quilt Game, not {quoted(game)}")
    if seconds is not None and nodes is not None:
        raise InputError("give a time or a number of nodes, not both")
    if seconds is None:
        nodes = (
            _default_nodes(game._position.question)
            if nodes is None
            else whole_number(nodes, "the number of nodes", 1, MAX_NODES)
        )
    limit, seed = 0 if seconds is None else duration(seconds, "the time"), read_seed(seed)
    if game.is_over():
        raise InputError(
            "the game is over: " + ("no tile can be stitched" if game.tiles_left else "all is laid")
        )
    from quiltsolve.quilt.solvers.play.choosing import Effort, choose_move

    started, effort = time.perf_counter(), Effort(nodes, limit, stop)
    seen, face_up = replace(game._position, stacks=None), list(game._face_up.values())
    question = seen.question
    choice = fallback = choose_move(seen, face_up, effort, seed)
    if choice.move is None:
        plain = FreeQuestion((), question.rules, question.tiles)
        if plain != question:
            fallback = choose_move(replace(seen, question=plain), face_up, effort, seed)
        reason = "The goals are out of reach, whatever turns up. This move plays for a plain win."
        reason = reason if fallback.move else "The game is lost, whatever turns up."
    elif choice.exact:
        reason = f"With perfect play the chance to reach the goals is exactly {100 * choice.chance:.4g}%."
    else:
        reason = f"Quick play from there won {choice.chance:.0%} of {choice.games:,} sampled deals."
    if fallback.move:
        cell, tile = fallback.move
        if fault := objection(tile, cell, seen.laid, question):
            raise RuntimeError(f"bug in quiltsolve: the hint is illegal: {fault}")
        move = name_move(tile, cell, seen.laid, question)
    else:
        move = game.legal_moves()[0]
    spent = time.perf_counter() - started
    return Hint(move=move, chance=float(choice.chance), exact=choice.exact, reason=reason, seconds=spent)
