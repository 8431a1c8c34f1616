"""A review as a graph and as a page."""

from collections.abc import Mapping, Sequence

from quiltsolve.markup.svg import add
from quiltsolve.patchwork.draw.picture import ChanceGraph, Diagram, Table
from quiltsolve.patchwork.draw.svg import RULE, SEAT_COLOURS, Sheet, centred, draw_table

_WIDTH, _HEIGHT, _LONGEST_BAR = 580, 180, 320

Losses = Mapping[str, Sequence[tuple[str, float, int]]]  # titled rows of a name, points and faults


def draw_chart(chart: ChanceGraph) -> str:
    sheet = Sheet("Win chance")
    sheet.heading("Player 0's chance to win, after each move", left=52)
    sheet.band(12)
    plot = sheet.band(_HEIGHT + 34, left=52)
    step = _WIDTH / max(len(chart.chances) - 1, 1)
    points = [(step * number, _HEIGHT * (1 - chance)) for number, chance in enumerate(chart.chances)]

    for (x, _), proven in zip(points, chart.proven, strict=True):
        if proven:
            add(plot, "rect", x=x - step / 2, width=step + 0.5, height=_HEIGHT, fill="#e4ecdf")
    for share in (0, 50, 100):
        y = _HEIGHT * (1 - share / 100)
        add(plot, "path", d=f"M0 {y:g}h{_WIDTH}", stroke=RULE)
        add(plot, "text", f"{share}%", x=-12, y=y + 4, text_anchor="end", font_size=12)
    for number in range(0, len(points), 5):
        centred(plot, points[number][0], _HEIGHT + 20, str(number))

    line = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    add(plot, "polyline", points=line, fill="none", stroke=SEAT_COLOURS[0], stroke_width=2.5)
    for x, y in (points[number] for number in chart.changes_of_mind):
        add(plot, "circle", cx=x, cy=y, r=5, fill="#fff", stroke=SEAT_COLOURS[0], stroke_width=2)
    for number in chart.turning_points:
        x, y = points[number]
        add(plot, "circle", cx=x, cy=y, r=10, fill=SEAT_COLOURS[1])
        centred(plot, x, y, str(number), fill="#fff")
    sheet.paragraph("Numbered: turning points. Hollow: the engine changed its mind. Shaded: proven.", left=52)
    return sheet.to_text()


def draw_losses(tables: Losses) -> str:
    sheet = Sheet("Where the points go")
    scale = _LONGEST_BAR / max([1, *(points for rows in tables.values() for _, points, _ in rows)])
    for title, rows in tables.items():
        sheet.heading(f"{title}: points lost a game")
        for name, points, faults in rows:
            band = sheet.band(20)
            add(band, "text", name, y=14)
            add(band, "rect", x=140, y=3, width=scale * points, height=14, fill=SEAT_COLOURS[1])
            words = f"{points:.1f}, by {faults} fault{'s' * (faults != 1)}"
            add(band, "text", words, x=148 + scale * points, y=14)
        sheet.band(10)
    return sheet.to_text()


def _page(diagrams: list[Diagram], **parts: str) -> str:
    from quiltsolve.markup.html import render

    def picture(diagram: Diagram) -> str:
        if len(diagram.moves) > 1:
            return draw_table(diagram.table, candidates=diagram.moves, text=diagram.why)
        return draw_table(diagram.table, diagram.moves[0].new)

    drawn = [(diagram, picture(diagram)) for diagram in diagrams]
    return render("quiltsolve.patchwork.draw", "review.html", diagrams=drawn, **parts)


def draw_page(summary: str, chart: ChanceGraph, diagrams: list[Diagram], last: Table) -> str:
    parts = {"title": last.status, "summary": summary, "chart": draw_chart(chart), "last": draw_table(last)}
    return _page(diagrams, chosen="Turning points", **parts)


def draw_report(summary: str, tables: Losses, diagrams: list[Diagram]) -> str:
    parts = {"title": "Where the points go", "summary": summary, "chart": draw_losses(tables), "last": ""}
    worst = [diagram._replace(is_turning_point=True) for diagram in diagrams]
    return _page(worst, chosen="The worst positions", **parts)
