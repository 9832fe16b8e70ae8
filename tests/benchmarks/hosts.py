#!/usr/bin/env python3
"""Measures what `--hosts` costs, with two sshd processes on this machine, and prints a Markdown table.
Usage: tests/benchmarks/hosts.py [BIN]"""
import contextlib
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))
from loopback_sshd import LoopbackSshd  # noqa: E402

BIN = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent / "../../build/bin").resolve()
CASES = 2000
CASE_SECONDS = 2
JOBS_PER_HOST = 8
SLEEPERS_PER_HOST = 64
ROUNDS_OF_SLEEP = 10
REPEATS = 3
COUNTER = """import time
end, count = time.monotonic() + 1, 0
while time.monotonic() < end:
    count += sum(range(1000)) > 0
print(count)"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float  # of ahc, parallel and ssh; the hosts' processes are not its children


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def batch(folder: Path, cases: int, solver: str, where: list[str], time_limit: float = CASE_SECONDS) -> Cost:
    began, cpu_before = time.perf_counter(), children_cpu_seconds()
    subprocess.run([str(BIN / "ahc"), "batch", "tiles", "--seeds", f"1-{cases}", "--cmd", solver, "--time-limit",
                    str(time_limit), *where], cwd=folder, env={**os.environ, "HOME": str(folder)},
                   stdout=subprocess.DEVNULL, check=True)
    return Cost(time.perf_counter() - began, children_cpu_seconds() - cpu_before)


def median_cost(folder: Path, cases: int, where: list[str]) -> Cost:
    return sorted(batch(folder, cases, "echo", where) for _ in range(REPEATS))[REPEATS // 2]


def report(folder: Path, hosts: list[LoopbackSshd]) -> None:
    def on_hosts(jobs: int) -> list[str]:
        return ["--hosts", ",".join(f"{jobs}/{host.login}" for host in hosts)]

    batch(folder, CASES, "echo", on_hosts(JOBS_PER_HOST))  # generates the inputs, and copies the programs
    local = median_cost(folder, CASES, ["--jobs", str(JOBS_PER_HOST * len(hosts))])
    single = median_cost(folder, 1, on_hosts(JOBS_PER_HOST))
    spread = median_cost(folder, CASES, on_hosts(JOBS_PER_HOST))
    cpu_per_case = spread.cpu_seconds / CASES
    print("| What | Measured |\n|---|--:|")
    print(f"| A batch of one case on two hosts | {single.seconds:.2f} s |")
    print(f"| A case of `echo`, locally | {local.seconds / CASES * 1e3:.2f} ms |")
    print(f"| A case of `echo`, on two hosts that share this machine | {spread.seconds / CASES * 1e3:.2f} ms |")
    print(f"| The coordinator's CPU time for a case | {cpu_per_case * 1e3:.2f} ms |")
    print(f"| Cores that one core of it could feed with {CASE_SECONDS} s cases | {CASE_SECONDS / cpu_per_case:,.0f} |")

    seats = SLEEPERS_PER_HOST * len(hosts)
    asleep = batch(folder, seats * ROUNDS_OF_SLEEP, f"sleep {CASE_SECONDS}; echo", on_hosts(SLEEPERS_PER_HOST),
                   time_limit=2 * CASE_SECONDS)
    print(f"| {seats} jobs busy with {ROUNDS_OF_SLEEP} cases of `sleep {CASE_SECONDS}` each, start-up included "
          f"| {ROUNDS_OF_SLEEP * CASE_SECONDS / asleep.seconds:.0%} of the time |")


def report_slow_host(folder: Path, host: LoopbackSshd) -> None:
    """The host shares its only core with a busy loop. The score is how far a solver counts in a second."""
    def count(*options: str) -> float:
        done = subprocess.run([str(BIN / "ahc"), "batch", "--seeds", "0-9", "--jobs", "1", "--no-best", "--json",
                               *options], cwd=folder, env={**os.environ, "HOME": str(folder)}, capture_output=True)
        return float(json.loads(done.stdout)["runs"][0]["mean"])

    folder.mkdir()
    (folder / "main.py").write_text(COUNTER)
    (folder / "ahc.toml").write_text('[problems.count]\nobjective = "max"\ngenerator = "echo {seed}"\n'
                                     'scorer = "cat {answer}"\nsolver = "/usr/bin/python3 main.py"\n')
    unscaled, scaled = count(), count("--speed", "0.8")
    count("--speed", "0.8", "--hosts", host.login)  # measures this machine's pace
    with subprocess.Popen(["sh", "-c", "while :; do :; done"]) as loop:
        for process in (loop.pid, host.process.pid):
            os.sched_setaffinity(process, {0})
        share = count("--hosts", host.login) / unscaled
        print(f"| Work that a timed solver does on a host with half a core | {share:.0%} |")
        print(f"| The same with `--speed` | {count('--speed', '0.8', '--hosts', host.login) / scaled:.0%} |")
        loop.kill()


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name, contextlib.ExitStack() as cleanup:
        hosts = []
        for label in ("first", "second"):
            hosts.append(LoopbackSshd(Path(name, label)))
            cleanup.callback(hosts[-1].kill)
        Path(name, "workspace").mkdir()
        report(Path(name, "workspace"), hosts)
        report_slow_host(Path(name, "counting"), hosts[0])


if __name__ == "__main__":
    main()
