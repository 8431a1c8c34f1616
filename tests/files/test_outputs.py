import errno
import os
import sys

import pytest

from quiltsolve import InputError
from quiltsolve.files.lock import locked
from quiltsolve.files.outputs import Outputs


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").write_text("mine")
    return tmp_path


def contents(folder):
    return {str(path.relative_to(folder)): path.is_file() and path.read_text() for path in folder.rglob("*")}


@pytest.mark.parametrize("name", ["in", "./in", "sub/../in", "soft", "hard", "alias/in"])
def test_an_input_is_no_output_by_any_name(folder, name):
    os.mkdir("sub"), os.symlink("in", "soft"), os.link("in", "hard"), os.symlink(".", "alias")
    with pytest.raises(InputError, match="--svg would write over the input"):
        Outputs({"--svg": name}, reads=[None, folder / "in"])


@pytest.mark.parametrize("other", ["new", "./new", "dangling"])
def test_two_outputs_cannot_share_a_file_that_is_not_there_yet(other):
    os.symlink("new", "dangling")
    with pytest.raises(InputError, match="both write to"):
        Outputs({"--svg": "new", "--certificate": other})


def test_redirected_streams_count_as_their_files(monkeypatch):
    with open("in") as source, open("out", "w") as sink, monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", source), patch.setattr(sys, "stdout", sink)
        with pytest.raises(InputError, match="over the input"):
            Outputs({"--svg": "in"}, reads=["-"])
        with pytest.raises(InputError, match="standard output"):
            Outputs({"--svg": "out"})


@pytest.mark.parametrize(
    ("files", "more", "cause"),
    [
        ({"--svg": "nowhere/x"}, {}, "no folder nowhere"),
        ({"--svg": "in/x"}, {}, "no folder in"),
        ({"--svg": "."}, {}, "is a folder"),
        ({"--svg": "new/"}, {}, "is a folder"),
        ({"--svg": "x" * 300}, {}, "too long"),
        ({"--svg": ""}, {}, "name of a file"),
        ({"--svg": 3}, {}, "named by its path"),
        ({"--svg": "-"}, {"as_json": True}, "standard output"),
        ({}, {"reads": ["-", "-"]}, "standard input"),
        ({}, {"folders": {"--proof": "in"}}, "not a folder"),
        ({}, {"folders": {"--proof": "."}}, "holds files already"),
        ({"--svg": "empty/x"}, {"folders": {"--proof": "empty"}}, "both write to"),
    ],
)
def test_what_is_refused_before_any_work(files, more, cause):
    os.mkdir("empty")
    with pytest.raises(InputError, match=cause):
        Outputs(files, **more)


def test_a_read_only_file_is_refused():
    os.chmod("in", 0o444)
    with pytest.raises(InputError, match="read-only"):
        Outputs({"--svg": "in"})


def write_all():
    outputs = Outputs({"a": "in", "b": "new", "c": "last", "d": None}, folders={"e": "proof"})
    outputs.write(
        {"a": lambda: "A", "b": lambda: b"B", "c": lambda: "C", "d": pytest.fail},
        folders={"e": lambda draft: (draft / "f").write_text("F")},
    )


def test_outputs_appear_together(folder):
    write_all()
    assert contents(folder) == {"in": "A", "new": "B", "last": "C", "proof": False, "proof/f": "F"}


@pytest.mark.parametrize(("step", "failing"), [("fsync", 3), ("replace", 3), ("replace", 4)])
def test_a_late_failure_changes_nothing(folder, monkeypatch, step, failing):
    real, calls = getattr(os, step), iter(range(1, 99))

    def fail_once(*arguments):
        if next(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(os, step, fail_once)
    with pytest.raises(InputError, match=r"cannot write (last|proof): No space"):
        write_all()
    assert contents(folder) == {"in": "mine"}


def test_an_output_with_nothing_to_say_is_left_out(folder):
    Outputs({"a": "in"}, folders={"b": "proof"}).write({"a": lambda: None}, folders={"b": lambda _: None})
    assert contents(folder) == {"in": "mine"}


def test_a_lock_keeps_others_out_and_touches_no_other_file(folder):
    (folder / "in.lock").write_text("also mine")
    with locked("in", "first"), pytest.raises(InputError, match="taken"), locked("./in", "taken"):
        pass
    assert contents(folder) == {"in": "mine", "in.lock": "also mine"}


@pytest.mark.filterwarnings("ignore:flock")
def test_a_lock_works_where_flock_is_not_supported(folder, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", unsupported)
    with locked("in", "falsely refused"), pytest.raises(InputError, match="taken"), locked("in", "taken"):
        pass
    assert contents(folder) == {"in": "mine"}
