"""Proofs of the impossibles. Usage: python -m benchmarks.proofs [atlas] [patterns] [deals] [packings]

The questions are those of the other benchmarks. CPU seconds include the SAT solver's process. On a loaded
machine, raise --limit and read those.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import patchwork_packing, quilt_patterns, quilt_solitaire
from benchmarks.common import describe_machine, report, timed
from quiltsolve import InputError
from quiltsolve.patchwork import pack
from quiltsolve.quilt import Deal, atlas, possible

TARGET, VERDICT_SECONDS = 60, 10
Answers = Iterator[tuple[str, Any]]


class Cost(NamedTuple):
    wall: float
    cpu: float
    name: str

    def __str__(self) -> str:
        return f"{self.wall:.1f} s ({self.cpu:.1f} s of CPU; {self.name})"


def atlas_answers() -> Answers:
    return ((f"{name}, {rules}", answer) for (name, rules), answer in atlas().answers.items())


def patterns() -> Answers:
    for number in range(quilt_patterns.QUESTIONS):
        conditions, asked = quilt_patterns.question(1, number)
        yield f"pattern {number}", possible(conditions, **asked, time_limit=VERDICT_SECONDS)


def deals() -> Answers:
    for name, asked in quilt_solitaire.QUESTIONS.items():
        goals = [] if name == "plain win" else [name]
        for seed in range(200):
            yield (
                f"{name}, deal {seed}",
                possible(goals, deal=Deal.new(seed=seed), **asked, time_limit=VERDICT_SECONDS),
            )


def packings() -> Answers:
    for number, patches in enumerate(patchwork_packing.questions()):
        yield f"packing {number}", pack(patches, time_limit=VERDICT_SECONDS)


def cost_of(job: Callable[[], object], name: str) -> Cost:
    before = sum(os.times()[:4])
    wall, _ = timed(job)
    return Cost(wall, sum(os.times()[:4]) - before, name)


def prove(part: str, answers: Answers, limit: float) -> tuple[int, int]:
    """How many of the impossibles are proven within the target, and how many there are."""
    proven, checked, missed, searched = [], [], [], 0
    for name, answer in answers:
        if answer.verdict != "impossible":
            continue
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "proof")
            try:
                proven.append(cost_of(partial(answer.write_proof, folder, time_limit=limit), name))
            except InputError:
                missed.append(name)
                continue
            searched += any(folder.glob("*.drat"))
            if part == "atlas":
                script = [sys.executable, "-I", str(folder / "check.py")]
                checked.append(
                    cost_of(partial(subprocess.run, script, check=True, capture_output=True), name)
                )
    in_time, total = sum(cost.wall <= TARGET for cost in proven), len(proven) + len(missed)
    figure = (
        f"{in_time} of {total} within {TARGET} s, {sum(cost.cpu <= TARGET for cost in proven)} by CPU time"
    )
    figure += f"; {searched} by search; slowest {max(proven, key=lambda cost: cost.cpu)}"
    figure += f"; no proof of {', '.join(missed)}" if missed else ""
    report(f"{part}, proven", figure, "all 34", in_time == total == 34 if part == "atlas" else None)
    if checked:
        report("atlas, check.py", f"slowest {max(checked)}", "under a minute", max(checked).wall < 60)
    return in_time, total


def main() -> None:
    parts = {"atlas": atlas_answers, "patterns": patterns, "deals": deals, "packings": packings}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(parts))
    parser.add_argument("--limit", type=float, default=TARGET, help="seconds for each proof")
    options = parser.parse_args()
    if not set(options.parts) <= set(parts):
        parser.error(f"choose from {', '.join(parts)}")
    describe_machine()
    counts = {name: prove(name, parts[name](), options.limit) for name in options.parts or parts}
    if others := [count for name, count in counts.items() if name != "atlas"]:
        proven, total = map(sum, zip(*others, strict=True))
        report("all but the atlas", f"{proven} of {total}", "95%", proven >= 0.95 * total)


if __name__ == "__main__":
    main()
