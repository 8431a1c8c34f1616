"""The cache of kernels, in real processes that run a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import quiltsolve

CALLEE = """
from quiltsolve.native.jit import inline

STEP = 1

@inline
def less(n):
    return n - STEP
"""
CALLER = """
from quiltsolve import callee
from quiltsolve.native.jit import kernel

@kernel
def triangle(n):
    return n + triangle(callee.less(n)) if n > 0 else 0
"""
COMPILED, LOADED = ["compiled", "10"], ["10"]


class Copy:
    def __init__(self, folder):
        self.folder, self.cache = folder, folder / "cache"
        shutil.copytree(Path(quiltsolve.__file__).parent, folder / "quiltsolve")
        self.callee = folder / "quiltsolve" / "callee.py"
        self.callee.write_text(CALLEE)
        self.callee.with_name("caller.py").write_text(CALLER)

    def run(self, meanwhile="pass", **settings):
        script = (
            "from quiltsolve import caller; from quiltsolve.native import compiling; "
            f"compiling.on_start(lambda _: print('compiled')); {meanwhile}; print(caller.triangle(4))"
        )
        environment = os.environ | {"QUILTSOLVE_CACHE": str(self.cache), "PYTHONPATH": ""} | settings
        command = [sys.executable, "-B", "-c", script]
        return subprocess.check_output(command, cwd=self.folder, env=environment, text=True).split()


@pytest.fixture
def copy(tmp_path):
    return Copy(tmp_path)


def test_the_cache_serves_a_second_process_and_mends_itself(copy):
    assert [copy.run(), copy.run(NUMBA_NUM_THREADS="1", NUMBA_CACHE_DIR="elsewhere")] == [COMPILED, LOADED]
    [entry] = copy.cache.iterdir()
    content = bytearray(entry.read_bytes())
    code = content.index(b"\x7fELF" if sys.platform == "linux" else b"triangle")
    content[code + 64 : code + 1064] = bytes(1000)  # still a good pickle
    entry.write_bytes(content)
    assert [copy.run(), copy.run()] == [COMPILED, LOADED]


def test_a_kernel_runs_in_a_module_that_is_run_as_a_script(copy):
    copy.callee.with_name("script.py").write_text(CALLER + "\nprint(triangle(4))")
    environment = os.environ | {"QUILTSOLVE_CACHE": str(copy.cache), "PYTHONPATH": ""}
    command = [sys.executable, "-B", "-m", "quiltsolve.script"]
    assert subprocess.check_output(command, cwd=copy.folder, env=environment, text=True).split() == LOADED


def test_a_setting_that_shapes_the_machine_code_counts(copy):
    assert [copy.run(), copy.run(NUMBA_BOUNDSCHECK="1")] == [COMPILED, COMPILED]


def test_an_edit_to_a_callee_counts_and_one_elsewhere_does_not(copy):
    assert copy.run() == COMPILED
    with (copy.folder / "quiltsolve" / "cli" / "common.py").open("a") as unrelated:
        unrelated.write("# edited\n")
    assert copy.run() == LOADED
    copy.callee.write_text(CALLEE.replace("STEP = 1", "STEP = 2"))
    assert copy.run() == ["compiled", "6"]


def test_an_edit_while_a_process_runs_does_not_file_old_code_under_the_new_source(copy):
    edited = CALLEE.replace("STEP = 1", "STEP = 2")
    assert (
        copy.run(f"import time; time.sleep(0.05); open({str(copy.callee)!r}, 'w').write({edited!r})")
        == COMPILED
    )
    assert copy.run() == ["compiled", "6"]


def test_with_nowhere_to_cache_nothing_is_kept_beside_the_source(copy):
    copy.cache.touch()  # a file stands in for the folder, because permissions do not hold back root
    before = sorted(copy.folder.rglob("*"))
    assert copy.run() == COMPILED
    assert sorted(copy.folder.rglob("*")) == before
