"""Patchwork stated again with sets and lists, sharing only the patch table with the product."""

import functools
import json
import random
from pathlib import Path
from typing import NamedTuple

from quiltsolve.patchwork import Game
from quiltsolve.patchwork.model.patches import PATCHES

ALL = frozenset((row, column) for row in range(9) for column in range(9))
SEVENS = [
    frozenset((t + r, left + c) for r in range(7) for c in range(7)) for t in range(3) for left in range(3)
]
LEATHER = {"current": {26, 32, 38, 44, 50}, "older": {20, 26, 32, 44, 50}, "halloween": {26, 32, 38, 44, 50}}
HALLOWEEN_TAGS = (
    "2:0/3/0 6:3/3/1 10:6/3/2 11:7/5/3 14:2/5/1 16:6/3/2 19:9/2/2 "
    "20:10/2/3 21:1/5/1 24:3/1/0 25:5/6/2 29:7/6/3 30:9/4/3 31:1/6/1"
)


@functools.cache
def tag(patch, edition):
    """Cost, time and income."""
    repriced = dict(entry.split(":") for entry in HALLOWEEN_TAGS.split() if edition == "halloween")
    return tuple(map(int, repriced[str(patch)].split("/"))) if str(patch) in repriced else PATCHES[patch][2:]


def cases(name):
    return json.loads((Path(__file__).parent / "cases" / f"{name}.json").read_text())


@functools.cache
def placements(patch):
    """Every set of cells that the patch can cover on an empty quilt; patch 0 is leather."""
    rows = PATCHES[patch].rows if patch else ["#"]
    cells = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "#"]
    views = [[(a * r, b * c) for r, c in cells] for a in (1, -1) for b in (1, -1)]
    views += [[(c, r) for r, c in view] for view in views]
    moved = {frozenset((r + y, c + x) for r, c in view) for view in views for y in range(9) for x in range(9)}
    return sorted((cells for cells in moved if cells <= ALL), key=sorted)


@functools.lru_cache(100_000)
def fitting(quilt, patch):
    return [cells for cells in placements(patch) if not cells & quilt]


class Side(NamedTuple):
    quilt: frozenset
    buttons: int
    income: int
    time: int
    bonus: bool

    @property
    def score(self):
        return self.buttons + 7 * self.bonus - 2 * (81 - len(self.quilt))


class Table(NamedTuple):
    sides: tuple
    turn: int
    circle: tuple
    leather: frozenset
    due: bool
    first_home: int | None
    edition: str = "current"

    @classmethod
    def of(cls, game):
        sides = tuple(
            Side(
                frozenset(c for c in ALL if p.quilt[c[0]][c[1]] == "#"),
                p.buttons,
                p.income,
                p.time,
                p.has_bonus,
            )
            for p in game.players
        )
        leather = frozenset(space for space in LEATHER[game.edition] if space > max(s.time for s in sides))
        home = [seat for seat in (1 - game.to_move, game.to_move) if sides[seat].time == 53]
        return cls(
            sides,
            game.to_move,
            tuple(game.circle),
            leather,
            game.leather_due,
            home[0] if home else None,
            game.edition,
        )

    @property
    def over(self):
        return all(side.time == 53 for side in self.sides) and not self.due

    def moves(self):
        """Pairs of a patch (None to advance) and cells."""
        me = self.sides[self.turn]
        if self.over:
            return []
        if self.due:
            return [(0, cells) for cells in fitting(me.quilt, 0)]
        affordable = [patch for patch in self.circle[:3] if tag(patch, self.edition)[0] <= me.buttons]
        return [(None, frozenset())] + [
            (patch, cells) for patch in affordable for cells in fitting(me.quilt, patch)
        ]

    def after(self, patch, cells):
        me, you, circle = self.sides[self.turn], self.sides[1 - self.turn], self.circle
        quilt, buttons, income, time = me.quilt | cells, me.buttons, me.income, me.time
        if patch is None:
            time = min(you.time + 1, 53)
            buttons += time - me.time
        elif patch:
            at = circle.index(patch)
            circle = circle[at + 1 :] + circle[:at]
            cost, spaces, printed = tag(patch, self.edition)
            buttons, income, time = buttons - cost, income + printed, min(time + spaces, 53)
        passed = set(range(me.time + 1, time + 1))
        buttons += income * sum(space % 6 == 5 for space in passed)
        bonus = me.bonus or (not you.bonus and any(square <= quilt for square in SEVENS))
        due = bool(passed & self.leather) and quilt != ALL
        now = Side(quilt, buttons, income, time, bonus)
        home = self.turn if self.first_home is None and time == 53 else self.first_home
        turn = self.turn if due or time <= you.time else 1 - self.turn
        sides = (you, now) if self.turn else (now, you)
        return Table(sides, turn, circle, self.leather - passed, due, home, self.edition)


def notation(patch, cells):
    names = ",".join("abcdefghi"[column] + str(row + 1) for row, column in sorted(cells))
    return "advance" if patch is None else f"{patch or 'leather'}:{names}"


@functools.lru_cache(500_000)
def minimax(table):
    """Seat 0's final margin over every placement; a tie counts half a point for its winner."""
    if table.over:
        return table.sides[0].score - table.sides[1].score or 0.5 - table.first_home
    return (min if table.turn else max)(minimax(table.after(*move)) for move in table.moves())


def move_values(game):
    """The mover's exact result after each legal move."""
    table = Table.of(game)
    return {notation(*move): (1 - 2 * table.turn) * minimax(table.after(*move)) for move in table.moves()}


def random_game(seed, plies=1000):
    dice, game = random.Random(seed), Game.new(seed, edition=("current", "older")[seed % 2])
    while not game.is_over() and len(game.moves) < plies:
        game.push(dice.choice(game.legal_moves()))
    return game


def random_ending(seed, edition="current"):
    """A small ending that often turns on packing, leather, the 7x7, a full quilt or a tie."""
    dice = random.Random(seed)
    circle = dice.sample(range(1, 14), dice.randint(0, 6))
    buttons, income, players = dice.randint(0, 9), dice.randint(0, 3), []
    for time in sorted(dice.randint(45, 52) for _ in range(2)):
        empty = {(dice.randint(2, 6), dice.randint(2, 6))}  # in every 7x7, so that the bonus is open
        for _ in range(dice.randint(0, 10)):
            row, column = dice.choice(sorted(empty))
            empty |= {
                dice.choice([(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)])
            } & ALL
        rows = ["".join(".#"[(r, c) not in empty] for c in range(9)) for r in range(9)]
        players.append(
            {"quilt": rows, "buttons": buttons + dice.randint(0, 2), "income": income, "time": time}
        )
    seat = dice.randint(0, 1)
    start = {"to_move": seat, "bonus": dice.choice([None, None, 0, 1]), "players": players[:: 1 - 2 * seat]}
    return Game.from_dict({"edition": edition, "circle": circle, "start": start})
