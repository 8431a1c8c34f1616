"""A picture as SVG: a panel with its heading, grid and reason, and then a panel for its sequel."""

import textwrap
from xml.etree.ElementTree import Element

from quiltsolve.markup.svg import add, element, new_svg, to_text
from quiltsolve.quilt.draw.colours import INK
from quiltsolve.quilt.draw.picture import Picture
from quiltsolve.quilt.draw.svg_grids import FAINT, PAPER, RED, draw_grid
from quiltsolve.quilt.draw.words import how_to_win, rules_in_words

_MARGIN, _SPACE = 24, 14
_MIN_TEXT_WIDTH = 390
_LETTER_WIDTH = 0.54  # of the font size; generous, because the viewer picks the font
_BOLD_LETTER_WIDTH = 0.62
_LINE_HEIGHT = 1.45
_VERDICT_INKS = {True: "#176b3a", False: RED, None: "#8a5a00"}


class _Panel:
    """A column that is filled from the top."""

    def __init__(self, width: int) -> None:
        self.group, self.width, self.height = element("g"), width, 0

    def write(self, text: str, size: int, ink: str, *, bold: bool = False, above: int = 0) -> None:
        letters = self.width / size / (_BOLD_LETTER_WIDTH if bold else _LETTER_WIDTH)
        if text:
            self.skip(above)
        for line in textwrap.wrap(text, max(1, int(letters)), break_on_hyphens=False):
            weight = "bold" if bold else None
            add(self.group, "text", line, y=self.height + size, font_size=size, font_weight=weight, fill=ink)
            self.height += round(size * _LINE_HEIGHT)

    def place(self, drawing: Element, height: int) -> None:
        self.skip(_SPACE)
        drawing.set("transform", f"translate(0 {self.height})")
        self.group.append(drawing)
        self.height += height

    def skip(self, space: int) -> None:
        if self.height:
            self.height += space


def draw_svg(picture: Picture, *, with_rules: bool = True) -> str:
    """with_rules: state the rules below the picture. A page of many pictures does that once instead."""
    groups, width, height = [], 0, 0
    left = top = _MARGIN
    shown: Picture | None = picture
    while shown:
        panel = _panel(shown, _rules(shown, picture) if with_rules else "")
        panel.group.set("transform", f"translate({left} {top})")
        groups.append(panel.group)
        width, height = max(width, left + panel.width + _MARGIN), max(height, top + panel.height + _MARGIN)
        # What follows a quilt goes below it, and what follows a reason beside it.
        if shown.tiles:
            top += panel.height + 2 * _MARGIN
        else:
            left += panel.width + 2 * _MARGIN
        shown = shown.sequel
    root = new_svg(width, height, picture.heading or "A quilt", font_family="Helvetica, Arial, sans-serif")
    add(root, "rect", width=width, height=height, rx=10, fill=PAPER)
    root.extend(groups)
    return to_text(root)


def _rules(shown: Picture, first: Picture) -> str:
    if shown is first:
        return rules_in_words(shown.reading, shown.demands)
    if shown.reading is None or shown.reading == first.reading:
        return ""
    return f"The rules differ here. {how_to_win(shown.reading)}"


def _panel(picture: Picture, rules: str) -> _Panel:
    grid = draw_grid(picture)
    has_words = picture.heading or picture.reason or rules or grid.legend
    panel = _Panel(max(grid.width, _MIN_TEXT_WIDTH) if has_words else grid.width)
    panel.write(picture.heading, 19, _VERDICT_INKS[picture.good], bold=True)
    panel.write(picture.setting, 12, FAINT)
    if grid.height:
        panel.place(grid.group, grid.height)
    panel.write(grid.legend, 11, FAINT, above=_SPACE)
    panel.write(picture.reason, 13, INK, above=_SPACE)
    panel.write(rules, 11, FAINT, above=_SPACE)
    return panel
