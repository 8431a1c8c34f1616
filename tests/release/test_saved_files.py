"""The files in `saved/` were written by releases. They must open for good, and never be edited."""

import json
import shutil
from pathlib import Path

import pytest

from quiltsolve import patchwork, quilt

SAVED = Path(__file__).with_name("saved")


def saved(name):
    return json.loads((SAVED / name).read_text())


@pytest.mark.parametrize("path", sorted(SAVED.glob("certificates/*.json")), ids=lambda path: path.stem)
def test_certificates(path, cli):
    found = cli("quilt", "verify", path, "--json").json
    has_evidence = '"search"' not in path.read_text()
    assert (found["valid"], found["searched"]) == ((True, False) if has_evidence else (None, True))


def test_an_answer_as_a_layout():
    assert quilt.Layout.load(SAVED / "answer.json").to_list() == saved("answer.json")["layout"]


def test_a_deal():
    assert quilt.Deal.load(SAVED / "deal.json").to_dict() == saved("deal.json")


@pytest.mark.parametrize("name", ["solitaire.json", "solitaire_piecepack.json"])
def test_a_solitaire(name):
    game = quilt.Game.load(SAVED / name)
    for reopened in (game, quilt.Game.from_dict(game.to_dict())):
        assert list(reopened.face_up) == saved(name)["face_up"]
        assert [reopened.pop().tile for _ in saved(name)["played"]] == saved(name)["played"][::-1]


def test_a_patchwork_game():
    game = patchwork.Game.load(SAVED / "game.json")
    assert game.to_dict() == saved("game.json")
    assert (list(game.scores()), game.to_move) == ([-126, -137], 1)


# What commit 1d1b71b predicts after every fourth move of the manual's close game. The sample of format 2 is a
# network rounded coarsely, so that it packs small.
PREDICTIONS = {
    "weights.npz": [-0.31, 3.56, 2.31, -3.12, 1.44, -2.0, -3.44, -4.44, 1.62, 0.56, 0.25, -0.75],
    "weights_format_2.npz": [-0.5, 6.12, 3.75, -5.0, 2.25, -3.88, -5.56, -7.5, 3.25, 1.56, 0.69, 1.56],
}
PREDICTIONS["weights_format_3.npz"] = PREDICTIONS["weights_format_2.npz"]  # the same network


@pytest.mark.parametrize("name", PREDICTIONS)
def test_weights_predict_as_they_did(name):
    game = patchwork.Game.load(SAVED.parents[2] / "docs/close-game.json")
    positions = [game.at(moves) for moves in range(0, len(game.moves), 4)]
    assert [patchwork.evaluate(each, weights=SAVED / name) for each in positions] == PREDICTIONS[name]


def test_a_match_resumes(cli, tmp_path):
    results = shutil.copy(SAVED / "match.jsonl", tmp_path)
    outcome = cli("patchwork", "match", "greedy", "alphabeta", "--nodes", 300, "--games", 2, "--out", results)
    assert "0 to 2" in outcome.out and "6.5 and 37.5" in outcome.out
    assert Path(results).read_bytes() == (SAVED / "match.jsonl").read_bytes()


def test_a_match_is_not_extended_by_another_engine(cli, tmp_path):
    results = shutil.copy(SAVED / "match.jsonl", tmp_path)
    outcome = cli("patchwork", "match", "greedy", "alphabeta", "--nodes", 300, "--games", 4, "--out", results)
    assert "earlier release" in outcome.complaint
    assert Path(results).read_bytes() == (SAVED / "match.jsonl").read_bytes()
