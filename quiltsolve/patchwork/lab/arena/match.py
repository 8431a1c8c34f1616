"""A match: pairs of games on the same circle, with the seats swapped."""

import contextlib
import functools
import itertools
import random
import secrets
import threading
from collections.abc import Callable, Mapping
from statistics import fmean
from typing import Any, NamedTuple

from quiltsolve.errors import InputError
from quiltsolve.files.text import FilePath
from quiltsolve.files.values import choose, whole_number
from quiltsolve.native.bits import mix
from quiltsolve.patchwork.engine.best_move import read_move_limit
from quiltsolve.patchwork.game.game import MAX_SEED, Game
from quiltsolve.patchwork.lab.arena import statistics
from quiltsolve.patchwork.lab.arena.outside import Forfeit
from quiltsolve.patchwork.lab.arena.players import Entrant, Player, read_entrant, set_up
from quiltsolve.patchwork.lab.arena.results import MAX_GAMES, Result, open_results
from quiltsolve.patchwork.model.patches import LEATHER_SPACES
from quiltsolve.runtime.intervals import mean_of
from quiltsolve.runtime.limit import Limit
from quiltsolve.runtime.workers import open_workers, usable_cores

DEFAULT_LIMIT = Limit(0.1)


class Fixture(NamedTuple):
    """One game to play."""

    entrants: tuple[Entrant, ...]
    edition: str
    seed: int
    number: int


@functools.cache
def _seated() -> threading.local:
    return threading.local()


def _players(entrants: tuple[Entrant, ...]) -> list[Player]:
    """This thread's players, kept from game to game because setting one up takes time."""
    seated = _seated()
    identities = [entrant.identity() for entrant in entrants], [entrant.command for entrant in entrants]
    if getattr(seated, "identities", None) != identities:
        seated.identities, seated.players = identities, [set_up(entrant) for entrant in entrants]
    return seated.players


def play_game(fixture: Fixture) -> Result:
    pair, swapped = divmod(fixture.number, 2)
    seed = mix(mix(fixture.seed) ^ pair + 1) & MAX_SEED
    game, dice = Game.new(seed, edition=fixture.edition), random.Random(mix(seed + 1 + swapped))
    players = _players(fixture.entrants)
    chances: list[float | None] = []
    while (winner := game.winner()) is None:
        mover = game.to_move ^ swapped
        try:
            move, chance = players[mover](game, dice)
            game.push(move)
        except (Forfeit, InputError) as fault:
            return Result(fixture.number, 1 - mover, None, str(fault), game.to_dict(), chances)
        chances.append(chance)
    scores = [game.scores()[player ^ swapped] for player in range(2)]
    return Result(fixture.number, winner ^ swapped, scores, None, game.to_dict(), chances)


def _pair_scores(results: Mapping[int, Result], pairs: list[int]) -> list[float]:
    return [1 - (results[2 * pair].winner + results[2 * pair + 1].winner) / 2 for pair in pairs]


def _test(results: Mapping[int, Result], sprt: tuple[float, float]) -> statistics.Sprt:
    """The test reads the pairs in their order and stops at a gap, so the workers' pace cannot sway it."""
    pairs = itertools.takewhile(
        lambda pair: 2 * pair in results and 2 * pair + 1 in results, itertools.count()
    )
    return statistics.sprt(_pair_scores(results, list(pairs)), *sprt)


def summarise(results: Mapping[int, Result], sprt: tuple[float, float] | None = None) -> dict[str, Any]:
    """The figures of the whole pairs, from the side of the first player named."""
    pairs = sorted(number // 2 for number in results if number % 2 and number - 1 in results)
    test = _test(results, sprt) if sprt else None
    if test and test.verdict != "undecided":
        pairs = pairs[: test.pairs]
    games = [results[2 * pair + swapped] for pair in pairs for swapped in range(2)]
    scored = [
        (a.scores, b.scores) for a, b in zip(games[::2], games[1::2], strict=True) if a.scores and b.scores
    ]
    share = statistics.win_share(_pair_scores(results, pairs))
    return {
        "games": len(games),
        "wins": [sum(game.winner == player for game in games) for player in range(2)],
        "win_share": share._asdict(),
        "elo": statistics.elo(share)._asdict(),
        "margin": mean_of([(a[0] - a[1] + b[0] - b[1]) / 2 for a, b in scored])._asdict(),
        "mean_scores": [fmean((a[p] + b[p]) / 2 for a, b in scored) for p in range(2)] if scored else None,
        "faults": [{"game": g.number, "player": 1 - g.winner, "fault": g.fault} for g in games if g.fault],
        "sprt": test and test._asdict(),
    }


def play_match(
    first: str,
    second: str,
    *,
    games: int = 100,
    seconds: float | None = None,
    nodes: int | None = None,
    seed: int | None = None,
    edition: str = "current",
    sprt: tuple[float, float] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    out: FilePath | None = None,
    report: Callable[[Mapping[int, Result]], None] = lambda results: None,
    stop: threading.Event | None = None,
) -> dict[str, Any]:
    """Play the games that `out` does not hold yet, and summarise them all."""
    limit = read_move_limit(seconds, nodes, DEFAULT_LIMIT)
    entrants = read_entrant(first, limit), read_entrant(second, limit)
    edition = choose(edition, LEATHER_SPACES, "edition")
    if whole_number(games, "the number of games", 2, MAX_GAMES) % 2:
        raise InputError(f"each circle is played twice, so the number of games must be even, not {games}")
    if seed is not None:
        seed = whole_number(seed, "the seed", 0, MAX_SEED)
    if sprt and not -1000 <= sprt[0] < sprt[1] <= 1000:
        raise InputError("the test needs two Elo gains from -1000 to 1000, the lower first")
    if workers is None and scheduler is None:
        workers = max(usable_cores() // max(entrant.threads for entrant in entrants), 1)

    with contextlib.ExitStack() as stack:
        pool = stack.enter_context(open_workers(workers, scheduler))
        file = stack.enter_context(open_results(out)) if out is not None else None
        earlier = file.match if file else None
        if seed is None:
            seed = int(earlier["seed"]) if earlier else secrets.randbelow(10**9)
        match = {"players": [entrant.identity() for entrant in entrants], "edition": edition, "seed": seed}
        for key in match if earlier else ():
            if earlier and earlier[key] != match[key]:
                raise InputError(f"{out} holds another match: {key} {earlier[key]}, not {match[key]}")
        results = {n: result for n, result in (file.results if file else {}).items() if n < games}

        def decided() -> bool:
            return sprt is not None and _test(results, sprt).verdict != "undecided"

        fixtures = (
            Fixture(entrants, edition, seed, number) for number in range(games) if number not in results
        )
        report(results)
        for result in pool.run(play_game, () if decided() else fixtures, stop):
            if file:
                file.append(match, result)
            results[result.number] = result
            report(results)
            if decided():
                break
    return {"players": [first, second], "edition": edition, "seed": seed, **summarise(results, sprt)}
