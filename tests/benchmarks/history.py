#!/usr/bin/env python3
"""Measures the commands on a history of 500 runs of 2,000 cases, and prints a Markdown table.

Usage: tests/benchmarks/history.py [--serve] [BIN]
With --serve it measures `ahc serve` instead, in Chromium. That needs Linux, and `npm ci`.
"""
import contextlib
import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(next((word for word in sys.argv[1:] if word != "--serve"), ROOT / "build/bin")).resolve()
RUNS, CASES, REPEATS = 500, 2000, 5
BATCH = "ahc batch tiles --set n=8 --cmd true"
COMMANDS = ["ahc runs -n 10", "ahc runs -n 10 --metric relative", "ahc runs -n 10 --metric log", "ahc runs",
            f"{BATCH} --seeds 1", "ahc show best --seed 1", "ahc compare best last~9", "ahc compare -n 10",
            "ahc compare", "ahc compare --format json", "ahc compare --where 'points/tiles>60'",
            "ahc compare --by si,sj", "ahc compare --by time", "ahc compare --per-seed", "ahc report --pictures 0"]


def timed(command: str, folder: Path) -> tuple[float, float]:
    """Seconds and peak MiB of a shell command."""
    environment = {**os.environ, "PATH": f"{BIN}:{os.environ['PATH']}"}
    began = time.perf_counter()
    subprocess.run(["/usr/bin/time", "-f", "%M", "-o", "results/peak", "sh", "-c", command], cwd=folder,
                   env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began, int((folder / "results/peak").read_text()) / 1024


def make_history(folder: Path) -> None:
    """Copies one real run inside the database. Scores vary, and are highest for the run in the middle."""
    (folder / "results").mkdir()
    timed(f"{BATCH} --seeds 1-{CASES}", folder)
    with contextlib.closing(sqlite3.connect(folder / "results/ahc.db")) as database, database:
        for run in range(2, RUNS + 1):
            database.execute("INSERT INTO runs SELECT ?1, 'run-' || ?1, problem, tools, objective, created, comment,"
                             " counts_for_best, origin, solver, conditions, planned FROM runs WHERE id = 1", [run])
            database.execute("INSERT INTO results SELECT ?, position, case_id, seed, file, verdict,"
                             " ? + random() % 5000, 1000 + random() % 999999 / 1e3, cpu_ms, peak_kib, message, host,"
                             " json_object('iters', CAST(abs(random() % 99999) AS TEXT)) FROM results WHERE run_id = 1",
                             [run, 60000 - 4 * abs(run - RUNS // 2)])
        database.execute("INSERT INTO run_snapshots SELECT id, snapshot FROM runs, run_snapshots WHERE id > 1")
        database.execute("INSERT INTO outputs SELECT run_id, position, x'', x'' FROM results"
                         " WHERE run_id > 1 AND position = 0")


def measure_server() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name) / "history"
        folder.mkdir()
        make_history(folder)
        timed("ahc runs", folder)
        subprocess.run(["node", ROOT / "tests/web/serve_benchmark.js", folder], check=True,
                       env={**os.environ, "AHC_TEST_BIN": str(BIN)})


def measure_commands() -> None:
    print("| Command | Seconds | MiB |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        make_history(Path(name))
        seconds, mebibytes = timed("ahc runs", Path(name))
        print(f"| The first command on results that it has not seen | {seconds:.2f} | {mebibytes:.0f} |")
        for command in COMMANDS:
            samples = [timed(command, Path(name)) for _ in range(REPEATS)]
            seconds, mebibytes = (statistics.median(values) for values in zip(*samples))
            print(f"| `{command}` | {seconds:.2f} | {mebibytes:.0f} |", flush=True)


if __name__ == "__main__":
    measure_server() if "--serve" in sys.argv else measure_commands()
