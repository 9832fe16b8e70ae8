"""The title `best`, as the commands pass it on. tests/stats/title_test.cpp has its laws."""
import json
import re
import shlex
import sqlite3

import pytest
from contests import set_keys

pytestmark = pytest.mark.sanitized

PAHCER_RESULT = json.dumps({"start_time": "2026-01-02T03:04:05+09:00", "cases": [
    {"seed": seed, "score": 900, "execution_time": 0.1, "error_message": ""} for seed in range(3)]})


@pytest.fixture
def contest(ws):
    """The answer is the score, and the input is the seed."""
    ws.write("vis", '#!/bin/sh\ncat "$1"\n', executable=True)
    ws.write("ahc.toml", '[problems.toy]\nobjective = "max"\ntime_limit = 30\nseeds = "0-2"\nsolver = "sh main.sh"\n'
                         'main = "main.sh"\ngenerator = "echo {seed}; true"\nscorer = "./vis {answer}"\n')
    return ws


def batch(ws, name, score, *options, status=0):
    """`score` is shell arithmetic on the input, s, and the time limit, t."""
    ws.write("main.sh", f"read s; t=${{AHC_TIME_LIMIT%.*}}; echo $(({score}))\n")
    return ws.ahc("batch", "--name", name, *options, status=status)


def best(ws):
    return ws.ahc("show", "best").stdout.split()[1]


def names(ws):
    return ws.ahc("runs", "--names").stdout.split()


def edit(ws, name, old, new):
    (ws.path / name).write_text((ws.path / name).read_text().replace(old, new))


def change_tools(ws):
    edit(ws, "vis", "cat", "# newer\ncat")


def follow_advice(ws, said):
    return ws.ahc(*shlex.split(re.search(r"run: ahc (.*)", said)[1]))


@pytest.mark.parametrize("options", [["--time-limit", "300"], ["--work", "5"], ["--set", "M=1"], ["--where", "seed<9"],
                                     ["--memory-limit", "99"], ["--time-allowance", "0.5"]])
def test_an_experiment_is_shown_and_changes_nothing(contest, options):
    batch(contest, "weak", 50)
    batch(contest, "sound", 100)
    assert "is an experiment" in batch(contest, "trial", 200, *options).stdout
    rows = json.loads(contest.ahc("runs", "--format", "json").stdout)["rows"]
    assert [(row["relative"], shlex.split(row["experiment"])) for row in rows] == [
        ("0.5", []), ("1", []), ("2", options)]
    assert best(contest) == "sound" and options[0] in contest.ahc("runs").stdout


def test_the_contests_own_limits_on_the_command_line_are_no_experiment(contest):
    batch(contest, "old", 1)
    batch(contest, "new", 2, "--time-limit", 30, "--jobs", 1, "--rng-seed", 5)
    assert best(contest) == "new"


def test_an_experiment_holds_the_title_only_among_experiments(contest):
    for name, score in [("a", 1), ("b", 3), ("c", 2)]:
        batch(contest, name, score, "--work", 10)
    assert best(contest) == "b"
    said = batch(contest, "plain", 2).stdout
    assert best(contest) == "plain"
    follow_advice(contest, said)
    assert contest.compare("best")["runs"][0]["mean"] == 3


def test_work_does_not_tell_a_solver_more_time_than_the_judge_gives(contest):
    batch(contest, "work", "t", "--work", 10)
    assert contest.cases()[0]["score"] == 30 and "--time-limit 300" in contest.ahc("show", "work").stdout
    assert contest.ahc("run", 0, "--work", 10).stdout == "30\n"


@pytest.mark.parametrize("options", [[], ["--work", 10]])
@pytest.mark.parametrize("old, new", [("time_limit = 30", "time_limit = 20"), ("echo {seed}", "echo 1{seed}"),
                                      ("0-2", "5-7"), ("main =", "settings = { M = 1 }\nmain =")])
def test_the_holder_runs_once_after_a_change(contest, old, new, options):
    batch(contest, "good", 100, *options)
    edit(contest, "ahc.toml", old, new)
    assert best(contest) == "good"
    assert "The best run, good, runs again" in batch(contest, "bad", 1, *options).stderr
    assert best(contest) == "good-again"
    assert "runs again" not in batch(contest, "better", 101, *options).stderr
    assert best(contest) == "better" and names(contest) == ["good", "good-again", "bad", "better"]


