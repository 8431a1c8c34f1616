"""The Automa's weights files: an `.npz` archive with `format`, `architecture` and each field of `NETWORK`.

`architecture` is JSON text with the sizes of the layers and of the features, which must be the engine's.
`training` is JSON text too, for the run that wrote the file.
"""

import functools
import io
import json
from pathlib import Path
from typing import Any

import numpy as np

from quiltsolve.errors import InputError
from quiltsolve.files import text
from quiltsolve.files.values import check_format
from quiltsolve.native.lanes import new_record
from quiltsolve.patchwork.automa.features import FEATURES
from quiltsolve.patchwork.automa.network import HIDDEN, NETWORK, WIDTH

FORMAT = 1
SHIPPED = Path(__file__).with_name("weights.npz")
_NAMES = NETWORK.names or ()
_MOST_BYTES = 4 * NETWORK.itemsize
_LARGEST_WEIGHT = 1e3
_ARCHITECTURE = {
    "game": "automa",
    "width": WIDTH,
    "hidden": HIDDEN,
    "features": {name: list(feature) for name, feature in FEATURES.items()},
}


def to_bytes(network: Any, training: object = None) -> bytes:
    archive, texts = (
        io.BytesIO(),
        {"architecture": json.dumps(_ARCHITECTURE), "training": json.dumps(training)},
    )
    np.savez(archive, format=FORMAT, **texts, **{name: network[name] for name in _NAMES})  # type: ignore[arg-type]
    return archive.getvalue()


def from_bytes(data: bytes, what: str = "the weights") -> tuple[Any, Any]:
    """The network, and what the file says of its training."""
    network = new_record(NETWORK)
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as archive:
            if sum(member.file_size for member in archive.zip.infolist()) > _MOST_BYTES:
                raise ValueError
            architecture = json.loads(str(archive["architecture"]))
            if architecture["game"] == _ARCHITECTURE["game"]:
                check_format({"format": int(archive["format"])}, what, FORMAT)
            if architecture != _ARCHITECTURE:
                raise InputError(f"{what} is for a network of other sizes or features")
            for name in _NAMES:
                array = archive[name]
                if array.shape != network[name].shape or not (abs(array) < _LARGEST_WEIGHT).all():
                    raise ValueError
                network[name] = array
            if not (network.spread > 0).all():
                raise ValueError
            return network, json.loads(str(archive["training"]))
    except InputError:
        raise
    except Exception:  # what zipfile, numpy and json raise on damaged input has no end
        raise InputError(f"{what} is not a weights file written by `patchwork train-automa`") from None


def read_bytes(path: text.FilePath) -> bytes:
    """The checked content of a weights file."""
    from_bytes(data := text.read_bytes(path, _MOST_BYTES), text.label(path))
    return data


@functools.cache
def shipped() -> bytes:
    return read_bytes(SHIPPED)
