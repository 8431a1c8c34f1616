"""The Automa's part of a game: its key in the file, its moves as text, its side of the table, and dealing."""

import random
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from quiltsolve.errors import InputError
from quiltsolve.files.values import choose, fields, whole_number
from quiltsolve.patchwork.draw.names import full_name
from quiltsolve.patchwork.game.notation import Move
from quiltsolve.patchwork.model import automa as rules
from quiltsolve.patchwork.model.automa import AUTOMA, BUDGET, CARD, CARDS, DECKS, LEVELS, SHOWING, Solo
from quiltsolve.patchwork.model.patches import LAST_SPACE
from quiltsolve.patchwork.model.state import State, bonus_is_open, is_over

_CHANCE_MOVE = re.compile(r"\s*(card|budget)(?![a-z])[\s:#]*(.*?)\s*", re.DOTALL)
_LEVEL_NAMES = {level.name: number for number, level in LEVELS.items()}


class AutomaSide(NamedTuple):
    """What the Automa has, besides its token and buttons."""

    level: int
    deck: str
    cards: list[int]  # those that may turn up next
    next_budget: int | None  # if the back of a tactical card has told it
    patches: list[int]
    turns: list[str]  # each of its cards and budgets so far, in words


class AutomaScore(NamedTuple):
    """How the Automa's score comes about. What its level does not count is 0."""

    buttons: int
    bonus: int
    patches: int  # a point for each that has buttons
    printed: int  # the buttons on those
    total: int

    def __str__(self) -> str:
        names = ("in buttons", "for the 7x7", "for patches with buttons", "for the buttons on them")
        parts = [f"{points} {name}" for points, name in zip(self, names, strict=False) if points]
        return f"{' + '.join(parts)} = {self.total}" if parts else "0"


def read_automa(value: Any, opening: State) -> Solo:
    given = fields(value, '"automa"', ["level"], ["deck"])
    level = given["level"]
    if isinstance(level, str) and level.strip().isalpha():
        level = _LEVEL_NAMES[choose(level, _LEVEL_NAMES, "level of the Automa")]
    deck = DECKS[choose(given.get("deck", "normal"), DECKS, "deck")]
    return rules.opening(opening, whole_number(level, "the Automa's level", 1, len(LEVELS)), deck)


def write_automa(automa: rules.Automa) -> dict[str, Any]:
    return {"level": automa.level, "deck": next(name for name, deck in DECKS.items() if deck == automa.deck)}


def numbers_of(cards: int) -> list[int]:
    return [card for card in CARDS if cards >> card & 1]


def cards_to_come(solo: Solo) -> list[int]:
    is_home = rules.sides(solo.state)[AUTOMA].time == LAST_SPACE
    return [] if is_home else numbers_of(rules.possible_cards(solo.automa))


def budgets_to_tell(solo: Solo) -> list[int]:
    """What the back of the next card may show, if that is still to be said."""
    return sorted({CARDS[card].budget for card in cards_to_come(solo) if solo.automa.budget == SHOWING})


def write_chance_move(move: int) -> Move:
    return Move(f"budget:{move - BUDGET}" if move >= BUDGET else f"card:{move - CARD}")


def is_chance_move(text: object) -> bool:
    return isinstance(text, str) and _CHANCE_MOVE.fullmatch(text.lower()) is not None


def read_chance_move(solo: Solo, text: str) -> int:
    """The card or the budget that `text` names. Unless it can come now, an error says why not."""
    if is_over(solo.state):
        raise InputError("the game is over")
    if not isinstance(text, str) or not (found := _CHANCE_MOVE.fullmatch(text.lower())):
        example = f"card:{cards_to_come(solo)[0]}"
        raise InputError(f"it is the Automa's turn, so say which card turned up, as in {example}")
    return (
        BUDGET + _read_budget(solo, found[2]) if found[1] == "budget" else CARD + _read_card(solo, found[2])
    )


def _read_card(solo: Solo, number: str) -> int:
    automa, deck, possible = solo.automa, numbers_of(solo.automa.deck), cards_to_come(solo)
    if solo.state.seat != AUTOMA:
        raise InputError("it is player 0's turn, so no card turns up")
    card = whole_number(number, f"a card of the {write_automa(automa)['deck']} deck", deck[0], deck[-1])
    if card in possible:
        return card
    if automa.unseen >> card & 1:
        cause = f"has a budget of {CARDS[card].budget}, but the back showed {automa.budget}"
    else:
        cause = "has turned up since the last shuffle"
    twins = [f" (card {other} looks the same)" for other in possible if CARDS[other] == CARDS[card]]
    raise InputError(f"card {card} {cause}{''.join(twins)}; it can be {_one_of(possible)}")


