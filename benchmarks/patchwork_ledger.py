"""Do the ledger's named entries favour the advised move? Usage: python -m benchmarks.patchwork_ledger

The engine plays itself. Each decision before space 26 with a gap of a point or more counts. The ledger was
not tuned on these circles.
"""

import argparse
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from benchmarks.common import report
from quiltsolve.patchwork import Game, best_move

LAST_SPACE, CLEAR_GAP, SMALL_GAP, TARGET = 25, 1, 3, 0.85


class Decision(NamedTuple):
    advances: bool
    gap: float
    rest: float

    @property
    def is_borne_out(self) -> bool:
        return round(self.gap - self.rest, 2) > 0


def clear_decisions(seed: int, nodes: int, top: int) -> Iterator[Decision]:
    game = Game.new(seed)
    while game.players[game.to_move].time <= LAST_SPACE:
        found = best_move(game, nodes=nodes, top=top)
        if found.comparison and found.ledger:
            better, worse = found.comparison.moves
            if better.move.patch != worse.move.patch and (gap := better.margin - worse.margin) >= CLEAR_GAP:
                yield Decision(better.move == "advance", gap, dict(found.ledger)["rest"])
        game.push(found.move)


def measure(games: int, nodes: int, top: int) -> None:
    found = [each for seed in range(1, games + 1) for each in clear_decisions(seed, nodes, top)]
    for name, decisions, has_target in (
        ("all decisions", found, True),
        ("advances", [each for each in found if each.advances], True),
        (f"gaps under {SMALL_GAP} points", [each for each in found if each.gap < SMALL_GAP], False),
    ):
        share = sum(each.is_borne_out for each in decisions) / len(decisions)
        report(
            name, f"{share:.1%} of {len(decisions)}", f"{TARGET:.0%}", share >= TARGET if has_target else None
        )
    gap, rest = median(each.gap for each in found), median(abs(each.rest) for each in found)
    report("median gap, and size of the rest", f"{gap:.1f} and {rest:.1f} points")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--nodes", type=int, default=30_000)
    parser.add_argument("--top", type=int, default=1)
    measure(**vars(parser.parse_args()))
