"""The atlas: every achievement in every reading, and the most that one quilt can earn."""

import itertools
import threading
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from quiltsolve.errors import InputError
from quiltsolve.files.values import read_seed
from quiltsolve.quilt.ask.answer import Answer
from quiltsolve.quilt.ask.answering import answer_from, answer_to
from quiltsolve.quilt.draw.picture import Picture
from quiltsolve.quilt.model.achievements import ACHIEVEMENTS
from quiltsolve.quilt.model.posing import pose
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.model.readings import READINGS, Rules
from quiltsolve.quilt.model.tiles import TileSet, parse_tile_set
from quiltsolve.quilt.solvers.schedule import settle
from quiltsolve.runtime.limit import Limit, read_limit

STEPS = (len(ACHIEVEMENTS) + 1) * len(READINGS)
_SHARE_FOR_A_COMBINATION = 0.05  # of the time for one question; there are many combinations


class Record(NamedTuple):
    """The most achievements found in one quilt."""

    achievements: list[str]
    answer: Answer
    proven: bool  # every larger combination is impossible


@dataclass
class Atlas:
    tiles: TileSet
    answers: dict[tuple[str, Rules], Answer] = field(default_factory=dict)
    records: dict[Rules, Record] = field(default_factory=dict)

    def as_list(self) -> list[dict[str, Any]]:
        return [
            {"achievement": name, **asdict(rules), **answer.to_dict()}
            for (name, rules), answer in self.answers.items()
        ]

    def records_as_list(self) -> list[dict[str, Any]]:
        return [
            {"achievements": names, "proven": proven, **asdict(rules), **answer.to_dict()}
            for rules, (names, answer, proven) in self.records.items()
        ]


def _unplayable(name: str, rules: Rules, error: InputError) -> Answer:
    reason = f"It cannot be played: {error}."
    picture = Picture(verdict="Impossible", good=False, subject=name, setting=str(rules), reason=reason)
    return Answer(
        verdict="impossible",
        layout=None,
        order=None,
        reason=reason,
        method="argument",
        seconds=0,
        rules=rules,
        marked=[],
        picture=picture,
    )


def _demands(problem: Problem) -> frozenset[object]:
    """What a problem asks for; one that asks for more can only be harder."""
    shape = problem.board
    lines = {"totals": problem.equal_totals, "distinct": problem.distinct_pips, "striped": problem.striped}
    demands: set[object] = {(kind, family) for kind, families in lines.items() for family in families}
    demands |= {("holes", holes) for holes in range(1, problem.holes + 1)}
    return frozenset(demands | {(problem.tiles, shape)} | ({"full"} if problem.needs_rectangle else set()))


def _record(
    names: list[str], rules: Rules, tiles: str, limit: Callable[[], Limit], seed: int
) -> Record | None:
    """Try combinations of `names`, the largest first."""
    impossible: list[frozenset[object]] = []
    unsettled: dict[frozenset[object], int] = {}
    for size in range(len(names), 0, -1):
        for chosen in itertools.combinations(names, size):
            try:
                problem = pose(chosen, rules, tiles, None)
            except InputError:  # squares of two sizes
                continue
            demands = _demands(problem)
            if demands in unsettled or any(fewer <= demands for fewer in impossible):
                continue
            part = limit()
            finding = settle(problem, "auto", part, seed)
            if finding.quilt:
                answer = answer_from(problem, finding, limit())
                return Record(list(chosen), answer, all(tried <= size for tried in unsettled.values()))
            if part.stopped:
                return None
            if finding.unsettled:
                unsettled[demands] = size
            else:
                impossible.append(demands)
    return None


def chart(
    tiles: str,
    time_limit: float,
    seed: int | None = None,
    with_records: bool = True,
    report: Callable[[int], None] = lambda done: None,
    stop: threading.Event | None = None,
) -> Atlas:
    """Work the atlas out afresh, with `time_limit` seconds for each question."""
    atlas, seed = Atlas(parse_tile_set(tiles)), read_seed(seed)
    playable = []
    for name, rules in itertools.product(ACHIEVEMENTS, READINGS):
        limit = read_limit(time_limit, stop)
        try:
            problem = pose([name], rules, tiles, None)
        except InputError as error:
            atlas.answers[name, rules] = _unplayable(name, rules, error)
        else:
            atlas.answers[name, rules] = answer_to(problem, "auto", limit, seed)
            playable += [name] * (name not in playable)
        report(len(atlas.answers))

    def short_limit() -> Limit:
        return Limit(time_limit * _SHARE_FOR_A_COMBINATION, stop)

    for done, rules in enumerate(READINGS if with_records else (), 1):
        # A square is played with fewer tiles, so it may earn what the whole set cannot.
        if record := _record(playable, rules, tiles, short_limit, seed):
            atlas.records[rules] = record
        report(len(atlas.answers) + done)
    return atlas
