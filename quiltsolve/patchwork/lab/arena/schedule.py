"""The games of a match or tournament: which they are, and playing those that are still missing.

Every two players form a pairing. The games go round the pairings two at a time, one circle a round, so a
tournament that is cut short is still even, and a longer one begins with the games of a shorter one.
"""

import contextlib
import hashlib
import itertools
import json
import numbers
import secrets
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.text import FilePath
from quiltsolve.files.values import choose, whole_number
from quiltsolve.patchwork.game.game import MAX_SEED, Game
from quiltsolve.patchwork.lab.arena.pairing import Pairing
from quiltsolve.patchwork.lab.arena.referee import Fixture, Played, play_game
from quiltsolve.patchwork.lab.arena.results import MAX_GAMES, MatchGame, open_results
from quiltsolve.patchwork.lab.players import codingame
from quiltsolve.patchwork.lab.players.entrants import Entrant
from quiltsolve.patchwork.lab.starts import read_starts
from quiltsolve.patchwork.model.patches import LEATHER_SPACES
from quiltsolve.runtime.intervals import load_scipy
from quiltsolve.runtime.limit import read_stop
from quiltsolve.runtime.workers import open_workers, usable_cores

DEFAULT_GAMES = 100
_MAX_ELO = 1000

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
        players = [entrant.identity() for entrant in self.entrants]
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

    gains = None if sprt is None else _read_gains(sprt)
    pairings = [Pairing(players, gains) for players in itertools.combinations(range(len(entrants)), 2)]
    if games is None:
        games = 2 * len(positions) or DEFAULT_GAMES
    games = whole_number(games, "the number of games", 2, MAX_GAMES // len(pairings))
    if games % 2:
        raise InputError(f"each circle is played twice, so the number of games must be even, not {games}")
    chosen = secrets.randbelow(10**9) if seed is None else whole_number(seed, "the seed", 0, MAX_SEED)
    return Schedule(entrants, games, edition or "current", positions, chosen, seed is not None, pairings)


def _read_gains(sprt: Iterable[float]) -> tuple[float, float]:
    gains = list(sprt) if isinstance(sprt, Iterable) else []
    are_two_numbers = len(gains) == 2 and all(isinstance(gain, numbers.Real) for gain in gains)
    if not are_two_numbers or not -_MAX_ELO <= gains[0] < gains[1] <= _MAX_ELO:
        raise InputError(f"the test needs two Elo gains from {-_MAX_ELO} to {_MAX_ELO}, the lower first")
    return float(gains[0]), float(gains[1])


def play_schedule(
    schedule: Schedule,
    workers: int | None,
    scheduler: str | None,
    out: FilePath | None,
    report: Report | None,
    stop: threading.Event | None,
) -> None:
    """Fill the schedule's pairings with the games that `out` holds, and then with new ones."""
    stop = read_stop(stop)
    if workers is None and scheduler is None:
        workers = max(usable_cores() // max(entrant.threads for entrant in schedule.entrants), 1)

    def take(result: MatchGame) -> None:
        circle, pairing = schedule.place(result.number)
        if result.players != pairing.players:
            raise InputError(f"in {out}, game {result.number} is not between players {pairing.players}")
        if circle < schedule.games // 2:
            pairing.add(circle, result)
            if report:
                report(result)

    with contextlib.ExitStack() as stack:
        file = stack.enter_context(open_results(out)) if out is not None else None
        earlier = list(file.results.values()) if file else []
        if file and file.match:
            _resume(schedule, file.match, out)
        for result in earlier:
            take(result)
        if file and file.match not in (None, schedule.heading()) and any(schedule.missing("")):
            raise InputError(f"{out} was played by an earlier release's engine; give more games a new file")

        pool = stack.enter_context(open_workers(workers, scheduler))
        load_scipy()
        for entrant in schedule.entrants:
            if entrant.function and not pool.in_this_process:
                entrant.function.pack()
        heading, played = schedule.heading(), pool.run(play_game, schedule.missing(pool.store), stop)
        for result in _of_working_programs(played, schedule.entrants, earlier, stop):
            if file:
                file.append(heading, result)
            take(result)
            if schedule.is_decided():
                break


def _resume(schedule: Schedule, earlier: dict[str, Any], out: FilePath | None) -> None:
    if not schedule.seed_is_given:
        schedule.seed = earlier["seed"]
    heading = schedule.heading()
    if isinstance(earlier["players"], list) and len(earlier["players"]) == len(schedule.entrants):
        heading["players"] = [
            written if written in entrant.former_identities() else entrant.identity()
            for entrant, written in zip(schedule.entrants, earlier["players"], strict=True)
        ]
    for key in heading | earlier:
        if earlier.get(key) != heading.get(key):
            raise InputError(f"{out} holds another match: {key} {earlier.get(key)}, not {heading.get(key)}")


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
