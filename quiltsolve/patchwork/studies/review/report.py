"""`review_games`: where a player's points go, over many games."""

import contextlib
import datetime
import threading
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, NamedTuple

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import flattened, whole_number
from quiltsolve.patchwork.analysis.best_move import read_move_limit
from quiltsolve.patchwork.draw.names import printable
from quiltsolve.patchwork.game.game import Game
from quiltsolve.patchwork.game.turns import counted
from quiltsolve.patchwork.studies.review.exercise import Exercise
from quiltsolve.patchwork.studies.review.remarks import KINDS, Remark, Review
from quiltsolve.patchwork.studies.review.review import review

PlayerOfGames = str | int | Sequence[int] | None

_PHASES = ("opening", "middle game", "ending")
_SPACES_A_PHASE = 18
_WORST = 5


class Loss(NamedTuple):
    """What the faults of one phase, or of one kind, have cost."""

    name: str
    points: float  # a game
    faults: int  # in all the games


class Trend(NamedTuple):
    """The points lost a game, in the earlier and in the later half of the games."""

    earlier: float
    later: float


class ReviewedGame(NamedTuple):
    """One game of a report. `game_index` is its place among the games that were given, from 0."""

    game_index: int
    seats: list[int]
    review: Review

    @property
    def faults(self) -> list[Remark]:
        return [remark for remark in self.review.moves if remark.fault and remark.player in self.seats]

    @property
    def points_lost(self) -> float:
        return round(sum(remark.points_lost for remark in self.faults), 2)

    @property
    def won(self) -> bool | None:
        """None if the game goes on, or the report is on both players."""
        game = self.review.game
        resigned = game.headers.get("resigned")
        winner = game.winner() if resigned is None else 1 - resigned
        return None if winner is None or len(self.seats) > 1 else winner in self.seats

    def to_dict(self) -> dict[str, Any]:
        return {
            "game_index": self.game_index,
            "seats": self.seats[:],
            "date": self.review.game.headers.get("date"),
            "won": self.won,
            "moves": sum(remark.player in self.seats for remark in self.review.moves),
            "faults": len(self.faults),
            "points_lost": self.points_lost,
        }


