"""The atlas as a terminal table, and as one HTML page that needs nothing else."""

import textwrap
from html import escape
from typing import TYPE_CHECKING

from rich.text import Text

from quiltsolve.quilt.ask.answer import Answer
from quiltsolve.quilt.model.achievements import ACHIEVEMENTS
from quiltsolve.quilt.model.readings import READINGS, Rules, switches

if TYPE_CHECKING:
    from quiltsolve.quilt.ask.atlas import Atlas, Record

_COLOURS = {"yes": "green", "strip": "cyan", "no": "red", "?": "yellow"}
_LEGEND = "strip: only a layout one tile wide was found. ?: unknown in the time given."
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; margin: 2rem auto; max-width: 86rem; padding: 0 1rem;
       color: #1c1c1c; background: #f1eee6 }
.wide { overflow-x: auto }
table { border-collapse: collapse; background: #fdfbf6 }
th, td { border: 1px solid #cfc9bb; padding: .25rem .8rem; text-align: center }
th:first-child { text-align: left }
td a { display: block; color: inherit }
.yes { background: #cdeed9; font-weight: bold } .strip { background: #d5ebf5 } .no { background: #f7dcd9 }
.cards { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fill, minmax(min(24rem, 100%), 1fr)) }
figure { margin: 0 } figure:target svg { outline: 3px solid #0b6aa2 }
svg { max-width: 100%; height: auto }
"""


def _word(answer: Answer) -> str:
    if answer.verdict == "possible":
        return "strip" if answer.without_strips else "yes"
    return "no" if answer.verdict == "impossible" else "?"


def _headings() -> dict[str, list[str]]:
    return {
        "--neighbours": [rules.neighbours for rules in READINGS],
        "--corners": ["on" if rules.corners else "off" for rules in READINGS],
        "--wrap": ["on" if rules.wrap else "off" for rules in READINGS],
    }


def _most(record: "Record | None") -> str:
    return "-" if record is None else f"{len(record.achievements)}{'' if record.proven else '+'}"


def _reading(rules: Rules) -> str:
    return switches(rules) or "as written"


def atlas_table(atlas: "Atlas") -> Text:
    def row(title: str, cells: list[str], style: str = "") -> Text:
        return Text.assemble(
            (f"{title:<22}", style), *((f"{c:>7}", style or _COLOURS[c]) for c in cells), "\n"
        )

    table = Text.assemble((f"Is it possible? {atlas.tiles}\n\n", "bold"))
    for title, cells in _headings().items():
        table += row(title, cells, "dim")
    for name in ACHIEVEMENTS:
        table += row(name, [_word(atlas.answers[name, rules]) for rules in READINGS])
    table += row("most in one quilt", [_most(atlas.records.get(rules)) for rules in READINGS], "bold")
    notes = [f"{_LEGEND} +: a larger combination is not ruled out.", "The most in one quilt:"]
    notes += [
        f"{_reading(rules)}: {', '.join(record.achievements)}" for rules, record in atlas.records.items()
    ]
    wrapped = [
        textwrap.fill(note, 78, subsequent_indent="  " * (i > 1), break_on_hyphens=False)
        for i, note in enumerate(notes)
    ]
    return table + Text("\n" + wrapped[0] + "\n\n" + "\n".join(wrapped[1:]))


def atlas_page(atlas: "Atlas") -> str:
    title = escape(f"Psychedelic Quilt atlas: {atlas.tiles}")
    rows = [
        f"<tr><th>{name}</th><th>{'</th><th>'.join(cells)}</th></tr>" for name, cells in _headings().items()
    ]
    sections = []

    def add(name: str, summary: str, answers: list[Answer | None], words: list[str]) -> None:
        anchor = name.replace(" ", "-")
        cells = (
            f'<td class="{word}"><a href="#{anchor}-{i}">{word}</a></td>' for i, word in enumerate(words)
        )
        rows.append(f"<tr><th>{escape(name)}</th>{''.join(cells)}</tr>")
        cards = (
            f'<figure id="{anchor}-{i}">{answer.to_svg()}</figure>'
            for i, answer in enumerate(answers)
            if answer
        )
        sections.append(
            f'<h2>{escape(name)}</h2><p>{escape(summary)}</p><div class="cards">{"".join(cards)}</div>'
        )

    for name, goal in ACHIEVEMENTS.items():
        answers = [atlas.answers[name, rules] for rules in READINGS]
        add(name, goal.summary, [*answers], [*map(_word, answers)])
    records = [atlas.records.get(rules) for rules in READINGS]
    summary = "the most achievements together; + if a larger combination is not ruled out"
    add(
        "most in one quilt", summary, [record and record.answer for record in records], [*map(_most, records)]
    )
    return (
        f'<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>{title}</title>\n'
        f'<meta name="viewport" content="width=device-width"><style>{_STYLE}</style>\n'
        f"<h1>{title}</h1><p>Each answer links to its layout or its reason.</p>\n"
        f'<div class="wide"><table>{"".join(rows)}</table></div><p>{_LEGEND}</p>\n'
        f"{''.join(sections)}</html>\n"
    )
