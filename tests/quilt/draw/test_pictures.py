from xml.etree import ElementTree

from rich.console import Console

from quiltsolve.quilt import Layout, Rules, check, possible
from quiltsolve.quilt.draw.picture import Picture, fill
from quiltsolve.quilt.draw.svg import draw_svg
from quiltsolve.quilt.draw.text import coloured_text

CORNERS = Rules(corners=True)


def found(svg, tag):
    return ElementTree.fromstring(svg).findall(f".//{{*}}{tag}")


def test_text_shows_tiles_stitches_and_order_without_colour():
    picture = check("A1 B1 . / C2 B2 C1 / . A2 .", rules=CORNERS)._picture
    assert coloured_text(picture, width=80, ascii_only=True).plain.splitlines()[3:9] == [
        "  Quilt and stitches      Stitching order",
        "   A1    B1    .            1     3    .",
        "    |  X                    |  X",
        "   C2    B2 -- C1           2     4 --  5 ",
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
    words = '<b>[red]&"</b>'
    picture = Picture(verdict=words, reason=words)
    assert [text.text for text in found(draw_svg(picture), "text")] == [words, words]
    assert coloured_text(picture, width=80, ascii_only=False).plain == f"{words}\n\n{words}"


def test_every_colour_has_its_own_fill():
    assert len({fill(colour) for colour in range(100)}) == 100


def test_a_long_strip_is_folded_to_stay_readable():
    svg = possible(shape=(1, 60)).to_svg()
    assert int(ElementTree.fromstring(svg).get("width")) < 800 and len(found(svg, "line")) == 59 + 5
