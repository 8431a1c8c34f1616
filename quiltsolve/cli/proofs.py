"""What the commands of both games share about proofs: `--proof`, and the result of `verify`."""

import sys
import textwrap
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from quiltsolve.cli.common import CHECK_FAILED, UNKNOWN, print_json
from quiltsolve.errors import InputError

if TYPE_CHECKING:
    from quiltsolve.proofs.verifying import Verification

ProofFolder = Annotated[
    str | None,
    typer.Option(
        metavar="FOLDER",
        help="Write a proof that needs only Python to check. It has a time limit of its own.",
    ),
]


def prove(answer: Any, time_limit: float, stop: threading.Event, draft: Path) -> None:
    """Fill the draft of the folder, or say why it stays empty. The verdict stands either way."""
    try:
        answer.write_proof(draft, time_limit=time_limit, stop=stop)
    except InputError as error:
        if error.kind not in ("no-proof", "range"):
            raise
        print(f"No folder was written, since {error}.", file=sys.stderr)


def report(result: "Verification", as_json: bool) -> None:
    print_json(result.to_dict()) if as_json else print(textwrap.fill(str(result), 80, break_on_hyphens=False))
    if not result.valid:
        raise typer.Exit(UNKNOWN if result.valid is None else CHECK_FAILED)
