"""`--cloud` with the real Lithops: its localhost backend, and its Lambda handler with a store on loopback."""
import json
import os
import re
import signal
import subprocess
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from conftest import ROOT
from contests import scores, toy
from loopback_store import MINIO, PASSWORD, LoopbackStore
from test_hosts import hosts_with_results, slow_solver, starts, stored, wait_until

LOCALHOST = ["--cloud", "localhost"]
LAMBDA = ["--cloud", "aws_lambda", "--jobs", 3]

# The first time on each seed, it kills its ancestor of that degree: itself, our worker, the chunk, or Lithops' two.
KILLER = """#!/bin/sh
read -r seed
victim=$$
for _ in $(seq "$seed"); do victim=$(ps -o ppid= -p $victim); done
if [ "$AHC_TIME_LIMIT" != 1 ] && mkdir "$1/killed-$seed"; then
  [ "$seed" != 4 ] || victim=-$((victim))
  env kill -KILL -- $victim
  sleep 1
fi
echo $((seed + 1))
"""


@pytest.fixture
def cloud(ws, tmp_path):
    """No configuration of the user's is read."""
    ws.env.setdefault("XDG_CACHE_HOME", str(Path.home() / ".cache"))
    ws.env = {key: value for key, value in ws.env.items() if not key.startswith(("LITHOPS", "AWS"))}
    ws.env.update(HOME=str(tmp_path), LITHOPS_CONFIG_FILE=str(tmp_path / "lithops.yaml"), TMPDIR=str(tmp_path / "tmp"))
    (tmp_path / "tmp").mkdir()
    return tmp_path / "lithops.yaml"


@pytest.fixture
def store(ws, cloud, tmp_path):
    if not MINIO:
        pytest.skip("MinIO is not installed")
    server = LoopbackStore(tmp_path / "store")
    cloud.write_text(json.dumps(server.configuration()))
    (tmp_path / "calls").mkdir()
    ws.env.update(PYTHONPATH=str(ROOT / "tests/fixtures/stand_in_lambda"), STAND_IN_LAMBDA=str(tmp_path / "calls"))
    yield server
    server.kill()


def leftovers(ws):
    return list(Path(ws.env["TMPDIR"]).iterdir())


@pytest.mark.sanitized
def test_scores_equal_the_local_ones_and_nothing_is_left(ws, cloud):
    words = ["batch", "tiles", "--seeds", "0-11", "--strategy", "greedy,random", "--work", 500]
    assert re.search(r"may use \d+ core-seconds", ws.ahc(*words, "--name", "far", *LOCALHOST).stderr)
    assert hosts_with_results(ws) == {"localhost"} and leftovers(ws) == []
    ws.ahc(*words, "--name", "near")
    assert all(scores(ws, f"far-{name}") == scores(ws, f"near-{name}") for name in ("greedy", "random"))


def test_killed_workers_lose_no_case_and_fail_no_solver(ws, cloud):
    toy(ws)
    ws.write("killer", KILLER, executable=True)
    ws.ahc("batch", "--seeds", "0-4", "--cmd", f"./killer '{ws.path}'", "--time-limit", 3, "--jobs", 5, *LOCALHOST)
    assert scores(ws) == [1, 2, 3, 4, 5] and len(list(ws.path.glob("killed-*"))) == 5 and leftovers(ws) == []


def test_ctrl_c_ends_the_work_and_resume_finishes_it(ws, cloud):
    batch = ws.start("batch", "tiles", "--seeds", "0-7", "--cmd", slow_solver(ws, 0.3), "--time-limit", 20, *LOCALHOST,
                     stderr=subprocess.PIPE, text=True)
    wait_until(lambda: hosts_with_results(ws))
    os.killpg(batch.pid, signal.SIGINT)
    assert "ahc resume slow --cloud localhost" in batch.communicate(timeout=200)[1]
    wait_until(lambda: not leftovers(ws))
    assert len(ws.cases()) < 8
    ws.ahc("resume", "last", *LOCALHOST)
    assert sorted(stored(ws, "seed, verdict")) == [(seed, "AC") for seed in range(8)]


@pytest.mark.parametrize("words, least", [
    (["batch", "--seeds", "0-299", "--param", "x=" + ",".join(map(str, range(100)))], 300 * 100 * 2),
    (["batch", "--seeds", "0-299", "--set", "N=" + ",".join(map(str, range(100)))], 300 * 100 * 2),
    (["duel", "--cmd", "echo 2", "--max-seeds", 20_000], 2 * 20_000 * 2),
    (["tune", "--space", "x=1..9", "--runs", 40_000], 40_000 * 2)])
def test_a_command_that_may_cost_too_much_is_refused_before_it_starts(ws, cloud, words, least):
    toy(ws)
    errors = ws.ahc(words[0], "--cmd", "echo 1", *words[1:], "--time-limit", 2, *LOCALHOST, status=2).stderr
    assert least <= int(re.search(r"give --cloud-limit (\d+)", errors)[1]) < 1.3 * least and stored(ws, "seed") == []


