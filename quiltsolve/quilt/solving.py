"""`possible`: try the methods cheapest first, and check what they find."""

import threading
from collections.abc import Iterable
from typing import NamedTuple

from quiltsolve.errors import InputError, quoted
from quiltsolve.quilt.answer import Answer, Verdict
from quiltsolve.quilt.board import Cell
from quiltsolve.quilt.checker import examine
from quiltsolve.quilt.layout import Layout, layout_of, stitches_of, tiles_of
from quiltsolve.quilt.question import FreeQuestion, Question, pose, squarest_board
from quiltsolve.quilt.rules import AS_WRITTEN, Rules
from quiltsolve.quilt.search.arguments import refute, wrong_shape
from quiltsolve.quilt.search.budget import Budget, GaveUp
from quiltsolve.render.quilt import Picture
from quiltsolve.values import choose, duration, whole_number


class _Outcome(NamedTuple):
    verdict: Verdict
    method: str
    reason: str
    layout: Layout | None = None
    order: list[Cell] | None = None


def possible(
    *achievements: str | Iterable[str],
    rules: Rules = AS_WRITTEN,
    tiles: str = "nestortiles",
    shape: tuple[int, int] | str | None = None,
    time_limit: float = 60,
    method: str = "auto",
    seed: int | None = None,
    stop: threading.Event | None = None,
) -> Answer:
    """Is there a deal on which a player can win with all these achievements in one quilt?

    achievements: names, or lists of names. None at all asks for a plain win.
    tiles: "nestortiles", "piecepack", "piecepack:SUITS" or "CxP".
    shape: the rows and columns of a full rectangle. The square achievements need none.
    time_limit: in seconds. After it, or once `stop` is set, the verdict is "unknown".
    method: "auto" tries counting arguments and then CP-SAT; "cpsat" goes straight to the search.
    seed: the same seed gives the same layout. None is 0.

    Raises `InputError` for a question that makes no sense or is too large.
    """
    if stop is not None and not hasattr(stop, "is_set"):
        raise InputError(f"stop must be a threading.Event, not {quoted(stop)}")
    budget = Budget(duration(time_limit, "the time limit"), stop)
    method = choose(method, ["auto", "cpsat"], "method")
    seed = 0 if seed is None else whole_number(seed, "the seed", -(2**63), 2**64 - 1)
    question = pose(_names(achievements), rules, tiles, shape)
    outcome = _settle(question, method, budget, seed)
    return Answer(**outcome._asdict(), seconds=budget.spent(), _picture=_picture(question, outcome))


def _names(arguments: Iterable[object]) -> list[object]:
    names: list[object] = []
    for item in arguments:
        names.extend(item if isinstance(item, Iterable) and not isinstance(item, str) else [item])
    return names


def _settle(question: Question | FreeQuestion, method: str, budget: Budget, seed: int) -> _Outcome:
    if isinstance(question, FreeQuestion):
        return _Outcome("unknown", "none", _needs_shape(question))
    if reason := wrong_shape(question) or (method == "auto" and refute(question)):
        return _Outcome("impossible", "argument", reason)
    try:
        budget.check()
        from quiltsolve.quilt.search.cpsat import search  # OR-Tools takes half a second to load

        quilt = search(question, budget, seed)
    except GaveUp as error:
        return _Outcome("unknown", "cpsat", str(error))
    if quilt is None:
        reason = f"A complete search with CP-SAT rules out every {question.board} layout of these tiles."
        return _Outcome("impossible", "cpsat", reason)
    layout = layout_of(quilt)
    reason = (
        "CP-SAT found this layout and the checker confirmed it. "
        "It wins on the deal that turns up each colour's tiles in stitching order."
    )
    return _Outcome("possible", "cpsat", reason, layout, _confirmed_order(question, layout))


def _needs_shape(question: FreeQuestion) -> str:
    if any(goal.holes for goal in question.achievements):
        return (
            "Only full rectangles, given with --shape, can be searched, and they have no hole. "
            "To test a layout of your own, use `quilt check`."
        )
    return (
        "Only full rectangles of a given size can be searched. "
        f"Give one with --shape, such as --shape {squarest_board(question.tiles)}."
    )


def _confirmed_order(question: Question, layout: Layout) -> list[Cell]:
    """The stitching order of a solver's layout, which no user sees unless the plain checker accepts it."""
    quilt = tiles_of(layout)
    found = examine(quilt, question.tiles, question.rules, any_square=question.tiles.side is not None)
    unearned = [goal.name for goal in question.achievements if goal.name not in found.achievements]
    if found.fault or unearned or list(quilt) != question.board.cells():
        fault = found.fault or f"It is no {' '.join(unearned) or question.board}."
        raise RuntimeError(f"bug in quiltsolve: the checker rejects {layout!r}. {fault}")
    return found.order


def _picture(question: Question | FreeQuestion, outcome: _Outcome) -> Picture:
    goals = " + ".join(goal.name for goal in question.achievements) or "a plain win"
    shape = f"shape {question.board}" if isinstance(question, Question) else "any shape"
    layout = outcome.layout
    return Picture(
        verdict=outcome.verdict.capitalize(),
        good={"possible": True, "impossible": False}.get(outcome.verdict),
        subject=goals,
        setting=f"{question.tiles}; {shape}; {question.rules}",
        reason=outcome.reason,
        shape=layout.shape if layout else (0, 0),
        tiles=tiles_of(layout) if layout else {},
        stitches=stitches_of(layout, question.tiles, question.rules) if layout else [],
        order=outcome.order or [],
    )
