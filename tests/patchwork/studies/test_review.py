import threading

import pytest

from quiltsolve.patchwork import Game, best_move, review


@pytest.fixture(scope="module")
def game():
    """The engine's game, but for a first patch in the middle and poor choices in moves 11-16."""
    game = Game.new(seed=1)
    while not game.is_over():
        found = best_move(game, nodes=3000, top=4)
        move = [found, *found.alternatives][-1].move if 10 <= len(game.moves) < 16 else found.move
        if move.patch and not any(earlier.patch for earlier in game.moves):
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
    assert len(found.turning_points) == 3
    assert (found.moves[-1].exact, found.moves[-1].win_chance) == (True, 1 - game.winner())
    page = found.to_html()
    assert (
        page.count("<details") == len(game.moves) + len(found.turning_points)
        and "<polyline" in page
        and "<script" not in page
    )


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
