"""`ahc tune --runs`, with and without features, on solvers whose best parameters are known."""
import shlex
import signal
import subprocess

import pytest
from serving import data, served
from test_formulas import sized
from test_tune import load

# The best x is 3 * N^1.5, the best y jumps from 5 to 50 at N = 40, and the best z is 20. It logs each call.
SOLVER = """{ x = ENVIRON["AHC_PARAM_x"]; y = ENVIRON["AHC_PARAM_y"]; z = ENVIRON["AHC_PARAM_z"]
  print x, y, z >>"calls"; n = ENVIRON["AHC_PARAM_flat"] ? 50 : $1
  lost = log(x / 3 / n^1.5)^2 + log(y / (n < 40 ? 5 : 50))^2 + log(z / 20)^2 + (ENVIRON["AHC_PARAM_kind"] == "bad")
  srand(x * 1000 + y * 7 + z); print int(1e6 * exp(-0.02 * lost) * (1 + 0.01 * rand())) }
"""
SPACE = "--space x=1..1e4:log --space y=1..500:log --space z=1..300:log --param x=10 --param y=10 --param z=100".split()


@pytest.fixture(autouse=True)
def solver(ws):
    sized(ws, 'solver = "awk -f solver.awk"')
    ws.write("solver.awk", SOLVER)


def calls(ws):
    return [[float(word) for word in line.split()] for line in (ws.path / "calls").read_text().splitlines()]


@pytest.mark.versions
def test_it_finds_formulas_within_its_runs_and_checks_them(ws):
    study = ws.json("tune", *SPACE, "--by", "N,eps", "--runs", 1200)
    assert 1100 < len(calls(ws)) <= 1200 and all(y == int(y) for _, y, _ in calls(ws))
    found = study["parameters"]
    assert "N" in found["x"] and "if(N<" in found["y"] and not any("{" in text for text in study["constants"].values())
    assert study["real_gain"] and study["fresh_against_constants"]["interval"][0] > 0
    batch = ws.json("batch", "--seeds", "0-99", *[f"--param={key}={text}" for key, text in found.items()])
    assert batch["runs"][0]["mean"] > 1_000_000  # the best is 1,005,000, and constants have about 950,000
    assert load(ws, study["study"]).best_trial.user_attrs["parameters"] == found


def test_without_features_it_finds_constants_and_choices_and_keeps_their_order(ws):
    words = ["tune", *SPACE, "--param", "flat=1", "--space", "kind=bad,good", "--order", "y,z", "--fresh", 0]
    found = ws.json(*words, "--runs", 600)["parameters"]
    assert 700 < float(found["x"]) < 1600 and found["kind"] == "good" and int(found["y"]) <= int(found["z"])
    ws.json(*words, "--trials", 15, "--seeds", 0)
    assert all(y <= z for _, y, z in calls(ws))


def test_a_stopped_study_goes_on_and_its_page_says_what_the_terminal_says(ws):
    words = ["tune", *SPACE, "--param", "fixed=7", "--by", "N", "--name", "night"]
    with served(ws) as url:
        running = ws.start(*words, "--timeout", "1h", stderr=subprocess.PIPE, text=True)
        assert any(line.startswith("round 2") for line in running.stderr)
        page = data(url, "study?name=night")["study"]
        running.send_signal(signal.SIGINT)
        running.communicate()
        assert page["state"] == "It is running." and "not yet checked" in page["text"]
        done = ws.ahc(*words, "--runs", 800)
        assert "has 0 rounds" not in done.stderr and "Against the best constants" in done.stdout
        page = data(url, "study?name=night")["study"]
        assert (page["state"], page["text"]) == ("It is not running.", done.stdout)
        assert {plot["key"] for plot in page["plots"]} == {"x", "y", "z"}
    before = len(calls(ws))
    assert ws.ahc(*words, "--runs", 800).stdout == done.stdout and len(calls(ws)) == before
    batch, *_, longer = (shlex.split(line) for line in done.stdout.splitlines() if line.startswith("  ahc"))
    assert "fixed=7" in batch and ws.run(*batch)
    assert "has 0 rounds" not in ws.run(*longer[:-1], 900).stderr
    assert "begun without --trials" in ws.ahc("tune", *SPACE, "--name", "night", "--trials", 3, status=2).stderr


@pytest.mark.parametrize("budget", [["--runs", 300], ["--trials", 40, "--seeds", 49]])
def test_it_tells_which_parameter_matters_and_that_its_range_is_too_narrow(ws, budget):
    words = ["tune", "--space", "x=1..9", "--space", "idle=1..9", "--param", "x=2", "--param", "y=50",
             "--param", "z=20", "--param", "flat=1", "--fresh", 0, *budget]
    assert "The best x is near the high end" in ws.ahc(*words).stdout
    assert ws.json(*words)["importance"]["x"] > 0.7


def test_a_fixed_number_in_the_order_is_a_limit(ws):
    found = ws.json("tune", *"--space z=1..300 --param x=1 --param y=9.5 --order z,y --runs 200".split())
    assert found["parameters"] == {"z": "9"} and max(call[2] for call in calls(ws) if len(call) == 3) == 9


def test_a_solver_that_always_fails_stops_the_study(ws):
    done = ws.ahc("tune", "--cmd", "exit 1", "--space", "x=1..9", "--runs", 3000, "--fresh", 0, status=1)
    assert "every run" in done.stderr and "round 3" not in done.stderr and "To use it" not in done.stdout


def test_the_final_check_runs_again_with_a_changed_data_file(ws):
    ws.write("peak.sh", "d=$((AHC_PARAM_x - $(cat peak.txt))); echo $((1000 - d * d))")
    words = ["tune", "--cmd", "sh peak.sh", "--space", "x=1..9", "--param", "x=5", "--runs", 200]
    for peak, is_real in [(1, True), (9, False)]:
        ws.write("peak.txt", str(peak))
        ws.write("notes.txt", "")
        assert ws.json(*words)["real_gain"] == is_real
    ws.write("notes.txt", "no solver reads this")
    assert "runs again" not in ws.ahc(*words).stderr
