"""Checking a certificate: a layout for "possible", and for "impossible" a proof that covers every shape."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from quiltsolve.proofs.plain.cases import Theory, check_impossible, need
from quiltsolve.proofs.plain.formula import Formula
from quiltsolve.quilt.proof.checkers.argument_checker import ARGUMENTS, argue
from quiltsolve.quilt.proof.checkers.encoding import encode
from quiltsolve.quilt.proof.checkers.layout_checker import examine_answer
from quiltsolve.quilt.proof.checkers.outline import Outline, Surroundings, outline_of
from quiltsolve.quilt.proof.checkers.question import Question, read_grid, read_question, read_tile


def cases(question: Question) -> dict[str, Outline]:
    """The known outline, or else every bounding box that the quilt can have.

    After the start, or the first tile, each tile touches one that is laid. So it adds at most a row or a
    column to the box; or both, if corners touch. Where there is a start, and no goal is about the box, one
    case takes in all the cells that can be reached.
    """
    if question.outline:
        return {str(question.outline): question.outline}
    size, begun = len(question.tiles), question.start or [(0, 0)]
    span, left = outline_of(begun), size - len(begun)
    if question.start and left and not question.each("full", "within", "symmetric", "equal-totals"):
        return {"surroundings": Surroundings(span, left, question.rules.corners)}
    found = {}
    for rows in range(len(span.rows), len(span.rows) + left + 1):
        more = left if question.rules.corners else left - (rows - len(span.rows))
        widths = range(max(len(span.columns), -(-size // rows)), len(span.columns) + more + 1)
        for columns in widths[:1] if question.each("full") else widths:
            if any(rows > goal.value[0] or columns > goal.value[1] for goal in question.each("within")):
                break
            if rows * columns == size or not question.each("full"):
                found[f"{rows}x{columns}"] = Outline(range(rows), range(columns))
    return found


def theory_of(question: Question) -> Theory:
    arguments = {name: partial(argue, name, question) for name in ARGUMENTS}
    return Theory(partial(cases, question), arguments, partial(encode, question))


def check(certificate: Mapping[str, Any], check_formula: Callable[[str, Formula], None]) -> str:
    """Returns why the verdict holds, or raises `Rejected`."""
    if certificate["verdict"] == "impossible":
        need("layout" not in certificate, "It holds a layout, which cannot show that.")
        return check_impossible(theory_of(read_question(certificate["question"])), certificate, check_formula)
    quilt = read_grid(certificate.get("layout"))
    need(certificate["verdict"] == "possible" and quilt, "It holds no layout.")
    question = read_question(certificate["question"], quilt.values())
    if in_order := question.start or question.stacks:
        order = [read_tile(name) for name in certificate.get("order", [])]
        need(sorted(order) == sorted(quilt.values()), "Its order does not name each tile once.")
        quilt = dict(sorted(quilt.items(), key=lambda placed: order.index(placed[1])))
    fault = examine_answer(question, quilt).fault
    need(not fault, str(fault))
    return f"The plain checker {'replays its moves' if in_order else 'accepts its layout'}."
