"""Whether numba is compiling now. Asking does not import numba."""

import time
from collections.abc import Callable

IMPORTED_AT = time.time()  # with the package; the cache distrusts a source file that was edited since

_depth = 0
_announce: Callable[[str], None] | None = None


def on_start(announce: Callable[[str], None]) -> None:
    """Call `announce` with a kernel's module whenever its compile begins. Loading from the cache is none."""
    global _announce
    _announce = announce


def in_progress() -> bool:
    return _depth > 0


def begin(module: str) -> None:
    global _depth
    _depth += 1
    if _depth == 1 and _announce:  # deeper compiles are the kernel's subroutines
        _announce(module)


def end() -> None:
    global _depth
    _depth -= 1
