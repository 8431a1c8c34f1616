"""A match or a tournament, from the JSON data of its command, as text and as SVG."""

from typing import Any
from xml.etree.ElementTree import Element

from quiltsolve.markup.svg import add, new_svg, to_text
from quiltsolve.patchwork.draw.names import printable

Data = dict[str, Any]

_INK, _PAPER, _FAINT = "#2b2b33", "#fbf8f1", "#b9b2a2"
_AHEAD, _BEHIND = "#0b6aa2", "#b8480a"
_MARGIN, _TOP, _ROW, _COLUMN, _AXIS, _LETTER = 20, 72, 30, 62, 240, 7.5
_LONGEST_NAME = 40


def _interval(estimate: Data, style: str) -> str:
    value, low, high = ("unbounded" if estimate[k] is None else format(estimate[k], style) for k in estimate)
    return f"{value}  (95%: {low} to {high})"


def _forfeits(match: Data) -> list[str]:
    return [
        printable(f"{match['players'][fault['player']]} forfeited game {fault['game']}: {fault['fault']}")
        for fault in match["faults"]
    ] + [
        printable(f"{name} had {n} illegal PLAY{'s' * (n > 1)} counted as SKIP")
        for name, n in zip(match["players"], match.get("replaced_moves", (0, 0)), strict=True)
        if n
    ]


def _footer(data: Data) -> str:
    return f"{data['games']} games, each circle played twice; seed {data['seed']}."


def match_text(match: Data) -> str:
    first, second = match["players"]
    lines = [f"{first} against {second}: {match['wins'][0]} to {match['wins'][1]}"]
    if match["games"]:
        lines.append(f"Win share    {_interval(match['win_share'], '.1%')}")
        lines.append(f"Elo          {_interval(match['elo'], '+.0f')}")
    if match["mean_scores"]:
        lines.append(f"Margin       {_interval(match['margin'], '+.1f')}")
        lines.append("Mean scores  {:.1f} and {:.1f}".format(*match["mean_scores"]))
    if test := match["sprt"]:
        lines.append(f"SPRT         {test['verdict']} (log-likelihood ratio {test['ratio']:+.2f})")
    return "\n".join([*lines, *_forfeits(match), _footer(match)])


def _name(rating: Data) -> str:
    """A long command loses its middle, since commands differ most at their ends."""
    name, half = printable(rating["name"]), _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[: half - 3]}...{name[-half:]}"


def _records(tournament: Data, rating: Data) -> list[tuple[int, int] | None]:
    """A player's wins and losses against each player, in the order of the ratings; None against itself."""
    wins, player = tournament["wins"], rating["player"]
    others = [other["player"] for other in tournament["ratings"]]
    return [None if other == player else (wins[player][other], wins[other][player]) for other in others]


def _elo(rating: Data) -> str:
    return "" if rating["elo"]["value"] is None else "{value:+z.0f}".format(**rating["elo"])


def _elo_range(rating: Data) -> str:
    return "" if rating["elo"]["value"] is None else "{low:+z.0f} to {high:+z.0f}".format(**rating["elo"])


def tournament_text(tournament: Data) -> str:
    ranked = list(enumerate(tournament["ratings"], 1))
    rows = [["", "Player", "Elo", "95% interval", *(f"v {rank}" for rank, _ in ranked)]]
    for rank, rating in ranked:
        records = ["{}-{}".format(*record) if record else "." for record in _records(tournament, rating)]
        rows.append([str(rank), _name(rating), _elo(rating), _elo_range(rating), *records])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    layout = "  ".join(f"{{:{'<' if column == 1 else '>'}{width}}}" for column, width in enumerate(widths))
    lines = [layout.format(*row) for row in rows]
    for match in tournament["matches"]:
        if match["sprt"]:
            lines.append("SPRT, {} against {}: {}".format(*match["players"], match["sprt"]["verdict"]))
        lines += _forfeits(match)
    return "\n".join([*lines, _footer(tournament)])


def tournament_svg(tournament: Data) -> str:
    """A row a player: the rating with its interval on a common axis, then the cross table."""
    ratings = tournament["ratings"]
    axis_left = _MARGIN + 90 + _LETTER * max(6, *(len(_name(rating)) for rating in ratings))
    table_left = axis_left + _AXIS + 25
    bottom = _TOP + _ROW * len(ratings)
    width, height = table_left + _COLUMN * len(ratings) + _MARGIN, bottom + 36
    picture = new_svg(width, height, "Tournament", font_family="sans-serif", font_size=13, fill=_INK)
    add(picture, "rect", width="100%", height="100%", rx=10, fill=_PAPER)
    add(picture, "text", "Tournament", x=_MARGIN, y=30, font_size=16, font_weight="bold")
    add(picture, "text", _footer(tournament), x=_MARGIN, y=bottom + 22, font_size=12)
    add(picture, "text", "Elo", x=axis_left - 12, y=_TOP - 10, text_anchor="end")
    add(picture, "text", "Wins and losses against", x=table_left + 4, y=_TOP - 30, font_size=12)
    if tournament["games"]:
        _draw_intervals(picture, ratings, axis_left)
    for row, rating in enumerate(ratings):
        top = _TOP + _ROW * row
        add(picture, "text", f"{row + 1}. {_name(rating)}", x=_MARGIN, y=top + 20)
        add(
            picture, "text", _elo(rating), x=axis_left - 12, y=top + 20, text_anchor="end", font_weight="bold"
        )
        heading = table_left + _COLUMN * (row + 0.5)
        add(picture, "text", str(row + 1), x=heading, y=_TOP - 10, text_anchor="middle")
        for column, record in enumerate(_records(tournament, rating)):
            if record:
                _draw_record(picture, *record, table_left + _COLUMN * column, top)
    return to_text(picture)


def _draw_intervals(picture: Element, ratings: list[Data], left: float) -> None:
    lowest = min(rating["elo"]["low"] for rating in ratings)
    highest = max(rating["elo"]["high"] for rating in ratings)

    def x(elo: float) -> float:
        return left + _AXIS * (elo - lowest) / (highest - lowest)

    add(picture, "text", "95% interval", x=left + _AXIS / 2, y=_TOP - 30, font_size=12, text_anchor="middle")
    add(picture, "text", "0", x=x(0), y=_TOP - 10, text_anchor="middle")
    add(picture, "line", x1=x(0), x2=x(0), y1=_TOP - 4, y2=_TOP + _ROW * len(ratings), stroke=_FAINT)
    for row, rating in enumerate(ratings):
        elo, y = rating["elo"], _TOP + _ROW * (row + 0.5)
        low, high = x(elo["low"]), x(elo["high"])
        bar = add(picture, "line", x1=low, x2=high, y1=y, y2=y, stroke=_AHEAD, stroke_width=3)
        add(bar, "title", _elo_range(rating))
        add(picture, "circle", cx=x(elo["value"]), cy=y, r=5)


def _draw_record(picture: Element, wins: int, losses: int, left: float, top: float) -> None:
    lead = (wins - losses) / max(wins + losses, 1)
    box = {"x": left + 1, "y": top + 1, "width": _COLUMN - 2, "height": _ROW - 2, "rx": 3}
    add(picture, "rect", **box, fill=_AHEAD if lead > 0 else _BEHIND, fill_opacity=0.05 + 0.4 * abs(lead))
    size = 12 if wins + losses < 2000 else 9
    add(
        picture,
        "text",
        f"{wins}-{losses}",
        x=left + _COLUMN / 2,
        y=top + 20,
        text_anchor="middle",
        font_size=size,
    )
