#!/usr/bin/env python3
"""Measures what --speed adds to reading the clock, and how well ahc calibrate finds a stand-in judge's speed.

Usage: tests/benchmarks/speed.py [BIN]
"""
import itertools
import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

AHC = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent / "../../build/bin").resolve() / "ahc"
REPEATS = 5
PERIOD_SECONDS = 0.03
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
    """The stand-in judge lets the program run for only one period of every `times_slower`."""
    with subprocess.Popen("./there", stdout=subprocess.PIPE, text=True) as program:
        began = time.monotonic()
        for period in itertools.takewhile(lambda _: program.poll() is None, itertools.count()):
            program.send_signal(signal.SIGSTOP if period % times_slower else signal.SIGCONT)
            time.sleep(max(0, began + (period + 1) * PERIOD_SECONDS - time.monotonic()))
        return program.communicate()[0].strip()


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
