"""A quilt under way: what is asked, what is laid, and the deal if it is known."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from quiltsolve.errors import InputError
from quiltsolve.quilt.model.board import Cell
from quiltsolve.quilt.model.deal import Deal, Stacks, set_of, stacks_of
from quiltsolve.quilt.model.layout import Layout, tiles_of
from quiltsolve.quilt.model.problem import FreeQuestion, Question, pose
from quiltsolve.quilt.model.readings import Rules, touching_steps
from quiltsolve.quilt.model.tiles import Tile

# A set of tiles is one 128-bit word, and a set of pips lies in one 64-bit word.
MAX_TILES, MAX_PIPS = 128, 32

Quilt = dict[Cell, Tile]


@dataclass(frozen=True)
class Position:
    question: Question | FreeQuestion
    laid: Quilt  # in an order in which it can be played
    stacks: Stacks | None = None  # whole, with the tiles that are laid

    def waiting(self) -> list[list[Tile]]:
        """The tiles not yet laid: the rest of each stack, or with no deal each tile as a stack of its own."""
        used = set(self.laid.values())
        stacks = self.stacks or [(tile,) for tile in self.question.tiles]
        return [rest for stack in stacks if (rest := [tile for tile in stack if tile not in used])]


def set_out(
    names: Iterable[object], rules: object, tiles: object, shape: object, deal: Deal | None, start: object
) -> Position:
    """The position that a user's words mean. A deal fixes the tile set."""
    names = list(names)
    question = pose(names, rules, set_of(deal) if deal else "nestortiles" if tiles is None else tiles, shape)
    if deal and tiles is not None and (asked := pose(names, rules, tiles, None).tiles) != question.tiles:
        raise InputError(f"the deal has {set_of(deal)}, but the tile set that is asked for has {asked}")
    if len(question.tiles) > MAX_TILES or len(question.tiles.pips) > MAX_PIPS:
        raise InputError(
            f"the solitaire is played with at most {MAX_TILES} tiles and {MAX_PIPS} pip counts, "
            f"not {question.tiles}"
        )
    stacks = stacks_of(deal, question.tiles) if deal else None
    quilt = {} if start is None else at_origin(tiles_of(Layout(start)))  # type: ignore[arg-type]
    return Position(question, in_playing_order(quilt, question, stacks), stacks)


def at_origin(quilt: Mapping[Cell, Tile]) -> Quilt:
    """The quilt moved so that its top row and left column are 0."""
    top, left = (min((cell[axis] for cell in quilt), default=0) for axis in (0, 1))
    return {(row - top, column - left): tile for (row, column), tile in quilt.items()}


def touching(cell: Cell, rules: Rules) -> list[Cell]:
    """Along the edges first."""
    steps = sorted(touching_steps(rules), key=all)
    return [(cell[0] + way * down, cell[1] + way * across) for down, across in steps for way in (-1, 1)]


def is_stitch(a: Tile, b: Tile, question: Question | FreeQuestion) -> bool:
    return a.colour != b.colour and b.pip in question.stitchable[a.pip]


def objection(tile: Tile, cell: Cell, quilt: Quilt, question: Question | FreeQuestion) -> str | None:
    """Why the rules forbid this stitch, if they do."""
    if cell in quilt:
        return f"{tile} cannot lie where {quilt[cell]} is"
    beside = [quilt[other] for other in touching(cell, question.rules) if other in quilt]
    misfits = [other for other in beside if not is_stitch(tile, other, question)]
    if quilt and not beside:
        return f"{tile} would not touch the quilt"
    if misfits and (question.rules.neighbours == "all" or misfits == beside):
        names = " or ".join(map(str, misfits))
        return f"{tile} cannot be stitched to {names}: a stitch joins two colours, one pip apart"
    return None


def in_playing_order(
    quilt: Quilt, question: Question | FreeQuestion, stacks: Stacks | None, start: Quilt | None = None
) -> Quilt:
    """The quilt in an order that can be played, after `start`. Raises `InputError` if there is none."""
    names = list(quilt.values())
    for cell, tile in quilt.items():
        if tile not in question.tiles:
            raise InputError(f"the quilt has {tile}, which is not in the set of {question.tiles}")
        if names.count(tile) > 1:
            raise InputError(f"the quilt has {tile} twice")
        if fault := objection(tile, cell, {at: t for at, t in quilt.items() if at != cell}, question):
            raise InputError(f"no legal play gives this quilt: {fault}")
    above = {lower: upper for stack in stacks or () for upper, lower in pairwise(stack)}
    for tile in names:
        if tile in above and above[tile] not in names:
            raise InputError(
                f"the quilt has {tile}, but in the deal it lies under {above[tile]}, which is not laid"
            )
    furthest: Quilt = {}
    for first in [start] if start else ({cell: tile} for cell, tile in quilt.items() if tile not in above):
        furthest = max(furthest, _played_from(first, quilt, question, above), key=len)
        if len(furthest) == len(quilt):
            break
    for tile in names:
        if tile not in furthest.values() and (tile not in above or above[tile] in furthest.values()):
            when = " by the time that the deal turns it up" if stacks else ""
            raise InputError(f"no legal play gives this quilt: no stitches join {tile} to the rest{when}")
    return furthest


def _played_from(
    first: Quilt, quilt: Quilt, question: Question | FreeQuestion, above: dict[Tile, Tile]
) -> Quilt:
    """Laying a tile never stops another of the same quilt, so any order gets equally far."""
    played, used, before = dict(first), {*first.values(), None}, 0
    while len(played) > before:
        before = len(played)
        for cell, tile in quilt.items():
            if tile not in used and above.get(tile) in used and not objection(tile, cell, played, question):
                played[cell] = tile
                used.add(tile)
    return played