def test_a_batch_of_the_holder_itself_is_enough_after_a_change(contest):
    batch(contest, "good", 100)
    edit(contest, "ahc.toml", "= 30", "= 20")
    batch(contest, "same", 100)
    assert best(contest) == "same" and names(contest) == ["good", "same"]


def test_a_holder_that_no_longer_runs_does_not_stop_a_batch(contest):
    contest.write(".secret", "echo 100\n")
    contest.write("main.sh", ". ./.secret\n")
    contest.ahc("batch", "--name", "good")
    (contest.path / ".secret").unlink()
    edit(contest, "ahc.toml", "= 30", "= 20")
    assert "ahc edit RUN --best" in batch(contest, "bad", 1).stderr
    assert best(contest) == "good"


def test_all_runs_of_a_solver_are_evidence_whatever_files_are_added(contest):
    batch(contest, "old", 100)
    batch(contest, "half", 101, "--seeds", "0-1")
    assert best(contest) == "old"
    contest.write("notes.txt", "an idea")
    batch(contest, "rest", 101, "--seeds", 2)
    assert best(contest) == "half"


@pytest.mark.parametrize("helper", ["value.txt", "lib/value.sh"])
def test_an_edited_file_makes_another_solver(contest, helper):
    contest.write("main.sh", f"sh {helper}\n")
    for name, score, seeds in [("good", 900, "0-2"), ("bad", 1, "10-19")]:
        contest.write(helper, f"echo {score}\n")
        contest.ahc("batch", "--name", name, "--seeds", seeds)
    batch(contest, "middling", 500, "--seeds", "10-19")
    assert best(contest) == "good"


def test_the_winner_of_a_duel_becomes_best_and_runs_the_default_seeds(contest):
    batch(contest, "old", 100)
    contest.write("main.sh", "echo 101\n")
    assert "No winner" in contest.ahc("duel", "--run", "best", "--max-seeds", 3).stdout and best(contest) == "old"
    assert json.loads(contest.ahc("duel", "--run", "best", "--json").stdout)["winner"] == "first"
    assert [(case["seed"], case["score"]) for case in contest.cases("best")] == [(0, 101), (1, 101), (2, 101)]


def test_a_duels_winner_that_fails_the_default_seeds_gives_the_title_back(contest):
    batch(contest, "old", 100)
    contest.write("main.sh", "read s; [ $s -gt 2 ] && echo 101\n")
    assert "old has the better mean" in contest.ahc("duel", "--run", "best", status=1).stdout
    assert best(contest) == "old"


def test_the_title_is_given_by_hand(contest):
    batch(contest, "safe", 100, "--no-best")
    batch(contest, "risky", 200)
    contest.ahc("edit", "safe", "--best")
    batch(contest, "poor", 50)
    assert best(contest) == contest.compare()["best"] == "safe"
    batch(contest, "broken", "1 / 0", status=1)
    assert "no accepted case" in contest.ahc("edit", "broken", "--best", "--name", "x", status=2).stderr
    assert "broken" in names(contest)
    change_tools(contest)
    batch(contest, "later", 99)
    assert best(contest) == "safe-rescored"


@pytest.mark.parametrize("options", [["--seeds", "50-60"], ["--seeds", 1], ["--time-limit", 60]])
def test_a_bundle_of_best_names_what_may_be_better_and_how_to_find_out(contest, options):
    def bundle():
        return contest.ahc("bundle", "--run", "best", "--out", "-", "--no-check")
    batch(contest, "old", 100)
    batch(contest, "poor", 50)
    assert "may be better" not in bundle().stderr
    batch(contest, "new one", 101, *options)
    said = bundle().stderr
    assert "new one may be better than old" in said
    follow_advice(contest, said)
    assert "101" in bundle().stdout and "may be better" not in bundle().stderr


@pytest.mark.parametrize("command", [["batch"], ["duel", "--cmd", "echo 1", "--cmd", "echo 2"], ["rescore", "bad"],
                                     ["import", "result_1.json"]])
def test_the_holder_keeps_its_title_when_the_tools_change(contest, command):
    batch(contest, "good", 1000)
    batch(contest, "bad", 1)
    contest.write("result_1.json", PAHCER_RESULT)
    change_tools(contest)
    assert "good is scored again" in contest.ahc(*command).stderr
    assert best(contest) == "good-rescored"


def test_scoring_all_runs_again_keeps_their_order_and_may_move_the_title(contest):
    batch(contest, "low", 1)
    batch(contest, "high", 9)
    edit(contest, "vis", 'cat "$1"', 'echo $((10 - $(cat "$1")))')
    contest.ahc("rescore")
    assert names(contest)[2:] == ["low-rescored", "high-rescored"] and best(contest) == "low-rescored"


