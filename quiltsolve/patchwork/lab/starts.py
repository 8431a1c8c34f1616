"""The positions that games start from, for matches and batches."""

from collections.abc import Iterable

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import flattened
from quiltsolve.patchwork.game.game import Game, is_solo


def read_starts(starts: Game | Iterable[Game], edition: str | None = None) -> list[Game]:
    """Copies of games that go on, all of one edition: the one named, or else that of the first."""
    games = flattened([starts])
    if not games:
        raise InputError("there is no position to start from; leave `starts` out for shuffled circles")
    found = []
    for number, game in enumerate(games, 1):
        if not isinstance(game, Game):
            raise InputError(f"a start is a Game, as from Game.load, not {quoted(game)}")
        if is_solo(game):
            raise InputError(f"start {number} is a game against the Automa, not one of two players")
        edition = edition or game.edition
        if game.edition != edition:
            raise InputError(f"start {number} is of the {game.edition} edition, not of the {edition} one")
        if game.is_over():
            raise InputError(f"start {number} is a game that is over")
        found.append(game.copy())
    return found
