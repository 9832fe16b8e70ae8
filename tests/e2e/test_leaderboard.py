"""A long history: the leaderboard, the end of a batch, ways to name runs, and what changed between them."""
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from contests import toy

pytestmark = pytest.mark.sanitized


def batch(ws, name, score, *options, seeds="0-9"):
    """`score` is shell arithmetic on the seed, s. A case whose score would be 0 crashes."""
    return ws.ahc("batch", "--seeds", seeds, "--name", name, *options,
                  "--cmd", f"read s; [ $(({score})) != 0 ] && echo $(({score}))", status=None)


def minimise(ws):
    config = ws.path / "ahc.toml"
    config.write_text(config.read_text().replace('"max"', '"min"'))


@pytest.fixture
def history(ws):
    """The first of 15 runs is the best."""
    toy(ws)
    batch(ws, "good", "1000 + s", "--comment", "an early one")
    ws.ahc("batch", "--seeds", "0-9", "--cmd", "echo $AHC_PARAM_x", "--name", "try",
           "--param", "x=" + ",".join(map(str, range(901, 915))))
    return ws


def ids_in(text):
    return [int(number) for number in re.findall(r"^ *(\d+)  ", text, re.MULTILINE)]


def test_a_terminal_gets_the_last_ten_and_best_and_a_script_gets_all(history):
    shown = history.on_terminal("runs")
    assert ids_in(shown) == [1, *range(6, 16)]
    assert re.search(r"good +\d+s +10 +1,004.50 +100.00% +best +0 +[\d.]+ +an early one", shown)
    assert re.search(r"try-\S+=914 .* 90.99% +-90.5 +worse", shown)
    assert ids_in(history.on_terminal("runs", "-n", 2)) == [1, 14, 15]
    assert ids_in(history.on_terminal("runs", "--all")) == list(range(1, 16))
    for columns in (80, 100):
        lines = history.on_terminal("runs", columns=columns).splitlines()
        assert max(map(len, lines)) <= columns and re.search("id .*age .*relative .*max ms  comment", lines[0])
    piped = history.ahc("runs").stdout
    assert len(ids_in(piped)) == 15 and piped.splitlines()[0].split() == shown.splitlines()[0].split()


def test_a_script_gets_the_solver_and_plain_numbers_too(history):
    assert history.ahc("runs", "--format", "csv").stdout.startswith(
        "id,name,problem,created,cases,mean,failures,solver,comment,relative,vs best,verdict,experiment,")
    rows = json.loads(history.ahc("runs", "--format", "json").stdout)["rows"]
    assert [rows[0][key] for key in ("mean", "relative", "vs best", "verdict")] == ["1004.50", "1", "", "best"]
    assert (rows[-1]["vs best"], rows[-1]["verdict"]) == ("-90.5", "worse") and "--param x=914" in rows[-1]["solver"]


def test_bare_compare_is_as_short_there(history):
    shown = history.on_terminal("compare")
    assert re.match(r"run .*\ngood .* best\n", shown) and "11 of 15 runs" in shown and len(shown.splitlines()) == 25
    assert len(history.compare()["runs"]) == 15


def test_runs_are_named_by_distance_and_by_range(history):
    def ids(*words):
        return [run["id"] for run in history.compare(*words)["runs"]]
    assert ids("last~3", "last~0", "prev") == [12, 15, 14]
    assert ids("3-5") == ids("3..5") == [3, 4, 5]
    assert ids("last~2..last", "14-99") == [13, 14, 15]
    history.ahc("edit", 1, "--name", "3-5")
    assert ids("3-5") == [1]
    for word, cause in [("last~15", "has 15"), ("9-2", "no run has an id"), ("2-4", "means 3 runs"),
                        ("a-3", "unknown")]:
        assert cause in history.ahc("show", word, status=2).stderr


def test_a_batch_ends_with_best_the_run_before_and_its_worst_seeds(history):
    text = batch(history, "new", "s == 4 ? 0 : 1000 - 10 * s", "--time-limit", 9).stdout
    assert re.search(r"new against try\S+914: 1 new failure\n(.*\n){2}.*different time limits", text)
    assert re.search(r"new against good: 1 new failure, worse \(good is best\)\n(.*\n){2}.*different time limits", text)
    assert "Worst cases: seed 4 (RE), seed 9 (relative 90.19%), seed 8 (relative 91.27%)" in text
    assert "wins" not in text.splitlines()[0] and "rank" not in text
    assert "1 new failure, worse, other limits" in history.on_terminal("runs")
    assert max(map(len, history.on_terminal("runs", columns=80).splitlines())) <= 80
    text = batch(history, "top", "2000").stdout
    assert "top against good: better (good was best)" in text and "top is now best" in text
    assert "too few cases in common with best" in batch(history, "short", "3000", seeds="1-2").stdout
    assert "-1,000 vs best" in history.on_terminal("batch", "--seeds", "0-2", "--cmd", "sleep 0.2; echo 1000")


@pytest.mark.parametrize("metric", ["absolute", "log", "rank", "relative"])
def test_a_third_run_changes_no_difference(ws, metric):
    toy(ws)
    minimise(ws)
    batch(ws, "a", "s == 0 ? 0 : 1000")
    batch(ws, "b", "s == 1 ? 0 : 900 + s")
    batch(ws, "c", "s < 5 ? 90000 : 950")
    pair, all_three = (ws.compare(*names, "--metric", metric)["runs"][1] for names in ("ab", "abc"))
    assert pair["against_baseline"] == all_three["against_baseline"]
    assert "1 new failure, fixes 1 failure" in ws.ahc("compare", "a", "b", "--metric", metric).stdout


