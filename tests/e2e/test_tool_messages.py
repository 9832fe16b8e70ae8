"""What testers and scorers print beside the score, and the columns of reported values."""
import json
import re
import sqlite3

import pytest
from contests import toy
from test_finding_out_why import rows
from test_hosts import new_host  # noqa: F401

SAYS = "echo 5; for name in {}; do echo \"[DATA] $name = 2\" >&2; done"
FLOOD = "yes chatter | head -n 20000"


def contest(ws, role, script):
    """The script's standard error and output are the tool's. A tester starts the solver first."""
    ws.write("tool.sh", ('echo 1 | "$@"; exec >&2\n' if role == "tester" else "") + script + "\n")
    ws.write("ahc.toml", '[problems.toy]\nobjective = "max"\ntime_limit = 30\nseeds = "0-1"\n'
                         'generator = "echo {seed}"\n'
                         f'{role} = "sh tool.sh {"{solver}" if role == "tester" else "{answer}"}"\n')


def stored_messages(ws):
    with sqlite3.connect(ws.path / "results/ahc.db") as database:
        return [text for (text,) in database.execute("SELECT messages FROM tool_messages")]


@pytest.mark.sanitized
@pytest.mark.parametrize("role", ["tester", "scorer"])
def test_messages_are_shown_and_their_numbers_are_values(ws, role):
    contest(ws, role, r"printf 'N = 9\nE = 7\nbad \033[2J turn\nScore = 5\nNumber of tries   = 3\n'")
    assert re.search(r"solver.E +N +E\n.* 2 +9 +7\n", ws.ahc("batch", "--cmd", SAYS.format("E")).stdout)
    assert list(ws.cases()[0]["data"].items()) == [("solver.E", "2"), ("N", "9"), ("E", "7"), ("Number_of_tries", "3")]
    said = "N = 9\nE = 7\nbad \\x1B[2J turn\nNumber of tries   = 3\n"
    assert said in ws.ahc("show", "last", 0).stdout
    assert said + "AC  Score = 5" in ws.ahc("run", 0, "--cmd", "echo 5").stderr
    assert "turn" not in ws.ahc("run", 0, "--cmd", "echo 5", "--quiet").stderr
    assert "\nE = 7\n" in ws.ahc("score", "tool.sh", "tool.sh").stderr
    [group] = rows(ws, "compare", "--where", "E>solver.E", "--by", "Number_of_tries", "--data", "E")
    assert (group["Number_of_tries"], group["cases"], group["data.E"]) == ("3", "2", "7")


def test_a_score_alone_stores_nothing_and_a_reason_is_shown_once(ws):
    toy(ws)
    for command in ["echo 5", "printf '\\nScore = 4\\r\\nScore = 5\\n\\n'"]:
        ws.ahc("batch", "--cmd", command)
    assert stored_messages(ws) == [] and ws.cases()[0]["data"] == {}
    assert ws.ahc("run", 0, "--cmd", "echo illegal; echo Score = 0", status=1).stderr.count("illegal") == 1


def test_long_messages_keep_their_ends_and_values_until_they_are_removed(ws):
    contest(ws, "tester", f"echo first; {FLOOD}; echo middle = 4; {FLOOD}; echo last; echo Score = 5")
    for name in "abc":
        ws.ahc("batch", "--name", name, "--cmd", "echo 5")
    assert ws.cases()[0]["data"] == {"middle": "4"}
    assert re.search(r"(?s)first\n.*bytes left out.*\nlast\n", ws.ahc("show", "a", 0).stdout)
    assert [len(text) < 17_000 for text in stored_messages(ws)] == [True] * 6
    ws.ahc("prune", "b")
    assert len(stored_messages(ws)) == 4 and ws.cases("b")[0]["data"] == {"middle": "4"}
    ws.ahc("rm", "c")
    assert len(stored_messages(ws)) == 2


def test_messages_are_kept_when_the_solver_or_the_tester_fails(ws):
    contest(ws, "tester", f"echo turns = 3; [ -e '{ws.path}/mended' ] || kill -SEGV $$; echo Score = 5")
    ws.ahc("batch", "--cmd", "echo 5", status=1)
    assert ws.cases()[0]["verdict"] == "IE" and stored_messages(ws) == [b"turns = 3\n"] * 2
    ws.write("mended", "")
    assert re.search(r"turns\n.* 3\n", ws.ahc("resume", "last", "--data", "turns").stdout)
    assert stored_messages(ws) == [b"turns = 3"] * 2
    ws.ahc("batch", "--cmd", "exit 3", status=1)
    assert (ws.cases()[0]["verdict"], ws.cases()[0]["data"]) == ("RE", {"turns": "3"})


