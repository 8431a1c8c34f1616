"""The solitaire. Usage: python -m benchmarks.quilt_solitaire [deals] [cpsat] [hints] [odds [GOAL...]]"""

import statistics
import sys
from collections import Counter
from functools import partial
from typing import Any

from benchmarks.common import describe_machine, report, timed
from quiltsolve.native.bits import ONE, count
from quiltsolve.native.jit import kernel
from quiltsolve.quilt import Deal, Game, Rules, hint, possible
from quiltsolve.quilt.ask.answers.answering import answer_to
from quiltsolve.quilt.solitaire.game import problem_of
from quiltsolve.quilt.solitaire.odds import numbered_game
from quiltsolve.quilt.solvers.solitaire.arguments import boards_for
from quiltsolve.quilt.solvers.solitaire.kernels.goals import breaks_rule, is_won
from quiltsolve.quilt.solvers.solitaire.kernels.policy import list_moves
from quiltsolve.quilt.solvers.solitaire.kernels.stitching import lay, lift, takes
from quiltsolve.quilt.solvers.solitaire.kernels.table import MAX_TILES, Table, get, move_tile
from quiltsolve.quilt.solvers.solitaire.setting import Setting
from quiltsolve.runtime.intervals import share_of
from quiltsolve.runtime.limit import Limit

QUESTIONS: dict[str, dict[str, Any]] = {
    "plain win": {},
    "rectangle": {"shape": "6x10"},
    "large-square": {},
    "sudoku": {},
}
GOALS = "rectangle magic-rows magic-columns magic-rectangle large-square sudoku candy-striped donut ghost"
GAMES, SEED, CAP = 1000, 7, 10


def ask(name: str, seed: int, **options: Any) -> tuple[float, str]:
    goals, deal = [] if name == "plain win" else [name], Deal.new(seed=seed)
    seconds, answer = timed(partial(possible, goals, deal=deal, **QUESTIONS[name], **options))
    return seconds, answer.verdict


def deals() -> None:
    for name in QUESTIONS:
        times, verdicts = zip(*(ask(name, seed, time_limit=1) for seed in range(200)), strict=True)
        figure = ", ".join(f"{verdicts.count(each)} {each}" for each in ("possible", "impossible", "unknown"))
        figure += f"; median {1000 * statistics.median(times):.1f} ms"
        report(f"200 deals, {name}", figure, "99% within 1 s", verdicts.count("unknown") <= 2)


def against_cpsat() -> None:
    for name in list(QUESTIONS)[1:]:
        ratios, capped = [], 0
        for seed in range(20):
            ours, verdict = ask(name, seed, time_limit=CAP)
            theirs, second = ask(name, seed, time_limit=CAP, method="cpsat")
            if len({verdict, second} - {"unknown"}) > 1:
                raise SystemExit(f"{name}, deal {seed}: {verdict}, but CP-SAT says {second}")
            ratios.append(min(theirs, CAP) / ours)
            capped += second == "unknown"
        ratio = statistics.median(ratios)
        report(f"20 deals, {name}", f"{ratio:.0f}x CP-SAT ({capped} capped)", "100x", ratio >= 100)


def hints() -> None:
    times = []
    for goals in ([], "rectangle", "sudoku", "magic-rows", "candy-striped", "ghost"):
        game = Game.new(goals, seed=SEED)
        while not game.is_over():
            seconds, advice = timed(partial(hint, game))
            game.push(advice.move)
            times.append(seconds)
    figure = f"median {statistics.median(times):.3f} s, slowest {max(times):.3f} s of {len(times)}"
    report("a hint", figure, "0.2 s", max(times) <= 0.2)


@kernel
def greedy_wins(t: Table) -> bool:
    """Of the stitches that break no rule of the goal, make the one that keeps the most tiles playable.

    Face-up tiles count first, then all that are left. It does not see the tile that turns up.
    """
    while t.quilt.laid < t.tiles.size:
        best, most, showing = -1, -1, get(t.stacks.showing, 0)
        for at in range(list_moves(t)):
            lay(t, t.search.moves[at])
            playable = takes(t, t.quilt.rim[0])
            for rim in range(t.quilt.rim_size[t.quilt.laid]):
                playable |= takes(t, t.quilt.rim[rim])
            kept = count(playable & showing & ~(ONE << move_tile(t.search.moves[at]))) * MAX_TILES + count(
                playable
            )
            if kept > most and not t.quilt.faults and not breaks_rule(t):
                best, most = t.search.moves[at], kept
            lift(t)
        if best < 0:
            return False
        lay(t, best)
    return is_won(t)


def _cell(successes: int, undecided: int = 0) -> str:
    value, low, _ = share_of(successes, GAMES)
    return f"{value:.1%} ({100 * low:.1f} to {100 * share_of(successes + undecided, GAMES).high:.1f})"


def odds_table(names: list[str]) -> None:
    """The rows of the table in docs/internals/benchmarks.md, on the deals that `odds` plays with the seed."""
    for goals in [[name] for name in names] or [[], *([name] for name in GOALS.split())]:
        verdicts, greedy = Counter[str](), 0
        for number in range(GAMES):
            start = problem_of(numbered_game({"rules": Rules(), "tiles": "nestortiles"}, goals, SEED, number))
            verdicts[answer_to(start, "auto", Limit(1), 0).verdict] += 1
            greedy += greedy_wins(Setting(start, boards_for(start), start.waiting()).table)
        cells = [
            start.subject,
            _cell(verdicts["possible"], verdicts["unknown"]),
            str(verdicts["unknown"]),
            _cell(greedy),
        ]
        print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    names = [name for name in sys.argv[1:] if name in GOALS.split()]
    parts = {"deals": deals, "cpsat": against_cpsat, "hints": hints, "odds": partial(odds_table, names)}
    if not set(sys.argv[1:]) <= {*parts, *names}:
        raise SystemExit(__doc__)
    describe_machine()
    ask("sudoku", 0)  # compile, or load the cache
    hint(Game.new(seed=0))
    for name in [name for name in sys.argv[1:] if name in parts] or parts:
        parts[name]()


if __name__ == "__main__":
    main()
