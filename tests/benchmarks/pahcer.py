#!/usr/bin/env python3
"""Times `ahc batch` beside `pahcer run`, and prints a Markdown table. Usage: tests/benchmarks/pahcer.py PROJECT...

Each PROJECT is a pahcer project, and is copied first. `ahc` and `pahcer` must be on PATH. For a fair race, its solver
and tools are built, it has no compile steps, and its test steps call the tools without Cargo.
"""
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

REPEATS = 5


def seconds_of(command: str, folder: Path) -> float:
    began = time.perf_counter()
    subprocess.run(command.split(), cwd=folder, capture_output=True, check=True)
    return time.perf_counter() - began


def require_same_scores(folder: Path) -> None:
    theirs = json.loads(max(folder.glob("*/json/result_*.json")).read_text())["total_score"]
    cases = subprocess.check_output(["ahc", "export", "last"], cwd=folder).splitlines()
    if sum(json.loads(case)["score"] for case in cases) != theirs:
        sys.exit(f"{folder.name}: the two total scores differ")


def race(project: Path) -> None:
    pahcer, generating, stored = [], [], []
    with tempfile.TemporaryDirectory() as scratch:
        ignored = shutil.ignore_patterns("ahc.toml", "results", "json", "best_scores.json")
        folder = Path(shutil.copytree(project, Path(scratch, project.name), ignore=ignored))
        seconds_of("ahc init --from pahcer_config.toml", folder)
        for _ in range(REPEATS):
            pahcer.append(seconds_of("pahcer run", folder))
            for database in folder.glob("results/ahc.db*"):
                database.unlink()
            generating.append(seconds_of("ahc batch", folder))
            stored.append(seconds_of("ahc batch", folder))
        require_same_scores(folder)
    peer = statistics.median(pahcer)
    medians = statistics.median(stored), statistics.median(generating)
    ours = [f"{seconds:.2f} s ({seconds / peer:.2f} x)" for seconds in medians]
    print(f"| {project.name} | {peer:.2f} s | {ours[0]} | {ours[1]} |", flush=True)


print("| Project | `pahcer run` | `ahc batch` | `ahc batch`, generating its inputs too |\n|---|--:|--:|--:|")
for argument in sys.argv[1:]:
    race(Path(argument).resolve())
