"""The engine of commit 1d1b71b, and its weights, as opponents."""

import json
import os
import shlex
import subprocess
import sys
import venv
from pathlib import Path

from quiltsolve.bench.cases import position

COMMIT = "1d1b71b"
_CLONE = Path(__file__).resolve().parents[1]


def _install(folder: Path) -> Path:
    """Install the commit from this clone into a virtual environment of its own; return its `quiltsolve`."""
    scripts = folder / "release" / ("Scripts" if sys.platform == "win32" else "bin")
    if not list(scripts.glob("quiltsolve*")):
        archive = folder.resolve() / "release.tar"
        subprocess.run(
            ["git", "-C", _CLONE, "archive", "--prefix=release/", "-o", archive, COMMIT], check=True
        )
        venv.create(scripts.parent, with_pip=True)
        subprocess.run([scripts / "python", "-m", "pip", "install", "--quiet", archive], check=True)
    return scripts / "quiltsolve"


def release_weights(folder: Path) -> Path:
    """They were trained on the standard box alone."""
    stored, path = f"{COMMIT}:quiltsolve/patchwork/engine/evaluation/weights.npz", folder / "release.npz"
    path.write_bytes(subprocess.check_output(["git", "-C", _CLONE, "show", stored]))
    return path


def release_command(program: Path | None, folder: Path) -> str:
    """The command for a `program:` player. Its kernels are compiled first, or it would lose on time."""
    os.environ.pop("PYTHONPATH", None)  # it could make the release import this clone in place of itself
    words = [str((program or _install(folder)).absolute()), "patchwork", "engine"]
    request = json.dumps({"game": position(1, 48).to_dict(), "nodes": 1000})
    subprocess.run(words, input=request + "\n", text=True, stdout=subprocess.DEVNULL, check=True)
    return shlex.join(words)
