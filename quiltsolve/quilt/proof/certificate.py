"""Writing a certificate: the question, the verdict and its evidence. `verifying` reads one."""

from dataclasses import asdict
from typing import Any

from quiltsolve.quilt.model.layout import Layout
from quiltsolve.quilt.model.problem import FreeQuestion, Question
from quiltsolve.quilt.model.tiles import TileSet
from quiltsolve.quilt.proof.arguments import Refutation
from quiltsolve.quilt.solvers.schedule import Finding

FORMAT = 1


def name_of_set(tiles: TileSet) -> str:
    """A `--tiles` value that gives a question's set."""
    if tiles.pips[0] == 0:
        return f"piecepack:{tiles.colours}"
    return f"{tiles.colours}x{len(tiles.pips)}"


def _proof(proof: Refutation | str) -> dict[str, Any]:
    return (
        {"argument": proof.name, "data": proof.data} if isinstance(proof, Refutation) else {"search": proof}
    )


def write_certificate(
    question: Question | FreeQuestion, finding: Finding, layout: Layout | None
) -> dict[str, Any] | None:
    if finding.strips_aside or not question.is_published or (finding.unsettled and not layout):
        return None
    evidence: dict[str, Any]
    if layout:
        evidence = {"layout": layout.to_list()}
    elif finding.argument:
        evidence = _proof(finding.argument)
    elif isinstance(question, Question):
        evidence = _proof(finding.ruled_out[question])
    elif question.needs_rectangle:
        evidence = {
            "rectangles": {str(each.board): _proof(proof) for each, proof in finding.ruled_out.items()}
        }
    else:
        evidence = _proof("dfs" if finding.method == "argument" else finding.method)
    asked = {
        "achievements": [goal.name for goal in question.achievements],
        **asdict(question.rules),
        "tiles": name_of_set(question.tiles),
        "shape": list(question.board) if isinstance(question, Question) else None,
    }
    return {
        "format": FORMAT,
        "question": asked,
        "verdict": "possible" if layout else "impossible",
        **evidence,
    }
