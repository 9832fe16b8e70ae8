"""Scores with fractions, and Topcoder's marathons, which have them."""
import re
import sys

import pytest
from conftest import ROOT

from contests import FIXTURES, edit_config, scores, set_keys, toy


def line_to_add(message):
    return re.search(r"score_scale = \d+", message)[0]


def test_a_fraction_is_refused_until_the_line_of_the_message_is_added(ws):
    toy(ws)
    done = ws.ahc("batch", "--cmd", "read seed; echo 12.${seed}", "--name", "mine", status=1)
    assert [(case["verdict"], case["score"]) for case in ws.cases()] == [("AC", 12), ("IE", None)]
    set_keys(ws, line_to_add(done.stderr))
    ws.ahc("rescore")
    ws.ahc("resume", "mine-rescored")
    assert scores(ws) == [12_000_000, 12_100_000]
    assert "cannot be compared" in ws.ahc("compare", "mine", "last", status=2).stderr


def test_imported_scores_get_the_same_scale(ws):
    toy(ws)
    ws.write("old.res", '{"id": 0, "score": 2}\n{"id": 1, "score": 0.53}\n{"id": 2, "score": -1.0}\n')
    refusal = ws.ahc("import", "old.res", status=2).stderr
    assert "old.res:2: the score '0.53' is not a whole number" in refusal and not ws.json("runs")["rows"]
    set_keys(ws, line_to_add(refusal))
    ws.ahc("import", "old.res", ws.write("best_scores.json", '{"0000": 3}'))
    assert scores(ws, "old") == [2_000_000, 530_000, None] and scores(ws, "pahcer-best") == [3_000_000]
    assert "score_scale" in ws.ahc("export", "old", "--format", "pahcer", status=2).stderr


def test_a_cost_is_not_rounded_to_zero(ws):
    toy(ws, "score_scale = 10")
    edit_config(ws, '"max"', '"min"')
    assert "larger score_scale" in ws.ahc("import", ws.write("a.res", '{"id": 0, "score": 0.04}'), status=2).stderr
    assert ws.json("run", 0, "--cmd", "echo 0.04", status=1)["verdict"] == "IE"


def test_a_scale_of_one_rounds_and_keeps_the_history(ws):
    toy(ws)
    ws.ahc("batch", "--cmd", "echo 3")
    set_keys(ws, "score_scale = 1")
    ws.ahc("batch", "--cmd", "echo 3.5")
    assert [run["total"] for run in ws.compare()["runs"]] == [6, 8]


@pytest.mark.parametrize("value", ["0", "0.1", "500", "1e19", "-10", '"1000"'])
def test_the_scale_is_a_power_of_ten(ws, value):
    toy(ws, f"score_scale = {value}")
    assert "ahc.toml:7" in ws.ahc("runs", status=2).stderr


@pytest.mark.usefixtures("alone")
def test_the_manuals_marathon_works(ws):
    manual = (ROOT / "docs/contests.md").read_text()
    ws.write("ahc.toml", re.search(r"```toml\n(\[problems.marathon].*?)```", manual, re.DOTALL)[1])
    ws.write("tester.jar", "")
    ws.put_on_path("java", f'exec {sys.executable} -S {FIXTURES / "marathon_tester.py"} "$@"')
    ws.write("main.py", "input(); print(1)\n")
    ws.ahc("batch", "--seeds", "1-2", "--name", "first")
    assert [(case["score"], case["features"]) for case in ws.cases()] == [(500_000, {"N": 2}), (333_333, {"N": 3})]
    ws.ahc("rescore", "first")
    assert scores(ws, "first-rescored") == [500_000, 333_333]
    for command, verdict, message in [("read n; echo x", "WA", "Cannot parse your output"),
                                      ("exit 3", "RE", "exit status 3")]:
        result = ws.json("run", 1, "--cmd", command, status=1)
        assert (result["verdict"], result["message"]) == (verdict, message)
