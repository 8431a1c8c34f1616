"""Weights files: a numpy `.npz` archive with `format` and one array for each field of the network."""

import functools
import io
import math
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from quiltsolve.errors import InputError
from quiltsolve.files.atomic import write_atomically
from quiltsolve.files.text import FilePath
from quiltsolve.files.values import check_format
from quiltsolve.native.lanes import new_record
from quiltsolve.patchwork.engine.evaluation.features import FIRST_INPUTS, QUILT_INPUTS
from quiltsolve.patchwork.engine.evaluation.network import NETWORK

FORMAT = 2
SHIPPED = Path(__file__).with_name("weights.npz")
_NAMES = NETWORK.names or ()
_MOST_BYTES = 10 * NETWORK.itemsize
_LARGEST_WEIGHT = 1e4
_LEAST_SPREAD = 0.25


def to_bytes(network: Any) -> bytes:
    archive = io.BytesIO()
    np.savez(archive, format=FORMAT, **{name: network[name] for name in _NAMES})
    return archive.getvalue()


def _from_first_format(name: str, array: np.ndarray) -> np.ndarray:
    """Format 1 has fewer inputs. The others get weights of zero, so it predicts what it always did."""
    if name not in ("rows", "placement"):
        return array
    wider = np.zeros(NETWORK[name].shape, np.float32)
    known = FIRST_INPUTS if name == "rows" else np.s_[:, : np.count_nonzero(FIRST_INPUTS < QUILT_INPUTS)]
    if array.shape != wider[known].shape:
        raise ValueError
    wider[known] = array
    return wider


def from_bytes(data: bytes, what: str = "the weights") -> Any:
    network = new_record(NETWORK)
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as archive:
            if sum(member.file_size for member in archive.zip.infolist()) > _MOST_BYTES:
                raise ValueError
            version = int(archive["format"])
            check_format({"format": version}, what, FORMAT)
            for name in _NAMES:
                array = _from_first_format(name, archive[name]) if version == 1 else archive[name]
                if array.shape != network[name].shape or not (abs(array) < _LARGEST_WEIGHT).all():
                    raise ValueError
                network[name] = array
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, OSError, EOFError, MemoryError, zipfile.BadZipFile):
        raise InputError(f"{what} is not a weights file written by `patchwork train`") from None
    return network


def read_bytes(path: FilePath | None) -> bytes:
    """The checked content of a weights file; None means the shipped one."""
    try:
        with open(path or SHIPPED, "rb") as file:
            data = file.read(_MOST_BYTES)
    except OSError as error:
        raise InputError(f"cannot read {path or SHIPPED}: {error.strerror}") from None
    from_bytes(data, str(path))
    return data


@functools.cache
def shipped() -> bytes:
    return read_bytes(None)


def save(network: Any, path: FilePath) -> None:
    write_atomically(path, to_bytes(network))


def log_odds(spread: Any, points: Any, spaces_left: Any) -> Any:
    """Of winning, with this margin expected. A lead counts for more as the game runs out."""
    return points / np.maximum(spread[0] + spread[1] * np.sqrt(spaces_left), _LEAST_SPREAD)


def win_chance(network: Any, points: float, spaces_left: int) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds(network.spread, points, spaces_left) / 2)
