"""Patches as people name them at the table, where they have no numbers: by their shape and price tag."""

from quiltsolve.files.values import choose, whole_number
from quiltsolve.patchwork.draw.picture import Seat, price_tag
from quiltsolve.patchwork.model.patches import BOXES, EDITIONS, PATCHES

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


def short_name(patch: int, box: int) -> str:
    """As in "long L (10/3/2)", for a list or a title."""
    return f"{_SHAPES[PATCHES[patch].shape]} ({price_tag(patch, box)})"


def full_name(patch: int, box: int) -> str:
    return f"the {short_name(patch, box)}"


def box_of(edition: object) -> int:
    """A user's `edition` argument, where only its price tags matter."""
    return EDITIONS[choose(edition, EDITIONS, "edition")].box


def patch_name(patch: int, edition: str = "current") -> str:
    """A patch by its shape and its price tag, as in "the long L (10/3/2)". No two have the same name."""
    return full_name(whole_number(patch, "a patch id", 1, len(PATCHES)), box_of(edition))


def decision_name(move: str, box: int) -> str:
    """What a move in the standard notation chooses: "advancing", "leather" or a patch."""
    head = move.partition(":")[0]
    return "advancing" if head == "advance" else head if head == "leather" else full_name(int(head), box)


def move_in_words(move: str, box: int) -> str:
    head, _, cells = move.partition(":")
    if head in ("card", "budget"):
        return f"{head} {cells}"
    return f"{decision_name(move, box)} on {cells}" if cells else decision_name(move, box)


def patches_named(text: str) -> dict[int, str]:
    """The patches that a text names, in its order and with those names, so that pictures can stand by."""
    names = {short_name(patch, box): patch for box in range(len(BOXES)) for patch in PATCHES}
    found = sorted((text.find(f" {name}"), name) for name in names)
    return {names[name]: name for place, name in found if place >= 0}


def seat_name(number: int, seat: Seat) -> str:
    name = printable(seat.name).strip()[:_LONGEST_NAME]
    return f"Player {number}: {name}" if name else f"Player {number}"


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the L of "the long L" alone."""
    return words[:1].upper() + words[1:]


def printable(text: str) -> str:
    """A user's text, with nothing that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
