#!/usr/bin/env python3
"""Measures `ahc rank` on standings of 1,000 entrants and 3,000 cases, and prints a Markdown table.

Usage: tests/benchmarks/standings.py [BIN]
"""
import random
import statistics
import tempfile
from pathlib import Path

from history import timed

ENTRANTS, CASES, REPEATS = 1000, 3000, 5
TYPES = ["raw", "max", "min", "rank_max", "rank_min"]


def write_contest(folder: Path, rng: random.Random) -> str:
    """Makes a run for each objective, and returns the entrants' lines. Their scores have 11 digits."""
    table = 'generator = "echo {seed}"\nscorer = "cat {answer}"\nsolver = "cut -c 1-11"\n'
    (folder / "ahc.toml").write_text("".join(f'[problems.{goal}]\nobjective = "{goal}"\n{table}'
                                             for goal in ("max", "min")))
    (folder / "input.csv").write_text("file,seed,N,M\n" + "".join(
        f"{case:04},{rng.getrandbits(64)},{rng.randint(10, 99)},{rng.randint(1, 9)}\n" for case in range(CASES)))
    (folder / "results").mkdir()
    for goal in ("max", "min"):
        timed(f"ahc batch {goal} --seeds @input.csv --name {goal}", folder)
    return "".join(f"user{entrant}," + ",".join(str(rng.randrange(10**10, 10**11)) for _ in range(CASES)) + "\n"
                   for entrant in range(ENTRANTS))


def main() -> None:
    print("| Score type | Seconds | With `--by N,M` | MiB |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        entrants = write_contest(folder, random.Random(1))
        for kind in TYPES:
            (folder / "result.csv").write_text(f"{kind},,\n{entrants}")
            command = f"ahc rank {'min' if kind.endswith('min') else 'max'} --standings ."
            samples = [[timed(command + option, folder) for _ in range(REPEATS)] for option in ("", " --by N,M")]
            plain, grouped = (statistics.median(seconds for seconds, _ in some) for some in samples)
            peak = max(mebibytes for some in samples for _, mebibytes in some)
            print(f"| `{kind}` | {plain:.2f} | {grouped:.2f} | {peak:.0f} |", flush=True)


if __name__ == "__main__":
    main()
