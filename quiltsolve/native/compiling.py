"""Whether numba is compiling now. It stands apart from `jit` so that asking does not import numba."""

from collections.abc import Callable

_depth = 0
_waiting: list[Callable[[], None]] = []


def on_first(announce: Callable[[], None]) -> None:
    """Call `announce` when the next compile begins; loading from the cache is not one."""
    _waiting[:] = [announce]


def in_progress() -> bool:
    return _depth > 0


def begin() -> None:
    global _depth
    _depth += 1
    while _waiting:
        _waiting.pop()()


def end() -> None:
    global _depth
    _depth -= 1
