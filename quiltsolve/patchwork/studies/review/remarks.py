"""What a review finds: a `Remark` for each move, and the `Review` that sums them up and draws them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, Self

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import choose, whole_number
from quiltsolve.patchwork.analysis.candidate import percent
from quiltsolve.patchwork.analysis.grading import NOISE
from quiltsolve.patchwork.analysis.ledger import REST, Entry
from quiltsolve.patchwork.draw.names import capitalised, move_in_words, short_name
from quiltsolve.patchwork.draw.picture import ChanceGraph, Diagram, Sketch
from quiltsolve.patchwork.game.automa import is_chance_move
from quiltsolve.patchwork.game.game import Game, is_solo, picture_of, read_game, table_of
from quiltsolve.patchwork.game.notation import Move
from quiltsolve.patchwork.model.automa import AUTOMA
from quiltsolve.patchwork.model.patches import STANDARD

KINDS = ("buying too much", "passing too soon", "the wrong patch", "placement", "the 7x7")

_TURNING_POINTS = 3
_BLUNDER, _MISTAKE = 0.3, 0.1  # of win chance
_MISTAKE_POINTS = 4


def points_in_words(points: float, exact: bool = False) -> str:
    if exact:
        return "1 point" if points == 1 else f"{round(points, 2):g} points"
    return f"about {points:.1f} points"


@dataclass(frozen=True, kw_only=True)
class Remark:
    """One move. The losses are the mover's; `win_chance` is player 0's after the move.

    before, after: "win" or "loss" if it is proven that the mover had that with best play; else None.
    exact: the points are proven too.
    changed_mind: the win chance jumps here, but no better move accounts for it.
    luck: for a card or a budget of the Automa, the points that it was worth to player 0 against the mean of
        all that might have come; else None.
    why, ledger: how `best` compares with the move. Only a fault has a ledger.
    """

    number: int
    player: int
    move: Move
    best: Move
    best_placement: Move  # of the same decision
    space: int  # the mover's, before the move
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
    why: list[str] = field(default_factory=list, hash=False)
    ledger: list[Entry] | None = field(default=None, hash=False)
    luck: float | None = None
    _box: int = field(default=STANDARD, repr=False)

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
    def kind(self) -> str | None:
        """One of `KINDS`, for a fault. It is the 7x7 if that is the largest named entry of its ledger."""
        buying, passing, wrong_patch, placement, seven = KINDS
        if not self.fault:
            return None
        named = {name: points for name, points in self.ledger or [] if name != REST}
        if named.get("7x7", 0) > 0 and named["7x7"] == max(named.values()):
            return seven
        if self.fault == "placement":
            return placement
        return passing if self.move == "advance" else buying if self.best == "advance" else wrong_patch

    @property
    def gravity(self) -> tuple[bool, float, float]:
        """A key that sorts the worst fault last."""
        return self.threw_a_win, self.chance_lost, self.points_lost

    @property
    def text(self) -> str:
        """The verdict in words."""
        return self._told([])

    @property
    def lesson(self) -> str:
        """The verdict with its reasons, under the move's number."""
        return f"Move {self.number}, player {self.player}: {self._told(self.why[1:])}"

    def _told(self, reasons: list[str]) -> str:
        text = f"{capitalised(move_in_words(self.move, self._box))} {self._verdict()}."
        if self.fault:
            text = " ".join([text, f"Better was {move_in_words(self.best, self._box)}.", *reasons])
        if self.changed_mind:
            proof = f": from here on a {self.after} is proven" if self.after else ""
            text += f" The graph jumps because the engine changes its mind{proof}."
        return text

    def _verdict(self) -> str:
        if self.luck is not None:
            size = points_in_words(abs(self.luck), self.exact)
            luck = f"{'good' if self.luck > 0 else 'bad'} luck for player 0, by {size}"
            return f"was {luck}" if abs(self.luck) >= NOISE else "was neither good nor bad luck"
        if not self.fault:
            equal = f"is about as good as {move_in_words(self.best, self._box)}"
            return "is the engine's move" if self.move == self.best else equal
        if self.threw_a_win:
            only_the_tie = ", on the tie rule alone" if self.exact and not self.points_lost else ""
            return f"turned a proven win into a proven loss{only_the_tie}"
        lost = f"lost {points_in_words(self.points_lost, self.exact)}"
        if self.proven:
            return f"{lost} in a proven {self.after}"
        ending = ", and is a proven loss" if self.after == "loss" else ""
        return f"{lost} and {percent(self.chance_lost)} of win chance{ending}"

    def to_dict(self) -> dict[str, Any]:
        ledger = [entry._asdict() for entry in self.ledger] if self.ledger else None
        lists: dict[str, Any] = {"why": self.why[:], "ledger": ledger}
        own = {key: value for key, value in vars(self).items() if key != "_box"}
        return own | lists | {key: getattr(self, key) for key in ("proven", "mark", "kind", "text")}

    def __str__(self) -> str:
        return f"Move {self.number}, player {self.player}: {self.text}"


