import re
from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from rich.console import Console

from quiltsolve.quilt import Layout, Rules, check, possible
from quiltsolve.quilt.draw.colours import fill
from quiltsolve.quilt.draw.gallery import gallery_page, thumbnail
from quiltsolve.quilt.draw.picture import Picture
from quiltsolve.quilt.draw.svg import draw_svg
from quiltsolve.quilt.draw.text import coloured_text, plain_text
from quiltsolve.quilt.model.layout import tiles_of
from quiltsolve.quilt.model.pattern import Pattern, pins_of
from quiltsolve.quilt.model.tiles import parse_tile_set

CORNERS = Rules(corners=True)


def found(svg, tag):
    return ElementTree.fromstring(svg).findall(f".//{{*}}{tag}")


def words(svg):
    return " ".join(text.text for text in found(svg, "text"))


def test_text_shows_tiles_stitches_and_order_without_colour():
    picture = check("A1 B1 . / C2 B2 C1 / . A2 .", rules=CORNERS).picture
    assert coloured_text(picture, width=80, ascii_only=True).plain.splitlines()[3:9] == [
        "  Quilt and stitches      Stitching order",
        "   A1    B1    .            1     3    .",
        "    |  X                    |  X",
        "   C2    B2 == C1           2     4 ==  5 ",
        "             /                       /",
        "   .     A2    .           .      6    .",
    ]


def test_a_terminal_gets_each_tiles_colour():
    console = Console(force_terminal=True, color_system="truecolor", no_color=False, width=80)
    with console.capture() as output:
        console.print(check("A1 B2"))
    for colour, name in enumerate(["A1", "B2"]):
        red, green, blue = bytes.fromhex(fill(colour)[1:])
        assert f"48;2;{red};{green};{blue}m {name} " in output.get()


def test_a_wide_quilt_is_cut_into_bands_that_fit():
    answer = possible(shape=(2, 30))
    text = str(answer)
    assert max(map(len, text.splitlines())) <= 80
    assert {tile for row in answer.layout for tile in row} | set(map(str, range(1, 61))) <= set(text.split())


def test_svg_shows_tiles_stitches_and_order():
    svg = check("A1 B2 C1 A2 / . . . B1 / . . . C2")._repr_svg_()
    assert len(found(svg, "line")) == 5
    assert [text.text for text in found(svg, "g")[-1].findall("{*}text")] == (
        "A1 1 B2 2 C1 3 A2 4 B1 5 C2 6".split()
    )


def test_a_layout_draws_itself():
    assert [text.text for text in found(Layout("A1 . / B2 AA10")._repr_svg_(), "text")] == [
        "A1",
        "B2",
        "AA10",
    ]


def test_words_stay_words():
    nasty = '<b>[red]&"</b>'
    picture = Picture(verdict=nasty, reason=nasty)
    assert [text.text for text in found(draw_svg(picture), "text")] == [nasty, nasty]
    assert coloured_text(picture, width=80, ascii_only=False).plain == f"{nasty}\n\n{nasty}"


def test_every_colour_has_its_own_fill():
    assert len({fill(colour) for colour in range(100)}) == 100


def test_a_colour_that_is_called_red_is_red():
    tiles = tiles_of(Layout("blue1 red2 mauve1"))
    fills = Picture(tiles=tiles).fills
    assert [fills[tile.colour] for tile in tiles.values()] == [fill(1), fill(0), fill(2)]


@pytest.mark.parametrize("shape", [(1, 60), (60, 1)])
def test_a_long_strip_is_cut_up_but_looks_like_no_rectangle(shape):
    cells = [(row, column) for row in range(shape[0]) for column in range(shape[1])]
    tiles = dict(zip(cells, parse_tile_set("nestortiles"), strict=True))
    svg = draw_svg(Picture(shape=shape, tiles=tiles, stitches=list(pairwise(cells))))
    assert max(int(ElementTree.fromstring(svg).get(side)) for side in ("width", "height")) < 1000
    assert (len(found(svg, "line")), len(found(svg, "polyline"))) == (54, 5) and "This is a strip" in words(
        svg
    )
    along = "x" if shape[0] == 1 else "y"
    assert len({tile.get(along) for tile in found(svg, "rect")[1:]}) == 60  # no two tiles line up across it


def test_a_saved_picture_states_its_rules():
    changed = Picture(verdict="Possible", reading=Rules(neighbours="all", wrap=True, corners=True))
    first = Picture(verdict="Impossible", reading=Rules(), demands=["a full square", "a hole"])
    assert "along an edge, differ in colour" in words(draw_svg(first))
    assert "Also asked: a full square; a hole." in words(draw_svg(first))
    for phrase in ("or at a corner", "the highest and the lowest", "any two tiles that touch"):
        assert phrase not in words(draw_svg(first))
        assert phrase in words(draw_svg(changed)) and phrase in words(
            draw_svg(replace(first, sequel=changed))
        )


def test_the_pins_and_conditions_that_clash_are_marked():
    pins = pins_of(Pattern("A1 ? ?1 / B? ? ?"), parse_tile_set("3x2"))
    row = [(0, 0), (0, 1), (0, 2)]
    picture = Picture(shape=(2, 3), pattern=pins, marked=[(0, 0), (0, 2)], marked_groups=[row])
    assert [line.split() for line in plain_text(picture).splitlines()[1:3]] == [
        ["(A1*)", "(?)", "(?1*)"],
        ["B?", "?", "?"],
    ]
    svg = draw_svg(picture)
    assert len(found(svg, "path")) == 2 and words(svg).startswith("A1 1 B? Stars mark")
    assert len(found(svg, "rect")) == len(found(draw_svg(replace(picture, marked_groups=())), "rect")) + 1


def test_the_gallery_is_one_page_in_which_words_stay_words():
    quilts = [Picture(shape=(1, 2), tiles=tiles_of(Layout(text))) for text in ("A1 B2", "B1 A2")]
    page = gallery_page(
        Picture(verdict="2 solutions", subject="<script>", reading=Rules()), map(thumbnail, quilts)
    )
    assert page.count("<svg") == 2 and page.count("To win") == 1
    assert "2 solutions: &lt;script&gt;" in page and not re.search("src=|<script|<link|href=", page)
