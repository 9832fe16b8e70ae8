"""Solvers that misbehave get the judge's verdict, and leave nothing behind."""
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest


@pytest.fixture(params=["linux", "posix"])
def any_worker(request, ws):
    ws.env["AHC_WORKER_POSIX"] = str(int(request.param == "posix"))
    return ws


def python(code):
    return shlex.join([sys.executable, "-c", code])


def one_case(ws, command, *options):
    limit = [] if "--time-limit" in options else ["--time-limit", 60]
    done = ws.ahc("batch", "tiles", "--seeds", 0, "--cmd", command, *limit, *options, status=None)
    [case] = ws.cases()
    assert done.returncode == (0 if case["verdict"] == "AC" else 1)
    assert case["verdict"] == "AC" or case["verdict"] in done.stderr
    return case


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


@pytest.mark.parametrize("command, options, verdict, message", [
    ("echo L", [], "AC", ""),
    ("echo X", [], "WA", "Illegal output"),
    ("sleep 100", ["--time-limit", 0.2], "TLE", "0.2 s"),
    ("trap '' TERM; while :; do :; done", ["--time-limit", 0.2], "TLE", ""),
    ("echo L; exit 3", [], "RE", "exit status 3"),
    ("kill -SEGV $$", [], "RE", "SIGSEGV"),
    ("sh -c 'kill -ABRT $$'; exit $?", [], "RE", "SIGABRT"),
    ("yes", [], "OLE", "64 MiB"),
    (python("x = b'x' * (200 << 20)"), ["--memory-limit", 100], "MLE", "100 MiB"),
    (python("import mmap; x = mmap.mmap(-1, 500 << 20)"), ["--memory-limit", 100], "AC", ""),
    (r"printf 'L\377'; printf '\377' >&2", [], "WA", r"\xFF"),
    ("echo 'Score = 999' >&2; echo X", [], "WA", ""),
])
def test_verdicts(any_worker, command, options, verdict, message):
    case = one_case(any_worker, command, *options)
    assert case["verdict"] == verdict
    assert message in case["message"]
    assert (case["score"] is not None) == (verdict == "AC")


def test_a_crash_neither_stops_the_batch_nor_shows_old_scores(ws):
    ws.ahc("batch", "tiles", "--seeds", "0-3", "--cmd", "true")
    ws.ahc("batch", "tiles", "--seeds", "0-3", "--cmd", "read row _; [ $row != 1 ] || kill -SEGV $$", status=1)
    assert [(case["verdict"], case["score"] is None) for case in ws.cases()] == [("RE", True)] + [("AC", False)] * 3


def test_fail_fast_stops_at_the_first_failure(ws):
    ws.ahc("batch", "tiles", "--seeds", "0-50", "--cmd", "false", "--jobs", 1, "--fail-fast", status=1)
    assert len(ws.cases()) == 1


def test_a_child_left_behind_is_killed_and_does_not_delay_the_verdict(any_worker):
    assert one_case(any_worker, "sleep 1000 & echo $! > pid")["verdict"] == "AC"
    wait_until(lambda: not is_running(int((any_worker.path / "pid").read_text())))


def test_even_a_daemon_is_killed_but_no_bystander(ws):
    with subprocess.Popen(["sleep", "1000"]) as bystander:
        daemon = "(setsid sh -c 'sleep 1000 & echo $! > pid; wait' &); until [ -s pid ]; do sleep 0.01; done"
        assert one_case(ws, daemon)["verdict"] == "AC"
        assert not is_running(int((ws.path / "pid").read_text()))
        assert bystander.poll() is None
        bystander.kill()


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL])
def test_the_solver_ends_when_ahc_does(any_worker, sent):
    batch = any_worker.start("batch", "tiles", "--seeds", 0, "--time-limit", 100,
                             "--cmd", "sleep 1000 & echo $! > pid; wait")
    pid = any_worker.path / "pid"
    wait_until(lambda: pid.exists() and pid.read_text())
    os.killpg(batch.pid, sent)
    batch.wait()
    wait_until(lambda: not is_running(int(pid.read_text())))


def test_an_orphans_memory_counts(ws):
    hog = python("import time; x = b'x' * (200 << 20); time.sleep(100)")
    assert one_case(ws, f"({hog} &); sleep 100", "--memory-limit", 100)["verdict"] == "MLE"


def test_usage_is_the_solvers_own(ws):
    assert one_case(ws, "true", "--set", "n=700")["peak_kib"] < 5000
    busy = one_case(ws, python("import time\nx = b'x' * (50 << 20)\nwhile time.process_time() < 0.2: pass"))
    assert busy["peak_kib"] > 50 << 10 and busy["cpu_ms"] >= 200
    asleep = one_case(ws, "sleep 0.3")
    assert asleep["wall_ms"] >= 300 > 100 > asleep["cpu_ms"]


def test_a_million_calls_fit_on_the_stack(any_worker):
    any_worker.write("deep.cpp",
                     "int down(int n) { volatile char pad[64] = {}; return n ? down(n - 1) + pad[1] : 0; }\n"
                     "int main() { return down(1000000); }\n")
    any_worker.run("c++", "-O0", "deep.cpp", "-o", "deep")
    assert one_case(any_worker, "./deep")["verdict"] == "AC"


def test_a_flood_of_standard_error_keeps_its_start_and_its_end(ws):
    case = one_case(ws, "(echo first; yes | head -c 50000000; echo '[DATA] last = 1') >&2")
    assert (case["verdict"], case["data"]) == ("AC", {"last": "1"})
    shown = ws.ahc("show", "last", "--seed", 0).stdout
    assert "first" in shown and "bytes left out" in shown and len(shown) < 300_000
    assert (ws.path / "results/ahc.db").stat().st_size < 3 << 20


def test_a_fault_of_the_machine_is_not_the_solvers_and_can_be_retried(ws):
    assert one_case(ws, "mkdir once && kill -KILL $PPID; true")["verdict"] == "IE"
    assert ws.compare()["runs"][0]["failures"] == 0
    ws.ahc("resume", "last")
    assert ws.cases()[0]["verdict"] == "AC"


def test_the_debugger_command_reruns_the_frozen_solver(ws):
    solver = ws.write("solver", '#!/bin/sh\nread row column; echo "$1 $AHC_PARAM_k $column"\n', executable=True)
    one_case(ws, "./solver 'a b'", "--param", "k=v")
    solver.unlink()
    # Stands in for gdb, whose `run` also hands its text to a shell.
    ws.write("bin/gdb", '#!/bin/sh\neval "\\"\\$4\\" ${3#run}"\n', executable=True)
    ws.env["PATH"] = f"{Path(ws.path, 'bin')}:{ws.env['PATH']}"
    command = ws.ahc("show", "last", "--seed", 0).stdout.splitlines()[-1]
    assert ws.run("sh", "-c", command).stdout == "a b v 49\n"
