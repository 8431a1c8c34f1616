"""Outside programs, in both protocols."""

import json
import sys

import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import PATCHES, Game, match, player, read_results
from quiltsolve.patchwork.lab.players import codingame, protocol
from quiltsolve.patchwork.lab.players.entrants import split_command
from quiltsolve.runtime.limit import Limit
from tests.patchwork.lab.helpers import BOTS, FIRST_MOVE, program, python

QUICK = {"games": 2, "seed": 1, "workers": 0}
ENGINE = python("-m", "quiltsolve", "patchwork", "engine")
POSITION_BOT = "program:position=yes," + python(BOTS / "position_bot.py")
CODINGAME_BOT = "codingame:" + python(BOTS / "codingame_bot.py")
ONE_MOVE = FIRST_MOVE + "    break\n"


def moves_of(played):
    assert not played.faults
    return [result.game.moves for result in played.results]


def test_our_engine_plays_the_same_through_its_protocol():
    inside = match("alphabeta", "greedy", nodes=500, **QUICK)
    outside = match(f"program:startup=120,position=yes,{ENGINE}", "greedy", nodes=500, **QUICK)
    assert moves_of(outside) == moves_of(inside)


def test_our_engine_plays_the_same_through_codingames_protocol():
    inside = match("alphabeta", CODINGAME_BOT, nodes=500, **QUICK)
    outside = match(
        f"codingame:startup=120,{ENGINE} --protocol codingame --nodes 500", CODINGAME_BOT, **QUICK
    )
    assert moves_of(outside) == moves_of(inside) and outside.wins == [2, 0]


def test_bots_of_the_two_protocols_play_each_other():
    played = match(POSITION_BOT, CODINGAME_BOT, **QUICK)
    assert played.edition == "older" and not played.faults and min(played.mean_scores) > -40


def test_a_request_carries_the_position_only_on_request():
    game = Game.new(seed=1)
    game.push("15:a2,a3,a4,b4,a5")
    assert set(json.loads(protocol.write_request(game, Limit(0.5), False))) == {"game", "seconds"}
    request = json.loads(protocol.write_request(game, Limit(nodes=5), True))
    position = request["position"]
    assert request["legal_moves"] == game.legal_moves() and position["leather"] == [26, 32, 38, 44, 50]
    assert (position["to_move"], position["players"][0]["buttons"]) == (1, 2)
    assert position["circle"][0] == {
        "id": 22,
        "shape": ["...#", "####", "#..."],
        "cost": 1,
        "time": 2,
        "income": 0,
    }


@pytest.mark.parametrize(
    ("code", "options", "fault"),
    [
        ("""while input(): print('{"move": "leather:a1"}', flush=True)""", "", "is illegal"),
        (ONE_MOVE + "input(); 1 / 0", "", "crash: it ended without an answer: ZeroDivisionError"),
        (ONE_MOVE + "input(); print('hello')", "", "bad answer"),
        (ONE_MOVE + "import time; time.sleep(60)", "timeout=0.1,", "time-out"),
    ],
    ids=["illegal", "crash", "nonsense", "slow"],
)
def test_a_fault_loses_the_game_and_is_reported(code, options, fault):
    played = match(program(code, options), "random", **QUICK)
    assert played.wins == [0, 2] and played.mean_scores is None
    assert [(each.player, fault in each.fault) for each in played.faults] == [(0, True)] * 2


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("program:" + python("missing.py"), "can't open file"),
        ("codingame:" + python("-c", "import nothing_of_the_kind"), "No module named"),
        (program("input(); print('usage: bot FILE')"), "usage: bot FILE"),
        (program("import time; time.sleep(60)", "timeout=0.05,startup=0.05,"), "time-out"),
    ],
    ids=["missing", "broken", "nonsense", "hangs"],
)
def test_a_bot_that_never_moves_is_an_error(cli, tmp_path, bot, cause):
    options = ["--sprt", 0, 20, "--out", tmp_path / "out", "--workers", 0]
    complaint = cli("patchwork", "match", "greedy", bot, *options).complaint
    assert "never moved" in complaint and cause in complaint
    assert list(tmp_path.iterdir()) == []


def test_a_bot_that_fails_only_at_first_forfeits_that_game():
    code = 'import json; assert json.loads(input())["game"]["moves"]; print(\'{"move": "advance"}\')'
    assert [fault.game for fault in match(program(code), "random", **QUICK).faults] == [0, 1]


def test_a_working_bots_error_output_is_passed_on(capsys):
    match(program("import sys; print('thinking', file=sys.stderr)" + FIRST_MOVE), "random", **QUICK)
    assert capsys.readouterr().err == "thinking\n"


def test_an_outside_program_as_a_function_starts_afresh_for_another_game():
    with player(CODINGAME_BOT) as bot:
        for seed in (1, 2):
            game = Game.new(seed, edition="older")
            for _ in range(8):
                game.push(bot(game) if game.to_move == 0 else game.legal_moves()[-1])
            assert game.players[0].income + game.players[0].time > 0
    with pytest.raises(InputError, match="closed"):
        bot(game)


