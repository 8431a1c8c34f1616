"""The game file's fields, checked and turned into a state, and back."""

from collections.abc import Iterable, Mapping
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import fields, whole_number
from quiltsolve.native.bits import NOTHING, Wide
from quiltsolve.patchwork.draw.picture import price_tag
from quiltsolve.patchwork.game.quilt_text import read_quilt
from quiltsolve.patchwork.game.spoken import Ambiguous, either, patches_tagged, words_of
from quiltsolve.patchwork.model.bitboard import BOARD, has_seven
from quiltsolve.patchwork.model.circle import circle_of, patches_in
from quiltsolve.patchwork.model.moves import ROW
from quiltsolve.patchwork.model.patches import (
    BONUS_POINTS,
    BOXES,
    EDITIONS,
    LAST_SPACE,
    LEATHER_SPACES,
    PATCHES,
    SIDE,
    START_BUTTONS,
)
from quiltsolve.patchwork.model.state import PlayerState, State

FORMAT, FORMAT_WITHOUT_AUTOMA = 2, 1  # a file states the oldest that holds it, for older releases to open
MAX_BUTTONS = 500
MAX_HANDICAP = 50
MAX_INCOME = max(sum(patch.income for patch in box) for box in BOXES)


def read_circle(value: Any, whole: bool, edition: str) -> list[int]:
    """Patch ids from a list or from text, in which a price tag may stand for an id.

    `whole` asks for the circle of a new game. That may be listed from any patch on, as it is read off the
    table, for the pawn always starts just after patch 1.
    """
    if isinstance(value, str):
        value = words_of(value)
    if not isinstance(value, Iterable) or isinstance(value, Mapping):
        raise InputError(f"the circle must be a list of patch ids, not {quoted(value)}")
    entries, box = list(value), EDITIONS[edition].box
    try:
        ids = _settle(entries, box)
    except InputError:
        fitting = [name for name, other in EDITIONS.items() if _tags_fit(entries, other.box)]
        if not fitting or edition in fitting:
            raise
        message = f"the circle's price tags are those of the {fitting[0]} edition, not of the {edition} one"
        hint = f'add --edition {fitting[0]}, or in a file "edition": "{fitting[0]}"'
        raise InputError(f"{message}: {hint}", kind="wrong-edition", field="edition") from None
    if not whole:
        return ids
    if len(ids) < len(PATCHES):
        missing = ", ".join(str(patch) for patch in PATCHES if patch not in ids)
        raise InputError(f"a new game has all {len(PATCHES)} patches, but the circle lacks {missing}")
    pawn = ids.index(1) + 1
    return ids[pawn:] + ids[:pawn]


def _tags_fit(entries: list[Any], box: int) -> bool:
    try:
        _settle(entries, box)
    except InputError as error:
        return isinstance(error, Ambiguous)
    return True


def _settle(entries: list[Any], box: int) -> list[int]:
    """One patch for each place. A price tag that several share means the one that no other place names."""
    places = [
        patches_tagged(entry, box) or [whole_number(entry, "a patch id in the circle", 1, len(PATCHES))]
        for entry in entries
    ]
    named: list[int] = []
    for patch in (patches[0] for patches in places if len(patches) == 1):
        if patch in named:
            raise InputError(f"patch {patch} is in the circle twice")
        named.append(patch)
    ids, doubts = [], {}
    for number, patches in enumerate(places, 1):
        left = patches if len(patches) == 1 else [patch for patch in patches if patch not in named]
        if not left or places.count(patches) > len(left):
            tag = price_tag(patches[0], box)
            raise InputError(f"the circle has too many patches with the price tag {tag}")
        if len(left) > 1:
            doubts[number] = left
        ids.append(left[0])
    if doubts:
        questions = "; ".join(
            f"entry {number} could be {either(left, box)}" for number, left in doubts.items()
        )
        candidates = dict.fromkeys(patch for left in doubts.values() for patch in left)
        raise Ambiguous(f"some patches share a price tag, so give their ids: {questions}", candidates, box)
    return ids


def quilt_rows(quilt: Wide) -> list[str]:
    return ["".join(".#"[quilt >> ROW * row + column & 1] for column in range(SIDE)) for row in range(SIDE)]


def _read_player(value: Any, seat: int, bonus: int | None) -> PlayerState:
    who = f"player {seat}"
    given = fields(value, who, ["quilt", "buttons", "income", "time"])
    quilt = read_quilt(given["quilt"], f"{who}'s quilt")
    if bonus is None and has_seven(quilt):
        raise InputError(
            f'{who} has covered a 7x7 square, so "bonus" must say who took the bonus',
            kind="bonus-unclaimed",
            field="bonus",
        )
    return PlayerState(
        quilt,
        whole_number(given["buttons"], f"{who}'s buttons", 0, MAX_BUTTONS),
        whole_number(given["income"], f"{who}'s income", 0, MAX_INCOME),
        whole_number(given["time"], f"{who}'s time", 0, LAST_SPACE),
        BONUS_POINTS if bonus == seat else 0,
    )


