"""A search's finding, in words."""

import contextlib

from quiltsolve.quilt.model.problem import FreeQuestion, Question
from quiltsolve.quilt.proof.arguments import Refutation
from quiltsolve.quilt.solvers.schedule import Finding
from quiltsolve.runtime.limit import GaveUp, Limit

SOLVERS = {"dfs": "The depth-first search", "cpsat": "CP-SAT"}

_NEAR_NODES = 40_000_000  # shared out over the cells, since a node costs more on a larger board
_MOST_NAMED = 6


def shapes_of(question: Question | FreeQuestion, finding: Finding) -> str:
    if isinstance(question, Question):
        return f"shape {question.board}"
    return "at least two rows and two columns" if finding.strips_aside else "any shape"


def _rectangles(finding: Finding) -> dict[Question, Refutation | str]:
    """The full rectangles that are ruled out, the squarest first."""
    boards = sorted((q for q in finding.ruled_out if q.is_rectangle), key=lambda q: (max(q.board), q.board))
    return {question: finding.ruled_out[question] for question in boards}


def main_argument(finding: Finding) -> Refutation | None:
    """The argument to draw: the one for every shape, or else for the squarest rectangle."""
    if finding.quilt or finding.unsettled or not all(question.is_rectangle for question in finding.ruled_out):
        return None
    first = finding.argument or next(iter(_rectangles(finding).values()), None)
    return first if isinstance(first, Refutation) else None


def _listed(questions: list[Question]) -> str:
    names = [str(question.board) for question in questions]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def explain(question: Question | FreeQuestion, finding: Finding, limit: Limit) -> str:
    """The reason for the verdict. One that rests on search alone says how near one can get."""
    if finding.quilt:
        found = f"{SOLVERS[finding.method]} found this layout and the checker confirmed it. "
        strip = " Only a strip one tile wide was found." if finding.wide else ""
        return f"{found}It wins on the deal that turns up each colour's tiles in stitching order.{strip}"
    if finding.argument:
        return finding.argument.reason
    rectangles = _rectangles(finding)
    if finding.unsettled:
        searched = len(finding.ruled_out) - len(rectangles)
        parts = [f"full rectangles of {_listed(list(rectangles))}"] if rectangles else []
        parts += [f"{searched} board{'s' * (searched > 1)} with gaps"] * bool(searched)
        return finding.unsettled + (f" Ruled out so far: {'; '.join(parts)}." if parts else "")
    if isinstance(question, Question):
        return _one_board(question, rectangles[question], limit)
    if not question.needs_rectangle:
        lead = "" if finding.method == "argument" else "This rests on search. "
        shapes = f"shape{' but a strip' * finding.strips_aside} that the {len(question.tiles)} tiles can make"
        return f"{lead}Every {shapes} is ruled out, one bounding box after another."
    if not rectangles:
        return f"{len(question.tiles)} tiles make no rectangle but a strip."
    kinds: dict[str, list[Question]] = {}
    for each, proof in rectangles.items():
        kinds.setdefault(proof.name if isinstance(proof, Refutation) else "search", []).append(each)
    sentences = ["No rectangle works."]
    for kind, (first, *others) in kinds.items():
        sentences.append(f"Take {first.board}. {_one_board(first, rectangles[first], limit)}")
        if others:
            sentences.append(
                f"{'Search' if kind == 'search' else 'The same argument'} rules out {_listed(others)} too."
            )
    return " ".join(sentences)


def _one_board(question: Question, proof: Refutation | str, limit: Limit) -> str:
    if isinstance(proof, Refutation):
        return proof.reason
    words = f"This rests on search alone. {SOLVERS[proof]} rules out every {question.board} layout."
    with contextlib.suppress(GaveUp):
        words += _how_near(question, limit)
    return words


def _how_near(question: Question, limit: Limit) -> str:
    from quiltsolve.quilt.solvers.grid.solver import fewest_flaws

    flaws, proven = fewest_flaws(
        question, limit, _NEAR_NODES // len(question.tiles) // len(question.tiles.pips)
    )
    if flaws is None:
        return " Even with no need to stitch, no grid of pips meets the achievements." if proven else ""
    if flaws == 0:
        return " The pips can be laid, but no such grid can be coloured."
    best = "The best grid" if proven else "The best grid found"
    if question.rules.neighbours == "all":
        return f" {best} leaves {flaws} touching pair{'s' * (flaws > 1)} unstitched."
    return f" {best} falls into {flaws + 1} unstitched pieces."
