"""The quilt solvers. Usage: python -m benchmarks.quilt_speed [squares] [atlas] [count] [growth]"""

import sys
from functools import partial

from benchmarks import quilt_plain_model
from benchmarks.common import describe_machine, report, timed
from quiltsolve import quilt
from quiltsolve.quilt import Rules, count, possible
from quiltsolve.quilt.model.goals.achievements import ACHIEVEMENTS
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.model.readings import READINGS

CAP = 10


def squares() -> None:
    ours, theirs, capped = [], [], 0
    for name in (name for name, goal in ACHIEVEMENTS.items() if goal.square):
        for rules in READINGS:
            seconds, answer = timed(partial(possible, name, rules=rules))
            question = parse_problem([name], rules, "nestortiles", None)
            plain_seconds, verdict = timed(partial(quilt_plain_model.verdict, question, CAP))
            if verdict not in (answer.verdict, "unknown") or answer.verdict == "unknown":
                raise SystemExit(f"{name}, {rules}: {answer.verdict}, but the plain model says {verdict}")
            ours.append(seconds)
            theirs.append(min(plain_seconds, CAP))
            capped += verdict == "unknown"
    ratio = sum(theirs) / sum(ours)
    figure = f"{sum(ours):.2f} s, plain model {sum(theirs):.0f} s ({capped} capped): {ratio:.0f}x"
    report("48 square questions", figure, "at least 100x", ratio >= 100)
    report("the slowest of them", f"{max(ours):.3f} s", "0.1 s", max(ours) <= 0.1)


def atlas() -> None:
    seconds, found = timed(partial(quilt.atlas, together=True, fewest=True, time_limit=CAP))
    unknown = sum(answer.verdict == "unknown" for answer in found.answers.values())
    report(
        "Nestortiles atlas",
        f"{seconds:.1f} s, {unknown} unknown",
        "under 30 s, none",
        seconds < 30 and not unknown,
    )


def counting() -> None:
    seconds, total = timed(partial(count, "mind-wrecking-sudoku", rules=Rules(corners=True)))
    report(
        "Mind-Wrecking count, --corners", f"{total.pip_grids} in {seconds:.2f} s", "under 1 s", seconds < 1
    )


def growth() -> None:
    for name in ("sudoku", "mind-wrecking-sudoku"):
        for corners in (False, True):
            ask = partial(possible, name, rules=Rules(corners=corners), time_limit=CAP)
            answers = {side: ask(tiles=f"{side}x{side}") for side in range(2, 13)}
            cells = (f"{side}: {answer.verdict} {answer.seconds:.2f} s" for side, answer in answers.items())
            report(name + " --corners" * corners, ", ".join(cells))
    answer = possible("rectangle", tiles="20x30", time_limit=CAP)
    report(
        "rectangle of 600 tiles",
        f"{answer.verdict} {answer.layout and answer.layout.shape}, {answer.seconds:.2f} s",
    )


def main() -> None:
    parts = {"squares": squares, "atlas": atlas, "count": counting, "growth": growth}
    if not set(sys.argv[1:]) <= set(parts):
        raise SystemExit(__doc__)
    describe_machine()
    possible("sudoku")  # compile, or load the cache
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == "__main__":
    main()
