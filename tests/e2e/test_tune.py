"""`ahc tune` with the real Optuna, on solvers whose best parameters are known."""
import json
import os
import shlex
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import optuna
import pytest
from conftest import ROOT
from manual import run_page
from optuna.trial import TrialState
from test_verdicts import wait_until

# It cuts greedy's walk short, the more so the further its parameters are from x = 70 and kind = good.
CUTTER = """#!/bin/sh
[ -z "$AHC_LIST" ] || exit 1
x=${AHC_PARAM_x:-5}
[ "$x" -lt 95 ] || exit 3
off=$((x > 70 ? x - 70 : 70 - x))
[ "${AHC_PARAM_kind:-good}" = good ] || off=$((off + 20))
env -i "$(command -v tiles_solver)" --strategy random --work 2000 | cut -c "1-$((off < 70 ? 72 - off : 1))"
"""
CUTTER_ON_SEEDS = ["--cmd", "./cutter", "--seeds", "1000-1019", "--jobs", 1]


@pytest.fixture(autouse=True)
def cutter(ws):
    ws.write("cutter", CUTTER, executable=True)
    ws.put_on_path("python3", f'exec {shlex.quote(sys.executable)} "$@"')  # so that both have the same Optuna


def tune(ws, *words, **options):
    return json.loads(ws.ahc("tune", "tiles", *words, "--json", **options).stdout)


def load(ws, name):
    return optuna.load_study(study_name=name, storage=f"sqlite:///{ws.path}/results/studies/{name}.db")


@pytest.mark.versions
def test_it_finds_the_best_value_and_prunes_the_hopeless(ws):
    report = tune(ws, *CUTTER_ON_SEEDS, "--param", "x=5", "--space", "x=0..99", "--trials", 25)
    assert abs(int(report["parameters"]["x"]) - 70) <= 10
    assert report["real_gain"] and report["fresh"]["interval"][0] > 0 and report["fresh"]["pairs"] == 30
    study = load(ws, report["study"])
    assert len(study.trials) == 25 and study.trials[0].params == {"x": 5}
    assert study.best_trial.number == report["best_trial"]
    assert report["cases_run"] == sum(trial.user_attrs["cases"] for trial in study.trials) < 0.7 * 25 * 20
    leader = 0
    for trial in study.trials:
        assert trial.state == TrialState.COMPLETE or (trial.state == TrialState.PRUNED and trial.value < leader)
        leader = max(leader, trial.value)
    assert ws.ahc("runs", "--names").stdout == ""
    ws.ahc("show", "last", status=2)


def test_declared_parameters_need_no_space_and_the_printed_line_runs(ws):
    listing = json.loads(ws.run("tiles_solver", env={**ws.env, "AHC_LIST": "1"}).stdout)
    beam = next(strategy for strategy in listing["strategies"] if strategy["name"] == "beam")
    conditions = ["--strategy", "beam", "--work", 3000, "--seeds", "1000-1003", "--fresh", 6]
    tune(ws, *conditions, "--trials", 2, "--name", "all", status=None)
    tuned = {entry["key"]: entry["default"] for entry in beam["parameters"] if entry.get("tuned", True)}
    assert load(ws, "all").trials[0].params == tuned and "crowding" in tuned and "engine" not in tuned

    printed = ws.ahc("tune", "tiles", *conditions, "--param", "width=1", "--space", "width=2..8", "--trials", 3).stdout
    assert "95% interval" in printed and "ahc bundle tiles --strategy beam --param width=" in printed
    line = next(line for line in printed.splitlines() if line.startswith("  ahc batch"))
    ws.run(*shlex.split(line), "--seeds", 0, "--work", 3000)


def test_the_space_of_ahc_toml_has_every_kind_of_range(ws):
    ws.write("ahc.toml", '[problems.tiles]\nsolver = "./cutter"\n[problems.tiles.space]\n'
                         'x = "1..90:log"\nkind = "good, it\'s bad"\nrate = "0.001..1:log"\nshare = "-1..1.0"\n')
    report = tune(ws, "--seeds", "1000-1001", "--trials", 4, "--fresh", 0)
    defaults, drawn, *_ = load(ws, report["study"]).trials
    assert defaults.params == {}
    assert drawn.distributions == {
        "x": optuna.distributions.IntDistribution(1, 90, log=True),
        "kind": optuna.distributions.CategoricalDistribution(["good", "it's bad"]),
        "rate": optuna.distributions.FloatDistribution(0.001, 1, log=True),
        "share": optuna.distributions.FloatDistribution(-1, 1)}