def test_messages_and_their_order_come_back_from_a_host(ws, new_host):  # noqa: F811
    contest(ws, "tester", "echo words; echo N = 9; echo E = 7; echo Score = 5")
    ws.ahc("batch", "--cmd", SAYS.format("z a"), "--hosts", f"1/{new_host().login}")
    assert list(ws.cases()[0]["data"]) == ["z", "a", "N", "E"] and "\nwords\n" in ws.ahc("show", "last", 0).stdout


def test_names_come_in_the_order_printed(ws):
    toy(ws)
    names = ["steps", "accepted", "cost", "before"]
    ws.ahc("batch", "--name", "old", "--cmd", SAYS.format("a b c"))
    assert "steps  accepted  cost\n" in ws.ahc("batch", "--cmd", SAYS.format(" ".join(names) + " steps")).stdout
    assert "steps  accepted  cost" in ws.ahc("compare", "old", "last").stdout
    assert "steps=2 accepted=2 cost=2 before=2" in ws.ahc("show").stdout
    assert list(ws.cases()[0]["data"]) == list(rows(ws, "export", "last")[0])[-4:] == names
    assert list(ws.compare("last")["runs"][0]["data"]) == names
    with sqlite3.connect(ws.path / "results/ahc.db") as database:
        [reported] = database.execute("SELECT reported FROM results WHERE run_id = 2").fetchone()
    assert list(json.loads(reported)) == names


def test_data_chooses_the_columns_of_every_table(ws):
    toy(ws)
    assert "MiB  d\n" in ws.ahc("batch", "--cmd", SAYS.format("a b c d"), "--data", "d,d").stdout
    assert re.search(r"relative  d  notes\n.*-  2\n(.*\n)*.*MiB  d\n", ws.ahc("show", "--data", "d").stdout)
    ws.ahc("report", "--data", "d", "--out", "report.html")
    assert '"title":"d"' in (ws.path / "report.html").read_text()
    for command in ["show", "report"]:
        assert "unknown" in ws.ahc(command, "--data", "e", status=2).stderr
    done = ws.ahc("batch", "--cmd", SAYS.format("iters"), "--data", "iter")
    assert "5.00" in done.stdout and "did you mean 'iters'" in done.stderr


def test_a_users_name_never_hides_a_column(ws):
    toy(ws)
    assert re.search(r" mean .* data.mean\n", ws.ahc("batch", "--cmd", SAYS.format("mean run cases"),
                                                     "--data", "mean").stdout)
    for name, label in [("verdict", "AC"), ("run", "2"), ("cases", "2")]:
        [row] = ws.compare("--by", name)["rows"]
        assert [row] == rows(ws, "compare", "--by", name)
        assert (row["by." + name], row["verdict"], row["cases"]) == (label, "baseline", "2")
    assert {"seed", "by.seed"} <= set(ws.compare("--by", "seed,seed")["rows"][0])


def test_runs_and_cases_side_by_side_show_values(ws):
    toy(ws)
    ws.ahc("batch", "--name", "a", "--cmd", SAYS.format("name verdict"))
    ws.ahc("batch", "--name", "b", "--cmd", 'read seed; echo "[DATA] name = 1$seed" >&2; echo $((9 + seed))')
    listed = rows(ws, "runs", "--data", "name,verdict")[0]
    assert (listed["name"], listed["data.name"], listed["data.verdict"]) == ("a", "2", "2")
    cases = rows(ws, "compare", "a", "b", "--per-seed", "--data", "name,verdict")
    assert [(row["case"], row["data.name"], row["baseline.name"], row["data.verdict"]) for row in cases] == [
        ("1", "11", "2", ""), ("0", "10", "2", "")]


def test_rescoring_replaces_the_scorers_values_and_keeps_the_solvers(ws):
    contest(ws, "scorer", "echo old words; echo E = 7; echo gone = 1; echo Score = 5")
    ws.ahc("batch", "--name", "a", "--cmd", SAYS.format("E F"))
    contest(ws, "scorer", "echo new words; echo F = 8; echo Score = 6")
    ws.ahc("rescore", "a")
    assert ws.cases("a-rescored")[0]["data"] == {"E": "2", "solver.F": "2", "F": "8"}
    assert re.findall(r"\w+ words", ws.ahc("show", "a-rescored", 0).stdout) == ["new words"]
