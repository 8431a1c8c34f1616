"""What the questions say when they do not finish, and what they do with users' names and files."""

import copy
import json
import threading

import pytest

from quiltsolve import InputError
from quiltsolve.quilt import Achievement, Deal, Game, Layout, Pattern, Rules, possible, solutions
from quiltsolve.quilt.ask.listing import solutions as listing
from quiltsolve.runtime import limit


def test_unknown_names_the_open_boxes_and_none_that_never_fitted():
    stop = threading.Event()
    stop.set()
    reason = possible(within="8x8", rules=Rules(neighbours="all"), stop=stop).reason
    assert "Still open: the bounding boxes 8x8." in reason and "Ruled out" not in reason
    assert "not tried" in possible("ghost", stop=stop).reason


def test_the_time_limit_covers_the_drawing_of_a_gallery(monkeypatch, cli, tmp_path):
    now, draw = [0.0], listing.thumbnail

    def slowly(picture):
        now[0] += 0.5
        return draw(picture)

    monkeypatch.setattr(limit, "time", type("Clock", (), {"perf_counter": lambda: now[0]}))
    monkeypatch.setattr(listing, "thumbnail", slowly)
    outcome = cli("quilt", "solutions", "rectangle", "--time-limit", 2, "--html", tmp_path / "g.html")
    assert outcome.code == 3 and 2 <= now[0] <= 3
    assert (tmp_path / "g.html").read_text().count("<svg") == now[0] / 0.5


def test_a_name_cannot_steer_the_terminal():
    goal = Achievement("r\u00f8d\x1b[2J\x9b\u202e\n", "\x07", rectangle=True)
    assert goal.name == "r\u00f8d\\x1b[2J\\x9b\\u202e\\n" and goal.summary == "\\x07"
    assert goal.name in str(possible(goal, tiles="3x2"))
    for read in (Layout, Pattern, lambda name: Deal({name: [1]}), possible):
        with pytest.raises(InputError) as refusal:
            read("red\x1b[2J1")
        assert str(refusal.value).isprintable()


@pytest.mark.parametrize(("command", "option"), [("solutions", "--html"), ("puzzle", "--svg")])
def test_a_pattern_is_not_overwritten(command, option, cli, tmp_path):
    (path := tmp_path / "p.txt").write_text("1 2 1 / 2 1 2")
    assert "over the input" in cli("quilt", command, "--pattern", path, option, path).complaint
    assert path.read_text() == "1 2 1 / 2 1 2"


@pytest.mark.parametrize("read", [Layout, Pattern, Deal])
def test_a_file_of_another_kind_is_named(read, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(Game.new(seed=1).to_dict()))
    with pytest.raises(InputError, match="holds a solitaire game"):
        read.load(tmp_path / "game.json")


def test_nothing_handed_out_changes_later():
    game = Game.new("rectangle", tiles="4x4", seed=1)
    game.push(game.legal_moves()[0])
    found = solutions("sudoku", tiles="4x4")
    first = next(found)
    handed = [game.layout, game.face_up, game.unlaid, game.to_dict(), game.picture, game.copy(), first]
    handed += [game.legal_moves(), found.picture(first), found.heading()]
    before = copy.deepcopy(handed)
    game.push(game.legal_moves()[0])
    assert list(found) and handed == before
