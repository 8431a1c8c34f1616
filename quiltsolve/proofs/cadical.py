"""CaDiCaL as a process of its own, since nothing can interrupt it within ours.

For each .cnf file that a line of standard input names in JSON, it writes a .drat file if there is a
refutation, and says whether there is. It is run as a script, so it imports nothing from the package.
"""

import json
import sys
from pathlib import Path


def _refute(path: Path) -> bool:
    from pysat.solvers import Cadical195

    with Cadical195(with_proof=True) as solver, path.open() as lines:
        solver.configure({"elim": 0})  # eliminating variables makes proofs longer, and here no quicker
        for line in lines:
            if not line.startswith("p"):
                solver.add_clause(list(map(int, line.split()))[:-1])
        if solver.solve():
            return False
        steps = [*solver.get_proof(), "0"]  # it may leave out the empty clause, or go on after it
    with path.with_suffix(".drat").open("w", newline="\n") as proof:
        proof.writelines(f"{step}\n" for step in steps[: steps.index("0") + 1])
    return True


if __name__ == "__main__":
    for request in sys.stdin:
        print(json.dumps(_refute(Path(json.loads(request)))), flush=True)
