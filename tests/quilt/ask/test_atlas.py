import itertools
import json
import re
import threading
from pathlib import Path

import pytest

from quiltsolve.quilt import ACHIEVEMENTS, READINGS, Rules, atlas, check, solutions
from quiltsolve.quilt.ask.atlas import combinations
from quiltsolve.quilt.ask.atlas.combinations import Combinations
from quiltsolve.quilt.proof.finding import Finding
from quiltsolve.runtime.limit import Limit

RELEASED = json.loads((Path(__file__).parents[2] / "release" / "atlas.json").read_text())


def test_the_nestortiles_atlas_has_the_released_verdicts(cli):
    outcome = cli("quilt", "atlas", "--json", "--time-limit", 600)
    assert outcome.code == 0 and len(outcome.json) == 13 * 8
    for entry in outcome.json:
        rules = Rules(neighbours=entry["neighbours"], wrap=entry["wrap"], corners=entry["corners"])
        reading = " ".join([rules.neighbours, *(switch for switch in ("wrap", "corners") if entry[switch])])
        assert entry["verdict"] == RELEASED[entry["achievement"]][reading]
        assert entry["verdict"] == ("possible" if entry["layout"] else "impossible")
        if entry["layout"]:
            assert (
                entry["achievement"] in check(entry["layout"], rules=rules, tiles="nestortiles").achievements
            )


@pytest.fixture(scope="module")
def small():
    return atlas("3x2", together=True, fewest=True, time_limit=600)


def test_the_record_is_what_its_quilt_earns(small):
    record = small.together[Rules()]
    assert record.proven and [check(answer.layout).achievements for answer in record.quilts.values()] == [
        record.achievements
    ]
    assert record.achievements == ["rectangle", "magic-rows", "candy-striped"]


@pytest.mark.parametrize("rules", READINGS[::2], ids=str)
def test_the_fewest_quilts_against_trying_all_sets_of_combinations(small, rules):
    names = [name for name in ACHIEVEMENTS if small.answers[name, rules].verdict == "possible"]
    earnable = [
        set(chosen)
        for size in range(1, len(names) + 1)
        for chosen in itertools.combinations(names, size)
        if list(solutions(chosen, rules=rules, tiles="3x2", limit=1))
    ]
    unions = (
        (size, set().union(*sets)) for size in range(4) for sets in itertools.combinations(earnable, size)
    )
    fewest = small.fewest[rules]
    quilts = fewest.quilts
    assert fewest.proven and fewest.achievements == names
    assert len(quilts) == next(size for size, union in unions if union == set(names))
    assert len(small.together[rules].achievements) == max(map(len, earnable))
    assert {name for earns in quilts for name in earns} == set(names)
    assert all(
        check(answer.layout, rules=rules).achievements == list(earns) for earns, answer in quilts.items()
    )


def test_two_quilts_check_off_all_that_is_possible_as_written():
    fewest = Combinations("nestortiles", Rules(), Limit(600), 0).fewest_quilts()
    assert fewest.proven and len(fewest.achievements) == 9 and len(fewest.quilts) == 2
    assert {name for answer in fewest.quilts.values() for name in check(answer.layout).achievements} == set(
        fewest.achievements
    )


def test_a_square_may_earn_what_the_whole_set_cannot():
    asker = Combinations("7x6", Rules(), Limit(600), 0)
    assert asker.answer("magic-rectangle").verdict == "impossible"
    assert asker.verdict(["magic-rectangle"]) == "possible"


def test_what_is_not_settled_is_not_proven(monkeypatch):
    settle = combinations.settle

    def only_single_goals(problem, method, limit, seed):
        return (
            settle(problem, method, limit, seed) if len(problem.goals) == 1 else Finding(unsettled="No time.")
        )

    monkeypatch.setattr(combinations, "settle", only_single_goals)
    asker = Combinations("4x2", Rules(), Limit(600), 0)
    assert not asker.fewest_quilts().proven and not asker.most_in_one().proven


def test_the_table_the_page_and_the_lists(cli, tmp_path, small):
    table = cli("quilt", "atlas", "--tiles", "3x2", "--html", tmp_path / "atlas.html").out
    assert re.search(r"^donut +(no +){7}no$", table, re.M) and "most in one quilt" in table
    assert re.search(r"^quilts to earn all +(\d +){7}\d$", table, re.M) and table.strip() == str(small)
    page = (tmp_path / "atlas.html").read_text()
    quilts = sum(len(each.quilts) for each in small.fewest.values())
    assert page.count("<svg") == 14 * 8 + quilts and "It cannot be played" in page
    assert set(re.findall('href="#(.*?)"', page)) <= set(re.findall('id="(.*?)"', page))
    assert not re.search('src=|<script|<link|href="[^#]', page)
    listed = cli("quilt", "atlas", "--tiles", "3x2", "--fewest", "--json").json
    assert [len(each["quilts"]) for each in listed] == [len(each.quilts) for each in small.fewest.values()]
    assert "not both" in cli("quilt", "atlas", "--fewest", "--together", "--json").complaint


def test_a_stopped_atlas_tries_no_combinations():
    stop = threading.Event()
    stop.set()
    found = atlas(together=True, fewest=True, stop=stop)
    assert {answer.verdict for answer in found.answers.values()} == {"impossible", "unknown"}
    assert not found.together and not found.fewest and "?" in str(found)
