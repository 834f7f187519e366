#!/usr/bin/env python3
"""Draws one table of `gpucore-compare --json` as an SVG chart: chart.py RESULTS.json > chart.svg"""

import argparse
import json
import sys
from collections.abc import Iterator
from html import escape
from typing import Any

LEFT, WIDTH, TOP, BAR, GAP = 120, 520, 64, 11, 9  # Pixels.
COLOURS = ["#1668b4", "#9aa4ad", "#e0a030", "#5aa469"]


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def bar(x: float, y: float, length: float, series: int) -> str:
    colour = COLOURS[series % len(COLOURS)]
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{length:.1f}" height="{BAR}" fill="{colour}"/>'


def draw(device: str, table: dict[str, Any]) -> Iterator[str]:
    rows = [(case["name"], [case, *case["peers"]]) for case in table["cases"]]
    names = ["gpucore", *(peer["name"] for peer in table["cases"][0]["peers"])]
    fastest = max(result.get("gflops", 0) for _, results in rows for result in results) or 1
    pitch = len(names) * BAR + GAP
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + WIDTH + 60}" '
        f'height="{TOP + len(rows) * pitch}" font-family="sans-serif" font-size="12">'
        '<rect width="100%" height="100%" fill="white"/>'
    )
    yield text(LEFT, 22, f"GFLOPS on {device}: {table['name']}", 'font-size="15"')
    for series, name in enumerate(names):
        yield bar(LEFT + 110 * series, 36, BAR, series) + text(LEFT + 110 * series + 16, 46, name)
    for row, (name, results) in enumerate(rows):
        top = TOP + row * pitch
        yield text(LEFT - 8, top + len(names) * BAR / 2 + 4, name, 'text-anchor="end"')
        for series, result in enumerate(results):
            y, length = top + series * BAR, WIDTH * result.get("gflops", 0) / fastest
            label = f"{result['gflops']:,.0f}" if "gflops" in result else "no result"
            yield bar(LEFT, y, length, series) + text(
                LEFT + length + 4, y + 9, label, 'font-size="10"'
            )
    yield "</svg>"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=argparse.FileType())
    parser.add_argument("--table", type=int, default=0, help="which table, counted from 0")
    options = parser.parse_args()
    try:
        report = json.load(options.results)
        print("\n".join(draw(report["device"]["name"], report["tables"][options.table])))
    except (ValueError, LookupError, TypeError) as error:
        sys.exit(f"{options.results.name} is not a report with a table {options.table}: {error}")


if __name__ == "__main__":
    main()
