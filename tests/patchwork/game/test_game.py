import copy
import json
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quiltsolve import InputError
from quiltsolve.patchwork import Batch, Game
from tests.patchwork.reference import cases, random_game

SAMPLES = Path(__file__).parents[2] / "samples"
CIRCLE = cases("perft")[0]["game"]["circle"]  # begins 5, 9, 31
MIDWAY = cases("perft")[8]["game"]  # leather is due


def test_a_seed_always_gives_the_same_circle():
    assert Game.new(1).circle[:6] == [15, 22, 11, 28, 21, 10] and Game.new(1).circle[-1] == 1
    assert Game.new(1) != Game.new(2)


def test_pop_undoes_push_and_copies_stand_alone():
    game = random_game(4, plies=20)
    twins = game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game)), eval(repr(game))
    move = game.legal_moves()[-1]
    game.push(move)
    assert game not in twins
    assert game.pop() == move and all(str(game) == str(twin) and game == twin for twin in twins)


def test_a_move_knows_its_parts():
    game = Game.new(circle=CIRCLE)
    game.push(" 5: B2, c1 b1;A1")
    assert (game.moves[0], game.moves[0].patch) == ("5:a1,b1,c1,b2", 5)
    assert game.moves[0].cells == [(0, 0), (0, 1), (0, 2), (1, 1)]


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (["advnce"], "did you mean 'advance'"),
        (["advance:a1"], "takes no cells"),
        (["34:a1"], "no patch 34"),
        (["5:a1,b1,c1"], "covers 4 cells, not 3"),
        (["5:a1,b1,c1,c1"], "c1 is named twice"),
        (["5:a1,b1,c1,j2"], "'j2' is not a cell"),
        (["5:a1,b1,c1,d1"], "not have the shape"),
        (["1:a1,b1"], "not on offer (5, 9, 31)"),
        (["leather:a1"], "has no leather"),
        (["9:a1,a2,a3,b3", "advance", "21:b1,a2,b2,c2,d2,b3"], "has covered a2,b3 already"),
        (
            ["9:a1,a2,a3,b3", "21:b1,a2,b2,c2,d2,b3", "12:a5,c5,a6,b6,c6", "28:f1,g1,e2,f2,g2,h2"],
            "costs 7 and player 1 has 5",
        ),
        ([7], "a move is text"),
    ],
)
def test_an_illegal_move_says_which_and_why(moves, cause):
    with pytest.raises(InputError, match=f"move {len(moves)}, .*{re.escape(cause)}"):
        Game.from_dict({"circle": CIRCLE, "moves": moves})


def test_leather_must_be_sewn_and_a_finished_game_takes_no_move():
    with pytest.raises(InputError, match="must sew a leather patch"):
        Game.from_dict(MIDWAY).push("advance")
    with pytest.raises(InputError, match="the game is over"):
        random_game(1).push("advance")


def midway(player=(), **start):
    data = copy.deepcopy(MIDWAY)
    data["start"] |= start
    data["start"]["players"][0] |= dict(player)
    return data


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "must be a JSON object"),
        ({"format": 3, "novelty": 1}, "format 3"),
        ({"circle": CIRCLE, "move": []}, "did you mean 'moves'"),
        ({"moves": []}, "lacks the key 'circle'"),
        ({"circle": CIRCLE[1:]}, "lacks 5"),
        ({"circle": [9, *CIRCLE[1:]]}, "patch 9 is in the circle twice"),
        ({"circle": CIRCLE, "edition": "old"}, "did you mean 'older'"),
        (midway(leather_due=False), "that player is ahead"),
        (midway(to_move=1), "is not ahead"),
        (midway({"buttons": -1}), "player 0's buttons"),
        (midway({"time": 54}), "player 0's time"),
        (midway({"quilt": ["#" * 8] * 9}), "row 1 of player 0's quilt"),
        (midway({"quilt": ["#" * 9] * 9}), "who took the bonus"),
    ],
)
def test_a_bad_game_names_its_fault(data, cause):
    with pytest.raises(InputError, match=cause):
        Game.from_dict(data)


@pytest.mark.parametrize("start", range(33))
def test_a_new_circle_is_turned_so_that_the_pawn_follows_patch_1(start):
    listed = CIRCLE[start:] + CIRCLE[:start]
    for circle in (listed, np.array(listed), iter(listed), " ".join(map(str, listed))):
        assert Game.new(circle=circle).circle == CIRCLE


