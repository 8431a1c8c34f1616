import json

import numpy as np
import pytest

from quiltsolve import InputError
from quiltsolve.quilt import Layout
from quiltsolve.quilt.model.pattern import Pattern, Pin, pattern_of, pins_of
from quiltsolve.quilt.model.tiles import parse_tile_set

ROWS = [[None, "?", "C2", "?1"], [None, "B?", None, "?2"], [None, "?", None, None]]
TILES = parse_tile_set("3x2")


@pytest.mark.parametrize(
    "source",
    [
        ". ? C2 ?1\n. B? . ?2\n. ? . .",
        "My puzzle\n\n. ? c2 1\n. b? . 2  # the corner\n. ??",
        ".,?,C2,1\n,B?,,2.0\n,?,,\n,,,\n",
        ",a,b,c,d\n1,.,?,C2,1\n2,,B?,,2\n3,,?,,",
        [". ? C2 1", ". B? . 2", ". ?"],
        json.dumps({"pattern": ROWS, "layout": [["A1"]]}),
        [[None, "?", "C2", 1], [".", "B?", "", 2], [None, "?"]],
        np.array(ROWS),
        Pattern(ROWS),
    ],
)
def test_patterns_as_people_write_them(source):
    assert Pattern(source).to_list() == ROWS


def test_every_number_is_a_cell():
    rows = [[1, 2, 3], [2, 3, 1], [3, 1, 2]]
    assert Pattern("1 2 3\n2 3 1\n3 1 2") == Pattern("a,b,c\n1,2,3\n2,3,1\n3,1,2") == Pattern(np.array(rows))
    assert Pattern(rows).to_list() == [[f"?{pip}" for pip in row] for row in rows]


def test_the_cells_stay_where_they_are_drawn():
    pins = pins_of(Pattern(ROWS), TILES)
    assert pins == {
        (0, 1): Pin(),
        (0, 2): Pin(2, 2),
        (0, 3): Pin(None, 1),
        (1, 1): Pin(1, None),
        (1, 3): Pin(None, 2),
        (2, 1): Pin(),
    }
    assert pattern_of((3, 4), pins, TILES) == Pattern(ROWS)


def test_a_layout_is_a_pattern_with_every_tile_pinned():
    assert Pattern(Layout("A1 . / B2 C1")) == Pattern("A1 . / B2 C1")


def test_pins_keep_their_own_colours():
    pattern = Pattern("red1 ? / green? ?ace")
    tiles = parse_tile_set("2x2").named_after(pattern)
    assert list(map(str, pins_of(pattern, tiles).values())) == ["red ace", "?", "green?", "?ace"]
    assert [pin.colour for pin in pins_of(pattern, tiles).values()] == [1, None, 0, None]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("? ? ?\n? 4C ?", r"line 2: '4C' is not a cell of a pattern \(column 2\)"),
        ("C ? ?\n? ? ?", "line 1: 'C' is not a cell"),
        ("x 1 ?\n? ? ?", "line 1: 'x' is not a cell"),
        ("? ? ?\n? # ?", "line 2: '#'"),
        ("? ? ?\n? ?? ?1?", r"'\?1\?' is not a cell"),
        ("? ? ? / ? ?", r"has 5 cells, but there are 6 tiles"),
        ("1 2 3 / 2 3 1 / 3 1 2", "other tiles, such as 3x3"),
        ("? ? ? / ? ?3 ?", r"\?3 in row 2, column 2, but no such tile"),
        ("? D? ? / ? ? ?", r"D\? in row 1, column 2, but no such tile"),
        (". .", "holds no tiles"),
    ],
)
def test_a_malformed_pattern_gets_a_line_that_names_the_cell(text, words):
    with pytest.raises(InputError, match=words):
        pattern = Pattern(text)
        pins_of(pattern, TILES.named_after(pattern))
