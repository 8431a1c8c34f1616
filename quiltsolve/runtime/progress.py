"""Telling a caller how far long work has come."""

from collections.abc import Callable

from quiltsolve.errors import InputError, quoted


def read_report(report: object) -> Callable[..., None]:
    """A user's `report` argument, as a function that can always be called."""
    if report is None:
        return lambda *_: None
    if not callable(report):
        raise InputError(f"report must be a function, not {quoted(report)}")
    return report
