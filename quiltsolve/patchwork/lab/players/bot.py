"""`player`: a built-in or outside player as a function from a game to a move."""

import random
import weakref
from typing import Any, Self

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import read_seed
from quiltsolve.patchwork.analysis.best_move import read_move_limit
from quiltsolve.patchwork.game.game import Game, is_solo
from quiltsolve.patchwork.game.notation import Move
from quiltsolve.patchwork.lab.players.contestants import set_up
from quiltsolve.patchwork.lab.players.entrants import DEFAULT_LIMIT, Entrant, read_entrant
from quiltsolve.patchwork.lab.players.functions import Function, UserFunction
from quiltsolve.patchwork.lab.players.outside import Forfeit
from quiltsolve.runtime.limit import Limit

AnyPlayer = str | Function


class Bot:
    """Call it with a game to get its move. Get one from `player`."""

    def __init__(self, name: str, seconds: float | None, nodes: int | None, seed: int | None) -> None:
        self.name, self.seconds, self.nodes, self.seed = name, seconds, nodes, seed
        self._contestant = set_up(enter(self, DEFAULT_LIMIT))
        self._dice = None if seed is None else random.Random(read_seed(seed))
        self._last: Game | None = None  # with this bot's last move played
        self._close = weakref.finalize(self, self._contestant.close)

    def __call__(self, game: Game) -> Move:
        if not isinstance(game, Game):
            raise InputError(f"a player takes a Game, not {quoted(game)}")
        if is_solo(game):
            raise InputError("a player needs a game of two; against the Automa, ask best_move")
        if game.is_over():
            raise InputError("the game is over, so there is no move to find")
        if not _continues(game, self._last):
            self._contestant.end_game(forfeited=False)
        self._last = game.copy()
        try:
            dice = self._dice or random.Random(random.getrandbits(64))
            self._last.push(self._contestant.choose(game, dice).move)
        except (Forfeit, InputError) as fault:
            self._contestant.end_game(forfeited=True)
            raise InputError(f"the player {quoted(self.name)} failed: {fault}") from None
        return self._last.moves[-1]

    def close(self) -> None:
        """End its outside program, if it has one. That also happens when the bot is dropped."""
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return Bot, (self.name, self.seconds, self.nodes, self.seed)

    def __repr__(self) -> str:
        given = {"seconds": self.seconds, "nodes": self.nodes, "seed": self.seed}
        options = "".join(f", {key}={value}" for key, value in given.items() if value is not None)
        return f"player({self.name!r}{options})"


def player(
    name: str, *, seconds: float | None = None, nodes: int | None = None, seed: int | None = None
) -> Bot:
    """The player with this name, as on the command line: "greedy", "easy", "mcts:threads=2", "program:./bot".

    A search takes 0.1 s a move unless told. Without a seed, "random" draws from Python's `random`.
    """
    if not isinstance(name, str):
        raise InputError(f'a player\'s name is text such as "greedy", not {quoted(name)}')
    return Bot(name, seconds, nodes, seed)


def enter(given: object, limit: Limit) -> Entrant:
    """Any kind of player as an entrant. `limit` is for one that has none of its own."""
    if isinstance(given, str):
        return read_entrant(str(given), limit)
    if isinstance(given, Bot):
        return read_entrant(given.name, read_move_limit(given.seconds, given.nodes, limit))
    if callable(given):
        function = UserFunction(given)
        return Entrant(function.name, "function", function=function)
    raise InputError(
        f'a player is a name such as "greedy", or a function from a Game to a move, not {quoted(given)}'
    )


def _continues(game: Game, earlier: Game | None) -> bool:
    if earlier is None:
        return False
    return game.to_dict() | {"moves": game.moves[: len(earlier.moves)]} == earlier.to_dict()
