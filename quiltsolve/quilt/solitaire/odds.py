"""`odds`: how often a goal can be reached with open stacks, and how often the hints reach it."""

import random
import threading
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from quiltsolve.files.values import duration, flattened, read_seed, whole_number
from quiltsolve.quilt.ask.answers.answering import answer_to
from quiltsolve.quilt.model.play.deal import shuffled
from quiltsolve.quilt.model.readings import AS_WRITTEN, Rules
from quiltsolve.quilt.model.tiles import parse_tile_set
from quiltsolve.quilt.solitaire.game import Game, problem_of
from quiltsolve.quilt.solitaire.hint import MAX_NODES, hint
from quiltsolve.quilt.solvers.solitaire.arguments import refute_position
from quiltsolve.runtime.intervals import Estimate, share_of
from quiltsolve.runtime.limit import Limit
from quiltsolve.runtime.workers import open_workers

MAX_GAMES = 1_000_000
DEFAULT_NODES = 8_000


@dataclass(frozen=True, kw_only=True)
class Odds:
    """Counts of deals. `winnable`, `unwinnable` and `undecided` add up to `games`; `won` is by the hints."""

    subject: str
    games: int
    winnable: int
    unwinnable: int
    undecided: int
    won: int

    @property
    def winnable_share(self) -> Estimate:
        """Of all deals, with a 95% interval whose upper end allows that the undecided are winnable."""
        most = share_of(self.winnable + self.undecided, self.games)
        return share_of(self.winnable, self.games)._replace(high=most.high)

    @property
    def won_share(self) -> Estimate:
        return share_of(self.won, self.games)

    def to_dict(self) -> dict[str, Any]:
        counts = {key: getattr(self, key) for key in ("games", "winnable", "unwinnable", "undecided", "won")}
        return counts | {
            "winnable_share": self.winnable_share._asdict(),
            "won_share": self.won_share._asdict(),
        }

    def __str__(self) -> str:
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


def odds(
    *achievements: str | Iterable[str],
    rules: Rules = AS_WRITTEN,
    tiles: str = "nestortiles",
    shape: tuple[int, int] | str | None = None,
    games: int = 100,
    nodes: int = DEFAULT_NODES,
    time_limit: float = 1.0,
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    report: Callable[[Odds], None] | None = None,
    stop: threading.Event | None = None,
) -> Odds:
    """Play and search random deals.

    nodes: the effort of each hint. time_limit: seconds for each deal's search with open stacks.
    workers: how many local processes. scheduler: the address of a Dask cluster instead.
    report: called with the counts so far after each deal. Once `stop` is set, those are returned.
    """
    goals, asked = flattened(achievements), {"rules": rules, "tiles": tiles, "shape": shape}
    games, seed = whole_number(games, "the number of games", 1, MAX_GAMES), read_seed(seed)
    nodes, seconds = (
        whole_number(nodes, "the number of nodes", 1, MAX_NODES),
        duration(time_limit, "the time limit"),
    )
    first = numbered_game(asked, goals, seed, 0)
    subject, asked["shape"] = problem_of(first).subject, first.to_dict()["shape"]  # it may be an iterator
    tasks = (_Task(numbered_game(asked, goals, seed, number), nodes, seconds) for number in range(games))
    seen: Counter[str] = Counter()

    def so_far() -> Odds:
        return Odds(
            subject=subject,
            games=seen.total(),
            winnable=seen["won"] + seen["possible"],
            unwinnable=seen["impossible"],
            undecided=seen["unknown"],
            won=seen["won"],
        )

    with open_workers(workers, scheduler) as pool:
        for result in pool.run(_try_deal, tasks, stop):
            seen[result] += 1
            if report:
                report(so_far())
    return so_far()
