"""Whether a file holds an earlier part of this very run: the same settings, and the same players."""

import contextlib
import re
import secrets
from collections.abc import Iterator, Sequence
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.atomic import check_writable, is_stream
from quiltsolve.files.lock import locked
from quiltsolve.files.text import FilePath, file_name
from quiltsolve.files.values import whole_number
from quiltsolve.patchwork.game.game import MAX_SEED
from quiltsolve.patchwork.lab.players.entrants import UNKNOWN_CODE, Entrant

_IDENTITY = re.compile(r"(?P<asked>.*?)( weights=(?P<weights>\w{12}))?( code=(?P<code>\w+))?", re.DOTALL)
_WAY_ON = "start afresh under another name or, if it plays as before, say --same-players (same_players=True)"


@contextlib.contextmanager
def claimed(path: FilePath, run: str) -> Iterator[None]:
    """Keep a file that a run writes as it goes, and resumes from, to that one run."""
    if is_stream(file_name(path)):
        raise InputError(f"a {run} is kept in an ordinary file, so that it can resume; {path} is not one")
    check_writable(path)
    with locked(path, f"another {run} is writing to {path}"):
        yield


def seed_of_run(given: object, earlier: dict[str, Any] | None) -> int:
    """The user's seed, or else that of the run's earlier part, or else a random one."""
    if given is None:
        given = earlier.get("seed") if earlier else secrets.randbelow(10**9)
    return whole_number(given, "the seed", 0, MAX_SEED)


def check_settings(path: FilePath, run: str, earlier: dict[str, Any], wanted: dict[str, Any]) -> None:
    """All but the players, which `check_players` knows."""
    for key in wanted | earlier:
        if key not in ("player", "players") and earlier.get(key) != wanted.get(key):
            raise InputError(
                f"{path} holds another {run}: {key} {earlier.get(key)!r}, not {wanted.get(key)!r}"
            )


def check_players(
    path: FilePath, run: str, earlier: object, entrants: Sequence[Entrant], vouched: bool
) -> InputError | None:
    """Refuse players that are not, or may not be, those with the `earlier` identities.

    `vouched` is the user's word that their code plays as it did. A file whose engine has no fingerprint is
    summed up, but takes no more games: for that, the error is returned and not raised.
    """
    if not isinstance(earlier, list) or len(earlier) != len(entrants):
        raise InputError(f"{path} holds another {run}: players {earlier!r}")
    closed = None
    for written, entrant in zip(earlier, entrants, strict=True):
        then, now = (_IDENTITY.fullmatch(str(identity)) for identity in (written, entrant.identity))
        assert then and now
        same_weights = entrant.has_own_weights or then["code"] == now["code"]  # each engine ships its own
        if then["asked"] != now["asked"] or (same_weights and then["weights"] != now["weights"]):
            raise InputError(f"{path} holds another {run}: player {written!r}, not {entrant.identity!r}")
        name = quoted(entrant.name)
        if vouched or then["code"] == now["code"] != UNKNOWN_CODE:
            continue
        if entrant.engine and not then["code"]:
            closed = InputError(f"{path} was played by an earlier release's engine; {_WAY_ON}")
        elif {then["code"], now["code"]} & {None, UNKNOWN_CODE}:
            raise InputError(f"there is no telling whether {name} has changed since {path}; {_WAY_ON}")
        else:
            changed = "the engine of" if entrant.engine else "the code, values or files of"
            raise InputError(f"{path} holds another {run}: {changed} {name} changed; {_WAY_ON}")
    return closed