def test_a_run_without_an_accepted_case_is_never_best(ws):
    toy(ws)
    batch(ws, "broken", "0", seeds="100-120")
    assert ws.compare()["best"] is None
    assert "no best run" in ws.ahc("bundle", "--run", "best", status=2).stderr
    batch(ws, "good", "5", seeds="0-1")
    batch(ws, "nearly broken", "s == 30", seeds="20-50")
    assert ws.compare()["best"] == ws.compare("best")["baseline"] == "good"


def test_figures_follow_results_that_change(history):
    assert history.compare()["best"] == "good"
    with closing(sqlite3.connect(history.path / "results/ahc.db")) as database, database:
        database.execute("UPDATE results SET score = 5000 WHERE run_id = 15")
    assert history.compare("best")["runs"][0]["id"] == 15


def test_diff_shows_sources_and_parameters(ws):
    toy(ws, 'solver = "sh main.sh"', "parameters = { x = 1 }")
    ws.write("main.sh", "echo 5\n")
    ws.write("notes.txt", "a")
    ws.ahc("batch", "--name", "old")
    assert (done := ws.ahc("diff", "old")).stdout == "" and "the same" in done.stderr
    ws.write("main.sh", "echo 6 # \033[2J\n")
    ws.write("lib/new.py", "pass\n")
    ws.write("notes.txt", "b")
    against_copy = ws.ahc("diff", "old").stdout
    assert "+++ working-copy/main.sh\n@@ -1 +1 @@\n-echo 5\n+echo 6" in against_copy
    assert "+pass" in against_copy and against_copy.endswith("Other files that differ: notes.txt\n")
    assert "\033" not in ws.on_terminal("diff", "old")
    ws.ahc("batch", "--name", "new", "--param", "x=2", "--time-limit", 3)
    ws.write("main.sh", "echo 7\n")
    between = ws.ahc("diff", "old", "new").stdout
    assert all(line in between for line in ["-param x = 1", "+param x = 2", "+time limit = 3", "+echo 6"])


def test_a_duel_with_one_run_tries_the_working_copy(ws):
    toy(ws, 'solver = "sh main.sh"')
    ws.write("main.sh", "echo 5\n")
    ws.ahc("batch", "--name", "old")
    ws.write("main.sh", "echo 6\n")
    duel = json.loads(ws.ahc("duel", "--run", "best", "--json").stdout)
    assert (duel["first"], duel["second"], duel["winner"]) == ("duel-working-copy", "duel-old", "first")
    ws.write("main.sh", "false\n")
    assert re.match(r"\S+ failed \d+ cases that \S+ solved", ws.ahc("duel", "--run", "best", status=1).stdout)


def test_a_bundled_run_is_marked(ws):
    toy(ws, 'solver = "python3 main.py"')
    for score in (7, 6, 5):
        ws.write("main.py", f"print({score})\n")
        ws.ahc("batch")
    for score, marked in [(4, [False] * 3), (6, [False, True, False])]:
        ws.write("main.py", f"print({score})\n")
        ws.ahc("bundle")
        assert [run["bundled"] for run in ws.compare()["runs"]] == marked
    ws.ahc("bundle", "--run", "best")
    assert "best, bundled" in ws.on_terminal("runs")


def test_a_bundle_warns_of_its_runs_failures_and_longer_limit(ws):
    toy(ws, 'solver = "python3 main.py"')
    ws.write("main.py", "print(5 // (1 - int(input())))\n")
    ws.ahc("batch", "--time-limit", 60, status=1)
    said = ws.ahc("bundle", "--run", "best").stderr
    assert "failed 1 of its 2 cases" in said and "had 60 s for each case, but the judge gives 30 s" in said


def test_diff_names_a_program_that_changed(ws):
    toy(ws, 'solver = "./program 5"')
    program = ws.write("program", Path("/bin/echo").read_bytes(), executable=True)
    ws.ahc("batch")
    program.write_bytes(program.read_bytes() + b"\0")
    assert ws.ahc("diff", "last").stdout == "Other files that differ: program\n"


def test_a_duel_has_one_row_for_people_and_two_for_scripts(ws):
    toy(ws)
    batch(ws, "good", "1000")
    ws.ahc("duel", "--cmd", "echo $AHC_PARAM_x", "--param", "x=2,1", "--name", "pair")
    rows = ws.ahc("runs").stdout.splitlines()[1:]
    assert len(rows) == 2 and re.match(r"2-3 +pair\S+x=2 vs pair\S+x=1 .* the first wins", rows[1])
    assert len(ws.ahc("runs", "--format", "csv").stdout.splitlines()) == 4


def test_a_stopped_run_shows_how_many_cases_it_has(ws):
    toy(ws)
    batch(ws, "stopped", "s != 3", "--fail-fast", "--jobs", 1)
    for command in ["runs", "compare"]:
        assert " 4 of 10 " in ws.ahc(command).stdout
    assert " of 10" not in ws.ahc("compare", "--where", "seed<2").stdout


def test_worse_answers_do_not_replace_the_last_copy_of_pruned_ones(ws):
    toy(ws)
    batch(ws, "high", "9", seeds="0")
    ws.ahc("best", "--out", "answers")
    batch(ws, "low", "5", seeds="0-1")
    ws.ahc("prune", "high")
    ws.ahc("best", "--out", "answers")
    assert [path.read_text() for path in sorted(ws.path.glob("answers/*.txt"))] == ["9\n", "5\n"]
