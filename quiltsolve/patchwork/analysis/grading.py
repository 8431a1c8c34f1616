"""Whether a move is as good as the best one. Reviews, drills and the web page all go by this rule."""

from typing import Any, NamedTuple

from quiltsolve.patchwork.analysis.candidate import Candidate

NOISE = 0.5  # points; searches of two equal moves differ by about this much
CLEARLY = 2  # points; once the winner is proven, an estimated loss must be this large to count
_LEAST_CHANCE = 0.02  # against the Automa, an exact chance to win may fall while the points hold


class Grade(NamedTuple):
    points_lost: float
    threw_a_win: bool  # the best move is a proven win, and this one a proven loss
    is_good: bool

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


def grade(best: Candidate, tried: Candidate) -> Grade:
    """What a move loses against the best one of the same search."""
    lost = round(max(best.margin - tried.margin, 0.0), 2)
    threw_a_win = (best.proven, tried.proven) == ("win", "loss")
    is_decided = best.proven is not None or tried.proven == "win"
    least_fault = CLEARLY if is_decided and not (best.exact and tried.exact) else NOISE
    is_riskier = best.exact and tried.exact and best.win_chance - tried.win_chance >= _LEAST_CHANCE
    return Grade(lost, threw_a_win, lost < least_fault and not threw_a_win and not is_riskier)
