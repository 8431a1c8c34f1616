"""Whatever is printed as a quilt or a pattern can be pasted back."""

import random
import textwrap

import pytest

from quiltsolve import InputError
from quiltsolve.quilt import Layout, Rules, check
from quiltsolve.quilt.draw.picture import Picture
from quiltsolve.quilt.draw.text import coloured_text
from quiltsolve.quilt.model.layout import smallest_set, stitches_of, tiles_of
from quiltsolve.quilt.model.pattern import Pattern

SPELLINGS = [
    (["A", "B", "C"], ["1", "2", "3"]),
    (["X", "AA", "R"], ["9", "10", "11"]),
    (["red", "light-blue", "gr\u00fcn"], ["1", "2", "3"]),
    (["Suns", "Moons", "C"], [" null", " ace", "2"]),
]
REASONS = [
    "Face up: A4 B0 C4. Tiles left: 19.",
    "It wins. The moves: " + "B2 right of A1, " * 9 + "A1.",
    "A1 (row 1, column 1) is used 2 times.",
]


def random_rows(chance, cell):
    rows, columns = chance.choice([1, 2, 3, 5]), chance.choice([1, 2, 4, 7, 30])
    grid = [[cell() if chance.random() < 0.8 else None for _ in range(columns)] for _ in range(rows)]
    grid[chance.randrange(rows)][chance.randrange(columns)] = cell()
    return grid


def random_picture(chance):
    colours, pips = chance.choice(SPELLINGS)
    layout = Layout(random_rows(chance, lambda: chance.choice(colours) + chance.choice(pips)))
    tiles = tiles_of(layout)
    return layout, Picture(
        verdict="Possible",
        subject="sudoku",
        setting="6 colours x pips 1-6; shape 6x6; rules as written",
        reason=chance.choice(REASONS),
        shape=layout.shape,
        tiles=tiles,
        stitches=stitches_of(layout, smallest_set(layout), Rules(corners=chance.random() < 0.5)),
        order=list(tiles) if chance.random() < 0.7 else (),
        sequel=Picture(verdict="Possible", shape=(1, 1), tiles=tiles_of(Layout("A1"))),
    )


def printed(picture, chance):
    return coloured_text(picture, width=chance.choice([40, 80, 200]), ascii_only=chance.random() < 0.5).plain


def test_a_printed_answer_reads_back_as_its_quilt():
    for seed in range(200):
        chance = random.Random(seed)
        layout, picture = random_picture(chance)
        text = printed(picture, chance)
        without_spacing = "\n".join(line.strip() for line in text.splitlines() if line.strip())
        assert Layout(text) == Layout(without_spacing) == Layout(str(layout)) == layout, text


def test_the_rows_read_back_without_their_title():
    tried = 0
    for seed in range(200):
        chance = random.Random(seed)
        layout, picture = random_picture(chance)
        bare = Picture(
            shape=picture.shape, tiles=picture.tiles, stitches=picture.stitches, order=picture.order
        )
        title, *rows = printed(bare, chance).splitlines()
        if picture.stitches and "columns" not in title:
            tried += 1
            assert Layout(textwrap.dedent("\n".join(rows))) == layout, "\n".join(rows)
    assert tried > 50


def test_a_printed_pattern_reads_back_with_its_marks():
    for seed in range(200):
        chance = random.Random(seed)
        colours, pips = chance.choice(SPELLINGS)
        cells = ["?", f"?{pips[0].strip()}", f"?{pips[2]}", f"{colours[1]}?", colours[0] + pips[1]]
        pattern = Pattern(random_rows(chance, lambda: chance.choice(cells)))  # noqa: B023
        pins = pattern._labels()
        picture = Picture(
            verdict="Impossible",
            reason=chance.choice(REASONS),
            shape=pattern.shape,
            pattern=pins,
            marked=[cell for cell in pins if chance.random() < 0.2],
            marked_groups=[[cell for cell in pins if chance.random() < 0.2]],
        )
        text = printed(picture, chance)
        assert Pattern(text) == Pattern(str(pattern)) == eval(repr(pattern)) == pattern, text


def test_a_mistake_in_a_pasted_quilt_is_named():
    text = str(check("A1 B2 C1 / C2 B1 A2"))
    with pytest.raises(InputError, match="line 7: '1B' is not a tile"):
        Layout(text.replace("B1", "1B"))