def _read_budget(solo: Solo, number: str) -> int:
    if solo.automa.deck != DECKS["tactical"]:
        raise InputError("only the cards of the tactical deck show a budget on their backs")
    if not (possible := budgets_to_tell(solo)):
        raise InputError("the next budget is known already" if cards_to_come(solo) else "no card is to come")
    if (budget := whole_number(number, "the budget", 0, rules.HIGHEST_BUDGET)) not in possible:
        raise InputError(f"no card that is left has a budget of {budget}; it can be {_one_of(possible)}")
    return budget


def _one_of(numbers: Sequence[int]) -> str:
    return " or ".join(filter(None, [", ".join(map(str, numbers[:-1])), str(numbers[-1])]))


def dealt(solo: Solo, shuffle: str) -> int | None:
    """The chance move that is due, if any, from the deck in the order that the text `shuffle` gives it."""
    if is_over(solo.state) or (solo.state.seat != AUTOMA and solo.automa.budget != SHOWING):
        return None
    dice = random.Random(shuffle)
    places = {card: dice.random() for card in CARDS}
    top = min(cards_to_come(solo), key=places.__getitem__)
    return CARD + top if solo.state.seat == AUTOMA else BUDGET + CARDS[top].budget


def score_of(solo: Solo) -> AutomaScore:
    points = rules.automa_points(solo)
    return AutomaScore(*points, total=sum(points))


def face(card: int) -> str:
    """Budget, filters and income, as in "3 NL +3"."""
    return f"{CARDS[card].budget} {CARDS[card].filters or '--'} +{CARDS[card].income}"


def action_in_words(state: State, patch: int) -> str:
    return f"takes {full_name(patch, state.circle.box)}" if patch else "advances"


def _turn_in_words(before: Solo, move: Move, after: Solo) -> str:
    if move.card is None:
        return f"The next card shows a budget of {after.automa.budget}."
    then, now = before.state.mover, rules.sides(after.state)[AUTOMA]
    patch = rules.chosen_patch(before.state, move.card)
    deeds = [f"{action_in_words(before.state, patch)}{', moves' if patch else ''} to space {now.time}"]
    if buttons := now.buttons - then.buttons:
        deeds.append(f"collects {buttons} button{'s' * (buttons > 1)}")
    if after.state.leather != before.state.leather:
        deeds.append("removes the leather")
    if now.bonus > then.bonus:
        deeds.append("takes the 7x7")
    shuffle = " Its twelve cards are shuffled." * (after.automa.unseen == after.automa.deck)
    return f"Card {move.card} ({face(move.card)}): the Automa {', '.join(deeds)}.{shuffle}"


def side_of(positions: list[Solo], moves: list[Move]) -> AutomaSide:
    now, steps = positions[-1], list(zip(positions, moves, positions[1:], strict=False))
    taken = [rules.chosen_patch(before.state, move.card) for before, move, _ in steps if move.card]
    return AutomaSide(
        **write_automa(now.automa),
        cards=cards_to_come(now),
        next_budget=now.automa.budget if now.automa.budget >= 0 else None,
        patches=[patch for patch in taken if patch],
        turns=[_turn_in_words(*step) for step in steps if is_chance_move(step[1])],
    )


def panel_of(solo: Solo) -> list[str]:
    """The lines that stand in place of a quilt."""
    automa, token, level = solo.automa, rules.sides(solo.state)[AUTOMA], LEVELS[solo.automa.level]
    lines = [
        f"space {token.time}, buttons {token.buttons}",
        f"score {score_of(solo).total}",
        f"level {automa.level} ({level.name}), {write_automa(automa)['deck']} deck",
        f"patches with buttons {automa.patches}, on them {automa.printed}",
    ]
    if bonus_is_open(solo.state):
        lines.append(f"takes the 7x7 on space {level.bonus_space}")
    if cards := [f"{card:2}: {face(card):8}" for card in cards_to_come(solo)]:
        lines += ["", "Next card (budget, filters, income):"]
        lines += ["    ".join(cards[at : at + 2]).rstrip() for at in range(0, len(cards), 2)]
    return lines
