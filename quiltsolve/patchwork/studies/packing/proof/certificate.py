"""A packing's certificate, and `verify`, which checks it."""

import threading
from collections.abc import Mapping, Sequence
from typing import Any

from quiltsolve.errors import InputError
from quiltsolve.files.text import FilePath
from quiltsolve.files.values import check_format, choose, fields
from quiltsolve.patchwork.game.file import quilt_rows
from quiltsolve.patchwork.game.quilt_text import read_quilt
from quiltsolve.patchwork.studies.packing.proof import encoding, rules
from quiltsolve.patchwork.studies.packing.puzzle import PackingPuzzle, pose, read_patches
from quiltsolve.proofs.proving import DEFAULT_SECONDS, Claim, argument_for, evidence_by_case, no_proof
from quiltsolve.proofs.verifying import Verification, check_evidence, open_proof
from quiltsolve.runtime.limit import read_limit

FORMAT = 1
_GOALS = {"fit": "sewing", "seven": "covering a 7x7 with", "full": "covering the quilt with"}


def _asked(puzzle: PackingPuzzle) -> dict[str, Any]:
    rows = quilt_rows(puzzle.quilt)
    return {"goal": puzzle.goal, "patches": list(puzzle.patches), "leather": puzzle.leather, "quilt": rows}


def question_of(puzzle: PackingPuzzle) -> rules.Question:
    return rules.read_question(_asked(puzzle))


def claim_of(puzzle: PackingPuzzle, verdict: str, moves: Sequence[str] | None) -> Claim:
    if verdict == "unknown":
        raise no_proof("the verdict is unknown")
    evidence: dict[str, Any] = {"moves": moves}
    if moves is None:
        theory, searched = encoding.theory_of(question_of(puzzle)), {"lemmas": list(encoding.LEMMAS)}
        evidence = argument_for(theory) or evidence_by_case(theory, lambda case: searched)
    certificate = {"format": FORMAT, "question": _asked(puzzle), "verdict": verdict, **evidence}
    return Claim(certificate, (rules, encoding))


def verify(
    proof: Mapping[str, Any] | FilePath,
    *,
    time_limit: float = DEFAULT_SECONDS,
    stop: threading.Event | None = None,
) -> Verification:
    """Check a folder that `Packing.write_proof` wrote. Raises `InputError` if it is no proof at all."""
    limit = read_limit(time_limit, stop)
    certificate, folder = open_proof(proof, "patchwork")
    check_format(certificate, "the certificate", FORMAT)
    evidence = ["moves", "argument", "data", "cases"]
    given = fields(certificate, "the certificate", ["format", "question", "verdict"], evidence)
    asked = fields(given["question"], '"question"', ["goal", "patches", "leather", "quilt"])
    if not isinstance(asked["patches"], list):
        raise InputError('"patches" must be a list of ids')
    quilt = read_quilt(asked["quilt"], "the quilt")
    puzzle = pose(read_patches([asked["patches"]]), asked["goal"], quilt, asked["leather"])
    verdict = choose(given["verdict"], ["possible", "impossible"], "verdict")
    result = check_evidence(
        encoding.check, given | {"question": _asked(puzzle), "verdict": verdict}, folder, limit
    )
    return Verification(
        result.valid, f"The certificate says that {_in_words(puzzle)} is {verdict}. {result.reason}"
    )


def _in_words(puzzle: PackingPuzzle) -> str:
    patches = f"patches {', '.join(map(str, puzzle.patches))}" if puzzle.patches else "no patch"
    leather = f" and {puzzle.leather} leather" if puzzle.leather else ""
    where = f"a quilt with {puzzle.empty.bit_count()} empty cells" if puzzle.quilt else "an empty quilt"
    return f"{_GOALS[puzzle.goal]} {patches}{leather}, on {where},"
