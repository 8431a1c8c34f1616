"""One game of a match, as a worker plays it."""

import contextlib
import functools
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from quiltsolve.errors import InputError
from quiltsolve.native.bits import mix
from quiltsolve.patchwork.engine.params import Params
from quiltsolve.patchwork.game.game import MAX_SEED, Game
from quiltsolve.patchwork.lab.arena.results import MatchGame
from quiltsolve.patchwork.lab.players.contestants import Contestant, SearchContestant, set_up
from quiltsolve.patchwork.lab.players.entrants import Entrant
from quiltsolve.patchwork.lab.players.outside import Forfeit
from quiltsolve.runtime.store import NotInStore, store_named


class Fixture(NamedTuple):
    """One game to play. The first of the two players has seat 0 if `number` is even."""

    number: int
    players: tuple[int, int]
    entrants: tuple[Entrant, Entrant] | None  # None for a worker that has set them up already
    edition: str
    seed: int  # the match's
    circle: int  # which of the match's circles
    start: Game | None  # in place of a shuffled circle
    store: str
    params: Sequence[Params] = ()  # for two searches, in place of their own

    def lightened(self) -> "Fixture":
        """Without the weights or the model that a player may carry."""
        return self._replace(entrants=None)


class Played(NamedTuple):
    result: MatchGame
    answered: set[int]  # the players who gave a move, legal or not


def play_game(fixture: Fixture) -> Played:
    circle_seed = mix(mix(fixture.seed) ^ fixture.circle + 1) & MAX_SEED
    dice_seed = mix(circle_seed + 1 + fixture.number % 2)
    game = fixture.start.copy() if fixture.start else Game.new(circle_seed, edition=fixture.edition)
    with contextlib.ExitStack() as stack:
        store = store_named(fixture.store)
        contestants = [
            stack.enter_context(store.borrow(player, functools.partial(_set_up, fixture, side)))
            for side, player in enumerate(fixture.players)
        ]
        for contestant, params in zip(contestants, fixture.params, strict=False):
            assert isinstance(contestant, SearchContestant)
            contestant.retune(params)
        if any(contestant.uses_global_dice for contestant in contestants):
            stack.enter_context(_global_dice_seeded(dice_seed))
        played = _play(fixture, game, contestants, random.Random(dice_seed))
        for player, contestant in zip(fixture.players, contestants, strict=True):
            contestant.end_game(forfeited=bool(played.result.fault) and player == played.result.loser)
    return played


def _set_up(fixture: Fixture, side: int) -> Contestant:
    if not fixture.entrants:
        raise NotInStore
    return set_up(fixture.entrants[side])


def _play(fixture: Fixture, game: Game, contestants: list[Contestant], dice: random.Random) -> Played:
    """A side is 0 for the first of the fixture's players and 1 for the second, whichever seats they have."""
    swapped = fixture.number % 2
    chances: list[float | None] = [None] * len(game.moves)
    answered: set[int] = set()
    replaced = [0, 0]

    def ended(side: int, scores: list[int] | None, fault: str | None, traceback: str | None) -> Played:
        number, players, record = fixture.number, fixture.players, game.to_dict()
        counts = replaced[0], replaced[1]
        result = MatchGame(number, players, players[side], scores, fault, traceback, record, chances, counts)
        return Played(result, answered)

    while (winner := game.winner()) is None:
        side = game.to_move ^ swapped
        try:
            choice = contestants[side].choose(game, dice)
        except Forfeit as fault:
            return ended(1 - side, None, str(fault), fault.traceback)
        answered.add(fixture.players[side])
        try:
            game.push(choice.move)
        except InputError as fault:
            return ended(1 - side, None, str(fault), None)
        chances.append(choice.win_chance)
        replaced[side] += choice.replaced
    return ended(winner ^ swapped, [game.scores()[side ^ swapped] for side in range(2)], None, None)


@contextlib.contextmanager
def _global_dice_seeded(seed: int) -> Iterator[None]:
    """So that a function which draws from `random` or `numpy.random` plays the same games on any worker."""
    pythons, numpys = random.getstate(), np.random.get_state()
    random.seed(mix(seed + 1))
    np.random.seed(seed % 2**32)
    try:
        yield
    finally:
        random.setstate(pythons)
        np.random.set_state(numpys)
