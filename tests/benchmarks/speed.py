#!/usr/bin/env python3
"""Measures what --speed adds to reading the clock, and how well ahc calibrate finds a stand-in judge's speed.

Usage: tests/benchmarks/speed.py [BIN]
"""
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

AHC = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent / "../../build/bin").resolve() / "ahc"
REPEATS = 5
JUDGES_FLAGS = ["-std=gnu++23", "-O2", "-march=native", "-ftrivial-auto-var-init=zero", "-flto=auto"]
READER = """#include <chrono>
#include <cstdio>
int main() { for (int read = 0; read < 20'000'000; ++read) std::chrono::steady_clock::now(); }
"""


def ahc(*words: str) -> Any:
    return json.loads(subprocess.run([AHC, *words, "--json"], capture_output=True, check=True).stdout)


def nanoseconds_per_read(speed: float) -> float:
    case = ahc("run", "tiles", "0", "--cmd", "./reader", "--speed", str(speed), "--time-limit", "30")
    return float(case["cpu_ms"]) * speed / 20


def line_of_judge(times_slower: int) -> str:
    """The stand-in judge has a faster clock. Pausing the program would also slow it by an unknown factor."""
    variables = {"LD_PRELOAD": str(AHC.with_name("ahc-clock.so")), "AHC_SPEED": str(1 / times_slower)}
    lines = [subprocess.check_output("./there", env=variables, text=True).strip() for _ in range(3)]
    return sorted(lines, key=lambda line: int(line.split()[-1]))[1]


def main() -> None:
    subprocess.run(["g++", "-O2", "-o", "reader", "-xc++", "-"], input=READER, text=True, check=True)
    pairs = [(nanoseconds_per_read(1), nanoseconds_per_read(0.5)) for _ in range(REPEATS)]
    print("A reading takes {:.1f} ns, and {:.1f} ns with --speed.".format(*map(statistics.median, zip(*pairs))))
    subprocess.run(["g++", *JUDGES_FLAGS, "-o", "there", ahc("calibrate")["file"]], check=True)
    for times_slower in (2, 3):
        speeds = [ahc("calibrate", line_of_judge(times_slower))["judges_speed"] for _ in range(REPEATS)]
        print(f"Errors for a judge that is {times_slower} times slower:",
              *(f"{speed * times_slower - 1:+.1%}" for speed in speeds))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["XDG_STATE_HOME"] = folder
        main()
