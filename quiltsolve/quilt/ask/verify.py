"""`verify`: check a certificate, with no solver unless it rests on search."""

import threading
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import check_format, choose, fields
from quiltsolve.quilt.ask.possible import DEFAULT_SECONDS
from quiltsolve.quilt.ask.winnable import answer_for, witness_fault
from quiltsolve.quilt.model.board import Board
from quiltsolve.quilt.model.deal import as_deal
from quiltsolve.quilt.model.layout import Layout, tiles_of
from quiltsolve.quilt.model.position import Position, set_out
from quiltsolve.quilt.model.problem import FreeQuestion, Question, pose
from quiltsolve.quilt.model.readings import Rules
from quiltsolve.quilt.proof.argument_checker import Claim, needs_rectangle, proves
from quiltsolve.quilt.proof.certificate import FORMAT
from quiltsolve.quilt.proof.layout_checker import examine
from quiltsolve.quilt.solvers.schedule import settle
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
    asked = fields(
        given["question"],
        '"question"',
        ["achievements", "neighbours", "wrap", "corners", "tiles", "shape"],
        ["deal", "from"],
    )
    if not isinstance(asked["achievements"], list):
        raise InputError(f'"achievements" must be a list, not {quoted(asked["achievements"])}')
    rules = Rules(neighbours=asked["neighbours"], wrap=asked["wrap"], corners=asked["corners"])
    words, position = (asked["achievements"], rules, asked["tiles"], asked["shape"]), None
    if asked.get("deal") or asked.get("from"):
        position = set_out(*words, as_deal(asked["deal"]) if asked.get("deal") else None, asked.get("from"))
    question = position.question if position else pose(*words)
    verdict = choose(given["verdict"], ["possible", "impossible"], "verdict")
    if position:
        result = _check_play(position, given) if verdict == "possible" else _search_again(position, limit)
    elif verdict == "possible":
        result = _check_layout(question, given.get("layout"))
    elif "layout" in given:
        result = Verification(False, "It holds a layout, which cannot show that.")
    elif "rectangles" in given:
        result = _check_rectangles(question, given["rectangles"], limit)
    else:
        result = _check_proof(question, given, limit)
    shape = f"shape {question.board}" if isinstance(question, Question) else "any shape"
    shape += "".join(
        f"; with its {words}" for key, words in (("deal", "deal"), ("from", "start")) if asked.get(key)
    )
    claim = f"The certificate says that {question.subject} is {verdict} ({question.tiles}; {shape}; {rules})."
    return Verification(result.valid, f"{claim} {result.reason}", result.searched)


def _claim(question: Question | FreeQuestion) -> Claim:
    shape = question.board if isinstance(question, Question) else None
    return Claim({goal.name for goal in question.achievements}, question.rules, question.tiles, shape)


def _check_layout(question: Question | FreeQuestion, rows: Any) -> Verification:
    try:
        layout = Layout(rows)
    except InputError as error:
        return Verification(False, f"It holds no readable layout: {error}.")
    found = examine(
        tiles_of(layout), question.tiles, question.rules, any_square=question.tiles.side is not None
    )
    if found.fault:
        return Verification(False, found.fault)
    if missing := sorted(_claim(question).goals - set(found.achievements)):
        return Verification(False, f"Its layout wins, but does not earn {', '.join(missing)}.")
    if isinstance(question, Question) and layout.shape != question.board:
        return Verification(False, f"Its layout wins, but is no {question.board} rectangle.")
    return Verification(True, "The plain checker accepts its layout.")


def _check_play(position: Position, given: Mapping[str, Any]) -> Verification:
    result, order = _check_layout(position.question, given.get("layout")), given.get("order")
    if not result.valid:
        return result
    turns = {str(tile): (cell, tile) for cell, tile in tiles_of(Layout(given["layout"])).items()}
    if not isinstance(order, list) or sorted(map(str, order)) != sorted(turns):
        return Verification(False, "Its order does not name each tile once.")
    fault = witness_fault(position, dict(turns[name] for name in order))
    return Verification(not fault, fault or "The plain checker replays its moves.")


def _search_again(position: Position, limit: Limit) -> Verification:
    answer = answer_for(position, "auto", False, limit, 0)
    valid = {"impossible": True, "possible": False}.get(answer.verdict)
    return Verification(valid, f"It was worked out again. {answer.reason}", answer.method != "argument")


def _check_proof(question: Question | FreeQuestion, proof: Mapping[str, Any], limit: Limit) -> Verification:
    if "search" not in proof:
        if proves(_claim(question), proof.get("argument"), proof.get("data")):
            return Verification(True, f"The data bears out its {proof['argument']} argument.")
        return Verification(False, "It holds no argument that its data bears out.")
    method = choose(proof["search"], ["dfs", "cpsat"], "search method")
    finding = settle(question, "auto" if isinstance(question, FreeQuestion) else method, limit, 0)
    lead = "That rests on search alone, so it must be searched again."
    if finding.quilt:
        return Verification(False, f"{lead} The search found a layout.", True)
    if finding.unsettled:
        return Verification(None, f"{lead} {finding.unsettled}", True)
    return Verification(True, f"{lead} The search found no layout either.", True)


def _check_rectangles(question: Question | FreeQuestion, proofs: Any, limit: Limit) -> Verification:
    if (
        isinstance(question, Question)
        or not needs_rectangle(_claim(question))
        or not isinstance(proofs, Mapping)
    ):
        return Verification(False, "Ruling out rectangles one by one does not answer that question.")
    size, results = len(question.tiles), []
    for board in (Board(rows, size // rows) for rows in range(1, size + 1) if size % rows == 0):
        proof = proofs.get(str(board))
        result = _check_proof(question.on(board), proof if isinstance(proof, Mapping) else {}, limit)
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
