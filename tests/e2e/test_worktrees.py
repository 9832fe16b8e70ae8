"""The git worktrees of a workspace have one history."""
import shutil
import sqlite3
from contextlib import closing

import pytest
from conftest import Workspace
from contests import scores, toy
from test_bundle import git
from test_verdicts import wait_until

TOOLS = {"score.sh": 'cat "$1"\n', "gen.sh": 'echo "$1"\n'}


@pytest.fixture
def main(ws):
    ws.write("ahc.toml", '[problems.toy]\nobjective = "max"\ntime_limit = 30\nseeds = "0-1"\n'
                         'generator = "sh gen.sh {seed}"\nscorer = "sh score.sh {answer}"\n')
    for name, content in TOOLS.items():
        ws.write(name, content)
    commit_all(ws)
    return ws


def commit_all(ws):
    git(ws, ".", "init", "-q")
    git(ws, ".", "add", "-A")
    git(ws, ".", "commit", "-qm", "start")


def worktree(main, name, below=""):
    git(main, ".", "worktree", "add", "-q", "-b", name.replace("/", "-").strip(".-"), name)
    tree = Workspace((main.path / name / below).resolve())
    tree.env = main.env
    return tree


def batch(ws, name, score, *words):
    return ws.ahc("batch", "--name", name, "--cmd", f"echo {score}", *words)


def names(ws):
    return ws.ahc("runs", "--names").stdout.split()


def meaning(ws, word):
    return ws.json("show", word)["runs"][0]["name"]


def test_runs_are_shared_and_outlive_their_worktree(main):
    batch(main, "first", 1)
    tree = worktree(main, "../idea")
    assert meaning(tree, "last") == "first"
    batch(tree, "second", 3)
    batch(main, "third", 2)
    batch(tree, "fourth", 2)
    assert not (tree.path / "results/ahc.db").exists()
    assert [meaning(tree, word) for word in ("last", "prev", "best")] == ["fourth", "second", "second"]
    assert [meaning(main, word) for word in ("last", "prev", "best")] == ["third", "first", "second"]
    assert main.json("rm", "prev..last")["removed"] == ["first", "third"]
    git(main, ".", "worktree", "remove", tree.path)
    row = main.json("runs")["rows"][0]
    assert (row["name"], row["branch"]) == ("second", "idea")
    assert row["commit"] == main.run("git", "rev-parse", "HEAD").stdout.strip()
    main.ahc("batch", "--run", "best")
    assert scores(main) == [3, 3]


def test_a_workspace_below_the_top_and_a_worktree_inside_it(ws):
    contest = Workspace(ws.path / "contest")
    toy(contest, 'solver = "python3 main.py"')
    contest.write("main.py", "print(1)\n")
    commit_all(ws)
    tree = worktree(ws, "contest/trees/one", "contest")
    tree.write("main.py", "print(2)\n")
    tree.ahc("batch")
    contest.ahc("batch")
    assert len(names(contest)) == 2 and scores(contest, "best") == [2, 2]
    contest.ahc("source", "last", "--out", "../../restored")
    assert not (ws.path / "../restored/trees").exists()


@pytest.mark.parametrize("file, edit", [
    ("score.sh", lambda text: "echo 1$(cat \"$1\")\n"),
    ("gen.sh", lambda text: 'echo "1$1"\n'),
    ("ahc.toml", lambda text: text.replace("30", "31")),
    ("ahc.toml", lambda text: text.replace('"max"', '"min"')),
])
def test_a_worktree_with_another_contest_never_moves_the_title(main, file, edit):
    fresh, same, changed = [worktree(main, f"../{name}") for name in ("fresh", "same", "changed")]
    batch(same, "good", 2)
    changed.write(file, edit((changed.path / file).read_text()))
    batch(changed, "other", 9)
    changed.ahc("duel", "--cmd", "echo 8", "--run", "best")
    changed.ahc("rescore")
    assert {meaning(place, "best") for place in (main, fresh, same, changed)} == {"good"}
    batch(fresh, "better", 3)
    assert {place.json("runs")["best"] for place in (main, fresh, same, changed)} == {"better"}


def test_a_change_that_no_fingerprint_shows_stays_in_its_worktree(main):
    main.write("score.sh", 'echo $(($(cat "$1") * $(cat "${0%/*}/fac""tor")))\n')
    main.write("factor", "1\n")
    commit_all(main)
    tree = worktree(main, "../idea")
    batch(main, "good", 2)
    tree.write("factor", "10\n")
    assert "cannot be best" in batch(tree, "other", 9).stderr
    batch(main, "worse", 1)
    assert names(main) == ["good", "other", "worse"] and meaning(tree, "best") == "good"


def test_new_tools_count_once_the_main_checkout_has_them(main):
    old, new = worktree(main, "../old"), worktree(main, "../new")
    batch(old, "good", 2)
    for place in (main, new):
        place.write("score.sh", "echo 1$(cat \"$1\")\n")
    batch(new, "better", 3)
    batch(old, "stale", 9)
    assert scores(main, "best") == scores(old, "best") == [13, 13]


