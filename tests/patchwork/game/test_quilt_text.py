import random

import numpy as np
import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import Game
from quiltsolve.patchwork.game.quilt_text import read_quilt
from quiltsolve.patchwork.model.bitboard import to_cells

ROWS = ["##.......", "#........", "", "....#....", "", "", "", "", "........#"]
ROWS = [row or "." * 9 for row in ROWS]


def read(given, player=None):
    covered = set(to_cells(read_quilt(given, "the quilt", player)))
    return ["".join("#" if (row, column) in covered else "." for column in range(9)) for row in range(9)]


def written(rows=ROWS, empty=".", covered="#", between="", line="{row}", above="", below=""):
    cells = [between.join(covered if mark == "#" else empty for mark in row) for row in rows]
    return above + "".join(line.format(row=row, n=n) + "\n" for n, row in enumerate(cells, 1)) + below


STYLES = [
    {},
    {"empty": "0", "covered": "1", "between": " "},
    {"empty": "0", "covered": "1", "between": ","},
    {"empty": "0", "covered": "1"},
    {"empty": "0.0e+00", "covered": "1.0e+00", "between": " "},
    {"empty": "_"},
    {"empty": "-", "covered": "X", "between": " "},
    {"empty": "\u00b7"},
    {"empty": "FALSE", "covered": "TRUE", "between": ";"},
    {"covered": "o"},
    {"covered": "31", "between": "  "},
    {"line": "{n} {row}", "above": "  abcdefghi\n"},
    {"line": "{n}{row}"},
    {"line": "{row},"},
    {"line": '"{row}",'},
    {"above": "Patchwork\n"},
    {"above": "```\n# My quilt\n\n", "below": "```\n"},
    {"between": ",", "line": ",{row},", "below": ",,,,,,,,,,\n"},
    {"empty": "", "covered": "x", "between": ","},
    {"empty": "", "covered": "x", "between": "\t"},
    {"empty": '""', "covered": '"x"', "between": ";", "above": "sep=;\n"},
    {"empty": "", "covered": "x", "between": ",", "above": "My quilt,,,,,,,,\n,,,,,,,,\n"},
    {"empty": "", "covered": "x", "between": ",", "above": "a,b,c,d,e,f,g,h,i,\n", "line": "{row},"},
    {"empty": "", "covered": "x", "between": ",", "above": "Mine\n,a,b,c,d,e,f,g,h,i\n", "line": "{n},{row}"},
    {"empty": "", "covered": "x", "between": ",", "line": "{n},{row},"},
    {"empty": " ", "covered": "x", "between": "|", "line": "|{row}|"},
]


@pytest.mark.parametrize("style", STYLES, ids=str)
def test_quilts_as_people_save_them(style):
    chance = random.Random(1)
    quilts = [ROWS, ["." * 9] * 9, ["#" * 9] * 8 + ["########."]]
    quilts += [["".join(chance.choices(".#", k=9)) for _ in range(9)] for _ in range(5)]
    for rows in quilts:
        assert read(written(rows, **style)) == rows


def test_lists_arrays_and_one_line():
    numbers = np.array([[mark == "#" for mark in row] for row in ROWS])
    for given in (iter(ROWS), np.array(ROWS), numbers, numbers * 1, "/".join(ROWS), str(ROWS)):
        assert read(given) == ROWS
    assert read(written(empty="", covered="x", between=",", line="{row},")) == ROWS


def test_a_full_quilt_is_still_read():
    assert read(["#" * 9] * 9) == ["#" * 9] * 9


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (written(empty="o", covered="x"), "'o', which could mean empty or covered"),
        (written(empty="0", covered="NaN", between=","), "'nan', which could mean"),
        (written(empty="", covered="0", between=",").replace("0", "#", 1), "'0', which could mean"),
        (written(above="AAABB....\n"), "9 rows, not 10"),
        (written(ROWS[:8]), "9 rows, not 8"),
        (written().replace("....#....", "....#..."), r"line 4: .* '....#...' has 8"),
        (written(empty=" "), "line 1: a row has 9 cells"),
        ([row.replace(".", " ") for row in ROWS], "row 1 of the quilt must be 9 characters"),
        (written(ROWS[2:4] + ROWS[2:3] * 8, empty="", between=","), "10 rows, and the blank ones"),
        (written([ROWS[3]] * 9, empty="", between=",", line="{row},"), "10 columns, and the blank ones"),
        (written(line="{n} {row}") * 2, "2 boards"),
        (written(ROWS + ROWS[:1], between=" ", line="{n} {row}"), "line 10: a quilt has only 9 rows"),
        (None, "a list of 9 rows"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(given, words):
    with pytest.raises(InputError, match=words):
        read(given)


@pytest.mark.parametrize("seed", range(4))
def test_a_printed_game_reads_back_as_either_quilt(seed):
    game, chance = Game.new(seed=seed), random.Random(seed)
    while not game.is_over():
        if len(game.moves) % 8 == 0:
            quilts = [list(player.quilt) for player in game.players]
            assert [read(str(game), seat) for seat in (0, 1)] == quilts
            assert read(str(game)) == quilts[game.to_move]
        game.push(chance.choice(game.legal_moves()))
    with pytest.raises(InputError, match="neither is to move"):
        read(str(game))


def test_the_cells_of_a_suggested_move_are_still_empty():
    text = written(covered="31 ", empty=" . ", line="{n} {row}").replace("31  .  . ", "31 [*][*]", 1)
    assert "[*][*]" in text and read(text) == ROWS


def test_of_several_printed_boards_the_players_quilts_are_read():
    game = Game.new(seed=1)
    game.push(game.legal_moves()[1])
    assert read(f"{game}\n\n{written(line='{n} {row}')}", 0) == list(game.players[0].quilt)
    with pytest.raises(InputError, match="2 boards"):
        read(f"{game}\n\n{game}")
