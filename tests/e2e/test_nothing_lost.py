"""Runs outlast rebuilds, kills, full disks and each other."""
import os
import random
import resource
import signal
import sqlite3
import subprocess
import time

import pytest
from test_verdicts import wait_until

DATABASE = "results/ahc.db"


def solver_script(answer):
    return f"#!/bin/sh\necho {answer}\n"


def test_rebuilding_during_a_batch_changes_nothing(ws):
    ws.write("new", solver_script("X"))
    ws.write("solver", "#!/bin/sh\ncat new > solver\necho\n", executable=True)
    ws.ahc("batch", "tiles", "--seeds", "0-5", "--jobs", 1, "--cmd", "./solver", "--name", "old")
    ws.ahc("batch", "--seeds", "6-7", "--run", "old")
    ws.ahc("batch", "tiles", "--seeds", "6-7", "--cmd", "./solver", status=1)


def test_scripts_are_frozen_wherever_the_command_names_them(ws):
    ws.write("sub dir/helper.sh", "echo\n")
    script = ws.write("sub dir/main.sh", '. "$(dirname "$0")/helper.sh"\n')
    ws.write("log", "")
    ws.ahc("batch", "tiles", "--seeds", 0, "--cmd", "cd 'sub dir' && sh main.sh && echo ran >> ../log", "--name", "old")
    script.write_text("exit 1")
    ws.ahc("run", 0, "--run", "old")
    assert (ws.path / "log").read_text() == "ran\n"
    assert [path.read_text() for path in ws.path.glob("results/copies/**/log")] == ["ran\n"]


def test_files_listed_in_the_configuration_are_frozen_too(ws):
    ws.write("ahc.toml", '[problems.tiles]\nsolver = "sh solver.sh"\nfreeze = ["data"]\n')
    ws.write("solver.sh", "cat data/answer\n")
    ws.write("data/answer", "L")
    ws.ahc("batch", "--seeds", 0)
    ws.write("data/answer", "X")
    assert ws.ahc("run", 0, "--run", "last").stdout == "L"


def test_sources_come_back_and_git_is_left_alone(ws):
    ws.run("git", "init", "-q")
    ws.write("main.cpp", "staged")
    ws.run("git", "add", "main.cpp")
    ws.write("main.cpp", "uncommitted")
    ws.write("lib/untracked.hpp", "untracked")
    ws.write(".gitignore", "ignored/\n")
    for folder in ["tools/target", ".venv", "ignored"]:
        for number in range(12):
            ws.write(f"{folder}/{number}.rs", "x" * 1_000_000)
    git_files = {path: path.read_bytes() for path in (ws.path / ".git").rglob("*") if path.is_file()}

    assert ws.ahc("batch", "tiles", "--seeds", 0, "--cmd", "true").stderr == ""
    assert git_files == {path: path.read_bytes() for path in (ws.path / ".git").rglob("*") if path.is_file()}
    assert (ws.path / DATABASE).stat().st_size < 3 << 20
    ws.write("main.cpp", "later")
    ws.ahc("source", "last", "--out", "old")
    assert (ws.path / "old/main.cpp").read_text() == "uncommitted"
    assert (ws.path / "old/lib/untracked.hpp").read_text() == "untracked"
    assert "does not overwrite files" in ws.ahc("source", "last", "--out", "old", status=2).stderr


