import itertools
import json
import random
import threading
from pathlib import Path

import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import Game, Review, best_move, grade, look_again, review
from tests.patchwork.reference import Table, minimax, move_values, notation, random_ending

CASES = Path(__file__).with_name("cases")
CLOSE_GAME = Path(__file__).parents[4] / "docs" / "close-game.json"


@pytest.fixture(scope="module")
def game():
    """The engine's game, but for its first three patches in the middle, and poor choices in moves 11-16."""
    game = Game.new(seed=1)
    while not game.is_over():
        found = best_move(game, nodes=3000, top=4)
        move = [found, *found.alternatives][-1].move if 10 <= len(game.moves) < 16 else found.move
        if move.patch and sum(bool(earlier.patch) for earlier in game.moves) < 3:
            same = [other for other in game.legal_moves() if other.patch == move.patch]
            move = min(same, key=lambda other: sum(abs(r - 3) + abs(c - 3) for r, c in other.cells))
        game.push(move)
    return game


def test_faults_are_told_apart(game):
    found = review(game, nodes=3000)
    assert [remark.move for remark in found.moves] == game.moves
    assert next(remark for remark in found.moves if remark.move.patch).lost_by_placement > 0.5
    assert "choice" in [remark.fault for remark in found.moves[10:16]]
    assert all(remark.lost_by_placement == 0 for remark in found.moves if remark.move == "advance")
    assert len(found.turning_points) >= 3
    assert (found.moves[-1].exact, found.moves[-1].win_chance) == (True, 1 - game.winner())
    page = found.to_html()
    assert (
        page.count("<details") == len(game.moves) + len(found.turning_points)
        and "<polyline" in page
        and "<script" not in page
    )


def close_ending(seed):
    """The player who would lose gets about enough buttons to draw level."""
    data = random_ending(seed).to_dict()
    lead = int(minimax(Table.of(Game.from_dict(data))))
    data["start"]["players"][lead > 0]["buttons"] += abs(lead)
    return Game.from_dict(data)


def test_endings_are_judged_as_plain_minimax_judges_them():
    thrown = 0
    for seed in range(25):
        game, dice = close_ending(seed), random.Random(seed)
        while not game.is_over():
            game.push(dice.choice(game.legal_moves()))
        found = review(game, nodes=200_000)
        for remark in found.moves:
            values = move_values(game.at(remark.number - 1))
            best, own = max(values.values()), values[remark.move]
            twin = max(
                value for move, value in values.items() if move.split(":")[0] == remark.move.split(":")[0]
            )
            assert remark.exact and remark.proven and not remark.changed_mind
            assert (remark.before == "win", remark.after == "win") == (best > 0, own > 0)
            assert values[remark.best] == best and (remark.best == remark.move) == (own == best)
            assert (remark.points_lost, remark.lost_by_placement) == (
                int(best) - int(own),
                int(twin) - int(own),
            )
            assert remark.win_chance == ((own > 0) == (remark.player == 0))
            if best > 0 > own:
                assert remark in found.turning_points and (remark.chance_lost, remark.mark) == (1, "??")
                assert (remark.fault == "placement") == (twin > 0) == (values[remark.best_placement] > 0)
                thrown += 1
        for seat, average in enumerate(found.average_loss):
            losses = [remark.points_lost for remark in found.moves if remark.player == seat]
            assert average == pytest.approx(sum(losses) / max(len(losses), 1), abs=0.006)
    assert thrown >= 3


@pytest.mark.parametrize(
    ("name", "number", "nodes", "words"),
    [
        ("review_lost_at_31", 31, 50_000, "turned a proven win into a proven loss."),
        ("review_tie_lost_at_45", 45, 10_000, "on the tie rule alone. Better was advancing."),
    ],
)
def test_the_move_that_lost_is_a_turning_point(name, number, nodes, words):
    found = review(Game.load(CASES / f"{name}.json"), nodes=nodes)
    remark = found.moves[number - 1]
    assert remark in found.turning_points and words in remark.text and remark.best != remark.move


def turned(game, symmetries):
    data = game.to_dict()
    for at, (move, seat) in enumerate(zip(game.moves, game.movers, strict=True)):
        if move.cells:
            data["moves"][at] = notation(move.patch or 0, [symmetries[seat](*cell) for cell in move.cells])
    return Game.from_dict(data)


def test_a_review_is_the_same_however_the_quilts_are_turned():
    game, half_turn = Game.load(CLOSE_GAME), [lambda r, c: (8 - r, 8 - c)] * 2
    assert turned(game, half_turn).moves == Game.load(CASES / "close_game_turned.json").moves
    found = review(game, nodes=600)
    for symmetries in (half_turn, [lambda r, c: (c, r), lambda r, c: (c, 8 - r)]):
        other = review(turned(game, symmetries), nodes=600)
        assert other.to_dict()["turning_points"] == found.to_dict()["turning_points"] != []
        for mine, theirs in zip(found.moves, other.moves, strict=True):
            assert (mine.points_lost, mine.kind, mine.ledger) == (
                theirs.points_lost,
                theirs.kind,
                theirs.ledger,
            )
            assert {symmetries[mine.player](*cell) for cell in mine.best.cells} == set(theirs.best.cells)


