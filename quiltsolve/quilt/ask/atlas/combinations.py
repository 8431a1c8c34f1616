"""Achievements in combination: the most that one quilt earns, and the fewest quilts that earn them all."""

import functools
import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from quiltsolve.errors import InputError
from quiltsolve.quilt.ask.answers.answer import Answer
from quiltsolve.quilt.ask.answers.answering import answer_from
from quiltsolve.quilt.model.goals.achievements import ACHIEVEMENTS
from quiltsolve.quilt.model.goals.primitives import Enclose, Fill
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.model.readings import AS_WRITTEN, Rules
from quiltsolve.quilt.model.tiles import parse_tile_set
from quiltsolve.quilt.proof.checkers.measures import span_of
from quiltsolve.quilt.proof.finding import Finding, Verdict
from quiltsolve.quilt.proof.judge import earned
from quiltsolve.quilt.solvers.portfolio import settle
from quiltsolve.runtime.limit import Limit

_QUICK_SHARE = 0.05  # of the time for one question; there are many combinations
_SQUARES = ("small-square", "large-square")


@dataclass(frozen=True)
class Collection:
    """Quilts that together earn these `achievements`.

    quilts: each quilt's answer, under all the achievements that it earns.
    proven: that no quilt earns more, or that no fewer quilts earn all that is possible, as was asked.
    """

    achievements: list[str]
    quilts: dict[tuple[str, ...], Answer]
    proven: bool


class _Found(NamedTuple):
    earns: set[str]
    problem: Problem
    finding: Finding
    is_strip: bool