def test_a_hundred_kills_lose_no_finished_case(ws):
    rng = random.Random(1)
    count, jobs = 1500, 2
    ws.write("solver", "#!/bin/sh\necho >> started\nsleep 0.01\n", executable=True)
    process = ws.start("batch", "tiles", "--seeds", f"1-{count}", "--set", "n=3", "--cmd", "./solver", "--jobs", jobs,
                       "--time-limit", 60)
    wait_until((ws.path / "started").exists)
    ws.write("other", solver_script("X"), executable=True).replace(ws.path / "solver")
    finished = []
    for _ in range(100):
        time.sleep(rng.uniform(0, 0.12))
        os.killpg(process.pid, rng.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGINT]))
        assert process.wait() < 0
        now = ws.cases()
        assert {str(case) for case in finished} <= {str(case) for case in now}
        finished = now
        process = ws.start("resume", "last")
    assert process.wait() == 0
    assert [(case["seed"], case["verdict"]) for case in ws.cases()] == [(seed, "AC") for seed in range(1, count + 1)]
    # Only the cases that were running at a kill ran twice.
    assert len((ws.path / "started").read_text()) <= count + 100 * jobs
    assert list((ws.path / "results/work").iterdir()) == []


def test_ctrl_c_says_how_to_go_on(ws):
    batch = ws.start("batch", "tiles", "--seeds", "0-9", "--cmd", "echo > started; sleep 1", "--name", "my run",
                     stderr=subprocess.PIPE)
    wait_until((ws.path / "started").exists)
    os.killpg(batch.pid, signal.SIGINT)
    assert b"ahc resume 'my run'" in batch.communicate()[1]


def test_a_full_disk_keeps_what_was_finished(ws):
    def fill_disk_early():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3 << 20, 3 << 20))
    done = ws.ahc("batch", "tiles", "--seeds", "1-100", "--set", "n=3", "--cmd", "seq 20000 >&2", status=1,
                  preexec_fn=fill_disk_early)
    assert "disk" in done.stderr and "ahc resume" in done.stderr
    assert 0 < len(ws.cases()) < 100
    ws.ahc("resume", "last")
    assert [case["verdict"] for case in ws.cases()] == ["AC"] * 100


def test_batches_and_comparisons_at_once(ws):
    batches = [ws.start("batch", "tiles", "--seeds", "0-199", "--set", "n=5", "--cmd", "true") for _ in range(3)]
    wait_until(lambda: ws.ahc("runs", "--names").stdout)
    while any(batch.poll() is None for batch in batches):
        ws.compare()
    assert [batch.returncode for batch in batches] == [0, 0, 0]
    assert [(run["cases"], run["wins"]) for run in ws.compare()["runs"]] == [(200, 200)] * 3


def make_newer(path):
    database = sqlite3.connect(path)
    database.execute("PRAGMA user_version = 999")
    database.close()


@pytest.mark.parametrize("spoil, message", [
    (make_newer, "newer"),
    (lambda path: path.write_bytes(b"some text, and no database at all"), "damaged"),
    (lambda path: path.write_bytes(path.read_bytes()[:20000]), "damaged"),
    (lambda path: path.write_bytes(path.read_bytes()[:8192].ljust(path.stat().st_size, b"\xff")), "damaged"),
])
def test_a_damaged_or_newer_database_is_left_untouched(ws, spoil, message):
    ws.ahc("batch", "tiles", "--seeds", "0-3", "--cmd", "true")
    path = ws.path / DATABASE
    spoil(path)
    before = path.read_bytes()
    for words in [["runs"], ["rm", "last"], ["batch", "tiles", "--seeds", 9, "--cmd", "true"]]:
        stderr = ws.ahc(*words, status=2).stderr
        assert message in stderr and DATABASE in stderr
    assert path.read_bytes() == before


def test_rm_frees_the_space_and_spares_other_runs(ws):
    ws.ahc("batch", "tiles", "--seeds", "0-1", "--cmd", "true", "--name", "small")
    small = (ws.path / DATABASE).stat().st_size
    ws.ahc("batch", "--seeds", "0-199", "--strategy", "greedy", "--name", "large")
    assert (ws.path / DATABASE).stat().st_size > small + (3 << 20)
    assert "did you mean 'large'" in ws.ahc("rm", "small", "larg", status=2).stderr
    ws.ahc("rm", "large")
    assert (ws.path / DATABASE).stat().st_size < small + (1 << 18)
    assert ws.ahc("show", "small", "--seed", 0, "--input").stdout.startswith("1 49\n")
