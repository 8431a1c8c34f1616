import random
import re

import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import Game
from quiltsolve.patchwork.game.spoken import Ambiguous
from quiltsolve.patchwork.model.patches import PATCHES
from tests.patchwork.reference import random_game


def tag(patch):
    return f"{PATCHES[patch].cost}/{PATCHES[patch].time}/{PATCHES[patch].income}"


def offering(*offer):
    return Game.new(circle=[*offer, *(patch for patch in range(33, 0, -1) if patch not in offer)])


def test_every_way_to_say_a_move_plays_it_or_is_ambiguous():
    said = 0
    for seed in range(60):
        game = random_game(seed, plies=seed % 36)
        move = random.Random(seed).choice(game.legal_moves())
        cells = move.partition(":")[2]
        forms = [cells or "Pass", cells.upper().replace(",", " ") or " pass "]
        if move.patch:
            slot = game.circle.index(move.patch)
            forms += [f"{tag(move.patch)}:{cells}", f"{tag(move.patch).replace('/', ' / ')} {cells}"]
            forms += [f"{('first', 'second', 'third')[slot]}:{cells}", f"Slot {slot + 1}: {cells}"]
        twins = [other for other in game.legal_moves() if other.cells == move.cells]
        for form in forms:
            if len(twins) > 1 and form in forms[:2]:
                with pytest.raises(Ambiguous):
                    game.push(form)
            else:
                game.push(form)
                assert game.to_dict()["moves"][-1] == game.pop() == move, form
                said += 1
    assert said > 200


def test_cells_that_two_patches_fit_are_ambiguous_unless_one_costs_too_much():
    with pytest.raises(Ambiguous, match=re.escape("patch 2 (.#/##, 1/3/0) or 4 (.#/##, 3/1/0)")) as caught:
        offering(2, 4, 7).push("a1,b1,a2")
    assert caught.value.patches == [2, 4]
    game = offering(11, 6, 7)  # the same shape, for 7 buttons and for 3
    game.push("a1,a2,b2,b3")
    assert game.moves[0].patch == 6


def test_cells_tell_patches_with_one_price_tag_apart():
    game = offering(3, 5, 13)
    with pytest.raises(Ambiguous):
        game.push("2/2/0")
    game.push("2/2/0:a1,b1,c1,b2")
    assert game.moves[0].patch == 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9/9/9:a1", "no patch has the price tag"),
        ("7/1/1:a1,a2,a3,a4,a5", "no patch on offer has that price tag"),
        ("slot 4", "no such slot"),
        ("a1,c1", "not the shape of any patch on offer"),
        ("pass:a1", "takes no cells"),
        ("first:a1,a2", "covers 3 cells, not 2"),
    ],
)
def test_what_cannot_be_meant_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        offering(3, 5, 13).push(text)


def test_a_circle_of_price_tags():
    circle = Game.new(3).circle
    shared = {1, 24, 3, 5, 13, 12, 22}
    with pytest.raises(Ambiguous) as caught:
        Game.new(circle=" ".join(map(tag, circle)))
    assert set(caught.value.patches) == shared
    words = [str(patch) if patch in {1, 3, 5, 12} else tag(patch) for patch in circle]
    assert Game.new(circle=", ".join(words)).circle == Game.new(circle=words).circle == circle
    with pytest.raises(InputError, match="too many patches with the price tag 2/2/0"):
        Game.new(circle=[*words, "2/2/0"])
