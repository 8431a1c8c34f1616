"""The `quiltsolve quilt` commands."""

from quiltsolve.cli.common import new_group

app = new_group("quilt")
