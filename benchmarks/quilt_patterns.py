"""Patterns and conditions.

Usage: python -m benchmarks.quilt_patterns [questions] [listing] [--seed N] [--cap S]
"""

import argparse
import random
import statistics
from collections import Counter
from functools import partial
from typing import Any, NamedTuple

from benchmarks import quilt_plain_model
from benchmarks.common import describe_machine, report, timed
from quiltsolve.quilt import READINGS, Rules, possible, solutions
from quiltsolve.quilt.model.board import Board, boards_of
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.model.play.stitches import at_origin, objection, touching
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.model.tiles import parse_tile_set
from quiltsolve.quilt.proof.outlines import overfull

QUESTIONS, SECONDS = 100, 10
SETS = ["5x5", "5x6", "6x6", "6x6", "7x6", "8x6", "10x5", "10x6"]
KINDS = ["distinct-pips", "distinct-colours", "equal-totals", "striped"]


class Question(NamedTuple):
    conditions: list[str]
    asked: dict[str, Any]


def _played(problem: Problem, chance: random.Random) -> Quilt:
    """A win by random play, on no deal. Each tile goes to one of the free cells nearest the first."""
    while True:
        left = chance.sample(list(problem.tiles), len(problem.tiles))
        quilt = {(0, 0): left.pop()}
        for _ in range(len(left)):
            rim = sorted({at for cell in quilt for at in touching(cell, problem.rules)} - quilt.keys())
            rim.sort(key=lambda cell: abs(complex(*cell)) + 1.5 * chance.random())
            moves = (
                (cell, tile) for cell in rim for tile in left if not objection(tile, cell, quilt, problem)
            )
            if move := next(moves, None):
                quilt[move[0]] = move[1]
                left.remove(move[1])
        if not left:
            return at_origin(quilt)


def _pattern(quilt: Quilt, share: float, chance: random.Random) -> list[list[str]]:
    """The quilt's outline, with about this share of its cells pinned in one of the three ways."""
    rows, columns = (max(axis) + 1 for axis in zip(*quilt, strict=True))
    pattern = [["."] * columns for _ in range(rows)]
    for (row, column), tile in quilt.items():
        pins = [str(tile), f"?{tile.pip}", f"{str(tile)[0]}?"]
        pattern[row][column] = chance.choice(pins) if chance.random() < share else "?"
    return pattern


def _conditions(count: int, square: Board | None, chance: random.Random) -> list[str]:
    lines = ["rows", "columns", "rows,columns"]
    if square:
        lines += ["diagonals"] if square.sudoku_box.is_strip else ["diagonals", "boxes"]
    kinds = chance.sample([*KINDS, "colours-apart"], count)
    return [f"{kind}:{chance.choice(lines)}" if kind in KINDS else kind for kind in kinds]


def question(seed: int, number: int) -> Question:
    """In turn, a rectangle with conditions and a few pins, and the outline of a random win with many pins.

    No solver has a part in making them. Those with a line too long to differ, or with a pip total that the
    lines cannot share, are too plain to ask.
    """
    chance = random.Random(f"{seed}/{number}")
    while True:
        conditions, asked = drawn = _drawn(chance, from_play=number % 2 == 1)
        problem = parse_problem(conditions, **asked)
        if problem.totals_divide and not overfull(problem):
            return drawn


def _drawn(chance: random.Random, from_play: bool) -> Question:
    tiles = chance.choice(SETS)
    tile_set = parse_tile_set(tiles)
    if from_play:
        rules = chance.choice(READINGS[:6])  # in the other two, random play hardly ever wins
        quilt = _played(Problem(tile_set, rules), chance)
        if chance.random() < 0.5:  # which may spoil the win
            a, b = chance.sample(list(quilt), 2)
            quilt[a], quilt[b] = quilt[b], quilt[a]
        pattern = _pattern(quilt, chance.uniform(0.1, 0.6), chance)
        conditions = _conditions(chance.randint(0, 1), None, chance)
    else:
        rules = chance.choice([*READINGS[:4], READINGS[5]])  # the others allow no such rectangle
        board = boards_of(len(tile_set))[0]
        quilt = dict(zip(board.cells(), chance.sample(list(tile_set), len(tile_set)), strict=True))
        pattern = _pattern(quilt, chance.uniform(0, 0.2), chance)
        conditions = _conditions(chance.randint(1, 2), board if board.rows == board.columns else None, chance)
    return Question(conditions, {"rules": rules, "tiles": tiles, "pattern": pattern})


def questions(seed: int, cap: float) -> None:
    ratios, missed, tally = [], 0, Counter[str]()
    for number in range(QUESTIONS):
        conditions, asked = question(seed, number)
        ours, answer = timed(partial(possible, conditions, **asked, time_limit=SECONDS))
        theirs, verdict = timed(partial(quilt_plain_model.verdict, parse_problem(conditions, **asked), cap))
        if len({verdict, answer.verdict} - {"unknown"}) > 1:
            raise SystemExit(f"question {number}: {answer.verdict}, but the plain model says {verdict}")
        ratios.append(min(theirs, cap) / ours)
        missed += answer.verdict == "unknown" != verdict
        tally.update([answer.verdict, f"by {answer.method}", f"plain {verdict}"])
    verdicts = ", ".join(f"{tally[each]} {each}" for each in ("possible", "impossible", "unknown"))
    report(f"{QUESTIONS} pattern questions", f"{verdicts}; {tally['by argument']} by an argument")
    figure = f"{missed}; it leaves {tally['plain unknown']} undecided in {cap:g} s"
    report("undecided that the plain model decides", figure, "none", not missed)
    ratio = statistics.geometric_mean(ratios)
    report("against the plain model", f"{ratio:.0f}x in the geometric mean", "at least 20x", ratio >= 20)


def listing() -> None:
    seconds, found = timed(lambda: list(solutions("mind-wrecking-sudoku", rules=Rules(corners=True))))
    met = seconds < 3 and len(found) == 3160
    report("Mind-Wrecking grids, listed", f"{len(found):,} in {seconds:.2f} s", "3,160 in under 3 s", met)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="questions|listing")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cap", type=float, default=SECONDS, help="seconds for the plain model")
    options = parser.parse_args()
    parts = {"listing": listing, "questions": partial(questions, options.seed, options.cap)}
    if not set(options.parts) <= set(parts):
        parser.error("choose from questions and listing")
    describe_machine()
    for method in ("dfs", "cpsat"):  # compile, or load the cache
        possible("sudoku", tiles="4x4", method=method)
    for name in options.parts or parts:
        parts[name]()


if __name__ == "__main__":
    main()
