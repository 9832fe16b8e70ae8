#!/usr/bin/env python3
"""Tunes the solvers of synthetic.py with 3,000 runs each, and prints two Markdown tables.

Usage: tests/benchmarks/formulas/measure.py [REPEATS], with `ahc` on PATH. The scores of the tuned parameters are
measured without noise, on 300 other inputs. It fails unless the smooth solvers close 85% of the gap on average.
"""
import json
import math
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from synthetic import COUNTS, best_logs, loss

RUNS = 3000
CASES_OF_A_TRIAL = 20
SMOOTH = {"powers", "twenty", "jumps", "lopsided"}
CONTEST = """[problems.synthetic]
objective = "max"
time_limit = 10
seeds = "0-299"
features = ["N", "M", "junk"]
generator = "awk 'BEGIN { srand({seed} + 1); print int(10 + 191 * rand()), int(2 + 19 * rand()), rand() }'"
scorer = "cat {answer}"
"""


def ahc(folder: str, *words: object) -> Any:
    done = subprocess.run(["ahc", *map(str, words), "--json"], cwd=folder, capture_output=True, text=True)
    result = json.loads(done.stdout)
    return result if "error" not in result else sys.exit(result["error"])


def options(name: str, values: dict[str, str]) -> list[str]:
    return [f"--{name}={key}={value}" for key, value in values.items()]


def best_constants(shape: str, inputs: list[dict[str, float]]) -> dict[str, str]:
    """Each parameter's loss is its own, so each is searched alone."""
    bests = [best_logs(shape, case["N"], case["M"]) for case in inputs]

    def worth(index: int, log: float) -> float:
        return sum(math.exp(-loss(shape, index, log - best[index])) for best in bests)

    return {f"p{index:02}": str(math.exp(max((step / 50 for step in range(460)), key=lambda log: worth(index, log))))
            for index in range(COUNTS[shape])}


class Trial:
    """One solver in a workspace of its own. Every third parameter is a whole number."""

    def __init__(self, folder: str, shape: str, depends: bool) -> None:
        Path(folder, "ahc.toml").write_text(CONTEST)
        Path(folder, "main.py").write_text(Path(__file__).with_name("synthetic.py").read_text())
        self.folder, self.solver = folder, ["--cmd", f"{sys.executable} -S main.py {shape} {depends:d}"]
        keys = [f"p{index:02}" for index in range(COUNTS[shape])]
        space = {key: "1..10000:log" if index % 3 == 1 else "1..1e4:log" for index, key in enumerate(keys)}
        defaults = {key: str([10, 1000, 30][index % 3]) for index, key in enumerate(keys)}
        self.study = ["tune", *self.solver, *options("space", space), *options("param", defaults)]

    def loss_of(self, parameters: dict[str, str]) -> float:
        batch = ahc(self.folder, "batch", *self.solver, *options("param", parameters), "--param=noise=no", "--no-best")
        return float(1 - batch["runs"][0]["mean"] / 1e9)

    def by_regression(self, repeat: int, *more: str) -> dict[str, str]:
        return dict(ahc(self.folder, *self.study, "--runs", RUNS, "--rng-seed", repeat, *more)["parameters"])

    def by_trials(self, repeat: int) -> dict[str, str]:
        words = [*self.study, "--seeds", f"1000-{999 + CASES_OF_A_TRIAL}", "--rng-seed", repeat, "--fresh", 0]
        study = {"trials": 0, "cases_run": 0}
        while study["cases_run"] < RUNS - 5 * CASES_OF_A_TRIAL:
            more = (RUNS - study["cases_run"]) // CASES_OF_A_TRIAL
            study = found = ahc(self.folder, *words, "--trials", study["trials"] + more)
        return dict(found["parameters"])


def measure_formulas(repeats: int) -> bool:
    print("| Solver | Parameters | Gap | Closed, mean | Closed, worst | Formulas with `junk` |")
    print("|---|--:|--:|--:|--:|--:|")
    is_met = True
    for shape, count in COUNTS.items():
        with tempfile.TemporaryDirectory() as folder:
            trial = Trial(folder, shape, depends=True)
            found = [trial.by_regression(repeat, "--by", "N,M,junk") for repeat in range(repeats)]
            losses = [trial.loss_of(parameters) for parameters in found]
            gap = trial.loss_of(best_constants(shape, [case["features"] for case in ahc(folder, "show")["cases"]]))
        closed = [1 - lost / gap for lost in losses]
        junk = sum("junk" in text for parameters in found for text in parameters.values())
        mean = statistics.mean(closed)
        print(f"| {shape} | {count} | {gap:.2%} | {mean:.0%} | {min(closed):.0%} | {junk} |", flush=True)
        is_met &= shape not in SMOOTH or mean >= 0.85
    return is_met


def measure_constants() -> None:
    print("\n| Solver | Loss with `--runs` | Loss with `--trials` |\n|---|--:|--:|")
    for shape in ("powers", "twenty", "lopsided", "corners", "cliff"):
        with tempfile.TemporaryDirectory() as folder:
            trial = Trial(folder, shape, depends=False)
            losses = [trial.loss_of(trial.by_regression(0)), trial.loss_of(trial.by_trials(0))]
        print(f"| {shape} | {losses[0]:.3%} | {losses[1]:.3%} |", flush=True)


if __name__ == "__main__":
    REPEATS = int(sys.argv[1]) if len(sys.argv) > 1 else 3
    IS_MET = measure_formulas(REPEATS)
    measure_constants()
    sys.exit(0 if IS_MET else "The target is missed.")
