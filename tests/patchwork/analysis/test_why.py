"""Each sentence and each row is worked out again here, on the plain reference table."""

import itertools
import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from quiltsolve.patchwork import Game, best_move, explain, move_name, patch_name
from quiltsolve.patchwork.draw.names import patches_named
from quiltsolve.patchwork.model.patches import PATCHES
from tests.patchwork.reference import ALL, SEVENS, Table, fitting, random_ending, random_game

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def after(table, move):
    return table.after(None if move == "advance" else move.patch or 0, frozenset(move.cells))


def plural(number, noun):
    return f"{number} {noun}" + ("" if number == 1 else "s")


def listed(items):
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def quilt_facts(table, move):
    then = after(table, move)
    quilt = then.sides[table.turn].quilt
    walls = walls_of(quilt)
    rows = {
        "Lone empty cells": walls.count(4),
        "Patches left that fit": sum(bool(fitting(quilt, patch)) for patch in then.circle),
        "Edges of empty space": sum(walls),
    }
    if not any(side.bonus for side in table.sides):
        rows["Cells short of a 7x7"] = min(len(square - quilt) for square in SEVENS)
    return {name: str(number) for name, number in rows.items()}


class Walk:
    """A line, played on the reference table."""

    def __init__(self, table, line):
        self.line, self.tables = line, list(itertools.accumulate(line, after, initial=table))
        self.end, self.steps = self.tables[-1], list(zip(self.tables, line, self.tables[1:], strict=False))

    def bought(self, seat):
        return [move.patch for was, move, _ in self.steps if was.turn == seat and move.patch]

    def leather(self, seat):
        return {
            space for was, _, now in self.steps if was.turn == seat for space in was.leather - now.leather
        }

    def count(self, seat):
        first, last, points = self.tables[0].sides[seat], self.end.sides[seat], Counter()
        for was, move, now in self.steps:
            if was.turn == seat and move.patch:
                patch, time = PATCHES[move.patch], was.sides[seat].time
                points["income"] += patch.income * sum(space > time for space in range(5, 54, 6))
                points["cells"] += 2 * patch.size
                points["buttons"] -= patch.cost
            elif was.turn == seat and move.cells:
                points["leather"] += 2
            elif was.turn == seat:
                points["buttons"] += now.sides[seat].time - was.sides[seat].time
        walls, left = walls_of(last.quilt), sum(53 - side.time for side in self.end.sides)
        points["packing"] = -(0.2 * sum(walls) + 0.5 * walls.count(4)) * min(left / 30, 1)
        points["time"], points["7x7"] = -2 * last.time, 7 * (last.bonus - first.bonus)
        return points


def walls_of(quilt):
    empty = ALL - quilt
    return [sum((r + down, c + across) not in empty for down, across in STEPS) for r, c in empty]


def check_ledger(ledger, walks, you, gap):
    assert list(ledger) == ["income", "cells", "buttons", "time", "leather", "7x7", "packing", "rest"]
    assert sum(ledger.values()) == pytest.approx(gap, abs=0.01)
    (mine, theirs), (my_other, their_other) = ([walk.count(you), walk.count(1 - you)] for walk in walks)
    for name in list(ledger)[:-1]:
        expected = mine[name] - theirs[name] - my_other[name] + their_other[name]
        assert ledger[name] == pytest.approx(expected, abs=0.051)


def check_account(sentence, ledger):
    named = {name: points for name, points in ledger.items() if name != "rest"}
    told = re.findall(r"(income|cells|buttons|time|leather|7x7|packing) \(([-+][\d.]+)\)", sentence)
    assert all(named[name] == float(points) for name, points in told)
    assert float(told[0][1]) == max(named.values()) if told else max(named.values()) <= 0
    assert ("does not favour" in sentence) == (sum(named.values()) <= 0)


