from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("top", ["quiltsolve", "tests", "docs"])
def test_no_folder_holds_over_twelve_files(top):
    files = [path for path in (ROOT / top).rglob("*") if path.is_file() and "__pycache__" not in path.parts]
    folders = [path.parent for path in files]
    assert folders and {folder for folder in folders if folders.count(folder) > 12} == set()
