import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quiltsolve import InputError
from quiltsolve.quilt import Layout, Rules, check
from quiltsolve.quilt.model.layout import stitches_of
from quiltsolve.quilt.model.tiles import parse_tile_set

ROWS = [["A1", "B2", "C1", "A2"], [None, None, None, "B1"], [None, None, None, "C2"]]
TEXT = "A1 B2 C1 A2\n.  .  .  B1\n.  .  .  C2"

names = st.builds("{}{}".format, st.sampled_from("ABC"), st.integers(1, 4))
grids = (
    st.integers(1, 5)
    .flatmap(lambda width: st.lists(st.lists(names | st.none(), min_size=width, max_size=width), max_size=5))
    .filter(lambda rows: any(map(any, rows)))
)


def test_a_layout_reads_like_its_rows():
    layout = Layout(ROWS)
    assert (str(layout), layout.shape, layout[1][3], list(layout)) == (TEXT, (3, 4), "B1", ROWS)
    assert repr(layout) == "Layout('A1 B2 C1 A2 / . . . B1 / . . . C2')"
    assert {layout, Layout(TEXT)} == {layout}


@given(grids)
def test_text_repr_and_json_give_the_layout_back(rows):
    layout = Layout(rows)
    assert layout.to_list() == rows
    assert Layout(str(layout)) == eval(repr(layout)) == Layout(json.dumps({"layout": rows})) == layout


@given(grids, st.booleans(), st.booleans())
def test_the_stitches_match_the_rule(rows, wrap, corners):
    tiles = {(r, c): name for r, row in enumerate(rows) for c, name in enumerate(row) if name}
    expected = [
        (a, b)
        for a in tiles
        for b in tiles
        if a < b
        and (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 <= 1 + corners
        and tiles[a][0] != tiles[b][0]
        and abs(int(tiles[a][1]) - int(tiles[b][1])) in ((1, 3) if wrap else (1,))
    ]
    found = stitches_of(Layout(rows), parse_tile_set("3x4"), Rules(wrap=wrap, corners=corners))
    assert sorted(found) == sorted(expected)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.lower().encode(),
        TEXT.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        f"My quilt v2\n\n{TEXT}  # the end\n".encode(),
        f"```\n{TEXT}\n```".encode(),
        b"    A1 B2 C1 A2\n     .  .  . B1\n     .  .  . C2\n",
        b"A1     B2     C1     A2\n.      .      .      B1\n.      .      .      C2\n",
        b"A1 B2 C1 A2\n- - - B1\n. . . C2",
        b"A1,B2,C1,A2\n,,,B1\n,,,C2\n,,,\n",
        b"A1, B2, C1, A2\n., ., ., B1\n., ., ., C2\n",
        b'sep=;\n;"A1";"B2";"C1";"A2";\n;"";"";"";"B1";\n;;;;"C2";\n',
        b"A1\tB2\tC1\tA2\n\t\t\tB1\n\t\t\tC2\n",
        b"Table 1\nA1 B2 C1 A2 # was C2\n# row 2\n. . . B1\n. . . C2",
        b"Start at A1\n1 2 3 4\nA1 B2 C1 A2\n. . . B1\n. . . C2",
        b"Sheet1,,,,\n,,,,\n,A,B,C,D\n1,A1,B2,C1,A2\n2,,,,B1\n3,,,,C2\n",
        b"   a  b  c  d\n1  A1 B2 C1 A2\n2  .  .  .  B1\n3  .  .  .  C2",
        b"| A1 | B2 | C1 | A2 |\n|---|---|---|---|\n| | | | B1 |\n| | | | C2 |",
        b'"A1 B2 C1 A2",\n". . . B1",\n". . . C2"',
        f"{TEXT}\n\n1 solution. These are all: one layout for each grid of pips.".encode(),
        b"# mine\nA1 B2 C1 A2 / . . . B1 / . . . C2",
        json.dumps(ROWS).encode(),
        repr(ROWS).replace("None", "null").encode(),
        b"// saved\n" + json.dumps({"verdict": "possible", "Layout": ROWS}).encode(),
        json.dumps({"layout": TEXT.splitlines()}).encode(),
    ],
)
def test_files_as_people_save_them(data, tmp_path):
    (tmp_path / "quilt").write_bytes(data)
    assert Layout.load(tmp_path / "quilt").to_list() == ROWS