def check_idea(sentence, better, worse, you):
    """The sentence must be one of the known ones, and true. Returns which."""
    start, them = better.tables[0], 1 - you
    named = list(patches_named(f" {sentence}"))
    numbers = [int(number) for number in re.findall(r"\d+", re.sub(r"\(.*?\)|7x7", "", sentence))]
    prizes = set(worse.bought(them)) - set(better.bought(them))
    waiting = list(itertools.takewhile(lambda step: not step[1].patch, better.steps))

    def duel():
        could_buy = {was.turn for was, move, _ in waiting if move == "advance" and len(was.moves()) > 1}
        was, move, _ = better.steps[len(waiting)]
        answered = "you answer" not in sentence or named[1] == better.bought(you)[0]
        yours = "until you take" in sentence
        return could_buy == {0, 1} and named[0] == move.patch and (was.turn == you) == yours and answered

    def payday():
        space, *paid = numbers
        there = [next(t for t in walk.tables if t.sides[you].time >= space) for walk in (better, worse)]
        is_next = space % 6 == 5 and 0 < space - start.sides[you].time <= 6
        sewn = named[0] in better.bought(you) and named[0] not in there[0].circle
        return is_next and sewn and paid == [t.sides[you].income for t in there] and paid[0] > paid[1]

    def seven():
        def taker(walk):
            holders = [seat for seat in (0, 1) if walk.end.sides[seat].bonus]
            if holders:
                return "goes to you" if holders == [you] else "goes to the opponent"
            return "goes to nobody" if walk.end.over else "is still open"

        return f"7x7 {taker(better)};" in sentence and sentence.endswith(f"it {taker(worse)}.")

    def last_move():
        (mine, move, _), (theirs, _, _) = ([s for s in w.steps if not s[0].due][-1] for w in (better, worse))
        over = better.end.over and worse.end.over
        return over and (mine.turn, theirs.turn, move.patch) == (you, them, named[0])

    def handed():
        now_on_offer = set(worse.tables[1].circle[:3]) - set(start.circle[:3])
        return worse.line[0].patch and prizes & now_on_offer & set(named) == {worse.bought(them)[0]}

    def no_room():
        quilt = worse.tables[1].sides[you].quilt
        return any(patch in better.bought(you) and not fitting(quilt, patch) for patch in named)

    claims = {
        "denies": lambda: better.line[0].patch in prizes & set(named),
        "hands it": handed,
        "is yours": lambda: named[0] in prizes and named[0] in better.bought(you),
        "saves up": lambda: (
            named[0] == better.bought(you)[0] and PATCHES[named[0]].cost > start.sides[you].buttons
        ),
        "duel": duel,
        "payday": payday,
        "first to the leather": lambda: numbers[0] in better.leather(you) & worse.leather(them),
        "the 7x7": seven,
        "last move": last_move,
        "no room": no_room,
    }
    (kind,) = [kind for kind in claims if kind in sentence]
    assert claims[kind](), sentence
    return kind


def check_verdict(sentence, first, second, better, worse):
    """The sentence must be one of the known ones, and true. Returns which."""
    gap, exact, proofs = (
        better.margin - worse.margin,
        better.exact and worse.exact,
        (better.proven, worse.proven),
    )
    thrown = f"{first} is a proven win and {second} a proven loss"
    claims = {
        thrown: proofs == ("win", "loss"),
        f"{thrown}, both at equal scores, by who finishes first": proofs == ("win", "loss")
        and exact
        and not gap,
        f"{first} and {second} end with exactly the same margin": exact
        and not gap
        and proofs[0] == proofs[1],
        f"{first} ends exactly {plural(round(gap), 'point')} better than {second}": exact and gap > 0,
        f"{first} is a proven win, and {second} is not proven to be one": proofs == ("win", None),
        f"{second} is a proven loss, and {first} is not proven to be one": proofs == (None, "loss"),
        f"{first} and {second} are about equal": gap < 0.5,
        f"{first} is expected to end {gap:.1f} points better than {second}": gap >= 0.5,
    }
    assert claims[sentence]
    return list(claims).index(sentence)


