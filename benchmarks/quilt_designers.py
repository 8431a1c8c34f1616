"""The questions that a puzzle designer asks next: how many are settled, and how fast they are counted.

    python -m benchmarks.quilt_designers [named|seeded|count] [--questions N] [--seconds S] [--only N...]

It uses only public names, so a copy runs in an older release's tree too, as the baseline.
"""

import argparse
import random
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.common import describe_machine, report, timed
from quiltsolve.quilt import ACHIEVEMENTS, READINGS, Rules, count, possible

Question = tuple[list[str], dict[str, Any]]

_MAGIC, _LATIN_COLOURS = ["magic-rows", "magic-columns"], "distinct-colours:rows,columns"
NAMED: list[Question] = [
    (["striped:rows,columns"], {}),
    (["mind-wrecking-sudoku"], {"tiles": "7x7", "rules": Rules(wrap=True)}),
    (["large-square", _LATIN_COLOURS], {"tiles": "10x10"}),
    (["sudoku"], {"tiles": "12x12"}),
    ([], {"within": "8x8", "rules": Rules(neighbours="all")}),
    (["sudoku", _LATIN_COLOURS], {"rules": Rules(corners=True)}),
    ([*_MAGIC, "ghost"], {"tiles": "piecepack"}),
    (_MAGIC, {"tiles": "piecepack", "rules": Rules(neighbours="all")}),
    ([], {"maximise": "holes"}),
    ([], {"maximise": "stitches"}),
]
_CONDITIONS = [
    *(
        f"{kind}:{lines}"
        for kind in ("distinct-pips", "distinct-colours", "equal-totals", "striped")
        for lines in ("rows", "columns", "rows,columns")
    ),
    *("holes:1", "holes:3", "colours-apart", "symmetric:mirror", "symmetric:half-turn"),
]


def seeded(size: int) -> Iterator[Question]:
    """An achievement or none, one or two conditions, a reading, and a set from 4x4 to 16x16."""
    chance = random.Random(1)
    for _ in range(size):
        goals = chance.sample(sorted(ACHIEVEMENTS), chance.randint(0, 1))
        goals += chance.sample(_CONDITIONS, chance.randint(1, 2))
        side = chance.randint(4, 16)
        yield goals, {"tiles": f"{side}x{side}", "rules": chance.choice(READINGS)}


def settles(question: Question, seconds: float) -> bool:
    goals, asked = question
    took, answer = timed(lambda: possible(goals, **asked, time_limit=seconds))
    range_found = "" if answer.value is None else f", {answer.value} of at most {answer.bound}"
    name = "; ".join([" + ".join(goals) or "a plain win", *map(str, asked.values())])
    report(name, f"{answer.verdict} by {answer.method}{range_found}, {took:.1f} s")
    return answer.verdict != "unknown" and answer.value == answer.bound


def named(seconds: float) -> None:
    left = sum(not settles(question, seconds) for question in NAMED)
    for asked in ({"tiles": "8x8"}, {"rules": Rules(corners=True)}):
        took, found = timed(lambda: count("sudoku", **asked, time_limit=seconds))  # noqa: B023
        report(f"count sudoku; {next(iter(asked.values()))}", f"{found} {took:.1f} s")
        left += found.pip_grids is None
    report("Named questions left open", f"{left} of {len(NAMED) + 2}", "at most 2", left <= 2)


def sampled(size: int, seconds: float, only: list[int] | None) -> None:
    """With `only`, just the questions with those numbers, counted from 0."""
    asked = {number: each for number, each in enumerate(seeded(size)) if not only or number in only}
    left = [number for number, question in asked.items() if not settles(question, seconds)]
    figure = f"{len(asked) - len(left)} of {len(asked)}; left: {' '.join(map(str, left)) or 'none'}"
    report("Seeded questions settled", figure, "all but 5% of the set", len(left) <= 0.05 * size)


def against_c() -> None:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "counter")
        subprocess.run(["cc", "-O2", "-o", program, Path(__file__).with_name("quilt_counter.c")], check=True)
        plain, output = timed(lambda: subprocess.check_output([program], text=True))
    ours, found = timed(lambda: count("sudoku", tiles="8x8", time_limit=600))
    report("Plain C, pips only", f"{int(output):,} grids, {plain:.1f} s")
    report(
        "count sudoku --tiles 8x8",
        f"{found.at_least:,} grids, {ours / plain:.2f} times as long",
        "at most 2",
        ours <= 2 * plain,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["named", "seeded", "count"])
    parser.add_argument("--questions", type=int, default=200)
    parser.add_argument("--seconds", type=float)
    parser.add_argument("--only", type=int, nargs="+")
    given = parser.parse_args()
    describe_machine()
    possible("sudoku")  # load the search
    if given.part in (None, "named"):
        named(given.seconds or 30)
    if given.part in (None, "seeded"):
        sampled(given.questions, given.seconds or 10, given.only)
    if given.part in (None, "count"):
        against_c()


if __name__ == "__main__":
    main()
