import copy
import json
from pathlib import Path

import pytest

from quiltsolve import InputError
from quiltsolve.bench import timing

SAMPLE = Path(__file__).parents[1] / "samples" / "bench_v1.json"
# It changes only with a search. Change it here only in a commit that means to change one.
SIGNATURE = "409926-6698db7f"


def test_one_case_is_written_and_plotted(cli, tmp_path):
    outcome = cli("bench", "GAMES", "--out", tmp_path / "run.json", "--plot", tmp_path / "run.svg")
    run = timing.read_results(json.loads((tmp_path / "run.json").read_text()), "it")
    assert (
        list(run["results"]) == ["games"]
        and run["signature"] == SIGNATURE
        and run["signature"] in outcome.out
    )
    assert ">games<" in (tmp_path / "run.svg").read_text()
    assert "did you mean 'mcts'" in cli("bench", "mtcs").complaint


def test_regressions_are_by_rate_here_and_by_ratio_elsewhere():
    old = timing.read_results(json.loads(SAMPLE.read_text()), "the sample")
    new = copy.deepcopy(old)
    new["results"]["games"]["rate"] /= 2
    new["results"]["mcts"]["rate"] *= 0.9
    assert timing.regressions(new, old) == {"games": 0.5}
    assert timing.regressions(new | {"machine": {}}, old) == {}


def test_a_file_of_another_kind_is_named():
    with pytest.raises(InputError, match="holds a Patchwork game"):
        timing.run(compare={"format": 2, "circle": []})
