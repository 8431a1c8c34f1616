"""The ledger: the gap between two moves, accounted for by a count of both players where the lines end.

A count misleads while something hangs, such as a rich patch that is about to be bought. So, as in a
quiescence search, each line ends at a *quiet* position: one where the evaluation sees little that the count
does not. The search's margins have no part in that choice, nor in any entry but the rest.
"""

import itertools
from typing import NamedTuple

from quiltsolve.patchwork.analysis.candidate import Candidate
from quiltsolve.patchwork.engine.engine import Engine
from quiltsolve.patchwork.game.notation import Move, read_move, write_move
from quiltsolve.patchwork.model.bitboard import empty_cells, neighbours, outline
from quiltsolve.patchwork.model.patches import EMPTY_CELL_PENALTY
from quiltsolve.patchwork.model.state import PlayerState, State, is_over, paydays_after, play, spaces_left
from quiltsolve.runtime.limit import Limit

NAMES = ("income", "cells", "buttons", "time", "leather", "7x7", "packing")
REST = "rest"

_POINTS_A_SPACE = 2  # the players' rule of thumb
_POINTS_AN_EDGE, _POINTS_A_LONE_CELL = 0.2, 0.5  # as a regression on the evaluation prices them

# Spaces, of both tokens together.
_PACKING_FADES = 30  # from the end: ragged space costs only while there are patches to sew
_LEAST_LINE = 30  # a shorter line is played on
_WINDOW = 20  # how far before the shorter line's last move the lines may end

_PLAYING_ON_NODES = 300
_A_SPACE_APART = 0.2  # points of unrest, between the ends of the two lines
_A_SPACE_AHEAD = 0.3  # and between the two tokens at an end


class Entry(NamedTuple):
    name: str
    points: float  # in favour of the better move


class Step(NamedTuple):
    before: State
    move: Move
    after: State

    @property
    def seat(self) -> int:
        return self.before.seat


def player_at(state: State, seat: int) -> PlayerState:
    return state.mover if state.seat == seat else state.other


def lone_cells(player: PlayerState) -> int:
    empty = empty_cells(player.quilt)
    return (empty & ~neighbours(empty)).bit_count()


def _gains(line: list[Step], seat: int) -> list[float]:
    """What a line brings one player, in the order of `NAMES`."""
    first, last = player_at(line[0].before, seat), player_at(line[-1].after, seat)
    paid = leather = 0
    for step in line:
        if step.seat == seat:
            then = player_at(step.after, seat)
            paid += then.income * (paydays_after(step.before.mover.time) - paydays_after(then.time))
            leather += step.before.leather_due
    ragged = _POINTS_AN_EDGE * outline(empty_cells(last.quilt)) + _POINTS_A_LONE_CELL * lone_cells(last)
    return [
        paid + last.income * paydays_after(last.time),
        EMPTY_CELL_PENALTY * (last.quilt.bit_count() - first.quilt.bit_count() - leather),
        last.buttons - first.buttons - paid,
        -_POINTS_A_SPACE * last.time,
        EMPTY_CELL_PENALTY * leather,
        last.bonus - first.bonus,
        -ragged * min(spaces_left(line[-1].after) / _PACKING_FADES, 1),
    ]


def _leads(line: list[Step]) -> list[float]:
    """What a line brings its first mover, less what it brings the opponent."""
    seat = line[0].seat
    return [mine - theirs for mine, theirs in zip(_gains(line, seat), _gains(line, 1 - seat), strict=True)]


def ledger_of(better: list[Step], worse: list[Step], gap: float) -> list[Entry]:
    leads = zip(NAMES, _leads(better), _leads(worse), strict=True)
    named = [Entry(name, round(first - second, 1) + 0.0) for name, first, second in leads]
    return [*named, Entry(REST, round(gap - sum(entry.points for entry in named), 2) + 0.0)]


def _steps(state: State, moves: list[Move]) -> list[Step]:
    steps = []
    for move in moves:
        steps.append(Step(state, move, play(state, read_move(move))))
        state = steps[-1].after
    return steps


def _to_horizon(engine: Engine, line: list[Step], horizon: int) -> list[Step]:
    """The line, cut or played on to its first position that has no leather due and reaches the horizon."""

    def is_short(state: State) -> bool:
        return state.leather_due or spaces_left(state) > horizon

    line = line[: next((n for n, step in enumerate(line, 1) if not is_short(step.after)), None)]
    while is_short(state := line[-1].after):
        move = engine.think(state, Limit(nodes=_PLAYING_ON_NODES)).lines[0].moves[0]
        line = [*line, Step(state, write_move(move), play(state, move))]
    return line


class _End(NamedTuple):
    """A place where a line might end."""

    line: list[Step]
    unseen: float  # the points that the evaluation sees there, and the count does not

    @property
    def state(self) -> State:
        return self.line[-1].after


def _ends(engine: Engine, line: list[Step], horizon: int) -> list[_End]:
    """The positions of a line within the window before the horizon."""
    start, ends = line[0].before, []
    head_start = _standing(start.mover) - _standing(start.other)
    for length, (_, _, state) in enumerate(line, 1):
        if state.leather_due or spaces_left(state) > horizon + _WINDOW:
            continue
        value = engine.evaluate(state) * (1 if state.seat == start.seat else -1)
        ends.append(_End(line[:length], value - head_start - sum(_leads(line[:length]))))
    return ends


def _standing(player: PlayerState) -> int:
    """The points that a player has before the lines begin."""
    return player.buttons + player.bonus + EMPTY_CELL_PENALTY * player.quilt.bit_count()


def _unrest(ends: tuple[_End, _End]) -> float:
    """What the evaluation sees at both ends alike hardly matters, for it drops out of the gap."""
    first, second = ends
    unseen = (abs(first.unseen) + abs(second.unseen) + 3 * abs(first.unseen - second.unseen)) / 2
    apart = abs(spaces_left(first.state) - spaces_left(second.state))
    ahead = sum(end.state.other.time - end.state.mover.time for end in ends)
    return unseen + _A_SPACE_APART * apart + _A_SPACE_AHEAD * ahead


def lines_to_count(
    engine: Engine, state: State, better: Candidate, worse: Candidate
) -> tuple[list[Step], list[Step]]:
    """The two lines to the end of the game if that is near, or else to quiet positions at about one time."""
    lines = [_steps(state, each.line) for each in (better, worse)]
    reached = max(spaces_left(line[-1].after) for line in lines)
    horizon = max(min(reached, spaces_left(state) - _LEAST_LINE), 0)
    first, second = (_to_horizon(engine, line, horizon) for line in lines)
    if is_over(first[-1].after) and is_over(second[-1].after):
        return first, second
    ends = min(itertools.product(_ends(engine, first, horizon), _ends(engine, second, horizon)), key=_unrest)
    return ends[0].line, ends[1].line
