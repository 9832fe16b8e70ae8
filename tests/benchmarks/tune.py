#!/usr/bin/env python3
"""Tunes `anneal` from temperatures that are far too hot, and prints a Markdown table. It fails unless 40 trials come
within 1% of the shipped temperatures' score, with half of the cases pruned away. Usage: tests/benchmarks/tune.py [BIN]

A count of work stands in for a time limit, so the scores do not depend on the machine, and with one job the trials
repeat exactly. Only the seeds of the tuner's own last check are drawn afresh."""
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

BIN = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent / "../../build/bin").resolve()
ANNEAL = ["tiles", "--strategy", "anneal", "--work", "100000"]
POOR = {"hot": "1200", "cold": "120"}  # the top of their declared ranges
TRIALS = 40
TUNING_SEEDS = "1000-1049"
HELD_OUT_SEEDS = "2000-2099"
LARGEST_SHORTFALL = 0.01
LEAST_SAVED = 0.5


def ahc(folder: str, *words: str) -> str:
    return subprocess.run([str(BIN / "ahc"), *words], cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout


def as_options(parameters: dict[str, str]) -> list[str]:
    return [word for key, value in parameters.items() for word in ("--param", f"{key}={value}")]


def held_out_mean(folder: str, parameters: dict[str, str]) -> float:
    ahc(folder, "batch", *ANNEAL, *as_options(parameters), "--seeds", HELD_OUT_SEEDS)
    return float(json.loads(ahc(folder, "compare", "last", "--format", "json"))["runs"][0]["mean"])


def tune(folder: str) -> Any:
    return json.loads(ahc(folder, "tune", *ANNEAL, *as_options(POOR), "--space", "hot", "--space", "cold", "--seeds",
                          TUNING_SEEDS, "--trials", str(TRIALS), "--jobs", "1", "--json"))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        study = tune(folder)
        contenders = {"poor": POOR, f"after {TRIALS} trials": study["parameters"], "shipped": {}}
        poor, tuned, shipped = means = [held_out_mean(folder, parameters) for parameters in contenders.values()]
    print(f"| Temperatures | Mean on seeds {HELD_OUT_SEEDS} | Against the shipped |\n|---|--:|--:|")
    for (label, parameters), mean in zip(contenders.items(), means):
        values = "".join(f", {key}={value}" for key, value in parameters.items())
        print(f"| {label}{values} | {mean:,.0f} | {mean / shipped - 1:+.2%} |")
    saved = 1 - study["cases_run"] / study["cases_without_pruning"]
    print(f"\nPruning stopped {study['pruned']} trials, and saved {saved:.0%} of the cases.")
    if not poor < (1 - LARGEST_SHORTFALL) * shipped <= tuned or saved < LEAST_SAVED:
        sys.exit("The targets are missed.")


if __name__ == "__main__":
    main()
