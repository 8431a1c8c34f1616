"""The `quiltsolve patchwork` commands."""

from quiltsolve.cli.common import new_group

app = new_group("patchwork")
