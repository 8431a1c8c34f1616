"""The results of `bench`, as a table and as a plot."""

import math
from typing import Any

from quiltsolve.markup.svg import add, new_svg, to_text

_LEFT, _TOP, _DECADE, _ROW, _LABEL_ROOM = 100, 40, 90, 28, 190  # pixels


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def bench_text(run: dict[str, Any], old: dict[str, Any] | None) -> str:
    lines = ["{processor}, {cores} cores, {system}".format(**run["machine"])]
    lines += [", ".join(f"{name} {version}" for name, version in run["versions"].items()), ""]
    for name, row in run["results"].items():
        figure = f"{_number(row['rate']):>10} {row['unit']:22} spread {row['spread']:4.0%}"
        baseline = f"{row['baseline']} ({_number(row['baseline_rate'])})"
        lines.append(f"{name:10}{figure}  {_number(row['ratio']):>6}x {baseline}")
    lines += ["", f"Signature: {run['signature'] or 'none, because the run was stopped'}"]
    if old:
        if run["signature"] and old.get("signature") not in (None, run["signature"]):
            lines.append("The signature has changed, so a search has.")
        lines += [
            f"REGRESSION: {name} is at {kept:.0%} of the old run."
            for name, kept in run["regressions"].items()
        ]
        if not run["regressions"]:
            lines.append("No regression.")
    return "\n".join(lines)


def bench_plot(run: dict[str, Any]) -> str:
    """Each ratio as a bar from 1x, on a logarithmic axis."""
    rows = run["results"]
    powers = {name: math.log10(row["ratio"]) for name, row in rows.items()}
    low, high = math.floor(min([0, *powers.values()])), math.ceil(max([1, *powers.values()]))
    one, bottom = _LEFT - low * _DECADE, _TOP + _ROW * len(rows)
    width, title = one + high * _DECADE + _LABEL_ROOM, "Speed beside the baseline"

    plot = new_svg(width, bottom + _ROW, title, font_family="sans-serif", font_size=12, fill="#2b2b33")
    add(plot, "rect", width="100%", height="100%", fill="#fbf8f1")
    add(plot, "text", title, x=12, y=22, font_weight="bold")
    for power in range(low, high + 1):
        x = one + power * _DECADE
        add(plot, "line", x1=x, x2=x, y1=_TOP - 6, y2=bottom, stroke="#d8d2c4")
        add(plot, "text", f"{10**power:,}x", x=x, y=bottom + 16, text_anchor="middle")
    for line, (name, row) in enumerate(rows.items()):
        y, end = _TOP + _ROW * line, one + powers[name] * _DECADE
        add(plot, "text", name, x=12, y=y + 14)
        add(plot, "rect", x=min(one, end), y=y, width=abs(end - one), height=20, fill="#0b6aa2")
        add(plot, "text", f"{_number(row['ratio'])}x {row['baseline']}", x=max(one, end) + 6, y=y + 14)
    return to_text(plot)
