"""Contests that are not built in, through every habit of the official tools."""
import pytest

from contests import TOOLS, init, says, scores, set_keys, write_tools


@pytest.mark.parametrize("habit", ["usual", "error-last", "stderr", "bare", "two-scores", "no-score", "panic"])
def test_each_scorer_gives_right_and_wrong_answers_their_due(ws, habit):
    init(ws, habit)
    ws.ahc("batch", "--seeds", "0-3", "--cmd", says(2), "--jobs", 4)
    assert scores(ws) == [20, 40, 60, 80]
    ws.ahc("batch", "--seeds", "0", "--cmd", f"echo Score = 999 >&2; {says(12)}", status=1)
    [case] = ws.cases()
    assert (case["verdict"], case["score"]) == ("WA", None)
    assert "Out of range: 12" in case["message"]
    assert not list(ws.path.rglob("vis.html"))


@pytest.mark.parametrize("objective, verdict", [("max", "AC"), ("min", "WA")])
def test_a_zero_without_an_error(ws, objective, verdict):
    init(ws, objective=objective)
    ws.ahc("batch", "--seeds", "0", "--cmd", says(0), status=None)
    assert ws.cases()[0]["verdict"] == verdict


def test_inputs_are_named_by_seed_and_not_by_line(ws):
    init(ws)
    ws.ahc("gen", "--seeds", f"7,3,{2**64 - 1}", "--out", "cases")
    assert (ws.path / "cases/0003.txt").read_text().startswith("13 50\n4 4")
    assert (ws.path / f"cases/{2**64 - 1}.txt").read_text().split()[2] == "616"
    assert ws.ahc("gen", "--seed", 7, "--set", "N=99").stdout.startswith("99 51\n8 8")
    assert "unrecognized arguments" in ws.ahc("gen", "--seed", 7, "--set", "Z=1", status=2).stderr


def test_score_run_and_the_latest_answers(ws):
    init(ws)
    ws.write("in.txt", ws.ahc("gen", "--seed", 1).stdout)
    assert "Score = 60" in ws.ahc("run", 1, "--cmd", says(3)).stderr
    assert ws.ahc("score", "in.txt", "out/0001.txt").stdout == "Score = 60\n"
    assert ws.ahc("score", "in.txt", "in.txt", status=1).stdout == "Unexpected EOF\nScore = 0\n"
    ws.ahc("batch", "--seeds", "1-2", "--cmd", says(4))
    assert [(ws.path / f"out/000{seed}.txt").read_text() for seed in (1, 2)] == ["4\n" * 10] * 2


def test_duel_compare_and_report(ws):
    init(ws, objective="min")
    assert '"winner":"second"' in ws.ahc("duel", "--cmd", says(5), "--cmd", says(1), "--json").stdout
    first, second = sorted(run["total"] for run in ws.compare()["runs"])
    assert second == 5 * first
    ws.ahc("report", "--out", "report.html")
    assert "demo" in (ws.path / "report.html").read_text()


@pytest.mark.parametrize("habit, out", [("usual", "a.html"), ("usual", "a.svg"), ("bare", "a.svg")])
def test_vis_gives_the_official_picture(ws, habit, out):
    init(ws, habit)
    ws.ahc("run", 1, "--cmd", says(3))
    ws.ahc("vis", "--out", out)
    assert "official picture of 60" in (ws.path / out).read_text()


def test_features_come_from_the_first_line_and_from_a_script(ws):
    init(ws)
    ws.ahc("batch", "--seeds", "0-6", "--where", "N>=15", "--cmd", says(1))
    assert [case["features"] for case in ws.cases()] == [{"N": 15, "M": 52}, {"N": 16, "M": 50}]
    ws.write("weight.awk", 'NR == 2 { print "weight=" $1 }')
    set_keys(ws, 'feature_script = "awk -f weight.awk {input}"')
    ws.ahc("batch", "--seeds", "0-6", "--where", "weight>6", "--cmd", says(1))
    assert scores(ws) == [70]


