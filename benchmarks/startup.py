"""What a user waits for: the first compile, warm starts, and how well `best` keeps to time and memory."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import describe_machine, report, timed

ROOT = Path(__file__).parents[1]
MIDGAME = (ROOT / "docs/midgame.json").read_text()
ENDING = json.dumps(json.loads((ROOT / "tests/patchwork/cases/endings.json").read_text())[0]["game"])


class Run(NamedTuple):
    seconds: float
    megabytes: float
    out: str
    err: str


def run(*arguments: str, stdin: str = MIDGAME) -> Run:
    def whole() -> tuple[float, str, str]:
        pipe = subprocess.PIPE
        with subprocess.Popen(
            [sys.executable, *arguments], stdin=pipe, stdout=pipe, stderr=pipe, text=True
        ) as child:
            assert child.stdin and child.stdout and child.stderr
            child.stdin.write(stdin)
            child.stdin.close()
            out, err = child.stdout.read(), child.stderr.read()
            _, status, usage = os.wait4(child.pid, 0)
        if status:
            raise SystemExit(err)
        return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), out, err

    seconds, rest = timed(whole)
    return Run(seconds, *rest)


def best(*options: str, stdin: str = MIDGAME) -> Run:
    return run("-m", "quiltsolve", "patchwork", "best", "-", *options, stdin=stdin)


def warm(name: str, ours: list[str], baseline: str, limit: float) -> None:
    pairs = [(run("-m", "quiltsolve", *ours).seconds, run("-c", baseline).seconds) for _ in range(5)]
    mine, theirs = (statistics.median(times) for times in zip(*pairs, strict=True))
    report(name, f"{mine:.2f} s, {mine / theirs:.1f}x `{baseline}`", f"under {limit} s", mine < limit)


def main() -> None:
    describe_machine()
    with tempfile.TemporaryDirectory() as cache:
        for search in ("mcts", "alphabeta"):
            os.environ["QUILTSOLVE_CACHE"] = f"{cache}/{search}"
            cold = best("--time", "0.1", "--search", search, stdin=ENDING)  # this needs the solver too
            good = cold.seconds < 60 and cold.megabytes < 500 and "Compiling" in cold.err
            figure = f"{cold.seconds:.0f} s, {cold.megabytes:.0f} MB"
            report(f"first compile, {search} and solver", figure, "announced, under 60 s and 500 MB", good)
        os.environ["QUILTSOLVE_CACHE"] = f"{cache}/opening"
        cold = best("--time", "0.1", stdin=run("-m", "quiltsolve", "patchwork", "new", "--seed", "1").out)
        report("first best of an opening", f"{cold.seconds:.0f} s, {cold.megabytes:.0f} MB")
        warm("--help", ["--help"], "import typer", 0.3)
        warm("best --time 0.1", ["patchwork", "best", "-", "--time", "0.1"], "import numba", 1.5)
        for search in ("alphabeta", "mcts"):
            os.environ["QUILTSOLVE_CACHE"] = f"{cache}/{search}"
            runs = {
                time: best("--time", str(time), "--search", search, "--json") for time in (0.01, 0.1, 1, 15)
            }
            errors = {time: abs(json.loads(done.out)["seconds"] - time) for time, done in runs.items()}
            good = all(error <= max(0.1 * time, 0.01) for time, error in errors.items())
            report(
                f"{search}, worst miss of --time",
                f"{1000 * max(errors.values()):.1f} ms",
                "10% or 10 ms",
                good,
            )
            peak = runs[15].megabytes
            report(f"{search}, memory after 15 s", f"{peak:.0f} MB", "under 500 MB", peak < 500)


if __name__ == "__main__":
    main()
