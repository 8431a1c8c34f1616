"""The opening study behind the third notebook. Usage: python -m benchmarks.patchwork_openings FOLDER [GAMES]

The engine plays itself on GAMES circles (2,600 by default, about 15 core-minutes). The games are kept in
FOLDER, so a run can be stopped, resumed and extended. The summary goes to notebooks/openings.json.

From each game, one position is drawn in each third of the track. There the search values every patch that
can be bought, and the advance: the difference is the patch's *gain*. To check those estimates, a patch
and the advance are both played out to the end in every fourth game.
"""

import hashlib
import json
import random
import sys
from collections import Counter
from pathlib import Path
from statistics import fmean
from typing import Any

from scipy import stats

from benchmarks.common import report
from quiltsolve import __version__
from quiltsolve.files.atomic import write_atomically
from quiltsolve.patchwork import PATCHES, Game, best_move
from quiltsolve.patchwork.engine.evaluation import weights
from quiltsolve.patchwork.model.patches import STANDARD
from quiltsolve.patchwork.model.state import patch_points
from quiltsolve.runtime.intervals import Z, mean_of, share_of
from quiltsolve.runtime.workers import open_workers

SUMMARY = Path(__file__).parents[1] / "notebooks" / "openings.json"
FIRST_SEED = 7_000_000  # these circles are used for nothing else
PLAYING_NODES, VALUING_NODES = 2000, 10_000
STAGES = {"early": range(18), "middle": range(18, 36), "late": range(36, 53)}  # by the mover's space
GAMES_A_FILE, CHECK_EVERY = 50, 4

Data = dict[str, Any]


def played_out(game: Game, *first_moves: str) -> Game:
    game = game.copy()
    for move in first_moves:
        game.push(move)
    while not game.is_over():
        game.push(best_move(game, nodes=PLAYING_NODES).move)
    return game


def lead(game: Game, seat: int) -> int:
    return game.scores()[seat] - game.scores()[1 - seat]


def space_of(position: Game) -> int:
    return position.players[position.to_move].time


def for_sale(position: Game) -> list[int]:
    return sorted({move.patch for move in position.legal_moves() if move.patch})


def study_game(number: int) -> Data:
    game, dice = played_out(Game.new(FIRST_SEED + number)), random.Random(number)
    positions = [game.at(moves) for moves in dice.sample(range(len(game.moves)), len(game.moves))]
    gains, check = [], None
    for stage, spaces in STAGES.items():
        position = next((each for each in positions if space_of(each) in spaces and for_sale(each)), None)
        if position is None:
            continue
        found = best_move(position, nodes=VALUING_NODES, moves=["advance", *for_sale(position)])
        valued = {each.move.patch: each for each in [found, *found.alternatives]}
        gain = {patch: valued[patch].margin - valued[None].margin for patch in valued if patch}
        gains += [[stage, patch, space_of(position), gain[patch]] for patch in gain]
        if stage == "early" and number % CHECK_EVERY == 0:
            patch, mover = dice.choice(list(gain)), position.to_move
            bought, advanced = (played_out(position, valued[key].move) for key in (patch, None))
            check = [gain[patch], lead(bought, mover) - lead(advanced, mover)]
    holder = next((seat for seat, player in enumerate(game.players) if player.has_bonus), None)
    return {"winner": game.winner(), "margin": lead(game, 0), "bonus": holder, "gains": gains, "check": check}


def study_games(first: int) -> tuple[int, list[Data]]:
    return first, [study_game(number) for number in range(first, first + GAMES_A_FILE)]


def worth_of(games: list[Data], stage: str, patch: int) -> Data:
    """A game gives at most one gain for a patch and a stage, so these are independent."""
    seen = [(space, gain) for game in games for *key, space, gain in game["gains"] if key == [stage, patch]]
    formula = fmean(patch_points(STANDARD, patch, space) for space, _ in seen) if seen else None
    return {"positions": len(seen), "gain": mean_of([gain for _, gain in seen]), "points": formula}


def summarise(games: list[Data]) -> Data:
    held = [game for game in games if game["bonus"] is not None]
    estimated, real = zip(*(game["check"] for game in games if game["check"]), strict=True)
    line = stats.linregress(estimated, real)
    return {
        "first_player": {
            "win_share": share_of(sum(game["winner"] == 0 for game in games), len(games)),
            "margin": mean_of([game["margin"] for game in games]),
            "games_by_margin": sorted(Counter(game["margin"] for game in games).items()),
        },
        "bonus": {
            "games": len(held),
            "win_share": share_of(sum(game["winner"] == game["bonus"] for game in held), len(held)),
            "margin": mean_of([game["margin"] * (1 - 2 * game["bonus"]) for game in held]),
        },
        "check": {
            "positions": len(real),
            "estimated": mean_of(estimated),
            "real": mean_of(real),
            "slope": [line.slope, line.slope - Z * line.stderr, line.slope + Z * line.stderr],
        },
        **{stage: {patch: worth_of(games, stage, patch) for patch in PATCHES} for stage in STAGES},
    }


def main() -> None:
    if len(sys.argv) not in (2, 3) or not all(word.isdigit() for word in sys.argv[2:]):
        raise SystemExit(__doc__)
    total = int(sys.argv[2]) if sys.argv[2:] else 2600
    digest = hashlib.sha256(weights.shipped()).hexdigest()[:12]
    folder = Path(sys.argv[1], f"{digest}-{PLAYING_NODES}-{VALUING_NODES}")  # other weights start afresh
    folder.mkdir(parents=True, exist_ok=True)
    files = {first: folder / f"{first}.json" for first in range(0, total, GAMES_A_FILE)}
    with open_workers() as workers:
        for first, games in workers.run(study_games, [at for at, file in files.items() if not file.exists()]):
            write_atomically(files[first], json.dumps(games))

    games = [game for file in files.values() for game in json.loads(file.read_text())]
    summary = {
        "format": 1,
        "command": f"python -m benchmarks.patchwork_openings FOLDER {len(games)}",
        "engine": {"version": __version__, "weights": digest},
        "games": len(games),
        "nodes": {"playing": PLAYING_NODES, "valuing": VALUING_NODES},
        **summarise(games),
    }
    rounded = json.loads(json.dumps(summary), parse_float=lambda text: round(float(text), 5))
    lines = ",\n".join(f' "{key}": {json.dumps(value)}' for key, value in rounded.items())
    write_atomically(SUMMARY, f"{{\n{lines}\n}}\n")
    share = summary["first_player"]["win_share"]
    figure = "{:.1%} ({:.1%} to {:.1%})".format(*share)
    report("the first player wins", figure, "to within 2 points", share.high - share.low <= 0.04)


if __name__ == "__main__":
    main()
