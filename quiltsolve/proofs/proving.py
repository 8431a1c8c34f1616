"""Finding the evidence for a verdict, and writing a proof folder."""

import contextlib
import json
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from quiltsolve.errors import InputError
from quiltsolve.files.outputs import Outputs
from quiltsolve.files.text import FilePath
from quiltsolve.proofs.plain.cases import Rejected, Theory
from quiltsolve.proofs.plain.formula import Formula
from quiltsolve.proofs.script import script_of
from quiltsolve.proofs.verifying import CERTIFICATE, check_refutation
from quiltsolve.runtime.limit import GaveUp, Limit, read_limit

DEFAULT_SECONDS = 60.0


class Claim(NamedTuple):
    """A certificate that lacks only its refutations, and the plain modules that check it, `check`'s last."""

    certificate: dict[str, Any]
    checker: Sequence[ModuleType]


def no_proof(why: str, kind: str = "no-proof") -> InputError:
    return InputError(f"there is no proof: {why}", kind=kind)


def argument_for(theory: Theory, case: Any = None) -> dict[str, Any] | None:
    """The first argument that rules out the case, or with None the whole question."""
    found = (
        {"argument": name, "data": data} for name, argue in theory.arguments.items() for data in argue(case)
    )
    return next(found, None)


def evidence_by_case(theory: Theory, searched: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
    """`searched` gives the entry for a case that no argument rules out."""
    return {
        "cases": {name: argument_for(theory, case) or searched(case) for name, case in theory.cases().items()}
    }


def fill_folder(claim: Claim, folder: Path, limit: Limit) -> None:
    """The checker says which formulas it needs, and checks each refutation as soon as it is found."""
    from quiltsolve.proofs.solver import Solver

    text = json.dumps(claim.certificate) + "\n"

    def refute(name: str, formula: Formula) -> None:
        limit.check()
        cnf = folder / f"{name}.cnf"
        cnf.write_bytes(formula.dimacs().encode())
        if not solver.refute(cnf):
            raise Rejected(f"CaDiCaL finds an answer in the case {name}.")
        check_refutation(folder, limit, name, formula)

    with _in_words(limit), contextlib.closing(Solver(limit)) as solver:
        claim.checker[-1].check(json.loads(text), refute)
    (folder / CERTIFICATE).write_bytes(text.encode())
    (folder / "check.py").write_bytes(script_of(*claim.checker).encode())


@contextlib.contextmanager
def _in_words(limit: Limit) -> Iterator[None]:
    try:
        yield
    except GaveUp:
        late = f"none was found in {limit.seconds:g} s, but a longer time limit may find one"
        raise no_proof("the search for one was stopped" if limit.stopped else late) from None
    except ChildProcessError as error:
        raise no_proof(f"the SAT solver failed ({error})") from None
    except OverflowError as error:
        raise no_proof(str(error), kind="range") from None
    except Rejected as error:
        raise RuntimeError(f"bug in quiltsolve: the checker rejects the verdict. {error}") from None


def write_proof(
    claim: Callable[[], Claim], folder: FilePath, time_limit: float, stop: threading.Event | None
) -> None:
    """The folder must be new or empty. It appears whole or not at all."""
    limit = read_limit(time_limit, stop)
    if folder is None:
        raise InputError("name a folder for the proof")
    outputs, claimed = Outputs({}, folders={"the proof": folder}), claim()
    outputs.write({}, folders={"the proof": lambda draft: fill_folder(claimed, draft, limit)})
