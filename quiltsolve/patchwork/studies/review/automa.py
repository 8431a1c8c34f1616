"""Reviewing a game against the Automa: what each move lost, and what each card was worth.

A move is judged by the cards that might have followed, and a card against the others that might have come.
So neither is blamed for the other.
"""

from collections.abc import Iterator
from dataclasses import replace

from quiltsolve.patchwork.analysis.automa import compare, judged, rounded
from quiltsolve.patchwork.analysis.candidate import Candidate
from quiltsolve.patchwork.analysis.grading import grade
from quiltsolve.patchwork.analysis.named_moves import every_decision
from quiltsolve.patchwork.automa.adviser import borrowed_adviser
from quiltsolve.patchwork.automa.weights import shipped
from quiltsolve.patchwork.engine.results import Choice
from quiltsolve.patchwork.game.automa import cards_to_come, read_chance_move
from quiltsolve.patchwork.game.game import Game, solo_of
from quiltsolve.patchwork.game.notation import read_move
from quiltsolve.patchwork.model.automa import AUTOMA, BUDGET, CARD, CARDS, PERSON, play, sides
from quiltsolve.patchwork.studies.review.reasons import decision_or_placement
from quiltsolve.patchwork.studies.review.remarks import Remark
from quiltsolve.patchwork.studies.review.symmetry import are_alike
from quiltsolve.runtime.limit import Limit


def remarks_on(game: Game, effort: Limit) -> Iterator[tuple[float, Remark]]:
    """Each move's remark, after the person's chance to win before that move."""
    for at, mover in enumerate(game.movers):
        if mover == AUTOMA:
            chance, remark = _on_luck(game, at, effort)
        else:
            remark, moves = on_move(game, at, effort)
            chance = moves[0].win_chance
        if effort.stopped:
            return
        yield chance, remark


def on_move(game: Game, at: int, effort: Limit) -> tuple[Remark, list[Candidate]]:
    """The remark on a move of the person, and that move among each decision's best, the best first."""
    position, played = game.at(at), read_move(game.moves[at])
    solo = solo_of(position)
    found = judged(position, effort, [Choice.of(played), *every_decision(solo.state)])
    own, bests = found[played], dict[int | None, Candidate]()
    for move, candidate in found.items():
        if candidate.move.patch not in bests:  # of equals, and of mirror images, the move played is the best
            is_equal = candidate.move.patch == own.move.patch and _value(candidate) == _value(own)
            bests[candidate.move.patch] = (
                own if is_equal or are_alike(solo.state, move, played) else candidate
            )
    place = {candidate.move: rank for rank, candidate in enumerate(found.values())}
    moves = sorted(
        {each.move: each for each in (own, *bests.values())}.values(), key=lambda it: place[it.move]
    )
    best, twin = own if _value(moves[0]) == _value(own) else moves[0], bests[own.move.patch]

    lost, _, is_good = grade(best, own)
    by_placement = min(max(twin.margin - own.margin, 0), lost)
    misplaced = twin is best or 2 * by_placement > lost
    remark = Remark(
        number=at + 1,
        player=PERSON,
        move=own.move,
        best=best.move,
        best_placement=twin.move,
        space=solo.state.mover.time,
        points_lost=lost,
        lost_by_choice=round(lost - by_placement, 2),
        lost_by_placement=round(by_placement, 2),
        chance_lost=round(max(best.win_chance - own.win_chance, 0), 3),
        fault=None if is_good else "placement" if misplaced else "choice",
        win_chance=own.win_chance,
        exact=own.exact,
        before=best.proven,
        after=own.proven,
        changed_mind=False,
        _box=solo.state.circle.box,
    )
    if remark.fault:
        remark = replace(remark, why=compare(solo, best, own).why + decision_or_placement(solo.state, remark))
    elif best is not own:
        remark = replace(remark, why=[remark.text])
    return remark, moves


def _value(candidate: Candidate) -> tuple[float, float]:
    return candidate.margin, candidate.win_chance


def _on_luck(game: Game, at: int, effort: Limit) -> tuple[float, Remark]:
    """The person's chance before a card or a budget, and the remark on it."""
    solo, move = solo_of(game.at(at)), game.moves[at]
    with borrowed_adviser(shipped()) as adviser:
        advice = adviser.think(solo, effort)
    valued = {each.move: each for each in advice.moves}

    def mean(cards: list[int]) -> tuple[float, float, str | None]:
        each = [valued.get(CARD + card) or valued[BUDGET + CARDS[card].budget] for card in cards]
        margin, chance = sum(it.margin for it in each), sum(it.chance for it in each)
        return rounded(margin / len(cards), chance / len(cards), advice.exact)

    came = [move.card] if move.card else cards_to_come(play(solo, read_chance_move(solo, move)))
    (expected, chance_before, before), (margin, chance, after) = mean(cards_to_come(solo)), mean(came)
    turned = {"win": "loss", "loss": "win", None: None}  # proofs are the mover's
    return chance_before, Remark(
        number=at + 1,
        player=AUTOMA,
        move=move,
        best=move,
        best_placement=move,
        space=sides(solo.state)[AUTOMA].time,
        points_lost=0.0,
        lost_by_choice=0.0,
        lost_by_placement=0.0,
        chance_lost=0.0,
        fault=None,
        win_chance=chance,
        exact=advice.exact,
        before=turned[before],
        after=turned[after],
        changed_mind=False,
        luck=round(margin - expected, 2) + 0.0,
        _box=solo.state.circle.box,
    )