class Combinations:
    """Asks about combinations in one reading, and spares each search whose answer follows from earlier ones.

    Each search gets a share of the seconds of `limit`.
    """

    def __init__(self, tiles: str, rules: Rules, limit: Limit, seed: int) -> None:
        self._tiles, self._rules, self._limit, self._seed = tiles, rules, limit, seed
        self._resized = (
            parse_tile_set(tiles).side is not None
        )  # then all squares are played with the whole set
        self._found: list[_Found] = []
        self._impossible: list[frozenset[object]] = []
        self._unsettled: dict[frozenset[object], float] = {}  # and the share of the time that did not suffice

    def answer(self, name: str) -> Answer:
        """The answer for one achievement. Raises `InputError` if the set is too small to play it."""
        problem, limit = parse_problem([name], self._rules, self._tiles, None), self._limit.restarted()
        finding = settle(problem, "auto", limit, self._seed)
        self._learn([name], problem, finding, 1)
        return answer_from(problem, finding, limit)

    def verdict(self, names: Sequence[str], share: float = _QUICK_SHARE) -> Verdict:
        """Whether one quilt can earn all of these."""
        ways = self._ways_to_earn(names)
        for asked in ways:
            if not (self._fitting(names) or self._is_ruled_out(asked)):
                self._search(asked, share)
        if self._fitting(names):
            return "possible"
        return "impossible" if all(map(self._is_ruled_out, ways)) else "unknown"

    def _ways_to_earn(self, names: Sequence[str]) -> list[Sequence[str]]:
        """A square is played with fewer tiles, so it may earn what the whole set cannot."""
        sides = self._sides(names)
        if len(sides) > 1:
            return []
        return [names] if sides or self._resized else [names, *([*names, square] for square in _SQUARES)]

    def _sides(self, names: Sequence[str]) -> frozenset[int]:
        """The sizes of the squares that the set would be cut to."""
        return frozenset(side for name in names if (side := ACHIEVEMENTS[name].square) and not self._resized)

    def _demands(self, names: Sequence[str]) -> frozenset[object]:
        """With the same tiles, a combination that demands more can only be harder."""
        return frozenset([self._sides(names)]).union(*map(_demands_of, names))

    def _is_ruled_out(self, names: Sequence[str]) -> bool:
        return any(map(self._demands(names).issuperset, self._impossible))

    def _fitting(self, names: Sequence[str]) -> list[_Found]:
        return [found for found in self._found if found.earns.issuperset(names)]

    def _search(self, names: Sequence[str], share: float) -> None:
        if self._limit.stopped or self._unsettled.get(self._demands(names), 0) >= share:
            return
        try:
            problem = parse_problem(names, self._rules, self._tiles, None)
        except InputError:  # too few tiles for the square
            self._impossible.append(self._demands(names))
        else:
            limit = Limit(self._limit.seconds * share, self._limit.stop)
            self._learn(names, problem, settle(problem, "auto", limit, self._seed), share)

    def _learn(self, names: Sequence[str], problem: Problem, finding: Finding, share: float) -> None:
        if finding.quilt:
            earns = set(earned(finding.quilt, problem.tiles, self._rules, self._resized))
            is_strip = min(span_of(finding.quilt)) == 1
            self._found.append(_Found(earns, problem, Finding(finding.quilt, finding.method), is_strip))
        elif finding.unsettled:
            self._unsettled[self._demands(names)] = share
        else:
            self._impossible.append(self._demands(names))

    def _earner(self, names: Sequence[str]) -> tuple[tuple[str, ...], Answer]:
        """A quilt that has been found for these, with all that it earns. A strip is the last choice."""
        found = min(self._fitting(names), key=lambda found: found.is_strip)
        earns = tuple(name for name in ACHIEVEMENTS if name in found.earns)
        problem = replace(found.problem, goals=tuple(ACHIEVEMENTS[name] for name in earns))
        finding = found.finding
        if found.is_strip:  # its answer should also say whether a wider quilt can earn the same
            limit = Limit(self._limit.seconds * _QUICK_SHARE, self._limit.stop)
            again = settle(problem, "auto", limit, self._seed)
            if again.quilt and min(span_of(again.quilt)) > 1:
                self._learn(earns, problem, again, _QUICK_SHARE)
                return self._earner(names)
            finding = replace(finding, wide=again.wide)
        return earns, answer_from(problem, finding, self._limit.restarted())

    def _possible_alone(self) -> tuple[list[str], bool]:
        """The achievements that some quilt earns, and whether all the others are impossible."""
        verdicts = {name: self.verdict([name], 1) for name in ACHIEVEMENTS}
        return [name for name in verdicts if verdicts[name] == "possible"], "unknown" not in verdicts.values()

    def most_in_one(self) -> Collection | None:
        """Try combinations, the largest first."""
        names, proven = self._possible_alone()
        for size in range(len(names), 0, -1):
            unsettled = False
            for chosen in itertools.combinations(names, size):
                verdict = self.verdict(chosen)
                if verdict == "possible":
                    earns, answer = self._earner(chosen)
                    return Collection(list(earns), {earns: answer}, proven)
                unsettled |= verdict == "unknown"
            proven &= not unsettled
        return None

    def fewest_quilts(self) -> Collection:
        """Try to share the achievements out to one quilt, then to two, and so on."""
        names, proven = self._possible_alone()
        quilts = 0
        while (groups := self._shared_out(names, quilts, ["possible"])) is None:
            if self._shared_out(names, quilts, ["possible", "unknown"]) is not None:
                if groups := self._shared_out(names, quilts, ["possible"], share=1):
                    break
                proven &= self._shared_out(names, quilts, ["possible", "unknown"]) is None
            quilts += 1
        return Collection(names, dict(map(self._earner, groups)), proven)

    def _shared_out(
        self, names: list[str], quilts: int, verdicts: list[Verdict], share: float = _QUICK_SHARE
    ) -> list[list[str]] | None:
        """At most so many groups of the names, each with one of these verdicts."""
        # Those that fix the shape come first: they exclude each other, so a hopeless try fails at once.
        in_order = sorted(names, key=lambda name: _demands_of(name).isdisjoint([Fill(), Enclose(1)]))
        return _parted(in_order, [], quilts, lambda group: self.verdict(group, share) in verdicts)


def _parted(
    names: list[str], groups: list[list[str]], most: int, allowed: Callable[[list[str]], bool]
) -> list[list[str]] | None:
    """The groups with these names added, so that all are allowed and there are at most `most`."""
    if not names:
        return groups
    for at in range(min(len(groups) + 1, most)):
        joined = [*groups[at], names[0]] if at < len(groups) else [names[0]]
        if allowed(joined):
            parted = _parted(names[1:], [*groups[:at], joined, *groups[at + 1 :]], most, allowed)
            if parted is not None:
                return parted
    return None


@functools.cache
def _demands_of(name: str) -> frozenset[object]:
    """The primitives of an achievement, with the weaker ones that they include."""
    problem = parse_problem([name], AS_WRITTEN, "nestortiles", None)
    weaker: list[object] = [Enclose(holes) for holes in range(1, problem.holes)]
    if problem.needs_rectangle:
        weaker.append(Fill())
    return frozenset([*problem.primitives, *weaker])
