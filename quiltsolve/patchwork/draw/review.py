"""A review as text, as a graph and as a page."""

import html
import textwrap
from typing import TYPE_CHECKING

from quiltsolve.patchwork.draw.pieces import sewn_pieces, status
from quiltsolve.patchwork.draw.svg import draw_quilt

if TYPE_CHECKING:
    from quiltsolve.patchwork import Review

_LEFT, _TOP, _WIDTH, _HEIGHT = 48, 30, 580, 180
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #2b2b33; background: #fbf8f1; max-width: 700px;
  margin: 0 auto; padding: 16px; overflow-wrap: anywhere }
svg { max-width: 100%; height: auto }
details { border-top: 1px solid #d8d2c4; padding: 6px 0 } summary { cursor: pointer }
.fault > summary { font-weight: 600 } .boards { display: flex; flex-wrap: wrap; gap: 12px }
"""


def review_text(review: "Review") -> str:
    lines = [status(review._game), textwrap.fill(review.summary, 78), ""]
    lines += [textwrap.fill(str(remark), 78, subsequent_indent="  ") for remark in review.turning_points]
    lines += ["", f"{'':6}{'Played':28}{'Engine':28}{'Lost':>5}{'Chance':>7}  Fault"]
    for r in review.moves:
        losses = f"{r.points_lost:5.1f}{r.chance_lost:7.0%}  {r.fault or ''}" if r.best != r.move else ""
        best = "the same" if r.best == r.move else r.best
        lines.append(f"{r.number:2} P{r.player} {r.move:28}{best:28}{losses}".rstrip())
    return "\n".join(lines)


def chance_graph(review: "Review") -> str:
    """Player 0's chance to win after each move, with the turning points marked."""
    step = _WIDTH / max(len(review.moves) - 1, 1)
    points = {
        r.number: (_LEFT + step * (r.number - 1), _TOP + _HEIGHT * (1 - r.win_chance)) for r in review.moves
    }
    parts = [f'<text x="{_LEFT}" y="18" font-weight="bold">Player 0\'s chance to win, after each move</text>']
    for share in (0, 50, 100):
        y = _TOP + _HEIGHT * (1 - share / 100)
        parts.append(f'<path d="M{_LEFT} {y}h{_WIDTH}" stroke="#d8d2c4"/>')
        parts.append(f'<text x="{_LEFT - 8}" y="{y + 4}" text-anchor="end">{share}%</text>')
    for number, (x, _) in points.items():
        if number == 1 or number % 5 == 0:
            parts.append(f'<text x="{x:.1f}" y="{_TOP + _HEIGHT + 24}" text-anchor="middle">{number}</text>')
    line = " ".join(f"{x:.1f},{y:.1f}" for x, y in points.values())
    parts.append(f'<polyline points="{line}" fill="none" stroke="#0b6aa2" stroke-width="2.5"/>')
    for remark in review.turning_points:
        x, y = points[remark.number]
        parts.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="10" fill="#b8480a"/>')
        parts.append(
            f'<text x="{x:.1f}" y="{y + 4:.1f}" text-anchor="middle" fill="#fff">{remark.number}</text>'
        )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="660" height="244" viewBox="0 0 660 244" role="img" '
        'font-family="sans-serif" font-size="12" fill="#2b2b33"><title>Win chance</title>'
        f'<rect width="100%" height="100%" rx="10" fill="#fbf8f1"/>{"".join(parts)}</svg>'
    )


def review_page(review: "Review") -> str:
    table, entries = review._game.copy(), {}
    while table.moves:
        table.pop()
    for remark in review.moves:
        pieces = sewn_pieces(table)[remark.player]
        shown = {"Played": remark.move} | ({"Better": remark.best} if remark.fault else {})
        boards = "".join(draw_quilt(pieces, move.cells, f"{title}: {move}") for title, move in shown.items())
        entries[remark.number] = (
            f'<summary>{html.escape(str(remark))}</summary><div class="boards">{boards}</div>'
        )
        table.push(remark.move)
    turning = "".join(
        f'<details open class="fault">{entries[r.number]}</details>' for r in review.turning_points
    )
    every = "".join(
        f'<details class="{"fault" * bool(r.fault)}">{entries[r.number]}</details>' for r in review.moves
    )
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>Patchwork review</title><style>{_STYLE}</style>"
        f"<h1>{html.escape(status(review._game))}</h1><p>{html.escape(review.summary)}</p>{chance_graph(review)}"
        f"{'<h2>Turning points</h2>' * bool(turning)}{turning}<h2>Every move</h2>{every}"
        f"<h2>The table at the end</h2>{review._game._repr_svg_()}</html>\n"
    )
