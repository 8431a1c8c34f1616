"""The solo game stated again from its rules, and its expectations by plain enumeration."""

import functools
import random
from fractions import Fraction
from typing import NamedTuple

from quiltsolve.patchwork import PATCHES, Game
from tests.patchwork.reference import Table, notation, tag

FACES = (
    "1,NB,4 2,NB,4 3,NL,3 4,NL,1 5,NB,1 6,NL,0 7,BL,0 8,LB,0 8,BN,0 10,BL,0 10,BL,0 0,,5 "
    "1,NB,5 1,NL,4 3,NB,4 3,NL,3 4,NB,1 4,NL,1 6,NL,0 6,BL,0 8,LB,0 8,BL,0 10,BN,0 10,LB,0"
)
CARDS = {n: (int(b), f, int(i)) for n, (b, f, i) in enumerate((it.split(",") for it in FACES.split()), 1)}
DECKS = {"normal": frozenset(range(1, 13)), "tactical": frozenset(range(13, 25))}
SEVEN_AT = {1: 52, 2: 44, 3: 41, 4: 38, 5: 35}


class Solo(NamedTuple):
    table: Table
    level: int
    deck: str
    unseen: frozenset
    to_draw: int = 10
    budget: int | None = None
    incomes: tuple = ()  # of the Automa's patches

    @classmethod
    def of(cls, game):
        """By playing the game's moves again."""
        level, deck = game.automa[:2]
        table = Table.of(Game.new(circle=game.at(0).circle, edition=game.edition))
        solo = cls(
            table._replace(sides=(table.sides[0], table.sides[1]._replace(buttons=0))),
            level,
            deck,
            DECKS[deck],
        )
        for move in game.moves:
            solo = solo.after(move)
        return solo

    @property
    def cards(self):
        return sorted(card for card in self.unseen if self.budget in (None, CARDS[card][0]))

    @property
    def scores(self):
        person, automa = self.table.sides
        with_buttons, printed = sum(income > 0 for income in self.incomes), sum(self.incomes)
        extra = [0, automa.buttons, automa.buttons + with_buttons, automa.buttons + printed]
        return person.score, 7 * automa.bonus + [*extra, automa.buttons + with_buttons + printed][
            self.level - 1
        ]

    @property
    def wins(self):
        return self.scores[0] > self.scores[1] or (
            self.scores[0] == self.scores[1] and self.table.first_home == 0
        )

    def moves(self):
        if self.table.turn and not self.table.over:
            return [f"card:{card}" for card in self.cards]
        return [notation(*move) for move in self.table.moves()]

    def after(self, move):
        head, _, rest = move.partition(":")
        if head == "budget":
            return self._replace(budget=int(rest))
        if head == "card":
            return self._turn_up(int(rest))
        cells = frozenset((int(name[1]) - 1, "abcdefghi".index(name[0])) for name in rest.split(",") if name)
        patch = None if head == "advance" else 0 if head == "leather" else int(head)
        return self._replace(table=self.table.after(patch, cells))

    def _turn_up(self, card):
        table, (budget, filters, income) = self.table, CARDS[card]
        (person, automa), circle, incomes = table.sides, table.circle, self.incomes
        tags = {patch: tag(patch, table.edition) for patch in circle[:3]}
        left = [patch for patch in tags if tags[patch][0] <= budget]
        for letter in filters if left else "":
            if letter == "N":
                left = [
                    patch for patch in left if min(automa.time + tags[patch][1], 53) <= person.time
                ] or left
            else:
                worth = {patch: tags[patch][2] if letter == "B" else PATCHES[patch].size for patch in left}
                left = [patch for patch in left if worth[patch] == max(worth.values())]
        time = min(automa.time + tags[left[-1]][1] if left else person.time + 1, 53)
        if left:
            at = circle.index(left[-1])
            circle, incomes = circle[at + 1 :] + circle[:at], (*incomes, tags[left[-1]][2])
        passed = set(range(automa.time + 1, time + 1))
        automa = automa._replace(
            time=time,
            buttons=automa.buttons + income * sum(space % 6 == 5 for space in passed),
            bonus=automa.bonus or (time >= SEVEN_AT[self.level] and not person.bonus),
        )
        table = table._replace(
            sides=(person, automa),
            turn=int(time <= person.time),
            circle=circle,
            leather=table.leather - passed,
            first_home=1 if table.first_home is None and time == 53 else table.first_home,
        )
        deck = (self.unseen - {card}, self.to_draw - 1) if self.to_draw > 1 else (DECKS[self.deck], 12)
        return Solo(table, self.level, self.deck, *deck, None, tuple(sorted(incomes)))


def _mean(values):
    return tuple(Fraction(sum(column), len(values)) for column in zip(*values, strict=True))


def _after_card(solo):
    """With the tactical deck the person sees the next budget before moving."""
    if solo.deck == "tactical" and not solo.table.turn and solo.table.sides[1].time < 53:
        return _mean([expectation(solo._replace(budget=CARDS[card][0])) for card in solo.cards])
    return expectation(solo)


@functools.cache
def expectation(solo):
    """The highest mean margin and the highest chance to win, over every card and every placement."""
    if solo.table.over:
        return solo.scores[0] - solo.scores[1], int(solo.wins)
    if solo.table.turn:
        return _mean([_after_card(solo.after(move)) for move in solo.moves()])
    return tuple(map(max, zip(*(expectation(solo.after(move)) for move in solo.moves()), strict=True)))


def random_game(seed):
    """Of any level, deck and edition. Some budgets are told, and some are not."""
    dice, edition = random.Random(seed), ("current", "older", "halloween")[seed % 3]
    game = Game.new(seed, automa=1 + seed % 5, deck=list(DECKS)[seed % 2], edition=edition)
    while not game.is_over():
        if dice.random() < 0.5:
            game.deal()
        if not game.is_over():
            game.push(dice.choice(game.legal_moves()))
    return game
