import doctest
from pathlib import Path

from quiltsolve.quilt.achievements import ACHIEVEMENTS

PAGE = Path(__file__).parents[2] / "docs" / "quilt.md"


def test_the_examples_run():
    result = doctest.testfile(str(PAGE), module_relative=False)
    assert result.attempted
    assert not result.failed


def test_every_achievement_is_described():
    assert [name for name in ACHIEVEMENTS if f"`{name}`" not in PAGE.read_text()] == []
