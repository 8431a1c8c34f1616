"""Telling our kinds of file apart, so that one given in place of another is named for what it is."""

from collections.abc import Mapping

from quiltsolve.errors import InputError

PATCHWORK_GAME = "a Patchwork game"
SOLITAIRE_GAME = "a solitaire game of Psychedelic Quilt"
DEAL = "a deal of Psychedelic Quilt"
CERTIFICATE = "a certificate"
PATTERN = "a pattern"
ANSWER = "an answer"
MATCH = "a game among the results of a match"
BENCH = "the results of a benchmark"

_TELLTALES = {  # the first kind whose keys are all there
    MATCH: [{"match", "game"}],
    PATCHWORK_GAME: [{"circle"}],
    SOLITAIRE_GAME: [{"face_up"}, {"quilt", "goals"}],
    DEAL: [{"stacks"}],
    CERTIFICATE: [{"question", "verdict"}],
    PATTERN: [{"pattern"}],
    ANSWER: [{"verdict"}],
    BENCH: [{"signature", "results"}],
}


def check_kind(data: object, what: str, *wanted: str) -> None:
    """Refuse JSON that is plainly a file of another kind. Call it first: each kind counts its own formats."""
    if not isinstance(data, Mapping):
        return
    found = (kind for kind, signs in _TELLTALES.items() if any(keys <= data.keys() for keys in signs))
    if (kind := next(found, None)) and kind not in wanted:
        raise InputError(f"{what} holds {kind}, not {wanted[0]}", kind="wrong-kind")
