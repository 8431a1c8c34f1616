"""The part of a deal or of a start that is to blame for an "impossible", as the fields of a picture."""

from typing import Any, NamedTuple

from quiltsolve.quilt.model.board import Cell
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.model.tiles import Tile
from quiltsolve.quilt.proof.checkers.argument_checker import reach, spoilt
from quiltsolve.quilt.proof.checkers.measures import span_of
from quiltsolve.quilt.proof.judge import question_of


class _FaceDown(NamedTuple):
    colour: int
    name: str
    pip: None = None

    def __str__(self) -> str:
        return f"{self.name}?"


def table_clash(problem: Problem) -> tuple[str, dict[str, Any]]:
    """The words to lead with, if a part is enough, and what to draw."""
    question = question_of(problem)
    ends = reach(question)
    if problem.stacks and all(len(laid) < len(problem.tiles) for laid in ends):
        return _stuck(problem, ends)
    if not problem.laid:
        return "", _stacks(problem, set(problem.tiles), set())
    start = problem.tiles.named(problem.laid)
    fields = {"shape": span_of(start), "pattern": start, "pattern_title": "On the table"}
    if not (broken := next(spoilt(question), None)):
        return "", fields
    needed = dict(start)
    for cell in start:
        fewer = {at: tile for at, tile in needed.items() if at != cell}
        if broken in spoilt(question._replace(start=fewer)):
            needed = fewer
    *others, last = map(str, needed.values())
    return f"{', '.join(others)} and {last} clash with {broken['achievement']}.", fields | {
        "marked": list(needed)
    }


def _stuck(problem: Problem, ends: list[set[Tile]]) -> tuple[str, dict[str, Any]]:
    def face_up(laid: set[Tile]) -> set[Tile]:
        return {tile for stack in problem.stacks or () for tile in [t for t in stack if t not in laid][:1]}

    seen = set().union(*ends, *map(face_up, ends)).difference(problem.laid.values())
    rest = len(problem.tiles) - len(problem.laid) - len(seen)
    top = (
        "The top tile of the stacks loses"
        if len(seen) == 1
        else f"The top {len(seen)} tiles of the stacks lose"
    )
    words = f"{top} this deal, however the other {rest} lie." if rest > 1 else ""
    return words, _stacks(problem, seen, face_up(max(ends, key=len)))


def _stacks(problem: Problem, shown: set[Tile], marked: set[Tile]) -> dict[str, Any]:
    """A stack a row, with the pips of only the tiles that are `shown`."""
    stacks = problem.waiting()
    tiles: dict[Cell, Tile] = {
        (row, column): tile for row, stack in enumerate(stacks) for column, tile in enumerate(stack)
    }
    pins = {
        cell: tile if tile in shown else _FaceDown(tile.colour, problem.tiles.colour_name(tile.colour))
        for cell, tile in problem.tiles.named(tiles).items()
    }
    return {
        "shape": (len(stacks), max(map(len, stacks), default=0)),
        "pattern": pins,
        "pattern_title": "The stacks, face-up tiles on the left",
        "marked": [cell for cell, tile in tiles.items() if tile in marked],
    }
