import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_runs_both_jobs_and_writes_nothing_into_itself(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    assert (site / "quiltsolve" / "py.typed").exists()
    before = sorted(site.rglob("*"))
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1", "QUILTSOLVE_CACHE": str(tmp_path / "cache")}

    def run(*arguments):
        command = [sys.executable, "-m", "quiltsolve", *arguments, "--json"]
        done = subprocess.run(command, cwd=site, env=environment, capture_output=True, text=True, check=True)
        return json.loads(done.stdout), done.stderr

    assert run("quilt", "possible", "mind-wrecking-sudoku", "--corners")[0]["verdict"] == "possible"
    best = ("patchwork", "best", ROOT / "docs" / "midgame.json", "--nodes", "2000")
    (cold, announcement), (warm, silence) = run(*best), run(*best)
    assert "Compiling" in announcement and silence == ""
    assert cold["line"] == warm["line"]
    assert sorted(site.rglob("*")) == before
