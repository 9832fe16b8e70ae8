"""All of a user's commands take turns on the cores. Solvers here wait for files, so no test depends on speed."""
import os
import signal
import subprocess

import pytest
from conftest import Workspace
from contests import scores, toy
from test_verdicts import wait_until

pytestmark = pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="it needs Linux")


@pytest.fixture(autouse=True)
def one_core():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    yield
    os.sched_setaffinity(0, allowed)


def other_workspace(ws, name):
    other = Workspace(ws.path.parent / name)
    toy(other)
    return other


def hold_the_core(ws, **options):
    """A batch whose first case lasts until the file `go` exists."""
    toy(ws)
    batch = ws.start("batch", "--seeds", "0-2", "--cmd",
                     "touch began; until [ -e go ]; do sleep 0.01; done; echo holder >> ../log; echo 1", **options)
    wait_until((ws.path / "began").exists)
    return batch


def start_waiting(ws, *words):
    command = ws.start(*words, stderr=subprocess.PIPE, text=True)
    assert any("waiting for cores used by batch in work space" in line for line in command.stderr)
    return command


def log(ws):
    return (ws.path / "../log").read_text().split()


def test_commands_in_different_workspaces_never_run_cases_at_once(ws):
    spaces = [other_workspace(ws, f"w{number}") for number in range(4)]
    solver = "echo in >> ../log; sleep 0.01; echo out >> ../log; echo 1"
    batches = [space.start("batch", "--seeds", "0-9", "--cmd", solver) for space in spaces]
    assert [batch.wait() for batch in batches] == [0] * 4
    assert log(ws) == ["in", "out"] * 40


def test_a_single_case_goes_first_and_batches_take_turns(ws):
    other = other_workspace(ws, "other")
    other.ahc("batch", "--seeds", "0-2", "--cmd", "echo 1", "--no-best")
    holder = hold_the_core(ws)
    batch = start_waiting(other, "batch", "--seeds", "0-2", "--no-best", "--cmd", "echo batch >> ../log; echo 1")
    single = start_waiting(other, "run", 0, "--time-limit", 5, "--cmd", "echo single >> ../log; echo 1")
    ws.write("go", "")
    assert [command.wait() for command in (holder, batch, single)] == [0] * 3
    assert log(ws) == ["holder", "single", "batch", "holder", "batch", "holder", "batch"]


def test_a_build_waits_for_a_core(ws):
    other = other_workspace(ws, "other")
    toy(other, 'build = "echo build >> ../log"', 'solver = "echo 1"')
    holder = hold_the_core(ws)
    single = start_waiting(other, "run", 0)
    assert not (ws.path / "../log").exists()
    ws.write("go", "")
    assert holder.wait() == single.wait() == 0 and log(ws)[:2] == ["holder", "build"]


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTSTP, signal.SIGSTOP])
def test_a_killed_or_stopped_command_blocks_nobody(ws, number):
    holder = hold_the_core(ws)
    waiting = start_waiting(ws, "batch", "--name", "waits", "--cmd", "echo 3")
    for command in (waiting, holder):
        os.killpg(command.pid, number)
    ws.ahc("batch", "--name", "free", "--cmd", "echo 2")
    assert scores(ws, "free") == [2, 2]
    ws.write("go", "")
    for command in (waiting, holder):
        command.send_signal(signal.SIGCONT)
    assert {waiting.wait(), holder.wait()} == {-signal.SIGKILL if number == signal.SIGKILL else 0}


def test_a_stopped_build_blocks_no_other_build(ws):
    toy(ws, 'build = "if mkdir began; then sleep 100; fi"', 'solver = "echo 4"')
    first = ws.start("run", 0)
    wait_until((ws.path / "began").exists)
    os.killpg(first.pid, signal.SIGSTOP)
    try:
        assert ws.ahc("run", 0).stdout == "4\n"
    finally:
        os.killpg(first.pid, signal.SIGKILL)


def test_a_solver_or_a_build_may_call_ahc(ws):
    toy(ws, 'build = "ahc run 0 --no-build && ahc batch --cmd \'echo 1\'"', 'solver = "echo 5"')
    ws.ahc("batch")
    inner = 'env -i PATH="$PATH" AHC_SHARING_DIR="$AHC_SHARING_DIR" ahc run 0 --cmd "ahc run 0"'
    ws.ahc("batch", "--name", "outer", "--cmd", inner)
    assert scores(ws, "outer") == [5, 5]


def test_more_jobs_than_cores_all_run_at_once(ws):
    toy(ws)
    ws.ahc("batch", "--seeds", "0-3", "--jobs", 4, "--cmd",
           "echo >> here; until [ $(wc -l < here) -ge 4 ]; do sleep 0.01; done; echo 1")
    assert scores(ws, "last") == [1] * 4
