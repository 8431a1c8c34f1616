"""`possible` with a deal or a quilt under way, against known answers, CP-SAT and plain play."""

import json
import random
import threading
from pathlib import Path

import pytest

from quiltsolve import InputError
from quiltsolve.quilt import Deal, Game, Rules, possible, verify
from quiltsolve.quilt.model.readings import READINGS
from quiltsolve.quilt.model.tiles import parse_tile, parse_tile_set
from quiltsolve.quilt.proof.checkers.layout_checker import play_fault

KNOWN = json.loads(Path(__file__).with_name("known_deals.json").read_text())
GOALS = ["rectangle", "magic-rows", "magic-columns", "candy-striped", "donut", "magic-rectangle"]
RECTANGLES = [("3x4", "rectangle"), ("4x3", "magic-rectangle"), ("4x4", "sudoku"), ("3x3", "large-square")]
RECTANGLES += [("4x4", "mind-wrecking-sudoku"), ("4x2", ["rectangle", "candy-striped"])]


def replays(answer, game):
    for move in answer.moves:
        game.push(move)
    return game.is_won() and game.layout == answer.layout


def can_be_won(game, seen):
    """Try every move of the plain game."""
    if game.layout in seen:
        return False
    seen.add(game.layout)
    for move in game.legal_moves():
        after = game.copy()
        after.push(move)
        if can_be_won(after, seen):
            return True
    return game.is_won()


@pytest.mark.parametrize("method", ["auto", "dfs", "cpsat"])
@pytest.mark.parametrize(("goal", "shape", "stacks", "verdict"), KNOWN)
def test_known_deals(goal, shape, stacks, verdict, method):
    answer = possible(goal, shape=shape, deal={"format": 1, "stacks": stacks}, method=method)
    assert answer.verdict == verdict
    assert verdict == "impossible" or replays(answer, Game.new(goal, shape=shape, deal=stacks))