def test_any_tools_can_be_described_by_their_commands(ws):
    ws.write("my judge/judge.sh", 'echo "Total: $(($(cat "$1") * $(cat "$2")))"')
    ws.write("ahc.toml", r"""
[problems.product]
objective = "max"
seeds = "2-3"
generator = "echo {seed}"
scorer = "cd 'my judge' && sh judge.sh {input} '{answer}' | cat"
score_pattern = 'Total: (?P<score>\d+)'
build = "echo 'echo 4503599627370497' > solver.sh"
solver = "sh solver.sh"
""")
    ws.ahc("batch")
    assert scores(ws) == [2**53 + 2, 3 * (2**52 + 1)]


def test_new_generator_settings_never_reuse_stale_inputs(ws):
    init(ws)
    ws.ahc("batch", "--seeds", "0", "--cmd", says(1))
    ws.ahc("batch", "--seeds", "0", "--cmd", says(1), "--set", "N=30")
    assert ws.cases()[0]["features"]["N"] == 30
    write_tools(ws, "new-generator")
    ws.ahc("batch", "--seeds", "0", "--cmd", says(1))
    assert scores(ws) == [20]


@pytest.mark.sanitized
def test_new_tools_keep_old_scores_apart_until_they_are_scored_again(ws):
    init(ws)
    for name, command in [("ones", says(1)), ("nines", says(9)), ("crash", "exit 3")]:
        ws.ahc("batch", "--seeds", "0-1", "--cmd", command, "--name", name, status=None)
    write_tools(ws, "double", "no-nines")
    ws.ahc("rescore", "ones")
    assert "ones-rescored" in ws.ahc("best", "--out", "answers").stdout
    ws.ahc("batch", "--seeds", "0-1", "--cmd", says(1), "--name", "new")
    assert "ahc rescore" in ws.ahc("compare", "ones", "new", status=2).stderr
    assert [run["name"] for run in ws.compare()["runs"]] == ["nines-rescored", "ones-rescored", "new"]
    ws.ahc("rescore")
    ws.ahc("rescore")
    assert len(ws.compare()["runs"]) == 4
    assert (scores(ws, "ones"), scores(ws, "ones-rescored")) == ([10, 20], [20, 40])
    assert [ws.cases(f"{name}-rescored")[0]["verdict"] for name in ("nines", "crash")] == ["WA", "RE"]
    assert [run["relative"] for run in ws.compare("ones-rescored", "new")["runs"]] == [1, 1]


def test_tools_replaced_in_mid_batch_give_no_score(ws):
    init(ws)
    ws.ahc("batch", "--seeds", "0", "--cmd", f"echo >> '{TOOLS}/target/release/vis'; {says(1)}", status=1)
    assert ws.cases()[0]["verdict"] == "IE"


def test_a_moved_workspace_keeps_its_history_comparable(ws):
    init(ws)
    ws.ahc("batch", "--seeds", "0", "--cmd", says(1))
    ws.path = ws.path.rename(ws.path.with_name("moved"))
    ws.ahc("batch", "--seeds", "0", "--cmd", says(2))
    assert len(ws.compare()["runs"]) == 2


def test_a_missing_tool_is_named_and_is_no_verdict(ws):
    init(ws)
    (ws.path / TOOLS / "target/release/vis").unlink()
    assert "release/vis: no such program" in ws.ahc("batch", "--cmd", says(1), status=2).stderr


def test_copy_puts_the_answer_on_the_clipboard(ws):
    init(ws)
    ws.write("bin/pbcopy", f"#!/bin/sh\ncat > '{ws.path}/clipboard'", executable=True)
    ws.env["PATH"] = f"{ws.path}/bin:{ws.env['PATH']}"
    ws.ahc("run", 0, "--cmd", says(3), "--copy")
    assert (ws.path / "clipboard").read_text() == "3\n" * 10
