import io
import json

import numpy as np
import pytest

from quiltsolve import InputError
from quiltsolve.patchwork.engine.evaluation import weights
from quiltsolve.patchwork.engine.evaluation.features import FEATURES
from tests.patchwork.engine.evaluation.plain_network import NOT_IN_FORMAT_1, NOT_IN_FORMAT_2
from tests.release.test_saved_files import SAVED

NET = weights.from_bytes(weights.shipped())
ARRAYS = dict(np.load(io.BytesIO(weights.to_bytes(NET))))
ARCHITECTURE = json.loads(str(ARRAYS["architecture"]))


def read(**changes):
    archive = io.BytesIO()
    np.savez(archive, **ARRAYS | changes)
    return weights.from_bytes(archive.getvalue())


def stating(**changes):
    return {"architecture": json.dumps(ARCHITECTURE | changes)}


def inputs_of(name):
    first, levels, kinds = FEATURES[name]
    return np.arange(first, first + levels * kinds)


def test_a_file_states_its_architecture_and_reads_back_whole():
    assert (ARRAYS["format"], ARCHITECTURE["width"], ARCHITECTURE["hidden"]) == (3, 128, 32)
    assert sum(it["levels"] * it["kinds"] for it in ARCHITECTURE["features"].values()) == len(ARRAYS["rows"])
    assert read(training="a member that it does not know").tobytes() == NET.tobytes()


@pytest.mark.parametrize(
    ("name", "missing"), [("weights.npz", NOT_IN_FORMAT_1), ("weights_format_2.npz", NOT_IN_FORMAT_2)]
)
def test_an_older_file_holds_every_weight_in_its_place_and_none_for_the_features_that_it_lacks(name, missing):
    stored, network = np.load(SAVED / name), weights.from_bytes((SAVED / name).read_bytes())
    lacking = np.concatenate([inputs_of(it.replace(" ", "_")) for it in missing])
    assert (np.delete(network.rows, lacking, 0) == stored["rows"]).all() and not network.rows[lacking].any()
    known = stored["placement"].shape[1]
    assert (network.placement[:, :known] == stored["placement"]).all()
    assert not network.placement[:, known:].any()
    assert all((network[it] == stored[it]).all() for it in ("hidden", "hidden_bias", "output", "spread"))


def test_features_are_found_by_name_in_any_order_and_may_be_missing():
    names = ["tempo", "empty", "window", "time"]
    quilt, inputs = np.r_[inputs_of("empty"), inputs_of("window")], np.concatenate([*map(inputs_of, names)])
    features = {name: ARCHITECTURE["features"][name] for name in names}
    network = read(**stating(features=features), rows=NET.rows[inputs], placement=NET.placement[:, quilt])
    assert (network.rows[inputs] == NET.rows[inputs]).all() and not np.delete(network.rows, inputs, 0).any()
    assert (network.placement[:, quilt] == NET.placement[:, quilt]).all()
    assert not np.delete(network.placement, quilt, 1).any()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 4}, "format 4"),
        ({"format": 1}, "not a weights"),
        ({"rows": np.zeros(3)}, "not a weights"),
        ({"spread": [np.nan, 1]}, "not a weights"),
        ({"architecture": "[" * 5000}, "not a weights"),
        (stating(features={}), "not a weights"),
        (stating(width=256), "the size 'width' is 256, but here 128"),
        (stating(features={"luck": {"levels": 2, "kinds": 1}}), "the feature 'luck' is .* but here none"),
        (stating(features={"time": {"levels": 9, "kinds": 1}}), "'time' is .* 9, .* but here .* 54"),
    ],
)
def test_bad_weights_are_refused(change, cause):
    with pytest.raises(InputError, match=cause):
        read(**change)


def test_a_damaged_compressed_file_is_refused():
    archive = io.BytesIO()
    np.savez_compressed(archive, **ARRAYS)
    data = archive.getvalue()
    for damaged in (data[:-9], data[:2000] + bytes(500) + data[2500:], b""):
        with pytest.raises(InputError, match="not a weights"):
            weights.from_bytes(damaged)


def test_the_shipped_weights_are_small_and_their_curve_is_never_certain():
    assert weights.SHIPPED.stat().st_size < 5_000_000
    chances = [weights.win_chance(NET, *at) for at in ((-200, 1), (0, 50), (3, 100), (3, 50), (200, 1))]
    assert chances == sorted(set(chances)) and (chances[0], chances[1], chances[-1]) == (0.001, 0.5, 0.999)
