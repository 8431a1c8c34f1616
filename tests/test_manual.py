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


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [page for page in PAGES if ">>>" in page.read_text()], ids=name_of)
def test_the_examples_run(page):
    result = doctest.testfile(str(page), module_relative=False)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def examples(page):
    """The lines that run quiltsolve or feed it, each with the output shown: None in a `sh` block."""
    found = []
    for kind, block in re.findall(r"```(sh|console)\n(.*?)```", page.read_text(), re.S):
        block = block.replace("\\\n", " ")
        if kind == "console":
            found += re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M)
        else:
            found += [(line, None) for line in block.splitlines()]
    return [
        each for each in found if re.match("quiltsolve|echo", each[0]) and not re.search(NOT_RUN, each[0])
    ]


def matches(shown, printed):
    """`...` stands for any text."""
    shown, printed = (re.sub(r" +$", "", text, flags=re.M).strip("\n") for text in (shown, printed))
    return doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS)


def run_line(cli, line):
    """Run a line of shell that uses only `echo`, `|`, `&&` and `>`: its exit codes, and what it shows."""
    words, piped, codes, shown = shlex.split(line, comments=True), "", [], ""
    while words:
        end = next((at for at, word in enumerate(words) if word in ("|", "&&")), len(words))
        command, joint, words = words[:end], words[end : end + 1], words[end + 1 :]
        target = None
        if ">" in command:
            *command, _, target = command
        if command[0] == "echo":
            printed = " ".join(command[1:]) + "\n"
        else:
            code, printed, errors = cli(*command[1:], stdin=piped)
            codes, shown = [*codes, code], shown + errors
        piped = printed if joint == ["|"] else ""
        if target:
            Path(target).write_text(printed)
        elif joint != ["|"]:
            shown += printed
    return codes, shown


class SoonSet(threading.Event):
    """Stands in for a user who presses Ctrl-C."""

    def __init__(self):
        super().__init__()
        threading.Timer(0.2, self.set).start()


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=name_of)
def test_the_example_commands_run(page, cli, tmp_path, monkeypatch):
    for folder in ("docs", "tests/release/saved"):  # the examples read files from a clone
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    for line, shown in examples(page):
        cut_short = shown is None and re.search(SLOW, line)
        monkeypatch.setattr(common, "threading", SimpleNamespace(Event=SoonSet) if cut_short else threading)
        codes, printed = run_line(cli, line)
        if shown is None:
            assert set(codes) <= ({0, UNKNOWN, INTERRUPTED} if cut_short else {0}), (line, printed)
        elif not matches(shown, printed):
            pytest.fail(f"$ {line}\n{printed}\nThe manual shows:\n{shown}", pytrace=False)


def test_a_wrong_example_would_be_caught(cli):
    assert run_line(cli, "quiltsolve quilt odds large-sqare")[0] == [2]
    printed = run_line(cli, "quiltsolve patchwork new --seed 1 | quiltsolve patchwork perft - 1")[1]
    assert matches("553\n", printed) and matches("5...\n", printed) and not matches("554\n", printed)
    assert sum(bool(re.search(r"\w", shown or "")) for page in PAGES for _, shown in examples(page)) > 20


def test_every_achievement_is_described():
    assert [
        name for name in ACHIEVEMENTS if f"`{name}`" not in (ROOT / "docs/quilt/rules.md").read_text()
    ] == []


def test_the_paths_that_the_manual_names_exist():
    files = [
        path.as_posix()
        for folder in ("quiltsolve", "tests", "benchmarks")
        for path in (ROOT / folder).rglob("*")
    ]
    named = {
        name for page in PAGES for name in re.findall(r"`([\w/]+/\w+\.(?:py|pyi|js))`", page.read_text())
    }
    assert len(named) > 10
    assert [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []
