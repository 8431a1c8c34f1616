"""Solvers for two tile games. Importing this module loads nothing heavy.

quiltsolve.quilt       Psychedelic Quilt: `possible` gives a layout, or the reason that none exists
quiltsolve.patchwork   Patchwork: `Game` holds the rules, `best_move` searches, `match` compares players
quiltsolve.openspiel   Patchwork as an OpenSpiel game, with the extra [openspiel]
quiltsolve.pettingzoo  Patchwork as a PettingZoo environment, with the extra [pettingzoo]
quiltsolve.bench       the benchmarks of `quiltsolve bench`

The public names are those in the `__all__` of this module and of those five.
"""

from quiltsolve.errors import InputError
from quiltsolve.precompile import compile_searches

__version__ = "0.1.0"
__all__ = ["InputError", "__version__", "compile_searches"]
