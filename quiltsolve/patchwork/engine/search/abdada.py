"""How threads that search the same tree keep out of each other's way (the method is known as ABDADA).

A thread *claims* a move while it searches it. Another thread puts that move off until it has done the
position's other moves, and by then the answer is usually in the transposition table.
"""

from quiltsolve.native.jit import inline
from quiltsolve.patchwork.engine.context import Context


@inline
def is_claimed(context: Context, key: int, move: int) -> bool:
    """Whether some thread is searching `move` in the position with this key."""
    claims = context.shared.claims
    return claims[(key ^ move) & len(claims) - 1] == key ^ move


@inline
def claim(context: Context, key: int, move: int) -> None:
    claims = context.shared.claims
    claims[(key ^ move) & len(claims) - 1] = key ^ move


@inline
def release(context: Context, key: int, move: int) -> None:
    claims = context.shared.claims
    claims[(key ^ move) & len(claims) - 1] = 0
