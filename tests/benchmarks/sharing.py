#!/usr/bin/env python3
"""Measures eight commands at once against one batch. Usage: tests/benchmarks/sharing.py [BIN]"""
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

AHC = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent / "../../build/bin").resolve() / "ahc"
CORES = os.cpu_count() or 1
COMMANDS = 8
REPEATS = 5
SOLVER = """#include <chrono>
#include <cstdio>
#include <cstdlib>
int main(int, char** argv) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(std::atoi(argv[1]));
  long iterations = 0;
  while (std::chrono::steady_clock::now() < end) ++iterations;
  std::fprintf(stderr, "[DATA] iterations = %ld\\n", iterations);
}
"""


def measure(solver: str, commands: int, cases: int) -> tuple[float, float]:
    """A case's mean iterations, and the share of the cores' time in which a solver ran. Each has its own workspace."""
    with tempfile.TemporaryDirectory() as parent:
        began = time.perf_counter()
        batches = [subprocess.Popen([AHC, "batch", "tiles", "--seeds", f"1-{cases // commands}", "--cmd", solver,
                                     "--json"], cwd=tempfile.mkdtemp(dir=parent), stdout=subprocess.PIPE,
                                    stderr=subprocess.DEVNULL) for _ in range(commands)]
        runs = [json.loads(batch.communicate()[0])["runs"][0] for batch in batches]
        seconds = time.perf_counter() - began
    busy_seconds = sum(run["mean_ms"] * run["cases"] for run in runs) / 1e3
    return statistics.mean(run["data"]["iterations"] for run in runs), busy_seconds / seconds / CORES


def main() -> None:
    print("| A case takes | Iterations, against one batch | Cores busy, one batch | Cores busy, eight commands |")
    print("|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["g++", "-O2", "-o", f"{folder}/count", "-xc++", "-"], input=SOLVER, text=True, check=True)
        for milliseconds in (50, 500):
            cases = COMMANDS * CORES * 1000 // milliseconds
            pairs = [[measure(f"{folder}/count {milliseconds}", commands, cases) for commands in (1, COMMANDS)]
                     for _ in range(REPEATS)]
            ratio = statistics.median(shared[0] / alone[0] for alone, shared in pairs)
            busy = [statistics.median(pair[side][1] for pair in pairs) for side in (0, 1)]
            print(f"| {milliseconds} ms | {ratio - 1:+.1%} | {busy[0]:.1%} | {busy[1]:.1%} |", flush=True)


if __name__ == "__main__":
    main()