def test_it_says_when_there_is_no_gain(ws):
    printed = ws.ahc("tune", "tiles", *CUTTER_ON_SEEDS, "--space", "unused=0..9", "--trials", 3).stdout
    assert "There is no real gain" in printed and "0 of them pruned" in printed


def test_failed_cases_count_against_a_trial(ws):
    done = ws.ahc("tune", "tiles", *CUTTER_ON_SEEDS, "--space", "x=95..99", "--trials", 3, "--name", "failing")
    assert "no trial was better than the defaults" in done.stdout and "exit status 3" in done.stderr
    assert all(trial.state == TrialState.PRUNED and trial.value < 0 for trial in load(ws, "failing").trials[1:])


def test_where_narrows_the_cases(ws):
    report = tune(ws, *CUTTER_ON_SEEDS, "--where", "seed>=1015", "--space", "x=1..9", "--trials", 1)
    assert report["cases_run"] == 5


def test_a_wide_pool_races_several_trials_at_once(ws):
    report = tune(ws, "--cmd", "./cutter", "--seeds", "1000-1029", "--jobs", 24, "--space", "x=0..90", "--trials", 8,
                  "--fresh", 0)
    trials = load(ws, report["study"]).trials
    assert len(trials) == 8 and report["best_trial"] == max(trials, key=lambda trial: trial.value).number


def test_a_killed_study_resumes_while_it_is_being_read(ws):
    words = [*CUTTER_ON_SEEDS, "--space", "x=0..90", "--name", "night", "--fresh", 0]
    running = ws.start("tune", "tiles", *words, "--timeout", "1h", "--trials", 9999,
                       stderr=subprocess.PIPE, text=True)
    try:
        assert any(line.startswith("trial 2") for line in running.stderr)
        assert "another ahc tune" in ws.ahc("tune", "tiles", *words, "--trials", 1, status=2).stderr
        before = [trial.params for trial in load(ws, "night").trials]
    finally:
        os.killpg(running.pid, signal.SIGKILL)
        running.communicate()
    reader = sqlite3.connect(ws.path / "results/studies/night.db")
    reader.execute("BEGIN")
    [(stored,)] = reader.execute("SELECT count(*) FROM trials")
    assert tune(ws, *words, "--trials", stored + 3)["trials"] == stored + 3
    reader.close()
    after = load(ws, "night").trials
    assert [trial.params for trial in after[:len(before)]] == before
    assert all(trial.state.is_finished() for trial in after)
    assert "differs in its metric" in ws.ahc("tune", "tiles", *words, "--trials", 1, "--metric", "log", status=2).stderr


def test_removing_a_run_spares_the_cases_of_a_study_at_work(ws):
    ws.ahc("batch", "tiles", *CUTTER_ON_SEEDS)
    running = ws.start("tune", "tiles", *CUTTER_ON_SEEDS, "--space", "x=0..90", "--trials", 12,
                       stderr=subprocess.PIPE, text=True)
    assert any(line.startswith("trial 0") for line in running.stderr)
    running.send_signal(signal.SIGSTOP)
    try:
        ws.ahc("rm", "last")
    finally:
        running.send_signal(signal.SIGCONT)
    errors = running.communicate()[1]
    assert running.returncode == 0, errors


def test_the_manuals_study_runs(ws):
    assert run_page(ws, "docs/tuning.md")


def test_the_same_command_finds_its_study_and_a_changed_solver_does_not(ws):
    words = [*CUTTER_ON_SEEDS, "--space", "x=0..90", "--fresh", 0]
    first = tune(ws, *words, "--trials", 2)
    assert tune(ws, *words, "--timeout", "0.01s") == first
    ws.write("cutter", CUTTER + "# changed\n")
    assert tune(ws, *words, "--trials", 1)["study"] != first["study"]


def test_a_module_that_is_imported_by_a_computed_name_is_part_of_the_solver(ws):
    ws.write("main.py", "import importlib\nimportlib.import_module('part' + str(1))\n")
    studies = set()
    for comment in ["first", "second"]:
        ws.write("part1.py", f"print()  # {comment}\n")
        studies.add(tune(ws, "--cmd", "python3 main.py", "--seeds", 0, "--space", "x=0..9", "--trials", 1)["study"])
    assert len(studies) == 2


