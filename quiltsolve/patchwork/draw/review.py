"""A review as a graph and as a page."""

from typing import NamedTuple

from quiltsolve.markup.svg import add
from quiltsolve.patchwork.draw.picture import ChanceGraph, Sketch, Table
from quiltsolve.patchwork.draw.svg import RULE, SEAT_COLOURS, Sheet, centred, draw_table

_WIDTH, _HEIGHT = 580, 180


class Diagram(NamedTuple):
    """One move of a review: the table before it, and the move beside a better one if there is one."""

    text: str
    why: str
    is_fault: bool
    is_turning_point: bool
    table: Table
    moves: list[Sketch]  # the move played comes first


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


def draw_page(summary: str, chart: ChanceGraph, diagrams: list[Diagram], last: Table) -> str:
    from quiltsolve.markup.html import render

    def picture(diagram: Diagram) -> str:
        if len(diagram.moves) > 1:
            return draw_table(diagram.table, candidates=diagram.moves, text=diagram.why)
        return draw_table(diagram.table, diagram.moves[0].new)

    return render(
        "quiltsolve.patchwork.draw",
        "review.html",
        title=last.status,
        summary=summary,
        chart=draw_chart(chart),
        diagrams=[(diagram, picture(diagram)) for diagram in diagrams],
        last=draw_table(last),
    )
