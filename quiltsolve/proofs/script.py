"""`check.py`: the plain modules that `verify` runs, joined into one script that needs only Python."""

import ast
import functools
import importlib
import inspect
import pprint
import textwrap
from collections import defaultdict
from types import ModuleType

from quiltsolve.proofs.plain import cases, drat, formula

_OPENING = '''"""Checks the proof in this folder: python -I check.py

It exits with 0 only if the evidence proves the verdict on the question in certificate.json. It needs only
Python 3.10 or later, reads only its own folder, and trusts nothing there: it works out the cases and the
formulas from the question. What is left to trust is this file, so hold it against the rules of the game.

The first three parts are the same for any game. The rest state the rules, and `check` at the end uses them.
You need read only the arguments and lemmas that certificate.json names, and the formulas only if there is a
.cnf file.
"""
'''
_ENDING = """if __name__ == "__main__":
    raise SystemExit(run(check, Path(__file__).resolve().parent))
"""


@functools.cache
def script_of(*game: ModuleType) -> str:
    """The last module has the function `check`. A table from any other module of ours is written out."""
    modules = (formula, drat, cases, *game)
    plain: set[str] = set()
    taken: dict[str, set[str]] = defaultdict(set)
    parts = []
    for module in modules:
        source = inspect.getsource(module)
        tree, tables = ast.parse(source), []
        imports = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
        for node in imports:
            names = [alias.name for alias in node.names]
            if isinstance(node, ast.Import):
                plain.update(names)
            elif not str(node.module).startswith("quiltsolve."):
                taken[str(node.module)].update(names)
            elif (owner := importlib.import_module(str(node.module))) not in modules:
                tables += [f"{name} = {pprint.pformat(getattr(owner, name))}\n" for name in names]
        heading = textwrap.indent(f"{'=' * 108}\n{ast.get_docstring(tree)}", "# ", lambda line: True)
        body = "\n".join(source.splitlines()[imports[-1].end_lineno :])
        parts.append("\n".join([heading.replace("# \n", "#\n"), "", *tables, body.strip()]))
    lines = [f"import {name}" for name in sorted(plain)]
    lines += [f"from {owner} import {', '.join(sorted(names))}" for owner, names in sorted(taken.items())]
    return "\n\n\n".join([_OPENING + "\n" + "\n".join(lines), *parts, _ENDING])
