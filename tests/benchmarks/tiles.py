#!/usr/bin/env python3
"""Batches tiles_solver beside any other solver at several time limits, prints a Markdown table, and draws an SVG.

The other solver finds its limit in AHC_TIME_LIMIT, and "{seconds}" in its command becomes a search time that fits
the limit. The runs stay in the workspace, for `ahc compare`. With the defaults, and another
solver, this takes about ten minutes.
"""
import argparse
import html
import json
import math
import subprocess
import sys
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

SEARCH_SHARE = 0.95
START_SECONDS = 0.005
WIDTH, HEIGHT = 720, 400
LEFT, RIGHT, TOP, BOTTOM = 90, 600, 50, 340
COLOURS = ["#0b6bcb", "#c2410c"]
MOST_TICKS = 7


@dataclass
class Point:
    limit: float
    total: int
    cases: int
    failures: int
    slowest_ms: float
    peak_mib: float


Curves = dict[str, list[Point]]


def run_ahc(options: argparse.Namespace, *words: str) -> str:
    done = subprocess.run([options.ahc, *words], stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode not in (0, 1):  # 1 is a failed case, which the table shows
        sys.exit(done.returncode)
    return done.stdout


def measure(options: argparse.Namespace, limit: float, solver: list[str]) -> Point:
    run_ahc(options, "batch", "tiles", "--seeds", options.seeds, "--time-limit", str(limit), "--jobs",
            str(options.jobs), "--set", f"n={options.size}", *solver)
    cases = [json.loads(line) for line in run_ahc(options, "export", "last", "--format", "jsonl").splitlines()]
    return Point(limit, total=sum(case["score"] or 0 for case in cases), cases=len(cases),
                 failures=sum(case["verdict"] != "AC" for case in cases),
                 slowest_ms=max(case["wall_ms"] for case in cases),
                 peak_mib=max(case["peak_kib"] for case in cases) / 1024)


def measure_curves(options: argparse.Namespace) -> Curves:
    """Takes the solvers in turn at each limit, so that a change in the machine's speed meets both."""
    commands = {float(limit): command for limit, command in options.other_at}
    curves: Curves = {}
    for limit in sorted(options.limits):
        curves.setdefault("strip", []).append(measure(options, limit, ["--strategy", "strip"]))
        if command := commands.get(limit, options.other):
            command = command.replace("{seconds}", f"{limit * SEARCH_SHARE - START_SECONDS:.4g}")
            curves.setdefault(options.other_name, []).append(measure(options, limit, ["--cmd", command]))
    return curves


def describe_time_to_reach(points: list[Point], total: int) -> str:
    if points[0].total >= total:
        return f"within {points[0].limit:g} s"
    for low, high in pairwise(points):
        if high.total >= total:
            limit = low.limit * (high.limit / low.limit) ** ((total - low.total) / (high.total - low.total))
            return f"at about {limit:.2g} s (interpolated between {low.limit:g} s and {high.limit:g} s)"
    return "at none of these limits"


def print_table(curves: Curves, size: int) -> None:
    print("| Solver | Time limit | Total | Points a cell | Failures | Slowest | Peak memory |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, points in curves.items():
        for point in points:
            print(f"| {name} | {point.limit:g} s | {point.total:,} | {point.total / point.cases / size**2:.2f} | "
                  f"{point.failures} | {point.slowest_ms:,.0f} ms | {point.peak_mib:.1f} MiB |")
    for name, points in list(curves.items())[1:]:
        if points[-1].failures:
            print(f"\n{name} failed cases at {points[-1].limit:g} s, so its total there is no yardstick.")
            continue
        reached = describe_time_to_reach(curves["strip"], points[-1].total)
        print(f"\nstrip reaches the {points[-1].limit:g} s total of {name} {reached}.")


def round_ticks(low: int, high: int) -> range:
    steps = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
    step = next(step for step in steps if high - low < step * (MOST_TICKS - 1))
    return range(low // step * step, (high // step + 1) * step + 1, step)


def label(x: float, y: float, text: str, anchor: str = "middle", colour: str = "#333") -> str:
    return f'<text x="{x:.1f}" y="{y + 4:.1f}" text-anchor="{anchor}" fill="{colour}">{html.escape(text)}</text>'


def draw(curves: Curves, title: str, best_known: int | None) -> str:
    totals = [point.total for points in curves.values() for point in points] + ([best_known] if best_known else [])
    ticks = round_ticks(min(totals), max(totals))
    limits = [point.limit for point in curves["strip"]]

    def x_of(limit: float) -> float:
        return LEFT + (RIGHT - LEFT) * math.log(limit / limits[0]) / (math.log(limits[-1] / limits[0]) or 1)

    def y_of(total: int) -> float:
        return BOTTOM - (BOTTOM - TOP) * (total - ticks[0]) / (ticks[-1] - ticks[0])

    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" '
             'font-family="sans-serif" font-size="13">', '<rect width="100%" height="100%" fill="#fff"/>',
             label(WIDTH / 2, TOP / 2, title), label(WIDTH / 2, HEIGHT - 18, "time limit (log scale)")]
    for total in ticks:
        parts.append(f'<path d="M{LEFT} {y_of(total):.1f}H{RIGHT}" stroke="#e4e4e4"/>')
        parts.append(label(LEFT - 10, y_of(total), f"{total:,}", "end"))
    parts += [label(x_of(limit), BOTTOM + 18, f"{limit:g} s") for limit in limits]
    if best_known:
        parts.append(f'<path d="M{LEFT} {y_of(best_known):.1f}H{RIGHT}" stroke="#666" stroke-dasharray="5 4"/>')
        parts.append(label(LEFT + 4, y_of(best_known) + 12, "best known (not proved optimal)", "start"))
    for (name, points), colour in zip(curves.items(), COLOURS):
        places = [(x_of(point.limit), y_of(point.total)) for point in points]
        corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
        parts.append(f'<polyline points="{corners}" fill="none" stroke="{colour}" stroke-width="2.5"/>')
        parts += [f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4" fill="{colour}"/>' for x, y in places]
        is_highest = points is max(curves.values(), key=lambda curve: curve[-1].total)
        parts.append(label(places[-1][0] + 10, places[-1][1] + (-7 if is_highest else 7), name, "start", colour))
    return "\n".join([*parts, "</svg>\n"])


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--other", metavar="COMMAND", help="the solver to run beside tiles_solver")
    parser.add_argument("--other-at", nargs=2, action="append", default=[], metavar=("LIMIT", "COMMAND"),
                        help="its command at one limit, if that differs")
    parser.add_argument("--other-name", default="other", metavar="NAME", help="what to call it")
    parser.add_argument("--limits", type=float, nargs="+", default=[0.05, 0.1, 0.2, 0.7, 2], metavar="SECONDS")
    parser.add_argument("--seeds", default="0-99", metavar="SET")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="the number of cases that run in parallel")
    parser.add_argument("--size", type=int, default=50, metavar="N", help="of the board")
    parser.add_argument("--best-known", type=int, metavar="TOTAL", help="drawn as a line")
    parser.add_argument("--out", type=Path, metavar="FILE.svg", help="where to draw score against time limit")
    parser.add_argument("--ahc", type=Path, default=Path(__file__).resolve().parents[2] / "build/bin/ahc")
    options = parser.parse_args()
    if not options.ahc.is_file():
        parser.error(f"{options.ahc} is not built: run scripts/start")
    if options.out and not options.out.parent.is_dir():
        parser.error(f"--out: there is no folder {options.out.parent}")
    return options


def main() -> None:
    options = parse_options()
    curves = measure_curves(options)
    print_table(curves, options.size)
    if options.out:
        title = f"Walking on Tiles: total score on seeds {options.seeds}, one thread"
        options.out.write_text(draw(curves, title, options.best_known), encoding="utf-8")


if __name__ == "__main__":
    main()
