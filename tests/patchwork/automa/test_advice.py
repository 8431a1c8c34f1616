import functools
import random
import threading

import numpy as np
import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import (
    Exercise,
    Game,
    Review,
    best_move,
    explain,
    look_again,
    placement_values,
    review,
    review_games,
)
from quiltsolve.patchwork.automa import weights
from quiltsolve.patchwork.engine.evaluation import weights as two_player_weights
from quiltsolve.patchwork.game.game import solo_of, state_of
from tests.patchwork.automa.plain import CARDS, DECKS, Solo, expectation, random_game
from tests.patchwork.reference import Table, cases, random_ending

LOST = Game.from_dict(cases("automa")[4]["game"])


@functools.cache
def advised_game(seed):
    game = random_game(seed).at(0)
    while game.deal() is not None and not game.is_over():
        game.push(best_move(game, nodes=100).move)
    return game


def endings(game, spaces):
    positions = [game.at(at) for at, mover in enumerate(game.movers) if mover == 0]
    return [each for each in positions if sum(53 - player.time for player in each.players) <= spaces]


def close_ending(seed):
    """A small ending, as a game and for the reference. The Automa has the buttons that make it close."""
    dice, game = random.Random(seed), Game.new(1, automa=1 + seed % 5, deck=list(DECKS)[seed % 2])
    state, automa = state_of(random_ending(seed)), solo_of(game).automa
    unseen, aside = dice.sample(game.automa.cards, dice.randint(3, 5)), dice.choice([0, 2])
    budget = CARDS[unseen[0]][0] if seed % 4 == 1 else None
    automa = automa._replace(unseen=sum(1 << card for card in unseen), aside=aside)
    game._automas = [automa if budget is None else automa._replace(budget=budget)]
    person, token = state.mover._replace(income=14), state.other._replace(quilt=0, income=0, buttons=0)
    for _ in range(2):
        game._states = [state._replace(mover=person, other=token, seat=0)]
        token = token._replace(buttons=max(round(best_move(game, nodes=10**7).margin), 0))
    return game, Solo(Table.of(game), *game.automa[:2], frozenset(unseen), len(unseen) - aside, budget)


def test_endings_are_exact_over_every_card_and_placement():
    doubtful = 0
    for game, solo in map(close_ending, range(60)):
        found = best_move(game, nodes=10**7, top=20)
        if found.nodes > 1500:  # too long for the reference
            continue
        values = {move: expectation(solo.after(move)) for move in solo.moves()}
        for each in (found, *found.alternatives):
            assert each.exact and (each.margin, each.win_chance) == pytest.approx(values[each.move], abs=1e-8)
            assert each.proven == {0: "loss", 1: "win"}.get(values[each.move][1])
        assert values[found.move][::-1] == max(value[::-1] for value in values.values())
        doubtful += 0 < found.win_chance < 1
    assert doubtful >= 10


def test_a_search_that_is_cut_short_claims_nothing():
    for nodes in (1, 30, 1000):
        for position in endings(advised_game(4), 30):
            found = best_move(position, nodes=nodes)
            assert found.exact or (found.proven is None and 0 < found.win_chance < 1)
    (stop := threading.Event()).set()
    assert not best_move(LOST.at(0), 60, stop=stop).exact and not review(LOST, stop=stop).complete


def test_the_advice_depends_on_nothing_but_what_was_seen():
    game, answers = Game.new(3, automa=5), []
    for seed in range(2):
        later = game.copy()
        later.push("advance")
        later.deal(seed)
        best_move(later, nodes=500)
        answers.append(best_move(later.at(0), nodes=3000, top=3).to_dict() | {"seconds": 0})
    assert answers[0] == answers[1]


def test_the_shipped_weights_beat_the_middle_levels():
    games = [game for game in map(advised_game, range(20)) if game.automa.level <= 3]
    assert sum(game.winner() == 0 for game in games) >= len(games) - 1


def test_named_moves_and_explanations():
    game = Game.new(1, automa=5)
    listed = best_move(game, nodes=2000, top=4)
    assert len({each.move.patch for each in (listed, *listed.alternatives[:1])}) == 2
    assert explain(game, listed, listed.alternatives[0]).why == listed.why and listed.ledger is None
    assert "of 12 cards" in " ".join(listed.why) and "Automa" in listed._repr_svg_()
    patch = best_move(game, nodes=2000, moves=[15], top=3)
    assert [each.move.patch for each in (patch, *patch.alternatives)] == [15] * 3 and "by cell" in str(patch)
    poor = "15:d3,d4,d5,e5,d6"
    assert best_move(game, nodes=2000, moves=[poor]).comparison.moves[1].move == poor
    assert [each.move for each in best_move(game, nodes=2000, moves=[poor, 15]).alternatives] == [poor]
    values = placement_values(game, 15, nodes=1)
    assert set(values) == {move for move in game.legal_moves() if move.patch == 15}
    game.push("advance")
    with pytest.raises(InputError, match="which card"):
        best_move(game)


def test_each_game_refuses_the_others_weights(tmp_path):
    with pytest.raises(InputError, match="train-automa"):
        best_move(Game.new(1, automa=1), weights=two_player_weights.SHIPPED)
    with pytest.raises(InputError, match="weights"):
        best_move(Game.new(1), weights=weights.SHIPPED)
    with np.load(weights.SHIPPED) as archive:
        np.savez(tmp_path / "newer.npz", **dict(archive) | {"format": 2})
    with pytest.raises(InputError, match="upgrade"):
        best_move(Game.new(1, automa=1), weights=tmp_path / "newer.npz")


@pytest.mark.parametrize("game", [LOST, random_game(1)], ids=["normal", "tactical"])
def test_a_review_tells_a_bad_move_from_a_bad_card(game):
    found = review(game, nodes=3000)
    assert Review.from_dict(found.to_dict(), game) == found and "luck" in str(found) and found.to_html()
    assert [remark.luck is not None for remark in found.moves] == [bool(mover) for mover in game.movers]
    assert found.turning_points and all(remark.player == 0 for remark in found.moves if remark.fault)
    assert found.moves[-1].win_chance == 1 - game.winner()

    last = [remark for remark in found.moves[-3:] if remark.exact]
    for remark in last:
        before, now = (
            expectation(Solo.of(game.at(moves)))[0] for moves in (remark.number - 1, remark.number)
        )
        if game.automa.deck == "normal":
            change = -remark.points_lost if remark.luck is None else remark.luck
            assert change == pytest.approx(float(now - before), abs=0.011)
    assert last

    fault = max(found.turning_points, key=lambda remark: remark.points_lost)
    assert look_again(game, fault, nodes=3000)[0] == fault
    exercise = Exercise.from_dict(Exercise.of(game, fault).to_dict())
    assert exercise.judge(fault.best).verdict == "good" and exercise.judge(fault.move).verdict == "bad"
    assert exercise.judge(exercise.game.legal_moves()[-1], nodes=300).verdict in ("good", "bad")
    assert review_games([found], 0).points_lost > 0