def check(game, analysis):
    table, why, you = Table.of(game), analysis.why, game.to_move
    if analysis.comparison is None:
        assert len(table.moves()) == 1 and analysis.ledger is analysis.to_dict()["ledger"] is None
        for patch in [] if table.due else table.circle[:3]:
            too_dear = PATCHES[patch].cost > table.sides[you].buttons
            assert f"{patch_name(patch)} {'is too dear' if too_dear else 'fits nowhere'}" in why[0]
        return {"no choice"}

    pair, rows, ledger = analysis.comparison.moves, dict(analysis.comparison.rows), dict(analysis.ledger)
    moves, gap = [each.move for each in pair], pair[0].margin - pair[1].margin
    walks = [Walk(table, line) for line in analysis.comparison.lines]
    assert analysis.move in moves and moves[0] != moves[1]
    for walk, each in zip(walks, pair, strict=True):
        assert walk.line[: len(each.line)] == each.line[: len(walk.line)]
    check_ledger(ledger, walks, you, gap)
    if all(each.exact and Walk(table, each.line).end.over for each in pair):
        assert ledger["rest"] == ledger["time"] == ledger["packing"] == 0

    reasons, seen = why[2:], set()
    if moves[0].patch == moves[1].patch:
        names = [move_name(move) for move in moves]
        first, second = (quilt_facts(table, move) for move in moves)
        assert all(rows.pop(name) == [first[name], second[name]] for name in first)
        merits = [
            f"{word} {name.lower()} ({first[name]} against {second[name]})"
            for name, word in ((name, "more" if "fit" in name else "fewer") for name in first)
            if (int(first[name]) - int(second[name])) * (1 if word == "more" else -1) > 0
        ]
        if merits and gap >= 0.5:
            assert reasons.pop(0) == f"The better placement leaves {listed(merits)}."
            seen.add("placement")
    else:
        names = [patch_name(move.patch) if move.patch else "advancing" for move in moves]
        states = [walk.tables[1] for walk in walks]
        again = [then.turn == you and not then.due and not then.over for then in states]
        assert rows.pop("You move again") == ["yes" if each else "no" for each in again]
        offers = [list(patches_named(f" {words}")) for words in rows.pop("Next offer")]
        assert offers == [list(then.circle[:3]) for then in states]

    for who, seat in (("You get", you), ("The opponent gets", 1 - you)):
        for words, walk, other in zip(rows.pop(f"{who}, in this line only"), walks, walks[::-1], strict=True):
            assert list(patches_named(f" {words}")) == [
                p for p in walk.bought(seat) if p not in other.bought(seat)
            ]
            assert ("7x7" in words) == (walk.end.sides[seat].bonus > other.end.sides[seat].bonus)
            assert ("leather" in words) == (walk.count(seat)["leather"] > other.count(seat)["leather"])
    for words, walk in zip(rows.pop("Counted at"), walks, strict=True):
        times = [str(walk.end.sides[seat].time) for seat in (you, 1 - you)]
        assert re.findall(r"\d+", words) == ([] if walk.end.over else times)
    assert rows == {"Margin": [f"{e.margin:+.0f}" if e.exact else f"about {e.margin:+.1f}" for e in pair]}

    assert (len(why) > 1) == (gap >= 0.5)
    if gap >= 0.5:
        check_account(why[1], ledger)
    seen |= {check_idea(sentence, *walks, you) for sentence in reasons}
    return seen | {check_verdict(why[0].lower()[:-1], *map(str.lower, names), *pair)}


def test_every_statement_is_true_of_the_position_and_the_lines():
    seen = Counter()
    for seed in range(120):
        game = random_ending(seed) if seed % 2 else random_game(seed, plies=seed % 37)
        if game.is_over():
            continue
        legal = game.legal_moves()
        named = random.Random(seed).sample(legal, min(len(legal), seed % 3)) or None
        seen.update(check(game, best_move(game, nodes=4000, moves=named, top=1 + seed % 4)))
    for seed in range(3):
        game = Game.new(seed)
        while not game.is_over():
            analysis = best_move(game, nodes=3000, top=2)
            seen.update(check(game, analysis))
            game.push(analysis.move)
    ideas = {"denies", "hands it", "is yours", "saves up", "duel", "payday", "first to the leather"}
    assert seen.keys() >= {*ideas, "the 7x7", "last move", "no room", "no choice", "placement", 0, 2, 3, 6, 7}


def test_the_named_entries_owe_nothing_to_the_verdict():
    game = Game.new(1)
    found = best_move(game, nodes=5000, top=2)
    better, worse = found.comparison.moves
    assert explain(game, worse, better).ledger == found.ledger
    *named, rest = explain(game, replace(better, margin=better.margin + 5), worse).ledger
    assert named == found.ledger[:-1] and rest.points == pytest.approx(found.ledger[-1].points + 5)


@pytest.mark.parametrize("seed", range(4))
def test_the_turns_tell_the_line(seed):
    game = random_game(seed, plies=24)
    analysis, table = best_move(game, nodes=5000), Table.of(game)
    assert [move for turn in analysis.turns for move in turn.moves] == analysis.line
    for turn in analysis.turns:
        for move, words in zip(turn.moves, turn.text.split(", then "), strict=True):
            assert table.turn == turn.player
            was, table = table.sides[turn.player], after(table, move)
            now, cells = table.sides[turn.player], move.partition(":")[2]
            expected = f"sews {patch_name(move.patch) if move.patch else 'leather'} on {cells}"
            if move == "advance":
                expected = f"advances {plural(now.time - was.time, 'space')}"
            assert words == expected + (" and gets the 7x7" if now.bonus > was.bonus else "")
        assert table.turn != turn.player or turn == analysis.turns[-1]
