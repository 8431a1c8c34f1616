"""Patches as people name them at the table, where they have no numbers: by their shape and price tag."""

from quiltsolve.files.values import whole_number
from quiltsolve.patchwork.draw.picture import Seat, price_tag
from quiltsolve.patchwork.model.patches import PATCHES

_LONGEST_NAME = 12  # of a player, above a quilt
_SHAPES = {
    "##": "domino",
    ".#/##": "corner",
    "###": "short bar",
    "###/.#.": "small T",
    ".#/##/#.": "S",
    "####": "bar",
    "#./#./##": "L",
    "##/##": "square",
    "#.#/###": "U",
    "##./###": "P",
    ".#/.#/##/#.": "long S",
    "#./#./##/#.": "Y",
    ".#./###/.#.": "plus",
    "###/.#./.#.": "T",
    "#####": "long bar",
    "#./#./#./##": "long L",
    "..#/.##/##.": "W",
    ".#./###/.#./.#.": "cross",
    "...#/####/#...": "long Z",
    "#..#/####": "long U",
    "..#./####/.#..": "skew cross",
    "#.#/###/.#.": "fork",
    "###./.###": "thick Z",
    "###/.#./.#./.#.": "long T",
    ".##./####": "hat",
    ".##/.##/##.": "boot",
    "##../####": "long P",
    ".#./.#./###/.#./.#.": "long cross",
    "#.#/###/#.#": "H",
    ".##./####/.##.": "thick plus",
}


def short_name(patch: int) -> str:
    """As in "long L (10/3/2)", for a list or a title."""
    return f"{_SHAPES[PATCHES[patch].shape]} ({price_tag(patch)})"


def patch_name(patch: int) -> str:
    """A patch by its shape and its price tag, as in "the long L (10/3/2)". No two have the same name."""
    return f"the {short_name(whole_number(patch, 'a patch id', 1, len(PATCHES)))}"


def decision_name(move: str) -> str:
    """What a move in the standard notation chooses: "advancing", "leather" or a patch."""
    head = move.partition(":")[0]
    return "advancing" if head == "advance" else head if head == "leather" else patch_name(int(head))


def move_in_words(move: str) -> str:
    cells = move.partition(":")[2]
    return f"{decision_name(move)} on {cells}" if cells else decision_name(move)


def patches_named(text: str) -> list[int]:
    """The patches that a text names, in its order, so that their pictures can stand beside it."""
    places = {patch: text.find(f" {short_name(patch)}") for patch in PATCHES}
    return sorted((patch for patch, place in places.items() if place >= 0), key=places.__getitem__)


def seat_name(number: int, seat: Seat) -> str:
    name = printable(seat.name).strip()[:_LONGEST_NAME]
    return f"Player {number}: {name}" if name else f"Player {number}"


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the L of "the long L" alone."""
    return words[:1].upper() + words[1:]


def printable(text: str) -> str:
    """A user's text, with nothing that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
