"""The atlas as a terminal table, and as one HTML page that needs nothing else."""

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from quiltsolve.quilt.draw.picture import Picture, Reading
from quiltsolve.quilt.draw.svg import draw_svg
from quiltsolve.quilt.draw.words import THE_GAME

if TYPE_CHECKING:
    from rich.text import Text


class ChartEntry(NamedTuple):
    """One cell of the table, with the pictures behind it and the notes that are listed below it."""

    word: str
    pictures: Sequence[Picture] = ()
    notes: Sequence[str] = ()
    proof: str = ""  # the address of its folder


class Row(NamedTuple):
    title: str
    summary: str
    entries: Sequence[ChartEntry]  # one for each reading


class Chart(NamedTuple):
    """The words in `rows` are "yes", "strip", "no" and "?". Those in `totals` are figures."""

    tiles: str
    readings: Sequence[Reading]
    rows: Sequence[Row]
    totals: Sequence[Row] = ()


class _Switch(NamedTuple):
    flag: str
    meaning: str
    settings: list[str]


_WIDTH, _TITLE_WIDTH, _COLUMN_WIDTH = 78, 22, 7
_STYLES = {"yes": "green", "strip": "cyan", "no": "red", "?": "yellow"}
_COLUMNS = (
    "The published rules leave three things open, and each column is one way to read them. "
    "The first is the rules as written."
)
_WORDS = {
    "yes": "some deal lets a player win with it",
    "strip": "yes, but the only layout found is one tile wide",
    "no": "proven impossible",
    "?": "not settled in the time given",
}


def _switches(readings: Sequence[Reading]) -> list[_Switch]:
    return [
        _Switch(
            "--neighbours",
            "a new tile must be stitchable to one, or to all, of the tiles that it touches",
            [reading.neighbours for reading in readings],
        ),
        _Switch(
            "--corners",
            "tiles touch at corners as well as along edges",
            ["on" if reading.corners else "off" for reading in readings],
        ),
        _Switch(
            "--wrap",
            "the highest and the lowest pip count are one apart",
            ["on" if reading.wrap else "off" for reading in readings],
        ),
    ]


def _name(reading: Reading) -> str:
    """As it is typed on the command line."""
    flags = {
        "--neighbours all": reading.neighbours == "all",
        "--wrap": reading.wrap,
        "--corners": reading.corners,
    }
    return " ".join(flag for flag, is_on in flags.items() if is_on) or "as written"


def _words_in(chart: Chart) -> dict[str, str]:
    used = {entry.word for row in chart.rows for entry in row.entries}
    return {word: meaning for word, meaning in _WORDS.items() if word in used}


def atlas_table(chart: Chart) -> "Text":
    from rich.text import Text

    def line(title: str, words: Sequence[str], style: str = "") -> Text:
        cells = ((f"{word:>{_COLUMN_WIDTH}}", style or _STYLES[word]) for word in words)
        return Text.assemble((f"{title:<{_TITLE_WIDTH}}", style), *cells)

    def note(text: str, indent: str = "") -> Text:
        first, rest = indent, 2 * indent
        return Text(
            textwrap.fill(text, _WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)
        )

    switches = _switches(chart.readings)
    lines = [Text(f"Is it possible? {chart.tiles}", "bold"), Text()]
    lines += [line(switch.flag, switch.settings, "dim") for switch in switches]
    lines += [line(row.title, [entry.word for entry in row.entries]) for row in chart.rows]
    lines += [line(row.title, [entry.word for entry in row.entries], "bold") for row in chart.totals]
    lines += [Text(), note(_COLUMNS), *(note(f"{each.flag}: {each.meaning}", "  ") for each in switches)]
    lines += [Text(), *(note(f"{word}: {meaning}") for word, meaning in _words_in(chart).items())]
    for row in chart.totals:
        lines += [Text(), note(f"{row.title.capitalize()}: {row.summary}.")]
        for reading, entry in zip(chart.readings, row.entries, strict=True):
            if len(entry.notes) == 1:
                lines.append(note(f"{_name(reading)}: {entry.notes[0]}", "  "))
            elif entry.notes:
                lines += [note(f"{_name(reading)}:", "  "), *(note(text, "    ") for text in entry.notes)]
    return Text("\n").join(lines)


def atlas_page(chart: Chart) -> str:
    from quiltsolve.markup.html import render

    return render(
        __package__,
        "atlas.html",
        chart=chart,
        the_game=THE_GAME,
        columns=_COLUMNS,
        switches=_switches(chart.readings),
        words=_words_in(chart),
        reading_names=[_name(reading) for reading in chart.readings],
        draw=lambda picture: draw_svg(picture, with_rules=False),
    )