def test_every_fault_is_explained(game):
    found = review(game, nodes=1000)
    faults, printed = [remark for remark in found.moves if remark.fault], " ".join(str(found).split())
    assert {remark.fault for remark in faults} == {"choice", "placement"}
    for remark in faults:
        assert sum(points for _, points in remark.ledger) == pytest.approx(remark.points_lost, abs=0.02)
        blamed = any("placement was the" in words or "placement wrong" in words for words in remark.why)
        assert blamed == (remark.fault == "placement")
        assert remark.best_placement.patch == remark.move.patch and " ".join(remark.why[1:]) in printed
        if remark.fault == "choice" and remark.kind != "the 7x7":
            passes = (remark.move == "advance", remark.best == "advance")
            kinds = {(True, False): "passing too soon", (False, True): "buying too much"}
            assert remark.kind == kinds.get(passes, "the wrong patch")
    assert all(remark.ledger is remark.kind is None for remark in found.moves if not remark.fault)


def test_a_stored_review_is_read_back(game):
    found = review(game, nodes=200)
    stored = json.loads(json.dumps(found.to_dict()))
    assert Review.from_dict(stored, game) == found
    for key in (
        "why",
        "ledger",
        "kind",
        "space",
        "best_placement",
    ):  # which format 1 of the page's store lacks
        for remark in stored["moves"]:
            del remark[key]
    assert Review.from_dict(stored, game).summary == found.summary
    with pytest.raises(InputError):
        Review.from_dict(stored, Game.load(CLOSE_GAME))
    stored["moves"][3]["points_lost"] = "many"
    with pytest.raises(InputError, match="points_lost"):
        Review.from_dict(stored, game)


def test_a_second_look_lists_the_moves_behind_its_remark():
    game = Game.load(CASES / "close_game_turned.json")
    for old in review(game, nodes=600).moves[3::10]:
        remark, listed = look_again(game.at(old.number - 1), old.to_dict(), nodes=5000)
        played = next(each for each in listed if each.move == old.move)
        assert listed[0].move == remark.best and remark.win_chance == old.win_chance
        assert grade(listed[0], played) == (remark.points_lost, remark.threw_a_win, not remark.fault)
        assert old.before in (None, remark.before)


def test_every_jump_is_pinned_on_a_move_or_on_the_engine(game):
    found = review(game, nodes=500)
    chances = [found.start_chance, *(remark.win_chance for remark in found.moves)]
    jumps = 0
    for remark, (before, after) in zip(found.moves, itertools.pairwise(chances), strict=True):
        assert (after in (0, 1)) == (remark.after is not None)
        assert not remark.fault or remark.best != remark.move
        if abs(after - before) > 0.125:
            drop = after - before if remark.player else before - after
            assert remark.changed_mind or (remark.fault and remark.chance_lost >= drop / 2 > 0)
            jumps += 1
    assert jumps and review(game, nodes=500) == found


def test_a_stopped_review_keeps_what_it_has(game):
    stop = threading.Event()
    found = review(game, nodes=500, report=lambda remark: remark.number == 4 and stop.set(), stop=stop)
    assert (len(found.moves), found.complete) == (4, False)


def test_the_review_command(cli, game, tmp_path):
    game.save(tmp_path / "game.json")
    out = cli(
        "patchwork", "review", tmp_path / "game.json", "--nodes", 200, "--html", tmp_path / "page.html"
    ).out
    assert "Turning points" in out and "<svg" in (tmp_path / "page.html").read_text()
    assert "at least one move" in cli("patchwork", "review", "-", stdin=cli("patchwork", "new").out).complaint


def test_worth_at_a_space(cli):
    rows = cli("patchwork", "patches", "--at", 50, "--json").json
    assert next((row["points"], row["per_time"]) for row in rows if row["id"] == 29) == (7, 2.33)
    assert rows == sorted(rows, key=lambda row: -row["per_time"])
    assert "needs a space" in cli("patchwork", "patches", "--sort", "points").complaint


def test_a_game_against_the_engine_is_saved_and_resumed(cli, tmp_path):
    play = ("patchwork", "play", "--game", tmp_path / "game.json", "--level", "easy", "--seat", 1)
    talk = cli(*play, "--seed", 1, stdin="undo\n99\nadvance\nadvance\nundo\n").out
    assert "no move to take back" in talk and "from 1 to 33" in talk
    game = Game.load(tmp_path / "game.json")
    assert game.to_move == 1 and game.moves.count("advance") >= 1
    assert Game.from_dict(cli(*play, "--json", stdin="advance\nleather\n" * 40).json).is_over()