def test_a_pruned_holder_runs_again_and_until_then_there_is_no_best(contest):
    batch(contest, "good", 1000)
    contest.ahc("prune", "good")
    change_tools(contest)
    batch(contest, "aside", 1, "--no-best")
    assert "ahc batch toy --run good" in contest.ahc("bundle", "--run", "best", status=2).stderr
    batch(contest, "bad", 1)
    assert best(contest) == "good-again"


def test_an_imported_holder_stops_best_and_can_be_imported_again(contest):
    contest.write("result_1.json", PAHCER_RESULT)
    contest.ahc("import", "result_1.json")
    change_tools(contest)
    batch(contest, "bad", 1)
    assert "ahc import" in contest.ahc("show", "best", status=2).stderr
    assert re.search("Left out.*result_1", contest.ahc("compare").stderr)
    contest.ahc("import", "result_1.json")
    assert best(contest).startswith("result_1") and "Left out" not in contest.ahc("compare").stderr


def test_relative_scores_do_not_rise_with_cases_that_others_lack(contest):
    set_keys(contest, 'metric = "relative"')
    assert batch(contest, "strong", 100).stdout.splitlines()[1].split()[5] == "-"
    batch(contest, "weak", 10)
    for name, score in [("wide", 10), ("wide too", 11)]:
        assert f"{score}.00%" in batch(contest, name, score, "--seeds", "0-29").stdout.splitlines()[1]
    batch(contest, "short", 10, "--seeds", 0)
    assert [run["relative"] for run in contest.compare()["runs"]] == pytest.approx([1, 0.1, 0.1, 0.11, None])
    assert "Relative scores use only 3 cases" in contest.ahc("runs").stderr
    groups = json.loads(contest.ahc("compare", "wide", "--by", "seed<3", "--format", "json").stdout)["rows"]
    assert [row["relative"] for row in groups] in (["", "0.1"], ["", "0.10000000000000002"])


def test_worst_cases_are_all_percentages_or_all_points(contest):
    assert "seed 0 (100), seed 1 (101), seed 2 (102)" in batch(contest, "first", "100 + s").stdout
    said = batch(contest, "second", "s == 1 ? 101 : 50", "--seeds", "1-9").stdout
    assert "Worst cases: seed 2 (relative 49.02%), seed 1 (relative 100.00%)\n" in said


def test_the_holder_runs_once_on_all_its_seeds_however_small_the_first_batch_is(contest):
    batch(contest, "good", 100)
    edit(contest, "ahc.toml", "= 30", "= 20")
    for name, seeds in [("a", "0"), ("b", "1"), ("c", "0-2")]:
        assert "(good-again is best)" in batch(contest, name, ord(name) - 90, "--seeds", seeds).stdout
    assert names(contest) == ["good", "good-again", "a", "b", "c"]


def test_a_default_batch_runs_the_seeds_that_the_holder_lacks(contest):
    batch(contest, "specialist", "s == 0 ? 101 : 1", "--seeds", 0)
    said = batch(contest, "general", 100).stdout
    assert "lacks some of the default seeds" in follow_advice(contest, said).stderr
    assert best(contest) == "general"


def test_more_default_seeds_are_a_change_for_the_only_solver_too(contest):
    batch(contest, "general", 900)
    edit(contest, "ahc.toml", "0-2", "0-9")
    batch(contest, "specialist", "s < 3 ? 901 : 1")
    assert best(contest) == "general-again" and len(contest.cases("best")) == 10


def test_a_holder_whose_answers_crash_the_scorer_twice_loses_the_title(contest):
    edit(contest, "vis", "cat", 'grep -qx 7 "$1" && kill -SEGV $$\ncat')
    batch(contest, "half", "s == 0 ? 901 : 7", status=1)
    said = batch(contest, "sound", 900).stdout
    assert best(contest) == "half"
    follow_advice(contest, said)
    assert best(contest) == "sound"


def test_a_bundle_says_that_the_tools_have_changed(contest):
    batch(contest, "good", 900)
    change_tools(contest)
    assert "ahc rescore" in contest.ahc("bundle", "--run", "best", "--no-check", "--out", "-").stderr


