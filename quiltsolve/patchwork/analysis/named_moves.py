"""The moves that a search is asked about, as `Choice`s: one very move, or a patch at its best place."""

from collections.abc import Iterable

from quiltsolve.errors import InputError
from quiltsolve.files.values import flattened, whole_number
from quiltsolve.patchwork.engine.results import Choice
from quiltsolve.patchwork.engine.root import MAX_TOP
from quiltsolve.patchwork.game.legality import naming_the_move, read_bare_patch, read_legal_move
from quiltsolve.patchwork.model.bitboard import count_placements
from quiltsolve.patchwork.model.moves import ADVANCE, NO_MOVE, decision_of
from quiltsolve.patchwork.model.patches import ON_OFFER, PATCHES
from quiltsolve.patchwork.model.state import State, offered


def every_decision(state: State) -> list[Choice]:
    """Advancing, and each patch that can be sewn."""
    patches = (offered(state, slot) for slot in range(ON_OFFER))
    sewn = [Choice(patch) for patch in patches if patch >= 0 and count_placements(state.mover.quilt, patch)]
    return sewn if state.leather_due else [Choice.of(ADVANCE), *sewn]


def read_choice(state: State, move: object) -> Choice:
    """A legal move as people say it, or a patch without cells."""
    text = move if isinstance(move, str) else str(whole_number(move, "a patch id", 1, len(PATCHES)))
    with naming_the_move(text):
        patch = read_bare_patch(state, text)
        return Choice.of(read_legal_move(state, text)) if patch is None else Choice(patch)


def read_choices(state: State, moves: Iterable[object]) -> list[Choice]:
    choices = list(dict.fromkeys(read_choice(state, move) for move in flattened([moves])))
    if not 1 <= len(choices) <= MAX_TOP:
        raise InputError(f"name from 1 to {MAX_TOP} moves, not {len(choices)}")
    return choices


def moves_to_list(searched: list[int], named: list[Choice], top: int) -> tuple[list[int], list[int]]:
    """Of the searched moves, best first: those that were named, and the `top` to list (see `best_move`)."""

    def moves_for(choice: Choice) -> list[int]:
        return [move for move in searched if choice in (Choice.of(move), Choice(decision_of(move)))]

    own = sorted({moves_for(choice)[0] for choice in named}, key=searched.index)
    if top == 1:  # several named moves are searched alone, and one beside the engine's own
        return (searched, searched) if len(named) > 1 else (own, own)
    placements = [move for choice in named if choice.move == NO_MOVE for move in moves_for(choice)]
    others = sorted({*(placements or searched)} - {*own}, key=searched.index)
    first, *rest = (own + others)[:top]
    return own, [first, *sorted(rest, key=searched.index)]
