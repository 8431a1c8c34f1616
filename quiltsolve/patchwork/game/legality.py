"""Checking a move that someone has typed, and saying what is wrong with it."""

import contextlib
from collections.abc import Iterator

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import whole_number
from quiltsolve.patchwork.draw.names import full_name
from quiltsolve.patchwork.game.notation import Move, cell_names, read_move
from quiltsolve.patchwork.game.spoken import Ambiguous, spell_out
from quiltsolve.patchwork.model.bitboard import count_placements, to_cells
from quiltsolve.patchwork.model.circle import patches_in
from quiltsolve.patchwork.model.moves import ADVANCE, cells_of, decision_of
from quiltsolve.patchwork.model.patches import BOXES, ON_OFFER, PATCHES
from quiltsolve.patchwork.model.state import State, is_over, offered


@contextlib.contextmanager
def naming_the_move(text: object, number: int | None = None) -> Iterator[None]:
    """Make an error say which move it is about: its words, and perhaps its number in the game."""
    try:
        yield
    except Ambiguous:
        raise
    except InputError as error:
        move = quoted(text) if number is None else f"move {number}, {quoted(text)},"
        raise InputError(f"{move} is illegal: {error}", kind="illegal-move", field="moves") from None


def read_legal_move(state: State, text: str) -> int:
    """The move that `text` names. Unless it is legal, an error says why not."""
    move = read_move(text if isinstance(text, Move) else spell_out(state, text), state.circle.box)
    _check_decision(state, decision_of(move))
    if move != ADVANCE and (overlap := cells_of(move) & state.mover.quilt):
        raise InputError(f"player {state.seat} has covered {cell_names(to_cells(overlap))} already")
    return move


def read_bare_patch(state: State, text: str) -> int | None:
    """The patch, if `text` names one without cells (0 is leather). It must be one that can be sewn now."""
    name = spell_out(state, text)
    if name != "leather" and not name.isdecimal():
        return None
    patch = 0 if name == "leather" else whole_number(name, "a patch id", 1, len(PATCHES))
    _check_decision(state, patch)
    if not count_placements(state.mover.quilt, patch):
        raise InputError(f"{full_name(patch, state.circle.box)} fits nowhere on player {state.seat}'s quilt")
    return patch


def _check_decision(state: State, patch: int) -> None:
    """Raise an error unless the mover may take this patch: 0 is leather, and a negative number advances."""
    if is_over(state):
        raise InputError("the game is over")
    who, box = f"player {state.seat}", state.circle.box
    if state.leather_due != (patch == 0):
        raise InputError(f"{who} must sew a leather patch first" if patch else f"{who} has no leather patch")
    if patch > 0 and patch not in [offered(state, slot) for slot in range(ON_OFFER)]:
        on_offer = patches_in(state.circle)[:ON_OFFER]
        if patch in on_offer:
            lack = f"costs {BOXES[box][patch].cost} and {who} has {state.mover.buttons}"
            raise InputError(f"patch {patch} {lack}, too few for {full_name(patch, box)}")
        ids, names = ", ".join(map(str, on_offer)), ", ".join(full_name(each, box) for each in on_offer)
        offer = f"({ids}): those are {names}" if on_offer else "(none is left)"
        raise InputError(f"patch {patch}, {full_name(patch, box)}, is not on offer {offer}")
