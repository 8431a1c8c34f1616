"""Each sentence and each row is worked out again here, on the plain reference table."""

import random
import re
from collections import Counter

import pytest

from quiltsolve.patchwork import best_move, patch_name
from quiltsolve.patchwork.model.patches import PATCHES
from tests.patchwork.reference import ALL, SEVENS, Table, fitting, random_ending, random_game

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def after(table, move):
    return table.after(None if move == "advance" else move.patch or 0, frozenset(move.cells))


def plural(number, noun):
    return f"{number} {noun}" + ("" if number == 1 else "s")


def listed(items):
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def facts(table, move):
    """The rows of one move, and the words for it."""
    then = after(table, move)
    was, now = table.sides[table.turn], then.sides[table.turn]
    cells, spaces = len(move.cells), now.time - was.time
    buttons = -PATCHES[move.patch].cost if move.patch else spaces
    income = sum(PATCHES[move.patch].income for space in range(5, 54, 6) if move.patch and space > was.time)
    points, again = 2 * cells + buttons + income, then.turn == table.turn and not then.due and not then.over
    words = f"brings {plural(points, 'point')} for {plural(spaces, 'space')}"
    if cells:
        words += (
            f" ({plural(cells, 'cell')}, {f'{income} in income to come, ' if income else ''}cost {-buttons})"
        )
    extras = [
        ("lets you move again", again),
        ("takes leather", then.due),
        ("takes the 7x7", now.bonus > was.bonus),
    ]
    rows = {
        "Cells": str(cells),
        "Buttons": f"{buttons:+}",
        "Income to come": str(income),
        "Points from these": str(points),
        "Spaces": str(spaces),
        "You move again": "yes" if again else "no",
        "Next offer": ", ".join(map(str, then.circle[:3])) or "none",
    }
    return rows, listed([words, *(extra for extra, holds in extras if holds)])


def quilt_facts(table, move):
    then = after(table, move)
    quilt = then.sides[table.turn].quilt
    empty = ALL - quilt
    walls = [
        sum((row + down, column + across) not in empty for down, across in STEPS) for row, column in empty
    ]
    rows = {
        "Lone empty cells": walls.count(4),
        "Patches left that fit": sum(bool(fitting(quilt, patch)) for patch in then.circle),
        "Edges of empty space": sum(walls),
    }
    if not any(side.bonus for side in table.sides):
        rows["Cells short of a 7x7"] = min(len(square - quilt) for square in SEVENS)
    return {name: str(number) for name, number in rows.items()}


def gains(table, line, seat, space):
    patches, leather, start = [], 0, table
    for move in line:
        if table is not start and not table.due and table.sides[table.turn].time >= space:
            break
        mover, table = table.turn, after(table, move)
        if mover == seat:
            patches += [str(move.patch)] if move.patch else []
            leather += table.due
    else:
        assert min(side.time for side in table.sides) >= space, "the line ends before that space"
    items = [f"{'patch' if len(patches) == 1 else 'patches'} {patches[0]}", *patches[1:]] if patches else []
    items += {0: [], 1: ["leather"]}.get(leather, [f"{leather} leather patches"])
    items += ["the 7x7"] if table.sides[seat].bonus > start.sides[seat].bonus else []
    return listed(items) or "nothing"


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
        f"{first} and {second} look equally good": abs(gap) < 0.051,
        f"{first} is expected to end {gap:.1f} points better than {second}": gap > 0,
    }
    assert claims[sentence]
    return list(claims).index(sentence)


def check(game, analysis):
    table, why = Table.of(game), [sentence.lower().removesuffix(".") for sentence in analysis.why]
    if analysis.comparison is None:
        assert len(table.moves()) == 1 and why[1].endswith(facts(table, analysis.move)[1])
        for patch in [] if table.due else table.circle[:3]:
            too_dear = PATCHES[patch].cost > table.sides[table.turn].buttons
            assert (
                f"patch {patch} " + (f"costs {PATCHES[patch].cost}" if too_dear else "fits nowhere") in why[0]
            )
        return {"no choice"}

    pair, rows = analysis.comparison.moves, dict(analysis.comparison.rows)
    moves = [each.move for each in pair]
    assert analysis.move in moves and moves[0] != moves[1]
    if moves[0].patch == moves[1].patch:
        piece = f"patch {moves[0].patch}" if moves[0].patch else "leather"
        names = [f"{piece} on {move.partition(':')[2].replace(',', ' ')}" for move in moves]
        columns = [quilt_facts(table, move) for move in moves]
        differing = [
            f"{name.lower()} ({a} against {columns[1][name]})"
            for name, a in columns[0].items()
            if a != columns[1][name]
        ]
        assert why[1].endswith(f"differ in {listed(differing)}" if differing else "alike by simple counts")
    else:
        names = [f"patch {move.patch}" if move.patch else "advancing" for move in moves]
        columns, words = zip(*(facts(table, move) for move in moves), strict=True)
        assert why[1] == f"{names[0]} {words[0]}; {names[1]} {words[1]}"
    for name in columns[0]:
        assert rows.pop(name) == [column[name] for column in columns]

    margins = [f"{each.margin:+.0f}" if each.exact else f"about {each.margin:+.1f}" for each in pair]
    assert rows.pop("Margin") == margins
    space = int(re.search(r"\d+", next(iter(rows)))[0])
    mine, theirs = (
        [gains(table, each.line, seat, space) for each in pair] for seat in (table.turn, 1 - table.turn)
    )
    assert rows == {f"You get, until space {space}": mine, "The opponent gets": theirs}
    told = [f"after {names[at]} you get {mine[at]}, and the opponent {theirs[at]}" for at in (0, 1)]
    differ = (mine[0], theirs[0]) != (mine[1], theirs[1])
    assert why[2:] == ([f"in the searched lines until space {space}, {told[0]}; {told[1]}"] if differ else [])
    return {check_verdict(why[0], *names, *pair), *re.findall("leather|7x7|again|same piece", " ".join(why))}


def test_every_statement_is_true_of_the_position_and_the_lines():
    seen = Counter()
    for seed in range(150):
        game = random_ending(seed) if seed % 2 else random_game(seed, plies=seed % 37)
        if game.is_over():
            continue
        legal = game.legal_moves()
        named = random.Random(seed).sample(legal, min(len(legal), seed % 3)) or None
        seen.update(check(game, best_move(game, nodes=4000, moves=named, top=1 + seed % 4)))
    assert seen.keys() >= {"no choice", "leather", "7x7", "again", "same piece", 0, 2, 3, 7}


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