def test_the_limit_that_the_message_names_is_enough(ws, cloud):
    toy(ws)
    words = ["batch", "--cmd", "echo 1", "--time-limit", 20, *LOCALHOST, "--cloud-limit"]
    ws.ahc(*words, re.search(r"give --cloud-limit (\d+)", ws.ahc(*words, 5, status=2).stderr)[1])
    assert scores(ws) == [1, 1]


def test_tuning_without_a_number_of_runs_stops_at_the_limit(ws, cloud):
    toy(ws)
    errors = ws.ahc("tune", "--cmd", "sleep 0.1; echo $AHC_PARAM_x", "--param", "x=1", "--space", "x=1..9",
                    "--timeout", "1h", "--time-limit", 2, *LOCALHOST, "--cloud-limit", 3, status=1).stderr
    assert "3 core-seconds is used up" in errors


def test_a_missing_lithops_gets_the_command_to_install_it(ws, cloud, tmp_path):
    ws.env["PYTHONPATH"] = str(ws.write(tmp_path / "broken/lithops.py", "raise ImportError('not here')").parent)
    assert "install-packages cloud" in ws.ahc("batch", "tiles", "--seeds", 0, *LOCALHOST, status=2).stderr


@pytest.mark.parametrize("backend, text, cause", [
    ("aws_lambda", "", "execution_role"), ("no_such", "", "no_such"),
    ("aws_lambda", "aws:\n  secret_access_key: *a-secret\n", 'lithops.yaml", line 2'),
    ("localhost", "localhost: {runtime_timeout: 0.5}", "more than runtime_timeout"),
    ("localhost", "lithops: {storage: a-secret}\nother: {password: a-secret}", "***")])
def test_a_bad_configuration_is_explained_without_its_secrets(ws, cloud, backend, text, cause):
    cloud.write_text(text)
    errors = ws.ahc("batch", "tiles", "--seeds", 0, "--cloud", backend, status=2).stderr
    assert cause in errors and "a-secret" not in errors


def test_on_lambda_uploads_are_private_and_removed_and_secrets_stay_there(ws, store, tmp_path):
    toy(ws)
    ws.write("solver", 'read -r seed; env >&2; [ $seed != 1 ] || until [ -e "$1/go" ]; do sleep 0.1; done; echo 7')
    batch = ws.start("batch", "--seeds", "0-4", "--cmd", f"sh solver '{ws.path}'", "--time-limit", 100, *LAMBDA,
                     stderr=subprocess.PIPE, text=True)
    wait_until(lambda: hosts_with_results(ws))
    [payload] = [key for key in store.uploads() if re.fullmatch(r"lithops.jobs/ahc-[^/]*", key)]
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{store.url}/cases/{payload}")
    ws.write("go", "")
    shown = batch.communicate(timeout=200)[1] + ws.ahc("show", "last", 0).stdout
    assert batch.returncode == 0 and scores(ws) == [7] * 5 and store.uploads() == [] and leftovers(ws) == []
    assert "AHC_TIME_LIMIT" in shown and PASSWORD not in shown and "roles-secret" not in shown
    events = list((tmp_path / "calls").glob("*.json"))
    assert len(events) == 6 and all(event.stat().st_size < 256_000 for event in events)
    assert json.loads(events[0].read_text())["runtime_memory"] >= 1769


def test_on_lambda_ctrl_c_starts_no_more_and_late_results_are_removed(ws, store):
    batch = ws.start("batch", "tiles", "--seeds", "0-39", "--cmd", slow_solver(ws, 4), "--time-limit", 20, *LAMBDA)
    wait_until(lambda: len(starts(ws)) == 1 + 3)  # the first was the rehearsal
    os.killpg(batch.pid, signal.SIGINT)
    batch.wait()
    wait_until(lambda: not leftovers(ws))
    wait_until(lambda: ws.run("pgrep", "-f", ws.env["STAND_IN_LAMBDA"], status=None).returncode == 1)
    assert len(starts(ws)) < 1 + 2 * 3 + 1 and store.uploads() == []


def test_on_lambda_a_call_that_is_lost_or_runs_twice_counts_once(ws, store, cloud):
    ws.env["STAND_IN_DELIVERIES"] = "1 2 0"
    del ws.env["LITHOPS_CONFIG_FILE"]
    cloud.rename(ws.path / ".lithops_config")
    ws.ahc("batch", "tiles", "--seeds", "0-2", "--cmd", slow_solver(ws, 1), "--time-limit", 3, *LAMBDA)
    assert sorted(stored(ws, "seed, verdict")) == [(0, "AC"), (1, "AC"), (2, "AC")] and len(starts(ws)) > 1 + 3
