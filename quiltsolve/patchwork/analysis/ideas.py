"""The ideas by which players explain a move. Each is looked for in the two lines, and told only if found.

"You" is the player to move. `a` names the better move and `b` the other.
"""

import itertools
from collections.abc import Callable
from typing import NamedTuple

from quiltsolve.patchwork.analysis.ledger import Step, player_at
from quiltsolve.patchwork.draw.names import full_name
from quiltsolve.patchwork.model.bitboard import count_placements
from quiltsolve.patchwork.model.circle import patches_in
from quiltsolve.patchwork.model.patches import BOXES, INCOME_SPACES, ON_OFFER, Patch
from quiltsolve.patchwork.model.state import State, count_decisions, is_over
from quiltsolve.patchwork.model.worth import rate

_WORTH_HAVING = 2  # points a space: less than this, and a patch is no prize


class Lines(NamedTuple):
    better: list[Step]
    worse: list[Step]
    a: str
    b: str

    @property
    def you(self) -> int:
        return self.better[0].seat

    @property
    def start(self) -> State:
        return self.better[0].before

    @property
    def patches(self) -> list[Patch]:
        return BOXES[self.start.circle.box]

    def name(self, patch: int) -> str:
        return full_name(patch, self.start.circle.box)


def purchases(line: list[Step], seat: int) -> dict[int, Step]:
    """The patches that a player buys, in their order."""
    return {step.move.patch: step for step in line if step.seat == seat and step.move.patch}


def _offer(state: State) -> list[int]:
    return patches_in(state.circle)[:ON_OFFER]


def _prizes(lines: Lines) -> dict[int, Step]:
    """The good patches that the opponent gets only after the worse move."""
    anyway = purchases(lines.better, 1 - lines.you)
    return {
        patch: step
        for patch, step in purchases(lines.worse, 1 - lines.you).items()
        if patch not in anyway and rate(step.before.circle.box, patch, step.before.mover.time) > _WORTH_HAVING
    }


def contested_patch(lines: Lines) -> str | None:
    """The patch that the better move denies, that the other hands over, or that changes hands later."""
    prizes, yours = _prizes(lines), purchases(lines.better, lines.you)
    if lines.better[0].move.patch in prizes:
        return f"buying {lines.a} also denies it to the opponent, who gets it after {lines.b}"
    pawn_moved = lines.worse[0].move.patch is not None
    for patch, step in prizes.items():
        brought_up = patch in _offer(lines.worse[0].after) and patch not in _offer(lines.start)
        if pawn_moved and brought_up and step.before.circle == lines.worse[0].after.circle:
            return f"{lines.b} moves the pawn up to {lines.name(patch)}, and hands it to the opponent"
    for patch in prizes:
        if patch in yours:
            return f"{lines.name(patch)} is yours after {lines.a}, and the opponent's after {lines.b}"
    return None


def passing(lines: Lines) -> str | None:
    """Why the better move is to advance: to save up, or because neither player wants to move the pawn."""
    passes = list(itertools.takewhile(lambda step: not step.move.patch, lines.better))
    if lines.better[0].move != "advance" or len(passes) == len(lines.better):
        return None
    first = lines.better[len(passes)]
    patch = first.move.patch or 0
    if first.seat == lines.you and lines.patches[patch].cost > lines.start.mover.buttons:
        return f"advancing saves up for {lines.name(patch)}, which you cannot pay for yet"
    by_choice = {step.seat for step in passes if step.move == "advance" and count_decisions(step.before) > 1}
    if len(by_choice) < 2:
        return None
    duel = "it is a duel of passing: both players could buy, and both wait"
    if first.seat == lines.you:
        return f"{duel}, until you take {lines.name(patch)} from space {first.before.mover.time}"
    reply = next((step for step in lines.better[len(passes) + 1 :] if step.move.patch), None)
    answer = f", and you answer with {lines.name(reply.move.patch or 0)}" if reply else ""
    return (
        f"{duel}. The opponent gives way with {lines.name(patch)}"
        f"{answer if reply and reply.seat == lines.you else ''}"
    )


def _reaching(line: list[Step], seat: int, space: int) -> int | None:
    """How many moves of a line it takes until a player has reached a space."""
    return next((n for n, step in enumerate(line, 1) if player_at(step.after, seat).time >= space), None)


def payday(lines: Lines) -> str | None:
    """The next payday, if it pays more for a patch that only the better line has sewn by then."""
    you = lines.you
    space = next((space for space in INCOME_SPACES if space > lines.start.mover.time), 0)
    first, second = (line[: _reaching(line, you, space) or 0] for line in (lines.better, lines.worse))
    if not space or not first or not second:
        return None
    more, less = (player_at(line[-1].after, you).income for line in (first, second))
    sewn = [patch for patch in purchases(first, you) if patch not in purchases(second, you)]
    if more <= less:
        return None
    patch = max(sewn, key=lambda patch: lines.patches[patch].income)
    return (
        f"you reach the payday on space {space} with {lines.name(patch)} already sewn, "
        f"so it pays you {more} and not {less}"
    )


def _leather_taken(line: list[Step], seat: int) -> set[int]:
    """By its spaces on the track."""
    taken = [step.before.leather ^ step.after.leather for step in line if step.seat == seat]
    return {bits.bit_length() - 1 for bits in taken if bits}


def leather(lines: Lines) -> str | None:
    won = _leather_taken(lines.better, lines.you) & _leather_taken(lines.worse, 1 - lines.you)
    if not won:
        return None
    return f"you are first to the leather on space {min(won)}; after {lines.b} the opponent is"


def takes_bonus(line: list[Step], seat: int) -> bool:
    return player_at(line[-1].after, seat).bonus > player_at(line[0].before, seat).bonus


def seven(lines: Lines) -> str | None:
    """Who takes the 7x7 in each line."""

    def taker(line: list[Step]) -> str:
        if takes_bonus(line, lines.you):
            return "goes to you"
        if takes_bonus(line, 1 - lines.you):
            return "goes to the opponent"
        return "goes to nobody" if is_over(line[-1].after) else "is still open"

    first, second = taker(lines.better), taker(lines.worse)
    return None if first == second else f"after {lines.a} the 7x7 {first}; after {lines.b} it {second}"


def last_move(lines: Lines) -> str | None:
    """The better line leaves you the last move of the game, and a patch to buy with it."""
    if not (is_over(lines.better[-1].after) and is_over(lines.worse[-1].after)):
        return None
    first, second = (
        next((step for step in reversed(line) if not step.before.leather_due), line[0])
        for line in (lines.better, lines.worse)
    )
    if first.seat != lines.you or second.seat == lines.you or not first.move.patch:
        return None
    patch = lines.name(first.move.patch)
    return f"you get the last move of the game, and sew {patch} with it; after {lines.b} the opponent has it"


def room(lines: Lines) -> str | None:
    """A patch that you go on to sew, and for which the other move leaves no room."""
    quilt = player_at(lines.worse[0].after, lines.you).quilt
    for patch in purchases(lines.better[1:], lines.you):
        if patch != lines.worse[0].move.patch and not count_placements(quilt, patch):
            return f"{lines.b} leaves no room for {lines.name(patch)}, which you sew after {lines.a}"
    return None


# Each idea, with the entries of the ledger that it can account for.
IDEAS: dict[Callable[[Lines], str | None], tuple[str, ...]] = {
    seven: ("7x7",),
    room: ("cells", "packing", "income"),
    passing: ("income", "cells", "buttons", "time"),
    contested_patch: ("income", "cells", "buttons", "time"),
    payday: ("income",),
    last_move: ("cells",),
    leather: ("leather",),
}