def test_programs_that_each_worktree_builds_are_the_same_tools(ws):
    ws.write("tools/vis.cpp", '#include <cstdio>\nint main(int, char** v) { char s[9]; '
                              'std::puts(std::fgets(s, 9, std::fopen(v[1], "r"))); }\n')
    ws.write("ahc.toml", '[problems.toy]\nobjective = "max"\nseeds = "0-1"\ngenerator = "echo {seed}"\n'
                         'scorer = "./vis {answer}"\ntools_build = "g++ -g -o vis tools/vis.cpp"\n'
                         'tool_sources = ["tools"]\n')
    commit_all(ws)
    trees = [worktree(ws, f"../tree{number}") for number in range(3)]
    batches = [tree.start("batch", "--cmd", f"echo {score}") for score, tree in enumerate(trees, 1)]
    assert [started.wait() for started in batches] == [0] * 3
    assert len(ws.compare()["runs"]) == 3 and scores(ws, "best") == [3, 3]


def test_a_worktrees_own_results_join_the_shared_ones(main):
    batch(main, "same-name", 1)
    apart = Workspace(main.path / "../apart")
    shutil.copytree(main.path, apart.path, ignore=shutil.ignore_patterns(".git"))
    batch(apart, "pruned", 4)
    batch(apart, "new", "5; echo '[DATA] n = 7' >&2", "--comment", "mine")
    apart.ahc("prune", "pruned")
    apart.write("results/studies/study.db", "trials")
    apart.write("results/studies/study.db-wal", "the latest trials")
    batch(main, "new", 2)
    before = apart.cases("new")
    tree = worktree(main, "../idea")
    shutil.copytree(apart.path / "results", tree.path / "results")

    assert names(main) == ["same-name", "new", "pruned", "new-2"]
    assert tree.cases("last") == before and scores(main, "pruned") == [4, 4]
    git(main, ".", "worktree", "remove", tree.path)
    assert main.ahc("show", "best", 1, "--answer").stdout == "5\n"
    assert (main.path / "results/studies/study.db").read_text() == "trials"
    assert (main.path / "results/studies/study.db-wal").read_text() == "the latest trials"
    main.ahc("batch", "--run", "new-2")
    assert not sqlite3.connect(main.path / "results/ahc.db").execute("PRAGMA foreign_key_check").fetchall()


def test_moved_runs_keep_a_chosen_title_and_meet_the_main_contest(main):
    apart = Workspace(main.path / "../apart")
    shutil.copytree(main.path, apart.path, ignore=shutil.ignore_patterns(".git"))
    batch(apart, "high", 9)
    batch(apart, "chosen", 5)
    apart.ahc("edit", "chosen", "--best")
    apart.write("ahc.toml", (main.path / "ahc.toml").read_text().replace("time_limit = 30", "time_limit = 60"))
    batch(apart, "longer", 20, "--no-best")
    with closing(sqlite3.connect(apart.path / "results/ahc.db")) as database, database:
        database.execute("UPDATE runs SET solver = json_remove(solver, '$.main')")  # as an older release wrote it
    for folder in ("../one", "../two"):
        shutil.copytree(apart.path / "results", worktree(main, folder).path / "results")
    assert names(main) == ["high", "chosen", "longer"] and scores(main, "best") == [5, 5]
    assert "--time-limit 60" in main.ahc("runs", "--format", "csv").stdout


def test_a_worktree_keeps_its_runs_when_it_moves_and_a_new_one_has_none(main):
    batch(worktree(main, "../idea"), "early", 1)
    git(main, ".", "worktree", "move", "../idea", "../moved")
    batch(main, "own", 2)
    assert scores(Workspace(main.path / "../moved"), "last") == [1, 1]
    git(main, ".", "worktree", "add", "--detach", "../idea")
    fresh = Workspace(main.path / "../idea")
    assert scores(fresh, "last") == [2, 2] and "give its name" in fresh.ahc("rm", "last", status=2).stderr


def test_a_holder_that_is_still_running_is_not_run_again(main, tmp_path_factory):
    signs = tmp_path_factory.mktemp("signs")
    batch(main, "weak", 1)
    batch(main, "holder", f"$(read s; [ $s != 0 ] && mkdir {signs}/waits && until [ -e {signs}/go ]; do sleep 0.01; "
                          "done; echo 5)", "--seeds", 0)
    main.ahc("edit", "holder", "--best")
    running = main.start("batch", "--run", "holder", "--seeds", "0-1", "--name", "more", "--jobs", 1)
    wait_until((signs / "waits").exists)
    main.env["AHC_SHARING_DIR"] = str(tmp_path_factory.mktemp("other-cores"))
    batch(worktree(main, "../tree"), "other", 2)
    (signs / "go").touch()
    assert running.wait() == 0 and sorted(names(main)) == ["holder", "more", "other", "weak"]
