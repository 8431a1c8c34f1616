"""`review`: what each move of a game lost against the engine's choice, and why."""

import threading
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from quiltsolve.errors import InputError
from quiltsolve.patchwork.engine.best_move import best_move, read_move_limit
from quiltsolve.patchwork.game.game import Game
from quiltsolve.patchwork.game.notation import Move
from quiltsolve.patchwork.model.patches import ON_OFFER
from quiltsolve.runtime.limit import Limit

DEFAULT_SECONDS = 0.12
_NOISE = 0.5  # points; searches of two equal moves differ by about this much
_TURNING_POINTS = 3


@dataclass(frozen=True, kw_only=True)
class Remark:
    """One move. The losses are the mover's; `win_chance` is player 0's after the move."""

    number: int
    player: int
    move: Move
    best: Move
    points_lost: float
    lost_by_choice: float
    lost_by_placement: float
    chance_lost: float
    fault: str | None  # "choice", "placement", or None for a move that is as good as the engine's
    win_chance: float
    exact: bool

    def __str__(self) -> str:
        lead = f"Move {self.number}, player {self.player}: {self.move}"
        if not self.fault:
            return f"{lead} is " + (
                "the engine's move." if self.move == self.best else f"about as good as {self.best}."
            )
        return (
            f"{lead} lost {self.points_lost:.1f} points and {self.chance_lost:.0%} of win chance, "
            f"mostly by its {self.fault}. Better was {self.best}."
        )


@dataclass(frozen=True, kw_only=True)
class Review:
    """`moves` has a `Remark` for each move, or for the first few if the review was stopped."""

    moves: list[Remark]
    _game: Game = field(repr=False, compare=False)

    @property
    def complete(self) -> bool:
        return len(self.moves) == len(self._game.moves)

    @property
    def turning_points(self) -> list[Remark]:
        """The three moves that gave up the most win chance, or then points, in the order played."""
        faults = [remark for remark in self.moves if remark.fault]
        worst = sorted(faults, key=lambda remark: (remark.chance_lost, remark.points_lost))[-_TURNING_POINTS:]
        return sorted(worst, key=lambda remark: remark.number)

    @property
    def summary(self) -> str:
        parts = [] if self.complete else [f"The review was stopped after {len(self.moves)} moves."]
        for seat in (0, 1):
            own = [remark for remark in self.moves if remark.player == seat and remark.fault]
            choice, placement = (
                sum(getattr(r, f"lost_by_{kind}") for r in own) for kind in ("choice", "placement")
            )
            parts.append(
                f"Player {seat} lost {choice:.1f} points by choices and {placement:.1f} by placements."
            )
        numbers = ", ".join(str(remark.number) for remark in self.turning_points)
        return " ".join(
            [*parts, f"Turning points, by move: {numbers}." if numbers else "No move was a clear fault."]
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "moves": [asdict(remark) for remark in self.moves],
            "turning_points": [remark.number for remark in self.turning_points],
            "summary": self.summary,
            "complete": self.complete,
        }

    def to_html(self) -> str:
        """A self-contained page with the boards and a graph of the win chance."""
        from quiltsolve.patchwork.draw.review import review_page

        return review_page(self)

    def __str__(self) -> str:
        from quiltsolve.patchwork.draw.review import review_text

        return review_text(self)

    def _repr_svg_(self) -> str:
        from quiltsolve.patchwork.draw.review import chance_graph

        return chance_graph(self)


class _Worth(NamedTuple):
    margin: float
    chance: float
    exact: bool


def review(
    game: Game,
    seconds: float | None = None,
    *,
    nodes: int | None = None,
    report: Callable[[Remark], None] | None = None,
    stop: threading.Event | None = None,
) -> Review:
    """Judge every move. `seconds` or `nodes` is for each search, and a move takes up to four.

    The move played, the engine's, and the engine's placement of the same patch are each judged by a
    search of the position after them, so that they compare fairly.
    """
    if not isinstance(game, Game) or not game.moves:
        raise InputError("a review needs a game with at least one move")
    limit = read_move_limit(seconds, nodes, Limit(DEFAULT_SECONDS))
    seconds = None if limit.nodes else limit.seconds
    table, remarks = Game.from_dict({**game.to_dict(), "moves": []}), []

    def worth(move: Move) -> _Worth:
        after = table.copy()
        after.push(move)
        if after.is_over():
            scores = after.scores()
            return _Worth(
                scores[table.to_move] - scores[1 - table.to_move], after.winner() == table.to_move, True
            )
        found = best_move(after, seconds, nodes=limit.nodes, stop=stop)
        if after.to_move == table.to_move:
            return _Worth(found.margin, found.win_chance, found.exact)
        return _Worth(-found.margin, 1 - found.win_chance, found.exact)

    for number, move in enumerate(game.moves, 1):
        analysis = best_move(table, seconds, nodes=limit.nodes, top=ON_OFFER + 1, stop=stop)
        listed = [analysis.move, *(other.move for other in analysis.alternatives)]
        twin = next((other for other in listed if other.patch == move.patch), move)
        worths = {each: worth(each) for each in dict.fromkeys([move, twin, analysis.move])}
        if stop and stop.is_set():
            break
        best = max(worths, key=lambda each: worths[each].margin)
        played, placed = worths[move], max(worths[move].margin, worths[twin].margin)
        choice, placement = worths[best].margin - placed, placed - played.margin
        chance_lost = max(worths[best].chance - played.chance, 0)
        remark = Remark(
            number=number,
            player=table.to_move,
            move=move,
            best=best,
            points_lost=round(choice + placement, 2),
            lost_by_choice=round(choice, 2),
            lost_by_placement=round(placement, 2),
            chance_lost=round(chance_lost, 3),
            fault=None if choice + placement < _NOISE else "choice" if choice >= placement else "placement",
            win_chance=round(float(1 - played.chance if table.to_move else played.chance), 3),
            exact=analysis.exact and all(each.exact for each in worths.values()),
        )
        remarks.append(remark)
        if report:
            report(remark)
        table.push(move)
    return Review(moves=remarks, _game=game.copy())
