"""`ahc init` on each habit that real contests' tools have. tests/fixtures/contest/tool.py plays them."""
import base64
import os
import re
import signal

import pytest

from conftest import BIN
from contests import TOOLS, init, says, scores, set_keys, write_tools, zip_folder
from test_hosts import wait_until

TALKS = "read first; for turn in 0 1 2 3 4 5 6 7 8 9; do echo 2; read reply; done"
README = "By putting two numbers at the end, the values of $N$ and $M$ in the generated input can be fixed.\n"


def init_as(ws, name, *options, tools=TOOLS, status=0):
    return ws.ahc("init", name, "--tools", tools, "--objective", "max", "--time-limit", 20, *options, status=status)


def line_of(ws, key):
    return re.search(rf"^(# )?{key} = .*", (ws.path / "ahc.toml").read_text(), re.MULTILINE).group()


def rescored(ws):
    set_keys(ws, 'tool_files = ["ahc.toml"]')
    ws.ahc("rescore")
    return [(case["verdict"], case["score"]) for case in ws.cases()]


@pytest.mark.parametrize("habits", ["short-options", "prefixed-options", "no-help", "settings-after-seeds no-help",
                                    "settings-on-seed-line no-help"])
def test_set_reaches_the_generator_however_it_takes_settings(ws, habits):
    if "settings" in habits:
        ws.write(f"{TOOLS}/README.md", README)
    init(ws, *habits.split())
    assert ws.ahc("gen", "--seed", 7).stdout.startswith("10 51\n")
    ws.ahc("batch", "--seeds", "6-7", "--cmd", says(1))
    fixed = ws.ahc("batch", "--seeds", "6-7", "--cmd", says(1), "--set", "N=99")
    assert [case["features"]["N"] for case in ws.cases()] == [99, 99] and "warning" not in fixed.stderr


def test_a_generator_that_reads_standard_input_and_ignores_options(ws):
    init(ws, "stdin-seeds")
    ws.ahc("batch", "--seeds", "4,1", "--cmd", says(1))
    assert scores(ws) == [50, 20]
    assert "same inputs without '--N 5'" in ws.ahc("gen", "--seed", 0, "--set", "N=5").stderr


def test_a_generator_that_fails_only_with_a_setting_names_the_setting(ws):
    ws.write("gen.sh", '[ $# = 1 ] && echo "$1"\n')
    ws.write("ahc.toml", '[problems.mine]\nobjective = "max"\ngenerator = "sh gen.sh {seed}"\n'
                         'scorer = "cat {answer}"\n')
    assert "fails with '--K 10'" in ws.ahc("gen", "--seed", 0, "--set", "K=10", status=2).stderr
    ws.write("gen.sh", "exit 1\n")
    assert "fails with" not in ws.ahc("gen", "--seed", 0, "--set", "K=10", status=2).stderr


@pytest.mark.parametrize("habits, features", [(["no-table"], {"N": 16, "x2": 50}),
                                              (["stdin-seeds"], {"x1": 16, "x2": 50})])
def test_features_have_names_without_a_table(ws, habits, features):
    init(ws, *habits)
    ws.ahc("batch", "--seeds", "0-6", "--where", f"{min(features)}>15", "--cmd", says(1))
    assert [case["features"] for case in ws.cases()] == [features]


@pytest.mark.parametrize("habits", ["letter-option", "letter-operand", "letter-operand no-help"])
def test_one_zip_serves_the_three_problems_of_a_round(ws, tmp_path, habits):
    write_tools(ws, *habits.split(), folder="../download")
    zip_folder(tmp_path / "download", tmp_path / "tools.zip")
    ws.write("main.py", 'print("1 " * 10)')
    assert "--set problem=A" in init_as(ws, "a", tools="../tools.zip", status=2).stderr
    assert "--set: " in init_as(ws, "a", "--set", "problem=Z", tools="tools", status=2).stderr
    for letter, score in [("A", 10), ("B", 100), ("C", 1000)]:
        init_as(ws, letter.lower(), "--set", f"problem={letter}", tools="../tools.zip")
        ws.ahc("batch", letter.lower(), "--seeds", 0)
        assert scores(ws) == [score]
    assert sorted(os.listdir(ws.path)) == ["ahc.toml", "main.py", "out", "results", "tools"]
    assert sorted(os.listdir(ws.path / "out")) == ["0000.txt", "b", "c"]


@pytest.mark.parametrize("habit", ["total-cost", "vis-only-draws"])
def test_the_tester_scores_again_where_vis_cannot(ws, habit):
    init(ws, habit, interactive=True, objective="min")
    ws.ahc("batch", "--seeds", "0-1", "--cmd", f"case $(head -c 2) in 10) {says(2)};; *) {says(12)};; esac", status=1)
    assert rescored(ws) == [("AC", 20), ("WA", None)]
    ws.ahc("vis", "last", "--seed", 0, "--out", "a.html")
    assert "official picture of 20" in (ws.path / "a.html").read_text()


def test_a_score_under_another_label(ws):
    init(ws, "total-cost")
    ws.ahc("batch", "--seeds", 0, "--cmd", says(2))
    assert scores(ws) == [20]
    ws.write("ahc.toml", (ws.path / "ahc.toml").read_text().replace("score_pattern", "# score_pattern"))
    warning = ws.ahc("rescore").stderr
    assert "now wrong" in warning and "Total Cost = 20" in warning and "score_pattern" in warning


