"""Why patches cannot be packed: three counting arguments, and a formula for all else."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from quiltsolve.patchwork.studies.packing.proof.rules import (
    Cell,
    Cells,
    Question,
    check_moves,
    images,
    places,
    read_question,
    size,
    targets,
)
from quiltsolve.proofs.plain.cases import Facts, Theory, check_impossible, need
from quiltsolve.proofs.plain.formula import Formula


def cases(question: Question) -> dict[str, Cells]:
    """The targets. If a turn or flip keeps the quilt as it is, a target stands for its image too."""
    found: dict[str, Cells] = {}
    for name, target in targets(question).items():
        pairs = zip(images(question.empty), images(target), strict=True)
        if not any(empty == question.empty and image in found.values() for empty, image in pairs):
            found[name] = target
    return found


def most_bare(question: Question) -> int:
    """How many cells of the target can stay without a patch: all that the patches leave, or the leather's."""
    return (
        len(question.empty) - sum(map(size, question.patches)) if question.goal == "fit" else question.leather
    )


def area(question: Question, target: Cells | None) -> Facts:
    """There is too much to fit, or too little to cover even the smallest target."""
    cloth = sum(map(size, question.patches)) + question.leather
    cells = min(map(len, targets(question).values() if target is None else [target]))
    if cloth > cells if question.goal == "fit" else cloth < cells:
        yield {"cloth": cloth, "cells": cells}


def out_of_reach(question: Question, target: Cells | None) -> Facts:
    """A patch that must be sewn has no place, or too many cells lie under no place of any patch."""
    if target is not None:
        ways = {patch: places(patch, question.empty) for patch in question.patches}
        if question.goal == "fit":
            yield from ({"patch": patch} for patch in ways if not ways[patch])
        bare = target.difference(*(cells for each in ways.values() for cells in each))
        if len(bare) > most_bare(question):
            yield {"cells": sorted(bare)}


def pocket(question: Question, target: Cells | None) -> Facts:
    """A patch lies wholly in or out of a walled-in pocket, and no choice of them comes near its size."""
    totals = {0}
    for patch in question.patches:
        totals |= {total + size(patch) for total in totals}
    left = set(question.empty if target == question.empty else ())
    while left:
        cells = [min(left)]
        for row, column in cells:
            left.discard((row, column))
            beside = {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
            cells += sorted(beside & left - set(cells))
        if not any(len(cells) - most_bare(question) <= total <= len(cells) for total in totals):
            yield {"cells": sorted(cells)}


def mirrored_patch(question: Question, target: Cells, ways: dict[int, dict[Cells, int]], f: Formula) -> None:
    """A turn or flip that keeps the quilt and the target turns each packing into another.

    So one patch, here the largest, may be kept to the first of each set of places that mirror each other.
    """
    pairs = zip(images(question.empty), images(target), strict=True)
    keeps = [pair == (question.empty, target) for pair in pairs]
    for patch in sorted(ways, key=lambda patch: (size(patch), len(ways[patch])))[-1:]:
        for cells, sewn in ways[patch].items():
            if any(
                kept and sorted(image) < sorted(cells)
                for kept, image in zip(keeps, images(cells), strict=True)
            ):
                f.add(-sewn)


LEMMAS = {"mirror": mirrored_patch}


def encode(question: Question, target: Cells, lemmas: list[str]) -> Formula:
    """A variable for each place of each patch. The formula can be satisfied exactly if there is a packing."""
    f = Formula()
    ways = {patch: {cells: f.new() for cells in places(patch, question.empty)} for patch in question.patches}
    for choice in ways.values():
        (f.exactly_one if question.goal == "fit" else f.at_most_one)(list(choice.values()))
    bare: dict[Cell, int] = {}
    for cell in sorted(question.empty):
        under = [f.any_of(*(sewn for cells, sewn in each.items() if cell in cells)) for each in ways.values()]
        f.at_most_one(under)
        bare[cell] = -f.any_of(*under)
    if question.leather > most_bare(question):  # no room is left for the leather
        f.add()
    else:
        f.between(0, most_bare(question), [bare[cell] for cell in sorted(target)])
    for name in lemmas:
        LEMMAS[name](question, target, ways, f)
    return f


def theory_of(question: Question) -> Theory:
    arguments = {"area": area, "out-of-reach": out_of_reach, "pocket": pocket}
    bound = {name: partial(argument, question) for name, argument in arguments.items()}
    return Theory(partial(cases, question), bound, partial(encode, question))


def check(certificate: Mapping[str, Any], check_formula: Callable[[str, Formula], None]) -> str:
    """Returns why the verdict holds, or raises `Rejected`."""
    question = read_question(certificate["question"])
    if certificate["verdict"] == "possible":
        check_moves(question, certificate["moves"])
        return "Its moves can be made, and reach the goal."
    need(
        certificate["verdict"] == "impossible" and "moves" not in certificate, "Its verdict does not suit it."
    )
    return check_impossible(theory_of(question), certificate, check_formula)
