"""Cases are spent only where they decide something."""
import subprocess

from contests import scores, toy
from test_verdicts import wait_until


def test_resume_adds_the_missing_seeds_with_the_saved_solver(ws):
    toy(ws, 'solver = "python3 main.py"')
    ws.write("main.py", "print(int(input()) + 1)\n")
    ws.ahc("batch", "--name", "all")
    ws.ahc("batch", "--name", "odd", "--where", "seed%2==1")
    ws.write("main.py", "print(99)\n")
    ws.ahc("resume", "all", "odd", "--seeds", "1-4")
    ws.ahc("resume", "all", "--seeds", "0-4")
    assert scores(ws, "all") == [1, 2, 3, 4, 5] and scores(ws, "odd") == [2, 4]


def test_a_batch_says_that_its_solver_was_measured(ws):
    toy(ws)
    assert "already" not in ws.ahc("batch", "--name", "first", "--cmd", "echo 1").stderr
    assert "first has 2 of its 3 cases" in ws.ahc("batch", "--seeds", "0-2", "--cmd", "echo 1").stderr
    assert "already" not in ws.ahc("batch", "--cmd", "echo 1", "--time-limit", 9).stderr
    assert "already" not in ws.ahc("batch", "--cmd", "echo 2").stderr


def gate(ws, solver, *words, status):
    return ws.json("duel", "--cmd", solver, "--run", "best", "--exit-code", *words, status=status)


def test_a_duel_is_a_gate(ws):
    toy(ws)
    ws.ahc("batch", "--name", "base", "--cmd", "echo 1000")
    same = gate(ws, "echo 1000 ", "--margin", "1%", status=1)
    assert (same["ended_by"], same["winner"], same["best"]) == ("margin", None, "base") and same["pairs"] < 40
    assert gate(ws, "echo 1000 ", "--max-seeds", 3, status=1)["ended_by"] == "max_seeds"
    assert gate(ws, "echo 999", status=1)["winner"] == "second"
    assert "a duel's run" in ws.json("resume", "last", "--seeds", "0-9", status=2)["error"]
    better = gate(ws, "echo 1001", "--margin", "0.1%", status=0)
    assert better["ended_by"] == "winner" and scores(ws, better["best"])[0] == 1001
    assert "percentage" in gate(ws, "echo 1", "--margin", "0.1", status=2)["error"]


def test_a_long_duel_says_how_many_more_pairs_it_needs(ws):
    toy(ws)
    done = ws.ahc("duel", "--cmd", "echo 1000", "--cmd", "echo 1000 ", "--margin", "0.1%")
    assert "It needs about 1" in done.stderr and "clearly below the margin" in done.stdout


def test_only_a_new_failure_ends_a_duel(ws):
    toy(ws)
    ws.ahc("batch", "--cmd", "echo 5")
    failed = gate(ws, "exit 1", "--fail-fast", "--jobs", 1, status=1)
    assert (failed["ended_by"], failed["new_failures"]) == ("new_failure", 1) and failed["pairs"] <= 3
    flaky = "read s; [ $((s % 3)) = 0 ] && exit 1; echo 5"
    fixed = ws.json("duel", "--cmd", "echo 5", "--cmd", flaky, "--fail-fast", "--exit-code")
    assert fixed["winner"] == "first" and fixed["fixed_failures"] > 1


def test_a_winner_meets_the_solver_that_became_best_meanwhile(ws, tmp_path_factory):
    toy(ws)
    ws.ahc("batch", "--cmd", "echo 1")
    for slow, quick in [(30, 20), (40, 50)]:
        signs = tmp_path_factory.mktemp("signs")
        waits = f"touch {signs}/began; until [ -e {signs}/go ]; do sleep 0.01; done; echo {slow}"
        duel = ws.start("duel", "--cmd", waits, "--run", "best", "--exit-code", "--margin", "5%", "--jobs", 1,
                        stderr=subprocess.PIPE)
        wait_until((signs / "began").exists)
        ws.env["AHC_SHARING_DIR"] = str(tmp_path_factory.mktemp("other-cores"))
        gate(ws, f"echo {quick}", "--jobs", 1, status=0)
        (signs / "go").touch()
        assert b"became best meanwhile" in duel.stderr.read()
        assert duel.wait() == (0 if slow > quick else 1) and scores(ws, "best")[0] == max(slow, quick)


def test_a_new_failure_on_a_default_seed_rejects_a_winner(ws):
    toy(ws)
    ws.ahc("batch", "--name", "base", "--cmd", "echo 1")
    failed = gate(ws, "read s; [ $s = 1 ] && exit 1; echo 9", "--fail-fast", status=1)
    assert (failed["ended_by"], failed["change"], failed["best"]) == ("new_failure", "first", "base")
    assert gate(ws, "echo 2", "--fail-fast", "--name", "two", status=0)["best"] == "two"


def test_a_duel_that_is_killed_after_its_deciding_case_does_not_move_the_title(ws):
    toy(ws)
    ws.ahc("batch", "--name", "base", "--cmd", "echo 1")
    hangs_once = "echo >> ../calls; [ $(wc -l < ../calls) -ge 40 ] && mkdir ../hangs && sleep 25; echo 2"
    duel = ws.start("duel", "--cmd", hangs_once, "--run", "best", "--jobs", 40, "--name", "cut")
    wait_until(lambda: sum(row["cases"] for row in ws.json("runs")["rows"]) >= 2 + 79)
    duel.kill()
    duel.wait()
    assert ws.json("runs")["best"] == "base"
