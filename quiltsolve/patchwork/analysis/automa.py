"""The engine's answers in a game against the Automa. Margins and chances are means over the unseen cards."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from quiltsolve.errors import InputError
from quiltsolve.patchwork.analysis.candidate import Candidate, percent
from quiltsolve.patchwork.analysis.grading import NOISE
from quiltsolve.patchwork.analysis.named_moves import every_decision, moves_to_list
from quiltsolve.patchwork.analysis.result import Analysis, Asked, rival_of
from quiltsolve.patchwork.analysis.why import (
    Comparison,
    Explanation,
    describe,
    listed,
    offer_row,
    placement_merits,
    sentence,
)
from quiltsolve.patchwork.automa.adviser import Advice, borrowed_adviser
from quiltsolve.patchwork.automa.network import LEAST_CHANCE
from quiltsolve.patchwork.automa.weights import shipped
from quiltsolve.patchwork.draw.names import capitalised, decision_name, move_in_words
from quiltsolve.patchwork.engine.results import Choice, Choices, every_placement
from quiltsolve.patchwork.game.automa import action_in_words, cards_to_come
from quiltsolve.patchwork.game.game import Game, solo_of
from quiltsolve.patchwork.game.legality import read_legal_move
from quiltsolve.patchwork.game.notation import read_move, write_move
from quiltsolve.patchwork.game.turns import counted
from quiltsolve.patchwork.model.automa import LEVELS, PERSON, Solo, chosen_patch, play, sides
from quiltsolve.patchwork.model.bitboard import empty_cells, nearest_seven
from quiltsolve.patchwork.model.moves import NO_MOVE, decision_of
from quiltsolve.patchwork.model.state import bonus_is_open, is_over
from quiltsolve.runtime.limit import Limit

_EXACT_DIGITS = 9
_RACE_WORTH_TELLING = 20  # cells that a 7x7 lacks


def rounded(margin: float, chance: float, exact: bool) -> tuple[float, float, str | None]:
    """The margin, the chance, and what is proven. The chance is 0 or 1 only with a proof."""
    if exact and chance in (0, 1):
        return round(margin, _EXACT_DIGITS), chance, "win" if chance else "loss"
    if exact:
        least = 10.0**-_EXACT_DIGITS
        return round(margin, _EXACT_DIGITS), min(max(round(chance, _EXACT_DIGITS), least), 1 - least), None
    return round(margin, 2), min(max(round(chance, 3), LEAST_CHANCE), 1 - LEAST_CHANCE), None


def candidates_of(solo: Solo, advice: Advice) -> dict[int, Candidate]:
    """By move, the best first. A line ends with its move, since a card may come next."""
    found = {}
    for move, margin, chance in advice.moves:
        margin, chance, proven = rounded(margin, chance, advice.exact)
        found[move] = Candidate(write_move(move), margin, chance, [write_move(move)], advice.exact, proven)
    try:
        read_legal_move(solo.state, write_move(advice.moves[0].move))
    except InputError as error:
        raise RuntimeError(f"the search gave an illegal move: {error}") from None
    return found


def judged(game: Game, limit: Limit, choices: Choices) -> dict[int, Candidate]:
    """The choices, each with the same search."""
    with borrowed_adviser(shipped()) as adviser:
        return candidates_of(solo_of(game), adviser.think(solo_of(game), limit, choices, fair=True))


def placement_margins(game: Game, patch: int, limit: Limit, weights: bytes | None = None) -> dict[int, float]:
    with borrowed_adviser(weights or shipped()) as adviser:
        advice = adviser.think(solo_of(game), limit, every_placement(solo_of(game).state, patch), fair=True)
    return {each.move: each.margin for each in advice.moves}


@dataclass(frozen=True)
class _SoloAnalysis(Analysis):
    @cached_property
    def _explanation(self) -> Explanation:
        solo = solo_of(self._question.game)
        return compare(solo, *self._compared) if self._compared else describe(solo.state, self)

    def _placement_values(self, patch: int) -> dict[int, float]:
        game, settings, nodes = self._question[:3]
        return placement_margins(game, patch, Limit(nodes=nodes), settings.weights)


def analyse(question: Asked, limit: Limit, top: int, named: list[Choice]) -> Analysis:
    """As `best_move` describes it."""
    solo = solo_of(question.game)
    bare = tuple(choice.decision for choice in named if choice.move == NO_MOVE)
    with_others = len(named) < 2 or (top > len(named) and not bare)
    choices = [*named, *(every_decision(solo.state) if with_others else [])]
    with borrowed_adviser(question.settings.weights) as adviser:
        advice = adviser.think(solo, limit, choices, width=top, fair=bool(named))
    found = candidates_of(solo, advice)
    ranked = list(found.values())

    if not named:
        each_decision = {decision_of(move): move for move in reversed(found)}.values()
        moves = sorted(found, key=lambda move: move not in each_decision)[:top]
        own, shown = ranked[:1], [candidate for move, candidate in found.items() if move in moves]
    else:
        if top == 1 and len(named) > 1:  # each patch is listed at its best place only
            top = len(named)
        own, shown = ([found[move] for move in moves] for moves in moves_to_list(list(found), named, top))
    if len(own) > 1:
        compared = own[:2]
    elif own[0] is not ranked[0]:
        compared = [ranked[0], own[0]]
    else:
        compared = [own[0], rival] if (rival := rival_of(own[0], ranked)) else []
    return _SoloAnalysis(
        **vars(shown[0]),
        nodes=advice.nodes,
        seconds=round(advice.seconds, 4),
        alternatives=shown[1:],
        _question=question._replace(named=len(named), bare_patches=bare),
        _compared=compared,
    )


def compare(solo: Solo, better: Candidate, worse: Candidate) -> Explanation:
    """The verdict, and what each move lets the Automa do. With no lines to count, there is no ledger."""
    if better.move == worse.move:
        raise InputError("a move cannot be compared with itself")
    box, both = solo.state.circle.box, (better, worse)
    same_decision = better.move.patch == worse.move.patch
    a, b = ((move_in_words if same_decision else decision_name)(each.move, box) for each in both)
    afters = [play(solo, read_move(each.move)) for each in both]
    replies = [_reply(after) for after in afters]

    why = [_verdict(a, b, better, worse)]
    if same_decision:
        why += placement_merits(solo.state, better.move, worse.move)
    elif replies[0] != replies[1]:
        why += [f"after {name} {reply}" for name, reply in zip((a, b), replies, strict=True)]
    why += _race(solo, afters[0], a)
    rows = {
        **offer_row([after.state for after in afters]),
        "Margin": [f"{each.margin:+.2f}" if each.exact else f"about {each.margin:+.1f}" for each in both],
        "Win chance": [percent(each.win_chance) for each in both],
    }
    comparison = Comparison(
        list(both), [capitalised(a), capitalised(b)], rows, [each.line[:] for each in both]
    )
    return Explanation([sentence(words) for words in why], None, comparison)


def _verdict(a: str, b: str, better: Candidate, worse: Candidate) -> str:
    gap, exact = better.margin - worse.margin, better.exact and worse.exact
    chances = percent(better.win_chance), percent(worse.win_chance)
    over_all = "over all the cards that may come, " if exact else ""
    if chances[0] != chances[1] and (exact or gap <= -NOISE):
        return f"{over_all}{a} wins {chances[0]} of the time, and {b} {chances[1]}"
    if exact and gap > 0:
        return f"{over_all}{a} ends {gap:.2f} points better than {b}"
    if gap < NOISE:
        return f"{over_all}{a} and {b} are about equal"
    return f"{a} is expected to end {gap:.1f} points better than {b}"


def _reply(solo: Solo) -> str:
    """What comes next: the person's move, or what the Automa does with how many of its cards."""
    state, cards = solo.state, cards_to_come(solo)
    if is_over(state):
        return "the game is over"
    if state.leather_due:
        return "you sew leather"
    if state.seat == PERSON:
        return "you move again"
    (first, number), *others = Counter(chosen_patch(state, card) for card in cards).most_common()
    if not others:
        return f"the Automa {action_in_words(state, first)}"
    rest = [f"{action_in_words(state, patch)} with {count}" for patch, count in others]
    return "the Automa " + listed(
        [f"{action_in_words(state, first)} with {number} of {len(cards)} cards", *rest]
    )


def _race(before: Solo, after: Solo, name: str) -> list[str]:
    person, token = sides(after.state)
    space, lacking = (
        LEVELS[after.automa.level].bonus_space,
        nearest_seven(empty_cells(person.quilt)).bit_count(),
    )
    if not bonus_is_open(before.state) or lacking > _RACE_WORTH_TELLING:
        return []
    if person.bonus:
        return [f"{name} takes the 7x7"]
    way = f"the Automa is {counted(space - token.time, 'space')} short of taking it on space {space}"
    return [f"after {name} your nearest 7x7 lacks {counted(lacking, 'cell')}, and {way}"]
