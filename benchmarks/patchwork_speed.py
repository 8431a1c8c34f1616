"""Random games and perft, beside the same algorithm in C. Both must give the same numbers."""

import ctypes
import json
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.common import describe_machine, report, timed
from quiltsolve.patchwork import Game
from quiltsolve.patchwork.game.game import state_of
from quiltsolve.patchwork.model import bitboard, moves
from quiltsolve.patchwork.model.enumeration import new_shapes, play_random_games
from quiltsolve.patchwork.model.patches import INCOME_SPACES, LEATHER_SPACES, STANDARD
from quiltsolve.patchwork.model.state import typed

CASES = json.loads((Path(__file__).parents[1] / "tests/patchwork/cases/perft.json").read_text())
GAMES, REPEATS = 100_000, 5


def build_baseline(compiler: str, folder: Path) -> ctypes.CDLL:
    masks = {
        "BOARD_LOW": bitboard.BOARD % 2**64,
        "BOARD_HIGH": bitboard.BOARD >> 64,
        "INCOME_MASK": sum(1 << space for space in INCOME_SPACES),
        "LEATHER_MASK": sum(1 << space for space in LEATHER_SPACES["current"]),
    }
    lines = [f"#define {name} {value}ULL" for name, value in masks.items()]
    tables = {name: getattr(bitboard, name)[STANDARD] for name in ("COST", "TIME", "INCOME")}
    tables |= {name: getattr(moves, name) for name in ("SHAPE_PATCH", "SHAPE_BITS", "FIRST_SHAPE")}
    for name, table in tables.items():
        lines.append(f"static const int64_t {name}[] = {{{', '.join(map(str, table))}}};")
    (folder / "tables.h").write_text("\n".join(lines) + "\n")
    source, library = Path(__file__).with_name("patchwork_baseline.c"), folder / "baseline.so"
    flags = ["-O3", "-march=native", "-shared", "-fPIC", f"-I{folder}"]
    subprocess.run([compiler, *flags, source, "-o", library], check=True)
    baseline = ctypes.CDLL(str(library))
    baseline.perft.restype = baseline.play_random_games.restype = ctypes.c_int64
    return baseline


def compare(
    name: str, amount: int, unit: str, ours: Callable[[], int], theirs: Callable[[], int] | None
) -> None:
    ours()
    runs = [(timed(ours), timed(theirs) if theirs else None) for _ in range(REPEATS)]
    our_time = min(mine[0] for mine, _ in runs)
    figure = f"{amount / our_time:,.0f} {unit}/s"
    if not theirs:
        report(name, figure)
        return
    if any(other and other[1] != mine[1] for mine, other in runs):
        raise SystemExit(f"{name}: numba and C disagree")
    their_time = min(other[0] for _, other in runs if other)
    ratio = their_time / our_time
    report(name, f"{figure}, C {amount / their_time:,.0f}: {ratio:.2f}x", "at least 0.9x", ratio >= 0.9)


def main() -> None:
    describe_machine()
    compiler = shutil.which("cc")
    if not compiler:
        print("There is no C compiler (cc), so the baseline is skipped.")
    game = Game.from_dict(CASES[1]["game"])
    start, circle = typed(state_of(game)), (ctypes.c_int64 * 33)(*game.circle)
    with tempfile.TemporaryDirectory() as folder:
        c = build_baseline(compiler, Path(folder)) if compiler else None
        compare(
            "random whole games",
            GAMES,
            "games",
            lambda: play_random_games(start, GAMES, np.ones(1, np.int64), new_shapes()),
            (lambda: c.play_random_games(circle, GAMES)) if c else None,
        )
        theirs = (lambda: c.perft(circle, 4)) if c else None
        compare("perft 4", CASES[1]["perft"][3], "sequences", lambda: game.perft(4), theirs)
    wrong = sum(Game.from_dict(case["game"]).perft(len(case["perft"])) != case["perft"][-1] for case in CASES)
    report("deepest known perft counts", f"{len(CASES) - wrong} of {len(CASES)} reproduced", "all", not wrong)


if __name__ == "__main__":
    main()
