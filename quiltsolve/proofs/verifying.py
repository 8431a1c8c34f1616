"""What `verify` does for either game: open a proof, and check it with our own copy of the plain checker."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.files import kinds
from quiltsolve.files.json_files import read_json
from quiltsolve.files.text import FilePath, file_name
from quiltsolve.proofs.plain import drat
from quiltsolve.proofs.plain.cases import MALFORMED, Rejected, check_files
from quiltsolve.proofs.plain.formula import Formula
from quiltsolve.runtime.limit import GaveUp, Limit

CERTIFICATE = "certificate.json"
_PLAIN_BYTES = 100_000  # a shorter refutation, of a short formula, is checked before the kernel would load
_PLAIN_CLAUSES = 100_000


@dataclass(frozen=True)
class Verification:
    """`valid` is True only if the evidence proves the verdict, and False if it is wrong.

    It is None if there is no evidence, or too little time to check it. `searched` says that the question was
    searched again for want of evidence.
    """

    valid: bool | None
    reason: str
    searched: bool = False

    def __str__(self) -> str:
        return f"{({True: 'Valid', False: 'Not valid', None: 'Unproven'})[self.valid]}. {self.reason}"

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def open_proof(given: Mapping[str, Any] | FilePath, game: str) -> tuple[Any, Path | None]:
    """The certificate, and the folder that it lies in, if any. `game` is "quilt" or "patchwork"."""
    certificate, folder = given, None
    if isinstance(given, str | os.PathLike):
        path = Path(file_name(given))
        if given != "-" and path.is_dir():
            if not (path := path / CERTIFICATE).is_file():
                raise InputError(f"the folder {given} is no proof, since it has no {CERTIFICATE}")
        certificate, folder = read_json(path), None if given == "-" else path.parent
    kinds.check_kind(certificate, "the file", kinds.CERTIFICATE)
    if not isinstance(certificate, Mapping):
        raise InputError(f"a certificate is a JSON object, not {quoted(certificate)}")
    asked = certificate.get("question")
    for other, key in (("quilt", "achievements"), ("patchwork", "patches")):
        if other != game and isinstance(asked, Mapping) and key in asked:
            raise InputError(f"this proof is about the other game; check it with `quiltsolve {other} verify`")
    return certificate, folder


def check_refutation(folder: Path | None, limit: Limit, name: str, formula: Formula) -> None:
    if folder is None:
        raise InputError("this certificate is part of a proof folder; verify the folder")
    limit.check()
    proof = folder / f"{name}.drat"
    if len(formula.clauses) > _PLAIN_CLAUSES or (proof.is_file() and proof.stat().st_size > _PLAIN_BYTES):
        from quiltsolve.proofs.compiled import refutes

        check_files(folder, name, formula, partial(refutes, limit=limit))
    else:
        check_files(folder, name, formula, lambda formula, lines: drat.refutes(formula, _until(limit, lines)))


def _until(limit: Limit, lines: Iterable[bytes]) -> Iterator[bytes]:
    for line in lines:
        limit.check()
        yield line


def check_evidence(
    check: Callable[..., str], certificate: Mapping[str, Any], folder: Path | None, limit: Limit
) -> Verification:
    """`check` is the game's, as in its `check.py`. The copy of that in the folder is never run."""
    try:
        return Verification(True, check(certificate, partial(check_refutation, folder, limit)))
    except GaveUp:
        return Verification(None, "The check did not finish. A longer --time-limit may do.")
    except InputError:
        raise
    except Rejected as error:
        return Verification(False, "".join(each if each.isprintable() else "?" for each in str(error)))
    except MALFORMED:
        return Verification(False, "Its evidence cannot be read.")