def test_a_windows_command_keeps_its_backslashes(monkeypatch):
    assert split_command(r"python my\ bot.py #1") == ["python", "my bot.py", "#1"]
    monkeypatch.setattr(sys, "platform", "win32")
    assert split_command(r'python C:\bots\a.py "C:\My Bots\b"') == [
        "python",
        r"C:\bots\a.py",
        r"C:\My Bots\b",
    ]


def test_a_codingame_bot_is_not_seated_on_another_board(cli):
    assert (
        "only the older"
        in cli("patchwork", "match", "greedy", CODINGAME_BOT, "--edition", "current").complaint
    )


def rich_game(patch, leather_due=False):
    players = [
        {"quilt": ["#........"] + 8 * [9 * "."], "buttons": 20, "income": 1, "time": 27} for _ in range(2)
    ]
    players[1]["time"] = 25 if leather_due else 28
    start = {"to_move": 0, "players": players, "leather_due": leather_due}
    return Game.from_dict({"edition": "older", "circle": [patch], "start": start})


@pytest.mark.parametrize("patch", PATCHES)
def test_codingame_answers_say_every_orientation(patch):
    game = rich_game(patch)
    for move in game.legal_moves()[::19]:
        assert codingame.read_answer(game, codingame.write_answer(game, move)) == (move, False)


@pytest.mark.parametrize(
    ("leather_due", "line", "move"),
    [
        (False, "PLAY 19 2 3 0 0", "8:c4,d4,e4,c5"),
        (False, "PLAY 19 2 3 1 0 hello 7", "8:c4,d4,e4,e5"),
        (False, "PLAY 19 2 3 0 1", "8:c4,d4,d5,d6"),
        (False, "PLAY 19 2 3 1 1", "8:d4,d5,c6,d6"),
        (False, "PLAY 19 2 3 False 1", "8:c4,d4,d5,d6"),
        (False, "PLAY 19 2 3 1 twice", "8:c4,d4,e4,e5"),
        (False, "PLAY 19 2 3", "8:c4,d4,e4,c5"),
        (False, "PLAY 19 0 0 0 0", "advance"),
        (False, "PLAY 19 8 8 0 0", "advance"),
        (False, "PLAY 99 -1 2 0 0", "advance"),
        (False, "PLAY -26 2 2 0 0", "advance"),
        (False, "SKIP for now", "advance"),
        (False, "PASS", None),
        (False, "PLAY now", None),
        (True, "PLAY -26 2 3 0 0", "leather:c4"),
        (True, "PLAY -26 0 0 0 0", "leather:b1"),
        (True, "PLAY 19 2 3 0 0", "leather:b1"),
        (True, "SKIP", "leather:b1"),
    ],
)
def test_codingame_answers(leather_due, line, move):
    replaced = line.startswith("PLAY") and move in ("advance", "leather:b1")
    assert codingame.read_answer(rich_game(8, leather_due), line) == (move and (move, replaced))


ALWAYS_ILLEGAL = """
for _ in range(4): input()
while True:
    for _ in range(20): input()
    for _ in range(int(input()) + 1): input()
    for _ in range(int(input())): input()
    print("PLAY 99 0 0 0 0", flush=True)
"""


def test_an_endless_codingame_bot_ends_quietly_and_its_illegal_plays_are_counted(capfd, tmp_path):
    played = match("random", "codingame:" + python("-c", ALWAYS_ILLEGAL), out=tmp_path / "out", **QUICK)
    turns = sum(result.game.movers.count(1 - result.number) for result in played.results)
    assert played.replaced_moves == [0, turns] and capfd.readouterr().err == ""
    assert read_results(tmp_path / "out") == played.results


def test_a_codingame_turn():
    quilt = ["O........"] + 8 * ["........."]
    expected = ["20 27 1", *quilt, "20 25 1", *quilt, "1", "19 1 4 2 OOO|O..", "-26", "0"]
    assert codingame.write_turn(rich_game(8, leather_due=True)) == expected


@pytest.mark.parametrize("seat", [0, 1])
def test_our_codingame_bot_works_out_who_holds_the_bonus(seat):
    results = match("alphabeta", "alphabeta", nodes=100, edition="older", **QUICK | {"games": 8}).results
    games = [result.game for result in results[::2]]
    assert any(each.has_bonus for game in games for each in game.players)
    for game in games:
        turns = [number for number, mover in enumerate(game.movers) if mover == seat]
        lines = [line for number in turns for line in codingame.write_turn(game.at(number))]
        seen, moves = [], iter(["advance", *(game.moves[number] for number in turns)])

        def choose(position, seen=seen, moves=moves):
            seen.append((position.players, position.circle))
            return next(moves)

        list(codingame.play_as_bot(codingame.write_opening(game) + lines, choose))
        real = [game.at(number) for number in turns]
        assert seen[1:] == [([at.players[seat], at.players[1 - seat]], at.circle) for at in real]


def test_a_line_out_of_place_is_one_error(cli):
    outcome = cli("patchwork", "engine", "--protocol", "codingame", "--player", "random", stdin="9\n5 11\n")
    assert "the income spaces" in outcome.complaint
