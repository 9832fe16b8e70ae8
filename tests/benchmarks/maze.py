#!/usr/bin/env python3
"""Times maze_solver beside a flat-array BFS, whole process, and prints a Markdown table.

Without FOLDER, it generates the mazes. Otherwise, each file in FOLDER is one maze whose name starts with its format, as
in gems_1000_2.txt. The build needs -DAHC_BUILD_BENCHMARKS=ON. A time is the median of the runs that fit in 1.5 s, or of
one that does not. The two programs must agree on every answer.
"""
import argparse
import os
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

MOST_RUNS = 21
SECONDS_PER_FIGURE = 1.5
MOST_BASELINE_STATES = 1 << 28
GNU_TIME = shutil.which("gtime") or shutil.which("time")
MAZES_PER_FAMILY = 4
FAMILIES = {
    "gems_200": "size=200",
    "gems_1000": "size=1000",
    "gems_portals": "size=2000 portals=100000",
    "gems_ten_kinds": "size=2000 kinds=10 keys=20 portals=0",
    "anykey_2000": "size=2000 keys=20",
    "allkeys_tree": "size=81 kinds=26 style=corridors",
    "allkeys_cycles": "size=81 kinds=26 style=cycles",
}


@dataclass
class Measure:
    answer: str
    milliseconds: float
    mebibytes: float


@dataclass
class Row:
    name: str
    solver: Measure
    baseline: Measure | None

    @property
    def family(self) -> str:
        return re.sub(r"_\d$", "_*", self.name)

    @property
    def speed_up(self) -> float | None:
        return self.baseline.milliseconds / self.solver.milliseconds if self.baseline else None


def generate_mazes(ahc: Path, folder: Path) -> None:
    for family, settings in FAMILIES.items():
        options = [f"--set={setting}" for setting in (f"format={family.partition('_')[0]}", *settings.split())]
        for seed in range(MAZES_PER_FAMILY):
            maze = subprocess.check_output([ahc, "gen", "maze", f"--seed={seed}", *options], cwd=folder)
            (folder / f"{family}_{seed}.txt").write_bytes(maze)


def run_on(command: list[str], maze: Path) -> subprocess.CompletedProcess[str]:
    with maze.open("rb") as stdin:
        done = subprocess.run(command, stdin=stdin, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{maze}: {' '.join(command)} failed: {done.stderr.strip()}")
    return done


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: list[str], maze: Path, options: argparse.Namespace) -> Measure:
    clock = children_cpu_seconds if options.cpu else time.perf_counter

    def timed(words: list[str]) -> tuple[subprocess.CompletedProcess[str], float]:
        began = clock()
        return run_on(words, maze), clock() - began

    # A child's peak memory starts from its parent's, so the parent must be smaller than Python.
    first, first_seconds = timed([str(GNU_TIME), "--format", "%M", *command])
    repeats = min(MOST_RUNS, int(SECONDS_PER_FIGURE / first_seconds))
    seconds = [timed(command)[1] for _ in range(repeats)] or [first_seconds]
    return Measure(first.stdout.strip(), 1000 * statistics.median(seconds), int(first.stderr) / 1024)


def suits_baseline(maze: Path, maze_format: str) -> bool:
    grid = maze.read_text().partition("\n")[2]
    kinds = sum(key in grid for key in "0123456789P")
    return maze_format in ("gems", "anykey") and len(grid) << kinds <= MOST_BASELINE_STATES


def measure_row(maze: Path, options: argparse.Namespace) -> Row:
    maze_format = maze.name.partition("_")[0]
    command = [str(options.bin / "maze_solver"), "--format", maze_format, "--strategy", options.strategy]
    row = Row(maze.stem, measure(command, maze, options), None)
    if suits_baseline(maze, maze_format):
        row.baseline = measure([str(options.bin / "maze_baseline"), maze_format], maze, options)
        if row.baseline.answer != row.solver.answer:
            sys.exit(f"{maze}: the solver says {row.solver.answer}, the baseline {row.baseline.answer}")
    return row


def print_line(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |")


def print_mazes(rows: list[Row]) -> None:
    print_line("Maze", "Steps", "Solver ms", "Solver MiB", "Baseline ms", "Baseline MiB", "Speed-up")
    print_line("---", *["---:"] * 6)
    for row in rows:
        beside = ["too large", "", ""]
        if row.baseline:
            beside = [f"{row.baseline.milliseconds:.1f}", f"{row.baseline.mebibytes:.1f}", f"{row.speed_up:.1f}"]
        solver = row.solver
        print_line(f"`{row.name}`", solver.answer, f"{solver.milliseconds:.1f}", f"{solver.mebibytes:.1f}", *beside)


def print_families(rows: list[Row]) -> None:
    print_line("Family", "Median ms", "Slowest ms", "Most MiB", "Speed-up, geometric mean")
    print_line("---", *["---:"] * 4)
    for family, group in groupby(rows, lambda row: row.family):
        members = list(group)
        times = [row.solver.milliseconds for row in members]
        speed_ups = [row.speed_up for row in members if row.speed_up]
        print_line(f"`{family}`", f"{statistics.median(times):.1f}", f"{max(times):.1f}",
                   f"{max(row.solver.mebibytes for row in members):.1f}",
                   f"{statistics.geometric_mean(speed_ups):.1f}" if speed_ups else "")


def main() -> None:
    built = Path(os.environ.get("AHC_TEST_BIN", Path(__file__).resolve().parents[2] / "build" / "bin"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER", nargs="?")
    parser.add_argument("--bin", type=Path, default=built, help="the folder of maze_solver and maze_baseline")
    parser.add_argument("--strategy", default="auto")
    parser.add_argument("--cpu", action="store_true", help="CPU time instead of wall time, for a busy machine")
    options = parser.parse_args()
    if not GNU_TIME:
        parser.error("GNU time is needed; its package is named time, or gnu-time in Homebrew")
    for program in ("maze_solver", "maze_baseline"):
        if not (options.bin / program).exists():
            parser.error(f"{options.bin / program} is missing; build with -DAHC_BUILD_BENCHMARKS=ON")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.folder or Path(scratch)
        if not options.folder:
            generate_mazes(options.bin.resolve() / "ahc", folder)
        rows = [measure_row(maze, options) for maze in sorted(folder.glob("*.txt"))]
    if not rows:
        parser.error(f"{folder} has no *.txt files")
    print_mazes(rows)
    print()
    print_families(rows)


if __name__ == "__main__":
    main()
