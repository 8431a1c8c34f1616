"""The atlas as the plain table that `draw.atlas` shows."""

from quiltsolve.quilt.ask.answer import Answer
from quiltsolve.quilt.ask.atlas import Atlas, Record
from quiltsolve.quilt.draw.atlas import Chart, Entry, Row
from quiltsolve.quilt.model.achievements import ACHIEVEMENTS
from quiltsolve.quilt.model.readings import READINGS


def chart_of(atlas: Atlas) -> Chart:
    rows = [
        Row(name, goal.summary, [_verdict(atlas.answers[name, rules]) for rules in READINGS])
        for name, goal in ACHIEVEMENTS.items()
    ]
    most = Row(
        "most in one quilt",
        "the most achievements that one quilt earns; + if a larger combination is not ruled out",
        [_most(atlas.records.get(rules)) for rules in READINGS],
    )
    return Chart(str(atlas.tiles), READINGS, rows, [most])


def _verdict(answer: Answer) -> Entry:
    word = {"possible": "yes", "impossible": "no", "unknown": "?"}[answer.verdict]
    return Entry("strip" if answer.without_strips else word, [answer.picture])


def _most(record: Record | None) -> Entry:
    if record is None:
        return Entry("-")
    word = str(len(record.achievements)) + ("" if record.proven else "+")
    return Entry(word, [record.answer.picture], [", ".join(record.achievements)])
