"""The installed benchmarks: `cases` says what is timed, `timing` times it, `signature` marks the searches."""

from quiltsolve.bench.timing import run

__all__ = ["run"]
