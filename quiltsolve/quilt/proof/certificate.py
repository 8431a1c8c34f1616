"""A certificate holds a question, its verdict and the evidence. `ask/verify.py` checks the evidence."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import choose, fields
from quiltsolve.proofs.proving import Claim, argument_for, evidence_by_case, no_proof
from quiltsolve.quilt.model.goals.achievements import is_published
from quiltsolve.quilt.model.goals.constraints import CONDITIONS, Constraint, OnLines, parse_condition
from quiltsolve.quilt.model.layout import Layout, layout_of
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.model.pattern import Pattern, Pin, pattern_of
from quiltsolve.quilt.model.play.deal import deal_of
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.model.readings import Rules
from quiltsolve.quilt.model.tiles import TileSet
from quiltsolve.quilt.proof.checkers import (
    argument_checker,
    certificate_checker,
    encoding,
    goal_checker,
    layout_checker,
    outline,
)
from quiltsolve.quilt.proof.checkers import question as plain_question
from quiltsolve.quilt.proof.checkers.certificate_checker import theory_of
from quiltsolve.quilt.proof.checkers.outline import Outline, Surroundings
from quiltsolve.quilt.proof.finding import Finding

# Format 2 adds patterns, conditions, a box to stay within and people's own colour names.
# Format 3 adds "cases", and arguments for every kind of question.
FORMAT = 3
MAX_SEARCHED_TILES = 150
MAX_SEARCHED_PLACES = 400_000  # cells times tiles, over all the cases that rest on search
CHECKER = (
    outline,
    goal_checker,
    plain_question,
    layout_checker,
    argument_checker,
    encoding,
    certificate_checker,
)


def name_of_set(tiles: TileSet) -> str:
    """A `--tiles` value that gives a problem's set."""
    if tiles.pips[0] == 0:
        return f"piecepack:{tiles.colours}"
    return f"{tiles.colours}x{len(tiles.pips)}"


def _exact_name(tiles: TileSet) -> str:
    """A pattern can show a set with zeros that is no piecepack. No `--tiles` value gives that."""
    is_odd = tiles.pips[0] == 0 and len(tiles.pips) != 6
    return f"{tiles.colours}x0-{tiles.pips[-1]}" if is_odd else name_of_set(tiles)


def _read_set(name: object) -> object:
    found = re.fullmatch("([0-9]{1,3})x0-([0-9]{1,3})", str(name))
    return TileSet(int(found[1]), range(int(found[2]) + 1)) if found else name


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


def write_question(problem: Problem) -> dict[str, Any]:
    asked = {
        "achievements": [goal.name for goal in problem.achievements],
        **asdict(problem.rules),
        "tiles": None if problem.stacks else _exact_name(problem.tiles),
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
    return parse_problem(
        [*asked["achievements"], *map(_read_condition, asked["with"])],
        Rules(neighbours=asked["neighbours"], wrap=asked["wrap"], corners=asked["corners"]),
        _read_set(asked["tiles"]),
        asked["shape"],
        pattern=asked.get("pattern"),
        within=asked.get("within"),
        deal=asked.get("deal") or None,
        start=asked.get("from") or None,
        lowest_pips=True,  # a certificate calls a set a piecepack only if it is played with its zeros
    )


class _RestsOnSearch(Exception):
    pass


def _argued(question: dict[str, Any], searched: Callable[[Outline], dict[str, Any]]) -> dict[str, Any]:
    """The plain checker finds the arguments itself, from the question as a stranger will read it."""
    theory = theory_of(plain_question.read_question(json.loads(json.dumps(question))))
    return argument_for(theory) or evidence_by_case(theory, searched)


@dataclass(frozen=True)
class Evidence:
    """What stands behind a verdict of "possible" or "impossible"."""

    problem: Problem
    finding: Finding
    layout: Layout | None

    def certificate(self) -> dict[str, Any]:
        """A file on its own holds no refutation, so where one is needed it only says who searched."""

        def searched(case: Outline) -> dict[str, Any]:
            raise _RestsOnSearch

        try:
            return self._certificate(searched)
        except _RestsOnSearch:
            method = self.finding.method
            return self._heading(False) | {"search": method if method in ("dfs", "cpsat") else "auto"}

    def claim(self) -> Claim:
        tiles, size = len(self.problem.tiles), 0

        def searched(case: Outline) -> dict[str, Any]:
            nonlocal size
            size += case.size * tiles
            if tiles > MAX_SEARCHED_TILES:
                raise no_proof(
                    f"one by search takes at most {MAX_SEARCHED_TILES} tiles, not {tiles}", "range"
                )
            if size > MAX_SEARCHED_PLACES:
                why = f"its shapes have over {MAX_SEARCHED_PLACES:,} places for tiles, which is the limit"
                raise no_proof(why, "range")
            roomy = isinstance(case, Surroundings)  # there the counts cost more than they save
            return {"lemmas": [name for name in encoding.LEMMAS if not (roomy and name == "counts")]}

        return Claim(self._certificate(searched), CHECKER)

    def _heading(self, is_new: bool) -> dict[str, Any]:
        problem = self.problem
        version = 3 if is_new else 1 if problem.is_published and not problem.tiles.has_own_names else 2
        return {"format": version, "question": write_question(problem), "verdict": self.finding.verdict}

    def _certificate(self, searched: Callable[[Outline], dict[str, Any]]) -> dict[str, Any]:
        problem, quilt = self.problem, self.finding.quilt
        if self.layout is None:
            heading = self._heading(True)
            return heading | _argued(heading["question"], searched)
        certificate = self._heading(False) | {"layout": self.layout.to_list()}
        if quilt and problem.is_under_way:
            certificate["order"] = [str(tile) for tile in problem.tiles.named(quilt).values()]
        return certificate


def evidence_for(problem: Problem, finding: Finding, layout: Layout | None) -> Evidence | None:
    """None for "unknown", and for a user's own achievement, which a file cannot name."""
    can_be_named = all(map(is_published, problem.achievements)) and not finding.strips_aside
    return Evidence(problem, finding, layout) if can_be_named and finding.verdict != "unknown" else None
