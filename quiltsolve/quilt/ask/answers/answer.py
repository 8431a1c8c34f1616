"""What `possible` and `check` return."""

import json
import threading
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from quiltsolve.files.text import FilePath
from quiltsolve.proofs.proving import DEFAULT_SECONDS, Claim, no_proof, write_proof
from quiltsolve.quilt.draw.picture import Picture
from quiltsolve.quilt.draw.svg import draw_svg
from quiltsolve.quilt.draw.text import coloured_text, plain_text
from quiltsolve.quilt.model.board import Cell
from quiltsolve.quilt.model.layout import Layout
from quiltsolve.quilt.model.readings import Rules
from quiltsolve.quilt.proof.certificate import Evidence
from quiltsolve.quilt.proof.finding import Verdict


@dataclass(frozen=True, kw_only=True)
class Drawn:
    """A result that shows itself as text, in a terminal and in a notebook."""

    picture: Picture = field(repr=False, compare=False)

    def to_svg(self) -> str:
        """The verdict, the quilt if there is one, and the reason, as an SVG document."""
        return draw_svg(self.picture)

    def _for_terminal(self) -> Picture:
        return self.picture

    def __str__(self) -> str:
        return plain_text(self._for_terminal())

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __rich_console__(self, console: Any, options: Any) -> Iterator[Any]:
        yield coloured_text(self._for_terminal(), width=options.max_width, ascii_only=options.ascii_only)


def with_moves(reason: str, moves: list[str] | None) -> str:
    return f"{reason} The moves: {', '.join(moves)}." if moves else reason


def _listed(order: list[Cell] | None) -> list[list[int]] | None:
    return None if order is None else [list(cell) for cell in order]


@dataclass(frozen=True, kw_only=True)
class Answer(Drawn):
    """The answer of `possible`. `layout` and `order` are None unless the verdict is "possible".

    order: the (row, column) of each tile, counted from 0, in an order in which they can be stitched.
    moves: with a deal or a quilt under way, the moves still to make, as `Game.push` takes them.
    method: "argument", "dfs", "cpsat", "sat", "sweep", "greedy", "local" or "latin".
    marked: the cells that an argument is about, or those of the pins that clash.
    clash: where only some of the pins and goals may be to blame for "impossible", those that are.
    value, bound: when optimising, what the layout reaches, and what no layout can beat.
    confirmed_by: the second method that also found it impossible, if one was asked to and did.
    alternative: for "impossible", the answer under the nearest reading that makes it possible.
    without_strips: where the layout is one tile wide, the answer for two rows and two columns or more.
    """

    verdict: Verdict
    layout: Layout | None
    order: list[Cell] | None
    reason: str
    method: str
    seconds: float
    rules: Rules
    marked: list[Cell]
    moves: list[str] | None = None
    clash: list[str] | None = None
    value: int | None = None
    bound: int | None = None
    confirmed_by: str | None = None
    alternative: "Answer | None" = None
    without_strips: "Answer | None" = None
    _evidence: Evidence | None = field(default=None, repr=False, compare=False)

    def _for_terminal(self) -> Picture:
        """There the reason may name the flags to type."""
        return replace(self.picture, reason=with_moves(self.reason, self.moves))

    def to_dict(self) -> dict[str, Any]:
        other = self.alternative
        return {
            "verdict": self.verdict,
            "layout": None if self.layout is None else self.layout.to_list(),
            "order": _listed(self.order),
            "reason": self.reason,
            "method": self.method,
            "seconds": round(self.seconds, 3),
            "moves": self.moves and list(self.moves),
            "marked": _listed(self.marked),
            "clash": self.clash and list(self.clash),
            "value": self.value,
            "bound": self.bound,
            "confirmed_by": self.confirmed_by,
            "alternative": other and {**asdict(other.rules), **other.to_dict()},
            "without_strips": self.without_strips and self.without_strips.to_dict(),
        }

    def certificate(self) -> dict[str, Any] | None:
        """The evidence for `verify`, or None for "unknown" or your own achievement."""
        return json.loads(json.dumps(self._evidence.certificate())) if self._evidence else None

    def write_proof(
        self, folder: FilePath, *, time_limit: float = DEFAULT_SECONDS, stop: threading.Event | None = None
    ) -> None:
        """Write a proof of the verdict to a new or empty folder, with a `check.py` that needs only Python.

        Without a proof it writes nothing, and raises an `InputError`. Its `kind` is "range" if the question
        is too large, and otherwise "no-proof".
        """
        write_proof(self._claim, folder, time_limit, stop)

    def _claim(self) -> Claim:
        if self._evidence is None:
            unknown = self.verdict == "unknown"
            raise no_proof(
                "the verdict is unknown" if unknown else "a certificate cannot state this question"
            )
        return self._evidence.claim()


@dataclass(frozen=True, kw_only=True)
class Judgement(Drawn):
    """The answer of `check`. A layout that is no win has no achievements, and its `order` is None."""

    win: bool
    achievements: list[str]
    order: list[Cell] | None
    reason: str

    def to_dict(self) -> dict[str, Any]:
        return {
            "win": self.win,
            "achievements": list(self.achievements),
            "order": _listed(self.order),
            "reason": self.reason,
        }
