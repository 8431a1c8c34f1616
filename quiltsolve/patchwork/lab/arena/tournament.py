"""`tournament`: a match between every two players, and the ratings that fit them all."""

import math
import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from quiltsolve.errors import InputError
from quiltsolve.files.text import FilePath
from quiltsolve.files.values import flattened
from quiltsolve.patchwork.analysis.best_move import read_move_limit
from quiltsolve.patchwork.game.game import Game
from quiltsolve.patchwork.lab.arena import statistics
from quiltsolve.patchwork.lab.arena.match import Match, as_json, summarise
from quiltsolve.patchwork.lab.arena.results import MatchGame
from quiltsolve.patchwork.lab.arena.schedule import Report, Schedule, play_schedule, read_schedule
from quiltsolve.patchwork.lab.players.bot import AnyPlayer, enter
from quiltsolve.patchwork.lab.players.entrants import DEFAULT_LIMIT, Entrant
from quiltsolve.runtime.intervals import Estimate
from quiltsolve.runtime.limit import Limit

MAX_PLAYERS = 50


class Rating(NamedTuple):
    """One player's standing in a tournament."""

    player: int  # counted from 0, as named
    name: str
    elo: Estimate  # the players' mean is 0
    wins: int
    games: int


@dataclass(frozen=True)
class Tournament:
    """The figures of a tournament. Players are numbered as they were named."""

    players: list[str]
    edition: str
    seed: int
    games: int  # in all
    wins: list[list[int]]  # the cross table: how often the row's player beat the column's
    ratings: list[Rating]  # the best first
    matches: list[Match] = field(repr=False)  # of players 0 and 1, then 0 and 2, and so on

    @property
    def results(self) -> list[MatchGame]:
        return sorted(
            (each for match in self.matches for each in match.results), key=lambda each: each.number
        )

    def to_dict(self) -> dict[str, Any]:
        return as_json(vars(self) | {"matches": [match.to_dict() for match in self.matches]})

    def to_svg(self) -> str:
        from quiltsolve.patchwork.draw.standings import tournament_svg

        return tournament_svg(self.to_dict())

    def __str__(self) -> str:
        from quiltsolve.patchwork.draw.standings import tournament_text

        return tournament_text(self.to_dict())

    def _repr_svg_(self) -> str:
        return self.to_svg()


def tournament(
    *players: AnyPlayer | Iterable[AnyPlayer] | Mapping[str, AnyPlayer],
    games: int | None = None,
    seconds: float | None = None,
    nodes: int | None = None,
    seed: int | None = None,
    edition: str | None = None,
    starts: Game | Iterable[Game] | None = None,
    sprt: Iterable[float] | None = None,
    sprt_margin: Iterable[float] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    out: FilePath | None = None,
    same_players: bool = False,
    report: Report | None = None,
    stop: threading.Event | None = None,
) -> Tournament:
    """Play a `match` between every two players, all on the same circles.

    Give the players one by one, as a list, or as a dictionary whose keys name them.
    The keywords are those of `match`; `games` and the sequential test hold for each match.
    """
    limit = read_move_limit(seconds, nodes, DEFAULT_LIMIT)
    entrants = [entrant for given in players for entrant in _enter_all(given, limit)]
    if not 2 <= len(entrants) <= MAX_PLAYERS:
        raise InputError(f"a tournament has from 2 to {MAX_PLAYERS} players, not {len(entrants)}")
    schedule = read_schedule(entrants, games, edition, starts, seed, sprt, sprt_margin)
    play_schedule(schedule, workers, scheduler, out, same_players, report, stop)
    return _standings(schedule)


def _enter_all(given: object, limit: Limit) -> list[Entrant]:
    if isinstance(given, Mapping):
        return [replace(enter(each, limit), name=str(name)) for name, each in given.items()]
    return [enter(each, limit) for each in flattened([given])]


def _standings(schedule: Schedule) -> Tournament:
    names = [entrant.name for entrant in schedule.entrants]
    matches = [summarise(schedule, pairing) for pairing in schedule.pairings]
    wins = [[0] * len(names) for _ in names]
    for pairing, match in zip(schedule.pairings, matches, strict=True):
        first, second = pairing.players
        wins[first][second], wins[second][first] = match.wins
    scores = {each.players: [each.score(pair) for pair in each.pairs()] for each in schedule.pairings}
    ratings = [
        Rating(player, names[player], elo, sum(won), sum(won) + sum(row[player] for row in wins))
        for player, (elo, won) in enumerate(zip(statistics.ratings(len(names), scores), wins, strict=True))
    ]
    ratings.sort(key=lambda rating: math.inf if rating.elo.value is None else -round(rating.elo.value, 3))
    games = sum(match.games for match in matches)
    return Tournament(names, schedule.edition, schedule.seed, games, wins, ratings, matches)
