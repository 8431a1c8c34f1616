"""`verify`: check a certificate, with no solver unless it rests on search."""

import threading
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from quiltsolve.errors import InputError
from quiltsolve.files.values import check_format, choose, fields
from quiltsolve.quilt.ask.answers import reasons
from quiltsolve.quilt.ask.answers.pictures import shape_in_words
from quiltsolve.quilt.ask.parameters import DEFAULT_SECONDS
from quiltsolve.quilt.model.board import Board
from quiltsolve.quilt.model.layout import Layout, tiles_of
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.proof.certificate import FORMAT, read_question
from quiltsolve.quilt.proof.checkers.argument_checker import Claim, needs_rectangle, proves
from quiltsolve.quilt.proof.judge import judge
from quiltsolve.quilt.solvers.portfolio import METHODS, settle
from quiltsolve.runtime.limit import Limit, read_limit

_PROOF_KEYS = ["argument", "data", "search"]


@dataclass(frozen=True)
class Verification:
    """`valid` is None if the certificate rests on a search that did not finish again."""

    valid: bool | None
    reason: str
    searched: bool = False

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def verify(
    certificate: Mapping[str, Any],
    *,
    time_limit: float = DEFAULT_SECONDS,
    stop: threading.Event | None = None,
) -> Verification:
    """Check what `Answer.certificate` gave. Raises `InputError` if it is no certificate at all."""
    limit = read_limit(time_limit, stop)
    check_format(certificate, "the certificate", FORMAT)
    given = fields(
        certificate,
        "the certificate",
        ["format", "question", "verdict"],
        ["layout", "order", "rectangles", *_PROOF_KEYS],
    )
    problem = read_question(given["question"])
    verdict = choose(given["verdict"], ["possible", "impossible"], "verdict")
    if verdict == "possible":
        result = _check_layout(problem, given.get("layout"), given.get("order"))
    elif "layout" in given:
        result = Verification(False, "It holds a layout, which cannot show that.")
    elif problem.is_under_way or not problem.is_published:
        result = _work_out_again(problem, limit)
    elif "rectangles" in given:
        result = _check_rectangles(problem, given["rectangles"], limit)
    else:
        result = _check_proof(problem, given, limit)
    setting = [str(problem.tiles), shape_in_words(problem)]
    setting += [
        f"with its {part}" for part, has in (("deal", problem.stacks), ("start", problem.laid)) if has
    ]
    claim = (
        f"The certificate says that {problem.subject} is {verdict} ({'; '.join(setting)}; {problem.rules})."
    )
    return Verification(result.valid, f"{claim} {result.reason}", result.searched)


def _claim(problem: Problem) -> Claim:
    shape = None if problem.is_free else problem.board
    return Claim({goal.name for goal in problem.achievements}, problem.rules, problem.tiles, shape)


def _check_layout(problem: Problem, rows: Any, order: Any) -> Verification:
    try:
        layout = Layout(rows)
    except InputError as error:
        return Verification(False, f"It holds no readable layout: {error}.")
    quilt = tiles_of(layout, problem.tiles)
    if problem.is_under_way:
        turns = {str(tile): (cell, tile) for cell, tile in quilt.items()}
        if not isinstance(order, list) or sorted(map(str, order)) != sorted(map(str, quilt.values())):
            return Verification(False, "Its order does not name each tile once.")
        quilt = dict(turns[str(name)] for name in order) | quilt
    fault = judge(problem, quilt).fault
    accepted = "replays its moves" if problem.is_under_way else "accepts its layout"
    return Verification(not fault, fault or f"The plain checker {accepted}.")


def _work_out_again(problem: Problem, limit: Limit) -> Verification:
    finding = settle(problem, "auto", limit, 0)
    valid = {"impossible": True, "possible": False}.get(finding.verdict)
    reason = reasons.explain(problem, finding, limit)
    return Verification(valid, f"It was worked out again. {reason}", finding.method != "argument")


def _check_proof(problem: Problem, proof: Mapping[str, Any], limit: Limit) -> Verification:
    if "search" not in proof:
        if proves(_claim(problem), proof.get("argument"), proof.get("data")):
            return Verification(True, f"The data bears out its {proof['argument']} argument.")
        return Verification(False, "It holds no argument that its data bears out.")
    method = choose(proof["search"], METHODS, "search method")
    finding = settle(problem, "auto" if problem.is_free else method, limit, 0)
    lead = "That rests on search alone, so it must be searched again."
    if finding.quilt:
        return Verification(False, f"{lead} The search found a layout.", True)
    if finding.unsettled:
        return Verification(None, f"{lead} {finding.unsettled}", True)
    return Verification(True, f"{lead} The search found no layout either.", True)


def _check_rectangles(problem: Problem, proofs: Any, limit: Limit) -> Verification:
    if not problem.is_free or not needs_rectangle(_claim(problem)) or not isinstance(proofs, Mapping):
        return Verification(False, "Ruling out rectangles one by one does not answer that question.")
    size, results = len(problem.tiles), []
    for board in (Board(rows, size // rows) for rows in range(1, size + 1) if size % rows == 0):
        proof = proofs.get(str(board))
        result = _check_proof(problem.on(board), proof if isinstance(proof, Mapping) else {}, limit)
        if not result.valid:
            return Verification(result.valid, f"For the {board} rectangle: {result.reason}", result.searched)
        results.append(result)
    searched = sum(result.searched for result in results)
    words = f"It rules out all {len(results)} rectangles"
    if searched:
        return Verification(
            True, f"{words}. For {searched} that rests on search, so they were searched again.", True
        )
    return Verification(True, f"{words}, and the data bears out each argument.")
