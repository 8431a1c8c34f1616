import contextlib
import http.client
import time

import pytest

from benchmarks.served import Served
from quiltsolve import quilt
from quiltsolve.patchwork import Game
from quiltsolve.web.guard import MAX_BODY

GAME = Game.new(seed=1).to_dict()


@pytest.fixture(scope="module")
def server():
    with contextlib.closing(Served()) as served:
        yield served


def test_other_sites_and_names_are_refused(server):
    assert server.ask("facts", {}, Origin=server.address.rstrip("/"))[0] == 200
    for headers in ({"Origin": "http://example.test"}, {"Origin": "null"}, {"Host": "example.test"}):
        assert server.ask("facts", {}, **headers)[0] == 403


@pytest.mark.parametrize(
    ("path", "status"), [("/", 200), ("/app.js", 200), ("/../server.py", 404), ("/%2e%2e/guard.py", 404)]
)
def test_only_the_pages_own_files_are_served(server, path, status):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        assert response.status == status
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]


def test_a_refusal_has_a_kind_and_a_field(server):
    status, answer = server.ask("patchwork/think", {"game": GAME, "seconds": 11})
    assert (status, answer["kind"], answer["field"]) == (400, "range", "seconds")
    assert server.ask("patchwork/resign", {})[0] == 404


def test_limits(server):
    assert server.ask("patchwork/view", b"", **{"Content-Length": str(MAX_BODY + 1)})[0] == 413
    assert "at most 10" in server.ask("patchwork/think", {"game": GAME, "seconds": 11})[1]["error"]
    assert "nested" in server.ask("quilt/unwind", b"[" * 5000)[1]["error"]


@pytest.fixture(scope="module")
def listed(server):
    return server.ask("patchwork/think", {"game": GAME, "seconds": 0.05})[1]["moves"]


def test_an_unlisted_move_is_valued_on_the_scale_of_the_list(server, listed):
    """The list is shifted by a hundred points, which no search of its own would give."""
    shifted = [each | {"margin": each["margin"] + 100} for each in listed]
    anchor = next(each for each in shifted if each["move"] != "advance")
    patch = anchor["move"].partition(":")[0]
    moves = [move for move in Game.from_dict(GAME).legal_moves() if move.startswith(f"{patch}:")]
    for move in moves[:: len(moves) // 4]:
        found = server.ask(
            "patchwork/value", {"game": GAME, "move": move, "listed": shifted, "seconds": 0.02}
        )[1]
        assert 80 < found["margin"] <= anchor["margin"]
        assert found["points_lost"] == pytest.approx(shifted[0]["margin"] - found["margin"], abs=0.01)


def test_a_corrected_circle_keeps_the_moves_that_stay_legal(server):
    game = Game.from_dict(GAME)
    game.push(next(move for move in game.legal_moves() if move.patch))
    circle = GAME["circle"]
    turned = [*circle[3:-1], *circle[:3], 1]
    asked = {"game": GAME, "lines": [game.moves, ["advance"]]}
    assert server.ask("patchwork/recircle", asked | {"circles": [turned]})[1] == {
        "circle": turned,
        "kept": [0, 1],
    }
    assert server.ask("patchwork/recircle", asked | {"circles": [turned, circle]})[1]["circle"] == circle


@pytest.mark.parametrize("value", [None, 77, "x", [], [[]], {"a": 1}, True, 1e99, "\ud800"], ids=ascii)
def test_wrong_values_get_a_message(server, listed, value):
    table = server.ask("quilt/new", {"seed": 1})[1]["game"]
    requests = {
        "patchwork/new": {"seed": 1, "edition": "current"},
        "patchwork/view": GAME,
        "patchwork/reply": {"game": GAME, "level": 1},
        "patchwork/enter": GAME,
        "patchwork/deal": GAME | {"automa": {"level": 1}},
        "patchwork/standing": {"start": GAME, "moves": ["advance"]},
        "patchwork/recircle": {"game": GAME, "circles": [GAME["circle"]], "lines": [["advance"]]},
        "patchwork/think": {"game": GAME, "seconds": 0.01, "remark": None},
        "patchwork/value": {"game": GAME, "move": "advance", "listed": listed, "seconds": 0.01},
        "patchwork/explain": {"game": GAME, "move": listed[1], "listed": listed},
        "patchwork/exercise": {"game": GAME, "remark": {}},
        "patchwork/judge": {
            "exercise": {"game": GAME, "best": "advance", "must_win": False},
            "move": "advance",
        },
        "patchwork/report": {},
        "quilt/standing": {"start": table, "moves": []},
        "quilt/replay": {"start": table, "moves": table["face_up"][:1]},
        "quilt/unwind": table,
        "quilt/solutions": {
            "tiles": "3x2",
            "pattern": [["?"] * 3] * 2,
            "conditions": [],
            "within": None,
            "skip": 0,
            "limit": 2,
        },
        "quilt/new": {"goals": [], "tiles": "4x4", "shape": None, "wrap": False, "seed": 1},
        "quilt/possible": {"goals": ["sudoku"], "tiles": "4x4", "shape": None, "neighbours": "one"},
    }
    for question, good in requests.items():
        for asked in (value, *({**good, key: value} for key in good)):
            assert server.ask(question, asked)[0] in (200, 400), (question, asked)


def test_searches_are_limited_block_nothing_and_end_with_their_pages(server):
    def quick_search():
        return server.ask("patchwork/think", {"game": GAME, "seconds": 0.01})

    pages = []
    for _ in range(50):
        pages.append(server.send("patchwork/think", {"game": GAME, "seconds": 10}))
        if (refused := quick_search())[0] == 503:
            break
    assert "limit" in refused[1]["error"]
    assert server.ask("patchwork/view", GAME)[0] == 200
    for page in pages:
        page.close()
    assert any(time.sleep(0.1) or quick_search()[0] == 200 for _ in range(50))


@pytest.mark.parametrize("is_mirrored", [False, True])
def test_a_solitaire_unwinds_to_moves_that_replay(server, is_mirrored):
    game = quilt.Game.new(tiles="4x3", seed=2)
    while not game.is_over():
        game.push(game.legal_moves()[-1])
    table = game.to_dict() | ({"deal": None} if is_mirrored else {})
    unwound = server.ask("quilt/unwind", table)[1]
    assert (unwound["start"]["quilt"], len(unwound["moves"])) == ([], len(table["played"]))
    assert server.ask("quilt/replay", unwound)[1]["game"] == table


def test_batches_of_solutions_hold_each_once(server):
    batches = [server.ask("quilt/solutions", {"goals": ["sudoku"], "skip": skip})[1] for skip in (0, 100)]
    drawings = [drawing for batch in batches for drawing in batch["drawings"]]
    pips = {frozenset((row, column, pip) for row, column, _, _, pip in each["tiles"]) for each in drawings}
    assert (len(drawings), len(pips)) == (136, 136)
    assert [batch["complete"] for batch in batches] == [False, True]


def test_a_busy_port(server, cli):
    assert "already in use" in cli("serve", "--no-browser", "--port", server.port).complaint
