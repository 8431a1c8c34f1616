import doctest
import re
import shlex
import shutil
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from quiltsolve.cli import common
from quiltsolve.cli.common import INTERRUPTED, UNKNOWN
from quiltsolve.quilt.model.goals.achievements import ACHIEVEMENTS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
NOT_RUN = r"\bserve\b|--install-completion"  # one never ends, and the other edits the shell's settings
SLOW = r"\b(atlas|odds|record|match|tournament|selfplay|train|bench|compile|review|race|minimise|maximise)\b"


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


def examples(page):
    """The lines of `sh` blocks, and the `$` lines of `console` blocks, that run quiltsolve or feed it."""
    lines = []
    for kind, block in re.findall(r"```(sh|console)\n(.*?)```", page.read_text(), re.S):
        lines += re.findall(r"^\$ (.*)" if kind == "console" else r"^(.*)", block.replace("\\\n", " "), re.M)
    return [line for line in lines if re.match("quiltsolve|echo", line) and not re.search(NOT_RUN, line)]


def run_line(cli, line):
    """Run a line of shell that uses only `echo`, `|`, `&&` and `>`. Yields the outcome of each command."""
    words, piped = shlex.split(line, comments=True), ""
    while words:
        end = next((at for at, word in enumerate(words) if word in ("|", "&&")), len(words))
        command, joint, words = words[:end], words[end : end + 1], words[end + 1 :]
        target = None
        if ">" in command:
            *command, _, target = command
        if command[0] == "echo":
            printed = " ".join(command[1:]) + "\n"
        else:
            yield (outcome := cli(*command[1:], stdin=piped))
            printed = outcome.out
        if target:
            Path(target).write_text(printed)
        piped = printed if joint == ["|"] else ""


class SoonSet(threading.Event):
    """Stands in for a user who presses Ctrl-C."""

    def __init__(self):
        super().__init__()
        threading.Timer(0.2, self.set).start()


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_example_commands_run(page, cli, tmp_path, monkeypatch):
    for folder in ("docs", "tests/release/saved"):  # the examples read files from a clone
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    for line in examples(page):
        slow = re.search(SLOW, line)
        monkeypatch.setattr(common, "threading", SimpleNamespace(Event=SoonSet) if slow else threading)
        for outcome in run_line(cli, line):
            assert outcome.code in ((0, UNKNOWN, INTERRUPTED) if slow else (0,)), (line, outcome.err)


def test_a_wrong_example_would_be_caught(cli):
    assert [outcome.code for outcome in run_line(cli, "quiltsolve quilt odds large-sqare")] == [2]
    assert sum(len(examples(page)) for page in PAGES) > 30


def test_every_achievement_is_described():
    assert [
        name for name in ACHIEVEMENTS if f"`{name}`" not in (ROOT / "docs/quilt/rules.md").read_text()
    ] == []
