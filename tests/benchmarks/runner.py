#!/usr/bin/env python3
"""Measures what the runner itself costs, and prints a Markdown table. Usage: tests/benchmarks/runner.py [BIN]"""
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BIN = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent / "../../build/bin").resolve()
JOBS = os.cpu_count()
REPEATS = 5


def timed(command: str, folder: Path) -> tuple[float, float]:
    """Seconds and peak MiB of a shell command."""
    environment = {**os.environ, "PATH": f"{BIN}:{os.environ['PATH']}"}
    began = time.perf_counter()
    subprocess.run(["/usr/bin/time", "-f", "%M", "-o", "peak", "sh", "-c", command], cwd=folder, env=environment,
                   stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began, int((folder / "peak").read_text()) / 1024


def in_new_workspace(command: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        return timed(command, Path(folder))


def idle_batch(cases: int) -> str:
    return f"ahc batch tiles --seeds 1-{cases} --cmd true --jobs {JOBS}"


def report_cost_per_case(cases: int = 2000) -> None:
    xargs, fresh, known = [], [], []
    for _ in range(REPEATS):
        with tempfile.TemporaryDirectory() as name:
            xargs.append(timed(f"seq {cases} | xargs -P {JOBS} -n 1 true", Path(name))[0])
            fresh.append(timed(idle_batch(cases), Path(name))[0])
            known.append(timed(idle_batch(cases), Path(name))[0])
    floor = statistics.median(xargs)
    for label, times in [("`xargs -P`", xargs), ("`ahc batch`, generating its inputs", fresh),
                         ("`ahc batch`, inputs already stored", known)]:
        seconds = statistics.median(times)
        print(f"| A case of `true`: {label} | {seconds / cases * 1e3:.2f} ms ({seconds / floor:.1f} x) |")


def report_start(title: str, keys: str, files: dict[str, str], command: str = "ahc batch --seeds 0") -> None:
    """A whole command of one case, of a solver that is built already."""
    with tempfile.TemporaryDirectory() as name:
        for path, content in {**files, "ahc.toml": f"[problems.tiles]\n{keys}\n"}.items():
            Path(name, path).parent.mkdir(parents=True, exist_ok=True)
            Path(name, path).write_text(content)
        timed("ahc batch --seeds 0 2> errors", Path(name))
        seconds = statistics.median(timed(f"{command} 2> errors", Path(name))[0] for _ in range(REPEATS))
    print(f"| {title} | {seconds:.2f} s |")


def report_starts() -> None:
    clutter = {f"logs/{number}.log": "a line of a log\n" * 20 for number in range(10_000)}
    clutter |= {f"target/release/build/crate-{number // 10}/{number}.rs": "x" * 9999 for number in range(3000)}
    title = "A batch of one case, beside 10,000 logs and a `target/`"
    report_start(f"{title}: C++", 'build = "g++ -O2 main.cpp"\nsolver = "./a.out"',
                 {**clutter, "main.cpp": "#include <bits/stdc++.h>\nint main() {}\n"})
    report_start(f"{title}: `cargo run`", 'solver = "cargo run --release"',
                 {**clutter, "src/main.rs": "fn main() {}\n",
                  "Cargo.toml": '[package]\nname = "a"\nversion = "0.1.0"\n'})
    python, script = 'solver = "python3 main.py"', {"main.py": "import part\n", "part.py": ""}
    report_start(f"{title}: Python with a module", python, clutter | script)
    report_start(f"{title}: an old run of that", python, clutter | script, "ahc batch --seeds 0 --run 1")
    crowd = {f"note{number}.txt": "a note\n" for number in range(100_000)}
    report_start("A Python batch of one case, with 100,000 files in the top folder", python, crowd | script)


def main() -> None:
    print("| What | Measured |\n|---|--:|")
    report_cost_per_case()
    print(f"| 500 seeds of `greedy` | {in_new_workspace('ahc batch tiles --seeds 0-499 --strategy greedy')[0]:.2f} s |")
    report_starts()
    for cases in (1000, 10_000):
        print(f"| Peak memory of a batch of {cases:,} | {in_new_workspace(idle_batch(cases))[1]:.1f} MiB |")


if __name__ == "__main__":
    main()
