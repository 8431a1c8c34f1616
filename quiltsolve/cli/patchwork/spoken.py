"""Moves as people say them, for the commands that take moves."""

import contextlib
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from quiltsolve.errors import InputError

if TYPE_CHECKING:
    from quiltsolve.patchwork import Game

_PLACING_NODES = 50_000


def play_spoken(game: "Game", text: str) -> None:
    """A patch without cells is sewn where the engine would sew it, and `draw` deals the Automa's cards."""
    from quiltsolve.patchwork import best_move
    from quiltsolve.patchwork.game.game import is_solo, table_of
    from quiltsolve.patchwork.game.legality import naming_the_move, read_bare_patch

    if is_solo(game) and text.strip().lower() == "draw":
        if not game.deal():
            raise InputError("no card is due: it is not the Automa's turn")
        return
    with naming_the_move(text, len(game.moves) + 1):
        is_bare = not (is_solo(game) and game.to_move) and read_bare_patch(table_of(game), text) is not None
    game.push(best_move(game, nodes=_PLACING_NODES, moves=[text]).move if is_bare else text)


def told_moves(game: "Game", since: int, who: str, as_typed: Sequence[str] = ()) -> list[Any]:
    """What the Automa has done after that many moves, and the other moves unless they were typed so."""
    from quiltsolve.patchwork.draw.text import draw_move, entry
    from quiltsolve.patchwork.game.game import box_in

    turns, told = game.automa.turns if game.automa else [], list[Any]()
    for move, mover in reversed(list(zip(game.moves, game.movers, strict=True))[since:]):
        if turns and mover:
            told.append(entry(turns.pop()))
        elif move not in as_typed:
            told.append(draw_move(who, move, box_in(game)))
    return told[::-1]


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
