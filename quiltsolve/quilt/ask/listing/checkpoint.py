"""The file from which a long count goes on: its question, and the count of each finished piece."""

import json
import os
from dataclasses import asdict
from typing import Any

from quiltsolve.errors import InputError
from quiltsolve.files import kinds
from quiltsolve.files.atomic import write_atomically
from quiltsolve.files.json_files import json_by_lines, read_json
from quiltsolve.files.text import FilePath
from quiltsolve.files.values import check_format, fields, whole_number
from quiltsolve.quilt.model.goals.achievements import constraints_of
from quiltsolve.quilt.model.goals.constraints import OnLines
from quiltsolve.quilt.model.problem import Problem

FORMAT = 1
MAX_PIECES = 20_000  # so that the file stays small enough to be read


def _question(problem: Problem) -> Any:
    demands = [each for goal in problem.goals for each in constraints_of(goal)]
    asked = {
        "tiles": str(problem.tiles),
        **asdict(problem.rules),
        "board": problem.board,
        "gaps": sorted(problem.gaps),
        "demands": sorted({each.name for each in demands}),
        "groups": sorted(
            (each.kind, each.chosen_cells)
            for each in demands
            if isinstance(each, OnLines) and each.chosen_cells
        ),
    }
    return json.loads(json.dumps(asked))


def read_checkpoint(path: FilePath, problem: Problem) -> dict[str, int]:
    """Nothing if there is no such file yet. One that holds anything else is refused."""
    if not os.path.exists(path):
        return {}
    data, what = read_json(path), f"the checkpoint {path}"
    kinds.check_kind(data, str(path), "the checkpoint of a count")
    check_format(data, what, FORMAT)
    given = fields(data, what, ["format", "counting", "pieces"])
    if given["counting"] != _question(problem) or not isinstance(given["pieces"], dict):
        raise InputError(f"{what} is that of another question; name another file")
    return {
        key: whole_number(found, f"a count in {what}", 0, 2**63) for key, found in given["pieces"].items()
    }


def write_checkpoint(path: FilePath, problem: Problem, counted: dict[str, int]) -> None:
    pieces = dict(list(counted.items())[:MAX_PIECES])
    write_atomically(
        path, json_by_lines({"format": FORMAT, "counting": _question(problem), "pieces": pieces})
    )
