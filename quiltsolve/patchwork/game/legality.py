"""Checking a move that someone has typed, and saying what is wrong with it."""

from quiltsolve.errors import InputError
from quiltsolve.patchwork.game.notation import Move, cell_names, read_move
from quiltsolve.patchwork.game.spoken import spell_out
from quiltsolve.patchwork.model.bitboard import cells_of, to_cells
from quiltsolve.patchwork.model.circle import unpack
from quiltsolve.patchwork.model.patches import ON_OFFER, PATCHES
from quiltsolve.patchwork.model.state import ADVANCE, State, decision_of, is_over, offered


def read_legal_move(state: State, text: str) -> int:
    """The move that `text` names. Unless it is legal, an error says why not."""
    move = read_move(text if isinstance(text, Move) else spell_out(state, text))
    check_decision(state, decision_of(move))
    if move != ADVANCE and (overlap := cells_of(move) & state.mover.quilt):
        raise InputError(f"player {state.seat} has covered {cell_names(to_cells(overlap))} already")
    return move


def check_decision(state: State, patch: int) -> None:
    """Raise an error unless the mover may take this patch: 0 is leather, and a negative number advances."""
    if is_over(state):
        raise InputError("the game is over")
    who = f"player {state.seat}"
    if state.leather_due != (patch == 0):
        raise InputError(f"{who} must sew a leather patch first" if patch else f"{who} has no leather patch")
    if patch > 0 and patch not in [offered(state, slot) for slot in range(ON_OFFER)]:
        on_offer = unpack(state.circle)[:ON_OFFER]
        if patch in on_offer:
            raise InputError(f"patch {patch} costs {PATCHES[patch].cost} and {who} has {state.mover.buttons}")
        raise InputError(f"patch {patch} is not on offer ({', '.join(map(str, on_offer)) or 'none is left'})")