@pytest.mark.parametrize("seed", range(6))
def test_a_game_on_the_other_board_is_told_its_edition(seed):
    data = random_game(seed).to_dict()
    edition = data.pop("edition")
    wrong = {"edition": "older"} if edition == "current" else {}
    with pytest.raises(InputError, match=f'"edition": "{edition}"'):
        Game.from_dict(data | wrong)
    with pytest.raises(InputError, match=r"the game is over$"):
        Game.from_dict(data | {"edition": edition, "moves": [*data["moves"], "advance"]})


def test_at_goes_to_any_point_and_leaves_the_game_alone():
    game = random_game(2)
    for number in (0, 7, len(game.moves) - 1):
        assert game.at(number) == random_game(2, plies=number)
        assert game.movers[number] == game.at(number).to_move
    assert game.at(len(game.moves)) == game == random_game(2)
    with pytest.raises(InputError, match=f"from 0 to {len(game.moves)}"):
        game.at(200)


def test_keys_are_equal_just_for_equal_positions():
    game = random_game(3)
    assert len({game.at(number).key() for number in range(len(game.moves) + 1)}) == len(game.moves) + 1
    circle = [3, 7, *(patch for patch in range(33, 0, -1) if patch not in (3, 7))]
    one, other, third = (
        Game.from_dict({"circle": circle, "moves": [short, "advance", long]})
        for short, long in [
            ("3:a1,b1,c1", "7:d1,e1,f1,g1"),
            ("3:e1,f1,g1", "7:a1,b1,c1,d1"),
            ("3:f1,g1,h1", "7:a1,b1,c1,d1"),
        ]
    )
    assert one != other and len({one.key(), other.key()}) == 1 and one.key() != third.key()
    assert Game.from_dict(MIDWAY).key() != Game.from_dict(midway({"buttons": 99})).key()


def test_actions_and_observations_are_those_of_a_batch():
    batch, dice = Batch(1, seed=1), np.random.default_rng(1)
    game = batch.game(0)
    while not game.is_over():
        actions = np.flatnonzero(batch.legal[0])
        assert sorted(map(game.action, game.legal_moves())) == actions.tolist()
        assert np.array_equal(game.observation(), batch.observations()[0])
        assert not np.array_equal(game.observation(1 - game.to_move), game.observation())
        action = dice.choice(actions)
        assert game.action(game.move(action)) == action
        game.push(game.move(action))
        batch.step([action])
    assert game.key() == batch.game(0).key()
    for refused in (lambda: game.move(0), lambda: game.move(-1), lambda: game.action("advance")):
        with pytest.raises(InputError):
            refused()


@pytest.mark.parametrize("case", cases("games"), ids=lambda case: str(case["scores"]))
def test_the_end_shows_how_the_scores_come_about(case):
    game = Game.from_dict(case["game"])
    for score, player, total in zip(game.breakdown(), game.players, case["scores"], strict=True):
        empty = "".join(player.quilt).count(".")
        assert score == (player.buttons, 7 * player.has_bonus, empty, 2 * empty, total)
        assert f"{score.buttons} in buttons" in str(game) and f"= {total}" in str(game)
    is_tie = case["scores"][0] == case["scores"][1]
    assert (f"player {case['winner']} wins for reaching space 53 first" in str(game)) == is_tie
    assert (game.tie_reason() is not None) == is_tie


def test_leather_due_on_a_full_quilt_is_lost():
    game = Game.from_dict(midway({"quilt": ["#" * 9] * 9}, bonus=0))
    assert (game.to_move, game.leather_due) == (1, False)


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=9),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=4,
)


@settings(max_examples=300)
@given(st.data(), JUNK)
def test_a_damaged_file_is_refused_in_one_line_or_read(data, junk):
    holder = damaged = midway() | {"moves": ["leather:a2", "advance"]}
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not isinstance(holder[key], dict | list) or data.draw(st.integers(0, 3)) == 0:
            break
        holder = holder[key]
    holder[key] = junk
    try:
        game = Game.from_dict(damaged)
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert Game.from_dict(game.to_dict()).legal_moves() == game.legal_moves()


@pytest.mark.parametrize("name", ["patchwork/game_v1.json", "patchwork/position_v1.json"])
def test_saved_files_keep_opening(name, tmp_path):
    Game.load(SAMPLES / name).save(tmp_path / "game.json")
    assert json.loads((tmp_path / "game.json").read_text()) == json.loads((SAMPLES / name).read_text())
