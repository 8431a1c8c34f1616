"""A search's finding, in words."""

import contextlib

from quiltsolve.quilt.model.board import Board
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.proof.finding import Finding, Refutation
from quiltsolve.runtime.limit import GaveUp, Limit

SOLVERS = {
    "dfs": "The depth-first search",
    "cpsat": "CP-SAT",
    "sweep": "A beam search",
    "greedy": "A greedy search",
    "local": "A local search",
    "latin": "A search among Latin squares",
    "sat": "The SAT solver",
}

_NEAR_NODES = 40_000_000  # shared out over the cells, since a node costs more on a larger board
_MOST_NAMED = 6


def _rectangles(finding: Finding) -> dict[Problem, Refutation | str]:
    """The full rectangles that are ruled out, the squarest first."""
    boards = sorted((q for q in finding.ruled_out if q.is_rectangle), key=lambda q: (max(q.board), q.board))
    return {problem: finding.ruled_out[problem] for problem in boards}


def main_argument(finding: Finding) -> Refutation | None:
    """The argument to draw: the one for every shape, or else for the only or the squarest outline."""
    if finding.quilt or finding.unsettled:
        return None
    if len(finding.ruled_out) == 1:
        [first] = finding.ruled_out.values()
    elif finding.argument or all(problem.is_rectangle for problem in finding.ruled_out):
        first = finding.argument or next(iter(_rectangles(finding).values()), "")
    else:
        return None
    return first if isinstance(first, Refutation) else None


def listed(boards: list[Board]) -> str:
    """Such as "6x10 and 2x30 (either way round)"."""
    wide = [board for board in boards if board.rows <= board.columns]
    in_pairs = len(wide) < len(boards) and {board[::-1] for board in boards} == set(boards)
    names = list(map(str, wide if in_pairs else boards))
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]])) + " (either way round)" * in_pairs


def _so_far(finding: Finding) -> str:
    rectangles = [problem.board for problem in _rectangles(finding)]
    boxes = [problem.board for problem in finding.ruled_out if problem.spare and not problem.gaps]
    parts = [f"filling {listed(rectangles)}"] if rectangles else []
    parts += [f"any shape that spans just {listed(boxes)}"] if boxes else []
    return f" Ruled out so far: {'; '.join(parts)}." if parts else ""


def explain(problem: Problem, finding: Finding, limit: Limit) -> str:
    """The reason for the verdict. One that rests on search alone says how near one can get."""
    if finding.argument:
        return finding.argument.reason
    if problem.is_under_way:
        return _about_play(problem, finding)
    if finding.quilt:
        found = f"{SOLVERS[finding.method]} found this layout and the checker confirmed it. "
        strip = " Only a strip one tile wide was found." if finding.wide else ""
        return f"{found}It wins on the deal that turns up each colour's tiles in stitching order.{strip}"
    rectangles = _rectangles(finding)
    if finding.unsettled and not problem.is_free:
        outline = "the pattern" if problem.has_pattern else f"the {problem.board}"
        return f"{finding.unsettled} Still open: {outline}, which no argument that was tried rules out."
    if finding.unsettled:
        return finding.unsettled + _so_far(finding)
    if not problem.is_free:
        return _one_board(problem, finding.ruled_out[problem], limit)
    if not problem.needs_rectangle:
        lead = "" if finding.method == "argument" else "This rests on search. "
        shapes = "shape but a strip" if finding.strips_aside else "shape"
        shapes += f" that the {len(problem.tiles)} tiles can make"
        return f"{lead}Every {shapes} is ruled out, one bounding box after another."
    if not rectangles:
        return f"{len(problem.tiles)} tiles make no rectangle but a strip."
    kinds: dict[str, list[Problem]] = {}
    for each, proof in rectangles.items():
        kinds.setdefault(proof.name if isinstance(proof, Refutation) else "search", []).append(each)
    sentences = [f"The {len(problem.tiles)} tiles can fill {len(rectangles)} rectangles, and none works."]
    if len(rectangles) == 1:
        sentences = []
    for first, *others in kinds.values():
        why = _one_board(first, rectangles[first], limit)
        alike = f"One reason covers {listed([each.board for each in (first, *others)])}. " if others else ""
        sentences.append(f"{alike}Take {first.board}. {why}")
    return " ".join(sentences)


def _about_play(problem: Problem, finding: Finding) -> str:
    solver = SOLVERS[finding.method]
    if finding.quilt:
        when = "" if problem.stacks else " It wins if the tiles turn up in this order."
        return f"{solver} found these moves and the checker replayed them.{when}"
    ways = "to play this deal" if problem.stacks else "to finish this quilt, in any order of the tiles"
    return finding.unsettled or f"This rests on search alone. {solver} rules out every way {ways}."


def _one_board(problem: Problem, proof: Refutation | str, limit: Limit) -> str:
    if isinstance(proof, Refutation):
        return proof.reason
    layouts = "layout of the pattern" if problem.has_pattern else f"{problem.board} layout"
    words = f"This rests on search alone. {SOLVERS[proof]} rules out every {layouts}."
    if not problem.gaps and len(problem.achievements) == len(problem.goals):  # else the clash says more
        with contextlib.suppress(GaveUp):
            words += _how_near(problem, limit)
    return words


def _how_near(problem: Problem, limit: Limit) -> str:
    from quiltsolve.quilt.solvers.dfs.solver import fewest_flaws

    flaws, proven = fewest_flaws(problem, limit, _NEAR_NODES // len(problem.tiles) // len(problem.tiles.pips))
    if flaws is None:
        return " Even with no need to stitch, no grid of pips meets the achievements." if proven else ""
    if flaws == 0:
        return " The pips can be laid, but no such grid can be coloured."
    best = "The best grid" if proven else "The best grid found"
    if problem.rules.neighbours == "all":
        return f" {best} leaves {flaws} touching {'pair' if flaws == 1 else 'pairs'} unstitched."
    return f" {best} falls into {flaws + 1} unstitched pieces."
