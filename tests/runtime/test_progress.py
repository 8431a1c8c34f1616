import pytest

from quiltsolve import InputError, bench, compile_searches, patchwork, quilt

CALLS = {
    "bench": lambda _, **given: bench.run("games", **given),
    "compile": lambda _, **given: compile_searches(**given),
    "count": lambda _, **given: quilt.count("sudoku", **given),
    "odds": lambda _, **given: quilt.odds(**given),
    "match": lambda _, **given: patchwork.match("greedy", "random", **given),
    "selfplay": lambda path, **given: patchwork.selfplay(path, **given),
    "train": lambda path, **given: patchwork.train(path, **given),
}


@pytest.mark.parametrize("name", CALLS)
def test_a_report_that_is_no_function_is_refused_before_any_work(name, tmp_path):
    with pytest.raises(InputError, match="report must be a function"):
        CALLS[name](tmp_path / "out", report="yes")
    assert not any(tmp_path.iterdir())