def read_as(kind: type, given: object, key: str, default: Any = None) -> Any:
    """A value of stored JSON data, which must be of that type."""
    value = given.get(key) if isinstance(given, Mapping) else None
    value = default if value is None else value
    if kind is float and type(value) is int and abs(value) < 2**53:
        value = float(value)
    if not isinstance(value, kind) or (isinstance(value, float) and not math.isfinite(value)):
        raise InputError(f'"{key}" must be a {kind.__name__}, not {quoted(value)}')
    return value


def read_remark(data: object, game: Game) -> Remark:
    """A remark, or its `to_dict()`, on a game that goes at least as far as the position before its move."""
    given = data.to_dict() if isinstance(data, Remark) else data
    if not isinstance(given, Mapping):
        raise InputError(f"a remark is one of a review's moves, not {quoted(data)}")
    moves = read_game(game, "a remark").moves
    number = whole_number(given.get("number"), "the move's number", 1, len(moves) + 1)
    position = game.at(number - 1)
    state = table_of(position)

    def legal(key: str, default: str | None = None) -> Move:
        later = position.copy()
        later.push(read_as(str, given, key, default))
        return later.moves[-1]

    def one_of(key: str, *words: str) -> Any:
        return None if given.get(key) is None else choose(given[key], words, key)

    move, losses = legal("move"), ("points_lost", "lost_by_choice", "lost_by_placement", "chance_lost")
    if moves[number - 1 : number] not in ([], [move]):
        raise InputError(f"move {number} of the game is not {move}, so the remark is on another game")
    by_chance = is_chance_move(move)
    ledger = [
        Entry(read_as(str, entry, "name"), read_as(float, entry, "points"))
        for entry in read_as(list, given, "ledger", [])
    ]
    return Remark(
        number=number,
        player=AUTOMA if by_chance else state.seat,
        space=position.players[AUTOMA].time if by_chance else state.mover.time,
        move=move,
        best=legal("best"),
        best_placement=legal("best_placement", move),
        fault=None if by_chance else one_of("fault", "choice", "placement"),
        before=one_of("before", "win", "loss"),
        after=one_of("after", "win", "loss"),
        why=[str(words) for words in read_as(list, given, "why", [])],
        ledger=ledger or None,
        luck=read_as(float, given, "luck") if by_chance else None,
        _box=state.circle.box,
        **{key: read_as(float, given, key) for key in (*losses, "win_chance")},
        **{key: read_as(bool, given, key) for key in ("exact", "changed_mind")},
    )


