import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_notebook_runs_and_draws(path, tmp_path):
    for data in path.parent.glob("*.json"):
        shutil.copy(data, tmp_path)
    notebook = NotebookClient(nbformat.read(path, 4), timeout=400).execute(cwd=tmp_path)
    kinds = [
        kind for cell in notebook.cells for out in cell.get("outputs", []) for kind in out.get("data", {})
    ]
    assert any(kind.startswith("image/") for kind in kinds)
