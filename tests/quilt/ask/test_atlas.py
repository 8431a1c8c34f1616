import json
import re
import threading
from pathlib import Path

from quiltsolve.quilt import Rules, check
from quiltsolve.quilt.ask import atlas
from quiltsolve.quilt.ask.atlas import chart
from quiltsolve.quilt.solvers.schedule import settle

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


def test_the_record_is_what_its_quilt_earns():
    record = chart("3x2", 600).records[Rules()]
    assert record.proven and check(record.answer.layout).achievements == record.achievements
    assert record.achievements == ["rectangle", "magic-rows", "candy-striped"]


def test_the_table_and_the_page(cli, tmp_path):
    table = cli("quilt", "atlas", "--tiles", "3x2", "--html", tmp_path / "atlas.html").out
    assert re.search(r"^donut +(no +){7}no$", table, re.M) and "most in one quilt" in table
    page = (tmp_path / "atlas.html").read_text()
    assert page.count("<svg") == 14 * 8 and "It cannot be played" in page
    assert set(re.findall('href="#(.*?)"', page)) == set(re.findall('id="(.*?)"', page))
    assert not re.search('src=|<script|<link|href="[^#]', page)


def test_a_stopped_atlas_tries_no_more_combinations(monkeypatch):
    stop, tried = threading.Event(), []
    stop.set()
    monkeypatch.setattr(atlas, "settle", lambda *question: tried.append(question) or settle(*question))
    found = chart("nestortiles", 600, stop=stop)
    assert {answer.verdict for answer in found.answers.values()} == {"impossible", "unknown"}
    assert not found.records and len(tried) <= 8
