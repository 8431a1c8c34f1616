"""What the arguments and the solvers find out about a problem."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from quiltsolve.quilt.model.board import Board, Cell
from quiltsolve.quilt.model.problem import Problem, Quilt

Verdict = Literal["possible", "impossible", "unknown"]


class Refutation(NamedTuple):
    """Why a problem has no answer, shown without a search."""

    name: str
    reason: str
    board: Board | None = None  # what to draw, and the cells that matter
    marked: Sequence[Cell] = ()
    tour: Sequence[Cell] = ()


@dataclass
class Finding:
    """A quilt; or else a proof that none exists, unless `unsettled` says why there is neither."""

    quilt: Quilt | None = None  # for a problem under way, in the order laid
    method: str = "argument"
    unsettled: str | None = None
    argument: Refutation | None = None  # one that holds for every shape
    ruled_out: dict[Problem, Refutation | str] = field(default_factory=dict)  # by an argument or a method
    strips_aside: bool = False
    wide: "Finding | None" = None  # if the quilt is a strip: the same for two rows and columns or more

    @property
    def verdict(self) -> Verdict:
        return "possible" if self.quilt else "unknown" if self.unsettled else "impossible"
