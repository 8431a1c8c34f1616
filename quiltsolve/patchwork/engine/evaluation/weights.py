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
from quiltsolve.patchwork.engine.evaluation.network import NETWORK

FORMAT = 1
SHIPPED = Path(__file__).with_name("weights.npz")
_NAMES = NETWORK.names or ()


def to_bytes(network: Any) -> bytes:
    archive = io.BytesIO()
    np.savez(archive, format=FORMAT, **{name: network[name] for name in _NAMES})
    return archive.getvalue()


def from_bytes(data: bytes, what: str = "the weights") -> Any:
    network = new_record(NETWORK)
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as archive:
            if sum(member.file_size for member in archive.zip.infolist()) > 10 * NETWORK.itemsize:
                raise ValueError
            check_format({"format": int(archive["format"])}, what, FORMAT)
            for name in _NAMES:
                array = archive[name]
                if array.shape != network[name].shape or not (abs(array) < 1e4).all():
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
            data = file.read(10 * NETWORK.itemsize)
    except OSError as error:
        raise InputError(f"cannot read {path or SHIPPED}: {error.strerror}") from None
    from_bytes(data, str(path))
    return data


@functools.cache
def shipped() -> bytes:
    return read_bytes(None)


def save(network: Any, path: FilePath) -> None:
    write_atomically(path, to_bytes(network))


def win_chance(network: Any, margin: float, spaces_left: int) -> float:
    """A logistic curve of the margin, which grows steeper as the game runs out."""
    spread = float(network.spread[0]) + float(network.spread[1]) * math.sqrt(spaces_left)
    return 0.5 + 0.5 * math.tanh(margin / (2 * max(spread, 0.25)))