@dataclass(frozen=True, kw_only=True)
class Review:
    """`moves` has a `Remark` for each move, or for the first few if the review was stopped.

    `start_chance` is player 0's chance to win before the first move.
    """

    moves: list[Remark]
    start_chance: float
    _game: Game = field(repr=False, compare=False)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], game: Game) -> Self:
        """The review of this game that `to_dict` gave."""
        moves = [read_remark(each, game) for each in read_as(list, data, "moves")]
        if [remark.number for remark in moves] != list(range(1, len(read_game(game, "a review").moves) + 1))[
            : len(moves)
        ]:
            raise InputError("the review's moves are not those of the game")
        return cls(moves=moves, start_chance=read_as(float, data, "start_chance"), _game=game.copy())

    @property
    def game(self) -> Game:
        return self._game.copy()

    @property
    def complete(self) -> bool:
        return len(self.moves) == len(self._game.moves)

    @property
    def turning_points(self) -> list[Remark]:
        """Each move from a proven win to a proven loss, and the worst other faults up to three in all."""
        faults = [remark for remark in self.moves if remark.fault]
        faults.sort(key=lambda each: each.gravity, reverse=True)
        worst = faults[: max(_TURNING_POINTS, sum(remark.threw_a_win for remark in faults))]
        return sorted(worst, key=lambda remark: remark.number)

    @property
    def average_loss(self) -> tuple[float, float]:
        """The points that each player lost a move."""
        first, second = ([r.points_lost for r in self.moves if r.player == seat] or [0] for seat in (0, 1))
        return round(fmean(first), 2), round(fmean(second), 2)

    @property
    def luck(self) -> float | None:
        """The points that the Automa's cards were worth to player 0 in all; None in a game of two people."""
        return round(sum(remark.luck or 0 for remark in self.moves), 2) if is_solo(self._game) else None

    @property
    def summary(self) -> str:
        parts = [] if self.complete else [f"The review was stopped after {len(self.moves)} moves."]
        for seat, average in enumerate(self.average_loss[: 1 if is_solo(self._game) else 2]):
            own = [remark for remark in self.moves if remark.player == seat]
            choice, placement = sum(r.lost_by_choice for r in own), sum(r.lost_by_placement for r in own)
            parts.append(
                f"Player {seat} lost {average:.2f} points a move: "
                f"{choice:.1f} in all by choices and {placement:.1f} by placements."
            )
        if self.luck is not None:
            parts.append(f"The luck of the cards came to {self.luck:+.1f} points.")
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
            "luck": self.luck,
        }

    def to_html(self) -> str:
        """A self-contained page with a graph of the win chance, and the table at each move."""
        from quiltsolve.patchwork.draw.review import draw_page

        diagrams = [self._diagram(remark) for remark in self.moves]
        return draw_page(self.summary, self._chart(), diagrams, picture_of(self._game))

    def _diagram(self, remark: Remark) -> Diagram:
        table = picture_of(self._game.at(remark.number - 1))
        pieces = table.seats[remark.player].pieces
        moves = [Sketch("Played", move_in_words(remark.move, table.box), pieces, remark.move.cells)]
        if remark.fault:
            moves.append(Sketch("Better", move_in_words(remark.best, table.box), pieces, remark.best.cells))
        why = " ".join(remark.why) if remark.fault else ""
        return Diagram(str(remark), why, bool(remark.fault), remark in self.turning_points, table, moves)

    def _chart(self) -> ChanceGraph:
        return ChanceGraph(
            chances=[self.start_chance, *(remark.win_chance for remark in self.moves)],
            proven=[self.start_chance in (0, 1), *(remark.after is not None for remark in self.moves)],
            turning_points=[remark.number for remark in self.turning_points],
            changes_of_mind=[remark.number for remark in self.moves if remark.changed_mind],
        )

    def __str__(self) -> str:
        from quiltsolve.patchwork.draw.text import entry, paragraph, pictures_for, stack

        def lessons(faults: list[Remark]) -> str:
            return "\n\n".join(entry(remark.lesson) for remark in faults)

        turning_points = self.turning_points
        others = [remark for remark in self.moves if remark.fault and remark not in turning_points]
        head = f"{'':6}{'Played':23}{'Lost':>4}{'Chance':>7}  {'Verdict':8}Fault"
        sections = [
            f"{picture_of(self._game).status}\n{paragraph(self.summary)}",
            lessons(turning_points),
            stack(pictures_for(" ".join(remark.lesson for remark in turning_points))).plain,
            "\n".join([head, *map(_row, self.moves)]),
            f"The smaller faults:\n\n{lessons(others)}" if others else "",
        ]
        return "\n\n".join(filter(None, sections))

    def _repr_svg_(self) -> str:
        from quiltsolve.patchwork.draw.review import draw_chart

        return draw_chart(self._chart())


def _row(remark: Remark) -> str:
    what = short_name(remark.move.patch, remark._box) if remark.move.patch else remark.move.partition(":")[0]
    played = f"{what} {remark.mark or ''}"
    losses = (
        f"{remark.points_lost:4.1f}{percent(remark.chance_lost):>7}" if remark.best != remark.move else ""
    )
    verdict = "exact" if remark.exact else "proven" if remark.proven else "rough"
    note = remark.kind or ("(engine changes its mind)" if remark.changed_mind else "")
    if remark.luck is not None:
        played, note = move_in_words(remark.move, remark._box), f"(luck {remark.luck:+.1f})"
    return f"{remark.number:2} P{remark.player} {played:23}{losses:11}  {verdict:8}{note}".rstrip()
