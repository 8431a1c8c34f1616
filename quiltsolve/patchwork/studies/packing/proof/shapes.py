"""The patches as `check.py` lists them."""

from quiltsolve.patchwork.model.patches import PATCHES

SHAPES = {number: patch.shape for number, patch in PATCHES.items()}