@pytest.mark.parametrize("fault", ["ImportError", "ValueError"])
def test_a_missing_or_broken_optuna_gets_the_command_to_install_it(ws, fault):
    ws.env["PYTHONPATH"] = str(ws.write("shadow/optuna.py", f"raise {fault}('the\\nreason')").parent)
    done = ws.ahc("tune", "tiles", *CUTTER_ON_SEEDS, "--space", "x=0..9", "--trials", 1, status=2)
    assert "pip install" in done.stderr and "python3: the reason" in done.stderr and "Traceback" not in done.stderr


def test_the_first_python_on_path_that_has_optuna_is_used(ws):
    mine = ws.put_on_path("python3", f'touch "$0.ran"; exec {shlex.quote(sys.executable)} "$@"')
    ws.put_on_path("python3", "exit 1")
    assert tune(ws, *CUTTER_ON_SEEDS, "--space", "x=0..9", "--fresh", 0, "--trials", 1)["trials"] == 1
    assert mine.with_suffix(".ran").exists()


@pytest.mark.versions
def test_a_study_of_an_older_optuna_resumes_and_then_opens_in_this_one(ws):
    shutil.copytree(ROOT / "tests/fixtures/v1/contest", ws.path, dirs_exist_ok=True)
    assert "has 3 trials so far" in ws.ahc("tune", "guess", "--seeds", "0-5", "--trials", 4).stderr
    assert len(load(ws, "guess-b0c69275").trials) == 4
    assert not list(ws.path.glob("results/studies/*draft*"))


@pytest.mark.versions
def test_a_study_that_a_newer_optuna_upgraded_resumes(ws):
    words = [*CUTTER_ON_SEEDS, "--space", "x=0..9", "--fresh", 0, "--name", "new"]
    tune(ws, *words, "--trials", 2)
    with closing(sqlite3.connect(ws.path / "results/studies/new.db")) as database, database:
        database.execute("CREATE INDEX newer ON trials (number)")
        database.execute("UPDATE alembic_version SET version_num = 'v99.0.0.a'")
    assert tune(ws, *words, "--trials", 3)["trials"] == 3


def test_a_damaged_study_is_named_and_left_alone(ws):
    study = ws.write("results/studies/old.db", "not a database " * 100)
    done = ws.ahc("tune", "tiles", *CUTTER_ON_SEEDS, "--space", "x=0..9", "--trials", 1, "--name", "old", status=2)
    assert "old.db" in done.stderr and study.read_text() == "not a database " * 100


@pytest.mark.parametrize("words, message", [
    ("--cmd ./cutter --space x=0..9", "--runs, --trials or --timeout"),
    ("--cmd ./cutter --space x=0..9 --timeout soon", "--timeout takes"),
    ("--cmd ./cutter --trials 1", "declares no parameters"),
    ("--cmd ./cutter --trials 1 --space x=9..1", "below the high end"),
    ("--cmd ./cutter --trials 1 --space x=0..9 --name ../x", "cannot be a study's name"),
    ("--strategy beam --trials 1 --space widht", "width"),
    ("--strategy beam --trials 1 --space width=-5..5", "must be a whole number"),
    ("--strategy beam --trials 1 --param width=1,2", "one solver"),
    ("--strategy beam --trials 1 --by N", "not --trials"),
    ("--strategy beam --runs 50 --fresh 30", "--runs must be at least 68"),
    ("--strategy beam --runs 500 --by score", "features that its solver can read"),
    ("--strategy anneal --trials 1 --order cold,hott", "two or more numbers"),
])
def test_slips_are_refused(ws, words, message):
    assert message in ws.ahc("tune", "tiles", "--seeds", 1000, *words.split(), status=2).stderr


def test_a_slip_in_ahc_toml_names_its_line(ws):
    ws.write("ahc.toml", '[problems.tiles.space]\nx = "0..9:log"\n')
    assert "ahc.toml:2" in ws.ahc("tune", "--trials", 1, status=2).stderr


def test_a_study_is_whole_as_soon_as_its_file_is_there(ws):
    process = ws.start("tune", "tiles", "--cmd", "true", "--param", "x=1", "--space", "x=1..9", "--seeds", 0,
                       "--trials", 1, "--name", "a")
    file = ws.path / "results/studies/a.db"
    wait_until(file.exists)
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("SELECT study_name FROM studies").fetchall() == [("a",)]
    assert process.wait() == 0
