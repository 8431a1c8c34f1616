from quiltsolve.patchwork.lab.players.bot import Bot, player  # noqa: F401
