import json
import shutil
import threading
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import match, read_results, tournament

SAMPLE = Path(__file__).parents[3] / "samples" / "patchwork/tournament_v2.jsonl"
QUICK = {"seed": 1, "workers": 0}


def idle(game):
    return game.legal_moves()[0]


@pytest.fixture(scope="module")
def played():
    return tournament("random", idle, "greedy", games=6, **QUICK)


def test_the_cross_table_and_the_ratings(played):
    assert played.wins == [[0, 6, 0], [0, 0, 0], [6, 6, 0]] and played.games == 18
    ranked = [(rating.name, rating.player, rating.wins, rating.games) for rating in played.ratings]
    assert ranked == [("greedy", 2, 12, 12), ("random", 0, 6, 12), ("idle", 1, 0, 12)]
    assert sum(rating.elo.value for rating in played.ratings) == pytest.approx(0, abs=1e-6)
    assert str(played).splitlines()[1].split()[-3:] == [".", "6-0", "6-0"]
    assert json.loads(json.dumps(played.to_dict())) == played.to_dict()


def test_each_pairing_is_the_match_of_those_two(played):
    assert played.matches[1].to_dict() == match("random", "greedy", games=6, **QUICK).to_dict()


def test_a_stopped_tournament_resumes(played, tmp_path):
    stop, players = threading.Event(), ["random", idle, "greedy"]
    options = {"games": 6, "workers": 0, "out": tmp_path / "out"}
    part = tournament(
        players, seed=1, report=lambda game: game.number == 6 and stop.set(), stop=stop, **options
    )
    assert [each.games for each in part.matches] == [2, 2, 2]
    assert tournament(players, **options) == played and read_results(tmp_path / "out") == played.results


def test_saved_results_keep_opening(cli, tmp_path):
    out = Path(shutil.copy(SAMPLE, tmp_path))
    found = cli("patchwork", "tournament", "greedy", "random", "random", "--games", 2, "--out", out, "--json")
    assert found.json["wins"][0] == [0, 2, 2] and out.read_bytes() == SAMPLE.read_bytes()


def test_the_sequential_test_ends_each_match_by_itself():
    matches = tournament("greedy", "random", idle, games=200, sprt=(0, 200), **QUICK).matches
    assert [(each.sprt.verdict, each.games < 30) for each in matches] == [("better", True)] * 3


def test_names_stay_text_in_the_picture():
    picture = tournament({"<b>&": "greedy", "idle": idle}, games=2, **QUICK).to_svg()
    texts = list(ElementTree.fromstring(picture).itertext())
    assert "1. <b>&" in texts and "2-0" in texts


def test_a_tournament_with_no_games_still_shows():
    stop = threading.Event()
    stop.set()
    empty = tournament("greedy", "random", stop=stop, **QUICK)
    assert empty.ratings[0].elo.value is None and "0-0" in str(empty) and "0-0" in empty.to_svg()


def test_any_iterable_of_players_means_its_items():
    names = ["greedy", "random", "random"]
    found = [tournament(kind(names), games=2, **QUICK) for kind in (list, np.array, iter)]
    assert found[0] == found[1] == found[2] == tournament(*names, games=2, **QUICK)
    with pytest.raises(InputError, match="players, not 0"):
        tournament([])
