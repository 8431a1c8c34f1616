"""The results of `bench`, as a table and as a plot."""

import html
import math
from typing import Any

_LEFT, _DECADE, _ROW = 100, 90, 28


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
        lines += ["No regression."] * (not run["regressions"])
    return "\n".join(lines)


def bench_plot(run: dict[str, Any]) -> str:
    """Each ratio as a bar from 1x, on a logarithmic axis."""
    rows, parts = run["results"], []
    powers = [math.log10(row["ratio"]) for row in rows.values()]
    low, high = math.floor(min([0, *powers])), math.ceil(max([1, *powers]))
    one, bottom = _LEFT - low * _DECADE, 40 + _ROW * len(rows)
    for power in range(low, high + 1):
        parts.append(f'<path d="M{one + power * _DECADE} 34V{bottom}" stroke="#d8d2c4"/>')
        parts.append(
            f'<text x="{one + power * _DECADE}" y="{bottom + 16}" text-anchor="middle">{10**power:,}x</text>'
        )
    for line, ((name, row), length) in enumerate(zip(rows.items(), powers, strict=True)):
        y, end = 40 + _ROW * line, one + length * _DECADE
        words = html.escape(f"{_number(row['ratio'])}x {row['baseline']}")
        parts.append(f'<text x="12" y="{y + 14}">{html.escape(name)}</text>')
        parts.append(
            f'<rect x="{min(one, end):.1f}" y="{y}" width="{abs(end - one):.1f}" height="20" fill="#0b6aa2"/>'
        )
        parts.append(f'<text x="{max(one, end) + 6:.1f}" y="{y + 14}">{words}</text>')
    width = one + high * _DECADE + 190
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + 28}" '
        'font-family="sans-serif" font-size="12" fill="#2b2b33" role="img">'
        '<rect width="100%" height="100%" fill="#fbf8f1"/>'
        f'<text x="12" y="22" font-weight="bold">Speed beside the baseline</text>{"".join(parts)}</svg>\n'
    )
