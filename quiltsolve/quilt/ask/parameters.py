"""The types and defaults of the parameters that the questions share."""

from collections.abc import Iterable

from quiltsolve.quilt.model.goals.achievements import Goal
from quiltsolve.quilt.model.pattern import Pattern

DEFAULT_SECONDS = 60

Goals = str | Goal | Iterable[str | Goal]
Size = tuple[int, int] | str  # rows and columns, or a text such as "6x10"
Drawing = Pattern | str | Iterable[Iterable[str | int | None]]
