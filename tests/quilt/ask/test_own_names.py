"""Answers use the names that the question used."""

import json
import re

import pytest

from quiltsolve.quilt import Game, Layout, Pattern, check, possible, solutions, verify

RING = "red1 green2 blue1 / pink2 . red2 / green1 blue2 pink1"
LETTERED_TILE = re.compile(r"\b[A-Z][0-9]")


@pytest.mark.parametrize(
    ("text", "win"),
    [
        (RING, True),
        ("R1 G2 B1 R2 G1 B2", True),
        ("Suns ace Moons null Arms ace Suns null Moons ace Arms null", True),
        ("R1 G2 / G1 R2", False),  # two colours always fall into two pieces
    ],
)
def test_check_judges_a_layout_by_its_own_colours(text, win):
    result = check(text)
    assert result.win == win and "lacks" not in result.reason
    assert Layout(str(result)) == Layout(text)


@pytest.mark.parametrize(
    "asked",
    [
        {"tiles": "3x2", "start": "red1 green2 blue1"},
        {"tiles": "3x2", "pattern": "red1 green? blue? / ? ? ?"},
        {"deal": {"red": [1, 2], "green": [2, 1], "blue": [1, 2]}},
    ],
)
def test_an_answer_and_its_certificate_keep_the_names(asked):
    answer = possible(**asked)
    certificate = answer.certificate()
    assert not LETTERED_TILE.search(str(answer) + json.dumps([answer.to_dict(), certificate]))
    assert Layout(str(answer)) == answer.layout and check(json.dumps(certificate)).win
    assert certificate["format"] == 2 and verify(certificate).valid


def test_a_game_is_played_and_saved_in_a_piecepacks_words():
    table = {
        "tiles": "piecepack",
        "quilt": ["Suns2 Moons ace"],
        "face_up": "Suns 3, Moons2, Crowns null, Arms 3",
    }
    game = Game.from_dict(table)
    assert "Crowns null right of Moons ace" in game.legal_moves()
    game.push("null of crowns right of moons 1", "crowns 5")
    assert Layout(str(game)) == game.layout == Layout("Suns2 Moons ace Crowns null")
    assert Game.from_dict(game.to_dict()).face_up == ["Suns3", "Moons2", "Crowns5", "Arms3"]


def test_what_the_commands_print_can_be_piped_back(cli):
    question = ("sudoku", "--tiles", "4x4")
    printed = cli("quilt", "puzzle", *question, "--seed", 1).out
    assert Pattern(printed) == Pattern(cli("quilt", "puzzle", *question, "--seed", 1, "--json").out)
    solved = cli("quilt", "solutions", *question, "--pattern", "-", stdin=printed).out
    assert [Layout(solved)] == list(solutions("sudoku", tiles="4x4", pattern=printed))
