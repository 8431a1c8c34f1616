"""What a patch is worth by the players' rule of thumb."""

from fractions import Fraction
from typing import Any

from quiltsolve.errors import InputError
from quiltsolve.files.values import choose, whole_number
from quiltsolve.patchwork.model.patches import BOXES, EDITIONS, LAST_SPACE
from quiltsolve.patchwork.model.state import patch_points

_RISING, _FALLING = ["id", "size", "cost", "time"], ["income", "points", "per_time"]


def rate(box: int, patch: int, space: int) -> Fraction:
    """The points that a patch brings for each space of time that it takes."""
    return Fraction(patch_points(box, patch, space), min(BOXES[box][patch].time, LAST_SPACE - space))


def patch_table(
    at: int | None = None, sort: str | None = None, edition: str = "current"
) -> list[dict[str, Any]]:
    """Every patch as JSON data. With `at`, the best for its time comes first unless `sort` says otherwise."""
    played = EDITIONS[choose(edition, EDITIONS, "edition")]
    rows = [{**patch._asdict(), "shape": patch.rows, "size": patch.size} for patch in played.patches.values()]
    key = choose(sort or ("id" if at is None else "per_time"), _RISING + _FALLING, "key to sort by")
    if at is not None:
        space = whole_number(at, "the space", 0, LAST_SPACE - 1)
        for row in rows:
            row["points"] = patch_points(played.box, row["id"], space)
            row["per_time"] = round(float(rate(played.box, row["id"], space)), 2)
    elif key not in rows[0]:
        raise InputError(f"sorting by {key} needs a space: add --at")
    return sorted(rows, key=lambda row: row[key], reverse=key in _FALLING)
