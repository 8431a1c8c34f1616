"""Weights files: an `.npz` archive with `format`, `architecture` and an array for each field of `NETWORK`.

`architecture` is JSON text. It gives the layers' sizes, and each feature's name and sizes in the order of the
file's rows. A feature that the file lacks gets weights of zero, so adding one changes no file's predictions.
"""

import functools
import io
import json
import math
from pathlib import Path
from typing import Any

import numpy as np

from quiltsolve.errors import InputError, quoted
from quiltsolve.files import text
from quiltsolve.files.values import check_format
from quiltsolve.native.lanes import new_record
from quiltsolve.patchwork.engine.evaluation.features import FEATURES, QUILT_INPUTS
from quiltsolve.patchwork.engine.evaluation.network import FILL_STAGES, HIDDEN, NETWORK, PHASES, WIDTH

FORMAT = 3
SHIPPED = Path(__file__).with_name("weights.npz")
_NAMES = NETWORK.names or ()
_MOST_BYTES = 10 * NETWORK.itemsize
_LARGEST_WEIGHT = 1e4
_LEAST_SPREAD = 0.25

_LAYERS = {"width": WIDTH, "hidden": HIDDEN, "phases": PHASES, "fill_stages": FILL_STAGES}
_SIZES: dict[str, Any] = {name: {"levels": it.levels, "kinds": it.kinds} for name, it in FEATURES.items()}

# Formats 1 and 2 state no architecture.
_QUILT = "window misfit lacking empty pairs"
_POSITION = "time gap buttons income their_buttons their_income their_empty race to_leather coming"
_IMPLIED = {
    1: f"{_QUILT} {_POSITION}",
    2: f"{_QUILT} wanted_window {_POSITION} bare_edges still_wanted tempo",
}


def to_bytes(network: Any) -> bytes:
    archive, architecture = io.BytesIO(), json.dumps({**_LAYERS, "features": _SIZES})
    np.savez(archive, format=FORMAT, architecture=architecture, **{name: network[name] for name in _NAMES})
    return archive.getvalue()


def _stated_features(architecture: Any, what: str) -> list[str]:
    """A file's features, once its architecture is known to fit the engine's."""
    features = architecture["features"]
    sizes: list[Any] = [(f"the size {name!r}", architecture[name], ours) for name, ours in _LAYERS.items()]
    sizes += [(f"the feature {quoted(name)}", features[name], _SIZES.get(name, "none")) for name in features]
    for part, theirs, ours in sizes:
        if theirs != ours:
            raise InputError(f"{what} is for another network: {part} is {quoted(theirs)}, but here {ours}")
    return list(features)


def from_bytes(data: bytes, what: str = "the weights") -> Any:
    network = new_record(NETWORK)
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as archive:
            if sum(member.file_size for member in archive.zip.infolist()) > _MOST_BYTES:
                raise ValueError
            version = int(archive["format"])
            check_format({"format": version}, what, FORMAT)
            if version in _IMPLIED:
                names = _IMPLIED[version].split()
            else:
                names = _stated_features(json.loads(str(archive["architecture"])), what)
            stated = [FEATURES[name] for name in names]
            inputs = np.concatenate([it.first + np.arange(it.levels * it.kinds) for it in stated])
            places = {"rows": inputs, "placement": np.s_[:, inputs[inputs < QUILT_INPUTS]]}
            for name in _NAMES:
                array, place = archive[name], places.get(name, np.s_[:])
                if array.shape != network[name][place].shape or not (abs(array) < _LARGEST_WEIGHT).all():
                    raise ValueError
                network[name][place] = array
    except InputError:
        raise
    except Exception:  # what zipfile, numpy and json raise on damaged input has no end
        raise InputError(f"{what} is not a weights file written by `patchwork train`") from None
    return network


def read_bytes(path: text.FilePath) -> bytes:
    """The checked content of a weights file."""
    from_bytes(data := text.read_bytes(path, _MOST_BYTES), text.label(path))
    return data


@functools.cache
def shipped() -> bytes:
    return read_bytes(SHIPPED)


def log_odds(spread: Any, points: Any, spaces_left: Any) -> Any:
    """Of winning, with this margin expected. A lead counts for more as the game runs out."""
    return points / np.maximum(spread[0] + spread[1] * np.sqrt(spaces_left), _LEAST_SPREAD)


def win_chance(network: Any, points: float, spaces_left: int) -> float:
    """Never 0 or 1, even when rounded to three places: those are for proofs."""
    chance = 0.5 + 0.5 * math.tanh(log_odds(network.spread, points, spaces_left) / 2)
    return min(max(chance, 0.001), 0.999)
