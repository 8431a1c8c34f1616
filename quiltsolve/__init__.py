"""Solvers for two tile games. Importing this module loads nothing heavy.

quiltsolve.quilt      Psychedelic Quilt: `possible` gives a layout, or the reason that none exists
quiltsolve.patchwork  Patchwork: `Game` holds the rules, `best_move` searches
quiltsolve.openspiel  Patchwork as an OpenSpiel game, with the extra [openspiel]
quiltsolve.cli        the `quiltsolve` command; `web` serves its page and `bench` times the solvers

The public names are those in the `__all__` of this module, `quilt`, `patchwork` and `openspiel`.
"""

import time

from quiltsolve.errors import InputError

IMPORTED_AT = time.time()  # the cache of kernels distrusts a source file that was edited since

__version__ = "0.1.0"
__all__ = ["InputError", "__version__"]
