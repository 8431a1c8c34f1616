"""`race`: who has the 7x7 bonus, or can still get it."""

import contextlib
import threading
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from quiltsolve.patchwork.draw.picture import Sketch
from quiltsolve.patchwork.game.file import by_seat
from quiltsolve.patchwork.game.game import Game, picture_of, read_game, state_of
from quiltsolve.patchwork.game.notation import Move
from quiltsolve.patchwork.game.turns import turns_of
from quiltsolve.patchwork.model.bag import NO_BAG
from quiltsolve.patchwork.studies.race.bags import Sewing, gaps
from quiltsolve.patchwork.studies.race.searches import Helped, Opposed
from quiltsolve.runtime.limit import GaveUp, Limit, read_limit

if TYPE_CHECKING:
    from rich.text import Text

_FIRST_STEPS, _GROWTH = 100, 1.5
_PACKING_NODES_A_STEP = 20
_STEPS_FOR_A_LINE = 5000


@dataclass(frozen=True)
class Prospect:
    """One player's chances of the bonus. `line` ends with the move that earns it, or is empty.

    status: "held", "forced" (whatever the opponent does), "reachable" (by some legal play of both),
        "gone" or "unknown".
    settled: more time could not change the status.
    """

    status: str
    line: list[Move]
    reason: str
    settled: bool = True

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "line": self.line[:]}


@dataclass(frozen=True)
class Race:
    """The answer of `race`, with a `Prospect` for each player."""

    players: list[Prospect]
    seconds: float
    _game: Game = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return {"players": [prospect.to_dict() for prospect in self.players], "seconds": self.seconds}

    def _sketches(self) -> list[Sketch]:
        """Each quilt at the end of its player's line, with the last piece marked."""
        sketches = []
        for seat, prospect in enumerate(self.players):
            later = self._game.copy()
            for move in prospect.line[:-1]:
                later.push(move)
            last = prospect.line[-1].cells if prospect.line else []
            pieces = picture_of(later).seats[seat].pieces
            sketches.append(Sketch(f"Player {seat}: {prospect.status}", prospect.reason, pieces, last))
        return sketches

    def __rich__(self) -> "Text":
        from quiltsolve.patchwork.draw.text import entry, heading, sketch_lines, stack

        first, second = (prospect.status for prospect in self.players)
        lines: list[Text | str] = [
            heading(f"The 7x7 bonus: {first} for player 0, {second} for player 1."),
            "",
        ]
        lines += sketch_lines(self._sketches())
        for seat, prospect in enumerate(self.players):
            if prospect.line:
                lines += ["", f"A way for player {seat}, to the quilt above:"]
                lines += [entry(f"  {turn}") for turn in turns_of(self._game, prospect.line)]
        return stack(lines)

    def __str__(self) -> str:
        return self.__rich__().plain

    def _repr_svg_(self) -> str:
        from quiltsolve.patchwork.draw.svg import draw_sketches

        return draw_sketches(
            "The race for the 7x7", "Each quilt is drawn at the end of its line.", self._sketches()
        )


def race(game: Game, *, time_limit: float = 5, stop: threading.Event | None = None) -> Race:
    """Tell each player whether the 7x7 bonus is held, forced, reachable or gone.

    It keeps to all the rules: buttons, time, the circle and leather. Every status but "unknown" is proven.
    """
    game, limit = read_game(game, "race"), read_limit(time_limit, stop)
    holders = [player.bonus > 0 for player in by_seat(state_of(game))]
    if any(holders):
        held, gone = Prospect("held", [], "You have it."), Prospect("gone", [], "The opponent has it.")
        prospects = [held if has_bonus else gone for has_bonus in holders]
    elif game.is_over():
        prospects = [Prospect("gone", [], "The game is over.") for _ in holders]
    else:
        prospects = _search(game, limit)
    return Race(prospects, round(limit.spent(), 4), game.copy())


def _search(game: Game, limit: Limit) -> list[Prospect]:
    """Take the two players in turns, so that a hard question does not starve an easy one."""
    sewing = Sewing(limit)
    inquiries, steps = [_Inquiry(game, seat, sewing, limit) for seat in (0, 1)], _FIRST_STEPS
    with contextlib.suppress(GaveUp):
        while still_open := [inquiry for inquiry in inquiries if not inquiry.prospect.settled]:
            sewing.nodes = _PACKING_NODES_A_STEP * steps
            for inquiry in still_open:
                inquiry.go_on(steps)
            steps = int(_GROWTH * steps)
    return [inquiry.prospect for inquiry in inquiries]


class _Inquiry:
    """`prospect` always holds what has been proven so far for one player."""

    def __init__(self, game: Game, seat: int, sewing: Sewing, limit: Limit) -> None:
        self._game, self._seat, self._sewing = game, seat, sewing
        self._helped = Helped(state_of(game), seat, sewing, limit)
        self._opposed = Opposed(state_of(game), seat, sewing, limit)
        reason = "The search ended before it found a way or ruled one out."
        self.prospect = Prospect("unknown", [], reason, settled=False)

    def go_on(self, steps: int) -> None:
        if self.prospect.status == "unknown":
            reachable = self._helped.decide(steps)
            if reachable:
                reason = "You can get it if the opponent lets you. Whether it can be forced is undecided."
                self.prospect = Prospect("reachable", self._checked(self._helped.line), reason, settled=False)
            elif reachable is not None:
                self.prospect = Prospect("gone", [], self._why_gone())
        if self.prospect.status == "reachable":
            forced = self._opposed.decide(steps)
            if forced:
                reason = "You get it whatever the opponent does."
                self.prospect = Prospect("forced", self.prospect.line, reason)
                if line := self._opposed.line(_STEPS_FOR_A_LINE):
                    self.prospect = Prospect("forced", self._checked(line), reason)
            elif forced is not None:
                reason = "You can get it, but the opponent can prevent that."
                self.prospect = Prospect("reachable", self.prospect.line, reason)

    def _checked(self, line: list[Move]) -> list[Move]:
        """The line up to the bonus, once `Game` has played it."""
        replay = self._game.copy()
        for length, move in enumerate(line, 1):
            replay.push(move)
            if replay.players[self._seat].has_bonus:
                return line[:length]
        raise RuntimeError(f"bug in quiltsolve: {' '.join(line)} earns no bonus")

    def _why_gone(self) -> str:
        state = state_of(self._game)
        quilt = (state.mover if state.seat == self._seat else state.other).quilt
        cells = gaps(quilt)[0].bit_count()
        lead = f"Your nearest 7x7 lacks {cells} {'cell' if cells == 1 else 'cells'}"
        if self._sewing.is_hopeless(state, self._seat, NO_BAG):
            return f"{lead}. The patches and leather that are left cannot close any 7x7 in the time left."
        return f"{lead}. No legal play of both players gives you the bonus."
