#!/usr/bin/env python3
"""Plots cost against size, on logarithmic axes, as an SVG on standard output.

Usage: plot.py TITLE FILE [TITLE FILE]...    Each FILE holds the lines of `peers --json`.

A solid line is the time to the frame. A dashed one adds the work that follows it, where that shows.
"""

import json
import sys
from collections.abc import Iterator
from html import escape
from math import log10
from pathlib import Path
from typing import Any

# The lines of charts for each file.
SCENES = [
    ["label", "colours", "gradients", "resize", "first"],
    ["scroll", "page", "board", "table", "prose"],
]
COLORS = {
    "cloisonne": "#0b63ce",
    "iced": "#d9730d",
    "gpui": "#8e4ec6",
    "slint": "#c2298a",
    "slintcpu": "#6b7280",
    "egui": "#2b9a66",
}
# A chart's size, and the decades that its axes span.
WIDTH, HEIGHT, SIZES, TIMES = 140, 190, range(3, 6), range(-1, 5)

Row = dict[str, Any]


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def place(n: int, ms: float) -> tuple[float, float]:
    x, y = (log10(n) - SIZES[0]) / (len(SIZES) - 1), (log10(ms) - TIMES[0]) / (len(TIMES) - 1)
    return round(x * WIDTH, 1), round((1 - y) * HEIGHT, 1)


def curve(points: list[tuple[float, float]], color: str, is_dashed: bool) -> Iterator[str]:
    line = " ".join(f"{x},{y}" for x, y in sorted(points))
    stroke, fill = ('stroke-dasharray="4 3"', "white") if is_dashed else ('stroke-width="2"', color)
    yield f'<polyline points="{line}" fill="none" stroke="{color}" {stroke}/>'
    for x, y in points:
        yield f'<circle cx="{x}" cy="{y}" r="2.5" fill="{fill}" stroke="{color}"/>'


def chart(scene: str, rows: list[Row], has_scale: bool) -> Iterator[str]:
    yield text(WIDTH / 2, -8, scene, 'text-anchor="middle"')
    for decade in TIMES:
        y = place(1, 10**decade)[1]
        yield f'<path d="M0 {y}h{WIDTH}" stroke="#ddd"/>'
        if has_scale:
            yield text(-8, y + 4, f"{10**decade:,g} ms", 'text-anchor="end"')
    for decade in SIZES:
        x = place(10**decade, 1)[0]
        yield text(x, HEIGHT + 16, f"{10**decade // 1000}k", 'text-anchor="middle"')
    for toolkit, color in reversed(COLORS.items()):
        own = [row for row in rows if (row["scene"], row["toolkit"]) == (scene, toolkit)]
        if any(row["later_ms"] > row["ms"] / 10 for row in own):
            totals = [place(row["n"], row["ms"] + row["later_ms"]) for row in own]
            yield from curve(totals, color, is_dashed=True)
        yield from curve([place(row["n"], row["ms"]) for row in own], color, is_dashed=False)


def figure(runs: list[tuple[str, str]]) -> Iterator[str]:
    width, step = 70 + len(SCENES[0]) * (WIDTH + 36), HEIGHT + 56
    band = len(SCENES) * step + 24
    height = 46 + len(runs) * band
    size = f'width="{width}" height="{height}"'
    yield f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    yield f'<rect {size} fill="white"/>'
    for index, (toolkit, color) in enumerate(COLORS.items()):
        yield text(width - 80 * (len(COLORS) - index), 22, toolkit, f'fill="{color}" font-weight="bold"')
    for index, (title, path) in enumerate(runs):
        rows = [json.loads(line) for line in Path(path).read_text().splitlines() if line.strip()]
        yield text(12, 22 + index * band, title, 'font-weight="bold"')
        for line, scenes in enumerate(SCENES):
            for column, scene in enumerate(scenes):
                x, y = 80 + column * (WIDTH + 36), 56 + index * band + line * step
                yield f'<g transform="translate({x} {y})">'
                yield from chart(scene, rows, has_scale=column == 0)
                yield "</g>"
    yield text(12, height - 14, "Solid: until the frame is drawn. Dashed: with the work that follows it.")
    yield "</svg>"


if len(sys.argv) < 3 or len(sys.argv) % 2 == 0:
    sys.exit(__doc__)
print("\n".join(figure(list(zip(sys.argv[1::2], sys.argv[2::2])))))
