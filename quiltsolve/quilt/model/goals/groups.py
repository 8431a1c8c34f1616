"""Reading the lines, or the groups of cells, that a condition is about."""

from collections.abc import Iterable
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import choose, whole_number
from quiltsolve.quilt.limits import MAX_BOARD_CELLS
from quiltsolve.quilt.model.board import Cell, Lines
from quiltsolve.quilt.model.goals.primitives import Groups
from quiltsolve.quilt.notation.grids import is_list

MAX_GROUPS = 2000
_DEEPEST = 4  # arguments, groups, cells, numbers


def _unfolded(given: Any, depth: int = _DEEPEST) -> Any:
    """Any iterables, as lists in lists."""
    return [_unfolded(item, depth - 1) for item in given] if depth and is_list(given) else given


def _is_cell(given: object) -> bool:
    return isinstance(given, list) and bool(given) and not any(map(_is_line_or_list, given))


def _is_line_or_list(given: object) -> bool:
    return isinstance(given, list | Lines) or (isinstance(given, str) and not given.strip().isdecimal())


def _group(cells: list[Any]) -> tuple[Cell, ...]:
    group: dict[Cell, None] = {}
    for given in cells:
        if len(given) != 2:
            raise InputError(f"a cell is a row and a column, such as (0, 2), not {quoted(given)}")
        row, column = (whole_number(at, f"each part of {quoted(given)}", 0, MAX_BOARD_CELLS) for at in given)
        if (row, column) in group:
            raise InputError(f"a group has the cell {(row, column)} twice")
        group[row, column] = None
    return tuple(group)


def _parts(given: object) -> list[Lines | tuple[Cell, ...]]:
    if isinstance(given, Lines):
        return [given]
    if isinstance(given, str):
        families = {family.plural: family for family in Lines}
        return [families[choose(word, families, "kind of line")] for word in given.split(",")]
    if not isinstance(given, list) or _is_cell(given):
        raise InputError(f"lines are named, such as 'rows', or are lists of cells, not {quoted(given)}")
    if given and all(map(_is_cell, given)):
        return [_group(given)]
    return [part for item in given for part in _parts(item)]


def read_groups(given: Iterable[object]) -> tuple[Groups, ...]:
    """Some named families of lines, or else one family that holds the groups of cells."""
    parts = _parts(_unfolded(given))
    named = tuple(family for family in Lines if family in parts)
    chosen = tuple(part for part in parts if not isinstance(part, Lines))
    if named and chosen:
        raise InputError("a condition takes named lines or lists of cells; make one condition for each")
    if len(chosen) > MAX_GROUPS:
        raise InputError(f"a condition has {len(chosen):,} groups of cells, and the limit is {MAX_GROUPS:,}")
    return (chosen,) if chosen else named
