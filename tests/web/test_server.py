import contextlib
import http.client
import time

import pytest

from benchmarks.served import Served
from quiltsolve.patchwork import Game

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
    assert server.ask("patchwork/view", b" " * 100_001)[0] == 413
    assert "at most 10" in server.ask("patchwork/think", {"game": GAME, "seconds": 11})[1]["error"]
    assert "nested" in server.ask("quilt/view", b"[" * 5000)[1]["error"]


@pytest.mark.parametrize("value", [None, 7, "x", [], [[]], {"a": 1}, True, 1e99, "\ud800"], ids=ascii)
def test_wrong_values_get_a_message(server, value):
    table = server.ask("quilt/new", {"seed": 1})[1]["game"]
    requests = {
        "patchwork/new": {"seed": 1, "edition": "current"},
        "patchwork/view": GAME,
        "patchwork/reply": {"game": GAME, "level": 1},
        "quilt/new": {"goals": [], "tiles": "4x4", "shape": None, "wrap": False, "seed": 1},
        "quilt/view": table,
        "quilt/move": {"game": table, "move": table["face_up"][0], "turned_up": None},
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


def test_a_busy_port(server, cli):
    assert "already in use" in cli("serve", "--no-browser", "--port", server.port).complaint
