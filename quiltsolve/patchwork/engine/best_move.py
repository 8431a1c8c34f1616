"""`best_move`: the engine's answer for a game."""

import threading
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from quiltsolve.errors import InputError
from quiltsolve.files.text import FilePath
from quiltsolve.files.values import choose, duration, whole_number
from quiltsolve.patchwork.draw.picture import Advice
from quiltsolve.patchwork.engine.context import MAX_TOP
from quiltsolve.patchwork.engine.engine import SEARCHES, Engine, Line, Settings
from quiltsolve.patchwork.engine.evaluation import weights as weights_file
from quiltsolve.patchwork.game.game import Game, picture_of, state_of
from quiltsolve.patchwork.game.notation import Move, write_move
from quiltsolve.patchwork.model.state import spaces_left
from quiltsolve.runtime.limit import Limit

if TYPE_CHECKING:
    from rich.text import Text

DEFAULT_SECONDS = 1.0
DEFAULT_HASH_MB = 128
MAX_HASH_MB = 16_384
MAX_THREADS = 16
MAX_NODES = 10**15


@dataclass(frozen=True)
class Candidate:
    """A move and what the engine expects of it, all from the mover's side."""

    move: Move
    margin: float
    win_chance: float
    line: list[Move]  # begins with `move`

    def to_dict(self) -> dict[str, Any]:
        return {"move": self.move, "margin": self.margin, "win_chance": self.win_chance, "line": self.line[:]}

    @property
    def outlook(self) -> str:
        """The margin and the chance in words."""
        return outlook(self, self.win_chance in (0, 1))


def outlook(candidate: Candidate, exact: bool) -> str:
    if exact:
        return f"margin {candidate.margin:+.0f}, a proven {'win' if candidate.win_chance else 'loss'}"
    chance = min(max(candidate.win_chance, 0.01), 0.99)
    return f"expected margin {candidate.margin:+.1f}, win chance {chance:.0%}"


@dataclass(frozen=True)
class Analysis(Candidate):
    """The best move. `exact` says that its margin is proven over every legal placement."""

    exact: bool
    nodes: int
    seconds: float
    alternatives: list[Candidate]
    _game: Game = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        effort = {"exact": self.exact, "nodes": self.nodes, "seconds": self.seconds}
        return {
            **super().to_dict(),
            **effort,
            "alternatives": [other.to_dict() for other in self.alternatives],
        }

    def _picture(self) -> Advice:
        game = self._game
        return Advice(
            title=f"Best move for player {game.to_move}: {self.move}",
            outlook=f"{outlook(self, self.exact).capitalize()}.",
            table=picture_of(game),
            new=self.move.cells,
            why=[],
            comparison=[],
            turns=list(self.line),
            candidates=[],
            heat_maps=[],
            notes=[
                *(f"Or {other.move}: {outlook(other, self.exact)}" for other in self.alternatives),
                f"Searched {self.nodes:,} nodes in {self.seconds:.2f} s.",
            ],
        )

    def __rich__(self) -> "Text":
        from quiltsolve.patchwork.draw.text import draw_advice

        return draw_advice(self._picture())

    def __str__(self) -> str:
        return self.__rich__().plain

    def _repr_svg_(self) -> str:
        from quiltsolve.patchwork.draw.svg import draw_advice

        return draw_advice(self._picture())


def read_move_limit(seconds: object, nodes: object, default: Limit | None = None) -> Limit:
    if seconds is not None and nodes is not None:
        raise InputError("give a time or a number of nodes, not both")
    if nodes is not None:
        return Limit(nodes=whole_number(nodes, "the number of nodes", 1, MAX_NODES))
    if seconds is not None:
        return Limit(duration(seconds, "the time"))
    return default or Limit(DEFAULT_SECONDS)


def read_settings(search: object, threads: object, hash_mb: object, weights: FilePath | None) -> Settings:
    settings = Settings(
        choose(search, SEARCHES, "search"),
        whole_number(threads, "the number of threads", 1, MAX_THREADS),
        whole_number(hash_mb, "the hash size in MB", 1, MAX_HASH_MB),
        weights_file.shipped() if weights is None else weights_file.read_bytes(weights),
    )
    if settings.search == "classic" and settings.threads > 1:
        raise InputError("the classic search runs on one thread")
    return settings


_idle: list[Engine] = []  # the last engine used: its memory is ready, and its memos are warm


def best_move(
    game: Game,
    seconds: float | None = None,
    *,
    nodes: int | None = None,
    search: str = "alphabeta",
    top: int = 1,
    threads: int = 1,
    hash_mb: int = DEFAULT_HASH_MB,
    weights: FilePath | None = None,
    stop: threading.Event | None = None,
) -> Analysis:
    """Search for `seconds` (one by default) or for `nodes`, which on one thread is repeatable.

    `top` asks for that many moves in all. Setting `stop` ends the search with its best move so far.
    """
    if not isinstance(game, Game):
        raise InputError("best_move takes a Game; make one with Game.new, Game.load or Game.from_dict")
    limit, settings = read_move_limit(seconds, nodes), read_settings(search, threads, hash_mb, weights)
    top = whole_number(top, "the number of moves to list", 1, MAX_TOP)
    if settings.search == "classic" and top > 1:
        raise InputError("the classic search finds one move only")
    try:
        engine = _idle.pop()
    except IndexError:
        engine = None
    if engine is None or engine.settings != settings:
        engine = Engine(settings)
    analysis = analyse(engine, game, limit.restarted(stop), top)
    _idle[:] = [engine]
    return analysis


def analyse(engine: Engine, game: Game, limit: Limit, top: int = 1) -> Analysis:
    if game.is_over():
        raise InputError("the game is over, so there is no move to find")
    result = engine.think(state_of(game), limit, top)

    def describe(line: Line) -> Candidate:
        if result.exact:
            margin, chance = float(int(line.points)), float(line.points > 0)
        else:
            chance = weights_file.win_chance(engine.network, line.points, spaces_left(state_of(game)))
            margin, chance = round(line.points, 2), min(max(round(chance, 3), 0.001), 0.999)
        checked = game.copy()
        for move in line.moves:
            try:
                checked.push(write_move(move))
            except InputError as error:
                raise RuntimeError(f"the search gave an illegal line: {error}") from None
        moves = checked.moves[len(game.moves) :]
        return Candidate(moves[0], margin, chance, moves)

    best, *others = map(describe, result.lines)
    return Analysis(
        **vars(best),
        exact=result.exact,
        nodes=result.nodes,
        seconds=round(result.seconds, 4),
        alternatives=others,
        _game=game.copy(),
    )