@pytest.mark.parametrize("delimiter", ",;\t")
def test_an_empty_row_of_a_spreadsheet_parts_the_quilt(delimiter):
    text = "A1,B2,C1\n,,\nD2,,A2\nB1,C2,D1\n".replace(",", delimiter)
    assert Layout(text) == Layout("A1 B2 C1 / . . . / D2 . A2 / B1 C2 D1")
    assert "2 pieces" in check(text).reason


@given(grids)
def test_any_iterable_of_rows_gives_the_same_layout(rows):
    assert Layout(np.array(rows, dtype=object)) == Layout(iter(row) for row in rows) == Layout(rows)
    assert Layout(np.array([[name or "." for name in row] for row in rows])) == Layout(rows)


def test_a_short_row_ends_in_empty_cells():
    assert Layout("A1 B2\nC1").to_list() == [["A1", "B2"], ["C1", None]]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("A1 B2\nC1 4C", "line 2: '4C' is not a tile"),
        ("A1 BB\nC1 A2", "line 1: 'BB' is not a tile"),
        ("A1 foo\nC1 A2", "line 1: 'foo' is not a tile"),
        ("A1B2 C1\nC2 A2", "line 1: 'A1B2' is not a tile"),
        ("A1 B2 C1\n      A2", "line 2: the cells do not line up"),
        ("A1 B2 C1\nB1    A2", "line 2: the cells do not line up"),
        ("A1 B2\n   C1 A2", "line 2: the cells do not line up"),
        ("A1\t\tB2\n.\tC1", "line 1: two tabs"),
        ("1A 2B 3C\nA2 B1 C2", r"line 1: '1A' is not a tile \(column 1\)"),
        ("x x\nA1 B2", "line 1: 'x' is not a tile"),
        ("? ?\nA1 B2", "line 1: '\\?' is not a tile"),
        ("blank A2\nA1 B2", "line 1: 'blank' is not a tile"),
        ("blank C3\nA1 B2", "line 1: 'blank' is not a tile"),
        ("A1 B2\n\nblank blank blank A2", "line 3: 'blank' is not a tile"),
        ("Suns acee\nSuns2 Moons3", "line 1: 'Suns' is not a tile"),
        ("A1 B2 C1\nD2 # A2", r"line 2: '#' \(column 2\) could be a cell"),
        ("# A2\nA1 B2", r"line 1: '#' \(column 1\) could be a cell"),
        ("A1 B2\n# #\nA2 B1", "line 2: '#'"),
        ("A1,B2,C1\nD2,#N/A,A2", "line 2: '#N/A'"),
        ("#REF!,B2\nB1,A2", "line 1: '#REF!'"),
        ("A1 B2; C1 A2", "write / between the rows"),
        ("A1,B2;C1,A2", "write / between the rows"),
        ("A1 B2,,C1\nB1 A2", "line 1: 'A1 B2' is not a tile"),
        ("A1\nB2\n\nA2\nB1", "line 3: in a single column a blank line"),
        ("A1 \u2500\u2500 B2\n\u2502\nC2", "line 3: the row has 1 cells"),
        pytest.param("A1\n" * 10_001, "10,001 lines", id="long"),
        ("A101", "pips end at 100"),
        (". .", "no tiles"),
        ("", "no tiles"),
        ("A1 " * 1001, "the limits are"),
        (("A1 " * 40 + "\n") * 40, "1,600 tiles"),
        ('{"layout": null}', "null layout"),
        ('{"layuot": []}', "layuot"),
        ('{"format": 2, "layout": [["A1"]]}', "format 2"),
        ('{"layout": [["A1"]', "not valid JSON"),
        ([["A1", 2]], "row 1: a cell is a tile"),
        ([["A1"], 2], "row 2: a row is a list"),
        (None, "text or a list of rows"),
    ],
)
def test_bad_layouts(source, words):
    with pytest.raises(InputError, match=words):
        Layout(source)


@given(st.lists(st.sampled_from(["A1", "B2", "a0", ".", "title", *' \n\t,;|/"#[]{}:\f\u2028']), max_size=20))
def test_any_text_is_judged_or_refused_in_one_line(pieces):
    try:
        message = check("".join(pieces)).reason
    except InputError as error:
        message = str(error)
    assert len(message.splitlines()) == 1
