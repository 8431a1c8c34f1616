"""Lending out the last engine that was used: its memory is ready, and its caches are warm."""

import contextlib
from collections.abc import Iterator

from quiltsolve.patchwork.engine.engine import Engine, Settings

_idle: list[Engine] = []


@contextlib.contextmanager
def borrowed_engine(settings: Settings) -> Iterator[Engine]:
    """An engine that no other thread is using."""
    try:
        engine = _idle.pop()
    except IndexError:
        engine = None
    if engine is None or engine.settings != settings:
        engine = Engine(settings)
    yield engine
    _idle[:] = [engine]
