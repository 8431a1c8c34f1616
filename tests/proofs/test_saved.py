"""A saved refutation suits only the formula that it was written for, so these pin the encodings."""

from pathlib import Path

from quiltsolve import patchwork, quilt

SAVED = Path(__file__).with_name("saved")


def test_saved_proofs_keep_verifying():
    for game, name in ((quilt, "quilt_v3"), (patchwork, "patchwork_v1")):
        result = game.verify(SAVED / name)
        assert result.valid and "DRAT" in result.reason
