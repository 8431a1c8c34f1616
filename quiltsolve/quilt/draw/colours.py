"""The paint of the tiles, shared by text and SVG."""

import colorsys
import re
from collections.abc import Mapping
from string import ascii_uppercase

INK = "#1c1c1c"

# All are light enough to carry dark text. A tile's name, not its paint, is what tells its colour.
_PAINTS = {
    "red suns": "#ff7b72",
    "blue arms anchors": "#5cb8f0",
    "yellow gold": "#f7dc4a",
    "green crowns": "#4fcf97",
    "purple violet": "#cf9bf5",
    "orange": "#ffa53d",
    "pink": "#ffb3d9",
    "cyan aqua turquoise": "#9be8e8",
    "lime": "#b5d94c",
    "grey gray": "#c9c2b4",
    "white": "#ffffff",
    "black moons": "#94949c",
    "brown": "#c79a6b",
}
_IN_TURN = list(_PAINTS.values())[:10]
_BY_NAME = {name: paint for names, paint in _PAINTS.items() for name in names.split()}
_BY_INITIAL = {name[0]: _BY_NAME[name] for name in "red blue yellow green purple orange white".split()}
_GOLDEN_TURN = 0.381966


def fill(colour: int) -> str:
    """The paint of a colour that has no name of its own."""
    if colour < len(_IN_TURN):
        return _IN_TURN[colour]
    channels = colorsys.hls_to_rgb(colour * _GOLDEN_TURN % 1, 0.68 + 0.07 * (colour % 3), 0.7)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


def fills_for(tile_names: Mapping[int, str]) -> dict[int, str]:
    """A different paint for each colour, given the name of one of its tiles."""
    names = {colour: re.split(r"[ ?0-9]", name)[0] for colour, name in sorted(tile_names.items())}
    usual_letters = all(name == ascii_uppercase[colour : colour + 1] for colour, name in names.items())
    known = _BY_NAME if usual_letters or len(names) > len(_IN_TURN) else _BY_NAME | _BY_INITIAL
    fills: dict[int, str] = {}
    for colour, name in names.items():
        if (paint := known.get(name.casefold())) and paint not in fills.values():
            fills[colour] = paint
    for colour in names:
        turn = colour
        while colour not in fills:
            if fill(turn) not in fills.values():
                fills[colour] = fill(turn)
            turn += 1
    return fills
