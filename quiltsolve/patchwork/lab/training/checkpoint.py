"""A run's weights file. It also says which run wrote it, and how far that has come."""

import io
import json
import zipfile
from typing import Any

import numpy as np

from quiltsolve.errors import InputError
from quiltsolve.files.atomic import write_atomically
from quiltsolve.files.text import FilePath
from quiltsolve.files.values import whole_number
from quiltsolve.patchwork.engine.evaluation import weights
from quiltsolve.patchwork.lab.resuming import check_settings


def save(path: FilePath, network: Any, plan: dict[str, Any], steps: int) -> None:
    """`steps` counts the rounds done, and then the fit of the win chances as one more."""
    data = io.BytesIO(weights.to_bytes(network))
    with zipfile.ZipFile(data, "a") as archive, archive.open("training.npy", "w") as member:
        np.save(member, json.dumps({"plan": plan, "steps": steps}))
    write_atomically(path, data.getvalue())


def load(path: FilePath, plan: dict[str, Any]) -> tuple[Any, int]:
    """The network and the steps done. Any file but that of this very run is refused."""
    way_on = "name a new file, and give these weights as --from to build on them"
    try:
        data = weights.read_bytes(path)
    except InputError as error:
        raise InputError(f"{error}, so it is left as it is; name a new file") from None
    try:
        with np.load(io.BytesIO(data)) as archive:
            run = json.loads(str(archive["training"]))
        check_settings(path, "run", dict(run["plan"]), plan)
        return weights.from_bytes(data), whole_number(run["steps"], "its steps", 0, plan["rounds"] + 1)
    except InputError as error:
        raise InputError(f"{error}; {way_on}") from None
    except (KeyError, TypeError, ValueError, zipfile.BadZipFile):
        raise InputError(f"{path} holds weights, but no run to resume; {way_on}") from None
