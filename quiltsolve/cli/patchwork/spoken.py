"""Moves as people say them, for the commands that take moves."""

import contextlib
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from quiltsolve.errors import InputError

if TYPE_CHECKING:
    from quiltsolve.patchwork import Game

_PLACING_NODES = 50_000


def play_spoken(game: "Game", text: str) -> str:
    """Play a move and return its notation. A patch without cells is sewn where the engine would sew it."""
    from quiltsolve.patchwork import best_move
    from quiltsolve.patchwork.game.game import state_of
    from quiltsolve.patchwork.game.legality import naming_the_move, read_bare_patch

    with naming_the_move(text, len(game.moves) + 1):
        is_bare = read_bare_patch(state_of(game), text) is not None
    game.push(best_move(game, nodes=_PLACING_NODES, moves=[text]).move if is_bare else text)
    return game.moves[-1]


@contextlib.contextmanager
def drawing_candidates() -> Iterator[None]:
    """If words fit several patches, draw those on stderr, above the error."""
    try:
        yield
    except InputError as error:
        from quiltsolve.patchwork.draw.text import draw_patches
        from quiltsolve.patchwork.game.spoken import Ambiguous

        if isinstance(error, Ambiguous):
            print(draw_patches([{"id": patch} for patch in error.patches], error.box).plain, file=sys.stderr)
        raise
