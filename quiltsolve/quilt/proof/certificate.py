"""A certificate holds a question, its verdict and the evidence. `ask/verify.py` checks the evidence."""

from dataclasses import asdict
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import choose, fields
from quiltsolve.quilt.model.goals.achievements import is_published
from quiltsolve.quilt.model.goals.constraints import CONDITIONS, Constraint, OnLines, parse_condition
from quiltsolve.quilt.model.layout import Layout, layout_of
from quiltsolve.quilt.model.parse import pose
from quiltsolve.quilt.model.pattern import Pattern, Pin, pattern_of
from quiltsolve.quilt.model.play.deal import deal_of
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.model.readings import Rules
from quiltsolve.quilt.model.tiles import TileSet
from quiltsolve.quilt.proof.finding import Finding, Refutation

# Format 2 adds patterns, conditions, a box to stay within and people's own colour names.
FORMAT = 2


def name_of_set(tiles: TileSet) -> str:
    """A `--tiles` value that gives a problem's set."""
    if tiles.pips[0] == 0:
        return f"piecepack:{tiles.colours}"
    return f"{tiles.colours}x{len(tiles.pips)}"


def pattern_in(problem: Problem) -> Pattern:
    """A known outline with its pins."""
    pins = {pin.cell: Pin(pin.colour, pin.pip) for pin in problem.pins}
    cells = {cell: pins.get(cell, Pin(None, None)) for cell in problem.cells}
    return pattern_of(problem.board, cells, problem.tiles)


def _written(condition: Constraint) -> Any:
    if isinstance(condition, OnLines) and not (condition.lines and not condition.chosen_cells):
        return {"condition": condition.kind, "groups": condition.chosen_cells}
    return condition.name


def _read_condition(given: object) -> Constraint:
    if isinstance(given, str):
        return parse_condition(given)
    parts = fields(given, "a condition", ["condition", "groups"])
    on_lines = {kind: each for kind, each in CONDITIONS.items() if issubclass(each, OnLines)}
    return on_lines[choose(parts["condition"], on_lines, "condition on groups")](parts["groups"])


def _question(problem: Problem) -> dict[str, Any]:
    asked = {
        "achievements": [goal.name for goal in problem.achievements],
        **asdict(problem.rules),
        "tiles": None if problem.stacks else name_of_set(problem.tiles),
        "shape": None if problem.is_free or problem.has_pattern else list(problem.board),
    }
    if problem.is_under_way:
        asked["deal"] = deal_of(problem.stacks, problem.tiles).to_dict()["stacks"] if problem.stacks else None
        asked["from"] = layout_of(problem.laid).to_list() if problem.laid else None
    if conditions := [g for g in problem.goals if isinstance(g, Constraint) and g.kind in CONDITIONS]:
        asked["with"] = [_written(condition) for condition in conditions]
    if problem.has_pattern:
        asked["pattern"] = pattern_in(problem).to_list()
    if problem.within:
        asked["within"] = list(problem.within)
    return asked


def read_question(given: object) -> Problem:
    required = ["achievements", "neighbours", "wrap", "corners", "tiles", "shape"]
    asked = fields(given, '"question"', required, ["deal", "from", "with", "pattern", "within"])
    for key in ("achievements", "with"):
        if not isinstance(asked.setdefault(key, []), list):
            raise InputError(f'"{key}" must be a list, not {quoted(asked[key])}')
    return pose(
        [*asked["achievements"], *map(_read_condition, asked["with"])],
        Rules(neighbours=asked["neighbours"], wrap=asked["wrap"], corners=asked["corners"]),
        asked["tiles"],
        asked["shape"],
        pattern=asked.get("pattern"),
        within=asked.get("within"),
        deal=asked.get("deal") or None,
        start=asked.get("from") or None,
        lowest_pips=True,  # a certificate calls a set a piecepack only if it is played with its zeros
    )


def _proof(proof: Refutation | str) -> dict[str, Any]:
    if isinstance(proof, Refutation):
        return {"argument": proof.name, "data": proof.data}
    return {"search": proof}


def _why_not(problem: Problem, finding: Finding) -> dict[str, Any]:
    if problem.is_under_way or not problem.is_published:
        return _proof("auto")
    if finding.argument:
        return _proof(finding.argument)
    if not problem.is_free:
        return _proof(finding.ruled_out[problem])
    if problem.needs_rectangle:
        return {"rectangles": {str(each.board): _proof(proof) for each, proof in finding.ruled_out.items()}}
    return _proof("dfs" if finding.method == "argument" else finding.method)


def write_certificate(problem: Problem, finding: Finding, layout: Layout | None) -> dict[str, Any] | None:
    """None for "unknown", and for a user's own achievement, which a file cannot name."""
    if (
        finding.strips_aside
        or finding.verdict == "unknown"
        or not all(map(is_published, problem.achievements))
    ):
        return None
    evidence: dict[str, Any] = _why_not(problem, finding) if layout is None else {"layout": layout.to_list()}
    if finding.quilt and problem.is_under_way:
        evidence["order"] = [str(tile) for tile in problem.tiles.named(finding.quilt).values()]
    version = 1 if problem.is_published and not problem.tiles.has_own_names else 2
    return {"format": version, "question": _question(problem), "verdict": finding.verdict, **evidence}
