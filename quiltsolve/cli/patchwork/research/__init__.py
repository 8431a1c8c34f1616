"""The `quiltsolve patchwork` commands for programs and for many games."""

from quiltsolve.cli.patchwork.research.learning import selfplay, train, train_automa
from quiltsolve.cli.patchwork.research.matches import match, tournament
from quiltsolve.cli.patchwork.research.protocols import engine
from quiltsolve.cli.patchwork.research.tuning import tune

__all__ = ["engine", "match", "selfplay", "tournament", "train", "train_automa", "tune"]
