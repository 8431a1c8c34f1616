"""What a review finds: a `Remark` for each move, and the `Review` that sums them up and draws them."""

from dataclasses import asdict, dataclass, field
from statistics import fmean
from typing import Any

from quiltsolve.patchwork.draw.picture import ChanceGraph, Sketch
from quiltsolve.patchwork.game.game import Game, picture_of
from quiltsolve.patchwork.game.notation import Move

_TURNING_POINTS = 3
_BLUNDER, _MISTAKE = 0.3, 0.1  # of win chance
_MISTAKE_POINTS = 4


@dataclass(frozen=True, kw_only=True)
class Remark:
    """One move. The losses are the mover's; `win_chance` is player 0's after the move.

    before, after: "win" or "loss" if it is proven that the mover had that with best play; else None.
    exact: the points are proven too.
    changed_mind: the win chance jumps here, but no better move accounts for it.
    """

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
    before: str | None
    after: str | None
    changed_mind: bool

    @property
    def proven(self) -> bool:
        """Whether what the move did to the outcome is proven. If not, the verdict is rough."""
        return self.before is not None and self.after is not None

    @property
    def threw_a_win(self) -> bool:
        return (self.before, self.after) == ("win", "loss")

    @property
    def mark(self) -> str | None:
        """As in chess: "??" for a blunder, "?" for a mistake and "?!" for a small fault."""
        if not self.fault:
            return None
        if self.chance_lost >= _BLUNDER:
            return "??"
        return "?" if self.chance_lost >= _MISTAKE or self.points_lost >= _MISTAKE_POINTS else "?!"

    @property
    def text(self) -> str:
        """The verdict in words."""
        text = f"{self.move} {self._verdict()}."
        if self.fault:
            text += f" Better was {self.best}."
        if self.changed_mind:
            proof = f": from here on a {self.after} is proven" if self.after else ""
            text += f" The graph jumps because the engine changes its mind{proof}."
        return text

    def _verdict(self) -> str:
        if not self.fault:
            return "is the engine's move" if self.move == self.best else f"is about as good as {self.best}"
        if self.threw_a_win:
            only_the_tie = ", on the tie rule alone" if self.exact and not self.points_lost else ""
            return f"turned a proven win into a proven loss{only_the_tie}"
        points = f"{self.points_lost:.0f}" if self.exact else f"about {self.points_lost:.1f}"
        lost = "lost 1 point" if points == "1" else f"lost {points} points"
        if self.proven:
            return f"{lost}, mostly by its {self.fault}, in a proven {self.after}"
        ending = ", and is a proven loss" if self.after == "loss" else ""
        return f"{lost} and {self.chance_lost:.0%} of win chance, mostly by its {self.fault}{ending}"

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"proven": self.proven, "mark": self.mark, "text": self.text}

    def __str__(self) -> str:
        return f"Move {self.number}, player {self.player}: {self.text}"


@dataclass(frozen=True, kw_only=True)
class Review:
    """`moves` has a `Remark` for each move, or for the first few if the review was stopped.

    `start_chance` is player 0's chance to win before the first move.
    """

    moves: list[Remark]
    start_chance: float
    _game: Game = field(repr=False, compare=False)

    @property
    def complete(self) -> bool:
        return len(self.moves) == len(self._game.moves)

    @property
    def turning_points(self) -> list[Remark]:
        """Each move from a proven win to a proven loss, and the worst other faults up to three in all."""
        faults = [remark for remark in self.moves if remark.fault]
        faults.sort(key=lambda each: (each.threw_a_win, each.chance_lost, each.points_lost), reverse=True)
        worst = faults[: max(_TURNING_POINTS, sum(remark.threw_a_win for remark in faults))]
        return sorted(worst, key=lambda remark: remark.number)

    @property
    def average_loss(self) -> tuple[float, float]:
        """The points that each player lost a move."""
        first, second = ([r.points_lost for r in self.moves if r.player == seat] or [0] for seat in (0, 1))
        return round(fmean(first), 2), round(fmean(second), 2)

    @property
    def summary(self) -> str:
        parts = [] if self.complete else [f"The review was stopped after {len(self.moves)} moves."]
        for seat, average in enumerate(self.average_loss):
            own = [remark for remark in self.moves if remark.player == seat]
            choice, placement = sum(r.lost_by_choice for r in own), sum(r.lost_by_placement for r in own)
            parts.append(
                f"Player {seat} lost {average:.2f} points a move: "
                f"{choice:.1f} in all by choices and {placement:.1f} by placements."
            )
        numbers = ", ".join(str(remark.number) for remark in self.turning_points)
        parts.append(f"Turning points, by move: {numbers}." if numbers else "No move was a clear fault.")
        last_rough = max((remark.number for remark in self.moves if not remark.proven), default=0)
        if last_rough == len(self.moves):
            parts.append("The verdicts are rough.")
        elif last_rough:
            parts.append(f"From move {last_rough + 1} on the winner is proven; earlier verdicts are rough.")
        else:
            parts.append("The winner is proven at every move.")
        return " ".join(parts)

    def to_dict(self) -> dict[str, Any]:
        return {
            "moves": [remark.to_dict() for remark in self.moves],
            "turning_points": [remark.number for remark in self.turning_points],
            "summary": self.summary,
            "complete": self.complete,
            "average_loss": list(self.average_loss),
            "start_chance": self.start_chance,
        }

    def to_html(self) -> str:
        """A self-contained page with a graph of the win chance, and the table at each move."""
        from quiltsolve.patchwork.draw.review import Diagram, draw_page

        diagrams, turning_points = [], self.turning_points
        for remark in self.moves:
            table = picture_of(self._game.at(remark.number - 1))
            pieces = table.seats[remark.player].pieces
            moves = [Sketch("Played", remark.move, pieces, remark.move.cells)]
            if remark.fault:
                moves.append(Sketch("Better", remark.best, pieces, remark.best.cells))
            diagrams.append(Diagram(str(remark), bool(remark.fault), remark in turning_points, table, moves))
        return draw_page(self.summary, self._chart(), diagrams, picture_of(self._game))

    def _chart(self) -> ChanceGraph:
        return ChanceGraph(
            chances=[self.start_chance, *(remark.win_chance for remark in self.moves)],
            proven=[self.start_chance in (0, 1), *(remark.after is not None for remark in self.moves)],
            turning_points=[remark.number for remark in self.turning_points],
            changes_of_mind=[remark.number for remark in self.moves if remark.changed_mind],
        )

    def __str__(self) -> str:
        from quiltsolve.patchwork.draw.text import entry, paragraph

        lines = [picture_of(self._game).status, paragraph(self.summary), ""]
        lines += [entry(str(remark)) for remark in self.turning_points]
        lines += ["", f"{'':6}{'Played':29}{'Lost':>5}{'Chance':>7}  {'Verdict':8}Better"]
        for remark in self.moves:
            played = f"{remark.move} {remark.mark or ''}"
            losses = (
                f"{remark.points_lost:5.1f}{remark.chance_lost:7.0%}" if remark.best != remark.move else ""
            )
            verdict = "exact" if remark.exact else "proven" if remark.proven else "rough"
            note = remark.best if remark.fault else "(engine changes its mind)" if remark.changed_mind else ""
            lines.append(
                f"{remark.number:2} P{remark.player} {played:29}{losses:12}  {verdict:8}{note}".rstrip()
            )
        return "\n".join(lines)

    def _repr_svg_(self) -> str:
        from quiltsolve.patchwork.draw.review import draw_chart

        return draw_chart(self._chart())
