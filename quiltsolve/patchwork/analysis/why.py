"""Why one move is better than another: a small table of facts, and sentences made from them.

Nothing here judges. Each fact is counted on the position or read from a searched line.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from quiltsolve.patchwork.analysis.candidate import Candidate
from quiltsolve.patchwork.game.notation import Move, cell_names, read_move
from quiltsolve.patchwork.game.turns import counted
from quiltsolve.patchwork.model.bitboard import (
    empty_cells,
    fitting_patches,
    neighbours,
    outline,
    seven_square,
)
from quiltsolve.patchwork.model.circle import patches_in
from quiltsolve.patchwork.model.patches import EMPTY_CELL_PENALTY, ON_OFFER, PATCHES
from quiltsolve.patchwork.model.state import (
    PlayerState,
    State,
    bonus_is_open,
    count_moves,
    is_over,
    paydays_after,
    play,
)

_SPACES_TOLD = 12  # how far along the track the lines are told, unless they differ in the 7x7


class Comparison(NamedTuple):
    """Two moves, the better first. Each row has a name and a value for each of them."""

    moves: list[Candidate]
    titles: list[str]
    rows: dict[str, list[str]]

    def to_dict(self) -> dict[str, Any]:
        return {
            "moves": [Candidate.to_dict(move) for move in self.moves],
            "titles": self.titles[:],
            "rows": [{"name": name, "values": values[:]} for name, values in self.rows.items()],
        }


class _Effect(NamedTuple):
    """What a move does at once."""

    cells: int
    buttons: int  # what an advance earns, or minus a patch's cost
    income_to_come: int
    spaces: int
    moves_again: bool
    takes_leather: bool
    takes_bonus: bool
    next_offer: list[int]

    @property
    def points(self) -> int:
        return EMPTY_CELL_PENALTY * self.cells + self.buttons + self.income_to_come


class _Gains(NamedTuple):
    """What one player gets in a line."""

    patches: list[int]
    leather: int
    bonus: bool

    def __str__(self) -> str:
        items = [str(patch) for patch in self.patches]
        if items:
            items[0] = f"{'patch' if len(items) == 1 else 'patches'} {items[0]}"
        if self.leather:
            items.append("leather" if self.leather == 1 else f"{self.leather} leather patches")
        if self.bonus:
            items.append("the 7x7")
        return _listed(items) or "nothing"


def explain(state: State, moves: Sequence[Candidate]) -> tuple[list[str], Comparison | None]:
    """The sentences and the table for two moves, the better first. One move alone is only described."""
    effects = [_effect(state, each.move) for each in moves]
    if len(moves) == 1:
        lead = _no_choice(state) if count_moves(state) == 1 else f"the engine's view: {moves[0].outlook}"
        return [_sentence(lead), _sentence(f"{_name(moves[0].move)} {_brings(effects[0])}")], None

    same_decision = moves[0].move.patch == moves[1].move.patch
    names = [_name(each.move, with_cells=same_decision) for each in moves]
    sentences = [_verdict(names, *moves)]
    if same_decision:
        rows = _quilt_rows(state, moves)
        sentences.append(_quilt_sentence(rows))
    else:
        rows = _effect_rows(effects)
        sentences.append(
            "; ".join(f"{name} {_brings(each)}" for name, each in zip(names, effects, strict=True))
        )

    space, gains = _gains_until_common_space(state, [each.line for each in moves])
    rows[f"You get, until space {space}"] = [str(mine) for mine, _ in gains]
    rows["The opponent gets"] = [str(theirs) for _, theirs in gains]
    rows["Margin"] = [f"{each.margin:+.0f}" if each.exact else f"about {each.margin:+.1f}" for each in moves]
    if gains[0] != gains[1]:
        first, second = (f"you get {mine}, and the opponent {theirs}" for mine, theirs in gains)
        sentences.append(
            f"in the searched lines until space {space}, after {names[0]} {first}; after {names[1]} {second}"
        )
    titles = [name.capitalize() for name in names]
    return list(map(_sentence, sentences)), Comparison(list(moves), titles, rows)


def _name(move: Move, with_cells: bool = False) -> str:
    if not move.cells:
        return "advancing"
    piece = f"patch {move.patch}" if move.patch else "leather"
    return f"{piece} on {cell_names(move.cells).replace(',', ' ')}" if with_cells else piece


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _listed(items: Iterable[str]) -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def _no_choice(state: State) -> str:
    if state.leather_due:
        return "the leather must be sewn, and only one cell is empty"
    causes = [
        f"patch {patch} fits nowhere"
        if PATCHES[patch].cost <= state.mover.buttons
        else f"patch {patch} costs {PATCHES[patch].cost}"
        for patch in patches_in(state.circle)[:ON_OFFER]
    ]
    buttons = counted(state.mover.buttons, "button")
    return f"with {buttons} you can only advance: {_listed(causes) or 'no patch is left'}"


def _verdict(names: list[str], better: Candidate, worse: Candidate) -> str:
    first, second = names
    gap = better.margin - worse.margin
    if better.proven == "win" and worse.proven == "loss":
        tie = (
            ", both at equal scores, by who finishes first"
            if better.exact and worse.exact and not gap
            else ""
        )
        return f"{first} is a proven win and {second} a proven loss{tie}"
    if better.exact and worse.exact:
        if not gap:
            return f"{first} and {second} end with exactly the same margin"
        return f"{first} ends exactly {counted(round(gap), 'point')} better than {second}"
    if better.proven == "win" and not worse.proven:
        return f"{first} is a proven win, and {second} is not proven to be one"
    if worse.proven == "loss" and not better.proven:
        return f"{second} is a proven loss, and {first} is not proven to be one"
    if round(gap, 1) <= 0:
        return f"{first} and {second} look equally good"
    return f"{first} is expected to end {gap:.1f} points better than {second}"


def _player(state: State, seat: int) -> PlayerState:
    return state.mover if state.seat == seat else state.other


def _effect(state: State, move: Move) -> _Effect:
    after = play(state, read_move(move))
    was, now = state.mover, _player(after, state.seat)
    paid = now.income * (paydays_after(was.time) - paydays_after(now.time))
    return _Effect(
        cells=len(move.cells),
        buttons=now.buttons - was.buttons - paid,
        income_to_come=(now.income - was.income) * paydays_after(was.time),
        spaces=now.time - was.time,
        moves_again=after.seat == state.seat and not after.leather_due and not is_over(after),
        takes_leather=bool(after.leather_due),
        takes_bonus=now.bonus > was.bonus,
        next_offer=patches_in(after.circle)[:ON_OFFER],
    )


def _brings(effect: _Effect) -> str:
    lead = f"brings {counted(effect.points, 'point')} for {counted(effect.spaces, 'space')}"
    if effect.cells:
        income = f", {effect.income_to_come} in income to come" if effect.income_to_come else ""
        lead += f" ({counted(effect.cells, 'cell')}{income}, cost {-effect.buttons})"
    extras = {
        "lets you move again": effect.moves_again,
        "takes leather": effect.takes_leather,
        "takes the 7x7": effect.takes_bonus,
    }
    return _listed([lead, *(words for words, holds in extras.items() if holds)])


def _effect_rows(effects: list[_Effect]) -> dict[str, list[str]]:
    def row(value: Callable[[_Effect], object]) -> list[str]:
        return [str(value(effect)) for effect in effects]

    return {
        "Cells": row(lambda effect: effect.cells),
        "Buttons": row(lambda effect: f"{effect.buttons:+}"),
        "Income to come": row(lambda effect: effect.income_to_come),
        "Points from these": row(lambda effect: effect.points),
        "Spaces": row(lambda effect: effect.spaces),
        "You move again": row(lambda effect: "yes" if effect.moves_again else "no"),
        "Next offer": row(lambda effect: ", ".join(map(str, effect.next_offer)) or "none"),
    }


def _quilt_rows(state: State, moves: Sequence[Candidate]) -> dict[str, list[str]]:
    """For two placements of one patch: how well the quilt can be filled afterwards."""
    rows: dict[str, list[str]] = {}
    for after in (play(state, read_move(each.move)) for each in moves):
        empty = empty_cells(_player(after, state.seat).quilt)
        fitting = fitting_patches(empty)
        counts = {
            "Lone empty cells": (empty & ~neighbours(empty)).bit_count(),
            "Patches left that fit": sum(fitting >> patch & 1 for patch in patches_in(after.circle)),
            "Edges of empty space": outline(empty),
        }
        if bonus_is_open(state):
            counts["Cells short of a 7x7"] = min((empty & seven_square(at)).bit_count() for at in range(9))
        for name, number in counts.items():
            rows.setdefault(name, []).append(str(number))
    return rows


def _quilt_sentence(rows: dict[str, list[str]]) -> str:
    differences = [f"{name.lower()} ({a} against {b})" for name, (a, b) in rows.items() if a != b]
    if not differences:
        return "both sew the same piece, and leave quilts that are alike by simple counts"
    return f"both sew the same piece, and the quilts differ in {_listed(differences)}"


def _gains_until_common_space(
    state: State, lines: list[list[Move]]
) -> tuple[int, list[tuple[_Gains, _Gains]]]:
    """The gains of the mover and of the opponent in each line, up to a space that both lines reach."""
    walks = []
    for line in lines:
        states = [state]
        for move in line:
            states.append(play(states[-1], read_move(move)))
        walks.append((line, states))

    def gains(space: int) -> list[tuple[_Gains, _Gains]]:
        return [(_gains(*walk, state.seat, space), _gains(*walk, 1 - state.seat, space)) for walk in walks]

    space = min(min(states[-1].mover.time, states[-1].other.time) for _, states in walks)
    first, second = ((mine.bonus, theirs.bonus) for mine, theirs in gains(space))
    if first == second:
        space = min(space, state.mover.time + _SPACES_TOLD)
    return space, gains(space)


def _gains(line: list[Move], states: list[State], seat: int, space: int) -> _Gains:
    patches, leather, bonus = [], 0, False
    for number, (move, before, after) in enumerate(zip(line, states, states[1:], strict=False)):
        if number and not before.leather_due and before.mover.time >= space:
            break
        if before.seat == seat:
            if move.patch:
                patches.append(move.patch)
            leather += after.leather_due
            bonus = bonus or _player(after, seat).bonus > before.mover.bonus
    return _Gains(patches, leather, bonus)
