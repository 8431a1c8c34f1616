import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import PATCHES, move_name, patch_name
from quiltsolve.patchwork.draw.names import patches_named
from quiltsolve.patchwork.draw.text import draw_move
from tests.patchwork.reference import Table, random_game


def test_a_name_has_the_price_tag_and_means_one_patch():
    for patch in PATCHES.values():
        name = patch_name(patch.id)
        assert name.endswith(f"({patch.cost}/{patch.time}/{patch.income})")
        assert list(patches_named(f"Take {name}.")) == [patch.id]
    assert move_name("19: a8 a9 b9 c9 d9") == "the long L (10/3/2) on a8,a9,b9,c9,d9"
    assert [move_name("advance"), move_name("leather:e5")] == ["advancing", "leather on e5"]
    with pytest.raises(InputError, match="from 1 to 33"):
        patch_name(0)


def test_a_move_is_drawn_with_its_patch():
    assert draw_move("You", "2:a1,b1,a2", 0).plain == "You: the corner (1/3/0) on a1,b1,a2.\n  ##\n####"


@pytest.mark.parametrize("plies", [0, 9, 25, 33])
def test_the_board_shows_the_track_the_scores_and_every_patch_left(plies):
    game = random_game(plies, plies)
    table, lines = Table.of(game), str(game).splitlines()
    at = next(number for number, line in enumerate(lines) if "o payday" in line)
    above, track, below = lines[at - 1], lines[at].split()[0], lines[at + 1]
    assert [above.index("v"), below.index("^")] == [side.time for side in table.sides]
    assert {space for space, mark in enumerate(track) if mark == "L"} == table.leather
    assert [space for space, mark in enumerate(track) if mark == "o"] == list(range(5, 54, 6))
    for side, words in zip(table.sides, (lines[4][:38], lines[4][38:]), strict=True):
        to_come = side.income * len([space for space in range(5, 54, 6) if space > side.time])
        assert words.strip() == f"score {side.score}" + f", with {to_come} income to come" * bool(to_come)
    assert list(patches_named(" ".join(str(game).split()))) == game.circle[9:]
