"""`verify`: check the evidence in a certificate or a proof folder."""

import threading
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from quiltsolve.errors import InputError
from quiltsolve.files.text import FilePath
from quiltsolve.files.values import check_format, choose, fields
from quiltsolve.proofs.verifying import Verification, check_evidence, open_proof
from quiltsolve.quilt.ask.answers.pictures import shape_in_words
from quiltsolve.quilt.ask.parameters import DEFAULT_SECONDS
from quiltsolve.quilt.model.layout import Layout
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.proof.certificate import FORMAT, read_question, write_question
from quiltsolve.quilt.proof.checkers.certificate_checker import check
from quiltsolve.quilt.proof.judge import checked_order
from quiltsolve.quilt.solvers.portfolio import settle
from quiltsolve.runtime.limit import Limit, read_limit

_EVIDENCE = ["layout", "argument", "cases", "rectangles"]


def verify(
    certificate: Mapping[str, Any] | FilePath,
    *,
    time_limit: float = DEFAULT_SECONDS,
    stop: threading.Event | None = None,
) -> Verification:
    """Check what `Answer.certificate` gave, a file of that, or a folder from `Answer.write_proof`.

    Raises `InputError` if it is no certificate at all.
    """
    limit = read_limit(time_limit, stop)
    data, folder = open_proof(certificate, "quilt")
    check_format(data, "the certificate", FORMAT)
    given = fields(
        data, "the certificate", ["format", "question", "verdict"], [*_EVIDENCE, "order", "data", "search"]
    )
    problem = read_question(given["question"])
    verdict = choose(given["verdict"], ["possible", "impossible"], "verdict")
    if "rectangles" in given:  # what formats 1 and 2 call the cases
        given["cases"] = given.pop("rectangles")
    if verdict == "impossible" and _lacks_evidence(given):
        result = _search_again(problem, limit)
    else:  # the checker reads only the spelling that we write, and it must judge the question that we name
        given |= {"question": write_question(problem), "verdict": verdict}
        result = _check(given, folder, limit)
    setting = [str(problem.tiles), shape_in_words(problem)]
    setting += [
        f"with its {part}" for part, has in (("deal", problem.stacks), ("start", problem.laid)) if has
    ]
    claim = (
        f"The certificate says that {problem.subject} is {verdict} ({'; '.join(setting)}; {problem.rules})."
    )
    return replace(result, reason=f"{claim} {result.reason}")


def _lacks_evidence(given: Mapping[str, Any]) -> bool:
    if "layout" in given or not isinstance(cases := given.get("cases"), Mapping):
        return given.keys().isdisjoint(_EVIDENCE)
    return any(isinstance(each, Mapping) and "search" in each for each in cases.values())


def _unquoted(value: Any) -> Any:
    """The data with numbers in place of numbers in quotes."""
    if isinstance(value, Mapping):
        return {key: _unquoted(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_unquoted(item) for item in value]
    return int(value) if isinstance(value, str) and value.strip().isdecimal() and len(value) < 20 else value


def _check(given: dict[str, Any], folder: Path | None, limit: Limit) -> Verification:
    given |= {key: _unquoted(given[key]) for key in ("data", "cases") if key in given}
    if given["verdict"] == "possible" and "layout" in given:
        try:
            given["layout"] = Layout(given["layout"]).to_list()
        except InputError as error:
            return Verification(False, f"It holds no readable layout: {error}.")
    return check_evidence(check, given, folder, limit)


def _search_again(problem: Problem, limit: Limit) -> Verification:
    lead = "It holds no evidence, so the question was searched again."
    finding = settle(problem, "auto", limit, 0)
    if finding.quilt:
        checked_order(problem, finding.quilt)
        return Verification(False, f"{lead} That found a layout.", True)
    if finding.unsettled:
        return Verification(None, f"{lead} {finding.unsettled}", True)
    found = "That found it impossible too, but is only our word again. `possible --proof` writes a proof."
    return Verification(None, f"{lead} {found}", True)