@dataclass(frozen=True, kw_only=True)
class Report:
    """Only faults count: a smaller loss is within the noise of a search. `games` has the oldest first."""

    player: str
    games: list[ReviewedGame] = field(repr=False)
    left_out: int  # games in which the player has no part
    complete: bool

    @property
    def points_lost(self) -> float:
        """A game."""
        return _mean_loss(self.games)

    def _losses(self, names: Iterable[str], name_of: Callable[[Remark], str | None]) -> list[Loss]:
        faults = [fault for game in self.games for fault in game.faults]
        groups = {name: [fault.points_lost for fault in faults if name_of(fault) == name] for name in names}
        games = max(len(self.games), 1)
        return [Loss(name, round(sum(lost) / games, 2), len(lost)) for name, lost in groups.items()]

    @property
    def phases(self) -> list[Loss]:
        return self._losses(_PHASES, lambda fault: _PHASES[fault.space // _SPACES_A_PHASE])

    @property
    def kinds(self) -> list[Loss]:
        """The costliest first."""
        return sorted(self._losses(KINDS, lambda fault: fault.kind), key=lambda loss: -loss.points)

    @property
    def trend(self) -> Trend | None:
        half = len(self.games) // 2
        return Trend(_mean_loss(self.games[:half]), _mean_loss(self.games[-half:])) if half else None

    def _worst(self, count: int = _WORST) -> list[tuple[ReviewedGame, Remark]]:
        faults = [(game, fault) for game in self.games for fault in game.faults]
        return sorted(faults, key=lambda each: each[1].gravity, reverse=True)[:count]

    def exercises(self, count: int = _WORST) -> list[Exercise]:
        """The positions of the worst faults: first the wins thrown away, then by the win chance lost."""
        return [Exercise.of(game.review.game, fault) for game, fault in self._worst(count)]

    @property
    def worst(self) -> list[Exercise]:
        return self.exercises()

    @property
    def summary(self) -> str:
        who, games = printable(self.player), counted(len(self.games), "game")
        parts = [] if self.complete else [f"The review was stopped after {games}."]
        if not any(game.faults for game in self.games):
            parts.append(f"{who} made no clear fault in {games}.")
        else:
            kind, phase = self.kinds[0], max(self.phases, key=lambda loss: loss.points)
            parts.append(
                f"{who} lost {self.points_lost:.1f} points a game by faults, in {games}. The costliest kind "
                f"is {kind.name} ({kind.points:.1f}), and the costliest phase the {phase.name} "
                f"({phase.points:.1f})."
            )
        if trend := self.trend:
            parts.append(
                f"The earlier half of the games lost {trend.earlier:.1f} points a game, and the later half "
                f"{trend.later:.1f}."
            )
        if self.left_out:
            parts.append(f"Left out: {counted(self.left_out, 'game')} without {who}.")
        return " ".join(parts)

    def to_dict(self) -> dict[str, Any]:
        return {
            "player": self.player,
            "summary": self.summary,
            "complete": self.complete,
            "left_out": self.left_out,
            "points_lost": self.points_lost,
            "games": [game.to_dict() for game in self.games],
            "phases": [loss._asdict() for loss in self.phases],
            "kinds": [loss._asdict() for loss in self.kinds],
            "trend": self.trend._asdict() if self.trend else None,
            "worst": [
                {"game_index": game.game_index, **exercise.to_dict()}
                for (game, _), exercise in zip(self._worst(), self.worst, strict=True)
            ],
        }

    def _tables(self) -> dict[str, list[Loss]]:
        def title(game: ReviewedGame) -> str:
            return f"game {game.game_index + 1}" + {True: ", won", False: ", lost", None: ""}[game.won]

        games = [Loss(title(game), game.points_lost, len(game.faults)) for game in self.games]
        return {"By kind": self.kinds, "By phase": self.phases, "By game": games}

    def to_html(self) -> str:
        """A self-contained page, with the table at each of the worst positions."""
        from quiltsolve.patchwork.draw.review import draw_report

        diagrams = [
            game.review._diagram(fault)._replace(text=f"Game {game.game_index + 1}. {fault}")
            for game, fault in self._worst()
        ]
        return draw_report(self.summary, self._tables(), diagrams)

    def __str__(self) -> str:
        from quiltsolve.patchwork.draw.text import entry, loss_lines, paragraph, pictures_for, stack

        lessons = [f"Game {game.game_index + 1}. {fault.lesson}" for game, fault in self._worst()]
        sections = [
            paragraph(self.summary),
            *("\n".join(loss_lines(title, rows)) for title, rows in self._tables().items()),
            *(["The worst positions:"] if lessons else []),
            *map(entry, lessons),
            stack(pictures_for(" ".join(lessons))).plain,
        ]
        return "\n\n".join(filter(None, sections))

    def _repr_svg_(self) -> str:
        from quiltsolve.patchwork.draw.review import draw_losses

        return draw_losses(self._tables())


def _mean_loss(games: list[ReviewedGame]) -> float:
    return round(fmean([game.points_lost for game in games] or [0]), 2)


def review_games(
    games: Iterable[Game | Review],
    player: PlayerOfGames = None,
    seconds: float | None = None,
    *,
    nodes: int | None = None,
    report: Callable[[Remark], None] | None = None,
    stop: threading.Event | None = None,
) -> Report:
    """Review games, oldest first unless all have dates, and sum up one player's faults.

    games: a `Review` among them is not searched again.
    player: a name, a seat, or a seat for each game. By default it is the one name that all the games share,
        and failing that both players.
    """
    read_move_limit(seconds, nodes)
    given = flattened([games])
    if not given:
        raise InputError("there is no game to review")
    boards = [_game_of(each, number) for number, each in enumerate(given, 1)]
    name, seats = _seats_of(boards, player)
    wanted, played = [index for index in _oldest_first(boards) if seats[index]], []
    for index in wanted:
        found = given[index]
        if not isinstance(found, Review):
            found = review(boards[index], seconds, nodes=nodes, report=report, stop=stop)
        if found.complete:
            played.append(ReviewedGame(index, seats[index], found))
    return Report(
        player=name, games=played, left_out=len(given) - len(wanted), complete=len(played) == len(wanted)
    )


def _game_of(given: object, number: int) -> Game:
    game = given.game if isinstance(given, Review) else given
    if not isinstance(game, Game):
        raise InputError(f"game {number} must be a Game or a Review, not {quoted(given)}")
    if not game.moves:
        raise InputError(f"a review needs a game with at least one move, and game {number} has none")
    return game


def _oldest_first(games: list[Game]) -> list[int]:
    with contextlib.suppress(ValueError, TypeError):  # a date is free text
        dates = [datetime.datetime.fromisoformat(game.headers.get("date", "")) for game in games]
        return sorted(range(len(games)), key=dates.__getitem__)
    return list(range(len(games)))


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _seats_of(games: list[Game], player: PlayerOfGames) -> tuple[str, list[list[int]]]:
    """What to call the player, and their seats in each game."""
    names = {_plain(name): name.strip() for game in reversed(games) for name in game.names or []}
    seated = [[_plain(name) for name in game.names or []] for game in games]
    if player is None:
        shared = [name for name in names if all(name in each for each in seated)]
        if len(shared) != 1:
            return "Both players together", [[0, 1]] * len(games)
        player = shared[0]
    if isinstance(player, str) and _plain(player) not in ("0", "1"):
        if _plain(player) not in names:
            known = ", ".join(map(quoted, names.values()))
            hint = f"the players are {known}" if names else 'no game has "players", so give a seat: 0 or 1'
            raise InputError(f"{quoted(player)} plays in none of the games; {hint}")
        own = [[seat for seat, name in enumerate(each) if name == _plain(player)] for each in seated]
        return names[_plain(player)], own
    if isinstance(player, str) or not isinstance(player, Iterable):
        seat = whole_number(player, "the player's seat", 0, 1)
        return f"Player {seat}", [[seat]] * len(games)
    if len(listed := list(player)) != len(games):
        raise InputError(f"give a seat for each of the {len(games)} games, not {len(listed)}")
    return "The player", [[whole_number(seat, "the player's seat", 0, 1)] for seat in listed]
