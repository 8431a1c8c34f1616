"""Lending out the last searcher that was used: its memory is ready, and its caches are warm."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

Settings = TypeVar("Settings")
Searcher = TypeVar("Searcher")


class Lender(Generic[Settings, Searcher]):
    def __init__(self, make: Callable[[Settings], Searcher]) -> None:
        self._make = make
        self._idle: list[tuple[Settings, Searcher]] = []

    @contextlib.contextmanager
    def __call__(self, settings: Settings) -> Iterator[Searcher]:
        """One with these settings that no other thread is using."""
        try:
            made_for, searcher = self._idle.pop()
        except IndexError:
            made_for, searcher = settings, self._make(settings)
        if made_for != settings:
            searcher = self._make(settings)
        yield searcher
        self._idle[:] = [(settings, searcher)]
