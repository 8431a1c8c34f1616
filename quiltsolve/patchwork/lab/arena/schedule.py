"""The games of a match or tournament: which they are, and playing those that are still missing.

Every two players form a pairing. The games go round the pairings two at a time, one circle a round, so a
tournament that is cut short is still even, and a longer one begins with the games of a shorter one.
"""

import contextlib
import copy
import hashlib
import itertools
import json
import numbers
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.outputs import Outputs
from quiltsolve.files.text import FilePath
from quiltsolve.files.values import choose, whole_number
from quiltsolve.patchwork.game.game import Game
from quiltsolve.patchwork.lab.arena.pairing import Pairing
from quiltsolve.patchwork.lab.arena.referee import Fixture, Played, play_game
from quiltsolve.patchwork.lab.arena.results import MAX_GAMES, MatchGame, open_results
from quiltsolve.patchwork.lab.arena.statistics import SequentialTest
from quiltsolve.patchwork.lab.players import codingame
from quiltsolve.patchwork.lab.players.entrants import Entrant, files_read_by
from quiltsolve.patchwork.lab.resuming import check_players, check_settings, seed_of_run
from quiltsolve.patchwork.lab.starts import read_starts
from quiltsolve.patchwork.model.patches import LEATHER_SPACES
from quiltsolve.runtime.intervals import load_scipy
from quiltsolve.runtime.limit import read_stop
from quiltsolve.runtime.progress import read_report
from quiltsolve.runtime.workers import open_workers

DEFAULT_GAMES = 100
_MAX_ELO, _MAX_MARGIN = 1000, 100

Report = Callable[[MatchGame], object]


