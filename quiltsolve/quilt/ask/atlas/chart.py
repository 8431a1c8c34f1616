"""The atlas as the plain table that `draw.atlas` shows."""

from collections.abc import Mapping
from pathlib import PurePath
from urllib.parse import quote

from quiltsolve.files.text import FilePath
from quiltsolve.quilt.ask.answers.answer import Answer
from quiltsolve.quilt.ask.atlas.combinations import Collection
from quiltsolve.quilt.draw.atlas import Chart, ChartEntry, Row
from quiltsolve.quilt.model.goals.achievements import ACHIEVEMENTS
from quiltsolve.quilt.model.readings import READINGS, Rules

_MOST = "the most achievements that one quilt earns; + if a larger combination is not ruled out"
_FEWEST = "the fewest quilts that together earn every possible achievement; ? if that number is not proven"


def chart_of(
    tiles: str,
    answers: Mapping[tuple[str, Rules], Answer],
    together: Mapping[Rules, Collection],
    fewest: Mapping[Rules, Collection],
    proofs: Mapping[tuple[str, Rules], FilePath],
) -> Chart:
    rows = [
        Row(
            name,
            goal.summary,
            [_verdict(answers[name, rules], proofs.get((name, rules))) for rules in READINGS],
        )
        for name, goal in ACHIEVEMENTS.items()
    ]
    totals = []
    if together:
        totals.append(Row("most in one quilt", _MOST, [_most(together.get(rules)) for rules in READINGS]))
    if fewest:
        totals.append(Row("quilts to earn all", _FEWEST, [_fewest(fewest.get(rules)) for rules in READINGS]))
    return Chart(tiles, READINGS, rows, totals)


def _verdict(answer: Answer, proof: FilePath | None) -> ChartEntry:
    word = {"possible": "yes", "impossible": "no", "unknown": "?"}[answer.verdict]
    link = "" if proof is None else quote(PurePath(proof).as_posix()) + "/"
    return ChartEntry("strip" if answer.without_strips else word, [answer.picture], proof=link)


def _most(record: Collection | None) -> ChartEntry:
    if record is None:
        return ChartEntry("-")
    word = str(len(record.achievements)) + ("" if record.proven else "+")
    return ChartEntry(
        word, [answer.picture for answer in record.quilts.values()], [", ".join(record.achievements)]
    )


def _fewest(collection: Collection | None) -> ChartEntry:
    if collection is None:
        return ChartEntry("-")
    word = str(len(collection.quilts)) + ("" if collection.proven else "?")
    notes = [f"quilt {number}: {', '.join(earns)}" for number, earns in enumerate(collection.quilts, 1)]
    return ChartEntry(word, [answer.picture for answer in collection.quilts.values()], notes)