def test_experiments_set_records_once_the_contest_has_their_limits(contest):
    batch(contest, "early", 200, "--time-limit", 5)
    edit(contest, "ahc.toml", "= 30", "= 5")
    batch(contest, "later", 20)
    assert [run["relative"] for run in contest.compare()["runs"]] == pytest.approx([1, 0.1])


def test_two_wide_runs_have_relative_scores_in_every_group(contest):
    for name, score, seeds in [("a", 100, "0-2"), ("b", 90, "0-2"), ("wide a", 100, "0-9"),
                               ("wide b", "s < 5 ? 90 : 10", "0-9")]:
        batch(contest, name, score, "--seeds", seeds)
    rows = contest.compare("wide a", "wide b", "--by", "seed<5", "--metric", "relative")["rows"]
    assert [float(row["relative"]) for row in rows] == pytest.approx([1, 0.1, 1, 0.9])


def test_an_undone_change_of_the_generator_leaves_the_title_free(contest):
    batch(contest, "old", 100)
    edit(contest, "ahc.toml", "echo {seed}", "echo 1{seed}")
    batch(contest, "poor", 50)
    edit(contest, "ahc.toml", "echo 1{seed}", "echo {seed}")
    batch(contest, "good", 900)
    assert best(contest) == "good"


def test_an_undone_change_of_the_scorer_gives_the_title_back(contest):
    batch(contest, "high", 900)
    edit(contest, "vis", 'cat "$1"', 'echo $((1000 - $(cat "$1")))')
    batch(contest, "low", 1)
    assert best(contest) == "low"
    edit(contest, "vis", 'echo $((1000 - $(cat "$1")))', 'cat "$1"')
    batch(contest, "other", 2)
    assert best(contest) == "high"


def test_scoring_again_does_not_undo_a_choice_by_hand(contest):
    batch(contest, "risky", 100)
    batch(contest, "safe", 50)
    contest.ahc("edit", "safe", "--best")
    change_tools(contest)
    batch(contest, "poor", 1)
    assert re.search("Left out.*risky", contest.ahc("bundle", "--run", "best", "--no-check", "--out", "-").stderr)
    contest.ahc("rescore")
    assert best(contest) == "safe-rescored"


def test_an_added_file_that_changes_the_scores_makes_another_solver(contest):
    contest.write("main.sh", "cat weights.txt || echo 100\n")
    contest.ahc("batch", "--name", "without")
    contest.write("weights.txt", "900\n")
    contest.ahc("batch", "--name", "with")
    batch(contest, "middling", 600)
    assert best(contest) == "with"


def test_an_imported_holder_gives_way_when_the_inputs_change(contest):
    contest.write("result_1.json", PAHCER_RESULT)
    contest.ahc("import", "result_1.json")
    batch(contest, "mine", 800)
    assert "The best of the others is 'mine'" in contest.ahc("bundle", "--run", "best", status=2).stderr
    edit(contest, "ahc.toml", "echo {seed}", "echo 1{seed}")
    batch(contest, "later", 850)
    assert best(contest) == "later"


def test_the_advice_uses_the_holders_folder_of_inputs(contest):
    contest.write("in/a.txt", "1\n")
    contest.write("more/b.txt", "2\n")
    batch(contest, "old", 1, "--inputs", "in")
    follow_advice(contest, batch(contest, "new", 2, "--inputs", "more").stdout)
    assert contest.cases("best")[0]["score"] == 2


@pytest.mark.parametrize("key, script", [
    ('scorer = "./vis {answer}"', 'echo $(($(cat "$1") * $(cat "${0%/*}/scale.txt")))'),
    ('tester = "./vis {solver}"',
     'n=$(echo 1 | "$@"); echo $n; echo "Score = $((n * $(cat "${0%/*}/scale.txt")))" >&2')])
def test_a_change_that_no_fingerprint_shows_is_found_by_its_scores(contest, key, script):
    edit(contest, "ahc.toml", 'scorer = "./vis {answer}"', key)
    contest.write("vis", f"#!/bin/sh\n{script}\n", executable=True)
    contest.write("scale.txt", "1\n")
    batch(contest, "good", 900)
    contest.write("scale.txt", "1000\n")
    assert "now gets another score" in batch(contest, "bad", 1).stderr
    assert "another score" not in batch(contest, "poor", 2).stderr
    assert best(contest) == "good-rescored" and len(contest.compare()["runs"]) == 3


