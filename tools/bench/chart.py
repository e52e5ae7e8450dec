"""The README's chart: how many times as fast as pyAgrum, per network, on a logarithmic scale."""

import math
from html import escape

LEFT, TOP, WIDTH, ROW = 110, 78, 560, 22
SERIES = [("a file of cases, per case", "#1f6feb"), ("one query, from start to finish", "#d97706")]


def speed_chart(ratios: dict[str, tuple[float, float]]) -> str:
    """`ratios` has the two series' ratios per network."""
    decades = max(1, math.ceil(math.log10(max(max(pair) for pair in ratios.values()))))
    bottom = TOP + ROW * len(ratios)

    def x(ratio: float) -> float:
        return LEFT + WIDTH * max(0.0, math.log10(ratio)) / decades

    def text(at: float, y: float, content: str, anchor: str = "start", size: int = 12) -> str:
        return f'<text x="{at:.1f}" y="{y}" text-anchor="{anchor}" font-size="{size}">{escape(content)}</text>'

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + WIDTH + 50}" height="{bottom + 34}" '
        'font-family="sans-serif" fill="#24292f">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(LEFT, 26, "Times as fast as pyAgrum: all posteriors, one thread", size=16),
    ]
    for index, (label, colour) in enumerate(SERIES):
        parts.append(f'<rect x="{LEFT + 220 * index}" y="43" width="12" height="12" fill="{colour}"/>')
        parts.append(text(LEFT + 220 * index + 18, 53, label))
    for decade in range(decades + 1):
        parts.append(f'<path d="M{x(10**decade):.1f} {TOP - 6}V{bottom}" stroke="#d0d7de"/>')
        parts.append(text(x(10**decade), bottom + 18, f"{10**decade:,}", "middle"))
    for row, (name, pair) in enumerate(sorted(ratios.items(), key=lambda item: -item[1][0])):
        y = TOP + ROW * row
        parts.append(text(LEFT - 8, y + 12, name, "end"))
        parts.append(f'<rect x="{LEFT}" y="{y}" width="{x(pair[0]) - LEFT:.1f}" height="11" fill="{SERIES[0][1]}"/>')
        parts.append(
            f'<rect x="{LEFT}" y="{y + 11}" width="{x(pair[1]) - LEFT:.1f}" height="5" fill="{SERIES[1][1]}"/>'
        )
        parts.append(text(x(max(pair)) + 5, y + 10, f"{pair[0]:,.0f}", size=11))
    return "\n".join([*parts, "</svg>\n"])
