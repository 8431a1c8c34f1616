import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from quiltsolve.quilt.model.achievements import ACHIEVEMENTS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text()], ids=lambda page: page.name
)
def test_the_examples_run(page):
    result = doctest.testfile(str(page), module_relative=False)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_example_commands_are_understood(cli):
    examples = [
        line for page in PAGES for line in re.findall(r"^quiltsolve \w[^#>&\n]*", page.read_text(), re.M)
    ]
    for example in examples:
        assert cli(*shlex.split(example)[1:], "--help").out.startswith("Usage:"), example
    assert len(examples) > 20


@pytest.mark.parametrize("page", ["README.md", "docs/quilt-questions.md", "docs/patchwork.md"])
def test_the_quick_example_commands_run(page, tmp_path):
    blocks = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text(), re.S))
    slow = r"make |atlas|odds|play|record|match|bench|completion|full --minimise"
    lines = [line for line in blocks.splitlines() if not re.search(slow, line)]
    script = f'quiltsolve() {{ "{sys.executable}" -m quiltsolve "$@"; }}\n' + "\n".join(lines)
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        ["sh", "-exc", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0 and len(lines) > 3, done.stderr


def test_every_achievement_is_described():
    assert [name for name in ACHIEVEMENTS if f"`{name}`" not in (ROOT / "docs/rules.md").read_text()] == []
