"""`odds`: how often a goal can be reached with open stacks, and how often the hints reach it."""

import itertools
import math
import random
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from quiltsolve.files.values import duration, flattened, read_seed, whole_number
from quiltsolve.quilt.ask.answers.answering import answer_to
from quiltsolve.quilt.ask.parameters import Goals
from quiltsolve.quilt.model.play.deal import Deal, deal_of, shuffled
from quiltsolve.quilt.model.readings import AS_WRITTEN, Rules
from quiltsolve.quilt.model.tiles import Tile, TileSet, parse_tile_set
from quiltsolve.quilt.solitaire.game import Game, problem_of
from quiltsolve.quilt.solitaire.hint import MAX_NODES, hint
from quiltsolve.quilt.solvers.solitaire.arguments import refute_position
from quiltsolve.runtime.intervals import Estimate, share_of
from quiltsolve.runtime.limit import Limit
from quiltsolve.runtime.progress import read_report
from quiltsolve.runtime.workers import open_workers

MAX_GAMES = 1_000_000
DEFAULT_NODES = 8_000
DEFAULT_GAMES = 100
_MOST_LISTED = 1_500  # by default, a set with no more deals than this has them all played
_LEAST_SECONDS = 5.0  # to find out whether any deal can be won


@dataclass(frozen=True, kw_only=True)
class Odds:
    """Counts of deals. `winnable`, `unwinnable` and `undecided` add up to `games`; `won` is by the hints.

    exact: the shares hold for all deals, since each was played or none can be won.
    reason: why no deal can be won, if that is so.
    """

    subject: str
    games: int
    winnable: int
    unwinnable: int
    undecided: int
    won: int
    exact: bool = False
    reason: str | None = None

    def _share(self, count: int) -> Estimate:
        return Estimate(*[count / self.games] * 3) if self.exact else share_of(count, self.games)

    @property
    def winnable_share(self) -> Estimate:
        """Of all deals, with a 95% interval whose upper end allows that the undecided are winnable."""
        most = self._share(self.winnable + self.undecided)
        return self._share(self.winnable)._replace(high=most.high)

    @property
    def won_share(self) -> Estimate:
        return self._share(self.won)

    def to_dict(self) -> dict[str, Any]:
        counts = {key: getattr(self, key) for key in ("games", "winnable", "unwinnable", "undecided", "won")}
        return counts | {
            "winnable_share": self.winnable_share._asdict(),
            "won_share": self.won_share._asdict(),
            "exact": self.exact,
            "reason": self.reason,
        }

    def __str__(self) -> str:
        if self.reason:
            return f"Impossible: no deal can be won with {self.subject}.\n{self.reason}"
        if self.exact:
            return (
                f"Odds of {self.subject}, from all {self.games:,} deals\n"
                f"  Winnable with open stacks   {self.winnable_share.value:.1%} ({self.winnable:,}); "
                f"{self.undecided:,} undecided\n"
                f"  Won by following the hints  {self.won_share.value:.1%} ({self.won:,})"
            )
        if not self.games:
            return "No deal was finished."
        shares = ["{:.1%} ({:.1%} to {:.1%})".format(*each) for each in (self.winnable_share, self.won_share)]
        return (
            f"Odds of {self.subject}, from {self.games:,} deals, with 95% intervals\n"
            f"  Winnable with open stacks   {shares[0]}; {self.undecided:,} undecided\n"
            f"  Won by following the hints  {shares[1]}"
        )


class _Task(NamedTuple):
    game: Game
    nodes: int
    seconds: float


def _try_deal(task: _Task) -> str:
    """A game that the hints win shows that its deal is winnable, so only the others are searched."""
    game, start = task.game.copy(), problem_of(task.game)
    if refute_position(start):
        return "impossible"
    while not game.is_over():
        advice = hint(game, nodes=task.nodes)
        if advice.exact and not advice.chance:
            break
        game.push(advice.move)
    return "won" if game.is_won() else answer_to(start, "auto", Limit(task.seconds), 0).verdict


def numbered_game(asked: dict[str, Any], goals: list[Any], seed: int, number: int) -> Game:
    deal = shuffled(
        parse_tile_set("nestortiles" if asked["tiles"] is None else asked["tiles"]),
        random.Random(f"{seed}/{number}"),
    )
    return Game.new(goals, deal=deal, **asked)


def _every_deal(tiles: TileSet) -> Iterator[Deal]:
    for orders in itertools.product(itertools.permutations(tiles.pips), repeat=tiles.colours):
        yield deal_of([[Tile(colour, pip) for pip in pips] for colour, pips in enumerate(orders)], tiles)


def odds(
    *achievements: Goals,
    rules: Rules = AS_WRITTEN,
    tiles: str = "nestortiles",
    shape: tuple[int, int] | str | None = None,
    games: int | None = None,
    nodes: int = DEFAULT_NODES,
    time_limit: float = 1.0,
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    report: Callable[[Odds], None] | None = None,
    stop: threading.Event | None = None,
) -> Odds:
    """Play and search random deals, or all deals if there are few.

    games: the most deals to play. By default 100, or all if there are at most 1,500.
    nodes: the effort of each hint. time_limit: seconds for each deal's search with open stacks.
    workers: how many local processes. scheduler: the address of a Dask cluster instead.
    report: called with the counts so far after each deal. Once `stop` is set, those are returned.
    """
    report = read_report(report)
    goals: list[Any] = flattened(achievements)
    asked: dict[str, Any] = {"rules": rules, "tiles": tiles, "shape": shape}
    most = None if games is None else whole_number(games, "the number of games", 1, MAX_GAMES)
    nodes, seed = whole_number(nodes, "the number of nodes", 1, MAX_NODES), read_seed(seed)
    seconds = duration(time_limit, "the time limit")
    first = numbered_game(asked, goals, seed, 0)
    subject, asked["shape"] = problem_of(first).subject, first.to_dict()["shape"]  # it may be an iterator
    whole_set = parse_tile_set("nestortiles" if tiles is None else tiles)
    deals = math.factorial(len(whole_set.pips)) ** whole_set.colours
    if deals <= (most or _MOST_LISTED):
        total, dealt = deals, (Game.new(goals, deal=deal, **asked) for deal in _every_deal(whole_set))
    else:
        total = most or DEFAULT_GAMES
        dealt = (numbered_game(asked, goals, seed, number) for number in range(total))
    seen: Counter[str] = Counter()

    def so_far() -> Odds:
        return Odds(
            subject=subject,
            games=seen.total(),
            winnable=seen["won"] + seen["possible"],
            unwinnable=seen["impossible"],
            undecided=seen["unknown"],
            won=seen["won"],
            exact=seen.total() == deals,
        )

    with open_workers(workers, scheduler) as pool:
        best = answer_to(
            problem_of(first).on_any_deal(), "auto", Limit(max(seconds, _LEAST_SECONDS), stop), 0
        )
        if best.verdict == "impossible":
            seen["impossible"] = total
            return replace(so_far(), exact=True, reason=best.reason)
        for result in pool.run(_try_deal, (_Task(game, nodes, seconds) for game in dealt), stop):
            seen[result] += 1
            report(so_far())
    return so_far()