def test_a_png_is_written_as_it_is_or_inside_a_page(ws):
    init(ws, "png")
    ws.ahc("batch", "--seeds", 0, "--cmd", says(2))
    for out in ("a.png", "a.html"):
        ws.ahc("vis", "last", "--seed", 0, "--out", out)
    assert (ws.path / "a.png").read_bytes() == b"\x89PNG\xff picture of 20"
    inside = re.search(r'base64,([^"]*)', (ws.path / "a.html").read_text()).group(1)
    assert base64.b64decode(inside + "==") == (ws.path / "a.png").read_bytes()
    assert "FILE.png" in ws.ahc("vis", "last", "--seed", 0, "--out", "a.svg", status=2).stderr


def test_a_batch_draws_no_pictures_where_vis_can_leave_them_out(ws):
    init(ws, "no-vis-option")
    assert "--no-vis" in line_of(ws, "scorer")
    assert "Score = 20" in ws.ahc("run", 0, "--cmd", says(2)).stderr
    ws.ahc("vis", "--out", "a.html")


@pytest.mark.parametrize("has_vis", [True, False])
def test_a_tester_that_only_judges_files(ws, has_vis):
    write_tools(ws, "tester-judges-files", interactive=True)
    if not has_vis:
        (ws.path / TOOLS / "target/release/vis").unlink()
    said = init_as(ws, "demo", "--bare").stderr
    assert "not interactive" in said and "CHECK" not in said
    assert "Score = 20" in ws.ahc("run", 0, "--cmd", says(2)).stderr


def test_a_judge_that_fails_on_a_wrong_answer_is_preferred_to_a_vis_that_only_draws(ws):
    write_tools(ws, "vis-only-draws")
    judge = 'read digit < "$2" && [ -n "$digit" ] || { echo empty; exit 1; }\n'
    ws.write(f"{TOOLS}/target/release/tester",
             f'#!/bin/sh\n{judge}echo "Wall Cost = $digit"; echo "Total Cost = ${{digit}}0"', executable=True)
    init_as(ws, "demo", "--bare")
    assert "Score = 20" in ws.ahc("run", 0, "--cmd", says(2)).stderr


def test_ctrl_c_leaves_no_files_of_the_tools(ws, tmp_path):
    ws.write("ahc.toml", '[problems.toy]\nobjective = "max"\nscorer = "cat {answer}"\n'
                         'generator = ": > begun; sleep 100; echo {seed}"\n')
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    ws.env["TMPDIR"] = str(scratch)
    batch = ws.start("batch", "--seeds", 0, "--cmd", "cat")
    wait_until(lambda: list(scratch.rglob("begun")))
    os.killpg(batch.pid, signal.SIGINT)
    batch.wait()
    wait_until(lambda: not os.listdir(scratch))


def test_a_tester_that_is_not_understood_is_marked_and_left_out(ws):
    assert "cannot read ./tools/in/" in init(ws, "owners-tester", interactive=True).stderr
    assert re.match("# tester = .*CHECK.*cannot read", line_of(ws, "tester"))
    assert "still marked CHECK" in ws.ahc("doctor", status=None).stdout
    assert "Score = 20" in ws.ahc("run", 0, "--cmd", says(2)).stderr


def test_a_generator_that_is_not_understood_is_marked_and_the_tools_stay(ws, tmp_path):
    write_tools(ws, "broken-generator", folder="../download")
    zip_folder(tmp_path / "download", tmp_path / "tools.zip")
    assert "cannot open weights.bin" in init_as(ws, "demo", "--bare", tools="../tools.zip", status=1).stderr
    assert re.match("generator = .*CHECK.*cannot open weights.bin", line_of(ws, "generator"))
    write_tools(ws, folder="tools")
    assert "Score = 20" in ws.ahc("run", 0, "--cmd", says(2)).stderr


def test_a_tester_that_starts_its_solver_twice_is_not_the_solvers_fault(ws):
    write_tools(ws, "starts-twice", interactive=True)
    init_as(ws, "demo", "--bare", status=None)
    ws.ahc("batch", "--seeds", 0, "--cmd", TALKS, status=1)
    [case] = ws.cases()
    assert case["verdict"] == "IE" and "a second time" in case["message"]


@pytest.mark.parametrize("manifest, lock, needed", [('edition = "2024"', 3, 85), ('edition = "2021"', 4, 78),
                                                    ('edition = "2018"\nrust-version = "1.88"', 4, 88)])
def test_doctor_reads_the_cargo_that_the_tools_need(ws, manifest, lock, needed):
    ws.write("tools/Cargo.toml", f'[package]\nname = "tools"\n{manifest}\n')
    ws.write("tools/Cargo.lock", f"version = {lock}\n")
    ws.env["PATH"] = str(ws.path / "bin")
    for installed, verdict in [(needed - 1, f"warn .* needs 1.{needed}"), (needed, "ok ")]:
        ws.write("bin/cargo", f"#!/bin/sh\necho cargo 1.{installed}.0", executable=True)
        [line] = [line for line in ws.run(BIN / "ahc", "doctor", status=1).stdout.splitlines() if " cargo " in line]
        assert re.match(verdict, line)


def test_a_duel_without_a_generator_takes_each_file_once(ws):
    for number in (0, 1, 7):
        ws.write(f"in/{number:04}.txt", f"{number}\n")
    ws.write("in/0000.txt:Zone.Identifier", "")
    ws.write("ahc.toml", '[problems.toy]\nobjective = "max"\ninputs = "in"\nscorer = "cat {answer}"\n')
    assert "after 3 pairs" in ws.ahc("duel", "--cmd", "cat", "--cmd", "echo 3").stdout
    assert sorted(case["seed"] for case in ws.cases()) == [0, 1, 7]
