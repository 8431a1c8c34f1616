"""Moves and patches as people say them at the table, turned into the notation of the files.

A patch can be named by its id, its price tag (`2/1/0`: cost, time and income), its slot on offer
(`first`, `slot 2`) or the cells that it is sewn on. `pass` is `advance`.
"""

import re
from collections.abc import Iterable

from quiltsolve.errors import InputError
from quiltsolve.patchwork.draw.picture import price_tag
from quiltsolve.patchwork.game.notation import read_move
from quiltsolve.patchwork.model.circle import patches_in
from quiltsolve.patchwork.model.patches import BOXES, ON_OFFER, PATCHES, STANDARD
from quiltsolve.patchwork.model.state import State

_TAG = re.compile(r"[0-9]{1,2}/[0-9]{1,2}/[0-9]{1,2}")
_CELL = re.compile(r"[a-z][0-9]")
_SLOTS = {
    word: slot
    for slot, words in enumerate(("first 1st slot1", "second 2nd slot2", "third 3rd slot3"))
    for word in words.split()
}


class Ambiguous(InputError):
    """Words that fit more than one patch. `patches` has their ids, so that they can be drawn."""

    def __init__(self, message: str, patches: Iterable[int] = (), box: int = STANDARD) -> None:
        super().__init__(message, kind="ambiguous")
        self.patches, self.box = list(patches), box


def words_of(text: str) -> list[str]:
    """In lower case, with a price tag or a slot as one word however it is spaced."""
    text = "/".join(part.strip() for part in text.lower().split("/"))
    return re.findall(r"[^\s:,;\[\]]+", re.sub(r"\bslot[\s_-]*", "slot", text))


def patches_tagged(word: object, box: int) -> list[int] | None:
    """The patches with this price tag, or None if the word is no price tag."""
    if not isinstance(word, str) or not _TAG.fullmatch(word):
        return None
    tagged = [patch for patch in PATCHES if price_tag(patch, box) == word]
    if not tagged:
        raise InputError(f"no patch has the price tag {word}; write cost/time/income")
    return tagged


def either(patches: Iterable[int], box: int) -> str:
    return " or ".join(f"{patch} ({PATCHES[patch].shape}, {price_tag(patch, box)})" for patch in patches)


def spell_out(state: State, text: str) -> str:
    """The move with its patch's id. If it has no cells, it is just the id, or `leather`.

    Words that are none of the spoken forms come back as they are, for `read_move` to judge.
    """
    words = words_of(text) if isinstance(text, str) else []
    if not words:
        return text
    head, cells = words[0], words[1:]
    offer, box = patches_in(state.circle)[:ON_OFFER], state.circle.box
    if head == "pass":
        name = "advance"
    elif head in _SLOTS or head.startswith("slot"):
        if _SLOTS.get(head, ON_OFFER) >= len(offer):
            raise InputError(
                f"the offer has no such slot: it holds {len(offer)} of at most {ON_OFFER} patches"
            )
        name = str(offer[_SLOTS[head]])
    elif tagged := patches_tagged(head, box):
        candidates = [patch for patch in offer if patch in tagged]
        if not candidates:
            tags = ", ".join(price_tag(patch, box) for patch in offer)
            raise InputError(f"no patch on offer has that price tag ({tags})")
        name = _the_one(state, _shaped_like(cells, candidates) or candidates[: 1 if cells else None], head)
    elif _CELL.fullmatch(head):
        cells = words
        name = "leather" if state.leather_due else _the_one(state, _shaped_like(cells, offer), "that shape")
    else:
        name = head
    return f"{name}:{','.join(cells)}" if cells else name


def _shaped_like(cells: list[str], patches: list[int]) -> list[int]:
    def fits(patch: int) -> bool:
        try:
            read_move(f"{patch}:{','.join(cells)}")
        except InputError:
            return False
        return True

    return [patch for patch in patches if fits(patch)]


def _the_one(state: State, candidates: list[int], what: str) -> str:
    if not candidates:
        raise InputError("those cells are not the shape of any patch on offer")
    box = state.circle.box
    affordable = [patch for patch in candidates if BOXES[box][patch].cost <= state.mover.buttons]
    if len(affordable) > 1:
        raise Ambiguous(f"{what} could be patch {either(affordable, box)}; give the id", affordable, box)
    return str((affordable or candidates)[0])
