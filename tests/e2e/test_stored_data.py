"""What a released version stored opens whole. Never regenerate a fixture: add the next version's beside it."""
import json
import os
import platform
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from conftest import ROOT

pytestmark = pytest.mark.sanitized


def holds(now, then):
    """Later versions may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == (pytest.approx(then) if isinstance(then, float) else then)


@pytest.fixture
def stored(ws):
    (ws.path / "results").mkdir()
    shutil.copy(ROOT / "tests/fixtures/v1/ahc.db", ws.path / "results")
    return ws


def test_a_version_1_database_gives_its_results(stored):
    expected = json.loads((ROOT / "tests/fixtures/v1/expected.json").read_text())
    assert stored.ahc("runs", "--names").stdout.splitlines() == list(expected["cases"])
    for name, cases in expected["cases"].items():
        assert holds(stored.cases(name), cases)
    # These are worked out from the results, by methods that have improved since.
    for run in expected["comparison"]["runs"]:
        del run["relative"]
        for key in ("interval", "verdict"):
            (run["against_baseline"] or {}).pop(key, None)
    assert holds(stored.compare("script", "焼きなまし"), expected["comparison"])
    shown = stored.ahc("show", "script", "--seed", 2**64 - 1).stdout
    assert "[DATA] step = L" in shown and "AHC_PARAM_step=L" in shown


@pytest.mark.parametrize("table", ["blobs", "cases", "seeds", "runs", "run_files", "results", "outputs"])
def test_its_documented_tables_read_the_same_after_the_migration(stored, table):
    def content(source):
        with closing(sqlite3.connect(stored.path / "results/ahc.db")) as database:
            rows = database.execute(f"SELECT * FROM {source}")
            return [column[0] for column in rows.description], Counter(rows)

    columns, rows = content(table)
    stored.ahc("runs", "--all")
    files_now = "(SELECT run_id, role, path, executable, hash FROM run_snapshots JOIN snapshot_files USING (snapshot))"
    assert rows and content(files_now if table == "run_files" else table) == (columns, rows)


def test_its_sources_and_frozen_solvers_still_work(stored):
    stored.ahc("source", "script", "--out", "old")
    assert (stored.path / "old/notes.md").read_text() == "An untracked note.\n"
    assert len(stored.cases("unfinished")) < 3
    stored.ahc("resume", "unfinished", status=1)
    assert len(stored.cases("unfinished")) == 3
    stored.ahc("batch", "tiles", "--seeds", "0-2", "--set", "n=4", "--cmd", "true")
    assert stored.compare("script", "last")["runs"][1]["against_baseline"]["shared"] == 3


def test_a_version_1_study_resumes(ws):
    shutil.copytree(ROOT / "tests/fixtures/v1/contest", ws.path, dirs_exist_ok=True)
    done = ws.ahc("tune", "guess", "--seeds", "0-5", "--trials", 4, "--json")
    assert "The study guess-b0c69275 has 3 trials so far" in done.stderr
    report = json.loads(done.stdout)
    assert report["trials"] == 4 and int(report["parameters"]["x"]) >= 60


def test_a_version_1_recording_replays(ws):
    shutil.copytree(ROOT / "tests/fixtures/v1/contest", ws.path, dirs_exist_ok=True)
    assert ws.ahc("replay", "talk", "recording").stdout == "an answer to the question\n"


@pytest.fixture
def version_3(ws):
    """Of the runs' files, only the database has a copy."""
    shutil.copytree(ROOT / "tests/fixtures/v3", ws.path, dirs_exist_ok=True)
    return ws


def test_version_3_snapshots_run(version_3):
    ws = version_3
    ws.write("v1/helper.py", "VALUE = 0\n")
    ws.write("tuned.txt", "0\n")
    assert ws.ahc("run", 0, "--run", "python").stdout == "120\n"
    ws.ahc("resume", "unfinished", status=1)
    assert [case["score"] for case in ws.cases("unfinished")] == [120, None, 120]
    if (platform.system(), platform.machine()) == ("Linux", "x86_64"):
        assert ws.ahc("run", 0, "--run", "compiled").stdout == "42\n"


def test_version_3_sources_come_back(version_3):
    ws = version_3
    ws.ahc("source", "python", "--out", "../python")
    assert ws.run("python3", "current.py", cwd=ws.path / "../python", stdin="0\n").stdout == "120\n"
    assert os.access(ws.path / "../python/run.sh", os.X_OK)
    assert not (ws.path / "../python/ahc-library").exists()
    assert "PASSWORD" not in ws.ahc("diff", "python").stdout
    ws.ahc("source", "compiled", "--out", "../compiled")
    assert (ws.path / "../compiled/ahc-library/core/error.hpp").exists()
    assert "#define EXTRA 40" in ws.ahc("bundle", "--run", "compiled", "--no-check", "--out", "-").stdout


def test_a_version_3_study_with_modules_resumes(version_3):
    done = version_3.ahc("tune", "--cmd", "./sum.sh", "--space", "x=1..9", "--param", "x=1", "--fresh", 0,
                         "--trials", 3)
    assert "has 2 trials so far" in done.stderr


def test_the_best_run_of_version_3_keeps_its_title_when_the_limits_change_later(version_3):
    ws = version_3
    best = ws.compare("best")["runs"][0]
    config = ws.path / "ahc.toml"
    config.write_text(config.read_text() + "memory_limit = 777\n")
    assert f"The best run, {best['name']}, runs again" in ws.ahc("batch", "--cmd", "echo 1").stderr
    assert ws.compare("best")["runs"][0]["name"] == best["name"] + "-again"
