"""`match`: pairs of games between two players on the same circle, with the seats swapped."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, NamedTuple

from quiltsolve.files.text import FilePath
from quiltsolve.patchwork.analysis.best_move import read_move_limit
from quiltsolve.patchwork.game.game import Game
from quiltsolve.patchwork.lab.arena import statistics
from quiltsolve.patchwork.lab.arena.pairing import Pairing
from quiltsolve.patchwork.lab.arena.results import MatchGame
from quiltsolve.patchwork.lab.arena.schedule import Report, Schedule, play_schedule, read_schedule
from quiltsolve.patchwork.lab.players.bot import AnyPlayer, enter
from quiltsolve.patchwork.lab.players.entrants import DEFAULT_LIMIT
from quiltsolve.runtime.intervals import Estimate, mean_of


def as_json(value: Any) -> Any:
    """A copy in plain lists and dictionaries."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: as_json(item) for key, item in value.items()}
    return [as_json(item) for item in value] if isinstance(value, list) else value


class Fault(NamedTuple):
    """A forfeit."""

    game: int  # its number
    player: int  # 0 or 1, as in the match's `players`
    fault: str
    traceback: str | None  # a function's, or the last of a program's error output


@dataclass(frozen=True)
class Match:
    """The figures of a match, from the side of the first player named. Only whole pairs of games count."""

    players: list[str]
    edition: str
    seed: int
    games: int
    wins: list[int]
    win_share: Estimate
    elo: Estimate
    margin: Estimate
    mean_scores: list[float] | None
    faults: list[Fault]
    replaced_moves: list[int]  # each player's illegal PLAYs, which CodinGame's rule makes SKIPs
    sprt: statistics.Sprt | None
    results: list[MatchGame] = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        return as_json({key: value for key, value in vars(self).items() if key != "results"})

    def __str__(self) -> str:
        from quiltsolve.patchwork.draw.standings import match_text

        return match_text(self.to_dict())

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def match(
    first: AnyPlayer,
    second: AnyPlayer,
    *,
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
) -> Match:
    """Play two players against each other. Each is a name, or a function from a `Game` to a move.

    games: an even number; by default 100, or two for each start.
    seconds, nodes: for each move of a search that sets neither itself; by default 0.1 s.
    edition: by default that of the starts, "older" for a CodinGame bot, and else "current".
    starts: positions to play from in turn, in place of shuffled circles.
    sprt: two Elo gains; the match ends once it is clear which of them the first player has.
    sprt_margin: the same for two mean margins in points, which takes fewer games.
    workers: how many local processes; 0 plays in this one. scheduler: a Dask cluster's address instead.
    out: a file that gets each game as it ends. The games that it holds are not played again.
    same_players: resume from `out` although a player's code has changed, or cannot be checked.
    report: called with each `MatchGame`. Once `stop` is set, the figures so far are returned.
    """
    limit = read_move_limit(seconds, nodes, DEFAULT_LIMIT)
    schedule = read_schedule(
        [enter(first, limit), enter(second, limit)], games, edition, starts, seed, sprt, sprt_margin
    )
    play_schedule(schedule, workers, scheduler, out, same_players, report, stop)
    return summarise(schedule, schedule.pairings[0])


def summarise(schedule: Schedule, pairing: Pairing) -> Match:
    pairs = pairing.pairs()
    results = [result for pair in pairs for result in pair]
    share = statistics.win_share([pairing.score(pair) for pair in pairs])
    scores = [
        [(even.scores[side] + odd.scores[side]) / 2 for side in range(2)]
        for even, odd in pairs
        if even.scores and odd.scores
    ]
    return Match(
        players=[schedule.entrants[player].name for player in pairing.players],
        edition=schedule.edition,
        seed=schedule.seed,
        games=len(results),
        wins=[sum(result.winner == player for result in results) for player in pairing.players],
        win_share=share,
        elo=statistics.elo(share),
        margin=mean_of([first - second for first, second in scores]),
        mean_scores=[fmean(column) for column in zip(*scores, strict=True)] or None,
        faults=[
            Fault(result.number, result.players.index(result.loser), result.fault, result.traceback)
            for result in results
            if result.fault
        ],
        replaced_moves=[sum(result.replaced_moves[side] for result in results) for side in range(2)],
        sprt=pairing.test.state if pairing.test else None,
        results=results,
    )
