import subprocess
import sys

from quiltsolve.precompile import JOBS, title_of

# A fresh process, so that only the jobs can have loaded a kernel.
LEFT_OUT = """
import gc, importlib, pkgutil
import quiltsolve
from quiltsolve.native.jit import Kernel, is_loaded
from quiltsolve.precompile import JOBS

for game in ("quiltsolve.quilt", "quiltsolve.patchwork", "quiltsolve.proofs"):
    for module in pkgutil.walk_packages(importlib.import_module(game).__path__, game + "."):
        importlib.import_module(module.name)
for job in JOBS:
    job.run()
kernels = [each for each in gc.get_objects() if isinstance(each, Kernel)]
# One that calls itself is compiled into the kernel that starts it.
entries = [each for each in kernels if each.__name__ not in each.__wrapped__.__code__.co_names]
print(len(entries), *(each.__name__ for each in entries if not is_loaded(each)))
"""


def test_compile_reports_each_search(cli):
    assert set(cli("compile", "--json").json) == {job.title for job in JOBS}


def test_the_jobs_reach_every_kernel():
    entries, *left_out = subprocess.check_output([sys.executable, "-c", LEFT_OUT], text=True).split()
    assert int(entries) > 20 and left_out == []


def test_an_unwritable_cache_is_refused_before_any_compile(cli, tmp_path, monkeypatch):
    (tmp_path / "cache").touch()
    monkeypatch.setenv("QUILTSOLVE_CACHE", str(tmp_path / "cache"))
    assert "set QUILTSOLVE_CACHE" in cli("compile").complaint


def test_the_notice_names_the_search():
    assert title_of("quiltsolve.patchwork.engine.endgame.solver") == "Patchwork's exact solver"
    assert title_of("quiltsolve.patchwork.engine.search.alphabeta") == "Patchwork's search"
