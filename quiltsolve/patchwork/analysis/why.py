"""Why one move is better than another: the ledger, a small table, and the sentences made from them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from quiltsolve.errors import InputError
from quiltsolve.patchwork.analysis.candidate import Candidate
from quiltsolve.patchwork.analysis.grading import NOISE
from quiltsolve.patchwork.analysis.ideas import IDEAS, Lines, purchases, takes_bonus
from quiltsolve.patchwork.analysis.ledger import (
    REST,
    Entry,
    Step,
    ledger_of,
    lines_to_count,
    lone_cells,
    player_at,
)
from quiltsolve.patchwork.draw.names import capitalised, decision_name, full_name, move_in_words, short_name
from quiltsolve.patchwork.engine.engine import Engine
from quiltsolve.patchwork.game.notation import Move, read_move
from quiltsolve.patchwork.game.turns import counted
from quiltsolve.patchwork.model.bitboard import empty_cells, fitting_patches, outline, seven_square
from quiltsolve.patchwork.model.circle import patches_in
from quiltsolve.patchwork.model.patches import BOXES, ON_OFFER
from quiltsolve.patchwork.model.state import State, bonus_is_open, count_moves, is_over, play

_IDEAS_TOLD = 2
_WORTH_TELLING = 1  # points of an entry
_IN_WORDS = {"7x7": "the 7x7"}


class Comparison(NamedTuple):
    """Two moves, the better first. Each row has a name and a value for each of them.

    lines: each move's line, as far as the ledger counts it.
    """

    moves: list[Candidate]
    titles: list[str]
    rows: dict[str, list[str]]
    lines: list[list[Move]]

    def to_dict(self) -> dict[str, Any]:
        return {
            "moves": [Candidate.to_dict(move) for move in self.moves],
            "titles": self.titles[:],
            "rows": [{"name": name, "values": values[:]} for name, values in self.rows.items()],
            "lines": [line[:] for line in self.lines],
        }


class Explanation(NamedTuple):
    """The ledger and the comparison are None for a move that has no rival."""

    why: list[str]
    ledger: list[Entry] | None = None
    comparison: Comparison | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "why": self.why[:],
            "ledger": self.ledger and [entry._asdict() for entry in self.ledger],
            "comparison": self.comparison and self.comparison.to_dict(),
        }


def describe(state: State, only: Candidate) -> Explanation:
    if count_moves(state) == 1:
        return Explanation([sentence(_no_choice(state))])
    decision = decision_name(only.move, state.circle.box)
    return Explanation([sentence(f"the engine's view of {decision}: {only.outlook}")])


def compare(
    engine: Engine, state: State, better: Candidate, worse: Candidate, shown: tuple[Move, Move] | None = None
) -> Explanation:
    """The first sentence is the verdict, and the others are its reasons.

    shown: the two moves as the user knows them, if the quilts of `state` have been turned.
    """
    if better.move == worse.move:
        raise InputError("a move cannot be compared with itself")
    same_decision = better.move.patch == worse.move.patch
    name_of = move_in_words if same_decision else decision_name
    a, b = (name_of(move, state.circle.box) for move in shown or (better.move, worse.move))
    lines = Lines(*lines_to_count(engine, state, better, worse), a, b)
    gap = better.margin - worse.margin
    ledger = ledger_of(lines.better, lines.worse, gap)
    rows = _quilt_rows(state, [better.move, worse.move]) if same_decision else _move_rows(lines)

    why = [_verdict(a, b, better, worse)]
    if gap >= NOISE:
        why.append(_account(ledger, lines))
        if same_decision:
            why += placement_merits(state, better.move, worse.move)
            lines = lines._replace(a="the better placement", b="the other placement")
        why += _ideas(ledger, lines)

    both = (lines.better, lines.worse)
    for name, seat in (("You get", state.seat), ("The opponent gets", 1 - state.seat)):
        rows[f"{name}, in this line only"] = [_only_in(*pair, seat) for pair in (both, both[::-1])]
    rows["Counted at"] = [_place(line) for line in both]
    rows["Margin"] = [
        f"{each.margin:+.0f}" if each.exact else f"about {each.margin:+.1f}" for each in (better, worse)
    ]
    moves = [[step.move for step in line] for line in both]
    comparison = Comparison([better, worse], [capitalised(a), capitalised(b)], rows, moves)
    return Explanation([sentence(words) for words in why], ledger, comparison)


def sentence(words: str) -> str:
    return f"{capitalised(words)}."


def listed(items: Iterable[str]) -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def _no_choice(state: State) -> str:
    if state.leather_due:
        return "the leather must be sewn, and only one cell is empty"
    box = state.circle.box
    causes = [
        full_name(patch, box)
        + (" is too dear" if BOXES[box][patch].cost > state.mover.buttons else " fits nowhere")
        for patch in patches_in(state.circle)[:ON_OFFER]
    ]
    buttons = counted(state.mover.buttons, "button")
    return f"with {buttons} you can only advance: {listed(causes) or 'no patch is left'}"


def _verdict(a: str, b: str, better: Candidate, worse: Candidate) -> str:
    gap, exact = better.margin - worse.margin, better.exact and worse.exact
    if better.proven == "win" and worse.proven == "loss":
        tie = ", both at equal scores, by who finishes first" if exact and not gap else ""
        return f"{a} is a proven win and {b} a proven loss{tie}"
    if exact and not gap:
        return f"{a} and {b} end with exactly the same margin"
    if exact:
        return f"{a} ends exactly {counted(round(gap), 'point')} better than {b}"
    if better.proven == "win" and not worse.proven:
        return f"{a} is a proven win, and {b} is not proven to be one"
    if worse.proven == "loss" and not better.proven:
        return f"{b} is a proven loss, and {a} is not proven to be one"
    if gap < NOISE:
        return f"{a} and {b} are about equal"
    return f"{a} is expected to end {gap:.1f} points better than {b}"


def _account(ledger: list[Entry], lines: Lines) -> str:
    """The ledger in words, from its largest entry on. It owns up where the count is against it."""

    def told(entries: Iterable[Entry]) -> str:
        return listed(f"{_IN_WORDS.get(name, name)} ({points:+g})" for name, points in entries)

    named = sorted((entry for entry in ledger if entry.name != REST), key=lambda entry: -entry.points)
    largest, rest = named[0], ledger[-1].points
    over = is_over(lines.better[-1].after) and is_over(lines.worse[-1].after)
    where = "by the end of the game" if over else "where the lines end"
    if sum(entry.points for entry in named) <= 0:
        gain = f"the better move gains most in {told([largest])}, but " if largest.points > 0 else ""
        return f"{gain}a count {where} does not favour it: only the evaluation sees why"
    words = f"{where}, the better move has gained most in {told([largest])}"
    if others := [entry for entry in named[1:] if entry.points >= _WORTH_TELLING]:
        words += f", then in {told(others)}"
    if costs := [entry for entry in reversed(named) if entry.points <= -_WORTH_TELLING]:
        words += f", and paid for that in {told(costs)}"
    if rest > largest.points:
        words += f"; more than that ({rest:+.1f}) is seen only by the evaluation"
    return words


def _ideas(ledger: list[Entry], lines: Lines) -> list[str]:
    """The ideas that account for an entry in the move's favour, those for the largest entry first."""
    points = dict(ledger)
    weights = {idea: max(points[name] for name in names) for idea, names in IDEAS.items()}
    found = (idea(lines) for idea in sorted(IDEAS, key=lambda idea: -weights[idea]) if weights[idea] > 0)
    return [words for words in found if words][:_IDEAS_TOLD]


