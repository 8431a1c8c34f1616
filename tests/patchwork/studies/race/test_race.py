import functools
import json
import random
import threading
from collections import Counter
from pathlib import Path

import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import Game, race
from tests.patchwork.reference import ALL, Table, notation, random_game

NEEDS_LEATHER = Path(__file__).with_name("cases") / "seven_needs_leather.json"


def small_race(seed):
    """An ending in which each quilt lacks a few cells, in one or two pockets."""
    dice, players = random.Random(seed), []
    for time in sorted(dice.randint(43, 51) for _ in range(2)):
        empty = {(dice.randint(2, 6), dice.randint(2, 6)), (dice.randint(0, 8), dice.randint(0, 8))}
        for _ in range(dice.randint(0, 9)):
            row, column = dice.choice(sorted(empty))
            down, across = dice.choice([(1, 0), (-1, 0), (0, 1), (0, -1)])
            empty |= {(row + down, column + across)} & ALL
        rows = ["".join("#."[(row, column) in empty] for column in range(9)) for row in range(9)]
        players.append({"quilt": rows, "buttons": dice.randint(0, 5), "income": seed % 2, "time": time})
    seat = dice.randint(0, 1)
    start = {"to_move": seat, "players": players[:: 1 - 2 * seat]}
    return Game.from_dict({"circle": dice.sample(range(1, 10), dice.randint(0, 6)), "start": start})


@functools.cache
def gets_bonus(table, hero, opposed):
    if table.over or any(side.bonus for side in table.sides):
        return table.sides[hero].bonus
    choice = all if opposed and table.turn != hero else any
    return choice(gets_bonus(table.after(*move), hero, opposed) for move in table.moves())


def tables_along(game, line):
    tables = [Table.of(game)]
    for move in line:
        legal = {notation(*each): each for each in tables[-1].moves()}
        tables.append(tables[-1].after(*legal[move]))
    return tables


def test_the_race_agrees_with_plain_search():
    seen = Counter()
    for seed in range(200):
        game = small_race(seed)
        table = Table.of(game)
        for hero, found in enumerate(race(game, time_limit=60).players):
            reachable, forced = gets_bonus(table, hero, False), gets_bonus(table, hero, True)
            assert found.status == ("forced" if forced else "reachable" if reachable else "gone"), seed
            assert found.settled and bool(found.line) == reachable
            tables = tables_along(game, found.line)
            assert [each.sides[hero].bonus for each in tables] == [False] * len(found.line) + [reachable]
            assert not forced or all(gets_bonus(each, hero, True) for each in tables)
            seen[found.status] += 1
    assert min(seen[status] for status in ("forced", "reachable", "gone")) > 30


def test_leather_that_can_be_taken_now_forces_the_bonus(cli):
    mine, theirs = cli("patchwork", "race", NEEDS_LEATHER, "--json").json["players"]
    assert (mine["status"], mine["line"][-1], theirs["status"]) == ("forced", "leather:d4", "gone")
    assert "sews leather on d4 and gets the 7x7" in " ".join(
        cli("patchwork", "race", NEEDS_LEATHER).out.split()
    )
    geometry = cli("patchwork", "pack", "--goal", "seven", "--on", NEEDS_LEATHER, "--json").json["reason"]
    assert "geometry alone" in geometry and "leather still to come (1)" in geometry and "`race`" in geometry


def test_an_opponent_who_cannot_help_closing_a_square_takes_the_bonus():
    """Player 0 needs patch 5, which comes on offer only if player 1 buys patch 1."""
    data, full = json.loads(NEEDS_LEATHER.read_text()) | {"circle": [1, 30, 29, 5]}, ["#" * 9] * 4
    data["start"]["to_move"] = 1
    mine, theirs = data["start"]["players"]
    mine |= {"quilt": [*full[:3], "####.####", "###...###", *full], "time": 51, "buttons": 5}
    theirs |= {"quilt": [*full, "###..####", *full], "time": 50, "buttons": 5}
    assert race(Game.from_dict(data)).players[0].status == "gone"
    theirs["quilt"] = [*full, "###..####", *full[1:], "#######.."]
    assert race(Game.from_dict(data)).players[0].line[0] == "1:h9,i9"


def test_a_bonus_that_is_held_and_a_finished_game():
    game = Game.load(NEEDS_LEATHER)
    for move in race(game).players[0].line:
        game.push(move)
    assert [each.status for each in race(game).players] == ["held", "gone"]
    assert [each.reason for each in race(random_game(1)).players] == ["The game is over."] * 2


def test_a_stopped_race_says_only_what_it_has_proven(cli):
    stop = threading.Event()
    stop.set()
    found = race(Game.load(NEEDS_LEATHER), stop=stop)
    assert [(each.status, each.settled) for each in found.players] == [("unknown", False)] * 2
    assert cli("patchwork", "race", NEEDS_LEATHER, "--time-limit", 1e-9).code == 3
    with pytest.raises(InputError):
        race(Game.new(1), stop=True)