@dataclass
class Schedule:
    entrants: list[Entrant]
    games: int  # a pairing
    edition: str
    starts: list[Game]  # empty for shuffled circles
    seed: int
    seed_is_given: bool
    pairings: list[Pairing]

    def heading(self) -> dict[str, Any]:
        """What a results file must agree on to be resumed."""
        players = [entrant.identity for entrant in self.entrants]
        heading = {"players": players, "edition": self.edition, "seed": self.seed}
        if self.starts:
            files = json.dumps([start.to_dict() for start in self.starts])
            heading["starts"] = hashlib.sha256(files.encode()).hexdigest()[:12]
        return heading

    def place(self, number: int) -> tuple[int, Pairing]:
        """The circle and the pairing of a game."""
        circle, index = divmod(number // 2, len(self.pairings))
        return circle, self.pairings[index]

    def is_decided(self) -> bool:
        return all(pairing.is_decided for pairing in self.pairings)

    def missing(self, store: str) -> Iterator[Fixture]:
        for number in range(self.games * len(self.pairings)):
            circle, pairing = self.place(number)
            if not pairing.is_decided and not pairing.has(circle, number):
                first, second = pairing.players
                start = self.starts[circle % len(self.starts)] if self.starts else None
                entrants = self.entrants[first], self.entrants[second]
                yield Fixture(
                    number, pairing.players, entrants, self.edition, self.seed, circle, start, store
                )


def read_schedule(
    entrants: list[Entrant],
    games: int | None,
    edition: str | None,
    starts: Game | Iterable[Game] | None,
    seed: int | None,
    sprt: Iterable[float] | None,
    sprt_margin: Iterable[float] | None,
) -> Schedule:
    if edition is not None:
        edition = choose(edition, LEATHER_SPACES, "edition")
    positions = [] if starts is None else read_starts(starts, edition)
    if positions:
        edition = positions[0].edition
    if any(entrant.kind == "codingame" for entrant in entrants):
        if edition not in (None, codingame.EDITION):
            raise InputError(f"a CodinGame bot plays only the {codingame.EDITION} edition")
        edition = codingame.EDITION

    test = _read_test(sprt, sprt_margin)
    pairings = [
        Pairing(players, copy.copy(test)) for players in itertools.combinations(range(len(entrants)), 2)
    ]
    if games is None:
        games = 2 * len(positions) or DEFAULT_GAMES
    games = read_games(games, "the number of games", MAX_GAMES // len(pairings))
    chosen = seed_of_run(seed, None)
    return Schedule(entrants, games, edition or "current", positions, chosen, seed is not None, pairings)


def read_games(number: object, what: str, most: int = MAX_GAMES) -> int:
    if (games := whole_number(number, what, 2, most)) % 2:
        raise InputError(f"each circle is played twice, so {what} must be even, not {games}")
    return games


def _read_test(elo: Iterable[float] | None, margin: Iterable[float] | None) -> SequentialTest | None:
    if elo is not None and margin is not None:
        raise InputError("give a sequential test on Elo or on the margin, not both")
    if margin is not None:
        return SequentialTest(*_read_bounds(margin, "margins", _MAX_MARGIN), on_margin=True)
    return None if elo is None else SequentialTest.of_elo(*_read_bounds(elo, "Elo gains", _MAX_ELO))


def _read_bounds(given: Iterable[float], what: str, most: int) -> tuple[float, float]:
    bounds = list(given) if isinstance(given, Iterable) else []
    are_two_numbers = len(bounds) == 2 and all(isinstance(bound, numbers.Real) for bound in bounds)
    if not are_two_numbers or not -most <= bounds[0] < bounds[1] <= most:
        raise InputError(f"the test needs two {what} from {-most} to {most}, the lower first")
    return float(bounds[0]), float(bounds[1])


def play_schedule(
    schedule: Schedule,
    workers: int | None,
    scheduler: str | None,
    out: FilePath | None,
    same_players: bool,
    report: Report | None,
    stop: threading.Event | None,
) -> None:
    """Fill the schedule's pairings with the games that `out` holds, and then with new ones."""
    stop, report, entrants = read_stop(stop), read_report(report), schedule.entrants
    Outputs({"--out": out}, reads=[path for entrant in entrants for path in files_read_by(entrant.name)])

    def counts(result: MatchGame) -> bool:
        """Add a game to its pairing, unless it lies beyond the games asked for."""
        circle, pairing = schedule.place(result.number)
        if result.players != pairing.players:
            raise InputError(f"in {out}, game {result.number} is not between players {pairing.players}")
        if circle < schedule.games // 2:
            pairing.add(circle, result)
        return circle < schedule.games // 2

    with contextlib.ExitStack() as stack:
        file = stack.enter_context(open_results(out)) if out is not None else None
        heading, earlier = {}, list(file.results.values()) if file else []
        if out is not None and file:
            if file.match and not schedule.seed_is_given:
                schedule.seed = file.match["seed"]
            heading = file.match or schedule.heading()
            check_settings(out, "match", heading, schedule.heading())
            closed = check_players(out, "match", heading["players"], entrants, same_players or not earlier)
            counted = list(filter(counts, earlier))
            if closed and any(schedule.missing("")):
                raise closed
            for result in counted:
                report(result)

        pool = stack.enter_context(open_workers(workers, scheduler, max(each.threads for each in entrants)))
        load_scipy()
        for entrant in entrants:
            if entrant.function and not pool.in_this_process:
                entrant.function.pack()
        played = pool.run(play_game, schedule.missing(pool.store), stop, Fixture.lightened)
        for result in _of_working_programs(played, entrants, earlier, stop):
            if file:
                file.append(heading, result)
            if counts(result):
                report(result)
            if schedule.is_decided():
                break


def _of_working_programs(
    games: Iterable[Played], entrants: list[Entrant], earlier: list[MatchGame], stop: threading.Event | None
) -> Iterator[MatchGame]:
    """The results, but a program's forfeits count only once it has given a move in some game.

    A program that never does is broken or misnamed. That is an error, and says nothing of its strength.
    """
    unheard = {player for player, entrant in enumerate(entrants) if entrant.command}
    unheard -= {player for result in earlier if not result.fault for player in result.players}
    held: list[MatchGame] = []

    def error(result: MatchGame) -> InputError:
        return InputError(f"the player {quoted(entrants[result.loser].name)} never moved: {result.fault}")

    for result, answered in games:
        unheard -= answered
        waiting, held = [*held, result], []
        for each in waiting:
            if each.fault and each.loser in unheard:
                held.append(each)
            else:
                yield each
        if sum(each.loser == result.loser for each in held) >= 2:
            raise error(result)
    if held and not (stop and stop.is_set()):
        raise error(held[0])
