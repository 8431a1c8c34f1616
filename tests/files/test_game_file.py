import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from quiltsolve import InputError
from quiltsolve.files.game_file import held
from quiltsolve.patchwork import Game

CIRCLE = json.dumps(Game.new(seed=1).circle)
SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def path(tmp_path):
    Game.new(seed=1).save(tmp_path / "g.json")
    return tmp_path / "g.json"


def test_names_date_and_notes_survive_every_rewrite(cli, path):
    headers = {"players": ["Zoë", "Ben"], "date": "31.12.2026", "notes": ["rainy\xa0day", "// no comment"]}
    path.write_text(json.dumps({**Game.load(path).to_dict(), **headers}, ensure_ascii=False), "utf-16")
    for command in (["move", path, "advance"], ["undo", path], ["play", "--game", path]):
        assert cli("patchwork", *command).code == 0
        assert json.loads(path.read_bytes()).items() >= headers.items()
    assert "Zoë" in path.read_text("utf-8") and Game.load(path).at(0).names == ["Zoë", "Ben"]


@pytest.mark.parametrize(
    "text",
    [
        '// Ada is player 0\n{"circle": CIRCLE, "moves": []}\n',
        'Ada is player 0\n\n{"circle": CIRCLE}',
        '```json\n{"circle": CIRCLE, "Moves": [],}\n```\n# Ada is player 0',
        "{circle: CIRCLE, // Ada is player 0 }\n notes: 'a // b \\' ]', /* moves: [ */ moves: []}",
        '{"circle": CIRCLE, "moves": [\n  "advance" // Ada is player 0\n]}',
        '{"circle": CIRCLE, "moves": [ /* Ada is player 0 */ ]}',
    ],
)
def test_comments_stay_where_they_stood(cli, path, text):
    path.write_text(text.replace("CIRCLE", CIRCLE))
    expected = Game.load(path)
    for _ in range(2):
        expected.push("advance")
        assert cli("patchwork", "move", path, "advance").code == 0
    assert Game.load(path) == expected
    assert path.read_text().count("Ada is player 0") == 1
    assert text[0] == "{" or path.read_text().startswith(text[: text.index("{")])


def test_a_comment_that_would_be_lost_stops_the_rewrite(cli, path):
    path.write_text(text := f'{{"circle": {CIRCLE}, "moves": ["advance" /* too soon */]}}')
    assert 'comment inside "moves"' in cli("patchwork", "undo", path).complaint
    assert path.read_text() == text


def test_the_later_of_two_writers_is_refused(path):
    first, second = Game.load(path), Game.load(path)
    first.push("advance"), second.push(second.legal_moves()[-1])
    first.save(path)
    with pytest.raises(InputError, match="has changed"):
        second.save(path)
    assert Game.load(path) == first
    first.at(0).save(path), first.save(path)
    assert Game.load(path) == first


def test_writers_at_once_lose_no_move(path):
    def advance(_):
        game = Game.load(path)
        game.push("advance")
        try:
            game.save(path)
        except InputError:
            return False
        return True

    with ThreadPoolExecutor(4) as pool:
        accepted = sum(pool.map(advance, range(24)))
    assert len(Game.load(path).moves) == accepted > 0
    assert [each.name for each in path.parent.iterdir()] == ["g.json"]


def test_a_game_that_is_being_played_is_not_saved_over(path, monkeypatch):
    monkeypatch.setattr("quiltsolve.files.game_file._SECONDS_TO_WAIT", 0)
    with held(path), ThreadPoolExecutor(1) as other, pytest.raises(InputError, match="another program"):
        other.submit(Game.new(seed=2).save, path).result()
    assert Game.load(path) == Game.new(seed=1)


def test_a_read_only_game_stays(cli, path):
    path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        Game.new(seed=2).save(path)
    assert "read-only" in cli("patchwork", "move", path, "advance").complaint
    assert "read-only" in cli("patchwork", "play", "--game", path).complaint
    assert Game.load(path) == Game.new(seed=1)


@pytest.mark.parametrize(
    ("name", "kind"),
    [("quilt/game_v2.json", "solitaire"), ("quilt/deal_v1.json", "a deal"), ("bench_v1.json", "benchmark")],
)
def test_another_kind_of_file_is_named(cli, path, name, kind):
    assert kind in cli("patchwork", "show", SAMPLES / name).complaint
    assert "holds a Patchwork game" in cli("quilt", "hint", path).complaint


def test_a_move_on_strict_json_needs_no_guess_at_its_encoding(path):
    script = (
        "import sys; from quiltsolve.cli import run; run(sys.argv[1:]); sys.exit('chardet' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, "patchwork", "move", path, "advance"], check=True)
    assert Game.load(path).moves == ["advance"]
