"""A problem with a known outline as a formula for any SAT solver. It is the encoding that proofs use."""

from collections.abc import Sequence

from quiltsolve.errors import InputError
from quiltsolve.proofs.plain.formula import FALSE, TRUE, Formula
from quiltsolve.quilt.model.goals.primitives import Symmetry
from quiltsolve.quilt.model.parse import need_outline
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.proof.checkers.encoding import LEMMAS, Encoding
from quiltsolve.quilt.proof.judge import question_of

MAX_TILES = 150


class _WithPySat(Formula):
    """With PySAT's cardinality encodings, which `check.py` must do without."""

    def between(self, least: int, most: int, literals: Sequence[int]) -> None:
        from pysat.card import CardEnc, EncType

        certain, open_ = literals.count(TRUE), [each for each in literals if each not in (TRUE, FALSE)]
        least, most = least - certain, most - certain
        if most < 0 or least > len(open_):
            self.add()
            return
        for encode, bound, binds in (
            (CardEnc.atleast, least, least > 0),
            (CardEnc.atmost, most, most < len(open_)),
        ):
            if binds:
                encoded = encode(open_, bound, top_id=self.variables, encoding=EncType.seqcounter)
                self.variables = max(self.variables, encoded.nv)
                self.clauses += encoded.clauses

    def at_most_one(self, literals: Sequence[int]) -> None:
        self.between(0, 1, literals)


def to_dimacs(problem: Problem, break_symmetry: bool = False) -> str:
    """A formula whose solutions are the winning layouts. Comments name the tile variables."""
    tiles = problem.tiles
    need_outline(problem, "a DIMACS formula")
    if len(tiles) > MAX_TILES:
        raise InputError(f"a DIMACS formula takes at most {MAX_TILES} tiles, and the set has {len(tiles)}")
    question, formula = question_of(problem), _WithPySat()
    assert question.outline
    try:
        encoding = Encoding(question, question.outline, formula)
        for name in [name for name in LEMMAS if not name.endswith("-order")]:  # those drop layouts
            LEMMAS[name](encoding)
    except OverflowError as error:
        raise InputError(str(error), kind="range") from None
    if break_symmetry and problem.keeps(Symmetry.RECOLOUR):
        formula.add(encoding.colour[problem.cells[0]][0])

    subject = " ".join(problem.subject.split())  # a line break would end the comment
    shape = f"{'pattern' if problem.has_pattern else 'shape'} {problem.board}"
    lines = [f"c Psychedelic Quilt: {subject}; {tiles}; {shape}; {problem.rules}"]
    lines.append("c Each line 'c tile VARIABLE ROW COLUMN NAME' puts that tile on that cell, counted from 0.")
    for (row, column), here in encoding.at.items():
        lines += [f"c tile {variable} {row} {column} {tile}" for tile, variable in here.items()]
    return "\n".join([*lines, formula.dimacs()])