def _move_rows(lines: Lines) -> dict[str, list[str]]:
    states = [lines.better[0].after, lines.worse[0].after]
    again = [state.seat == lines.you and not state.leather_due and not is_over(state) for state in states]
    return {"You move again": ["yes" if each else "no" for each in again], **offer_row(states)}


def offer_row(states: list[State]) -> dict[str, list[str]]:
    offers = [
        [short_name(patch, state.circle.box) for patch in patches_in(state.circle)[:ON_OFFER]]
        for state in states
    ]
    return {"Next offer": [", ".join(offer) or "none" for offer in offers]}


_LONE, _FITTING, _EDGES, _SHORT = (
    "Lone empty cells",
    "Patches left that fit",
    "Edges of empty space",
    "Cells short of a 7x7",
)


def _quilt_rows(state: State, moves: list[Move]) -> dict[str, list[str]]:
    """For two placements of one patch: how well the quilt can be filled afterwards."""
    rows: dict[str, list[str]] = {}
    for after in (play(state, read_move(move)) for move in moves):
        player = player_at(after, state.seat)
        empty = empty_cells(player.quilt)
        fitting = fitting_patches(empty)
        counts = {
            _LONE: lone_cells(player),
            _FITTING: sum(fitting >> patch & 1 for patch in patches_in(after.circle)),
            _EDGES: outline(empty),
        }
        if bonus_is_open(state):
            counts[_SHORT] = min((empty & seven_square(at)).bit_count() for at in range(9))
        for name, number in counts.items():
            rows.setdefault(name, []).append(str(number))
    return rows


def placement_merits(state: State, better: Move, worse: Move) -> list[str]:
    """The counts by which the better placement leaves the better quilt, if there are any."""
    merits = [
        f"{'more' if name == _FITTING else 'fewer'} {name.lower()} ({a} against {b})"
        for name, (a, b) in _quilt_rows(state, [better, worse]).items()
        if (int(a) > int(b) if name == _FITTING else int(a) < int(b))
    ]
    return [f"the better placement leaves {listed(merits)}"] if merits else []


def _only_in(line: list[Step], other: list[Step], seat: int) -> str:
    def leather(steps: list[Step]) -> int:
        return sum(step.seat == seat and step.before.leather_due for step in steps)

    box = line[0].before.circle.box
    items = [short_name(patch, box) for patch in purchases(line, seat) if patch not in purchases(other, seat)]
    if (more := leather(line) - leather(other)) > 0:
        items.append(f"{more} more leather")
    if takes_bonus(line, seat) and not takes_bonus(other, seat):
        items.append("the 7x7")
    return ", ".join(items) or "nothing"


def _place(line: list[Step]) -> str:
    end, you = line[-1].after, line[0].seat
    if is_over(end):
        return "the end of the game"
    return f"space {player_at(end, you).time}, the opponent on {player_at(end, 1 - you).time}"