@pytest.mark.parametrize("rules", READINGS, ids=str)
def test_the_search_agrees_with_plain_play(rules):
    chance, verdicts = random.Random(str(rules)), set()
    for seed in range(24):
        tiles, goals = chance.choice(["3x3", "4x2", "3x4", "4x3"]), chance.sample(GOALS, seed % 3)
        deal = Deal.new(tiles, seed)
        game = Game.new(goals, rules=rules, deal=deal)
        if seed % 2 and (win := possible(goals, rules=rules, deal=deal, time_limit=0.1)).moves:
            for move in win.moves[:-4]:
                game.push(move)
        while game.tiles_left > 3 - rules.corners and not game.is_over():
            game.push(chance.choice(game.legal_moves()))
        answer = possible(
            goals, rules=rules, deal=deal, start=game.layout, method=("auto", "dfs")[seed % 4 // 2]
        )
        assert answer.verdict == ("possible" if can_be_won(game, set()) else "impossible"), game.to_dict()
        assert answer.moves is None or replays(answer, game)
        verdicts.add(answer.verdict)
    assert verdicts == {"possible", "impossible"}


def test_the_search_agrees_with_cpsat():
    chance, verdicts = random.Random(5), []
    for seed in range(50):
        tiles, goal = chance.choice(RECTANGLES)
        rules, deal = chance.choice(READINGS[:6]), Deal.new(tiles, seed)
        game = Game.new(goal, rules=rules, deal=deal)
        for move in (possible(goal, rules=rules, deal=deal).moves or [])[: 2 + seed % 4]:
            game.push(move)
        while game.tiles_left > 8 and not game.is_over():
            game.push(chance.choice(game.legal_moves()))
        asked = {
            "rules": rules,
            "tiles": tiles,
            "start": game.layout,
            "deal": None if seed % 8 == 3 else deal,
        }
        first, second = (possible(goal, **asked, method=method).verdict for method in ("dfs", "cpsat"))
        assert first == second, game.to_dict()
        verdicts.append(first)
    assert min(verdicts.count("possible"), verdicts.count("impossible")) > 5


@pytest.mark.parametrize("goal", [[], *GOALS[:5], "ghost", "sudoku"], ids=str)
def test_a_full_deal_is_won_move_by_move(goal):
    deal = Deal.new(seed=1)
    assert replays(possible(goal, deal=deal), Game.new(goal, deal=deal))


def test_a_start_may_lie_anywhere_in_the_final_shape():
    assert possible("sudoku", start="A1 B2 C3").verdict == "possible"
    assert possible("sudoku", start="A1 B2 C1").verdict == "impossible"
    assert "spans 1x7" in possible("large-square", start="A1 B2 C3 D4 E5 F6 A5").reason


def test_a_stuck_deal_is_explained():
    answer = possible(deal={colour: [1, 3, 2] for colour in "ABC"}, confirm=True)
    assert (answer.verdict, answer.method, answer.confirmed_by) == ("impossible", "argument", "dfs")
    assert "(A3, B1, C1)" in answer.reason


def test_too_little_time_or_too_few_shapes_is_unknown():
    assert possible("ghost", deal=Deal.new(seed=1), time_limit=1e-9).verdict == "unknown"
    assert possible("ghost", deal=Deal.new(seed=1), method="cpsat").verdict == "unknown"


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"deal": {"A": [1, 2, 3], "B": [1, 3], "C": [3, 2, 1]}}, "lacks B2"),
        ({"deal": {"A": [1, 2, 3], "B": [1, 2], "C": [3, 2, 1]}}, "lacks B3"),
        ({"deal": {"A": [1, 2, 3], "B": [1, 3, 3]}}, "B3 twice"),
        ({"deal": {"A": [1, 2], "B": [1, 2, 7], "C": [2, 1]}}, "has B7"),
        ({"deal": {"A": [1, 2], "C": [2, 1]}}, "stack B"),
        ({"deal": {"format": 3, "piles": 1}}, "format 3"),
        ({"deal": KNOWN[0][2], "tiles": "4x4"}, "3 colours"),
        ({"deal": KNOWN[0][2], "start": "A3 C2"}, "A3, but in the deal it lies under A1"),
        (
            {"deal": {"A": [1, 2, 3], "B": [3, 2, 1], "C": [1, 2, 3]}, "start": "A1 B2 C1 A2 B3"},
            "no legal play",
        ),
        ({"start": "A1 B2 A1"}, "A1 twice"),
        ({"start": "A1 B2 C5"}, "C5 cannot be stitched"),
        ({"start": "A1 B2 . C3 D4"}, "join C3"),
        ({"start": "A1 B2 / C2 D4 / E3 F5", "rules": Rules(neighbours="all")}, "D4"),
        ({"start": "A6 B7"}, "B7"),
        ({"start": "A1", "tiles": "20x30"}, "at most 128"),
    ],
)
def test_bad_deals_and_tables_name_the_tile(asked, words):
    with pytest.raises(InputError, match=words):
        possible(**asked)


def test_certificates_hold_the_deal_and_the_order():
    for goal, shape, stacks, _ in KNOWN:
        assert verify(possible(goal, shape=shape, deal=stacks).certificate()).valid is not False
    evidence = possible("rectangle", deal=KNOWN[0][2], start="A1 C2").certificate()
    assert verify(evidence).valid
    assert verify({**evidence, "order": evidence["order"][::-1]}).valid is False
    assert verify({**evidence, "verdict": "impossible"}).valid is False


def test_the_checker_replays_the_stacks_and_the_start():
    a1, b2, b1, a2 = map(parse_tile, ["A1", "B2", "B1", "A2"])
    quilt, rest = {(0, 0): a1, (0, 1): b2}, (parse_tile_set("2x2"), Rules())
    assert play_fault(quilt, {(5, 5): a1}, [[a1, a2], [b2, b1]], *rest) is None
    assert "not face up" in play_fault(quilt, {}, [[a1, a2], [b1, b2]], *rest)
    assert "moves a tile" in play_fault(quilt, {(0, 0): a1, (1, 0): b2}, None, *rest)
    assert "no stitch" in play_fault({(0, 0): a1, (0, 2): b2}, {}, None, *rest)


@pytest.mark.parametrize(("method", "named"), [("auto", "dfs"), ("cpsat", "cpsat")])
def test_a_deal_is_unknown_if_not_one_try_ends(method, named):
    stop = threading.Event()
    stop.set()
    answer = possible("rectangle", deal=Deal.new(seed=1), method=method, stop=stop)
    assert (answer.verdict, answer.method) == ("unknown", named)
