"""SVG as a tree of elements. ElementTree escapes every text and attribute."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

Attribute = str | int | float | None

_FORBIDDEN_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def new_svg(width: float, height: float, title: str, **attributes: Attribute) -> Element:
    """An empty picture. The title is what a screen reader says."""
    root = element(
        "svg",
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width:g} {height:g}",
        role="img",
        **attributes,
    )
    add(root, "title", title)
    return root


def element(tag: str, text: str | None = None, /, **attributes: Attribute) -> Element:
    """`font_size=12` stands for `font-size="12"`. An attribute that is None is left out."""
    made = Element(tag)
    made.text = text and _written(text)
    for name, value in attributes.items():
        if value is not None:
            made.set(name.replace("_", "-"), _written(value))
    return made


def add(parent: Element, tag: str, text: str | None = None, /, **attributes: Attribute) -> Element:
    """Make an `element` the last child of `parent`, and return it."""
    child = element(tag, text, **attributes)
    parent.append(child)
    return child


def to_text(root: Element) -> str:
    return ElementTree.tostring(root, encoding="unicode") + "\n"


def _written(value: str | int | float) -> str:
    if isinstance(value, float):
        return f"{round(value, 2):g}"
    return _FORBIDDEN_IN_XML.sub("\ufffd", str(value))
