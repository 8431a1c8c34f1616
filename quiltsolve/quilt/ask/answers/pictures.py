"""A problem, and a quilt that answers it, as a plain picture."""

from typing import Any

from quiltsolve.quilt.draw.picture import Picture
from quiltsolve.quilt.model.goals.achievements import constraints_of
from quiltsolve.quilt.model.goals.constraints import Full, Pinned
from quiltsolve.quilt.model.layout import Layout, layout_of, stitches_of
from quiltsolve.quilt.model.pattern import pins_of
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.proof.certificate import pattern_in

# A picture is seen away from the command line.
_FLAGS_IN_WORDS = {
    "with --neighbours one": "if one stitch for each new tile is enough",
    "with --neighbours all": "if every touching pair is a stitch",
    "with --wrap": "if pips wrap round",
    "with --corners": "if corners touch",
    "without --corners": "if corners do not touch",
    "--time-limit": "time limit",
}


def without_flags(reason: str) -> str:
    for flag, words in _FLAGS_IN_WORDS.items():
        reason = reason.replace(flag, words)
    return reason


def shape_in_words(problem: Problem) -> str:
    if problem.is_free:
        return "any shape"
    return f"a pattern of {problem.board}" if problem.has_pattern else f"shape {problem.board}"


def demands_of(problem: Problem) -> list[str]:
    """What the goals ask, in words that stand alone. Pins are drawn instead."""
    side = problem.tiles.colours
    constraints = dict.fromkeys(each for goal in problem.goals for each in constraints_of(goal))
    return [
        f"a full {side}x{side} square" if each == Full(square=True) else each.summary
        for each in constraints
        if not isinstance(each, Pinned)
    ]


def layout_for(problem: Problem, quilt: Quilt) -> Layout:
    """With the set's names, and with a pattern's empty margins."""
    return layout_of(problem.tiles.named(quilt), problem.board if problem.gaps else None)


def quilt_fields(problem: Problem, quilt: Quilt) -> dict[str, Any]:
    """The fields of a picture that show a quilt."""
    if not quilt:
        return {}
    layout = layout_for(problem, quilt)
    stitches = stitches_of(layout, problem.tiles, problem.rules)
    return {"shape": layout.shape, "tiles": problem.tiles.named(quilt), "stitches": stitches}


def picture_of(problem: Problem, **fields: Any) -> Picture:
    """A picture that states the problem. `fields` add to that, or replace it."""
    given = ["this deal"] if problem.stacks else []
    if problem.laid:
        given.append(f"{len(problem.laid)} laid")
    stated: dict[str, Any] = {
        "subject": problem.subject,
        "setting": "; ".join([str(problem.tiles), *given, shape_in_words(problem), str(problem.rules)]),
        "reading": problem.rules,
        "demands": demands_of(problem),
    }
    if problem.has_pattern:
        stated |= {"shape": problem.board, "pattern": pins_of(pattern_in(problem), problem.tiles)}
    return Picture(**(stated | fields))
