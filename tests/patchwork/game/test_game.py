import copy
import json
import pickle
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quiltsolve import InputError
from quiltsolve.patchwork import Game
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
        ({"format": 2, "novelty": 1}, "format 2"),
        ({"circle": CIRCLE, "move": []}, "did you mean 'moves'"),
        ({"moves": []}, "lacks the key 'circle'"),
        ({"circle": CIRCLE[1:]}, "lacks 5"),
        ({"circle": [9, *CIRCLE[1:]]}, "patch 9 is in the circle twice"),
        ({"circle": CIRCLE[::-1]}, "ends with patch 1"),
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


@pytest.mark.parametrize("name", ["patchwork_game_v1.json", "patchwork_position_v1.json"])
def test_saved_files_keep_opening(name, tmp_path):
    Game.load(SAMPLES / name).save(tmp_path / name)
    assert json.loads((tmp_path / name).read_text()) == json.loads((SAMPLES / name).read_text())
