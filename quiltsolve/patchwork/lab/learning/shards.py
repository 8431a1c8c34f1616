"""A data set's folder: `.npz` shards of `GAMES_A_SHARD` games each, with an array row for each move."""

import io
import json
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from quiltsolve.errors import InputError
from quiltsolve.files.atomic import write_atomically
from quiltsolve.files.values import check_format

FORMAT = 1
GAMES_A_SHARD, MAX_GAMES = 100, 10_000_000

# All but the first two are from the side of the player who moves.
COLUMNS = {
    "game": np.int32,
    "to_move": np.int8,
    "observations": np.float32,
    "legal": np.bool_,
    "actions": np.int16,
    "best_actions": np.int16,
    "values": np.float32,
    "win_chances": np.float32,
    "outcomes": np.int8,
    "margins": np.int16,
}

Rows = dict[str, np.ndarray]


def shard_path(folder: Path, game: int) -> Path:
    """The shard that holds the game with this number."""
    return folder / f"shard-{game // GAMES_A_SHARD:05}.npz"


def shards_in(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"shard-{5 * '[0-9]'}.npz"))


def read_shard(path: Path, columns: Iterable[str] = COLUMNS) -> tuple[dict[str, Any], Rows]:
    """The settings that made the shard, and these of its arrays."""
    try:
        with np.load(path) as shard:
            check_format({"format": int(shard["format"])}, str(path), FORMAT)
            return dict(json.loads(str(shard["settings"]))), {name: shard[name] for name in columns}
    except InputError:
        raise
    except (OSError, ValueError, TypeError, KeyError, EOFError, zipfile.BadZipFile, zlib.error):
        raise InputError(f"{path} is not a sound shard; delete it, and its games are played again") from None


def survey(folder: Path) -> tuple[dict[str, Any] | None, Counter[int]]:
    """The settings of a folder's shards, if it has any, and the number of moves in each game."""
    found, lengths = None, Counter[int]()
    for path in shards_in(folder):
        settings, rows = read_shard(path, ["game"])
        if found not in (None, settings):
            raise InputError(f"{path} belongs to another data set than the shards before it")
        found = settings
        lengths.update(rows["game"].tolist())
    return found, lengths


def add_to_shard(path: Path, settings: dict[str, Any], games: list[Rows]) -> None:
    """The rows are sorted by game, so a shard is the same whatever order its games ended in."""
    rows = joined([read_shard(path)[1], *games] if path.exists() else games)
    order = np.argsort(rows["game"], kind="stable")
    arrays: dict[str, Any] = {name: column[order] for name, column in rows.items()}
    data = io.BytesIO()
    np.savez_compressed(data, format=FORMAT, settings=json.dumps(settings), **arrays)
    write_atomically(path, data.getvalue())


def joined(parts: list[Rows]) -> Rows:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