def _leather_after(space: int, edition: str) -> int:
    return sum(1 << leather for leather in LEATHER_SPACES[edition] if leather > space)


def opening_state(circle: list[int], edition: str) -> State:
    player = PlayerState(NOTHING, START_BUTTONS, 0, 0, 0)
    return State(
        player, player, 0, circle_of(circle, EDITIONS[edition].box), _leather_after(0, edition), False
    )


def with_handicap(opening: State, handicap: Any) -> State:
    if not isinstance(handicap, list | tuple) or len(handicap) != 2:
        raise InputError(
            f"the handicap is each player's extra buttons, such as (10, 0), not {quoted(handicap)}"
        )
    first, second = (
        opening.mover._replace(buttons=START_BUTTONS + whole_number(extra, "the handicap", 0, MAX_HANDICAP))
        for extra in handicap
    )
    return opening._replace(mover=first, other=second)


def read_start(value: Any, circle: list[int], edition: str) -> State:
    given = fields(value, '"start"', ["to_move", "players"], ["bonus", "leather_due"])
    seat = whole_number(given["to_move"], '"to_move"', 0, 1)
    bonus = None if given.get("bonus") is None else whole_number(given["bonus"], '"bonus"', 0, 1)
    due = str(given.get("leather_due", False)).strip().lower()
    if due not in ("true", "false"):
        raise InputError(f'"leather_due" must be true or false, not {quoted(given["leather_due"])}')
    if not isinstance(given["players"], list | tuple) or len(given["players"]) != 2:
        raise InputError('"players" must be a list of two players')
    mover, other = (_read_player(given["players"][who], who, bonus) for who in (seat, 1 - seat))
    if due == "true" and mover.time <= other.time:
        raise InputError(
            f'"leather_due" is true, but player {seat} is not ahead, as one who takes leather is',
            kind="leather-not-ahead",
            field="leather_due",
        )
    if due == "false" and mover.time > other.time:
        raise InputError(
            f'"to_move" is {seat}, but that player is ahead: on {mover.time} against {other.time}',
            kind="mover-ahead",
            field="to_move",
        )
    rest = circle_of(circle, EDITIONS[edition].box), _leather_after(max(mover.time, other.time), edition)
    if due == "true" and mover.quilt == BOARD:  # the leather is lost
        return State(other, mover, 1 - seat, *rest, False)
    return State(mover, other, seat, *rest, due == "true")


def check_reachable(state: State, edition: str) -> None:
    players = by_seat(state)
    for seat, player in enumerate(players):
        if player.bonus and not has_seven(player.quilt):
            message = f"player {seat} holds the bonus, but has covered no 7x7 square"
            raise InputError(message, kind="bonus-unearned", field="bonus")
        if player.income and not player.quilt:
            message = f"player {seat} has an income, but an empty quilt"
            raise InputError(message, kind="income-unearned", field="income")
        if player.quilt and not player.time:
            message = f"player {seat} has covered cells, but is still on space 0"
            raise InputError(message, kind="cells-unearned", field="time")
    behind, ahead = sorted(player.time for player in players)
    if state.leather_due and not any(behind < space <= ahead for space in LEATHER_SPACES[edition]):
        message = f"leather is due, but the {edition} board has none after space {behind} and up to {ahead}"
        raise InputError(message, kind="leather-not-passed", field="leather_due")
    sold = [patch for patch in EDITIONS[edition].patches.values() if patch.id not in patches_in(state.circle)]
    if sum(player.income for player in players) > (income := sum(patch.income for patch in sold)):
        message = f"the incomes add up to more than the {income} of the patches that have left the circle"
        raise InputError(message, kind="income-unearned", field="income")
    cells = sum(patch.size for patch in sold) + sum(space <= ahead for space in LEATHER_SPACES[edition])
    if sum(player.quilt.bit_count() for player in players) > cells:
        message = f"the quilts cover more than the {cells} cells of the patches and leather that are taken"
        raise InputError(message, kind="cells-unearned", field="quilt")


def by_seat(state: State) -> tuple[PlayerState, PlayerState]:
    return (state.other, state.mover) if state.seat else (state.mover, state.other)


def write_start(state: State) -> dict[str, Any]:
    players = by_seat(state)
    return {
        "to_move": state.seat,
        "bonus": next((seat for seat, player in enumerate(players) if player.bonus), None),
        "leather_due": bool(state.leather_due),
        "players": [
            {"quilt": quilt_rows(p.quilt), "buttons": p.buttons, "income": p.income, "time": p.time}
            for p in players
        ],
    }