def test_a_hidden_change_of_the_generator_is_found_by_its_inputs(contest):
    contest.write("gen", '#!/bin/sh\necho $(($1 + $(cat "${0%/*}/offset.txt")))\n', executable=True)
    edit(contest, "ahc.toml", "echo {seed}; true", "./gen {seed}")
    for offset in (10, 20):
        contest.write("offset.txt", f"{offset}\n")
        batch(contest, f"at {offset}", "s")
        assert contest.cases()[0]["score"] == offset


def test_a_random_scorer_is_no_change_of_the_tools(contest):
    edit(contest, "vis", 'cat "$1"', 'echo >> "$0.calls"; echo $((1 + $(wc -l < "$0.calls") / 4 % 2))')
    batch(contest, "one", 1)
    batch(contest, "two", 2)
    assert names(contest) == ["one", "two"] == [run["name"] for run in contest.compare()["runs"]]


def test_a_tool_that_mentions_the_solver_does_not_change_with_it(contest):
    edit(contest, "vis", "cat", '[ $# -gt 0 ] || exec sh main.sh\ncat')
    batch(contest, "one", 1)
    batch(contest, "two", 2)
    assert names(contest) == ["one", "two"]


def test_a_variable_that_changes_the_scores_makes_another_solver(contest):
    for name, value in [("low", "100"), ("high", "900"), ("low again", "100")]:
        contest.env["WEIGHT"] = value
        batch(contest, name, "WEIGHT")
    batch(contest, "middling", 600)
    assert best(contest) == "high"


def test_a_script_outside_the_workspace_that_changes_the_scores_makes_another_solver(contest):
    edit(contest, "ahc.toml", "0-2", "0-5")
    contest.write("main.sh", "sh ../shared/part.sh\n")
    for name, score in [("high", 900), ("low", 100)]:
        contest.write("../shared/part.sh", f"echo {score}\n")
        contest.ahc("batch", "--name", name)
    batch(contest, "middling", 600)
    assert best(contest) == "high"
    change_tools(contest)
    contest.ahc("rescore")
    assert best(contest) == "high-rescored"


def test_a_holder_that_runs_again_with_other_scores_does_not_spoil_its_own(contest):
    edit(contest, "ahc.toml", "0-2", "0-5")
    contest.write("main.sh", f"sh '{contest.write('../installed.sh', 'echo 900')}'\n")
    contest.ahc("batch", "--name", "good")
    contest.write("../installed.sh", "echo 100")
    edit(contest, "ahc.toml", "0-5", "0-6")
    assert "good-again counts as another solver" in batch(contest, "middling", 600).stderr
    assert best(contest) == "good"


def test_one_other_score_of_a_random_solver_does_not_make_another_solver(contest):
    contest.write("main.sh", "echo >> ../calls; wc -l < ../calls\n")
    contest.ahc("batch", "--seeds", 0)
    assert "another solver" not in contest.ahc("batch").stderr


@pytest.mark.parametrize("key, script", [
    ('scorer = "./vis {input} {answer}"', 's=$(cat "$1"); n=$(cat "$2"); echo $((SCORE))'),
    ('tester = "./vis {solver}"', 'read s; n=$(echo $s | "$@"); echo $n; echo "Score = $((SCORE))" >&2')])
def test_a_hidden_change_of_one_cases_score_is_found(contest, key, script):
    edit(contest, "ahc.toml", 'scorer = "./vis {answer}"', key)
    edit(contest, "ahc.toml", "0-2", "0-9")
    score = 's == 5 ? n * $(cat "${0%/*}/scale.txt") : n'
    contest.write("vis", f"#!/bin/sh\n{script.replace('SCORE', score)}\n", executable=True)
    contest.write("scale.txt", "1\n")
    batch(contest, "good", 900)
    contest.write("scale.txt", "1000\n")
    assert "seed 5 now gets another score" in batch(contest, "bad", 100).stderr
    assert best(contest) == "good-rescored"


@pytest.mark.parametrize("score, expected", [(900, "early-rescored"), (100, "later")])
def test_the_best_run_under_the_tools_that_an_older_release_left_behind_may_take_the_title(contest, score, expected):
    batch(contest, "early", score)
    change_tools(contest)
    batch(contest, "later", 500)
    contest.ahc("rm", "early-rescored")
    with sqlite3.connect(contest.path / "results/ahc.db") as database:
        database.execute("DELETE FROM title_grants")
        database.execute("UPDATE runs SET conditions = json_remove(conditions, '$.environment')")
    assert "early is scored again" in batch(contest, "poor", 1).stderr
    assert best(contest) == expected
    assert "scored again" not in batch(contest, "poorer", 0).stderr
