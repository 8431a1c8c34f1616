import numpy as np
import pytest

from quiltsolve import InputError
from quiltsolve.quilt import Deal, Layout
from quiltsolve.quilt.model.layout import smallest_set, tiles_of
from quiltsolve.quilt.model.play.moves import Move, read_move
from quiltsolve.quilt.model.tiles import Tile, parse_tile_set


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("r1 G2", ["R1", "G2"]),
        ("red1 Red2 RED-3 light-blue4", ["red1", "red2", "red3", "light-blue4"]),
        ("Suns2 Moons ace Arms null", ["Suns2", "Moons ace", "Arms null"]),
        ("Suns 2, Moons_Ace, , Arms 0", ["Suns2", "Moons ace", None, "Arms null"]),
        ("2 of Suns  ace of Moons  Crowns five", ["Suns2", "Moons ace", "Crowns5"]),
        ("S blank M ace", ["S blank", "M ace"]),
        ("\u8d641 gr\u00fcn2", ["\u8d641", "gr\u00fcn2"]),
    ],
)
def test_tiles_by_their_owners_names(text, row):
    assert Layout(text).to_list() == [row]
    assert Layout(str(Layout(text))) == eval(repr(Layout(text))) == Layout([row])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("R1 G2 / G1 R2", "2 colours x pips 1-2 (G, R)"),
        ("red1 green2 / green1 red2", "2 colours x pips 1-2 (green, red)"),
        ("Arms null Suns ace Moons2", "3 colours x pips 0-2 (Suns, Moons, Arms)"),
        ("A1 B2 / D1 A2", "4 colours x pips 1-2"),
    ],
)
def test_the_smallest_set_has_the_colours_that_are_used(text, words):
    assert str(smallest_set(Layout(text))) == words


@pytest.mark.parametrize(
    ("tiles", "text", "colours", "strangers"),
    [
        ("4x2", "C1 A2", "A B C D", []),
        ("4x2", "R1 B2", "B R A C", []),
        ("6x2", "B1 G2", "B G A C D E", []),
        ("3x2", "K1 Z2 Q1", "K Q Z", []),
        ("piecepack", "arms3 Suns2", "Suns arms Moons Crowns", []),
        ("4x2", "A1 E2", "A B C D", ["E2"]),
        ("2x2", "red1 gren2 green1 red2 green2", "green red", ["gren2"]),
    ],
)
def test_a_set_takes_the_names_of_a_part_of_it(tiles, text, colours, strangers):
    named = parse_tile_set(tiles).named_after(None, Layout(text))
    assert [named.colour_name(colour) for colour in range(named.colours)] == colours.split()
    assert [str(tile) for tile in tiles_of(Layout(text), named).values() if tile not in named] == strangers
    assert [named.tile(str(tile).upper()) for tile in named] == list(parse_tile_set(tiles))


@pytest.mark.parametrize(
    ("move", "tile", "cell"),
    [
        ("Moons ace right of Suns2", "Moons ace", (0, 1)),
        ("moons 3 r suns 2", "Moons3", (0, 1)),
        ("3 of Moons above 2 of Suns", "Moons3", (-1, 0)),
        ("moons-3-below-left-of-suns-2", "Moons3", (1, -1)),
        ("B3, to the left of: Suns2", "B3", (0, -1)),
        ("B ace up Suns2", "B ace", (-1, 0)),
    ],
)
def test_moves_with_own_names(move, tile, cell):
    tiles = parse_tile_set("piecepack").named_after(["Suns2", "Moons ace", "B3"])
    found = read_move(move, {(0, 0): Tile(0, 2)}, tiles)
    assert (str(found[0]), found[1]) == (tile, cell)
    assert Move(f"{tile} right of Suns2").tile == tile


@pytest.mark.parametrize(
    ("stacks", "version"),
    [
        ({"A": [2, 1], "B": [1, 2]}, 1),
        ({"red": [2, 1], "green": [1, 2]}, 2),
        ({"Suns": ["ace", 2, "null"], "Moons": [2, "null", "ace"]}, 2),
    ],
)
def test_a_deal_keeps_its_names_in_a_file_and_in_print(stacks, version, tmp_path):
    deal = Deal(stacks)
    assert deal.to_dict() == {"format": version, "stacks": stacks}
    deal.save(tmp_path / "saved")
    (tmp_path / "printed").write_text(str(deal))
    assert Deal.load(tmp_path / "saved") == Deal.load(tmp_path / "printed") == eval(repr(deal)) == deal
    assert Deal({name: np.array(pips) for name, pips in deal.stacks.items()}) == deal


def test_a_deal_that_nothing_could_play_is_refused(cli):
    assert "at most 128 tiles" in cli("quilt", "deal", "--tiles", "13x10").complaint
    with pytest.raises(InputError, match="lacks green2"):
        Deal({"red": [1, 2], "green": [1], "blue": [2, 1]})
