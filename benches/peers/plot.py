#!/usr/bin/env python3
"""Plots cost against size, on logarithmic axes, as an SVG on standard output.

Usage: plot.py TITLE FILE [TITLE FILE]...    Each FILE holds the lines of `peers --json`.
"""

import json
import sys
from html import escape
from math import log10
from pathlib import Path

SCENES = ["label", "colours", "gradients", "resize", "first"]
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


def text(x, y, words, style=""):
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def place(n, ms):
    x, y = (log10(n) - SIZES[0]) / (len(SIZES) - 1), (log10(ms) - TIMES[0]) / (len(TIMES) - 1)
    return round(x * WIDTH, 1), round((1 - y) * HEIGHT, 1)


def chart(scene, rows):
    yield text(WIDTH / 2, -8, scene, 'text-anchor="middle"')
    for decade in TIMES:
        y = place(1, 10**decade)[1]
        yield f'<path d="M0 {y}h{WIDTH}" stroke="#ddd"/>'
        if scene == SCENES[0]:
            yield text(-8, y + 4, f"{10**decade:,g} ms", 'text-anchor="end"')
    for decade in SIZES:
        x = place(10**decade, 1)[0]
        yield text(x, HEIGHT + 16, f"{10**decade // 1000}k", 'text-anchor="middle"')
    for toolkit, color in reversed(COLORS.items()):
        own = [row for row in rows if (row["scene"], row["toolkit"]) == (scene, toolkit)]
        points = sorted(place(row["n"], row["ms"]) for row in own)
        line = " ".join(f"{x},{y}" for x, y in points)
        yield f'<polyline points="{line}" fill="none" stroke="{color}" stroke-width="2"/>'
        yield from (f'<circle cx="{x}" cy="{y}" r="3" fill="{color}"/>' for x, y in points)


def figure(runs):
    width, band = 70 + len(SCENES) * (WIDTH + 36), HEIGHT + 80
    size = f'width="{width}" height="{30 + len(runs) * band}"'
    yield f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    yield f'<rect {size} fill="white"/>'
    for index, (toolkit, color) in enumerate(COLORS.items()):
        yield text(width - 80 * (len(COLORS) - index), 22, toolkit, f'fill="{color}" font-weight="bold"')
    for index, (title, path) in enumerate(runs):
        rows = [json.loads(line) for line in Path(path).read_text().splitlines() if line.strip()]
        yield text(12, 22 + index * band, title, 'font-weight="bold"')
        for column, scene in enumerate(SCENES):
            yield f'<g transform="translate({80 + column * (WIDTH + 36)} {56 + index * band})">'
            yield from chart(scene, rows)
            yield "</g>"
    yield "</svg>"


if len(sys.argv) < 3 or len(sys.argv) % 2 == 0:
    sys.exit(__doc__)
print("\n".join(figure(list(zip(sys.argv[1::2], sys.argv[2::2])))))
