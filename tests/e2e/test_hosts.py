"""`--hosts` with the real GNU parallel, against real sshd processes on the loopback address."""
import os
import shutil
import signal
import sqlite3
import subprocess
import time
from collections import Counter

import pytest
from loopback_sshd import SSHD, LoopbackSshd

# An empty walk is a valid answer. It notes each start in the file that its first argument names.
SLOW_SOLVER = '#!/bin/sh\necho $$ >> "$1/starts"\nsleep "$2"\necho\n'
PATIENT = ["--time-limit", 100]


@pytest.fixture
def new_host(tmp_path, ws):
    # Installing it starts a server, so only `.ci/run` does that.
    if not SSHD:
        pytest.skip("sshd is not installed")
    ws.env["HOME"] = str(tmp_path)  # parallel keeps notes there
    started = []

    def start(**options):
        started.append(LoopbackSshd(tmp_path / f"host's {len(started)}", **options))
        return started[-1]

    yield start
    for host in started:
        host.kill()


def stored(ws, columns):
    with sqlite3.connect(ws.path / "results/ahc.db") as database:
        return database.execute(f"SELECT {columns} FROM results WHERE verdict IS NOT NULL").fetchall()


def wait_until(condition):
    deadline = time.monotonic() + 200
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def slow_solver(ws, seconds):
    ws.write("slow", SLOW_SOLVER, executable=True)
    return f"./slow '{ws.path}' {seconds}"


def starts(ws):
    return (ws.path / "starts").read_text().split() if (ws.path / "starts").exists() else []


def hosts_with_results(ws):
    try:
        return {host for (host,) in stored(ws, "host")}
    except sqlite3.OperationalError:
        return set()


@pytest.mark.sanitized
@pytest.mark.versions
def test_scores_equal_the_local_ones_and_a_case_stays_on_one_host(ws, new_host):
    first, second = new_host(), new_host()
    words = ["batch", "tiles", "--seeds", "0-59", "--strategy", "greedy,random", "--work", 500]
    ws.write("hosts.txt", f"\ufeff# ours\r\n1/{first.login} \r\n\r\n2/{second.login},1/:")
    ws.ahc(*words, "--name", "far", "--hosts", "hosts.txt")
    hosts_of_cases = set(stored(ws, "seed, host"))
    assert len(hosts_of_cases) == 60 and {host for _, host in hosts_of_cases} == {first.login, second.login, ""}
    assert first.logins_so_far() + second.logins_so_far() < 30
    ws.ahc(*words, "--name", "near")
    for strategy in ("greedy", "random"):
        far, near = ([case["score"] for case in ws.cases(f"{name}-{strategy}")] for name in ("far", "near"))
        assert far == near


@pytest.mark.versions
def test_a_host_killed_in_mid_batch_loses_no_case(ws, new_host):
    doomed, survivor = new_host(), new_host()
    batch = ws.start("batch", "tiles", "--seeds", "0-59", "--cmd", slow_solver(ws, 0.3), *PATIENT, "--hosts",
                     f"2/{doomed.login},2/{survivor.login}", stderr=subprocess.PIPE, text=True)
    wait_until(lambda: doomed.login in hosts_with_results(ws))
    doomed.kill()
    errors = batch.communicate(timeout=200)[1]
    assert batch.returncode == 0 and f"{doomed.port} was lost" in errors
    assert sorted(stored(ws, "seed, verdict")) == [(seed, "AC") for seed in range(60)]
    assert hosts_with_results(ws) == {doomed.login, survivor.login}


def test_with_every_host_lost_the_run_is_resumed_elsewhere(ws, new_host):
    doomed = new_host()
    batch = ws.start("batch", "tiles", "--seeds", "0-29", "--cmd", slow_solver(ws, 0.3), *PATIENT, "--name", "far",
                     "--hosts", f"1/{doomed.login}", stderr=subprocess.PIPE, text=True)
    wait_until(lambda: hosts_with_results(ws))
    doomed.kill()
    assert "ahc resume far" in batch.communicate(timeout=200)[1] and batch.returncode == 1
    ws.ahc("resume", "far", "--hosts", f"8/{new_host().login}")
    assert len(ws.cases("far")) == 30 and len(hosts_with_results(ws)) == 2
    ws.ahc("batch", "tiles", "--seeds", "0-29", "--cmd", "echo", *PATIENT)
    compared = ws.ahc("compare")
    assert "different hosts" in compared.stdout + compared.stderr


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.versions
def test_ending_ahc_ends_the_solvers_on_every_host(ws, new_host, how):
    batch = ws.start("batch", "tiles", "--seeds", "0-19", "--cmd", slow_solver(ws, 900), "--time-limit", 1000,
                     "--hosts", f"1/{new_host().login},1/:")
    wait_until(lambda: len(starts(ws)) >= 4)  # the first two were rehearsals
    os.killpg(batch.pid, how)
    batch.wait()
    wait_until(lambda: not any(os.path.exists(f"/proc/{solver}/cwd") for solver in starts(ws)))
    assert stored(ws, "seed") == []


def test_a_host_runs_no_more_jobs_at_once_than_it_was_given(ws, new_host):
    ws.write("counted", '#!/bin/sh\necho + >> "$1/log"\nsleep 0.1\necho - >> "$1/log"\necho\n', executable=True)
    ws.ahc("batch", "tiles", "--seeds", "0-39", "--cmd", f"./counted '{ws.path}'", *PATIENT, "--hosts",
           f"3/{new_host().login}")
    running = Counter()
    for mark in (ws.path / "log").read_text().split():
        running[mark] += 1
        assert running["+"] - running["-"] <= 3
    assert running["+"] == 41


def test_hosts_that_cannot_run_the_solver_are_named_before_the_batch(ws, new_host, tmp_path):
    bare = tmp_path / "bare"
    bare.mkdir()
    (bare / "sh").symlink_to(shutil.which("sh"))
    good, dead, stranger, without_rsync = new_host(), new_host(), new_host(), new_host(path=bare)
    dead.kill()
    (stranger.folder / "known_hosts").write_text("")
    hosts = ",".join(host.login for host in (good, dead, stranger, without_rsync))
    errors = ws.ahc("batch", "tiles", "--seeds", "0-3", "--strategy", "greedy", "--hosts", hosts).stderr
    for host, reason in [(dead, "refused"), (stranger, "Host key verification failed"), (without_rsync, "no rsync")]:
        assert any(f"{host.port} is not used" in line and reason in line for line in errors.splitlines())
    assert hosts_with_results(ws) == {good.login} and (stranger.folder / "known_hosts").read_text() == ""


def test_a_missing_parallel_gets_the_command_to_install_it(ws):
    ws.put_on_path("parallel", "")
    assert "install-packages" in ws.ahc("batch", "tiles", "--seeds", 0, "--hosts", ":", status=2).stderr


def test_a_failure_of_parallel_is_not_blamed_on_a_host(ws):
    ws.env["HOME"] = str(ws.path.parent)
    ws.put_on_path("parallel", '[ "$2" != --version ] || exec echo GNU parallel 1\necho "out of order" >&2; exit 255')
    errors = ws.ahc("batch", "tiles", "--seeds", 0, "--strategy", "greedy", "--hosts", ":", status=1).stderr
    assert "GNU parallel failed" in errors and "out of order" in errors and "lost" not in errors


def test_a_slip_in_a_file_of_hosts_names_its_line(ws):
    ws.write("hosts.txt", "2/:\n0/:\n")
    assert "hosts.txt:2" in ws.ahc("batch", "tiles", "--seeds", 0, "--hosts", "hosts.txt", status=2).stderr
