"""The strength ladder: python -m benchmarks.patchwork_ladder FOLDER [RUNG...]

Games are kept in FOLDER, so a run can be stopped and resumed, or extended with more games. All rungs take
about four hours on two cores, and nothing else may run beside them. The seeds are used for nothing else.
"""

import argparse
import functools
from pathlib import Path
from typing import NamedTuple

from benchmarks import patchwork_automa
from benchmarks.common import describe_machine, report
from benchmarks.patchwork_release import release_command, release_weights
from quiltsolve.patchwork import Game, Match, best_move, match
from quiltsolve.runtime.workers import open_workers


class Rung(NamedTuple):
    first: str
    second: str  # in both, {release} and {weights} stand for the older engine's command and weights
    games: int
    target: float  # a win share; 0.5 means that the whole interval must lie above it
    seed: int
    nodes: int | None = None  # a move, in place of 0.1 s
    edition: str = "current"


RUNGS = {
    "release": Rung("alphabeta", "program:{release}", 1000, 0.65, 9011),
    "slow-release": Rung("alphabeta", "program:time=0.4,{release}", 200, 0.55, 9012),
    "threads": Rung("alphabeta:threads=2", "alphabeta", 600, 0.55, 9010),
    "mcts": Rung("alphabeta", "mcts", 400, 0.5, 9006),
    "classic": Rung("alphabeta", "classic", 200, 0.9, 9004),
    "classic-nodes": Rung("alphabeta", "classic", 2000, 0.9, 9013, 20_000),
    "release-classic-nodes": Rung("program:{release}", "classic", 2000, 0.9, 9013, 20_000),
    "halloween": Rung("alphabeta", "alphabeta:weights={weights}", 1000, 0.5, 9014, 5000, "halloween"),
}
EXACT_TARGETS = {38: 0.99, 35: 0.75, 32: 0.35}  # by the space that both tokens have reached
WINNER_SPACE, WINNER_TARGET = 32, 0.7
BANDS, CALIBRATION_TARGET = 5, 0.03


class Ladder:
    def __init__(self, folder: Path, games: int | None, release: Path | None) -> None:
        self._folder, self._games, self._release = folder, games, release

    @functools.cached_property
    def _release_command(self) -> str:
        return release_command(self._release, self._folder)

    def _player(self, name: str) -> str:
        if "{release}" in name:
            return name.format(release=self._release_command)
        return name.format(weights=release_weights(self._folder)) if "{weights}" in name else name

    def _play(self, name: str) -> Match:
        rung = RUNGS[name]
        return match(
            self._player(rung.first),
            self._player(rung.second),
            games=self._games or rung.games,
            seconds=None if rung.nodes else 0.1,
            nodes=rung.nodes,
            edition=rung.edition,
            seed=rung.seed,
            out=self._folder / f"{name}.jsonl",
        )

    def climb(self, name: str) -> None:
        played, target = self._play(name), RUNGS[name].target
        figure = "{:.1%} ({:.1%} to {:.1%}), ".format(*played.win_share)
        figure += "margin {:+.1f} ({:+.1f} to {:+.1f}), ".format(*played.margin)
        figure += f"{played.games} games, {len(played.faults)} forfeited"
        if target == 0.5:
            report(name, figure, "clearly above 50%", played.win_share.low > target)
        else:
            report(name, figure, f"{target:.0%}", played.win_share.value >= target)

    def endgames(self) -> None:
        """What `best --time 1` proves in the games against `classic`, once both tokens reach a space."""
        games = [result.game for result in self._play("classic").results]
        with open_workers() as workers:
            for space, target in EXACT_TARGETS.items():
                found = list(workers.run(_what_is_proven, [_rewound(game, space) for game in games]))
                exact, winner = (sum(column) / len(found) for column in zip(*found, strict=True))
                name, count = f"within 1 s from space {space}", f"of {len(found)}"
                report(f"exact {name}", f"{exact:.1%} {count}", f"{target:.0%}", exact >= target)
                met = winner >= WINNER_TARGET if space == WINNER_SPACE else None
                report(f"winner proven {name}", f"{winner:.1%} {count}", f"{WINNER_TARGET:.0%}", met)

    def calibration(self) -> None:
        """The unproven win chances of both players in two rungs' games, beside what happened."""
        bands: list[list[tuple[float, bool]]] = [[] for _ in range(BANDS)]
        for result in (*self._play("mcts").results, *self._play("threads").results):
            game, winner = Game.from_dict({**result.record, "moves": []}), result.game.winner()
            for move, chance in zip(result.game.moves, result.win_chances, strict=True):
                if chance is not None and 0 < chance < 1:
                    bands[int(BANDS * chance)].append((chance, game.to_move == winner))
                game.push(move)
        errors = []
        for index, forecasts in enumerate(bands):
            if forecasts:
                said, won = (sum(column) / len(forecasts) for column in zip(*forecasts, strict=True))
                errors.append(abs(said - won))
                name = f"win chance {index / BANDS:.0%} to {(index + 1) / BANDS:.0%}"
                report(name, f"said {said:.1%}, won {won:.1%} of {len(forecasts)}")
        worst = max(errors)
        report(
            "worst calibration error",
            f"{worst:.1%}",
            f"{CALIBRATION_TARGET:.0%}",
            worst <= CALIBRATION_TARGET,
        )


def _rewound(game: Game, space: int) -> Game:
    """The first position of the game with both tokens on the space or past it."""
    position = Game.from_dict({**game.to_dict(), "moves": []})
    for move in game.moves:
        if min(player.time for player in position.players) >= space:
            break
        position.push(move)
    return position


def _what_is_proven(game: Game) -> tuple[bool, bool]:
    best_move(Game.new(seed=0), nodes=1)  # a search by nodes makes the engine forget its earlier proofs
    analysis = best_move(game, seconds=1)
    return analysis.exact, analysis.proven is not None


def main() -> None:
    names = [*RUNGS, "endgames", "calibration", "automa"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("rungs", nargs="*", help=", ".join(names))
    parser.add_argument("--games", type=int, help="for each rung, in place of its own number")
    parser.add_argument("--release", type=Path, help="the release's `quiltsolve`; by default it is installed")
    given = parser.parse_intermixed_args()
    if unknown := set(given.rungs) - set(names):
        parser.error(f"there is no rung {min(unknown)}")
    if given.games is not None and given.games < 4:
        parser.error("an interval needs at least 4 games")
    given.folder.mkdir(parents=True, exist_ok=True)
    describe_machine()
    ladder = Ladder(given.folder, given.games, given.release)
    for name in given.rungs or names:
        if name == "endgames":
            ladder.endgames()
        elif name == "calibration":
            ladder.calibration()
        elif name == "automa":
            patchwork_automa.rung(given.games)
        else:
            ladder.climb(name)


if __name__ == "__main__":
    main()
